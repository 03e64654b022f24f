# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.


cdef void gamma_upper_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_upper(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_UPPER_ROW] = gamma_upper_of_rows


cdef void log_gamma_upper_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_upper(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOG_GAMMA_UPPER_ROW] = log_gamma_upper_of_rows


cdef void expint_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    expint(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>EXPINT_ROW] = expint_of_rows


cdef void expint_scaled_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    expint_scaled(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>EXPINT_SCALED_ROW] = expint_scaled_of_rows


cdef void ei_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    ei(<number*>rows[0], <number*>rows[1], n)


kernels.functions[<int>EI_ROW] = ei_of_rows


cdef void li_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    li(<number*>rows[0], <number*>rows[1], n)


kernels.functions[<int>LI_ROW] = li_of_rows


cdef void cdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>CDF_ROW] = cdf_of_rows


cdef void sf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    sf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>SF_ROW] = sf_of_rows


cdef void logcdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    logcdf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOGCDF_ROW] = logcdf_of_rows


cdef void logsf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    logsf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOGSF_ROW] = logsf_of_rows


cdef void pdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    pdf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>PDF_ROW] = pdf_of_rows


cdef void logpdf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    logpdf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOGPDF_ROW] = logpdf_of_rows


cdef void dual_entropy_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    dual_entropy(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>DUAL_ENTROPY_ROW] = dual_entropy_of_rows


cdef void ppf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    ppf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>PPF_ROW] = ppf_of_rows


cdef void isf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    isf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>ISF_ROW] = isf_of_rows


cdef void entropy_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    entropy(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>ENTROPY_ROW] = entropy_of_rows


cdef void support_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    support(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>SUPPORT_ROW] = support_of_rows


cdef void logpdf_derivatives_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    logpdf_derivatives(
        <number*>rows[0], <number*>rows[1], <number*>rows[2], <number*>rows[3], <number*>rows[4],
        <number*>rows[5], <number*>rows[6], <number*>rows[7], n
    )


kernels.functions[<int>LOGPDF_DERIVATIVES_ROW] = logpdf_derivatives_of_rows


cdef void gamma_lower_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_lower(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_LOWER_ROW] = gamma_lower_of_rows


cdef void log_gamma_lower_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_lower(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOG_GAMMA_LOWER_ROW] = log_gamma_lower_of_rows


cdef void gamma_p_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_p(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_P_ROW] = gamma_p_of_rows


cdef void gamma_q_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_q(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_Q_ROW] = gamma_q_of_rows


cdef void log_gamma_p_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_p(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOG_GAMMA_P_ROW] = log_gamma_p_of_rows


cdef void log_gamma_q_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_q(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOG_GAMMA_Q_ROW] = log_gamma_q_of_rows


cdef void gamma_between_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_between(<number*>rows[0], <number*>rows[1], <number*>rows[2], <number*>rows[3], n)


kernels.functions[<int>GAMMA_BETWEEN_ROW] = gamma_between_of_rows


cdef void log_gamma_between_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_between(<number*>rows[0], <number*>rows[1], <number*>rows[2], <number*>rows[3], n)


kernels.functions[<int>LOG_GAMMA_BETWEEN_ROW] = log_gamma_between_of_rows


cdef void gamma_p_inverse_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_p_inverse(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_P_INVERSE_ROW] = gamma_p_inverse_of_rows


cdef void gamma_q_inverse_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_q_inverse(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_Q_INVERSE_ROW] = gamma_q_inverse_of_rows


cdef void gamma_upper_inverse_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_upper_inverse(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_UPPER_INVERSE_ROW] = gamma_upper_inverse_of_rows


cdef void gamma_p_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_p_da(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_P_DA_ROW] = gamma_p_da_of_rows


cdef void log_gamma_p_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_p_da(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOG_GAMMA_P_DA_ROW] = log_gamma_p_da_of_rows


cdef void log_gamma_q_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_q_da(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOG_GAMMA_Q_DA_ROW] = log_gamma_q_da_of_rows


cdef void log_gamma_upper_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    log_gamma_upper_da(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>LOG_GAMMA_UPPER_DA_ROW] = log_gamma_upper_da_of_rows


cdef void gamma_integrand_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_integrand(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_INTEGRAND_ROW] = gamma_integrand_of_rows


cdef void gamma_density_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_density(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_DENSITY_ROW] = gamma_density_of_rows


cdef void gamma_density_da_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_density_da(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>GAMMA_DENSITY_DA_ROW] = gamma_density_da_of_rows


cdef void gamma_p_gradient_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_p_gradient(
        <number*>rows[0], <number*>rows[1], <number*>rows[2], <number*>rows[3], <number*>rows[4], n
    )


kernels.functions[<int>GAMMA_P_GRADIENT_ROW] = gamma_p_gradient_of_rows


cdef void gamma_q_gradient_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_q_gradient(
        <number*>rows[0], <number*>rows[1], <number*>rows[2], <number*>rows[3], <number*>rows[4], n
    )


kernels.functions[<int>GAMMA_Q_GRADIENT_ROW] = gamma_q_gradient_of_rows


cdef void gamma_moments_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    gamma_moments(
        <number*>rows[0], <number*>rows[1], <number*>rows[2], <number*>rows[3], <number*>rows[4],
        <number*>rows[5], <number*>rows[6], <number*>rows[7], n
    )


kernels.functions[<int>GAMMA_MOMENTS_ROW] = gamma_moments_of_rows
