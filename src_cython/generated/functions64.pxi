# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.


cdef void gamma_upper_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    near_or_by_method(upper_formula, upper_method, GAMMA_UPPER_ROW, a[0], a, x, out, n)


kernels.functions[<int>GAMMA_UPPER_ROW] = gamma_upper_of_rows


cdef void log_gamma_upper_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    near_or_by_method(upper_formula, upper_method, LOG_GAMMA_UPPER_ROW, a[0], a, x, out, n)


kernels.functions[<int>LOG_GAMMA_UPPER_ROW] = log_gamma_upper_of_rows


cdef void expint_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* nu = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    near_or_by_method(expint_formula, expint_method, EXPINT_ROW, 1 - nu[0], nu, x, out, n)


kernels.functions[<int>EXPINT_ROW] = expint_of_rows


cdef void expint_scaled_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* nu = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    near_or_by_method(expint_formula, expint_method, EXPINT_SCALED_ROW, 1 - nu[0], nu, x, out, n)


kernels.functions[<int>EXPINT_SCALED_ROW] = expint_scaled_of_rows


cdef void ei_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* x = <number*>rows[0]
    cdef number* out = <number*>rows[1]
    ei(x, out, n)


kernels.functions[<int>EI_ROW] = ei_of_rows


cdef void li_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* x = <number*>rows[0]
    cdef number* out = <number*>rows[1]
    li(x, out, n)


kernels.functions[<int>LI_ROW] = li_of_rows


cdef void cdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(CDF_ROW, theta, xi, out, n)


kernels.functions[<int>CDF_ROW] = cdf_of_rows


cdef void sf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(SF_ROW, theta, xi, out, n)


kernels.functions[<int>SF_ROW] = sf_of_rows


cdef void logcdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(LOGCDF_ROW, theta, xi, out, n)


kernels.functions[<int>LOGCDF_ROW] = logcdf_of_rows


cdef void logsf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(LOGSF_ROW, theta, xi, out, n)


kernels.functions[<int>LOGSF_ROW] = logsf_of_rows


cdef void pdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(PDF_ROW, theta, xi, out, n)


kernels.functions[<int>PDF_ROW] = pdf_of_rows


cdef void logpdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(LOGPDF_ROW, theta, xi, out, n)


kernels.functions[<int>LOGPDF_ROW] = logpdf_of_rows


cdef void dual_entropy_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    dual_entropy(theta, xi, out, n)


kernels.functions[<int>DUAL_ENTROPY_ROW] = dual_entropy_of_rows


cdef void ppf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* p = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    ppf(p, xi, out, n)


kernels.functions[<int>PPF_ROW] = ppf_of_rows


cdef void isf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* p = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    isf(p, xi, out, n)


kernels.functions[<int>ISF_ROW] = isf_of_rows


cdef void entropy_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* p = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    entropy(p, xi, out, n)


kernels.functions[<int>ENTROPY_ROW] = entropy_of_rows


cdef void logpdf_derivatives_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* value = <number*>rows[2]
    cdef number* d_theta = <number*>rows[3]
    cdef number* d_xi = <number*>rows[4]
    cdef number* d_theta_theta = <number*>rows[5]
    cdef number* d_theta_xi = <number*>rows[6]
    cdef number* d_xi_xi = <number*>rows[7]
    logpdf_derivatives(theta, xi, value, d_theta, d_xi, d_theta_theta, d_theta_xi, d_xi_xi, n)


kernels.functions[<int>LOGPDF_DERIVATIVES_ROW] = logpdf_derivatives_of_rows


cdef void gamma_lower_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(lower_formula, tail_method, GAMMA_LOWER_ROW, a, x, NULL, out, n)


kernels.functions[<int>GAMMA_LOWER_ROW] = gamma_lower_of_rows


cdef void log_gamma_lower_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(lower_formula, tail_method, LOG_GAMMA_LOWER_ROW, a, x, NULL, out, n)


kernels.functions[<int>LOG_GAMMA_LOWER_ROW] = log_gamma_lower_of_rows


cdef void gamma_p_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(share_formula, tail_method, GAMMA_P_ROW, a, x, NULL, out, n)


kernels.functions[<int>GAMMA_P_ROW] = gamma_p_of_rows


cdef void gamma_q_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(share_formula, tail_method, GAMMA_Q_ROW, a, x, NULL, out, n)


kernels.functions[<int>GAMMA_Q_ROW] = gamma_q_of_rows


cdef void log_gamma_p_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(share_formula, tail_method, LOG_GAMMA_P_ROW, a, x, NULL, out, n)


kernels.functions[<int>LOG_GAMMA_P_ROW] = log_gamma_p_of_rows


cdef void log_gamma_q_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(share_formula, tail_method, LOG_GAMMA_Q_ROW, a, x, NULL, out, n)


kernels.functions[<int>LOG_GAMMA_Q_ROW] = log_gamma_q_of_rows


cdef void gamma_between_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x0 = <number*>rows[1]
    cdef number* x1 = <number*>rows[2]
    cdef number* out = <number*>rows[3]
    by_method(between_formula, tail_method, GAMMA_BETWEEN_ROW, a, x0, x1, out, n)


kernels.functions[<int>GAMMA_BETWEEN_ROW] = gamma_between_of_rows


cdef void log_gamma_between_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x0 = <number*>rows[1]
    cdef number* x1 = <number*>rows[2]
    cdef number* out = <number*>rows[3]
    by_method(between_formula, tail_method, LOG_GAMMA_BETWEEN_ROW, a, x0, x1, out, n)


kernels.functions[<int>LOG_GAMMA_BETWEEN_ROW] = log_gamma_between_of_rows


cdef void gamma_p_inverse_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* p = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(share_inverse_formula, p_inverse_method, GAMMA_P_INVERSE_ROW, a, p, NULL, out, n)


kernels.functions[<int>GAMMA_P_INVERSE_ROW] = gamma_p_inverse_of_rows


cdef void gamma_q_inverse_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* q = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(share_inverse_formula, q_inverse_method, GAMMA_Q_INVERSE_ROW, a, q, NULL, out, n)


kernels.functions[<int>GAMMA_Q_INVERSE_ROW] = gamma_q_inverse_of_rows


cdef void gamma_upper_inverse_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* y = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(
        upper_inverse_formula, upper_inverse_method, GAMMA_UPPER_INVERSE_ROW, a, y, NULL, out, n
    )


kernels.functions[<int>GAMMA_UPPER_INVERSE_ROW] = gamma_upper_inverse_of_rows


cdef void gamma_p_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(slope_formula, tail_method, GAMMA_P_DA_ROW, a, x, NULL, out, n)


kernels.functions[<int>GAMMA_P_DA_ROW] = gamma_p_da_of_rows


cdef void log_gamma_p_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(slope_formula, tail_method, LOG_GAMMA_P_DA_ROW, a, x, NULL, out, n)


kernels.functions[<int>LOG_GAMMA_P_DA_ROW] = log_gamma_p_da_of_rows


cdef void log_gamma_q_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(slope_formula, tail_method, LOG_GAMMA_Q_DA_ROW, a, x, NULL, out, n)


kernels.functions[<int>LOG_GAMMA_Q_DA_ROW] = log_gamma_q_da_of_rows


cdef void log_gamma_upper_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    by_method(slope_formula, tail_method, LOG_GAMMA_UPPER_DA_ROW, a, x, NULL, out, n)


kernels.functions[<int>LOG_GAMMA_UPPER_DA_ROW] = log_gamma_upper_da_of_rows


cdef void support_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* xi = <number*>rows[0]
    cdef number* lower = <number*>rows[1]
    cdef number* upper = <number*>rows[2]
    support(xi, lower, upper, n)


kernels.functions[<int>SUPPORT_ROW] = support_of_rows


cdef void gamma_integrand_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    integrand_formula(GAMMA_INTEGRAND_ROW, a, x, out, n)


kernels.functions[<int>GAMMA_INTEGRAND_ROW] = gamma_integrand_of_rows


cdef void gamma_density_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    integrand_formula(GAMMA_DENSITY_ROW, a, x, out, n)


kernels.functions[<int>GAMMA_DENSITY_ROW] = gamma_density_of_rows


cdef void gamma_density_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    integrand_formula(GAMMA_DENSITY_DA_ROW, a, x, out, n)


kernels.functions[<int>GAMMA_DENSITY_DA_ROW] = gamma_density_da_of_rows


cdef void gamma_p_gradient_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* p = <number*>rows[2]
    cdef number* d_a = <number*>rows[3]
    cdef number* d_x = <number*>rows[4]
    share_gradient(GAMMA_P_ROW, a, x, [p, d_a, d_x], n)


kernels.functions[<int>GAMMA_P_GRADIENT_ROW] = gamma_p_gradient_of_rows


cdef void gamma_q_gradient_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x = <number*>rows[1]
    cdef number* q = <number*>rows[2]
    cdef number* d_a = <number*>rows[3]
    cdef number* d_x = <number*>rows[4]
    share_gradient(GAMMA_Q_ROW, a, x, [q, d_a, d_x], n)


kernels.functions[<int>GAMMA_Q_GRADIENT_ROW] = gamma_q_gradient_of_rows


cdef void gamma_moments_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* a = <number*>rows[0]
    cdef number* x0 = <number*>rows[1]
    cdef number* x1 = <number*>rows[2]
    cdef number* x = <number*>rows[3]
    cdef number* rate = <number*>rows[4]
    cdef number* mean_log = <number*>rows[5]
    cdef number* variance = <number*>rows[6]
    cdef number* mean_growth = <number*>rows[7]
    gamma_moments(a, x0, x1, x, rate, mean_log, variance, mean_growth, n)


kernels.functions[<int>GAMMA_MOMENTS_ROW] = gamma_moments_of_rows
