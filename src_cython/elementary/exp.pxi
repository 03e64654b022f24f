# The exponential, and expm1.
#
# Write x = n log 2 + r, where n is a multiple of 1/8 and |r| <= 0.044. Then 2^n comes from a table
# of eight entries, and expm1(r) from a polynomial. With an argument in two words (`wide_exp`), exp
# is accurate to 0.6 eps and expm1 to 1.5 eps.
#
# There are two cheaper forms. `lifted_exp` takes log 2 in one word, which adds a relative error of
# 0.5 eps |x|. Its `rough` option also ignores the rounding of the table, which adds an error of 0.5
# eps times exp(x). The losses can afford both, as their error limit grows with their condition
# number.

cdef enum:
    STEP_BITS = 3


cdef struct Exponential:
    # exp(x) = power (1 + excess), with power = 2^n. Both exp and expm1 follow from this form
    # without cancellation.
    real power
    real excess


cdef inline real rounder(int fraction_bits) noexcept nogil:
    # Adding this constant to a small x rounds x to a multiple of 2^-fraction_bits. The number of
    # those multiples can then be read from the lowest bits of the sum.
    return 1.5 * two_to(MANTISSA_BITS - fraction_bits)


cdef inline real exp_range() noexcept nogil:
    # Up to this |x|, exp(x) is a normal number.
    return (BIAS - 2) * LN2


cdef inline Exponential from_steps(real rounded, real r, bint rough) noexcept nogil:
    # 2^n exp(r), given rounded = n + rounder(STEP_BITS). 2^n must be a normal number.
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
    # 2^lift exp(x), which must be a normal number. A positive lift keeps a tiny result in range.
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
    # x limited to [low, high]. The low word is dropped wherever the high word was changed.
    if LANES == 1 and not rarely(~((x.high >= low) & (x.high <= high))):
        return x
    cdef real inside = between(x.high, low, high)
    return wide(inside, choose(inside == x.high, x.low, 0.0))


cdef inline real exp_times(real factor, Wide x) noexcept nogil:
    # factor exp(x), for |x.low| < 1e-3. It overflows or underflows only if the result itself does.
    #
    # exp(x) alone may be out of range, so it is applied as two factors, exp(x)/2^h and then 2^h. h
    # is slightly more than half of x/log 2. At the upper limit to which x is clipped, that keeps
    # the first factor finite and makes 2^h infinite, so that clipping cannot hide an overflow.
    x = clipped(x, -2 * exp_range(), (2 * BIAS + 1) * LN2)
    cdef real shift = rounder(0) + <int>BIAS
    cdef real half = muladd(x.high, (0.5 + 0.25 / <int>BIAS) / LN2, shift)
    return factor * exp_from(wide_exp(x, half - shift)) * shift_left(half, MANTISSA_BITS)


cdef inline real exp_of(Wide x) noexcept nogil:
    # exp(x), for any x. A scalar module can branch cheaply, so it skips the two factors of
    # exp_times when x is moderate. No term is subnormal there, so both routes give the same bits.
    if LANES == 1 and not rarely(~(magnitude(x.high) < 0.5 * exp_range())):
        return exp_from(wide_exp(x, 0))
    return exp_times(1, x)


cdef inline real expm1_with_exp(Wide x, real* exponential) noexcept nogil:
    # Returns expm1(x), and writes exp(x) to `exponential`, or 0 if x < -exp_range(). Neither
    # overflows: both stop growing at 0.7 LARGEST.
    cdef Exponential parts = wide_exp(clipped(x, -exp_range(), (BIAS + 0.5) * LN2), 0)
    exponential[0] = choose(x.high < -exp_range(), 0.0, exp_from(parts))
    return expm1_from(parts)


cdef inline real box_cox(Wide log_x, Wide power, real* x_to_power) noexcept nogil:
    # The Box-Cox transform (x^power - 1)/power. Where power log x is negligible, this returns the
    # limit, log x. It also writes x^power to `x_to_power`.
    cdef Wide exponent = wide_product(power, log_x)
    cdef real quotient = expm1_with_exp(exponent, x_to_power) / power.high
    return choose(magnitude(exponent.high) < negligible(), log_x.high, quotient)
