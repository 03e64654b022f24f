# The complete gamma function for a > 0, and the related quantities that the incomplete functions
# need. Gamma(a) is accurate to 2 eps, and exact at each integer where the factorial fits in one
# word.

cdef enum:
    # Below this order, Gamma(a) comes from the recurrence Gamma(a) = (a - 1) Gamma(a - 1). From
    # here on, it comes from Stirling's formula.
    STIRLING_START = 24


cdef inline real gamma_slope(real c) noexcept nogil:
    # (Gamma(2 + c) - 1)/c for -0.6 <= c <= 0.5
    return muladd(c, polynomial(c, GAMMA + 1, GAMMA_TERMS - 1), GAMMA[0])


cdef real gamma_quotient(const real& b) noexcept nogil:
    # (Gamma(1 + b) - 1)/b for -0.6 <= b <= 2.5, smooth through b = 0 and exactly 0 at b = 1.
    cdef real c = b - choose(b <= 0.5, 0.0, choose(b <= 1.5, 1.0, 2.0))
    cdef real slope = gamma_slope(c)
    cdef real quotient = choose(
        b <= 0.5, slope - 1, choose(b <= 1.5, c * slope, b - 1)
    ) / choose(b <= 0.5, 1 + b, b)
    return choose(b <= 1.5, quotient, muladd(c, slope, quotient))


cdef real stirling_correction(const real& a) noexcept nogil:
    # log Gamma(a) - ((a - 1/2) log a - a + log sqrt(2 pi)), for a >= 2.
    cdef real inverse = 1 / a
    return inverse * polynomial(inverse * inverse, STIRLING, STIRLING_TERMS)


cdef Scaled complete_gamma(const real& a) noexcept nogil:
    # Gamma(a) for finite a > 0. The factor is 1/a at most, or Gamma(STIRLING_START). At a tiny
    # order it is made smaller, so that a tail's factor can safely be divided by it.
    cdef real b = a
    cdef real small
    cdef mask tiny = a < (2.0**-40 if SINGLE else 2.0**-200)
    cdef int shift = -110 if SINGLE else -900
    cdef Wide total, product = wide(1, 0)
    cdef mask steps = (a > 2.5) & (a < <int>STIRLING_START)
    while any_of(steps):
        b = choose(steps, b - 1, b)
        product = wide_times(product, choose(steps, b, 1.0))
        steps = steps & (b > 2.5)
    b = (b - 2) * gamma_slope(b - 2)
    cdef Scaled result = unscaled(product.high + muladd(product.high, b, product.low * (1 + b)))
    if any_of(a >= <int>STIRLING_START):
        total = wide_product(exact_sum(a, -0.5), wide_plus(shared_log(a), -1))
        total = wide_sum(total, wide(LOG_ROOT_TWO_PI_HIGH, LOG_ROOT_TWO_PI_LOW))
        total = wide_sum(total, exact_sum(-0.5, stirling_correction(a)))
        result = choose_scaled(a >= <int>STIRLING_START, scaled(1, total), result)
    if any_of(a <= 1.5):
        small = gamma_quotient(choose(a <= 0.5, a, a - 1))
        small = choose(a <= 0.5, 1 / a + small, muladd(a - 1, small, 1.0))
        result = choose_scaled(a <= 1.5, unscaled(small), result)
        if rarely(tiny):
            total = rebalanced(unscaled(1), shift).exponent
            result = choose_scaled(tiny, scaled(two_to(shift) / a, total), result)
    return result


cdef struct Stirling:
    # The parts of Stirling's formula that depend only on the order.
    real correction
    real scale  # sqrt(a/(2 pi))


cdef Wide log_of_any_ratio(const real& x, const real& a) noexcept nogil:
    cdef real ratio = x / a
    cdef Wide result = shared_log(ratio)
    result.low = result.low + residual(x, ratio, a) / x
    cdef mask tiny = less_or_second(x, ratio) < 1 / log_range()
    return choose_wide(tiny, wide_sum(shared_log(x), negated(shared_log(a))), result)


cdef inline real beside_peak(real a, real x) noexcept nogil:
    # a log(x/a) - (x - a) from its Taylor series, for x within 2^-12 of a in float32. At a large
    # order, two words of the logarithm would leave none of its digits when x is next to a.
    cdef real u = (x - a) / a
    return (x - a) * u * muladd(u, 1.0 / 3, -0.5)


cdef inline Wide log_of_peak_ratio(
    real correction, real a, real x, bint may_be_extreme
) noexcept nogil:
    # For a >= 2, x^a exp(-x)/Gamma(a) is Stirling.scale times the exponential of this. Its
    # logarithm is a log x - x - log Gamma(a), and at large a those terms cancel more digits than
    # two words hold. So Stirling's formula is used to combine them into a log(x/a) - (x - a).
    cdef real ratio = x / a
    cdef Wide log_ratio = ordinary_log(wide(ratio, 0), False, 0)
    log_ratio.low = log_ratio.low + residual(x, ratio, a) / x
    # Beyond this size, the sum's low word may be too large for exp_times.
    cdef mask large = greater_or_second(a, x) > (2.0**12 if SINGLE else 2.0**28)
    cdef mask extreme = large | (ratio < 1 / log_range())
    cdef bint has_extreme = may_be_extreme and rarely(extreme)
    if has_extreme:
        log_ratio = choose_wide(extreme, log_of_any_ratio(x, a), log_ratio)
    # The sum is taken in halves, since a log(x/a) may overflow where the sum does not.
    cdef Wide half = wide_sum(exact_sum(0.5 * a, -0.5 * x), wide_times(log_ratio, 0.5 * a))
    half = wide_plus(half, -0.5 * correction)
    if has_extreme:
        half = choose_wide(large, normalised(half), half)
        # The exact result is negative. Rounding can make it positive, but only at a huge order.
        half = choose_wide(large & (half.high > 0), wide(0, 0), half)
        if SINGLE:
            half = choose_wide(
                large & (magnitude(x - a) < 2.0**-12 * a),
                wide(0.5 * (beside_peak(a, x) - correction), 0),
                half,
            )
    return wide(2 * half.high, 2 * half.low)
