# The logarithm: x = c + d, where the centre c = 2^k (1 + j/8) is x rounded to four bits. Then
#
#     log c = (k + j/8) log 2 + a table's entry j,    log(x/c) = 2 atanh(s/2),    s = d/(c + d/2),
#
# with |s| < 0.061. One word is right to 2 eps. Two words of float64 are right to 2^-64, and to
# 2^-60 of the result.


cdef inline real centre_of(real x) noexcept nogil:
    cdef uint64_t step = <uint64_t>1 << (MANTISSA_BITS - STEP_BITS)
    return and_bits(add_bits(x, from_bits(step >> 1)), from_bits(~(step - 1)))


cdef inline real step_index(real x) noexcept nogil:
    return shift_right(x, MANTISSA_BITS - STEP_BITS)


cdef inline real octaves(real x) noexcept nogil:
    # k + j/8 for x >= 0, which is log2(x) less at most 0.2. The bits become a float by being
    # written under a large exponent.
    return or_bits(step_index(x), rounder(STEP_BITS)) - (rounder(STEP_BITS) + <int>BIAS)


cdef inline real atanh_factor(real s) noexcept nogil:
    # 2 atanh(s/2)/s. The tiny term keeps the square from being subnormal.
    cdef real square = muladd(s, s, negligible())
    if not HAS_FMA:
        square = (s + negligible()) * (s + negligible())
    return muladd(square, horner(square, LOG, LOG_TERMS), 1.0)


cdef inline real log_near(real centre, real d) noexcept nogil:
    # log(centre + d)
    cdef real s = d / muladd(d, 0.5, centre)
    cdef real base = muladd(octaves(centre), LN2, lookup(LOG_STEPS, step_index(centre)))
    return muladd(s, atanh_factor(s), base)


cdef inline real log_one_plus(real w) noexcept nogil:
    # For -1 < w < log_range. d is formed from w, so the rounding of 1 + w does not enter.
    cdef real centre = centre_of(1 + w)
    return log_near(centre, w + (1 - centre))


cdef inline real log_of_complement(real complement, real p) noexcept nogil:
    # log(1 - p), given both p and a normal 1 - p to full relative accuracy.
    cdef real centre = centre_of(complement)
    return log_near(centre, choose(p < 0.5, (1 - centre) - p, complement - centre))


cdef inline real log_range() noexcept nogil:
    # From the inverse of this up to it, no step of ordinary_log overflows or underflows.
    return two_to(BIAS - 2 * MANTISSA_BITS)


cdef inline Wide ordinary_log(Wide x, bint has_low, real surplus) noexcept nogil:
    cdef real centre = centre_of(x.high)
    cdef real d = x.high - centre
    cdef real reciprocal = 1 / muladd(d, 0.5, centre)
    cdef real s = d * reciprocal
    cdef real miss = residual(residual(d, s, centre), s, 0.5 * d)
    if has_low:
        miss = muladd(x.low, muladd(s, -0.5, 1.0), miss)
    cdef real n = octaves(centre) - surplus
    cdef real square = s * s
    # The first word of log c is exact.
    cdef Wide total = ordered_sum(
        muladd(n, LN2_HIGH, lookup(LOG_STEPS_HIGH, step_index(centre))), s
    )
    cdef real tail = muladd(n, LN2_LOW, lookup(LOG_STEPS_LOW, step_index(centre)))
    tail = muladd(miss, reciprocal, tail) + total.low
    return ordered_sum(total.high, muladd(s * square, polynomial(square, LOG, LOG_TERMS), tail))


cdef Wide extreme_log(Wide x) noexcept nogil:
    # Beyond log_range too, with the limit where x is not positive and finite.
    cdef int shift = 3 * MANTISSA_BITS
    cdef mask small = x.high <= 1 / log_range(), large = x.high >= log_range()
    cdef real scale = choose(small, two_to(shift), choose(large, two_to(-shift), 1.0))
    cdef real surplus = choose(small, shift, choose(large, -shift, 0))
    cdef real limit = choose(x.high == 0, -INFINITY, choose(x.high > 0, x.high, NAN))
    return choose_wide(
        (x.high > 0) & (x.high < INFINITY),
        ordinary_log(wide(x.high * scale, x.low * scale), True, surplus),
        wide(limit, 0),
    )


cdef inline Wide any_log(Wide x, bint has_low) noexcept nogil:
    if rarely(~((x.high > 1 / log_range()) & (x.high < log_range()))):
        return extreme_log(x)
    return ordinary_log(x, has_low, 0)


cdef inline Wide wide_log(real x) noexcept nogil:
    return any_log(wide(x, 0), False)


cdef inline Wide log_of_wide(Wide x) noexcept nogil:
    return any_log(x, True)


cdef inline real narrow_log(real x) noexcept nogil:
    # In one word, for 0 <= x < log_range.
    cdef real result = log_near(centre_of(x), x - centre_of(x))
    cdef mask extreme = x < 1 / log_range()
    if rarely(extreme):
        result = choose(extreme, extreme_log(wide(x, 0)).high, result)
    return result


# One copy of each, out of line, for code off the hot paths.


cdef Wide shared_log(real x) noexcept nogil:
    return wide_log(x)


cdef real shared_exp_times(real factor, Wide x) noexcept nogil:
    return exp_times(factor, x)


cdef real plain_exp(const real& x) noexcept nogil:
    return shared_exp_times(1, wide(x, 0))
