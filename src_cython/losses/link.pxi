# The steps that every loss shares: from the scores to z and t, and from t to F and 1 - F.
# gev/transform.pxi defines z, u and t. "Left" means low scores, where t is large.
#
# Unlike that file, this one works in one word of the scores' own precision. That is enough, because
# the losses' error limit grows with their condition number, and a relative error in u does no more
# harm than the same relative error in theta and xi.
#
# No step produces a subnormal number, since one costs about a hundred cycles on Intel's processors.
# Arguments are clipped, and three more devices are used throughout losses/:
#
#     lifted   multiplied by 2^lift (see lift_for), so that a tiny value stays normal
#     cut      replaced by 0, where t is so large that the output would be nearly subnormal
#     far      a lane whose |u| exceeds c[REACH], so that powers of t may leave the range of
#              normal numbers. Such lanes are rare, and a separate branch computes them again


cdef struct Link:
    real w  # xi theta, clipped so that z is positive and finite
    real log_t  # -u; infinite outside the support
    real t  # 0 if log t < -c[REACH], and at most exp(c[LEFT_REACH])
    real t_less_one
    mask outside  # the score is outside the support


cdef inline real nudge() noexcept nogil:
    # This is added to theta, so that a tiny score does not lead to subnormal numbers. It is at most
    # eps/32, which is too little to matter.
    return two_to(-28 if SINGLE else -60)


cdef inline real largest_w() noexcept nogil:
    return two_to(BIAS - 16)


cdef inline real unclipped_log_t(const number* c, real theta) noexcept nogil:
    # log t for lanes whose w was clipped to largest_w(). There z = xi theta, which is scaled by
    # 2^-20 to keep it in range.
    cdef real z = at_least(magnitude(theta), 2.0**20) * (c[<int>XI] * 2.0**-20)
    cdef real log_z = log_near(centre_of(z), z - centre_of(z)) + 20 * LN2
    return choose(z < INFINITY, log_z, INFINITY) * c[<int>RATE]


cdef inline bint make_links(
    const number* c, const number* scores, Link* links, Py_ssize_t n
) noexcept nogil:
    # Fills one Link for each group, and returns whether any lane needs the far branch. The work is
    # split into short loops, because the processor can overlap successive iterations only if they
    # are short.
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
            # In float32, both xi and the score at the edge, -1/xi, have been rounded. The loss at
            # that score must still be exactly 0, so a w within eps of -1 counts as outside.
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
    # x lifted `times` times. A negative count undoes a lift.
    return x * two_to(times * lift_for(MANTISSA_BITS))


cdef struct Tails:
    real below  # F, lifted as many times as tails_at was asked to
    real above  # 1 - F


cdef inline Tails tails_at(real t, int lifts, bint rough) noexcept nogil:
    # F and 1 - F from one exponential. t must be small enough that the lifted F is a normal number.
    cdef Exponential parts = lifted_exp(-t, lifts * lift_for(MANTISSA_BITS), rough)
    cdef Tails tails
    tails.below = exp_from(parts)
    tails.above = lifted(muladd(-parts.power, parts.excess, lifted(1, lifts) - parts.power), -lifts)
    return tails


cdef inline real cut_below(Tails tails, real t, number cut) noexcept nogil:
    return choose(t > cut, 0.0, tails.below)
