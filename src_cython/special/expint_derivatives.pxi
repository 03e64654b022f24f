# The derivatives of E_nu(x), and of R = exp(x) E_nu(x). With a = 1 - nu, R is the integral of
# (1 + t)^(a - 1) exp(-x t) over t > 0. A derivative in nu brings down a factor -log(1 + t). One in x
# brings down -t in R, and -(1 + t) in E, which so becomes the same function at the order nu - 1.


cdef struct GrowthMoments:
    # Means under that integrand.
    real t_log  # of t log(1 + t)
    real t_square


cdef GrowthMoments growth_by_quadrature(const real& a, const real& x) noexcept nogil:
    # For x - a >= 5, by two panels in u = log(1 + t). The integrand falls from u = 0, at a rate of
    # about `steepness`. The moments are of t and u times that rate, which keeps them in range.
    cdef GrowthMoments sums
    cdef double[3] ends = [0, 16, 70]
    cdef real steepness = (x - a) + root(x)
    cdef real width = 1 / steepness, mass = 0, u, t, bend, weight
    cdef double node, span
    cdef int panel, k
    sums.t_log = sums.t_square = 0
    for panel in range(2):
        span = ends[panel + 1] - ends[panel]
        for k in range(PANEL_POINTS):
            node = ends[panel] + span * PANEL_NODES[k]
            u = node * width
            # (t - u)/u, where t = expm1(u).
            bend = u * polynomial(-at_most(u, 1), TAYLOR + 2, TAYLOR_TERMS - 2)
            if any_of(u > 1):
                bend = choose(u > 1, expm1_from(lifted_exp(u, 0, False)) / u - 1, bend)
            weight = at_most(node * (muladd(x, bend, x - a) * width), exp_range())
            weight = exp_from(lifted_exp(-weight, 0, False)) * (span * PANEL_WEIGHTS[k])
            t = muladd(node, bend, node)
            mass, weight = mass + weight, weight * t
            sums.t_log = muladd(weight, node, sums.t_log)
            sums.t_square = muladd(weight, t, sums.t_square)
    sums.t_log = sums.t_log / mass * width * width
    sums.t_square = sums.t_square / mass * width * width
    return sums


cdef Scaled expint_at(
    Scaling scaling, GammaPlan* plan, int wanted, const real& nu, int lowered, const real& x,
    real* value, LogTail* tail,
) noexcept nogil:
    # The function at the order nu - lowered, which is also written to `value`. If any derivative is
    # `wanted`, `tail` receives the mean and the variance of log(1 + t).
    cdef Wide a = exact_sum(1 + lowered, -nu), log_x = shared_log(x)
    cdef Scaled exact = any_upper(scaling, plan, a.high, x, log_x)
    cdef Scaled result = scaled(1, exact.exponent)
    cdef real correction = 1
    cdef mask lanes = is_ordinary(a.high, x), upper = every_lane(False)
    cdef Share share
    if any_of(a.low != 0):
        correction = 1 + low_word_effect(a, x, log_x.high)
    value[0] = value_of(exact) * correction
    multiply(&result, exact.factor * correction)
    if wanted:
        find_share(&share, plan, a.high, x, lanes & needs_share(wanted, a.high, x, upper))
        tail[0] = log_tail(wanted, False, a.high, x, &share, upper, lanes)
        # At x = 0, log(1 + t) has an exponential distribution whose mean is the value.
        tail.mean = choose(lanes, tail.mean, value[0])
        tail.d_a_a = choose(lanes, tail.d_a_a, value[0] * value[0])
    return result


cdef inline real less_unless_infinite(real larger, real smaller) noexcept nogil:
    return choose(larger < INFINITY, larger - smaller, larger)


cdef void by_orders(
    real* out, Scaling scaling, GammaPlan* plan, int wanted, const real& nu, const real& x,
    const mask& steep,
) noexcept nogil:
    # The derivatives in x, from the same function at nu - 1 and nu - 2. For R they are differences,
    # which cancel in the `steep` lanes, where t is small. There R' = -R_(a+1) J_(a+1), with the J of
    # fraction_tail, and the second derivatives come from a quadrature.
    cdef LogTail tail
    cdef GrowthMoments growth
    cdef real once, order, curve
    cdef mask finite_lanes
    cdef bint twice = wanted & WANT_A_X
    cdef Scaled above = expint_at(scaling, plan, WANT_A if twice else 0, nu, 1, x, &once, &tail)
    out[D_X] = -once
    if twice:
        out[D_A_X] = product_of(above, tail.mean)
        expint_at(scaling, plan, 0, nu, 2, x, &out[D_X_X], NULL)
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
    curve = direct_moments(order, x, every_lane(False), once, finite_lanes, True).curve
    curve = choose(finite_lanes, curve, integrand_slope(order, x) + 1 / once)
    out[D_X] = choose(steep, choose(once > 0, -once * (curve / (order - 1)), 0.0), out[D_X])
    if twice:
        growth = growth_by_quadrature(at_least(1 - nu, -2.0**1022), at_most(x, 2.0**1022))
        out[D_A_X] = choose(steep, out[0] * growth.t_log, out[D_A_X])
        out[D_X_X] = choose(steep, out[0] * growth.t_square, out[D_X_X])


cdef void expint_derivatives_at(
    real* out, Function row, GammaPlan* plans, int wanted, const real& nu, const real& x
) noexcept nogil:
    # There are two plans, so that the one for nu lasts from group to group.
    cdef Scaling scaling = AS_EXPINT if row == EXPINT_ROW else AS_REMAINDER
    cdef LogTail tail
    cdef Scaled size = expint_at(
        scaling, plans, wanted & (WANT_A + WANT_A_A), nu, 0, x, out, &tail
    )
    if wanted & WANT_A:
        out[D_A] = -product_of(size, tail.mean)
    if wanted & WANT_A_A:
        out[D_A_A] = product_of(size, muladd(tail.mean, tail.mean, tail.d_a_a))
    cdef real a = 1 - nu
    cdef mask steep = every_lane(scaling == AS_REMAINDER) & (x - a >= 5) & (x >= 0)
    cdef mask rising = is_ordinary(a, x) & (a >= 0) & ~steep
    if any_of(~rising):
        by_orders(out, scaling, plans + 1, wanted, nu, x, steep)
    if not any_of(rising):
        return

    # For a >= 0 one order is enough, by the equation x R' = (x - a) R - 1 and its derivatives.
    # `slope` is -x times the derivative in x, divided by the function.
    cdef real gap = a if scaling == AS_EXPINT else a - x
    cdef Wide exponent = negated(size.exponent)
    if scaling == AS_EXPINT:
        exponent = normalised(wide_plus(exponent, -x))
    cdef real rate = shared_exp_times(1 / size.factor, exponent)
    cdef real slope = gap + rate
    divide(&size, x)
    out[D_X] = choose(rising, -product_of(size, slope), out[D_X])
    if wanted & WANT_A_X:
        out[D_A_X] = choose(rising, product_of(size, muladd(gap, tail.mean, 1.0)), out[D_A_X])
        divide(&size, x)
        slope = muladd(gap + 1, slope, x * rate if scaling == AS_EXPINT else x)
        out[D_X_X] = choose(rising, product_of(size, slope), out[D_X_X])
