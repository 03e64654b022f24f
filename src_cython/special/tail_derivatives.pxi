# The kernels that differentiate the tails, the shares, their logarithms and the exponential
# integrals. A kernel computes a set of outputs, and an output has the same bits in every set.


cdef void logarithm_derivatives(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& shrink, const mask& lanes,
) noexcept nogil:
    cdef bint regularise = is_share(row), lower = is_of_lower(row)
    cdef mask wants_lower = every_lane(lower), needed = needs_share(wanted, a, x, wants_lower)
    cdef Share share
    cdef Scaled exact
    if row == LOG_GAMMA_Q_ROW:
        needed = needed | is_flipped(a, x)
    if wanted & WANT_VALUE and not regularise:
        exact = tail_with_share(&share, lower, plan, a, x, lanes)
        out[0] = value_or_log(exact, True) if lower else upper_or_log(exact, True)
    else:
        find_share(&share, plan, a, x, lanes & needed)
        if wanted & WANT_VALUE:
            out[0] = share_from(row, share.exact, share.plain, is_lower(a, x))
    cdef LogTail tail = log_tail(wanted, regularise, a, x, &share, wants_lower, lanes)
    out[D_A], out[D_A_A] = tail.d_a, tail.d_a_a
    if wanted & WANT_ANY_X:
        tail.rate.factor = tail.rate.factor if lower else -tail.rate.factor
        derivatives_in_x(out, wanted, &tail.rate, x, -tail.mean, tail.curve, shrink if lower else <real>1)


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


cdef void share_derivatives(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& shrink, const mask& lanes,
) noexcept nogil:
    # P and Q have the same derivatives but for the sign. They come from whichever is convenient.
    cdef Share share
    find_share(&share, plan, a, x, lanes)
    out[0] = share_from(GAMMA_P_ROW, share.exact, share.plain, differ(is_lower(a, x), every_lane(row == GAMMA_Q_ROW)))
    cdef real sign = 1 if row == GAMMA_P_ROW else -1, in_a = 0
    cdef mask flipped = is_flipped(a, x)
    cdef mask lower = is_lower(a, x) | flipped
    cdef Scaled size
    cdef LogTail tail
    if wanted & (WANT_A + WANT_A_A):
        add_order_derivatives(&tail, wanted & (WANT_A + WANT_A_A), True, a, x, &share, lower, lanes)
        size = choose_scaled(flipped, unscaled(1 - share.plain), share.size)
        size.factor = size.factor * choose(lower, sign, -sign)
        out[D_A] = product_of(size, tail.d_a)
        if wanted & WANT_A_A:
            out[D_A_A] = product_of(size, tail.second)
    if wanted & WANT_ANY_X:
        if wanted & WANT_A_X:
            in_a = log_less_digamma(x, a) + 1 / a
        divide(&share.size, sign * share.remainder)
        derivatives_in_x(out, wanted, &share.size, x, in_a, integrand_slope(a, x), shrink)


cdef void integral_derivatives(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const mask& lanes,
) noexcept nogil:
    cdef bint lower = is_of_lower(row)
    cdef Wide log_x = shared_log(x)
    cdef Scaled exact, size
    cdef Share share
    cdef LogTail tail
    if not wanted & WANT_A:
        exact = either_tail(AS_GAMMA, lower, plan, a, x, log_x, lanes)
    else:
        exact = tail_with_share(&share, lower, plan, a, x, lanes)
        add_order_derivatives(
            &tail, wanted & (WANT_A + WANT_A_A), False, a, x, &share, every_lane(lower), lanes
        )
        size = scaled(1, exact.exponent)
        multiply(&size, exact.factor)
        out[D_A] = product_of(size, tail.d_a)
        if wanted & WANT_A_A:
            out[D_A_A] = product_of(size, tail.second)
    out[0] = value_of(exact)
    size = scaled(1 if lower else -1, log_power(a, x, log_x))
    derivatives_in_x(out, wanted, &size, x, log_x.high, integrand_slope(a, x), 1)


cdef void tail_derivatives_at(
    real* out, Function row, GammaPlan* plan, int wanted, const real& order, const real& x
) noexcept nogil:
    cdef bint positive = is_share(row) or is_of_lower(row)
    cdef mask lanes = is_ordinary(order, x), tiny = every_lane(positive) & (order < least_order())
    cdef real a = order, shrink = 1
    if rarely(tiny):
        lanes = lanes & ~(tiny & (order < 0))
        a, shrink = at_least(order, least_order()), at_most(magnitude(order) / least_order(), 1)
    if is_logarithm(row):
        logarithm_derivatives(out, row, plan, wanted, a, x, shrink, lanes)
    elif is_share(row):
        share_derivatives(out, row, plan, wanted, a, x, shrink, lanes)
    else:
        integral_derivatives(out, row, plan, wanted, a, x, lanes)
    if rarely(tiny | ~lanes):
        mend_edges(out, row, plan, wanted, order, x, shrink, lanes)


cdef void mend_edges(
    real* out, Function row, GammaPlan* plan, int wanted, const real& a, const real& x,
    const real& shrink, const mask& lanes,
) noexcept nogil:
    # Rescales the derivatives that have a pole at a = 0, and puts the limits in the other lanes.
    cdef real[OUTPUTS] limits
    cdef int k
    if not is_share(row) or row == LOG_GAMMA_Q_ROW:
        for _ in range(2 if row == GAMMA_LOWER_ROW else 1):
            out[D_A], out[D_A_A] = out[D_A] / shrink, out[D_A_A] / shrink
        out[D_A_A] = out[D_A_A] / shrink
    out[0] = limits[0] = plain_value(row, a, x)
    if row == LOG_GAMMA_UPPER_ROW and not wanted & WANT_VALUE:
        # At a = x = inf the value has no limit, but its derivative in a has.
        out[0] = choose((a == INFINITY) & (x == INFINITY), 0.0, out[0])
    tail_limits(limits, row, plan, a, x)
    for k in range(1, OUTPUTS):
        out[k] = choose(lanes, out[k], limits[k])
    spread_nan(out)


cdef void spread_nan(real* out) noexcept nogil:
    cdef int k
    for k in range(1, OUTPUTS):
        out[k] = choose(out[0] == out[0], out[k], NAN)


cdef void differentiate_tail(Function row, int wanted, void** rows, Py_ssize_t n) noexcept nogil:
    cdef number[OUTPUTS][GROUPS * LANES] sorted_rows
    cdef uint8_t[BLOCK] places
    cdef const number* a = <number*>rows[0]
    cdef const number* x = <number*>rows[1]
    cdef number** outs = <number**>rows + 2
    cdef GammaPlan[2] plans
    cdef real[OUTPUTS] out
    cdef Py_ssize_t i
    cdef int k, count = 0
    cdef bint mixed = groups(n) > 1 and sort_by_method(
        nu_method if is_expint(row) else order_method, a, x, <number*>sorted_rows, places, n
    )
    if mixed:
        a, x = sorted_rows[0], sorted_rows[1]
    forget(plans)
    forget(plans + 1)
    for i in range(groups(n)):
        if is_expint(row):
            expint_derivatives_at(out, row, plans, wanted, load(a, i), load(x, i))
            spread_nan(out)
        else:
            tail_derivatives_at(out, row, plans, wanted, load(a, i), load(x, i))
        count = 0
        for k in range(OUTPUTS):
            if wanted >> k & 1:
                store(&sorted_rows[count][0] if mixed else outs[count], i, out[k])
                count += 1
    for k in range(count if mixed else 0):
        unsort(sorted_rows[k], places, outs[k], n)


cdef inline void unsort(
    const number* row, const uint8_t* places, number* out, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(n):
        out[i] = row[places[i]]


cdef real nu_method(const real& nu, const real& x) noexcept nogil:
    return order_method(1 - nu, x)


cdef void tail_derivatives(Function row, Extent extent, void** rows, Py_ssize_t n) noexcept nogil:
    differentiate_tail(row, wanted_by(extent), rows, n)


cdef inline Function antiderivative(Function row) noexcept nogil:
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
