# The regularised incomplete gamma functions P(a, x) and Q(a, x), and their logarithms.


cdef inline mask has_limit(real a, real x) noexcept nogil:
    # Whether P is defined here, if only as a limit. That excludes the corners a = x = 0 and
    # a = x = inf, where the limit depends on the path.
    return (a >= 0) & (x >= 0) & (a + x > 0) & (less_or_second(a, x) < INFINITY)


cdef inline mask p_vanishes(real a, real x) noexcept nogil:
    # For a point on the edge of the domain: whether P is 0 there. If not, Q is 0.
    return (x == 0) | (a == INFINITY)


cdef inline real share_at(
    Function row, GammaPlan* plan, real a, real x, mask wanted
) noexcept nogil:
    cdef mask lanes = is_ordinary(a, x) & (a > 0), lower = is_lower(a, x)
    cdef Scaled value = gamma_share(plan, a, x, lower, lanes & wanted, NULL)
    if rarely(~lanes):
        value = choose_scaled(lanes, value, unscaled(choose(has_limit(a, x), 0.0, NAN)))
        lower = (lanes & lower) | (~lanes & p_vanishes(a, x))
    return share_from(row, value, inlined_value(value), lower)


cdef real share_method(const real& a, const real& x) noexcept nogil:
    return choose(is_half_order(a), <int>NEAR_SERIES, tail_method(a, x))


cdef void share_formula(
    Function row, const number* orders, const number* xs, const number* _, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef HalfPlan halves
    cdef real a, x, value = 0
    cdef mask half
    cdef Py_ssize_t i
    forget(&plan)
    halves.a = NAN
    for i in range(groups(n)):
        a, x = load(orders, i), load(xs, i)
        half = has_half_sum(a, x)
        if SINGLE and row == LOG_GAMMA_P_ROW:
            half = half & has_normal_p(a, x)
        if any_of(half):
            value = half_order_value(row, &halves, a, x)
        if any_of(~half):
            value = choose(half, value, share_at(row, &plan, a, x, ~half))
        store(out, i, value)
