# The integrand of the incomplete gamma functions, and its regularised form, for the derivatives.

cdef enum Weight:
    INTEGRAND  # x^(a - 1) exp(-x)
    DENSITY  # the integrand divided by Gamma(a)


cdef real integrand_at(Weight which, GammaPlan* plan, real a, const real& x) noexcept nogil:
    a = finite(a)
    cdef Wide log_x = shared_log(x)
    cdef Scaled value = scaled(1, log_power(a, x, log_x))
    cdef mask lanes = is_ordinary(a, x)
    cdef real limit = choose((x == 0) & (a <= 1), choose(a == 1, 1.0, INFINITY), 0.0)
    if which != INTEGRAND:
        lanes = lanes & (a > 0)
        value = regularised(plan, value, a, x, lanes)
    value.exponent = normalised(wide_sum(value.exponent, negated(log_x)))
    return choose(lanes, shared_exp_times(value.factor, value.exponent), limit)
