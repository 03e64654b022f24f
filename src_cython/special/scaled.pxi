# A number held as factor * exp(exponent), with the exponent in two words. Intermediate results of
# the gamma family take this form, because they may be far outside the range of a float.


cdef struct Scaled:
    real factor
    Wide exponent


cdef inline Scaled scaled(real factor, Wide exponent) noexcept nogil:
    cdef Scaled result
    result.factor = factor
    result.exponent = exponent
    return result


cdef inline Scaled unscaled(real value) noexcept nogil:
    return scaled(value, wide(0, 0))


cdef inline Scaled choose_scaled(mask condition, Scaled if_true, Scaled if_false) noexcept nogil:
    return scaled(
        choose(condition, if_true.factor, if_false.factor),
        choose_wide(condition, if_true.exponent, if_false.exponent),
    )


cdef inline Wide normalised(Wide a) noexcept nogil:
    # Makes the low word small again. A sum whose high words cancel can leave it the larger one.
    cdef Wide total = exact_sum(a.high, a.low)
    return choose_wide(magnitude(total.high) < INFINITY, total, a)


cdef Scaled rebalanced(const Scaled& value, int power) noexcept nogil:
    # The same value, with the factor multiplied by 2^power and the exponent lowered to match.
    cdef Wide shift = ordered_sum(-power * LN2_HIGH, -power * LN2_LOW)
    return scaled(value.factor * two_to(power), wide_sum(value.exponent, shift))


cdef inline Scaled inlined_quotient(Scaled above, Scaled below) noexcept nogil:
    return scaled(
        above.factor / below.factor, normalised(wide_sum(above.exponent, negated(below.exponent)))
    )


cdef Scaled scaled_quotient(const Scaled& above, const Scaled& below) noexcept nogil:
    return inlined_quotient(above, below)


cdef inline real factor_or_zero(Scaled value) noexcept nogil:
    # A value that underflows to 0 would pass through subnormal numbers in exp_times, and those are
    # slow. That is common in float32, where no factor makes up for an exponent this low.
    return choose(value.exponent.high < -160, 0.0, value.factor) if SINGLE else value.factor


cdef inline real inlined_value(Scaled value) noexcept nogil:
    return exp_times(factor_or_zero(value), value.exponent)


cdef inline real value_of(Scaled value) noexcept nogil:
    if any_of((value.exponent.high != 0) | (value.exponent.low != 0)):
        return shared_exp_times(factor_or_zero(value), value.exponent)
    return value.factor


cdef inline Wide log_of(Scaled value) noexcept nogil:
    return wide_sum(shared_log(value.factor), value.exponent)


cdef inline real value_or_log(Scaled value, bint as_log) noexcept nogil:
    if as_log:
        return collapse(log_of(value))
    return value_of(value)


cdef inline mask is_extreme(real factor) noexcept nogil:
    return (magnitude(factor) < 2.0**-150) | (magnitude(factor) > 2.0**150)


cdef real into_exponent(Scaled* value, const real& factor, double power) noexcept nogil:
    # Where |factor| is extreme, but finite and not 0, multiplies the value by |factor|^power.
    # Returns what is left of the factor.
    cdef mask moved = is_extreme(factor) & (factor != 0) & (magnitude(factor) < INFINITY)
    cdef Wide shift = shared_log(magnitude(factor))
    shift = normalised(wide_sum(value.exponent, wide(power * shift.high, power * shift.low)))
    value.exponent = choose_wide(moved, shift, value.exponent)
    return choose(moved, choose(factor < 0, -1.0, 1.0), factor)


# With multiply, divide and product_of, a product of up to six factors leaves the range only if its
# value does.


cdef inline void multiply(Scaled* value, real factor) noexcept nogil:
    if rarely(is_extreme(factor)):
        factor = into_exponent(value, factor, 1)
    value.factor = value.factor * factor


cdef inline void divide(Scaled* value, real divisor) noexcept nogil:
    if rarely(is_extreme(divisor)):
        divisor = into_exponent(value, divisor, -1)
    value.factor = value.factor / divisor


cdef inline void balance(Scaled* value) noexcept nogil:
    # Makes any value fit to be the first of those factors.
    cdef real factor = value.factor
    value.factor = 1
    multiply(value, factor)


cdef real product_of(const Scaled& value, const real& factor) noexcept nogil:
    # The product as a plain number. It is 0 if the factor is 0, however large the value.
    if not any_of(is_extreme(factor) | (value.exponent.high != 0) | (value.exponent.low != 0)):
        return value.factor * factor
    cdef Scaled result = value
    multiply(&result, factor)
    return choose(factor == 0, 0.0, value_of(result))
