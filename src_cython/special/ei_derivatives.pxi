# The derivatives of Ei and li. Ei'(x) is exp(x)/x, and li'(x) is 1/log x.


cdef void ei_derivatives_at(
    real* out, Function row, Extent extent, GammaPlan* _, const real* arguments
) noexcept nogil:
    cdef real x = arguments[0]
    if row == LI_ROW:
        out[1] = 1 / shared_log(x).high
        if extent == UP_TO_SECOND:
            out[2] = choose(x == 0, -INFINITY, -(out[1] * out[1]) / x)
        return
    # Both derivatives are out of range long before |x| = 1000.
    x = between(x, -1000, 1000)
    out[1] = shared_exp_times(1 / x, wide(x, 0))
    if extent == UP_TO_SECOND:
        out[2] = shared_exp_times((x - 1) / x / x, wide(x, 0))


cdef void ei_derivatives(Function row, Extent extent, void** rows, Py_ssize_t n) noexcept nogil:
    cdef BlockFunction plain = ei_rows if row == EI_ROW else li_rows
    after_the_value(plain, ei_derivatives_at, 1, row, extent, rows, n)
