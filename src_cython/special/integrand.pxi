# The integrand of the incomplete gamma functions, and its regularised form, for the derivatives.

cdef enum Weight:
    INTEGRAND  # x^(a - 1) exp(-x)
    DENSITY  # the integrand divided by Gamma(a)
    DENSITY_DA  # the density's derivative in a


cdef real integrand_at(Weight which, GammaPlan* plan, real a, const real& x) noexcept nogil:
    # Below least_order(), digamma could overflow, and the derivative has reached its limit
    # exp(-x)/x. So smaller orders are raised to that one.
    a = finite(at_least(a, least_order()) if which == DENSITY_DA else a)
    cdef Wide log_x = shared_log(x)
    cdef Scaled value = scaled(1, log_power(a, x, log_x))
    cdef mask lanes = is_ordinary(a, x)
    cdef real limit = choose((x == 0) & (a <= 1), choose(a == 1, 1.0, INFINITY), 0.0)
    if which != INTEGRAND:
        lanes = lanes & (a > 0)
        value = regularised(plan, value, a, x, lanes)
    if which == DENSITY_DA:
        value.factor = value.factor * log_less_digamma(log_x, a)
        limit = choose(limit > 0, -INFINITY, 0.0)
    value.exponent = normalised(wide_sum(value.exponent, negated(log_x)))
    return choose(lanes, shared_exp_times(value.factor, value.exponent), limit)
