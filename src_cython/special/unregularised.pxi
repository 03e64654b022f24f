# The functions that are not divided by Gamma(a): the upper and lower incomplete gamma functions,
# their logarithms, E_nu(x) and exp(x) E_nu(x).


cdef Scaled other_tail(const Scaled& tail, const Scaled& total, const mask& other) noexcept nogil:
    # total - tail in the lanes `other`, and the tail itself in the rest. The tail's share is at
    # most 0.57. The bound takes effect only at orders so large that both exponents have lost their
    # digits.
    cdef real share = less_or_second(value_of(scaled_quotient(tail, total)), 0.625)
    return choose_scaled(other, scaled(total.factor * (1 - share), total.exponent), tail)


cdef Scaled either_tail(
    Scaling scaling, bint wants_lower, GammaPlan* plan, const real& a, const real& x,
    const Wide& log_x, const mask& lanes,
) noexcept nogil:
    # The tail that the caller wants. If the other one is computed directly, this subtracts it from
    # Gamma(a). For a <= 2 the upper tail is computed directly at any x.
    cdef mask lower = is_lower(a, x) if wants_lower else is_lower(a, x) & (a > 2)
    cdef mask other = lanes & (~lower if wants_lower else lower)
    cdef Scaled total, result = gamma_tail(scaling, plan, a, x, log_x, lower, lanes)
    if not any_of(other):
        return result
    if scaling == AS_GAMMA:
        total = whole_gamma(plan, a)
    else:
        total = scaled_quotient(
            scaled(1, result.exponent), times_power_over_gamma(&plan.far, 1, a, x)
        )
    return other_tail(result, total, other)


cdef Scaled upper_limit(
    Scaling scaling, GammaPlan* plan, const real& a, const real& x
) noexcept nogil:
    # The upper function's value where x is 0, infinite or outside the domain, or a is not finite.
    cdef Scaled result = unscaled(choose(a < 0, -1 / a, INFINITY))
    if scaling == AS_GAMMA:
        result.factor = choose((x < 1) | (a > 0), INFINITY, 0.0)
        result = choose_scaled((a > 0) & (a < INFINITY) & (x == 0), whole_gamma(plan, a), result)
    result.factor = choose(x == INFINITY, choose(a == INFINITY, NAN, 0.0), result.factor)
    result.factor = choose((a == a) & (x >= 0), result.factor, NAN)
    return result


cdef Scaled any_upper(
    Scaling scaling, GammaPlan* plan, const real& a, const real& x, const Wide& log_x
) noexcept nogil:
    # The upper function at any a and x. The test for x = 0 uses log x, because the entropies pass a
    # finite logarithm with an x that has underflowed.
    cdef mask lanes = (magnitude(a) < INFINITY) & (log_x.high > -INFINITY) & (x < INFINITY)
    cdef Scaled result = either_tail(scaling, False, plan, a, x, log_x, lanes)
    if rarely(~lanes):
        result = choose_scaled(lanes, result, upper_limit(scaling, plan, a, x))
    return result


cdef inline bint all_plain(real a, real x) noexcept nogil:
    # Whether every lane has a near order and a moderate x. The inlined plain_upper then gives the
    # same bits as any_upper, faster.
    return not rarely(~((magnitude(a) <= 2) & is_moderate(x)))


cdef inline real plain_upper(
    Scaling scaling, GammaPlan* plan, real a, real x, Wide log_x
) noexcept nogil:
    return near_value(scaling, &plan.near, a, x, log_x, <real>0 == <real>0, NULL, NULL)


cdef real upper_method(const real& a, const real& x) noexcept nogil:
    return method_for(a, x, is_lower(a, x) & (a > 2))


cdef real expint_method(const real& nu, const real& x) noexcept nogil:
    return upper_method(1 - nu, x)


cdef real mean_log_ratio_roughly(const real& a, const real& x, const real& log_x) noexcept nogil:
    # An estimate, for a > 2, of the mean of log(s/x) under the weight s^(a - 1) exp(-s), s > x. The
    # mean of s is near the larger of a and x, and is x + 0.8 sqrt(a) where the two are equal.
    cdef real mean = 0.5 * (x + a + root(muladd(x - a, x - a, 2.55 * a)))
    return shared_log(mean).high - log_x


cdef inline real low_word_effect(Wide a, real x, real log_x) noexcept nogil:
    # E_nu is evaluated at a = 1 - nu rounded to one word. This is the relative correction for that
    # rounding: a.low times d log R/da, which is the mean of log(s/x). For |a| >= 1024 the accuracy
    # contract already allows for the rounding, so the correction is 0.
    cdef real mean = at_least(-log_x, 0.0)
    if any_of(a.high > 2):
        mean = choose(a.high > 2, mean_log_ratio_roughly(a.high, x, log_x), mean)
    return choose((magnitude(a.high) < 1024) & (mean < INFINITY), a.low * mean, 0.0)


cdef inline void logs_of(const number* xs, Wide* logs, Py_ssize_t n) noexcept nogil:
    # The logarithms get their own short loop, whose iterations the processor can overlap.
    cdef Py_ssize_t i
    for i in range(groups(n)):
        logs[i] = wide_log(load(xs, i))


cdef real upper_or_log(const Scaled& value, bint as_log) noexcept nogil:
    # One word of the factor's logarithm is enough here.
    if not as_log:
        return value_of(value)
    return collapse(wide_plus(
        value.exponent, choose(value.factor < INFINITY, narrow_log(value.factor), value.factor)
    ))


cdef void upper_of_any_order(
    bint as_log, const number* orders, const number* xs, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef real a, x, value
    cdef Wide[GROUPS] logs
    cdef Py_ssize_t i
    forget(&plan)
    logs_of(xs, logs, n)
    for i in range(groups(n)):
        a, x = load(orders, i), load(xs, i)
        if all_plain(a, x):
            value = plain_upper(AS_GAMMA, &plan, a, x, logs[i])
            value = narrow_log(value) if as_log else value
        else:
            value = upper_or_log(any_upper(AS_GAMMA, &plan, a, x, logs[i]), as_log)
        store(out, i, value)


cdef void upper_formula(
    Function row, const number* orders, const number* xs, const number* _, number* out, Py_ssize_t n
) noexcept nogil:
    # Each run of groups with no half order goes to upper_of_any_order in one call.
    cdef HalfPlan halves
    cdef number[LANES] others
    cdef real a, x, value
    cdef bint as_log = row == LOG_GAMMA_UPPER_ROW
    cdef Py_ssize_t start = 0, stop
    halves.a = NAN
    while start < n:
        stop = start
        while stop < n and not any_of(is_half_order(load(orders + stop, 0))):
            stop += LANES
        if stop > start:
            upper_of_any_order(as_log, orders + start, xs + start, out + start, stop - start)
        if stop < n:
            a, x = load(orders + stop, 0), load(xs + stop, 0)
            value = half_order_value(row, &halves, a, x)
            if any_of(~has_half_sum(a, x)):
                upper_of_any_order(as_log, orders + stop, xs + stop, others, LANES)
                value = choose(has_half_sum(a, x), value, load(others, 0))
            store(out + stop, 0, value)
        start = stop + LANES


cdef void expint_formula(
    Function row, const number* orders, const number* xs, const number* _, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef Scaling scaling = AS_EXPINT if row == EXPINT_ROW else AS_REMAINDER
    cdef Wide[GROUPS] logs
    cdef Wide a
    cdef real x, value
    cdef Py_ssize_t i
    forget(&plan)
    logs_of(xs, logs, n)
    for i in range(groups(n)):
        a, x = exact_sum(1, -load(orders, i)), load(xs, i)
        if all_plain(a.high, x):
            value = plain_upper(scaling, &plan, a.high, x, logs[i])
        else:
            value = value_of(any_upper(scaling, &plan, a.high, x, logs[i]))
        if any_of(a.low != 0):
            value = value * (1 + low_word_effect(a, x, logs[i].high))
        store(out, i, value)


cdef void lower_formula(
    Function row, const number* orders, const number* xs, const number* _, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef Scaled value, limit
    cdef real a, x
    cdef mask lanes
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        a, x = load(orders, i), load(xs, i)
        lanes = is_ordinary(a, x) & (a > 0)
        value = either_tail(AS_GAMMA, True, &plan, a, x, shared_log(x), lanes)
        if rarely(~lanes):
            limit = unscaled(choose((a == 0) | (x > 1), INFINITY, 0.0))
            limit = choose_scaled((a > 0) & (a < INFINITY) & (x > 0), whole_gamma(&plan, a), limit)
            limit.factor = choose((a >= 0) & (x >= 0) & (a + x > 0), limit.factor, NAN)
            value = choose_scaled(lanes, value, limit)
        store(out, i, value_or_log(value, row == LOG_GAMMA_LOWER_ROW))
