# The logarithm, in one word or in two.
#
# Write x = c + d, where the centre c = 2^k (1 + j/8) is x rounded to four significant bits. Then
#
#     log c = (k + j/8) log 2 + LOG_STEPS[j],    log(x/c) = 2 atanh(s/2),    s = d/(c + d/2),
#
# with |s| < 0.061. A result in one word is accurate to 2 eps. In two words of float64, the absolute
# error is below 2^-64, and the relative error below 2^-60.


cdef inline real centre_of(real x) noexcept nogil:
    cdef uint64_t step = <uint64_t>1 << (MANTISSA_BITS - STEP_BITS)
    return and_bits(add_bits(x, from_bits(step >> 1)), from_bits(~(step - 1)))


cdef inline real step_index(real x) noexcept nogil:
    # Moves j, the top three bits of the mantissa, to the lowest bits, where `lookup` reads it.
    return shift_right(x, MANTISSA_BITS - STEP_BITS)


cdef inline real octaves(real x) noexcept nogil:
    # k + j/8 for x >= 0. This is a cheap log2(x), too small by at most 0.2. The bits of k and j are
    # converted to a float by writing them into the mantissa of a large constant, which is then
    # subtracted.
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
    # log(1 + w), for -1 < w < log_range(). d is computed from w itself, so the rounding of 1 + w
    # does not affect the result.
    cdef real centre = centre_of(1 + w)
    return log_near(centre, w + (1 - centre))


cdef inline real log_of_complement(real complement, real p) noexcept nogil:
    # log(1 - p), given both p and complement = 1 - p to full relative accuracy. The complement must
    # be a normal number.
    cdef real centre = centre_of(complement)
    return log_near(centre, choose(p < 0.5, (1 - centre) - p, complement - centre))


cdef inline real log_range() noexcept nogil:
    # For x between 1/log_range() and log_range(), no step of ordinary_log overflows or underflows.
    return two_to(BIAS - 2 * MANTISSA_BITS)


cdef inline Wide ordinary_log(Wide x, bint has_low, real surplus) noexcept nogil:
    # log(x) - surplus log 2, in two words. x.low is ignored unless `has_low`.
    cdef real centre = centre_of(x.high)
    cdef real d = x.high - centre
    cdef real reciprocal = 1 / muladd(d, 0.5, centre)
    cdef real s = d * reciprocal
    # The remainder of the division that gave s. It supplies the low word of s.
    cdef real miss = residual(residual(d, s, centre), s, 0.5 * d)
    if has_low:
        miss = muladd(x.low, muladd(s, -0.5, 1.0), miss)
    cdef real n = octaves(centre) - surplus
    cdef real square = s * s
    # The high word of log c is exact, because LN2_HIGH and LOG_STEPS_HIGH end in zero bits.
    cdef Wide total = ordered_sum(
        muladd(n, LN2_HIGH, lookup(LOG_STEPS_HIGH, step_index(centre))), s
    )
    cdef real tail = muladd(n, LN2_LOW, lookup(LOG_STEPS_LOW, step_index(centre)))
    tail = muladd(miss, reciprocal, tail) + total.low
    return ordered_sum(total.high, muladd(s * square, polynomial(square, LOG, LOG_TERMS), tail))


cdef Wide extreme_log(Wide x) noexcept nogil:
    # log(x) for any x. A very large or very small x is first scaled into the range of ordinary_log.
    # The result is -inf at 0, inf at inf, and NaN for a negative x.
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
    # log(x) in one word, for 0 <= x < log_range().
    cdef real result = log_near(centre_of(x), x - centre_of(x))
    cdef mask extreme = x < 1 / log_range()
    if rarely(extreme):
        result = choose(extreme, extreme_log(wide(x, 0)).high, result)
    return result


# These are not inlined, so that all the code away from the hot paths shares one copy of each.


cdef Wide shared_log(real x) noexcept nogil:
    return wide_log(x)


cdef real shared_exp_times(real factor, Wide x) noexcept nogil:
    return exp_times(factor, x)


cdef real plain_exp(const real& x) noexcept nogil:
    return shared_exp_times(1, wide(x, 0))
