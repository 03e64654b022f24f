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


cdef Scaled scaled_quotient(const Scaled& above, const Scaled& below) noexcept nogil:
    return scaled(
        above.factor / below.factor, normalised(wide_sum(above.exponent, negated(below.exponent)))
    )


cdef inline real value_of(Scaled value) noexcept nogil:
    if any_of((value.exponent.high != 0) | (value.exponent.low != 0)):
        return shared_exp_times(value.factor, value.exponent)
    return value.factor


cdef inline Wide log_of(Scaled value) noexcept nogil:
    return wide_sum(shared_log(value.factor), value.exponent)


cdef inline real value_or_log(Scaled value, bint as_log) noexcept nogil:
    if as_log:
        return collapse(log_of(value))
    return value_of(value)
