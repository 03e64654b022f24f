# The Fenchel-Young loss, with its gradient F - y and its Hessian, which is the density.
#
# Write l0 and l1 for the loss at y = 0 and at y = 1. Since l0 - l1 = theta - Omega(1), only the
# smaller one is computed directly, and the larger follows from it:
#
#     t above the crossover   l0 = z F R(t)
#                             l1 = l0 + Omega(1) - theta
#     t below the crossover   l1 = z t (1/(1 - xi) + t P(t))
#                             l0 = C + theta + (z t - 1)/(1 - xi) + z t t P(t)
#
# R is the function of special/remainder.pxi at the order nu = 1 + xi. P is a polynomial fitted to
# the power series of Gamma(-xi, t), and C = 1/(1 - xi) - Omega(1). The last line is
# l1 + theta - Omega(1), rearranged so that it does not cancel as xi nears 1.


cdef struct Powers:
    real t
    real z
    real zt
    real zt_less_one


cdef inline void refine_zt(const number* c, real log_t, Powers* powers) noexcept nogil:
    # As xi nears 1, z t = t^(1 - xi) nears 1, and z t - 1 cancels. So for xi > 1/2, both are
    # computed again from an exponential of their own.
    cdef Exponential parts
    if c[<int>XI] > 0.5:
        log_t = between(log_t, -c[<int>REACH], c[<int>LEFT_REACH])
        parts = lifted_exp(log_t * c[<int>GAP], 0, False)
        powers.zt = exp_from(parts)
        powers.zt_less_one = expm1_from(parts)


cdef inline void fenchel_young_values(
    const number* c, real theta, Powers powers, real below, real* negative, real* positive
) noexcept nogil:
    # Writes l0 to `negative` and l1 to `positive`. `below` is F.
    cdef real t = powers.t
    cdef real remainder = tabulated_remainder(
        t, c[<int>NU], c + 1 + series_terms(SINGLE), fraction_degree(SINGLE)
    )
    cdef real left_loss = remainder * (powers.z * below)
    cdef real tail = t * horner(t, c + 1, series_terms(SINGLE))
    cdef real right_loss = (
        muladd(powers.zt, tail, c[0]) + muladd(powers.zt_less_one, c[<int>INVERSE_GAP], theta)
    )
    cdef mask left = t > c[<int>CROSSOVER]
    negative[0] = choose(left, left_loss, right_loss)
    positive[0] = choose(
        left, left_loss + (c[<int>FULL_ENTROPY] - theta), powers.zt * (c[<int>INVERSE_GAP] + tail)
    )


cdef inline real faint_power(real log_t, number power) noexcept nogil:
    # t^power for far lanes, or 0 if it is so small that the accuracy contract allows that.
    cdef real x = log_t * power
    cdef real least = (23 - BIAS) * LN2
    return choose(x < least, 0.0, exp_from(lifted_exp(between(x, least, 1), 0, True)))


cdef inline void emit_fenchel_young(
    bint canonical, const number* c, real theta, const Link* link, const Sink* sink
) noexcept nogil:
    # With `canonical`, this gives the canonical loss, which differs only outside the support.
    # Without a fused multiply-add, an intermediate product in a small F would be subnormal, so F is
    # lifted.
    cdef int lifts = not HAS_FMA
    cdef mask is_far = (link.log_t < -c[<int>REACH]) & ~link.outside
    cdef bint has_far = sink.may_be_far and rarely(is_far)
    cdef real t = link.t
    cdef Tails tails = tails_at(t, lifts, True)
    cdef real below = lifted(cut_below(tails, t, c[<int>VALUE_CUT]), -lifts)
    cdef real density, negative, positive, log_t
    cdef Powers powers

    if wants(sink, GRADIENT):
        negative = below
        positive = 0 - tails.above
        if has_far:
            positive = choose(is_far, 0 - faint_power(link.log_t, 1), positive)
        if canonical:
            negative = choose(link.outside, 0.0, negative)
            positive = choose(link.outside, 0.0, positive)
        emit(sink, GRADIENT, negative, positive)

    if wants(sink, HESSIAN):
        density = cut_below(tails, t, c[<int>HESSIAN_CUT]) * lifted(t, -lifts) / (1 + link.w)
        if has_far:
            density = choose(is_far, faint_power(link.log_t, c[<int>NU]), density)
        emit(sink, HESSIAN, density, density)

    if wants(sink, VALUE):
        powers.t = t
        powers.z = 1 + link.w
        powers.zt = powers.z * t
        powers.zt_less_one = muladd(link.w, t, link.t_less_one)
        refine_zt(c, link.log_t, &powers)
        if has_far:
            log_t = link.log_t
            if any_of(link.w == largest_w()):
                log_t = choose(link.w == largest_w(), unclipped_log_t(c, theta), log_t)
            powers.zt = choose(is_far, faint_power(log_t, c[<int>GAP]), powers.zt)
            powers.zt_less_one = choose(is_far, powers.zt - 1, powers.zt_less_one)
        if canonical:
            theta = choose(link.outside, c[<int>EDGE], theta)
        fenchel_young_values(c, theta, powers, below, &negative, &positive)
        emit(sink, VALUE, negative, positive)


cdef inline void fenchel_young_formula(
    const number* c, real theta, const Link* link, const Sink* sink
) noexcept nogil:
    emit_fenchel_young(False, c, theta, link, sink)
