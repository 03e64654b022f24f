# Chooses the method for each point. The rest of the incomplete gamma family is built on this file.
#
# A "tail" is the lower function gamma(a, x) or the upper function Gamma(a, x). A "share" is a tail
# divided by Gamma(a), so P or Q. At any (a, x), one tail is computed directly: the lower where it
# is the smaller or nearly so, and otherwise the upper. The other follows by a subtraction that
# cannot cancel. The first row that applies gives the method:
#
#     upper, |a| <= 2                near_order.pxi
#     either, a >= 20, x near a      Temme's expansion (uniform.pxi)
#     lower                          its series (far_order.pxi)
#     upper, -24 <= a < -2, x <= 2   the recurrence in a (far_order.pxi)
#     upper                          Legendre's continued fraction (far_order.pxi)
#
# Many functions in this folder take a mask `lanes`. In those lanes a must be finite, and x finite
# and positive. The function spends no time on the other lanes, and its result there is meaningless.


cdef struct GammaPlan:
    # A cache of what depends only on the orders, kept from one group to the next while they stay
    # the same. `gamma` is Gamma(order).
    NearPlan near
    real order
    Scaled gamma


cdef inline void forget(GammaPlan* plan) noexcept nogil:
    # Empties the cache. NaN compares unequal to every order.
    plan.near.a = plan.order = NAN


cdef Scaled whole_gamma(GammaPlan* plan, real a) noexcept nogil:
    # Gamma(a) for finite a > 0, where it is the sum of the two tails. At any other a this gives 1.
    a = choose((a > 0) & (a < INFINITY), a, 1.0)
    if any_of(a != plan.order):
        plan.order, plan.gamma = a, complete_gamma(a)
    return plan.gamma


cdef inline mask is_ordinary(real a, real x) noexcept nogil:
    return (magnitude(a) < INFINITY) & (x > 0) & (x < INFINITY)


cdef inline mask is_lower(real a, real x) noexcept nogil:
    # Whether x is below the median, roughly. The median is near a - 1/3, or near 2^(-1/a) for small
    # a. The tail that this selects is at most 0.57 of Gamma(a).
    return (x < a - 0.25) | ((a > 0) & (a * octaves(x) < -1))


cdef inline mask is_near(real a, mask lower) noexcept nogil:
    return (magnitude(a) <= 2) & ~lower


cdef inline mask recurs(real a, real x) noexcept nogil:
    return (a < -2) & (a >= <int>RECURRENCE_END) & (x <= 2)


cdef inline mask differ(mask first, mask second) noexcept nogil:
    return (first & ~second) | (second & ~first)


cdef Wide log_power(const real& a, const real& x, const Wide& log_x) noexcept nogil:
    # a log x - x. A quarter of it is computed first, because a log x may overflow although the
    # difference does not.
    cdef Wide quarter = normalised(wide_plus(wide_times(log_x, 0.25 * a), -0.25 * x))
    return wide(4 * quarter.high, 4 * quarter.low)


cdef real far_remainder(
    const real& a, const real& x, const mask& lower, const mask& lanes
) noexcept nogil:
    # The tail divided by x^a exp(-x), by Temme's expansion, the series or the continued fraction.
    cdef real value = 0
    cdef mask uniform = is_uniform(a, x)
    if any_of(lanes & uniform):
        value = uniform_tail(a, x, lower)
    cdef mask region = lanes & ~uniform & lower
    if any_of(region):
        value = choose(region, lower_series(a, x, region), value)
    region = lanes & ~uniform & ~lower
    if any_of(region):
        value = choose(region, continued_fraction(a, x, region), value)
    return value


cdef void add_near_lanes(
    Scaling scaling, NearPlan* plan, const real& a, const real& x, const Wide& log_x,
    const mask& near, const mask& stepped, Scaled* result,
) noexcept nogil:
    # One call of near_value serves both the lanes at a near order and the `stepped` lanes, whose
    # recurrence starts from a near order.
    cdef Scaled value = unscaled(0)
    cdef bint has_near = any_of(near), has_stepped = any_of(stepped)
    value.factor = near_value(
        scaling if has_near else AS_REMAINDER,
        plan,
        choose(magnitude(a) <= 2, a, near_start(a)),
        x,
        log_x,
        near | stepped,
        &stepped if has_near and has_stepped else <mask*>NULL,
        &value.exponent,
    )
    if has_stepped:
        result.factor = choose(stepped, recurrence(a, x, value_of(value), stepped), result.factor)
    if has_near:
        result[0] = choose_scaled(near, value, result[0])


cdef Scaled gamma_tail(
    Scaling scaling, GammaPlan* plan, const real& a, const real& x, const Wide& log_x,
    const mask& lower, const mask& lanes,
) noexcept nogil:
    # The lower tail in the lanes `lower`, and the upper tail in the others. Outside the is_near
    # lanes, the result's factor is always the tail divided by x^a exp(-x), and only its exponent
    # depends on the scaling.
    cdef Scaled result = unscaled(0)
    cdef mask near = lanes & is_near(a, lower), stepped = lanes & recurs(a, x)
    if any_of(lanes & ~(near | stepped)):
        result.factor = far_remainder(a, x, lower, lanes & ~(near | stepped))
    if scaling == AS_EXPINT:
        result.exponent.high = -x
    elif scaling == AS_GAMMA and any_of(lanes & ~near):
        result.exponent = log_power(a, x, log_x)
    if any_of(near | stepped):
        add_near_lanes(scaling, &plan.near, a, x, log_x, near, stepped, &result)
    return result


cdef Scaled regularised(
    GammaPlan* plan, const Scaled& value, const real& a, const real& x, const mask& lanes
) noexcept nogil:
    # Divides a result of gamma_tail by whole_gamma. In lanes with a <= 2, the tail must have been
    # computed with the scaling AS_GAMMA.
    cdef Scaled far = value, result = value
    if any_of(lanes & (a > 2)):
        far = gamma_over_power(a, x)
        far = scaled(value.factor / far.factor, negated(far.exponent))
        if not any_of(lanes & (a <= 2)):
            return far
    if rarely(value.factor < 2.0**-500):
        result = choose_scaled(value.factor < 2.0**-500, rebalanced(value, 500), value)
    # Lanes with a > 2 do not use this quotient. Limiting their order to 2 saves complete_gamma from
    # running its long product for them.
    result = scaled_quotient(result, whole_gamma(plan, at_most(a, 2)))
    return choose_scaled(lanes & (a > 2), far, result)


cdef inline real remainder_of(
    const Scaled& tail, const real& a, const real& x, const Wide& log_x, const mask& near
) noexcept nogil:
    # A result of gamma_tail, divided by x^a exp(-x). The `near` lanes need the scaling AS_GAMMA.
    if not any_of(near):
        return tail.factor
    cdef real quotient = value_of(scaled_quotient(tail, scaled(1, log_power(a, x, log_x))))
    return choose(near, quotient, tail.factor)


cdef Scaled gamma_share(
    GammaPlan* plan, const real& a, const real& x, const mask& lower, const mask& lanes,
    real* remainder,
) noexcept nogil:
    # P in the lanes `lower`, and Q in the others; for a <= 0 it gives Gamma(a, x) instead. Unless
    # `remainder` is NULL, it receives the tail divided by x^a exp(-x).
    cdef bint needs_log = any_of(lanes & (a <= 2))
    cdef Wide log_x = wide(0, 0)
    if needs_log:
        log_x = shared_log(x)
    cdef Scaled value = gamma_tail(
        AS_GAMMA if needs_log else AS_REMAINDER, plan, a, x, log_x, lower, lanes
    )
    if remainder != NULL:
        remainder[0] = remainder_of(value, a, x, log_x, lanes & is_near(a, lower))
    return regularised(plan, value, a, x, lanes)
