# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.

from cpython.pycapsule cimport PyCapsule_New


cdef double gamma_upper(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.GAMMA_UPPER_ROW, False, rows)
    return out


cdef double log_gamma_upper(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.LOG_GAMMA_UPPER_ROW, False, rows)
    return out


cdef double expint(double nu, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&nu, &x, &out]
    apply_to_element(kt.EXPINT_ROW, False, rows)
    return out


cdef double expint_scaled(double nu, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&nu, &x, &out]
    apply_to_element(kt.EXPINT_SCALED_ROW, False, rows)
    return out


cdef double ei(double x) noexcept nogil:
    cdef double out
    cdef void* rows[2]
    rows[:] = [&x, &out]
    apply_to_element(kt.EI_ROW, False, rows)
    return out


cdef double li(double x) noexcept nogil:
    cdef double out
    cdef void* rows[2]
    rows[:] = [&x, &out]
    apply_to_element(kt.LI_ROW, False, rows)
    return out


cdef double cdf(double theta, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.CDF_ROW, False, rows)
    return out


cdef double sf(double theta, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.SF_ROW, False, rows)
    return out


cdef double logcdf(double theta, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.LOGCDF_ROW, False, rows)
    return out


cdef double logsf(double theta, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.LOGSF_ROW, False, rows)
    return out


cdef double pdf(double theta, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.PDF_ROW, False, rows)
    return out


cdef double logpdf(double theta, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.LOGPDF_ROW, False, rows)
    return out


cdef double dual_entropy(double theta, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.DUAL_ENTROPY_ROW, False, rows)
    return out


cdef double ppf(double p, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&p, &xi, &out]
    apply_to_element(kt.PPF_ROW, False, rows)
    return out


cdef double isf(double p, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&p, &xi, &out]
    apply_to_element(kt.ISF_ROW, False, rows)
    return out


cdef double entropy(double p, double xi) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&p, &xi, &out]
    apply_to_element(kt.ENTROPY_ROW, False, rows)
    return out


cdef void support(double xi, double* lower, double* upper) noexcept nogil:
    cdef void* rows[3]
    rows[:] = [&xi, lower, upper]
    apply_to_element(kt.SUPPORT_ROW, False, rows)


cdef float gamma_upper_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_UPPER_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_upper_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_UPPER_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_upper_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_UPPER_ROW, True, 2, 3, n, rows, steps)


cdef float log_gamma_upper_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_UPPER_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void log_gamma_upper_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_UPPER_ROW, False, 2, 3, n, rows, steps)


cdef void log_gamma_upper_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_UPPER_ROW, True, 2, 3, n, rows, steps)


cdef float expint_f32(float nu, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&nu, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.EXPINT_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void expint_array(
    Py_ssize_t n, const double* nu, Py_ssize_t nu_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [nu_step, x_step, 1]
    rows[:] = [<void*>nu, <void*>x, <void*>out]
    apply_to_arrays(kt.EXPINT_ROW, False, 2, 3, n, rows, steps)


cdef void expint_array_f32(
    Py_ssize_t n, const float* nu, Py_ssize_t nu_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [nu_step, x_step, 1]
    rows[:] = [<void*>nu, <void*>x, <void*>out]
    apply_to_arrays(kt.EXPINT_ROW, True, 2, 3, n, rows, steps)


cdef float expint_scaled_f32(float nu, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&nu, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.EXPINT_SCALED_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void expint_scaled_array(
    Py_ssize_t n, const double* nu, Py_ssize_t nu_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [nu_step, x_step, 1]
    rows[:] = [<void*>nu, <void*>x, <void*>out]
    apply_to_arrays(kt.EXPINT_SCALED_ROW, False, 2, 3, n, rows, steps)


cdef void expint_scaled_array_f32(
    Py_ssize_t n, const float* nu, Py_ssize_t nu_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [nu_step, x_step, 1]
    rows[:] = [<void*>nu, <void*>x, <void*>out]
    apply_to_arrays(kt.EXPINT_SCALED_ROW, True, 2, 3, n, rows, steps)


cdef float ei_f32(float x) noexcept nogil:
    cdef float out
    cdef void* rows[2]
    rows[:] = [&x, &out]
    cdef Py_ssize_t[2] steps = [0, 0]
    apply_to_arrays(kt.EI_ROW, True, 1, 2, 1, rows, steps)
    return out


cdef void ei_array(Py_ssize_t n, const double* x, Py_ssize_t x_step, double* out) noexcept nogil:
    cdef void* rows[2]
    cdef Py_ssize_t[2] steps = [x_step, 1]
    rows[:] = [<void*>x, <void*>out]
    apply_to_arrays(kt.EI_ROW, False, 1, 2, n, rows, steps)


cdef void ei_array_f32(Py_ssize_t n, const float* x, Py_ssize_t x_step, float* out) noexcept nogil:
    cdef void* rows[2]
    cdef Py_ssize_t[2] steps = [x_step, 1]
    rows[:] = [<void*>x, <void*>out]
    apply_to_arrays(kt.EI_ROW, True, 1, 2, n, rows, steps)


cdef float li_f32(float x) noexcept nogil:
    cdef float out
    cdef void* rows[2]
    rows[:] = [&x, &out]
    cdef Py_ssize_t[2] steps = [0, 0]
    apply_to_arrays(kt.LI_ROW, True, 1, 2, 1, rows, steps)
    return out


cdef void li_array(Py_ssize_t n, const double* x, Py_ssize_t x_step, double* out) noexcept nogil:
    cdef void* rows[2]
    cdef Py_ssize_t[2] steps = [x_step, 1]
    rows[:] = [<void*>x, <void*>out]
    apply_to_arrays(kt.LI_ROW, False, 1, 2, n, rows, steps)


cdef void li_array_f32(Py_ssize_t n, const float* x, Py_ssize_t x_step, float* out) noexcept nogil:
    cdef void* rows[2]
    cdef Py_ssize_t[2] steps = [x_step, 1]
    rows[:] = [<void*>x, <void*>out]
    apply_to_arrays(kt.LI_ROW, True, 1, 2, n, rows, steps)


cdef float cdf_f32(float theta, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.CDF_ROW, True, rows)
    return out


cdef void cdf_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.CDF_ROW, False, 2, 3, n, rows, steps)


cdef void cdf_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.CDF_ROW, True, 2, 3, n, rows, steps)


cdef float sf_f32(float theta, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.SF_ROW, True, rows)
    return out


cdef void sf_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.SF_ROW, False, 2, 3, n, rows, steps)


cdef void sf_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.SF_ROW, True, 2, 3, n, rows, steps)


cdef float logcdf_f32(float theta, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.LOGCDF_ROW, True, rows)
    return out


cdef void logcdf_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.LOGCDF_ROW, False, 2, 3, n, rows, steps)


cdef void logcdf_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.LOGCDF_ROW, True, 2, 3, n, rows, steps)


cdef float logsf_f32(float theta, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.LOGSF_ROW, True, rows)
    return out


cdef void logsf_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.LOGSF_ROW, False, 2, 3, n, rows, steps)


cdef void logsf_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.LOGSF_ROW, True, 2, 3, n, rows, steps)


cdef float pdf_f32(float theta, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.PDF_ROW, True, rows)
    return out


cdef void pdf_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.PDF_ROW, False, 2, 3, n, rows, steps)


cdef void pdf_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.PDF_ROW, True, 2, 3, n, rows, steps)


cdef float logpdf_f32(float theta, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    apply_to_element(kt.LOGPDF_ROW, True, rows)
    return out


cdef void logpdf_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.LOGPDF_ROW, False, 2, 3, n, rows, steps)


cdef void logpdf_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.LOGPDF_ROW, True, 2, 3, n, rows, steps)


cdef float dual_entropy_f32(float theta, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&theta, &xi, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.DUAL_ENTROPY_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void dual_entropy_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.DUAL_ENTROPY_ROW, False, 2, 3, n, rows, steps)


cdef void dual_entropy_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [theta_step, xi_step, 1]
    rows[:] = [<void*>theta, <void*>xi, <void*>out]
    apply_to_arrays(kt.DUAL_ENTROPY_ROW, True, 2, 3, n, rows, steps)


cdef float ppf_f32(float p, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&p, &xi, &out]
    apply_to_element(kt.PPF_ROW, True, rows)
    return out


cdef void ppf_array(
    Py_ssize_t n, const double* p, Py_ssize_t p_step, const double* xi, Py_ssize_t xi_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [p_step, xi_step, 1]
    rows[:] = [<void*>p, <void*>xi, <void*>out]
    apply_to_arrays(kt.PPF_ROW, False, 2, 3, n, rows, steps)


cdef void ppf_array_f32(
    Py_ssize_t n, const float* p, Py_ssize_t p_step, const float* xi, Py_ssize_t xi_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [p_step, xi_step, 1]
    rows[:] = [<void*>p, <void*>xi, <void*>out]
    apply_to_arrays(kt.PPF_ROW, True, 2, 3, n, rows, steps)


cdef float isf_f32(float p, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&p, &xi, &out]
    apply_to_element(kt.ISF_ROW, True, rows)
    return out


cdef void isf_array(
    Py_ssize_t n, const double* p, Py_ssize_t p_step, const double* xi, Py_ssize_t xi_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [p_step, xi_step, 1]
    rows[:] = [<void*>p, <void*>xi, <void*>out]
    apply_to_arrays(kt.ISF_ROW, False, 2, 3, n, rows, steps)


cdef void isf_array_f32(
    Py_ssize_t n, const float* p, Py_ssize_t p_step, const float* xi, Py_ssize_t xi_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [p_step, xi_step, 1]
    rows[:] = [<void*>p, <void*>xi, <void*>out]
    apply_to_arrays(kt.ISF_ROW, True, 2, 3, n, rows, steps)


cdef float entropy_f32(float p, float xi) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&p, &xi, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.ENTROPY_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void entropy_array(
    Py_ssize_t n, const double* p, Py_ssize_t p_step, const double* xi, Py_ssize_t xi_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [p_step, xi_step, 1]
    rows[:] = [<void*>p, <void*>xi, <void*>out]
    apply_to_arrays(kt.ENTROPY_ROW, False, 2, 3, n, rows, steps)


cdef void entropy_array_f32(
    Py_ssize_t n, const float* p, Py_ssize_t p_step, const float* xi, Py_ssize_t xi_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [p_step, xi_step, 1]
    rows[:] = [<void*>p, <void*>xi, <void*>out]
    apply_to_arrays(kt.ENTROPY_ROW, True, 2, 3, n, rows, steps)


cdef void support_f32(float xi, float* lower, float* upper) noexcept nogil:
    cdef void* rows[3]
    rows[:] = [&xi, lower, upper]
    apply_to_element(kt.SUPPORT_ROW, True, rows)


cdef void support_array(
    Py_ssize_t n, const double* xi, Py_ssize_t xi_step, double* lower, double* upper
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [xi_step, 1, 1]
    rows[:] = [<void*>xi, <void*>lower, <void*>upper]
    apply_to_arrays(kt.SUPPORT_ROW, False, 1, 3, n, rows, steps)


cdef void support_array_f32(
    Py_ssize_t n, const float* xi, Py_ssize_t xi_step, float* lower, float* upper
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [xi_step, 1, 1]
    rows[:] = [<void*>xi, <void*>lower, <void*>upper]
    apply_to_arrays(kt.SUPPORT_ROW, True, 1, 3, n, rows, steps)


cdef void logpdf_derivatives(
    double theta, double xi, double* value, double* d_theta, double* d_xi, double* d_theta_theta,
    double* d_theta_xi, double* d_xi_xi
) noexcept nogil:
    cdef void* rows[8]
    rows[:] = [&theta, &xi, value, d_theta, d_xi, d_theta_theta, d_theta_xi, d_xi_xi]
    apply_to_element(kt.LOGPDF_DERIVATIVES_ROW, False, rows)


cdef void logpdf_derivatives_f32(
    float theta, float xi, float* value, float* d_theta, float* d_xi, float* d_theta_theta, float*
    d_theta_xi, float* d_xi_xi
) noexcept nogil:
    cdef void* rows[8]
    rows[:] = [&theta, &xi, value, d_theta, d_xi, d_theta_theta, d_theta_xi, d_xi_xi]
    cdef Py_ssize_t[8] steps = [0, 0, 0, 0, 0, 0, 0, 0]
    apply_to_arrays(kt.LOGPDF_DERIVATIVES_ROW, True, 2, 8, 1, rows, steps)


cdef void logpdf_derivatives_array(
    Py_ssize_t n, const double* theta, Py_ssize_t theta_step, const double* xi, Py_ssize_t xi_step,
    double* value, double* d_theta, double* d_xi, double* d_theta_theta, double* d_theta_xi, double*
    d_xi_xi
) noexcept nogil:
    cdef void* rows[8]
    cdef Py_ssize_t[8] steps = [theta_step, xi_step, 1, 1, 1, 1, 1, 1]
    rows[:] = [
        <void*>theta, <void*>xi, <void*>value, <void*>d_theta, <void*>d_xi, <void*>d_theta_theta,
        <void*>d_theta_xi, <void*>d_xi_xi
    ]
    apply_to_arrays(kt.LOGPDF_DERIVATIVES_ROW, False, 2, 8, n, rows, steps)


cdef void logpdf_derivatives_array_f32(
    Py_ssize_t n, const float* theta, Py_ssize_t theta_step, const float* xi, Py_ssize_t xi_step,
    float* value, float* d_theta, float* d_xi, float* d_theta_theta, float* d_theta_xi, float*
    d_xi_xi
) noexcept nogil:
    cdef void* rows[8]
    cdef Py_ssize_t[8] steps = [theta_step, xi_step, 1, 1, 1, 1, 1, 1]
    rows[:] = [
        <void*>theta, <void*>xi, <void*>value, <void*>d_theta, <void*>d_xi, <void*>d_theta_theta,
        <void*>d_theta_xi, <void*>d_xi_xi
    ]
    apply_to_arrays(kt.LOGPDF_DERIVATIVES_ROW, True, 2, 8, n, rows, steps)


cdef double gamma_lower(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.GAMMA_LOWER_ROW, False, rows)
    return out


cdef float gamma_lower_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_LOWER_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_lower_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_LOWER_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_lower_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_LOWER_ROW, True, 2, 3, n, rows, steps)


cdef double log_gamma_lower(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.LOG_GAMMA_LOWER_ROW, False, rows)
    return out


cdef float log_gamma_lower_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_LOWER_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void log_gamma_lower_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_LOWER_ROW, False, 2, 3, n, rows, steps)


cdef void log_gamma_lower_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_LOWER_ROW, True, 2, 3, n, rows, steps)


cdef double gamma_p(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.GAMMA_P_ROW, False, rows)
    return out


cdef float gamma_p_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_P_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_p_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_P_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_p_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_P_ROW, True, 2, 3, n, rows, steps)


cdef double gamma_q(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.GAMMA_Q_ROW, False, rows)
    return out


cdef float gamma_q_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_Q_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_q_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_Q_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_q_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_Q_ROW, True, 2, 3, n, rows, steps)


cdef double log_gamma_p(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.LOG_GAMMA_P_ROW, False, rows)
    return out


cdef float log_gamma_p_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_P_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void log_gamma_p_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_P_ROW, False, 2, 3, n, rows, steps)


cdef void log_gamma_p_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_P_ROW, True, 2, 3, n, rows, steps)


cdef double log_gamma_q(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.LOG_GAMMA_Q_ROW, False, rows)
    return out


cdef float log_gamma_q_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_Q_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void log_gamma_q_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_Q_ROW, False, 2, 3, n, rows, steps)


cdef void log_gamma_q_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_Q_ROW, True, 2, 3, n, rows, steps)


cdef double gamma_between(double a, double x0, double x1) noexcept nogil:
    cdef double out
    cdef void* rows[4]
    rows[:] = [&a, &x0, &x1, &out]
    apply_to_element(kt.GAMMA_BETWEEN_ROW, False, rows)
    return out


cdef float gamma_between_f32(float a, float x0, float x1) noexcept nogil:
    cdef float out
    cdef void* rows[4]
    rows[:] = [&a, &x0, &x1, &out]
    cdef Py_ssize_t[4] steps = [0, 0, 0, 0]
    apply_to_arrays(kt.GAMMA_BETWEEN_ROW, True, 3, 4, 1, rows, steps)
    return out


cdef void gamma_between_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x0, Py_ssize_t x0_step, const
    double* x1, Py_ssize_t x1_step, double* out
) noexcept nogil:
    cdef void* rows[4]
    cdef Py_ssize_t[4] steps = [a_step, x0_step, x1_step, 1]
    rows[:] = [<void*>a, <void*>x0, <void*>x1, <void*>out]
    apply_to_arrays(kt.GAMMA_BETWEEN_ROW, False, 3, 4, n, rows, steps)


cdef void gamma_between_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x0, Py_ssize_t x0_step, const
    float* x1, Py_ssize_t x1_step, float* out
) noexcept nogil:
    cdef void* rows[4]
    cdef Py_ssize_t[4] steps = [a_step, x0_step, x1_step, 1]
    rows[:] = [<void*>a, <void*>x0, <void*>x1, <void*>out]
    apply_to_arrays(kt.GAMMA_BETWEEN_ROW, True, 3, 4, n, rows, steps)


cdef double log_gamma_between(double a, double x0, double x1) noexcept nogil:
    cdef double out
    cdef void* rows[4]
    rows[:] = [&a, &x0, &x1, &out]
    apply_to_element(kt.LOG_GAMMA_BETWEEN_ROW, False, rows)
    return out


cdef float log_gamma_between_f32(float a, float x0, float x1) noexcept nogil:
    cdef float out
    cdef void* rows[4]
    rows[:] = [&a, &x0, &x1, &out]
    cdef Py_ssize_t[4] steps = [0, 0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_BETWEEN_ROW, True, 3, 4, 1, rows, steps)
    return out


cdef void log_gamma_between_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x0, Py_ssize_t x0_step, const
    double* x1, Py_ssize_t x1_step, double* out
) noexcept nogil:
    cdef void* rows[4]
    cdef Py_ssize_t[4] steps = [a_step, x0_step, x1_step, 1]
    rows[:] = [<void*>a, <void*>x0, <void*>x1, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_BETWEEN_ROW, False, 3, 4, n, rows, steps)


cdef void log_gamma_between_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x0, Py_ssize_t x0_step, const
    float* x1, Py_ssize_t x1_step, float* out
) noexcept nogil:
    cdef void* rows[4]
    cdef Py_ssize_t[4] steps = [a_step, x0_step, x1_step, 1]
    rows[:] = [<void*>a, <void*>x0, <void*>x1, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_BETWEEN_ROW, True, 3, 4, n, rows, steps)


cdef double gamma_p_inverse(double a, double p) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &p, &out]
    apply_to_element(kt.GAMMA_P_INVERSE_ROW, False, rows)
    return out


cdef float gamma_p_inverse_f32(float a, float p) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &p, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_P_INVERSE_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_p_inverse_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* p, Py_ssize_t p_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, p_step, 1]
    rows[:] = [<void*>a, <void*>p, <void*>out]
    apply_to_arrays(kt.GAMMA_P_INVERSE_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_p_inverse_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* p, Py_ssize_t p_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, p_step, 1]
    rows[:] = [<void*>a, <void*>p, <void*>out]
    apply_to_arrays(kt.GAMMA_P_INVERSE_ROW, True, 2, 3, n, rows, steps)


cdef double gamma_q_inverse(double a, double q) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &q, &out]
    apply_to_element(kt.GAMMA_Q_INVERSE_ROW, False, rows)
    return out


cdef float gamma_q_inverse_f32(float a, float q) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &q, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_Q_INVERSE_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_q_inverse_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* q, Py_ssize_t q_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, q_step, 1]
    rows[:] = [<void*>a, <void*>q, <void*>out]
    apply_to_arrays(kt.GAMMA_Q_INVERSE_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_q_inverse_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* q, Py_ssize_t q_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, q_step, 1]
    rows[:] = [<void*>a, <void*>q, <void*>out]
    apply_to_arrays(kt.GAMMA_Q_INVERSE_ROW, True, 2, 3, n, rows, steps)


cdef double gamma_upper_inverse(double a, double y) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &y, &out]
    apply_to_element(kt.GAMMA_UPPER_INVERSE_ROW, False, rows)
    return out


cdef float gamma_upper_inverse_f32(float a, float y) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &y, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_UPPER_INVERSE_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_upper_inverse_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* y, Py_ssize_t y_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, y_step, 1]
    rows[:] = [<void*>a, <void*>y, <void*>out]
    apply_to_arrays(kt.GAMMA_UPPER_INVERSE_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_upper_inverse_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* y, Py_ssize_t y_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, y_step, 1]
    rows[:] = [<void*>a, <void*>y, <void*>out]
    apply_to_arrays(kt.GAMMA_UPPER_INVERSE_ROW, True, 2, 3, n, rows, steps)


cdef double gamma_p_da(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.GAMMA_P_DA_ROW, False, rows)
    return out


cdef float gamma_p_da_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.GAMMA_P_DA_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void gamma_p_da_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_P_DA_ROW, False, 2, 3, n, rows, steps)


cdef void gamma_p_da_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.GAMMA_P_DA_ROW, True, 2, 3, n, rows, steps)


cdef double log_gamma_p_da(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.LOG_GAMMA_P_DA_ROW, False, rows)
    return out


cdef float log_gamma_p_da_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_P_DA_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void log_gamma_p_da_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_P_DA_ROW, False, 2, 3, n, rows, steps)


cdef void log_gamma_p_da_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_P_DA_ROW, True, 2, 3, n, rows, steps)


cdef double log_gamma_q_da(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.LOG_GAMMA_Q_DA_ROW, False, rows)
    return out


cdef float log_gamma_q_da_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_Q_DA_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void log_gamma_q_da_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_Q_DA_ROW, False, 2, 3, n, rows, steps)


cdef void log_gamma_q_da_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_Q_DA_ROW, True, 2, 3, n, rows, steps)


cdef double log_gamma_upper_da(double a, double x) noexcept nogil:
    cdef double out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    apply_to_element(kt.LOG_GAMMA_UPPER_DA_ROW, False, rows)
    return out


cdef float log_gamma_upper_da_f32(float a, float x) noexcept nogil:
    cdef float out
    cdef void* rows[3]
    rows[:] = [&a, &x, &out]
    cdef Py_ssize_t[3] steps = [0, 0, 0]
    apply_to_arrays(kt.LOG_GAMMA_UPPER_DA_ROW, True, 2, 3, 1, rows, steps)
    return out


cdef void log_gamma_upper_da_array(
    Py_ssize_t n, const double* a, Py_ssize_t a_step, const double* x, Py_ssize_t x_step, double*
    out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_UPPER_DA_ROW, False, 2, 3, n, rows, steps)


cdef void log_gamma_upper_da_array_f32(
    Py_ssize_t n, const float* a, Py_ssize_t a_step, const float* x, Py_ssize_t x_step, float* out
) noexcept nogil:
    cdef void* rows[3]
    cdef Py_ssize_t[3] steps = [a_step, x_step, 1]
    rows[:] = [<void*>a, <void*>x, <void*>out]
    apply_to_arrays(kt.LOG_GAMMA_UPPER_DA_ROW, True, 2, 3, n, rows, steps)


# The table of gevcore.h, whose members are all pointers after the version.
cdef struct Table:
    int version
    void* functions[143]

cdef Table table
table.version = 2
table.functions[:] = [
    <void*>gamma_upper,
    <void*>log_gamma_upper,
    <void*>expint,
    <void*>expint_scaled,
    <void*>ei,
    <void*>li,
    <void*>cdf,
    <void*>sf,
    <void*>logcdf,
    <void*>logsf,
    <void*>pdf,
    <void*>logpdf,
    <void*>dual_entropy,
    <void*>ppf,
    <void*>isf,
    <void*>entropy,
    <void*>support,
    <void*>plan_new,
    <void*>plan_free,
    <void*>loss,
    <void*>gradient,
    <void*>hessian,
    <void*>loss_f32,
    <void*>gradient_f32,
    <void*>hessian_f32,
    <void*>evaluate,
    <void*>evaluate_f32,
    <void*>gamma_upper_f32,
    <void*>gamma_upper_array,
    <void*>gamma_upper_array_f32,
    <void*>log_gamma_upper_f32,
    <void*>log_gamma_upper_array,
    <void*>log_gamma_upper_array_f32,
    <void*>expint_f32,
    <void*>expint_array,
    <void*>expint_array_f32,
    <void*>expint_scaled_f32,
    <void*>expint_scaled_array,
    <void*>expint_scaled_array_f32,
    <void*>ei_f32,
    <void*>ei_array,
    <void*>ei_array_f32,
    <void*>li_f32,
    <void*>li_array,
    <void*>li_array_f32,
    <void*>cdf_f32,
    <void*>cdf_array,
    <void*>cdf_array_f32,
    <void*>sf_f32,
    <void*>sf_array,
    <void*>sf_array_f32,
    <void*>logcdf_f32,
    <void*>logcdf_array,
    <void*>logcdf_array_f32,
    <void*>logsf_f32,
    <void*>logsf_array,
    <void*>logsf_array_f32,
    <void*>pdf_f32,
    <void*>pdf_array,
    <void*>pdf_array_f32,
    <void*>logpdf_f32,
    <void*>logpdf_array,
    <void*>logpdf_array_f32,
    <void*>dual_entropy_f32,
    <void*>dual_entropy_array,
    <void*>dual_entropy_array_f32,
    <void*>ppf_f32,
    <void*>ppf_array,
    <void*>ppf_array_f32,
    <void*>isf_f32,
    <void*>isf_array,
    <void*>isf_array_f32,
    <void*>entropy_f32,
    <void*>entropy_array,
    <void*>entropy_array_f32,
    <void*>support_f32,
    <void*>support_array,
    <void*>support_array_f32,
    <void*>logpdf_derivatives,
    <void*>logpdf_derivatives_f32,
    <void*>logpdf_derivatives_array,
    <void*>logpdf_derivatives_array_f32,
    <void*>gamma_lower,
    <void*>gamma_lower_f32,
    <void*>gamma_lower_array,
    <void*>gamma_lower_array_f32,
    <void*>log_gamma_lower,
    <void*>log_gamma_lower_f32,
    <void*>log_gamma_lower_array,
    <void*>log_gamma_lower_array_f32,
    <void*>gamma_p,
    <void*>gamma_p_f32,
    <void*>gamma_p_array,
    <void*>gamma_p_array_f32,
    <void*>gamma_q,
    <void*>gamma_q_f32,
    <void*>gamma_q_array,
    <void*>gamma_q_array_f32,
    <void*>log_gamma_p,
    <void*>log_gamma_p_f32,
    <void*>log_gamma_p_array,
    <void*>log_gamma_p_array_f32,
    <void*>log_gamma_q,
    <void*>log_gamma_q_f32,
    <void*>log_gamma_q_array,
    <void*>log_gamma_q_array_f32,
    <void*>gamma_between,
    <void*>gamma_between_f32,
    <void*>gamma_between_array,
    <void*>gamma_between_array_f32,
    <void*>log_gamma_between,
    <void*>log_gamma_between_f32,
    <void*>log_gamma_between_array,
    <void*>log_gamma_between_array_f32,
    <void*>gamma_p_inverse,
    <void*>gamma_p_inverse_f32,
    <void*>gamma_p_inverse_array,
    <void*>gamma_p_inverse_array_f32,
    <void*>gamma_q_inverse,
    <void*>gamma_q_inverse_f32,
    <void*>gamma_q_inverse_array,
    <void*>gamma_q_inverse_array_f32,
    <void*>gamma_upper_inverse,
    <void*>gamma_upper_inverse_f32,
    <void*>gamma_upper_inverse_array,
    <void*>gamma_upper_inverse_array_f32,
    <void*>gamma_p_da,
    <void*>gamma_p_da_f32,
    <void*>gamma_p_da_array,
    <void*>gamma_p_da_array_f32,
    <void*>log_gamma_p_da,
    <void*>log_gamma_p_da_f32,
    <void*>log_gamma_p_da_array,
    <void*>log_gamma_p_da_array_f32,
    <void*>log_gamma_q_da,
    <void*>log_gamma_q_da_f32,
    <void*>log_gamma_q_da_array,
    <void*>log_gamma_q_da_array_f32,
    <void*>log_gamma_upper_da,
    <void*>log_gamma_upper_da_f32,
    <void*>log_gamma_upper_da_array,
    <void*>log_gamma_upper_da_array_f32,
    <void*>fit,
]
_C_API = PyCapsule_New(&table, "gevcore.capi._C_API", NULL)
