# The GEV distribution function F = exp(-t), the survival function 1 - F, the density f = F t/z, and
# their logarithms. transform.pxi defines z, u and t.


cdef inline real log_survival(real u, real t, real below, real above) noexcept nogil:
    # log(1 - F), given below = F and above = 1 - F. For tiny t it is log t = -u, which is still
    # accurate if t has underflowed.
    return choose(t < negligible(), -u, log_of_complement(above, below))


cdef inline Wide log_density(Transformed point, real t) noexcept nogil:
    cdef Wide total = negated(wide_plus(wide_sum(point.u, point.log_z), t))
    cdef mask vanishes = (point.u.high == INFINITY) | (t == INFINITY)
    return choose_wide(vanishes, wide(-INFINITY, 0), total)


cdef inline real distribution_at(Function row, Transformed point, real t) noexcept nogil:
    # `row` says which of the six functions to evaluate.
    cdef real below, above
    if row == CDF_ROW:
        return exp_of(wide(-t, 0))
    if row == LOGCDF_ROW:
        return 0 - t
    if row == PDF_ROW:
        return exp_of(log_density(point, t))
    if row == LOGPDF_ROW:
        return collapse(log_density(point, t))
    above = 0 - expm1_with_exp(wide(-t, 0), &below)
    if row == SF_ROW:
        return above
    return log_survival(point.u.high, t, below, above)


cdef inline void find_t(
    const number* theta, const number* xi, Transformed* points, real* t, Py_ssize_t n
) noexcept nogil:
    # Two short loops are faster than one long one, because the processor can overlap successive
    # iterations only if they are short.
    cdef Py_ssize_t i
    for i in range(groups(n)):
        points[i] = transformed(load(theta, i), load(xi, i))
    for i in range(groups(n)):
        t[i] = exp_of(negated(points[i].u))


cdef void shared_find_t(
    const number* theta, const number* xi, Transformed* points, real* t, Py_ssize_t n
) noexcept nogil:
    find_t(theta, xi, points, t, n)


cdef inline void distribution(
    Function row, const number* theta, const number* xi, number* out, Py_ssize_t n
) noexcept nogil:
    cdef Transformed[GROUPS] points
    cdef real[GROUPS] t
    cdef Py_ssize_t i
    if LANES == 1:
        find_t(theta, xi, points, t, n)
    else:
        shared_find_t(theta, xi, points, t, n)
    for i in range(groups(n)):
        store(out, i, distribution_at(row, points[i], t[i]))
