# The steps that every loss shares: scores to z and t, and t to F and 1 - F.
#
# They work in the scores' own precision and in one word, which the losses' condition numbers
# allow: a relative error in u costs at most as much as the same error in theta and xi.
#
# No step makes a subnormal number, for which Intel's processors take a hundred cycles. Arguments
# are clipped, F is lifted and then cut, and the rare lanes whose t is out of reach are done again
# in a branch of their own.


cdef struct Link:
    real w  # xi theta, clipped so that z is positive and finite
    real log_t  # -u; infinite beyond the support
    real t  # 0 beyond the reach on the right, and clipped to it on the left
    real t_less_one
    mask outside


cdef inline real nudge() noexcept nogil:
    # Moving theta by a thirtieth of eps or less keeps a tiny score from making subnormal numbers.
    return two_to(-28 if SINGLE else -60)


cdef inline real largest_w() noexcept nogil:
    return two_to(BIAS - 16)


cdef inline real unclipped_log_t(const number* c, real theta) noexcept nogil:
    # Where w has been clipped, z is xi theta.
    cdef real z = at_least(magnitude(theta), 2.0**20) * (c[<int>XI] * 2.0**-20)
    cdef real log_z = log_near(centre_of(z), z - centre_of(z)) + 20 * LN2
    return choose(z < INFINITY, log_z, INFINITY) * c[<int>RATE]


cdef inline bint make_links(
    const number* c, const number* scores, Link* links, Py_ssize_t n
) noexcept nogil:
    # Gives whether any lane is far. The loops are short, since the processor cannot overlap the
    # turns of a long one.
    cdef real theta, w, log_t, moved, least = 0, most = 0
    cdef Exponential t
    cdef mask outside
    cdef Py_ssize_t i
    if c[<int>RATE] == 0:
        for i in range(groups(n)):
            theta = load(scores, i)
            outside = (theta <= c[<int>LOWER_END]) | (theta >= c[<int>UPPER_END])
            links[i].w = 0
            links[i].outside = outside
            links[i].log_t = choose(outside, c[<int>OUTSIDE_LOG_T], -nudge() - theta)
    else:
        moved = c[<int>XI] * nudge()
        for i in range(groups(n)):
            w = muladd(load(scores, i), c[<int>XI], moved)
            if not HAS_FMA:
                w = (load(scores, i) + nudge()) * c[<int>XI]
            # xi and the margin are both rounded in float32, and the loss there must still be 0.
            outside = w <= (EPSILON - 1 if SINGLE else -1)
            w = between(w, EPSILON / 2 - 1, largest_w())
            links[i].w = w
            links[i].outside = outside
            links[i].log_t = choose(outside, c[<int>OUTSIDE_LOG_T], log_one_plus(w) * c[<int>RATE])
    for i in range(groups(n)):
        log_t = links[i].log_t
        t = lifted_exp(between(log_t, -c[<int>REACH], c[<int>LEFT_REACH]), 0, True)
        links[i].t = choose(log_t < -c[<int>REACH], 0.0, exp_from(t))
        links[i].t_less_one = expm1_from(t)
        log_t = choose(links[i].outside, 0.0, log_t)
        least = at_most(least, log_t)
        most = at_least(most, log_t)
    return any_of((least < -c[<int>REACH]) | (most > c[<int>FAR_LEFT]))


cdef inline real lifted(real x, int times) noexcept nogil:
    return x * two_to(times * lift_for(MANTISSA_BITS))


cdef struct Tails:
    real below  # F, lifted so many times
    real above  # 1 - F


cdef inline Tails tails_at(real t, int lifts, bint rough) noexcept nogil:
    # Both from one reduction, for a t at which the lifted F is a normal number.
    cdef Exponential parts = lifted_exp(-t, lifts * lift_for(MANTISSA_BITS), rough)
    cdef Tails tails
    tails.below = exp_from(parts)
    tails.above = lifted(muladd(-parts.power, parts.excess, lifted(1, lifts) - parts.power), -lifts)
    return tails


cdef inline real cut_below(Tails tails, real t, number cut) noexcept nogil:
    return choose(t > cut, 0.0, tails.below)
