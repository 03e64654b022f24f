cdef void inverse_derivatives(Function row, Extent extent, void** rows, Py_ssize_t n) noexcept nogil:
    pass
