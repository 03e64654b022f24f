# The core of the family. At any (a, x) one tail is computed: the lower function where it is the
# smaller or nearly so, and else the upper. The other follows by a subtraction that cannot cancel.
#
#     upper, |a| <= 2                near_order.pxi
#     either, a >= 20, x near a      Temme's expansion
#     lower                          its series
#     upper, -24 <= a < -2, x <= 2   the recurrence in a
#     upper                          Legendre's continued fraction
#
# A function of `lanes` is right in those lanes, where a is finite and x finite and positive, and
# spends no time on the others.


cdef struct GammaPlan:
    # What is kept from group to group while the orders stay the same.
    NearPlan near
    real order
    Scaled gamma


cdef inline void forget(GammaPlan* plan) noexcept nogil:
    plan.near.a = plan.order = NAN


cdef Scaled whole_gamma(GammaPlan* plan, real a) noexcept nogil:
    # Gamma(a), and 1 where that is not the sum of the tails.
    a = choose((a > 0) & (a < INFINITY), a, 1.0)
    if any_of(a != plan.order):
        plan.order, plan.gamma = a, complete_gamma(a)
    return plan.gamma


cdef inline mask is_ordinary(real a, real x) noexcept nogil:
    return (magnitude(a) < INFINITY) & (x > 0) & (x < INFINITY)


cdef inline mask is_lower(real a, real x) noexcept nogil:
    # The median is near a - 1/3, or 2^(-1/a) at small a. The tail chosen is at most 0.57.
    return (x < a - 0.25) | ((a > 0) & (a * octaves(x) < -1))


cdef inline mask is_near(real a, mask lower) noexcept nogil:
    return (magnitude(a) <= 2) & ~lower


cdef inline mask recurs(real a, real x) noexcept nogil:
    return (a < -2) & (a >= <int>RECURRENCE_END) & (x <= 2)


cdef inline mask differ(mask first, mask second) noexcept nogil:
    return (first & ~second) | (second & ~first)


cdef Wide log_power(real a, real x, Wide log_x) noexcept nogil:
    # a log x - x. In quarters, since a log x may overflow where the difference does not.
    cdef Wide quarter = normalised(wide_plus(wide_times(log_x, 0.25 * a), -0.25 * x))
    return wide(4 * quarter.high, 4 * quarter.low)


cdef Scaled gamma_tail(
    Scaling scaling, GammaPlan* plan, real a, real x, Wide log_x, mask lower, mask lanes
) noexcept nogil:
    # Unless is_near, the factor is the tail over x^a exp(-x), whatever the scaling.
    cdef Scaled result = unscaled(0)
    cdef mask near = is_near(a, lower)
    cdef mask region = lanes & is_uniform(a, x)
    cdef mask rest = lanes & ~near & ~region
    if any_of(region):
        result.factor = uniform_tail(a, x, lower)
    region = rest & lower
    if any_of(region):
        result.factor = choose(region, lower_series(a, x, region), result.factor)
    region = rest & recurs(a, x)
    if any_of(region):
        result.factor = choose(region, recurrence(&plan.near, a, x, log_x, region), result.factor)
    region = rest & ~lower & ~region
    if any_of(region):
        result.factor = choose(region, continued_fraction(a, x, region), result.factor)
    if scaling == AS_EXPINT:
        result.exponent.high = -x
    elif scaling == AS_GAMMA and any_of(lanes & ~near):
        result.exponent = log_power(a, x, log_x)
    if any_of(lanes & near):
        result = choose_scaled(
            near, shared_near_value(scaling, &plan.near, a, x, log_x, lanes & near), result
        )
    return result


cdef Scaled regularised(GammaPlan* plan, Scaled value, real a, real x, mask lanes) noexcept nogil:
    # A tail over whole_gamma. Up to a = 2 it must be AS_GAMMA.
    cdef Scaled result = value
    cdef Scaled divisor
    if any_of(lanes & (a <= 2)):
        result = scaled_quotient(value, whole_gamma(plan, a))
    if any_of(lanes & (a > 2)):
        divisor = gamma_over_power(a, x)
        result = choose_scaled(
            a > 2, scaled(value.factor / divisor.factor, negated(divisor.exponent)), result
        )
    return result


cdef Scaled gamma_share(
    GammaPlan* plan, real a, real x, mask lower, mask lanes, real* remainder
) noexcept nogil:
    # P or Q, but Gamma(a, x) for a <= 0. `remainder`, unless NULL, gets the tail over x^a exp(-x).
    cdef bint needs_log = any_of(lanes & (a <= 2))
    cdef Wide log_x = wide(0, 0)
    if needs_log:
        log_x = shared_log(x)
    cdef Scaled value = gamma_tail(
        AS_GAMMA if needs_log else AS_REMAINDER, plan, a, x, log_x, lower, lanes
    )
    cdef mask near = is_near(a, lower)
    if remainder != NULL:
        remainder[0] = value.factor
        if any_of(lanes & near):
            remainder[0] = choose(
                near,
                value_of(scaled_quotient(value, scaled(1, log_power(a, x, log_x)))),
                value.factor,
            )
    return regularised(plan, value, a, x, lanes)
