# The derivatives of E_nu(x), and of R = exp(x) E_nu(x). With a = 1 - nu, R is the integral of
# (1 + t)^(a - 1) exp(-x t) over t > 0. A derivative in nu brings down a factor -log(1 + t). One in
# x brings down -t in R, and -(1 + t) in E, which so becomes the same function at the order nu - 1.


cdef void expint_at(
    Scaled* size, real* value, Scaling scaling, GammaPlan* plan, const real& nu, int lowered,
    const real& x,
) noexcept nogil:
    # The function at the order nu - lowered, as a plain number and fit for `multiply`.
    cdef Wide a = exact_sum(1 + lowered, -nu), log_x = shared_log(x)
    cdef real correction = 1
    if any_of(a.low != 0):
        correction = 1 + low_word_effect(a, x, log_x.high)
    size[0] = any_upper(scaling, plan, a.high, x, log_x)
    value[0] = value_of(size[0]) * correction
    size.factor = size.factor * correction
    balance(size)


cdef void expint_moments(
    LogTail* tail, GammaPlan* plan, int wanted, const real& a, const real& x, const real& value
) noexcept nogil:
    # Sets `mean` and d_a_a, the mean and the variance of log(1 + t). At x = 0 that has an
    # exponential distribution, whose mean is the function's value.
    cdef mask lanes = is_ordinary(a, x)
    cdef Route route
    cdef Share share
    find_route(&route, False, a, x, every_lane(False), lanes)
    if any_of(route.other | route.uniform):
        find_share(&share, plan, a, x, route.other | route.uniform)
    tail_in_order(tail, wanted, False, &route, &share, a, x)
    tail.mean = choose(lanes, tail.mean, value)
    tail.d_a_a = choose(lanes, tail.d_a_a, value * value)


cdef inline real less_unless_infinite(real larger, real smaller) noexcept nogil:
    return choose(larger < INFINITY, larger - smaller, larger)


cdef void by_orders(
    real* out, Scaling scaling, GammaPlan* plan, int wanted, const real& nu, const real& x,
    const mask& steep, LogTail* tail,
) noexcept nogil:
    # The derivatives in x, from the same function at nu - 1 and nu - 2. For R they are differences,
    # which cancel in the `steep` lanes, where t is small. There R' = -R_(a+1) J_(a+1), with the J
    # of fraction_tail, and the second derivatives come from a quadrature.
    cdef SecondMoments sums
    cdef OrderMoments moments
    cdef real once, order, curve
    cdef mask finite_lanes
    cdef bint twice = wanted & WANT_A_X
    cdef Scaled above
    expint_at(&above, &once, scaling, plan, nu, 1, x)
    out[D_X] = -once
    if twice:
        expint_moments(tail, plan, WANT_A, 2 - nu, x, once)
        out[D_A_X] = product_of(above, tail.mean)
        expint_at(&above, &out[D_X_X], scaling, plan, nu, 2, x)
    if scaling == AS_EXPINT:
        return
    out[D_X] = -less_unless_infinite(once, out[0])
    if twice:
        out[D_A_X] = less_unless_infinite(out[D_A_X], -out[D_A])
        out[D_X_X] = less_unless_infinite(out[D_X_X], once - out[D_X])
    if not any_of(steep):
        return
    # The curve is (order - 1) J, so the order is moved off 1 by a rounding.
    order = choose(2 - nu == 1, 1 + EPSILON, 2 - nu)
    finite_lanes = steep & (once > 0) & ~is_small(order, x)
    direct_moments(&moments, order, x, every_lane(False), once, finite_lanes, True)
    curve = choose(finite_lanes, moments.curve, integrand_slope(order, x) + 1 / once)
    out[D_X] = choose(steep, choose(once > 0, -once * (curve / (order - 1)), 0.0), out[D_X])
    if twice:
        integrate_moments(&sums, 1 - nu, x, 0, 2, steep & (once > 0))
        out[D_A_X] = choose(steep, choose(once > 0, out[0] * sums.t_u, 0.0), out[D_A_X])
        out[D_X_X] = choose(steep, choose(once > 0, out[0] * sums.t_t, 0.0), out[D_X_X])


cdef void expint_derivatives(
    real* out, Function row, GammaPlan* plans, int wanted, const real& nu, const real& x,
    const real& _, const mask& lanes,
) noexcept nogil:
    # There are two plans, so that the one for nu lasts from group to group.
    cdef Scaling scaling = AS_EXPINT if row == EXPINT_ROW else AS_REMAINDER
    cdef LogTail tail
    cdef Scaled size
    cdef real a = 1 - nu, mean = 0
    expint_at(&size, out, scaling, plans, nu, 0, x)
    if wanted & WANT_A:
        expint_moments(&tail, plans, wanted & WANT_ANY_A, a, x, out[0])
        mean = tail.mean
        out[D_A] = -product_of(size, mean)
    if wanted & WANT_A_A:
        out[D_A_A] = product_of(size, muladd(mean, mean, tail.d_a_a))
    cdef mask steep = every_lane(scaling == AS_REMAINDER) & (x - a >= 5) & (x >= 0)
    cdef mask rising = lanes & (a >= 0) & ~steep
    if any_of(~rising):
        by_orders(out, scaling, plans + 1, wanted, nu, x, steep, &tail)
    if not any_of(rising):
        return

    # For a >= 0 one order is enough, by the equation x R' = (x - a) R - 1 and its derivatives.
    # `slope` is -x times the derivative in x, divided by the function.
    cdef real gap = a if scaling == AS_EXPINT else a - x
    cdef Wide exponent = negated(size.exponent)
    if scaling == AS_EXPINT:
        exponent = normalised(wide_plus(exponent, -x))
    cdef real rate = shared_exp_times(1 / size.factor, exponent)
    cdef real slope = finite(gap + rate)
    divide(&size, x)
    out[D_X] = choose(rising, -product_of(size, slope), out[D_X])
    if wanted & WANT_A_X:
        out[D_A_X] = choose(rising, product_of(size, muladd(gap, mean, 1.0)), out[D_A_X])
        # Of x and 1/x, only the one below 1 is used as a factor, so that the sum stays in range.
        divide(&size, at_most(x, 1))
        rate = at_most(x, 1) * (rate if scaling == AS_EXPINT else <real>1)
        slope = finite(muladd(gap + 1, slope / at_least(x, 1), rate))
        out[D_X_X] = choose(rising, product_of(size, slope), out[D_X_X])
