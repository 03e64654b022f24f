# P, Q, their logarithms and Gamma(a, x) for a block whose elements all have one order, which is the
# commonest call. The methods are those of tails.pxi, and give the same bits. But the choice of
# method is made once for the block, and each stage has a short loop of its own.


cdef inline bint suits_one_order(
    const number* orders, const number* xs, Py_ssize_t n
) noexcept nogil:
    # Whether the block has a single order, and no power, tail or share can be out of range.
    cdef number a = orders[0]
    cdef real x
    cdef Py_ssize_t i, scattered = 0
    if groups(n) == 1 or not (2.0**-10 < a <= 170 and orders[n - 1] == a):
        return False
    cdef mask fits = ~is_half_order(a)
    for i in range(groups(n) if any_of(fits) else 0):
        x = load(xs, i)
        fits = fits & (load(orders, i) == a) & (x >= moderate_start()) & (x <= 300)
        if a >= UNIFORM_START:
            scattered += any_of(~is_uniform(a, x))
    # If most groups need more than Temme's expansion, a sort is worth its cost.
    return not any_of(~fits) and 2 * scattered <= groups(n)


cdef void one_order_remainders(
    GammaPlan* plan, const real& a, const number* xs, real* remainders, Py_ssize_t n
) noexcept nogil:
    # Each computed tail, divided by x^a exp(-x).
    cdef number order = first_lane(a)
    cdef real x, value
    cdef mask lower
    cdef Py_ssize_t i
    adopt_far_orders(&plan.far, a)
    adopt_orders(&plan.near, a)
    for i in range(groups(n)):
        x = load(xs, i)
        lower = is_lower(a, x) if order < 1 else x < a - 0.25
        if order >= UNIFORM_START:
            if any_of(~is_uniform(a, x)):
                value = far_remainder(&plan.far, a, x, lower, a == a)
            else:
                value = uniform_tail(&plan.far, a, x, lower)
        elif order > 2:
            value = one_order_remainder(&plan.far, x, lower, True)
        elif order < 1 and any_of(~lower & (x <= GAMMA_CROSSOVER)):
            value = gamma_tail(AS_REMAINDER, plan, a, x, shared_log(x), lower, a == a).factor
        else:
            value = one_order_remainder(&plan.far, x, lower, False)
            value = choose(lower, value, fraction_value(&plan.near, a, x, ~lower, False))
        remainders[i] = value


cdef void one_order_exponents(
    const real& a, const number* xs, Wide* out, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t i
    logs_of(xs, out, n)
    for i in range(groups(n)):
        out[i] = inlined_log_power(a, load(xs, i), out[i])


cdef void one_order_shares(
    Function row, const real& a, const number* xs, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef real[GROUPS] factors
    cdef Wide[GROUPS] exponents
    cdef Stirling stirling
    cdef real gamma, x
    cdef Py_ssize_t i
    forget(&plan)
    one_order_remainders(&plan, a, xs, factors, n)
    if first_lane(a) > 2:
        stirling = stirling_for(&plan.far, a)
        for i in range(groups(n)):
            factors[i] = factors[i] * stirling.scale
            exponents[i] = log_of_peak_ratio(stirling.correction, a, load(xs, i), False)
    else:
        gamma = whole_gamma(&plan, a).factor
        one_order_exponents(a, xs, exponents, n)
        for i in range(groups(n)):
            factors[i] = factors[i] / gamma
    for i in range(groups(n)):
        x = load(xs, i)
        store(out, i, share_from(
            row,
            scaled(factors[i], exponents[i]),
            inlined_value(scaled(factors[i], exponents[i])),
            is_lower(a, x) if first_lane(a) < 1 else x < a - 0.25,
        ))


cdef void one_order_uppers(
    bint as_log, const real& a, const number* xs, number* out, Py_ssize_t n
) noexcept nogil:
    # For a > 2.
    cdef GammaPlan plan
    cdef real[GROUPS] factors
    cdef Wide[GROUPS] exponents
    cdef Scaled tail
    cdef real value
    cdef mask lower
    cdef Py_ssize_t i
    forget(&plan)
    one_order_remainders(&plan, a, xs, factors, n)
    one_order_exponents(a, xs, exponents, n)
    cdef Scaled gamma = whole_gamma(&plan, a)
    cdef real power = value_of(scaled(1, gamma.exponent))
    for i in range(groups(n)):
        tail = scaled(factors[i], exponents[i])
        lower = load(xs, i) < a - 0.25
        if as_log:
            value = upper_or_log(other_tail(tail, gamma, lower), True)
        else:
            # One exponential gives the upper tail in some lanes, and P in the others.
            tail = choose_scaled(lower, inlined_quotient(tail, gamma), tail)
            value = inlined_value(tail)
            value = choose(lower, gamma.factor * (1 - value) * power, value)
        store(out, i, value)


cdef void gamma_shares(
    Function row, const number* a, const number* x, number* out, Py_ssize_t n
) noexcept nogil:
    if suits_one_order(a, x, n):
        one_order_shares(row, a[0], x, out, n)
    else:
        by_half_or_method(share_formula, share_method, row, a, x, out, n)


cdef void gamma_uppers(
    Function row, const number* a, const number* x, number* out, Py_ssize_t n
) noexcept nogil:
    # Unless it gives the logarithm, one_order_uppers needs Gamma(a) to be in range.
    cdef bint as_log = row == LOG_GAMMA_UPPER_ROW
    if a[0] > 2 and (as_log or not SINGLE or a[0] <= 35) and suits_one_order(a, x, n):
        one_order_uppers(as_log, a[0], x, out, n)
    elif LANES == 1 and n == 1 and not any_of(is_half_order(a[0])):
        # A scalar call is spared upper_formula's search for runs.
        upper_of_any_order(as_log, a, x, out, 1)
    else:
        by_half_or_method(upper_formula, upper_method, row, a, x, out, n)
