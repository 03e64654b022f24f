# Gamma(a, x) for |a| > 2. A loop runs until every lane of `lanes` has converged, and a lane that
# has converged no longer changes.
#
#     a < -2, x <= 3      the recurrence in a, from a near order or from where it forgets its start
#     a > 2, x < a        Gamma(a) less the lower function's series
#     a > 1000, x near a  Temme's uniform expansion, where the other two need sqrt(a) terms
#     elsewhere           Legendre's continued fraction

cdef enum:
    UNIFORM_START = 1000
    # No input needs more than 300 terms of the fraction or the series.
    MOST_TERMS = 512


cdef inline real fraction_term(Wide a, real quarter, int k) noexcept nogil:
    return (0.25 * k / (quarter + 0.5 * (k - 1))) * (shift_of(k, a) * (0.25 / (quarter + 0.5 * k)))


cdef real continued_remainder(Wide a, real x, mask lanes) noexcept nogil:
    # Legendre's fraction (DLMF 8.9.2, even part) for x > max(a, 2), right to 2 eps. A forward
    # pass counts the terms, from the difference of successive convergents. The sum then runs
    # backward, which damps rounding errors. Working in quarters keeps x - a in range.
    cdef real quarter = 0.5 * shift_of(0.5 * x, wide(0.5 * a.high, 0.5 * a.low)) + 0.25
    cdef real tolerance = choose(a.high < 2, 0.03 * EPSILON, 0.0006 * EPSILON)
    cdef real before = 1, now = 1, change = 1, value = 1, terms = 0, term, after
    cdef int k = 0, j
    while any_of(lanes) and k < MOST_TERMS:
        k += 1
        term = fraction_term(a, quarter, k)
        after = muladd(-term, before, now)
        before = now
        now = after
        change = change * term
        terms = choose(lanes, k, terms)
        lanes = lanes & (magnitude(change) > tolerance * before * now)
    for j in range(k, 0, -1):
        value = choose(terms >= j, 1 - fraction_term(a, quarter, j) / value, value)
    return 0.25 / quarter / value


cdef real lower_series(Wide a, real x, mask lanes) noexcept nogil:
    # exp(x) x^-a gamma(a, x) for x < a (DLMF 8.7.1): positive terms, summed in two words.
    cdef real term = 1
    cdef Wide total = wide(1, 0)
    cdef int k = 0
    while any_of(lanes) and k < MOST_TERMS:
        k += 1
        term = choose(lanes, term * (x / (a.high + (k + a.low))), 0.0)
        total = wide_plus(total, term)
        lanes = term >= 0.02 * EPSILON * total.high
    return collapse(total) / a.high


cdef real recurred_remainder(Wide a, real x, Wide log_x, mask lanes) noexcept nogil:
    # R_a = (1 - x R_(a+1))/-a (DLMF 8.8.2). A step scales an error by x/-a, so x <= 3 is stable,
    # and 32 steps or fewer either reach a near order or make the start irrelevant.
    cdef real order = -a.high, power = 1, product = 1, steps = 0, value
    cdef mask matters = lanes
    cdef int k = 0, j
    while any_of(lanes):
        power = power * x
        product = product * (order - k)
        k += 1
        steps = choose(lanes, k, steps)
        matters = matters & (~lanes | (power > 0.1 * EPSILON * product))
        lanes = lanes & matters & (order - k > 2)
    value = 1 / (x + (order - steps))
    if any_of(matters):
        value = choose(
            matters, near_remainder(choose(matters, steps - order, -1.5), x, log_x), value
        )
    for j in range(k - 1, -1, -1):
        value = choose(steps > j, muladd(-x, value, 1.0) / (order - j), value)
    return value


cdef inline mask is_uniform(real a, real x) noexcept nogil:
    return (a > <int>UNIFORM_START) & (magnitude(x - a) < 0.25 * a)


cdef real deviance(Wide a, real x) noexcept nogil:
    # a (d - log(1 + d)) with d = x/a - 1, for |d| < 1/4, by the series of atanh.
    cdef real d = shift_of(x, a) / a.high
    cdef real s = d / (2 + d)
    cdef real tail = 0
    cdef int k
    for k in range(10, 0, -1):
        tail = muladd(tail, s * s, 2.0 / (2 * k + 1))
    return a.high * s * (d - s * s * tail)


cdef real uniform_tail(Wide a, real x) noexcept nogil:
    # exp(x) x^-a times the upper function if x >= a, and the lower if not (DLMF 8.12.3, 8.12.4).
    # The scaled erfc in it is sqrt(y/pi) R(y) at order 1/2.
    cdef real y = at_least(deviance(a, x), two_to(1 - BIAS))
    cdef real sign = choose(x >= a.high, 1.0, -1.0)
    cdef real eta = sign * root(2 * y) / root(a.high)
    cdef real total = 0
    cdef int k
    for k in range(UNIFORM_ORDERS - 1, -1, -1):
        total = (total + polynomial(eta, UNIFORM + k * UNIFORM_TERMS, UNIFORM_TERMS)) / a.high
    total = sign * total + root(0.5 * y) * near_remainder(0.5, y, shared_log(y)) / root(a.high)
    return shared_exp_times(total, wide(stirling_correction(a.high), 0))


cdef real far_remainder(Wide a, real x, Wide log_x, mask lanes) noexcept nogil:
    # R(x); but where a > 2 and x < a, the same scaling of the lower function.
    cdef mask uniform = lanes & is_uniform(a.high, x)
    cdef mask recurs = lanes & (a.high < 0) & (x <= 3)
    cdef mask lower = lanes & ~uniform & (x < a.high)
    cdef real value = continued_remainder(a, x, lanes & ~(uniform | recurs | lower))
    if any_of(lower):
        value = choose(lower, lower_series(a, x, lower), value)
    if any_of(recurs):
        value = choose(recurs, recurred_remainder(a, x, log_x, recurs), value)
    if any_of(uniform):
        value = choose(uniform, uniform_tail(a, x), value)
    return value


cdef Scaled scaled_gamma(Wide a, Scaled gamma, real x, Wide log_x) noexcept nogil:
    # exp(x) x^-a Gamma(a). For large a the three terms of its logarithm cancel past two words.
    cdef Scaled result = scaled(
        gamma.factor, wide_plus(wide_sum(gamma.exponent, wide_product(negated(a), log_x)), x)
    )
    cdef mask large = a.high > <int>UNIFORM_START
    cdef real exponent
    if any_of(large):
        exponent = (x - a.high) + a.high * collapse(wide_sum(shared_log(a.high), negated(log_x)))
        exponent = choose(is_uniform(a.high, x), deviance(a, x), exponent)
        exponent = exponent + (stirling_correction(a.high) + LOG_ROOT_TWO_PI_HIGH)
        result = choose_scaled(large, scaled(1 / root(a.high), wide(exponent, 0)), result)
    return result
