# The exponential integral Ei(x), and the logarithmic integral li(x) = Ei(log x).
#
#     x < -1/4         -exp(x) R(-x), with the rational function for R at the order a = 0
#     -1/4 <= x < 0    log(-x) plus a polynomial
#     0 < x <= 4       log(x/root) + (x - root) P(x), where Ei(root) = 0 and P is a polynomial.
#                      x - root is formed exactly, and the two terms have the same sign, so the
#                      result keeps its relative accuracy near the root
#     x > 4            exp(x)/x times a polynomial in 1/x, which changes at x = 8, 16, 32 and 64
#
# li uses the same formulas with log x in two words, and with x itself in place of exp(log x).


cdef inline real zero_order_remainder(real x) noexcept nogil:
    # The factor exp(-x) underflows long before x reaches the limit.
    return tabulated_remainder(at_most(x, rational_end()), 1, EI_FRACTION, FRACTION_DEGREE)


cdef inline real small_negative_ei(real size) noexcept nogil:
    # Ei(-size) for size <= 1/4. The logarithm is the larger term, so the sum does not cancel.
    cdef real centre = centre_of(size)
    cdef real logarithm = log_near(centre, size - centre)
    cdef mask extreme = size < 1 / log_range()
    if rarely(extreme):
        logarithm = choose(extreme, shared_log(size).high, logarithm)
    return logarithm + horner(size, EI_NEGATIVE, EI_NEGATIVE_TERMS)


cdef real small_ei(Wide x, real past_root) noexcept nogil:
    cdef real f = past_root / EI_ROOT_HIGH
    cdef real logarithm = collapse(
        wide_sum(wide_log(x.high), wide(-LOG_EI_ROOT_HIGH, -LOG_EI_ROOT_LOW))
    ) + x.low / x.high
    logarithm = choose(magnitude(f) < 2.0**-5, log_near(1, f), logarithm)
    return muladd(past_root, horner(x.high, EI_SMALL, EI_SMALL_TERMS), logarithm)


cdef real scaled_ei(real x) noexcept nogil:
    # exp(-x) Ei(x) for x > 4. The lowest bits of x's exponent select the polynomial.
    cdef real start = and_bits(at_most(x, 64), INFINITY)
    cdef real octave = shift_right(start, MANTISSA_BITS)
    cdef real v = 4 * start / x - 3
    cdef real total = 0
    cdef int k
    for k in range(EI_LARGE_TERMS - 1, -1, -1):
        total = muladd(total, v, lookup(EI_LARGE + 8 * k, octave))
    return total / x


cdef void ei(const number* xs, number* out, Py_ssize_t n) noexcept nogil:
    cdef real x, value
    cdef mask large, small
    cdef Py_ssize_t i
    for i in range(groups(n)):
        x = load(xs, i)
        value = x
        large = (x < -GAMMA_CROSSOVER) | (x > 4)
        if any_of(large):
            if any_of(x < 0):
                value = -zero_order_remainder(-x)
            if any_of(x > 4):
                value = choose(x > 4, scaled_ei(at_most(x, 720)), value)
            # Below -120 a float32 result is 0, and the bound avoids slow subnormal steps.
            value = exp_times(value, wide(at_least(x, -120) if SINGLE else x, 0))
        small = ~large & (x <= 0)
        if any_of(small):
            value = choose(small, small_negative_ei(magnitude(x)), value)
        small = ~large & (x > 0)
        if any_of(small):
            value = choose(small, small_ei(wide(x, 0), (x - EI_ROOT_HIGH) - EI_ROOT_LOW), value)
        store(out, i, value)


cdef real small_li(real x, Wide log_x) noexcept nogil:
    # For x > 1. Near the root of li, even two words of log x would give too few digits of the
    # distance to the root, so that distance is computed from x.
    cdef real f = ((x - LI_ROOT_HIGH) - LI_ROOT_LOW) / LI_ROOT_HIGH
    cdef real past_root = (log_x.high - EI_ROOT_HIGH) + (log_x.low - EI_ROOT_LOW)
    return small_ei(log_x, choose(magnitude(f) < 0.01, log_near(1, f), past_root))


cdef void li(const number* xs, number* out, Py_ssize_t n) noexcept nogil:
    cdef real x, value
    cdef Wide log_x
    cdef mask region
    cdef Py_ssize_t i
    for i in range(groups(n)):
        x = load(xs, i)
        log_x = wide_log(x)
        value = log_x.high
        if any_of(log_x.high < -GAMMA_CROSSOVER):
            value = 0 - x * zero_order_remainder(-log_x.high)
        region = (log_x.high >= -GAMMA_CROSSOVER) & (x <= 1)
        if any_of(region):
            value = choose(region, small_negative_ei(magnitude(log_x.high)), value)
        if any_of(x > 1):
            region = log_x.high > 4
            if any_of(region):
                value = choose(region, x * scaled_ei(at_most(log_x.high, 720)), value)
            region = ~region & (x > 1)
            if any_of(region):
                value = choose(region, small_li(x, log_x), value)
        store(out, i, value)
