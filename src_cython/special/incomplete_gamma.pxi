# Gamma(a, x), its logarithm, E_nu(x) and exp(x) E_nu(x).
#
# All four are factor exp(exponent), with the exponent in two words. Coefficients are made only
# for the regions that are met, and kept while the orders stay the same.

cdef enum Scaling:
    AS_GAMMA  # Gamma(a, x)
    AS_EXPINT  # x^-a Gamma(a, x)
    AS_REMAINDER  # exp(x) x^-a Gamma(a, x)


cdef struct NearPlan:
    Wide a
    bint has_series
    bint has_fraction
    Series series
    Fraction fraction


cdef inline void forget(NearPlan* plan) noexcept nogil:
    plan.a = wide(NAN, 0)


cdef inline Scaled near_value(
    Scaling scaling, NearPlan* plan, Wide a, real x, Wide log_x
) noexcept nogil:
    # The exponent is power log x + rate x, with one pair for each region.
    cdef mask large = x > GAMMA_CROSSOVER
    cdef real factor = 0
    cdef real small_rate = 1 if scaling == AS_REMAINDER else 0
    cdef Wide power = a if scaling == AS_GAMMA else wide(0, 0)
    if rarely((a.high != plan.a.high) | (a.low != plan.a.low)):
        plan.a = a
        plan.has_series = plan.has_fraction = False
    if any_of(large):
        if not plan.has_fraction:
            plan_fraction(&plan.fraction, a)
            plan.has_fraction = True
        factor = fraction_value(&plan.fraction, x)
    if any_of(~large):
        if not plan.has_series:
            plan_series(&plan.series, a)
            plan.has_series = True
        factor = choose(large, factor, series_value(&plan.series, x, log_x))
        if scaling == AS_GAMMA:
            power = choose_wide(large, power, wide(-plan.series.n, 0))
        else:
            power = choose_wide(large, power, negated(plan.series.b))
    return scaled(
        factor, wide_plus(wide_product(power, log_x), x * choose(large, small_rate - 1, small_rate))
    )


cdef Scaled far_value(Scaling scaling, Wide a, real x, Wide log_x, mask lanes) noexcept nogil:
    cdef Scaled gamma, whole, result
    cdef Wide exponent = wide(0, 0), quarter
    cdef mask complement = lanes & (x < a.high)
    cdef real share
    if scaling == AS_EXPINT:
        exponent = wide(-x, 0)
    result = scaled(far_remainder(a, x, log_x, lanes), exponent)
    if scaling == AS_GAMMA:
        # In quarters, since a log x may overflow where a log x - x does not.
        quarter = wide_plus(wide_product(wide(0.25 * a.high, 0.25 * a.low), log_x), -0.25 * x)
        # Its terms may have cancelled, and left the low word the larger.
        quarter = choose_wide(
            magnitude(quarter.high) < INFINITY, exact_sum(quarter.high, quarter.low), quarter
        )
        result.exponent = wide(4 * quarter.high, 4 * quarter.low)
    if any_of(complement):
        gamma = complete_gamma(choose_wide(complement, a, wide(2, 0)))
        whole = scaled_gamma(a, gamma, x, log_x)
        # Q(a, x), which exceeds 0.4 here.
        share = 1 - shared_exp_times(result.factor / whole.factor, negated(whole.exponent))
        if scaling != AS_GAMMA:
            gamma = scaled(whole.factor, wide_sum(whole.exponent, exponent))
        result = choose_scaled(complement, scaled(share * gamma.factor, gamma.exponent), result)
    return result


cdef Scaled limit_value(Scaling scaling, Wide a, real x) noexcept nogil:
    # Where x is 0, infinite or outside the domain, or a is not finite.
    cdef mask positive = (a.high > 0) & (a.high < INFINITY)
    cdef Scaled result = scaled(choose(a.high < 0, -1 / a.high, INFINITY), wide(0, 0))
    if scaling == AS_GAMMA:
        result.factor = choose((x < 1) | (a.high > 0), INFINITY, 0.0)
        result = choose_scaled(
            positive & (x == 0), complete_gamma(choose_wide(positive, a, wide(2, 0))), result
        )
    result.factor = choose(x == INFINITY, choose(a.high == INFINITY, NAN, 0.0), result.factor)
    result.factor = choose((a.high == a.high) & (x >= 0), result.factor, NAN)
    return result


cdef inline Scaled incomplete_gamma(
    Scaling scaling, NearPlan* plan, Wide a, real x, Wide log_x
) noexcept nogil:
    # The logarithm may be finite where x has underflowed. A product with 0 is NaN unless the
    # other factor is finite.
    cdef mask ordinary = muladd(log_x.high, 0.0, muladd(x, 0.0, a.high * 0.0)) == 0
    cdef mask near = magnitude(a.high) <= 2
    cdef Scaled result = scaled(0, wide(0, 0))
    if any_of(near):
        result = near_value(scaling, plan, a, x, log_x)
    if rarely(~(ordinary & near)):
        if any_of(ordinary & ~near):
            result = choose_scaled(near, result, far_value(scaling, a, x, log_x, ordinary & ~near))
        if any_of(~ordinary):
            result = choose_scaled(ordinary, result, limit_value(scaling, a, x))
    return result


cdef void gamma_values(
    Scaling scaling, bint as_log, const number* orders, const number* xs, number* out, Py_ssize_t n
) noexcept nogil:
    # The order is a for Gamma, and nu for the other two.
    cdef NearPlan plan
    cdef Scaled value
    cdef Wide a
    cdef real x
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        x = load(xs, i)
        a = wide(load(orders, i), 0)
        if scaling != AS_GAMMA:
            a = exact_sum(1, -a.high)
        value = incomplete_gamma(scaling, &plan, a, x, wide_log(x))
        if as_log:
            store(out, i, collapse(wide_sum(wide_log(value.factor), value.exponent)))
        else:
            store(out, i, exp_times(value.factor, value.exponent))


cdef void gamma_upper(const number* a, const number* x, number* out, Py_ssize_t n) noexcept nogil:
    gamma_values(AS_GAMMA, False, a, x, out, n)


cdef void log_gamma_upper(
    const number* a, const number* x, number* out, Py_ssize_t n
) noexcept nogil:
    gamma_values(AS_GAMMA, True, a, x, out, n)


cdef void expint(const number* nu, const number* x, number* out, Py_ssize_t n) noexcept nogil:
    gamma_values(AS_EXPINT, False, nu, x, out, n)


cdef void expint_scaled(
    const number* nu, const number* x, number* out, Py_ssize_t n
) noexcept nogil:
    gamma_values(AS_REMAINDER, False, nu, x, out, n)
