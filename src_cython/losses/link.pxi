# The steps that every loss shares: scores to z and t, and t to F and 1 - F.
#
# They work in the scores' own precision and in one word, which the losses' condition numbers
# allow: a relative error in u costs at most as much as the same error in theta and xi.
#
# No step makes a subnormal number, for which Intel's processors take a hundred cycles. Arguments
# are clipped, F is lifted and then cut, and the rare lanes whose t is out of reach are done again
# in far.pxi.


cdef struct Link:
    real w  # xi theta, clipped so that z is positive and finite
    real z
    real log_t  # -u; infinite beyond the support
    mask outside


cdef inline Link link_at(const number* c, real theta) noexcept nogil:
    cdef Link link
    if c[<int>RATE] == 0:
        link.w = 0
        link.z = 1
        link.outside = (theta <= c[<int>LOWER_END]) | (theta >= c[<int>UPPER_END])
        link.log_t = -c[<int>NUDGE] - theta
    else:
        link.w = muladd(theta, c[<int>XI], c[<int>NUDGE])
        # xi and the margin are both rounded in float32, and the loss there must still be 0.
        link.outside = link.w <= (EPSILON - 1 if SINGLE else -1)
        link.w = between(link.w, EPSILON / 2 - 1, two_to(BIAS - 16))
        link.z = 1 + link.w
        link.log_t = log_one_plus(link.w) * c[<int>RATE]
    link.log_t = choose(link.outside, c[<int>OUTSIDE_LOG_T], link.log_t)
    return link


cdef inline real lifted(real x, int times) noexcept nogil:
    return x * two_to(times * lift_for(MANTISSA_BITS))


cdef inline double vanishing_point() noexcept nogil:
    # A t beyond every cut, at which the lifted F is still a normal number.
    return (BIAS + MANTISSA_BITS - 3) * LN2


cdef struct Tails:
    real below  # F, lifted
    real above  # 1 - F


cdef inline Tails tails_at(real t, bint rough) noexcept nogil:
    # Both from one reduction, for t up to the vanishing point.
    cdef Exponential parts = lifted_exp(-t, lift_for(MANTISSA_BITS), rough)
    cdef Tails tails
    tails.below = exp_from(parts)
    tails.above = lifted(muladd(-parts.power, parts.excess, lifted(1, 1) - parts.power), -1)
    return tails


cdef inline real cut_below(Tails tails, real t, number cut) noexcept nogil:
    return choose(t > cut, 0.0, tails.below)
