# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.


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


cdef void ppf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    ppf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>PPF_ROW] = ppf_of_rows


cdef void isf_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    isf(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>ISF_ROW] = isf_of_rows


cdef void support_of_rows(void** rows, Py_ssize_t n) noexcept nogil:
    support(<number*>rows[0], <number*>rows[1], <number*>rows[2], n)


kernels.functions[<int>SUPPORT_ROW] = support_of_rows
