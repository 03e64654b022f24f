# The GEV quantile (t^-xi - 1)/xi, with t = -log p for ppf and t = -log(1 - p) for isf. log t is
# kept in two words, because -xi log t becomes an exponent.


cdef inline real quantile_from(Wide log_t, real xi) noexcept nogil:
    cdef real power
    cdef Wide exponent = wide_times(log_t, -xi)
    cdef real value = -box_cox(log_t, wide(-xi, 0), &power)
    if rarely(~(magnitude(exponent.high) < exp_range())):
        # t^-xi may overflow although t^-xi/xi does not.
        value = choose(
            exponent.high >= exp_range(), shared_exp_times(finite(1 / xi), exponent), value
        )
        value = choose(exponent.high <= -exp_range(), support_edge(xi), value)
        value = choose(xi == 0, -log_t.high, value)
        value = choose(magnitude(xi) < INFINITY, value, NAN)
    return value + 0


cdef inline Wide t_from(Wide log_p) noexcept nogil:
    # t = -log p. Subtracting from 0 gives +0, not -0, at p = 1.
    return wide(0 - log_p.high, -log_p.low)


cdef void ppf(const number* p, const number* xi, number* out, Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(groups(n)):
        store(out, i, quantile_from(log_of_wide(t_from(wide_log(load(p, i)))), load(xi, i)))


cdef void isf(const number* p, const number* xi, number* out, Py_ssize_t n) noexcept nogil:
    cdef Wide t
    cdef Py_ssize_t i
    for i in range(groups(n)):
        t = t_from(log_of_wide(exact_sum(1, -load(p, i))))
        store(out, i, quantile_from(log_of_wide(t), load(xi, i)))
