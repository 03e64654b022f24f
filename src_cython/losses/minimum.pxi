# The least value of the Fenchel-Young loss under a soft label y, which is at theta = F^-1(y).
# There F is y and t is -log y, so two logarithms take the place of the link and the tails.
# It is in float64 whatever the scores' type, since a label may be too small for float32.


cdef void minimise(
    const LossPlan* plan, const double* labels, Minima* minima, Py_ssize_t n
) noexcept nogil:
    cdef const number* c = constants_of(plan)
    cdef real y, log_t, centre, theta, negative, positive
    cdef Exponential parts
    cdef Powers powers
    cdef mask soft, subnormal
    cdef Py_ssize_t i
    for i in range(groups(n)):
        y = load(labels, i)
        soft = (y > 0) & (y < 1)
        y = choose(soft, y, 0.5)
        centre = centre_of(y)
        powers.t = -log_near(centre, y - centre)
        subnormal = y < 1 / log_range()
        if rarely(subnormal):
            powers.t = choose(subnormal, -shared_log(y).high, powers.t)
        centre = centre_of(powers.t)
        log_t = log_near(centre, powers.t - centre)
        if c[<int>RATE] == 0:
            powers.z = 1
            theta = -log_t
            powers.zt_less_one = powers.t - 1
        else:
            parts = lifted_exp(log_t * -c[<int>XI], 0, False)
            powers.z = exp_from(parts)
            theta = expm1_from(parts) * -c[<int>RATE]
            powers.zt_less_one = muladd(expm1_from(parts), powers.t, powers.t - 1)
        powers.zt = powers.z * powers.t
        refine_zt(c, log_t, &powers)
        fenchel_young_values(c, theta, powers, y, &negative, &positive)
        store(minima.value, i, choose(soft, (1 - y) * negative + y * positive, 0.0))
        store(minima.score, i, choose(soft, theta, NAN))
        store(minima.doubt, i, 2.0**-44 * powers.z)
