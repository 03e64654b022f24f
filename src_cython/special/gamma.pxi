# The complete gamma function at positive order, and its quotient (Gamma(1 + b) - 1)/b.
# Both are right to 2 eps, and Gamma is exact at the integers whose factorial fits in a word.

cdef enum:
    # From here six terms of Stirling's series leave less than 1e-20.
    STIRLING_START = 24


cdef struct Scaled:
    # factor exp(exponent): a value whose size may be out of range.
    real factor
    Wide exponent


cdef inline Scaled scaled(real factor, Wide exponent) noexcept nogil:
    cdef Scaled result
    result.factor = factor
    result.exponent = exponent
    return result


cdef inline Scaled choose_scaled(mask condition, Scaled if_true, Scaled if_false) noexcept nogil:
    return scaled(
        choose(condition, if_true.factor, if_false.factor),
        choose_wide(condition, if_true.exponent, if_false.exponent),
    )


cdef real gamma_slope(real c) noexcept nogil:
    # (Gamma(2 + c) - 1)/c for -0.6 <= c <= 0.5
    return muladd(c, polynomial(c, GAMMA + 1, GAMMA_TERMS - 1), GAMMA[0])


cdef real gamma_quotient(real b) noexcept nogil:
    # (Gamma(1 + b) - 1)/b for -0.6 <= b <= 2.5, smooth through b = 0 and exactly 0 at b = 1.
    cdef real c = b - choose(b <= 0.5, 0.0, choose(b <= 1.5, 1.0, 2.0))
    cdef real slope = gamma_slope(c)
    cdef real quotient = choose(
        b <= 0.5, slope - 1, choose(b <= 1.5, c * slope, b - 1)
    ) / choose(b <= 0.5, 1 + b, b)
    return choose(b <= 1.5, quotient, muladd(c, slope, quotient))


cdef inline real stirling_correction(real a) noexcept nogil:
    # log Gamma(a) - ((a - 1/2) log a - a + log sqrt(2 pi)), DLMF 5.11.1
    cdef real inverse = 1 / a
    return inverse * horner(inverse * inverse, STIRLING, STIRLING_TERMS)


cdef Scaled complete_gamma(Wide a) noexcept nogil:
    # For finite a > 0. The low word enters through the digamma function, near log(a - 1/2).
    cdef real b = a.high
    cdef real shift = 0
    cdef real small
    cdef Wide total, product = wide(1, 0)
    cdef mask steps = (b > 2.5) & (b < <int>STIRLING_START)
    if any_of(a.low != 0):
        shift = choose(a.low != 0, a.low * shared_log(b - 0.5).high, 0.0)
    while any_of(steps):
        b = choose(steps, b - 1, b)
        product = choose_wide(steps, wide_times(product, b), product)
        steps = steps & (b > 2.5)
    b = (b - 2) * gamma_slope(b - 2)
    cdef Scaled result = scaled(
        product.high + muladd(product.high, b, product.low * (1 + b)), wide(shift, 0)
    )
    b = a.high
    if any_of(b >= <int>STIRLING_START):
        total = wide_product(exact_sum(b, -0.5), wide_plus(shared_log(b), -1))
        total = wide_sum(total, wide(LOG_ROOT_TWO_PI_HIGH, LOG_ROOT_TWO_PI_LOW))
        total = wide_sum(total, exact_sum(-0.5, stirling_correction(b) + shift))
        result = choose_scaled(b >= <int>STIRLING_START, scaled(1, total), result)
    if any_of(b <= 1.5):
        small = gamma_quotient(choose(b <= 0.5, b, b - 1))
        small = choose(b <= 0.5, 1 / b + small, muladd(b - 1, small, 1.0))
        result = choose_scaled(b <= 1.5, scaled(small, wide(0, 0)), result)
        result = choose_scaled(
            b < 2.0**-1000,
            scaled(2.0**-100 / b, wide_times(wide(LN2_HIGH, LN2_LOW), 100)),
            result,
        )
    return result
