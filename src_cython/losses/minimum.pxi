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
    cdef real y, theta, negative, positive
    cdef Exponential parts
    cdef Powers powers
    cdef Py_ssize_t i
    for i in range(groups(n)):
        y = load(labels, i)
        t[i] = -narrow_log(choose((y > 0) & (y < 1), y, 0.5))
    for i in range(groups(n)):
        log_t[i] = log_near(centre_of(t[i]), t[i] - centre_of(t[i]))
    for i in range(groups(n)):
        y = load(labels, i)
        powers.t = t[i]
        if c[<int>RATE] == 0:
            powers.z = 1
            theta = -log_t[i]
            powers.zt_less_one = powers.t - 1
        else:
            parts = lifted_exp(log_t[i] * -c[<int>XI], 0, False)
            powers.z = exp_from(parts)
            theta = expm1_from(parts) * -c[<int>RATE]
            powers.zt_less_one = muladd(expm1_from(parts), powers.t, powers.t - 1)
        powers.zt = powers.z * powers.t
        refine_zt(c, log_t[i], &powers)
        fenchel_young_values(c, theta, powers, y, &negative, &positive)
        store(minima.value, i, muladd(1 - y, negative, y * positive))
        store(minima.score, i, theta)
        store(minima.doubt, i, muladd(3 * epsilon, magnitude(theta), 2.0**-44 * powers.z))
