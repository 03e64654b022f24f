# P and Q at the orders of chi-squared and Poisson tails, which are the multiples of 1/2. They need
# no logarithm, and every lane uses the same coefficients whatever its order. With a = m + h, where
# m is whole and h is 0 or 1/2, both are parts of one series (DLMF 8.4.10, 8.4.6, 8.7.1 and 8.8.11):
#
#     t_j = x^(j + h) exp(-x)/Gamma(j + h + 1),
#     P = the sum of t_j over j >= m,
#     Q = the sum of t_j over j < m, plus erfc(sqrt(x)) if h = 1/2.
#
# Every term is positive, so Q is accurate at any x.


cdef inline mask is_half_order(real a) noexcept nogil:
    return between((a + rounder(1)) - rounder(1), 0.5, HALF_END) == a


cdef inline mask has_half_sum(real a, real x) noexcept nogil:
    # In this range of x, neither P nor Q underflows in float64. In float32 they may, but the sum of
    # Q's terms does not overflow.
    cdef mask inside = is_half_order(a) & (x > 2.0**-24) & (x <= 680)
    return inside & ((x <= 200) | (a <= 18)) if SINGLE else inside


cdef inline mask has_normal_p(real a, real x) noexcept nogil:
    # Where has_half_sum, this ensures that P is a normal number in float32. At small x, P is near
    # x^a/Gamma(a + 1), and Gamma(a + 1) < 2^(3.7 a) up to HALF_END.
    return a * (octaves(x) - 3.7) > -120


cdef struct HalfPlan:
    # What depends only on a group's orders. The integers bound the lanes' values of m and `end`.
    real a
    real m
    real gamma  # Gamma(a)
    real end  # the first term that P leaves out, a multiple of four
    mask is_odd  # h = 1/2
    bint has_odd
    bint has_whole
    int least_m
    int most_m
    int most_end


cdef inline bint needs_p(Function row) noexcept nogil:
    # log Q needs P where Q is near 1.
    return row in (GAMMA_P_ROW, LOG_GAMMA_P_ROW, LOG_GAMMA_Q_ROW)


cdef inline bint has_half_formula(Function row) noexcept nogil:
    return needs_p(row) or row in (GAMMA_Q_ROW, GAMMA_UPPER_ROW, LOG_GAMMA_UPPER_ROW)


cdef inline void adopt_half_orders(HalfPlan* plan, Function row, real a) noexcept nogil:
    cdef int k
    plan.a, plan.m = a, ((a - 0.25) + rounder(0)) - rounder(0)
    plan.is_odd = plan.m < a
    plan.has_odd, plan.has_whole = any_of(plan.is_odd), any_of(~plan.is_odd)
    plan.least_m = plan.most_m = <int>first_lane(plan.m)
    if LANES > 1 and any_of(plan.m != plan.most_m):
        plan.least_m, plan.most_m = 0, (plan.most_m + 3) & ~3
        while any_of(plan.m > plan.most_m):
            plan.most_m += 4
    if needs_p(row):
        plan.most_end = in_fours(plan.m + median_terms(a), a == a, &plan.end)
    elif row != GAMMA_Q_ROW:
        plan.gamma = 0
        for k in range(max(2 * plan.least_m, 1), min(2 * plan.most_m + 2, 2 * HALF_END + 1)):
            plan.gamma = choose(a == 0.5 * k, HALF_GAMMA[k - 1], plan.gamma)


cdef inline real half_sum(
    const HalfPlan* plan, const number* c, real z, bint has_lower, mask lower
) noexcept nogil:
    # The sum of c[j] z^j over P's terms in the lanes `lower`, and over Q's in the others. It takes
    # four terms at a time, with z^4 in two words. A term then passes through a quarter as many
    # roundings as under Horner's rule.
    cdef int k, j = (plan.most_m + 3) & ~3
    if has_lower and any_of(lower):
        j = plan.most_end
    cdef Wide fourth = exact_product(z, z)
    fourth = wide_product(fourth, fourth)
    cdef real part, total = 0
    cdef mask wanted
    while j > 0:
        j -= 4
        if j >= plan.most_m:
            part = choose(lower & (plan.end > j), horner(z, c + j, 4), 0.0)
        elif j + 4 <= plan.least_m:
            part = horner(z, c + j, 4)
            part = choose(lower, 0.0, part) if has_lower else part
        else:
            part = 0
            for k in range(3, -1, -1):
                wanted = differ(plan.m > j + k, lower) if has_lower else plan.m > j + k
                part = muladd(part, z, choose(wanted, c[j + k], 0.0))
            part = choose(plan.end > j, part, 0.0) if has_lower else part
        total = muladd(total, fourth.high, muladd(total, fourth.low, part))
    return total


cdef inline real half_share(
    const HalfPlan* plan, real x, bint has_lower, mask lower, real* factor
) noexcept nogil:
    # P in the lanes `lower`, and Q in the others. `factor` receives exp(x) times that.
    cdef real z = x * 0.0625, total = 0, width, rest
    if plan.has_whole:
        total = half_sum(plan, WHOLE_SERIES, z, has_lower, lower)
    if plan.has_odd:
        width = root(x)
        rest = scaled_erfc(width, 2 / ROOT_TWO_PI, 0)
        rest = choose(lower, 0.0, rest) if has_lower else rest
        rest = muladd(half_sum(plan, HALF_SERIES, z, has_lower, lower), width, rest)
        total = choose(plan.is_odd, rest, total)
    factor[0] = total
    return total * exp_from(wide_exp(wide(-(at_most(x, 80) if SINGLE else x), 0), 0))


cdef real far_half_value(
    Function row, const HalfPlan* plan, const real& factor, const real& x
) noexcept nogil:
    # half_order_value where exp(-x) is out of float32's range. Q is below eps/4 there, so P is 1.
    if row == GAMMA_P_ROW:
        return 1
    cdef Scaled value = scaled(factor, wide(-x, 0))
    if row == GAMMA_UPPER_ROW or row == LOG_GAMMA_UPPER_ROW:
        value.exponent = wide_plus(shared_log(plan.gamma), -x)
    if row == LOG_GAMMA_Q_ROW or row == LOG_GAMMA_UPPER_ROW:
        return collapse(log_of(value))
    # The factor may be near overflow, which is more than value_of allows.
    cdef real result = value_of(rebalanced(value, -50))
    return 0 - result if row == LOG_GAMMA_P_ROW else result


cdef real half_order_value(
    Function row, HalfPlan* plan, const real& a, const real& x
) noexcept nogil:
    # P, Q, Gamma(a, x) or the logarithm of one of them, in the lanes has_half_sum. The plan serves
    # one `row`.
    if any_of(a != plan.a):
        adopt_half_orders(plan, row, choose(is_half_order(a), a, 1.0))
    cdef mask lower = x < a - 0.25
    cdef real factor, value
    if needs_p(row):
        value = half_share(plan, x, True, lower, &factor)
        value = share_from(row, unscaled(value), value, lower)
    else:
        value = at_most(half_share(plan, x, False, lower, &factor), 1)
        if row == GAMMA_UPPER_ROW:
            value = value * plan.gamma
        elif row == LOG_GAMMA_UPPER_ROW:
            value = shared_log(value * plan.gamma).high
    if SINGLE and rarely(x > 80):
        value = choose(x > 80, far_half_value(row, plan, factor, x), value)
    return value
