# The minimum over theta of y l1 + (1 - y) l0, for a soft label y. sink.pxi subtracts it, so that
# the least value of the Fenchel-Young loss is 0.
#
# The minimum is at theta = F^-1(y), where F = y and t = -log y. So two logarithms replace the work
# of link.pxi. This always runs in float64, because a label may be too small for float32.


cdef void minimise(
    const LossPlan* plan, const double* labels, double epsilon, Minima* minima, Py_ssize_t n
) noexcept nogil:
    cdef const number* c = constants_of(plan)
    cdef real[GROUPS] t, log_t
    cdef real y, w, z, theta, negative, positive
    cdef Exponential parts
    cdef Terms terms
    cdef Py_ssize_t i
    for i in range(groups(n)):
        y = load(labels, i)
        t[i] = -narrow_log(choose((y > 0) & (y < 1), y, 0.5))
    for i in range(groups(n)):
        log_t[i] = log_near(centre_of(t[i]), t[i] - centre_of(t[i]))
    for i in range(groups(n)):
        y = load(labels, i)
        if c[<int>RATE] == 0:
            w, z, theta = 0, 1, -log_t[i]
        else:
            parts = lifted_exp(log_t[i] * -c[<int>XI], 0, False)
            w, z = expm1_from(parts), exp_from(parts)
            theta = w * -c[<int>RATE]
        terms.remainder = remainder_at(c, t[i])
        terms.zt = z * t[i]
        terms.zt_less_one = muladd(w, t[i], t[i] - 1)
        if zt_cancels(c):
            refine_zt(c, log_t[i], &terms)
        fenchel_young_values(c, theta, t[i], z * y, terms, &negative, &positive)
        store(minima.value, i, muladd(1 - y, negative, y * positive))
        store(minima.score, i, theta)
        store(minima.doubt, i, muladd(3 * epsilon, magnitude(theta), 2.0**-44 * z))
