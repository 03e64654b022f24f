# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.


cdef void cdf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(CDF_ROW, theta, xi, out, n)


kernels.functions[<int>CDF_ROW] = cdf_rows


cdef void sf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(SF_ROW, theta, xi, out, n)


kernels.functions[<int>SF_ROW] = sf_rows


cdef void logcdf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(LOGCDF_ROW, theta, xi, out, n)


kernels.functions[<int>LOGCDF_ROW] = logcdf_rows


cdef void logsf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(LOGSF_ROW, theta, xi, out, n)


kernels.functions[<int>LOGSF_ROW] = logsf_rows


cdef void pdf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(PDF_ROW, theta, xi, out, n)


kernels.functions[<int>PDF_ROW] = pdf_rows


cdef void logpdf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* theta = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    distribution(LOGPDF_ROW, theta, xi, out, n)


kernels.functions[<int>LOGPDF_ROW] = logpdf_rows


cdef void ppf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* p = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    ppf(p, xi, out, n)


kernels.functions[<int>PPF_ROW] = ppf_rows


cdef void isf_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* p = <number*>rows[0]
    cdef number* xi = <number*>rows[1]
    cdef number* out = <number*>rows[2]
    isf(p, xi, out, n)


kernels.functions[<int>ISF_ROW] = isf_rows


cdef void support_rows(void** rows, Py_ssize_t n) noexcept nogil:
    cdef number* xi = <number*>rows[0]
    cdef number* lower = <number*>rows[1]
    cdef number* upper = <number*>rows[2]
    support(xi, lower, upper, n)


kernels.functions[<int>SUPPORT_ROW] = support_rows
