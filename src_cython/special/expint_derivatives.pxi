# The derivatives of E_nu(x), and of R = exp(x) E_nu(x). With a = 1 - nu, R is the integral of
# (1 + t)^(a - 1) exp(-x t) over t > 0. A derivative in nu brings down a factor -log(1 + t). One in x
# brings down -t in R, and -(1 + t) in E, which so becomes the same function at the order nu - 1.


cdef struct GrowthMoments:
    # Means under that integrand.
    real t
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
    sums.t = sums.t_log = sums.t_square = 0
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
            sums.t = sums.t + weight
            sums.t_log = muladd(weight, node, sums.t_log)
            sums.t_square = muladd(weight, t, sums.t_square)
    sums.t = sums.t / mass * width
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


cdef void remainder_in_x(
    real* out, GammaPlan* plan, int wanted, const real& nu, const real& x,
    const Scaled& size, const real& mean,
) noexcept nogil:
    # The derivatives of R in x are differences over the order, but those cancel where t is small.
    # If x - a >= 5 they come from a quadrature. Otherwise, for a >= 1/2, they come from the equation
    # x R' = (x - a) R - 1 and its derivatives in x and a.
    cdef real a = 1 - nu, once, again, slope
    cdef mask steep = (x - a >= 5) & (x >= 0), rising = (a >= 0.5) & (x > 0) & ~steep
    cdef mask by_orders = ~(steep | rising)
    cdef GrowthMoments growth
    cdef Scaled above
    cdef LogTail tail
    if any_of(by_orders):
        above = expint_at(AS_REMAINDER, plan, WANT_A if wanted & WANT_A_X else 0, nu, 1, x, &once, &tail)
        out[D_X] = -less_unless_infinite(once, out[0])
        if wanted & WANT_A_X:
            out[D_A_X] = less_unless_infinite(product_of(above, tail.mean), -out[D_A])
            expint_at(AS_REMAINDER, plan, 0, nu, 2, x, &again, NULL)
            out[D_X_X] = less_unless_infinite(again, once - out[D_X])
    if any_of(rising):
        above = size
        divide(&above, x)
        slope = (a - x) + 1 / out[0]
        out[D_X] = choose(rising, -product_of(above, slope), out[D_X])
        if wanted & WANT_A_X:
            out[D_A_X] = choose(rising, product_of(above, muladd(a - x, mean, 1.0)), out[D_A_X])
            divide(&above, x)
            out[D_X_X] = choose(rising, product_of(above, muladd((a - x) + 1, slope, x)), out[D_X_X])
    if any_of(steep):
        growth = growth_by_quadrature(at_least(a, -2.0**1022), at_most(x, 2.0**1022))
        out[D_X] = choose(steep, -out[0] * growth.t, out[D_X])
        out[D_A_X] = choose(steep, out[0] * growth.t_log, out[D_A_X])
        out[D_X_X] = choose(steep, out[0] * growth.t_square, out[D_X_X])


cdef void expint_derivatives_at(
    real* out, Function row, GammaPlan* plans, int wanted, const real& nu, const real& x
) noexcept nogil:
    # There are two plans, so that the one for nu lasts from group to group.
    cdef Scaling scaling = AS_EXPINT if row == EXPINT_ROW else AS_REMAINDER
    cdef LogTail tail
    cdef Scaled size = expint_at(scaling, plans, wanted & (WANT_A + WANT_A_A), nu, 0, x, &out[0], &tail)
    if wanted & WANT_A:
        out[D_A] = -product_of(size, tail.mean)
    if wanted & WANT_A_A:
        out[D_A_A] = product_of(size, muladd(tail.mean, tail.mean, tail.d_a_a))
    if scaling == AS_REMAINDER:
        remainder_in_x(out, plans + 1, wanted, nu, x, size, tail.mean)
    else:
        size = expint_at(scaling, plans + 1, WANT_A if wanted & WANT_A_X else 0, nu, 1, x, &out[D_X], &tail)
        out[D_X] = -out[D_X]
        if wanted & WANT_A_X:
            out[D_A_X] = product_of(size, tail.mean)
            expint_at(scaling, plans + 1, 0, nu, 2, x, &out[D_X_X], NULL)
