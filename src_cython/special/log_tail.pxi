# The first and second derivatives of the logarithm of either tail, or of either share. Those of the
# tail that is computed directly come from order_moments.pxi. If its share is t, the other share has
# the same derivatives with the sign changed, so its logarithm's follow with the factor t/(1 - t).

cdef enum:
    # The places of the outputs, after the value.
    D_A = 1
    D_X = 2
    D_A_A = 3
    D_A_X = 4
    D_X_X = 5
    OUTPUTS = 6
    # A set of outputs, `wanted`, has a bit for each place.
    WANT_VALUE = 1
    WANT_A = 2
    WANT_X = 4
    WANT_A_A = 8
    WANT_A_X = 16
    WANT_X_X = 32
    WANT_ANY_A = WANT_A + WANT_A_A
    WANT_ANY_X = WANT_X + WANT_A_X + WANT_X_X


cdef struct Share:
    # P where is_lower holds and Q elsewhere, as gamma_share gives it.
    Scaled exact
    real plain
    Scaled size  # the same, fit for `multiply`; its exponent is 0 unless it is tiny
    real remainder


cdef struct LogTail:
    # With U for the tail or the share:
    real d_a  # the derivatives of log U in a
    real d_a_a
    real second  # the second derivative of U in a, divided by U
    real mean  # the mean of log(s/x) over the tail
    # x^a exp(-x) over the tail. d log U/dx is rate/x for the lower tail, and -rate/x for the upper.
    # Multiplying that by -mean gives the mixed derivative, and by curve/x the second one in x.
    Scaled rate
    real curve


cdef inline int wanted_by(Extent extent) noexcept nogil:
    if extent == AT_FIXED_ORDER:
        return WANT_VALUE + WANT_X
    return WANT_VALUE + WANT_A + WANT_X if extent == UP_TO_FIRST else 2 * WANT_X_X - 1


cdef inline real least_order() noexcept nogil:
    # Below this order, each derivative of a share or of the lower tail is proportional to a power
    # of a. So they are computed here, where 1/a^3 is still in range, and then rescaled.
    return 2.0**-200


cdef inline mask every_lane(bint condition) noexcept nogil:
    return <real>0 < <real>(1.0 if condition else 0.0)


cdef inline real integrand_slope(real a, real x) noexcept nogil:
    # a - 1 - x, the derivative of the integrand's logarithm in log x.
    return choose(a < 2.0**53, (a - 1) - x, (a - x) - 1)


cdef void put_share(Share* share, const Scaled& exact, const mask& lanes) noexcept nogil:
    share.exact, share.plain = exact, shared_exp_times(exact.factor, exact.exponent)
    share.size = unscaled(share.plain)
    cdef mask tiny = lanes & is_extreme(share.plain)
    if rarely(tiny):
        share.size = choose_scaled(tiny, exact, share.size)
        balance(&share.size)


cdef void find_share(
    Share* share, GammaPlan* plan, const real& a, const real& x, const mask& lanes
) noexcept nogil:
    if any_of(lanes):
        put_share(share, gamma_share(plan, a, x, is_lower(a, x), lanes, &share.remainder), lanes)
    else:
        share.exact = share.size = unscaled(0.5)
        share.plain = share.remainder = 0.5


cdef void tail_with_share(
    Scaled* tail, Share* share, bint wants_lower, GammaPlan* plan, const real& a, const real& x,
    const mask& lanes,
) noexcept nogil:
    # Sets `tail` to what either_tail returns. On the way it finds the remainder of `share`, and
    # where the wanted tail is not the one computed directly, its other fields too.
    cdef Wide log_x = shared_log(x)
    cdef mask lower = is_lower(a, x)
    cdef mask other = lanes & differ(lower, every_lane(wants_lower))
    cdef mask near = other & is_near(a, every_lane(wants_lower))
    cdef Scaled rest
    tail[0] = gamma_tail(AS_GAMMA, plan, a, x, log_x, lower, lanes)
    share.remainder = tail.factor
    if any_of(lanes & is_near(a, lower)):
        rest = gamma_tail(AS_REMAINDER, plan, a, x, log_x, lower, lanes & is_near(a, lower))
        share.remainder = choose(is_near(a, lower), value_of(rest), tail.factor)
    share.size, share.plain = unscaled(0.5), 0.5
    if any_of(other):
        put_share(share, regularised(plan, tail[0], a, x, other), other)
    if any_of(other & ~near):
        tail[0] = other_tail(tail[0], whole_gamma(plan, a), other)
    if any_of(near):
        rest = gamma_tail(AS_GAMMA, plan, a, x, log_x, every_lane(False), near)
        tail[0] = choose_scaled(near, rest, tail[0])


cdef inline mask is_flipped(real a, real x) noexcept nogil:
    # Here Q is computed directly, but P's series serves better for the derivatives in a.
    return ~is_lower(a, x) & (a > 0) & is_small(a, x)


cdef inline mask needs_share(int wanted, real a, real x, mask wants_lower) noexcept nogil:
    # The lanes in which log_tail reads its `share`, for the unregularised tails.
    if wanted & WANT_ANY_X:
        return every_lane(True)
    return differ(is_lower(a, x), wants_lower) | is_uniform(a, x)


cdef void add_order_derivatives(
    LogTail* tail, int wanted, bint regularise, const real& a, const real& x, const Share* share,
    const mask& wants_lower, const mask& lanes,
) noexcept nogil:
    cdef bint twice = wanted & (WANT_A_A + WANT_X_X)
    cdef mask lower = is_lower(a, x)
    cdef mask small = lanes & ~(lower | wants_lower) & is_small(a, x)
    # For the lower tail's own sake the series serves further, as the other route cancels there.
    cdef mask flipped = ~lower & wants_lower & (x <= 0.7)
    if regularise:
        flipped = flipped | (small & (a > 0))
    lower = lower | flipped
    cdef mask series = lower & ~is_uniform(a, x), other = lanes & differ(lower, wants_lower)
    cdef OrderMoments moments = direct_moments(
        a, x, lower, share.remainder, lanes & (lower | ~small), twice
    )
    if wanted & WANT_X_X:
        tail.curve = choose(other | small, tail.curve, moments.curve)

    # Take psi(a) and psi'(a) away, for the logarithm of the share. They have poles at a = 0 too,
    # which cancel those of the series. `pole` is what is left of them.
    cdef real inverse = 1 / a
    cdef real pole = choose(series, 0.0, inverse), gap = 0, slope, odds_slope
    cdef Scaled odds
    tail.mean = moments.mean - choose(series, inverse, 0.0)
    if regularise or any_of(other):
        gap = log_less_digamma(x, a)
        slope = gap + moments.mean
        tail.d_a = slope + pole
        if twice:
            tail.d_a_a = moments.variance - next_trigamma(a)
            tail.second = muladd(slope, tail.d_a + pole, tail.d_a_a)
            tail.d_a_a = muladd(-pole, pole, tail.d_a_a)
    if any_of(other):
        odds = share.size
        odds.factor = choose(flipped, 1 - share.plain, odds.factor) / choose(
            flipped, odds.factor, 1 - share.plain
        )
        odds.exponent = choose_wide(flipped, negated(odds.exponent), odds.exponent)
        odds_slope = -product_of(odds, tail.d_a)
        tail.d_a = choose(other, odds_slope, tail.d_a)
        tail.mean = choose(other, odds_slope - (gap + inverse), tail.mean)
        if twice:
            tail.second = choose(other, -product_of(odds, tail.second), tail.second)
            tail.d_a_a = choose(other, muladd(-odds_slope, odds_slope, tail.second), tail.d_a_a)
    if any_of(small) and (wanted & WANT_A_X or not regularise):
        tail.mean = choose(small, small_mean(a, x, small), tail.mean)
    if regularise:
        return

    slope = collapse(wide_plus(shared_log(x), tail.mean))
    tail.d_a = choose(other, tail.d_a + digamma(a), slope) if any_of(other) else slope
    if not wanted & WANT_A_A:
        return
    cdef SecondMoments sums
    cdef real variance = moments.variance + choose(series, inverse * inverse, 0.0)
    if any_of(other):
        # The upper tail's variance may be a small part of psi'(a), and the sum then cancels.
        gap = trigamma(a)
        variance = choose(other, tail.d_a_a + gap, variance)
        small = small | (other & (a < 8) & (3 * variance < gap))
    if any_of(small):
        integrate_moments(&sums, a, x, tail.mean, 0, small)
        variance = choose(small, sums.variance, variance)
    tail.d_a_a, tail.second = variance, muladd(tail.d_a, tail.d_a, variance)


cdef LogTail log_tail(
    int wanted, bint regularise, const real& a, const real& x, const Share* share,
    const mask& wants_lower, const mask& lanes,
) noexcept nogil:
    # The lower tail in the lanes `wants_lower`, and the upper tail in the others. With `regularise`
    # it is P or Q instead. Only the fields that the `wanted` derivatives need are set. `share` is
    # from find_share. For a share or the lower tail, a must be at least least_order().
    cdef LogTail tail
    cdef mask other = lanes & differ(is_lower(a, x), wants_lower)
    cdef real rate
    if wanted & WANT_ANY_X:
        tail.rate = choose_scaled(other, share.size, unscaled(1))
        divide(&tail.rate, share.remainder * choose(other, 1 - share.plain, 1.0))
    if wanted & WANT_X_X:
        # At a = 1, log Q is -x.
        rate = value_of(tail.rate)
        tail.curve = integrand_slope(a, x) + choose(wants_lower, -rate, choose(a == 1, x, rate))
    if wanted & ~(WANT_VALUE + WANT_X):
        add_order_derivatives(&tail, wanted, regularise, a, x, share, wants_lower, lanes)
    return tail
