# The kernels that differentiate the tails, the shares, their logarithms and the exponential
# integrals. A kernel computes a set of outputs, and an output has the same bits in every set.

# Computes one group's `wanted` outputs in the `lanes` inside the domain. An order below
# least_order() may have been raised to it, and `shrink` is the true order divided by `a`.
ctypedef void (*Differentiator)(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& shrink, const mask& lanes,
) noexcept nogil


cdef void derivatives_in_x(
    real* out, int wanted, Scaled* rate, const real& x, const real& in_a, const real& in_x,
    const real& shrink,
) noexcept nogil:
    # d_x is shrink rate/x. The mixed derivative is in_a rate/x, and d_x_x is d_x in_x/x.
    divide(rate, x)
    if wanted & WANT_A_X:
        out[D_A_X] = product_of(rate[0], in_a)
    out[D_X] = product_of(rate[0], shrink)
    if wanted & WANT_X_X:
        multiply(rate, shrink)
        divide(rate, x)
        out[D_X_X] = choose(shrink == 0, 0.0, product_of(rate[0], in_x))


cdef void logarithm_derivatives(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& shrink, const mask& lanes,
) noexcept nogil:
    cdef bint regularise = is_share(row), lower = is_of_lower(row)
    cdef mask wants_lower = every_lane(lower), needed = lanes
    cdef Route route
    cdef Share share
    cdef LogTail tail
    if wanted & WANT_A:
        find_route(&route, regularise, a, x, wants_lower, lanes)
        if wanted == WANT_A:
            needed = route.other | route.uniform
    if wanted & WANT_VALUE and not regularise:
        tail_with_share(&tail.rate, &share, lower, plan, a, x, lanes)
        out[0] = value_or_log(tail.rate, True) if lower else upper_or_log(tail.rate, True)
    elif any_of(needed):
        find_share(&share, plan, a, x, needed)
        if wanted & WANT_VALUE:
            out[0] = share_from(row, share.exact, share.plain, is_lower(a, x))
    if wanted & WANT_A:
        tail_in_order(&tail, wanted, regularise, &route, &share, a, x)
        out[D_A], out[D_A_A] = tail.d_a, tail.d_a_a
    if wanted & WANT_ANY_X and any_of(lanes):
        tail_in_x(&tail, wanted, &route, &share, a, x, wants_lower, lanes)
        if not lower:
            tail.rate.factor = -tail.rate.factor
        derivatives_in_x(
            out, wanted, &tail.rate, x, -tail.mean, tail.curve, shrink if lower else <real>1
        )


cdef void share_derivatives(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& shrink, const mask& lanes,
) noexcept nogil:
    # P and Q have the same derivatives but for the sign, so they come from the route's own share.
    cdef real sign = 1 if row == GAMMA_P_ROW else -1, in_a = 0
    cdef Route route
    cdef Share share
    cdef Scaled size
    cdef LogTail tail
    find_share(&share, plan, a, x, lanes)
    cdef mask is_rest = differ(is_lower(a, x), every_lane(row == GAMMA_P_ROW))
    out[0] = choose(is_rest, 1 - share.plain, share.plain)
    if wanted & WANT_A:
        find_route(&route, True, a, x, every_lane(False), lanes)
        follow_route(&route, wanted, &share, a, x)
        in_a = share_in_order(&tail, wanted, &route, a, x)
        size = share.size
        if any_of(route.flipped):
            size = choose_scaled(route.flipped, unscaled(1 - share.plain), size)
        size.factor = size.factor * choose(route.lower, sign, -sign)
        out[D_A] = product_of(size, tail.d_a)
        if wanted & WANT_A_A:
            out[D_A_A] = product_of(size, tail.second)
    if wanted & WANT_ANY_X:
        if wanted & WANT_A_X:
            in_a = in_a + 1 / a
        divide(&share.size, sign * share.remainder)
        derivatives_in_x(out, wanted, &share.size, x, in_a, integrand_slope(a, x), shrink)


cdef void integral_derivatives(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& _, const mask& lanes,
) noexcept nogil:
    cdef bint lower = is_of_lower(row)
    cdef Wide log_x = shared_log(x)
    cdef Route route
    cdef Share share
    cdef Scaled size
    cdef LogTail tail
    if wanted & WANT_A:
        tail_with_share(&size, &share, lower, plan, a, x, lanes)
    else:
        size = either_tail(AS_GAMMA, lower, plan, a, x, log_x, lanes)
    out[0] = value_of(size)
    if wanted & WANT_A:
        find_route(&route, False, a, x, every_lane(lower), lanes)
        tail_in_order(&tail, wanted, False, &route, &share, a, x)
        balance(&size)
        out[D_A] = product_of(size, tail.d_a)
        if wanted & WANT_A_A:
            out[D_A_A] = product_of(size, tail.second)
    size.factor, size.exponent = 1 if lower else -1, log_power(a, x, log_x)
    derivatives_in_x(out, wanted, &size, x, log_x.high, integrand_slope(a, x), 1)


cdef void mend_edges(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& shrink, const mask& lanes,
) noexcept nogil:
    # Given the true order, this rescales the derivatives that have a pole at a = 0, and puts the
    # limits in the lanes outside `lanes`.
    cdef real[OUTPUTS] limits
    cdef int k
    if not is_share(row) or row == LOG_GAMMA_Q_ROW:
        for _ in range(2 if row == GAMMA_LOWER_ROW else 1):
            out[D_A], out[D_A_A] = out[D_A] / shrink, out[D_A_A] / shrink
        out[D_A_A] = out[D_A_A] / shrink
    out[0] = limits[0] = plain_value(row, plan, a, x)
    if row == LOG_GAMMA_UPPER_ROW and not wanted & WANT_VALUE:
        # At a = x = inf the value has no limit, but its derivative in a has.
        out[0] = choose((a == INFINITY) & (x == INFINITY), 0.0, out[0])
    tail_limits(limits, row, plan, a, x)
    for k in range(1, OUTPUTS):
        out[k] = choose(out[0] == out[0], choose(lanes, out[k], limits[k]), NAN)


cdef void mend_expint_edges(
    real* out, Function _row, GammaPlan* _plan, int _wanted, const real& _nu, const real& _x,
    const real& _shrink, const mask& _lanes,
) noexcept nogil:
    cdef int k
    for k in range(1, OUTPUTS):
        out[k] = choose(out[0] == out[0], out[k], NAN)


cdef real nu_method(const real& nu, const real& x) noexcept nogil:
    return order_method(1 - nu, x)


cdef inline void unsort(
    number* row, const uint8_t* places, number* spare, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(groups(n)):
        store(spare, i, load(row, i))
    for i in range(n):
        row[i] = spare[places[i]]


cdef void differentiate_tail(Function row, int wanted, void** rows, Py_ssize_t n) noexcept nogil:
    # Sorts the inputs by method, computes the `wanted` outputs, and puts each back in order. Called
    # through pointers, the steps are not inlined, and so do not add up on the stack.
    cdef Classifier classify = order_method if wanted & WANT_A else tail_method
    cdef Differentiator inside = share_derivatives if is_share(row) else integral_derivatives
    cdef Differentiator mend = mend_edges
    if is_logarithm(row):
        inside = logarithm_derivatives
    elif is_expint(row):
        classify = nu_method if wanted & WANT_A else expint_method
        inside, mend = expint_derivatives, mend_expint_edges

    cdef number[2][GROUPS * LANES] spare
    cdef uint8_t[BLOCK] places
    cdef const number* orders = <number*>rows[0]
    cdef const number* xs = <number*>rows[1]
    # As in by_method_unless_one, a single small order is not worth a sort at fixed order.
    cdef bint mixed = groups(n) > 1 and (
        wanted & WANT_A != 0 or fabs(orders[0]) > 2 or any_of(load(orders, 0) != orders[n - 1])
    )
    mixed = mixed and sort_by_method(classify, orders, xs, <number*>spare, places, n)
    if mixed:
        orders, xs = spare[0], spare[1]

    cdef GammaPlan[2] plans
    cdef HalfPlan halves
    cdef real[OUTPUTS] out
    cdef real order, a, x, shrink
    cdef mask lanes, tiny, positive = every_lane(is_share(row) or is_of_lower(row))
    cdef Py_ssize_t i
    cdef int k, count = 0
    forget(plans)
    forget(plans + 1)
    halves.a = NAN
    for i in range(groups(n)):
        a = order = load(orders, i)
        x, shrink = load(xs, i), 1
        lanes, tiny = is_ordinary(a, x), positive & (a < least_order())
        if rarely(tiny):
            lanes = lanes & (a >= 0)
            a, shrink = at_least(a, least_order()), at_most(magnitude(a) / least_order(), 1)
        inside(out, row, plans, wanted, a, x, shrink, lanes)
        if rarely(tiny | ~lanes):
            mend(out, row, plans, wanted, order, x, shrink, lanes)
        if wanted & WANT_VALUE and has_half_formula(row) and any_of(is_half_order(a)):
            # The value gets the bits that its own kernel gives.
            out[0] = choose(has_half_sum(a, x), half_order_value(row, &halves, a, x), out[0])
        count = 0
        for k in range(OUTPUTS):
            if wanted >> k & 1:
                store(<number*>rows[2 + count], i, out[k])
                count += 1
    for k in range(count if mixed else 0):
        unsort(<number*>rows[2 + k], places, spare[0], n)


cdef void tail_derivatives(Function row, Extent extent, void** rows, Py_ssize_t n) noexcept nogil:
    differentiate_tail(row, wanted_by(extent), rows, n)


cdef inline Function antiderivative(Function row) noexcept nogil:
    # The function that one of the _da functions differentiates.
    if row == GAMMA_P_DA_ROW:
        return GAMMA_P_ROW
    if row == LOG_GAMMA_P_DA_ROW:
        return LOG_GAMMA_P_ROW
    return LOG_GAMMA_Q_ROW if row == LOG_GAMMA_Q_DA_ROW else LOG_GAMMA_UPPER_ROW


cdef void order_slope(Function row, void** rows, Py_ssize_t n) noexcept nogil:
    differentiate_tail(antiderivative(row), WANT_A, rows, n)


cdef void slope_derivatives(Function row, Extent extent, void** rows, Py_ssize_t n) noexcept nogil:
    cdef int wanted = WANT_A + WANT_A_X + (0 if extent == AT_FIXED_ORDER else WANT_A_A)
    differentiate_tail(antiderivative(row), wanted, rows, n)
