# Three private functions: the integrand x^(a - 1) exp(-x), the gamma density, which is the
# integrand divided by Gamma(a), and the density's derivative in a. Only the derivative rules for
# PyTorch and JAX, in gevcore/_formulas/, call them.


cdef real integrand_at(Function row, GammaPlan* plan, real a, const real& x) noexcept nogil:
    # Below least_order(), digamma could overflow, and the derivative has reached its limit
    # exp(-x)/x. So smaller orders are raised to that one.
    a = finite(at_least(a, least_order()) if row == GAMMA_DENSITY_DA_ROW else a)
    cdef Wide log_x = shared_log(x)
    cdef Scaled value = scaled(1, log_power(a, x, log_x))
    cdef mask lanes = is_ordinary(a, x)
    cdef real limit = choose((x == 0) & (a <= 1), choose(a == 1, 1.0, INFINITY), 0.0)
    if row != GAMMA_INTEGRAND_ROW:
        lanes = lanes & (a > 0)
        value = regularised(plan, value, a, x, lanes)
    if row == GAMMA_DENSITY_DA_ROW:
        value.factor = value.factor * log_less_digamma(log_x, a)
        limit = choose(limit > 0, -INFINITY, 0.0)
    value.exponent = normalised(wide_sum(value.exponent, negated(log_x)))
    return choose(lanes, shared_exp_times(value.factor, value.exponent), limit)


cdef void integrand_formula(
    Function row, const number* orders, const number* xs, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        store(out, i, integrand_at(row, &plan, load(orders, i), load(xs, i)))
