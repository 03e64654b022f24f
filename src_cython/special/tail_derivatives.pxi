cdef void tail_derivatives(Function row, Extent extent, void** rows, Py_ssize_t n) noexcept nogil:
    if extent == UP_TO_FIRST and (row == GAMMA_P_ROW or row == GAMMA_Q_ROW):
        share_gradient(row, <number*>rows[0], <number*>rows[1], <number**>rows + 2, n)


cdef void slope_derivatives(Function row, Extent extent, void** rows, Py_ssize_t n) noexcept nogil:
    pass
