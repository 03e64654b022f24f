# gamma_between: the integral of s^(a - 1) exp(-s) from x0 to x1, and its logarithm.
#
# It is a difference of two tails, unless the subtraction would lose more than two bits. In that
# case a fixed Gauss-Legendre rule in log s is used. The rule is enough because the integrand is
# log-concave in log s, so if the tails are that close, it changes little between the limits. The
# interval in log s can be long only if a is near 0, and then exp(-s) stays near 1 throughout.


cdef real close_integral(const real& a, const real& x0, const real& x1) noexcept nogil:
    # The integral divided by x0^a exp(-x0), by quadrature in v = log(s/x0). The limits of -50 and
    # 50 on the exponent take effect only where a is so large that the result has no correct digits
    # anyway.
    cdef real length = log_one_plus((x1 - x0) / x0)
    cdef real total = 0, v, exponent
    cdef int k
    for k in range(GAUSS_POINTS):
        v = length * GAUSS_NODES[k]
        exponent = between(muladd(-x0, expm1_from(lifted_exp(v, 0, False)), a * v), -50, 50)
        total = muladd(exp_from(lifted_exp(exponent, 0, False)), GAUSS_WEIGHTS[k], total)
    return total * length


cdef Scaled gamma_integral(
    GammaPlan* plan, const real& a, const real& x0, const real& x1, const mask& lanes
) noexcept nogil:
    # It needs x0 < x1. x1 may be infinite, and x0 may be 0 if a > 0. `lost` is the fraction that
    # the subtraction removes: from the larger tail, or from Gamma(a) if the limits lie on opposite
    # sides of the median.
    cdef Wide log_x0 = shared_log(x0)
    cdef mask has_first = lanes & (x0 > 0), has_second = lanes & (x1 < INFINITY)
    cdef mask first_lower = is_lower(a, x0) | (x0 == 0), lower = is_lower(a, x1)
    cdef mask across = lanes & first_lower & ~lower
    cdef Scaled first = gamma_tail(AS_GAMMA, plan, a, x0, log_x0, first_lower, has_first)
    cdef Scaled second = gamma_tail(AS_GAMMA, plan, a, x1, shared_log(x1), lower, has_second)
    cdef Scaled result = choose_scaled(lower, second, first)
    cdef real lost = value_of(scaled_quotient(choose_scaled(lower, first, second), result))
    cdef real below, above
    # `lost` is NaN if the exponents of both tails have overflowed.
    lost = choose(has_first & has_second & (lost == lost), lost, 0.0)
    if any_of(across):
        below = choose(has_first, value_of(regularised(plan, first, a, x0, across)), 0.0)
        above = choose(has_second, value_of(regularised(plan, second, a, x1, across)), 0.0)
        lost = choose(across, below + above, lost)
        result = choose_scaled(across, whole_gamma(plan, a), result)
    result.factor = result.factor * (1 - lost)
    cdef mask close = lanes & (lost > choose(across, 0.75, 0.6))
    if any_of(close):
        result = choose_scaled(
            close, scaled(close_integral(a, x0, x1), log_power(a, x0, log_x0)), result
        )
    return result


cdef void between_formula(
    Function row, const number* orders, const number* starts, const number* ends, number* out,
    Py_ssize_t n,
) noexcept nogil:
    cdef GammaPlan plan
    cdef Scaled value
    cdef real a, x0, x1, limit
    cdef mask lanes, vanishes
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        a, x0, x1 = load(orders, i), load(starts, i), load(ends, i)
        lanes = (magnitude(a) < INFINITY) & (x0 < x1) & ((x0 > 0) | ((x0 == 0) & (a > 0)))
        value = gamma_integral(&plan, a, x0, x1, lanes)
        if rarely(~lanes):
            vanishes = (x0 == x1) | ((a > 0) & (x1 <= 1)) | ((a < 0) & (x0 >= 1))
            limit = choose((a == a) & (x0 >= 0) & (x0 <= x1), choose(vanishes, 0.0, INFINITY), NAN)
            value = choose_scaled(lanes, value, unscaled(limit))
        store(out, i, value_or_log(value, row == LOG_GAMMA_BETWEEN_ROW))
