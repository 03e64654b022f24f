# The exponential: x = n log 2 + r, with n a multiple of 1/8 and |r| <= 0.044. 2^n comes from a
# table of eight, and expm1(r) from a polynomial. exp is right to 0.6 eps and expm1 to 1.5 eps.
# The rough form takes log 2 and the table in one word: that adds 0.5 eps |x|, and 0.5 eps of
# exp(x), which the losses' condition numbers allow.

cdef enum:
    STEP_BITS = 3


cdef struct Exponential:
    # power (1 + excess)
    real power
    real excess


cdef inline real rounder(int fraction_bits) noexcept nogil:
    # Adding this rounds to a multiple of 2^-fraction_bits, whose count fills the sum's last bits.
    return 1.5 * two_to(MANTISSA_BITS - fraction_bits)


cdef inline real exp_range() noexcept nogil:
    # Up to this |x|, exp(x) is a normal number.
    return (BIAS - 2) * LN2


cdef inline Exponential from_steps(real rounded, real r, bint rough) noexcept nogil:
    # 2^n exp(r) from n + rounder, where 2^n is a normal number.
    cdef Exponential result
    cdef real tail = polynomial(r, EXP, EXP_TERMS)
    result.power = add_bits(
        lookup(EXP_STEPS, rounded), shift_left(rounded, MANTISSA_BITS - STEP_BITS)
    )
    if rough:
        result.excess = muladd(r * r, tail, r)
    else:
        result.excess = muladd(r * r, tail, r + lookup(EXP_STEP_ERRORS, rounded))
    return result


cdef inline real exp_from(Exponential parts) noexcept nogil:
    return muladd(parts.power, parts.excess, parts.power)


cdef inline real expm1_from(Exponential parts) noexcept nogil:
    return muladd(parts.power, parts.excess, parts.power - 1)


cdef inline Exponential lifted_exp(real x, int lift, bint rough) noexcept nogil:
    # 2^lift exp(x), which must be a normal number. log 2 takes one word.
    cdef real shift = rounder(STEP_BITS) + lift
    cdef real rounded = muladd(x, 1 / LN2, shift)
    return from_steps(rounded, muladd(rounded - shift, -LN2, x), rough)


cdef inline Exponential wide_exp(Wide x, real lowered) noexcept nogil:
    # 2^-lowered exp(x), which must be a normal number; `lowered` is an integer.
    cdef real rounded = muladd(x.high, 1 / LN2, rounder(STEP_BITS))
    cdef real n = rounded - rounder(STEP_BITS)
    return from_steps(
        rounded - lowered, muladd(n, -LN2_HIGH, x.high) + muladd(n, -LN2_LOW, x.low), False
    )


cdef inline Wide clipped(Wide x, real low, real high) noexcept nogil:
    if LANES == 1 and not rarely(~((x.high >= low) & (x.high <= high))):
        return x
    cdef real inside = between(x.high, low, high)
    return wide(inside, choose(inside == x.high, x.low, 0.0))


cdef inline real exp_times(real factor, Wide x) noexcept nogil:
    # factor exp(x), with no overflow or underflow that the result lacks; |x.low| < 1e-3.
    # 2^n is applied in two halves. The second is a shade the larger, and at the top infinite.
    x = clipped(x, -2 * exp_range(), (2 * BIAS + 1) * LN2)
    cdef real shift = rounder(0) + <int>BIAS
    cdef real half = muladd(x.high, (0.5 + 0.25 / <int>BIAS) / LN2, shift)
    return factor * exp_from(wide_exp(x, half - shift)) * shift_left(half, MANTISSA_BITS)


cdef inline real exp_of(Wide x) noexcept nogil:
    # A single lane can afford to ask whether it needs the halves. Where no term is subnormal, the
    # bits are the same.
    if LANES == 1 and not rarely(~(magnitude(x.high) < 0.5 * exp_range())):
        return exp_from(wide_exp(x, 0))
    return exp_times(1, x)


cdef inline real expm1_with_exp(Wide x, real* exponential) noexcept nogil:
    # expm1(x), and exp(x) flushed below exp_range. Both stop growing at 0.7 LARGEST.
    cdef Exponential parts = wide_exp(clipped(x, -exp_range(), (BIAS + 0.5) * LN2), 0)
    exponential[0] = choose(x.high < -exp_range(), 0.0, exp_from(parts))
    return expm1_from(parts)


cdef inline real box_cox(Wide log_x, Wide power, real* x_to_power) noexcept nogil:
    # (x^power - 1)/power, which is log x where the exponent is too small to matter.
    cdef Wide exponent = wide_product(power, log_x)
    cdef real quotient = expm1_with_exp(exponent, x_to_power) / power.high
    return choose(magnitude(exponent.high) < negligible(), log_x.high, quotient)
