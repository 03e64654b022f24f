# Double-word arithmetic. A `Wide`, or a number "in two words", is the unevaluated sum high + low,
# which has about twice the precision of one float. It is needed for exponents, because an absolute
# error in x becomes a relative error in exp(x).
#
# When the high word overflows, the low word becomes NaN. `exp_times` and `collapse` then ignore it.

cdef struct Wide:
    real high
    real low


cdef inline Wide wide(real high, real low) noexcept nogil:
    cdef Wide result
    result.high = high
    result.low = low
    return result


cdef inline Wide negated(Wide a) noexcept nogil:
    return wide(-a.high, -a.low)


cdef inline real collapse(Wide a) noexcept nogil:
    # Rounds two words to one.
    return a.high + choose(a.low == a.low, a.low, 0.0)


cdef inline Wide exact_sum(real a, real b) noexcept nogil:
    # a + b and its rounding error, by Knuth's two-sum.
    cdef real high = a + b
    cdef real part = high - a
    return wide(high, (a - (high - part)) + (b - part))


cdef inline Wide ordered_sum(real larger, real smaller) noexcept nogil:
    # exact_sum in fewer operations, for |larger| >= |smaller|.
    cdef real high = larger + smaller
    return wide(high, smaller - (high - larger))


cdef inline real leading_half(real x) noexcept nogil:
    # x with the lower half of its mantissa cleared. The usual way to split a float, Veltkamp's,
    # would overflow for large x.
    return and_bits(x, from_bits(~<uint64_t>0 << (MANTISSA_BITS // 2 + 1)))


cdef inline Wide exact_product(real a, real b) noexcept nogil:
    cdef real high = a * b
    if HAS_FMA:
        return wide(high, muladd(a, b, -high))
    cdef real a1 = leading_half(a)
    cdef real b1 = leading_half(b)
    return wide(high, (a1 * b1 - high) + a1 * (b - b1) + (a - a1) * b1 + (a - a1) * (b - b1))


cdef inline real residual(real c, real a, real b) noexcept nogil:
    # c - a b, without the rounding error of the product. It is for c close to a b.
    if HAS_FMA:
        return muladd(-a, b, c)
    cdef Wide product = exact_product(a, b)
    return (c - product.high) - product.low


cdef inline Wide wide_sum(Wide a, Wide b) noexcept nogil:
    cdef Wide total = exact_sum(a.high, b.high)
    return wide(total.high, total.low + (a.low + b.low))


cdef inline Wide wide_plus(Wide a, real b) noexcept nogil:
    cdef Wide total = exact_sum(a.high, b)
    return wide(total.high, total.low + a.low)


cdef inline Wide wide_product(Wide a, Wide b) noexcept nogil:
    cdef Wide product = exact_product(a.high, b.high)
    return wide(product.high, muladd(a.high, b.low, muladd(a.low, b.high, product.low)))


cdef inline Wide wide_times(Wide a, real b) noexcept nogil:
    cdef Wide product = exact_product(a.high, b)
    return wide(product.high, muladd(a.low, b, product.low))


cdef inline Wide wide_quotient(Wide a, real b) noexcept nogil:
    cdef real high = a.high / b
    return wide(high, (residual(a.high, high, b) + a.low) / b)


cdef inline Wide choose_wide(mask condition, Wide if_true, Wide if_false) noexcept nogil:
    return wide(
        choose(condition, if_true.high, if_false.high), choose(condition, if_true.low, if_false.low)
    )
