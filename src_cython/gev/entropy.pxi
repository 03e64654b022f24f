# The entropy Omega(p), which is the integral of the GEV quantile from 0 to p, and the dual entropy,
# which is the integral of the distribution function up to theta.
#
# Both need Gamma(a, t), and pass it log t in two words as well as t. Its factor t^a is then
# accurate even though t has been rounded, or has underflowed.


cdef real full_entropy(real xi) noexcept nogil:
    # Omega(1) = (Gamma(1 - xi) - 1)/xi, the distribution's mean. gamma_quotient covers
    # -2.5 <= xi <= 0.6 directly, and larger xi through Gamma(1 - xi) = Gamma(2 - xi)/(1 - xi).
    cdef mask high = xi > 0.6
    cdef real quotient = gamma_quotient(choose(high, 1 - xi, -xi))
    cdef real mean = choose(high, (1 / (1 - xi) + (quotient - 1)) / xi, 0 - quotient)
    cdef Scaled gamma
    if rarely(xi < -2.5):
        gamma = complete_gamma(at_least(-xi, 2.0))
        mean = choose(xi < -2.5, -1 / xi - shared_exp_times(gamma.factor, gamma.exponent), mean)
    return choose(xi >= 1, INFINITY, mean)


cdef void dual_entropy(
    const number* scores, const number* shapes, number* out, Py_ssize_t n
) noexcept nogil:
    # Gamma(-xi, t) inside the support, 0 below it, and theta - Omega(1) above it.
    cdef GammaPlan plan
    cdef Wide log_t
    cdef real theta, xi, t, value, mean, shape_of_mean = NAN
    cdef mask above, outside, beyond
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        theta = load(scores, i)
        xi = load(shapes, i)
        log_t = negated(transformed(theta, xi).u)
        plan_ahead(&plan.near, -xi)
        above = log_t.high == -INFINITY
        # 6.566 is about log 710. For xi >= -2 the result at a larger t is so small that the
        # accuracy contract (docs/accuracy.md) lets it be 0.
        outside = above | (log_t.high >= choose(xi < -2, INFINITY, 6.566))
        log_t = choose_wide(outside, wide(0, 0), log_t)
        t = exp_from(wide_exp(log_t, 0))
        beyond = ~(magnitude(log_t.high) < exp_range())
        if rarely(beyond):
            t = choose(beyond, shared_exp_times(1, log_t), t)
        if all_plain(-xi, t):
            value = plain_upper(AS_GAMMA, &plan, -xi, t, log_t)
        else:
            value = value_of(any_upper(AS_GAMMA, &plan, -xi, t, log_t))
        value = choose(outside, 0.0, value)
        if any_of(above):
            if any_of(xi != shape_of_mean):
                mean, shape_of_mean = full_entropy(xi), xi
            value = choose(above, theta - choose(theta < INFINITY, mean, 0.0), value)
        store(out, i, value)


cdef real entropy_gamma(
    GammaPlan* plan, const real& xi, const real& t, const Wide& log_t
) noexcept nogil:
    # The term that `entropy` subtracts: Gamma(-xi, t) for |xi| <= 1, and otherwise
    # -Gamma(1 - xi, t)/xi. The division by xi is done in the exponent, where it cannot underflow.
    cdef mask heavy = magnitude(xi) > 1
    cdef Scaled gamma = any_upper(AS_GAMMA, plan, choose(heavy, 1.0, 0.0) - xi, t, log_t)
    if any_of(heavy):
        gamma.exponent = choose_wide(
            heavy, wide_sum(gamma.exponent, negated(shared_log(magnitude(xi)))), gamma.exponent
        )
    return choose(xi > 1, -1.0, 1.0) * value_of(gamma)


cdef void entropy(
    const number* probabilities, const number* shapes, number* out, Py_ssize_t n
) noexcept nogil:
    # For |xi| <= 1 this is p F^-1(p) - Gamma(-xi, t), which is smooth through xi = 0. For larger
    # |xi| those two terms can both overflow, so it is (Gamma(1 - xi, t) - p)/xi instead.
    cdef GammaPlan plan
    cdef Wide t, log_t
    cdef real p, xi, value, gamma
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        p = load(probabilities, i)
        xi = load(shapes, i)
        t = t_from(wide_log(p))
        plan_ahead(&plan.near, -xi)
        log_t = log_of_wide(t)
        value = quantile_from(log_t, xi)
        if all_plain(2 * xi, t.high):
            gamma = plain_upper(AS_GAMMA, &plan, -xi, t.high, log_t)
        else:
            gamma = entropy_gamma(&plan, xi, t.high, log_t)
            value = choose(magnitude(xi) > 1, -1 / xi, value)
        # Gamma's factor exp(-t) was computed from t.high alone. Where that factor dominates,
        # correct it by exp(-t.low), which is 1 - t.low.
        gamma = gamma * choose(t.high > at_least(-xi, 1.0), 1 - t.low, 1.0)
        value = p * value - gamma
        if rarely((p == 0) | (p == 1)):
            value = choose(p == 0, 0.0, choose(p == 1, full_entropy(xi), value))
        store(out, i, choose(magnitude(xi) < INFINITY, value, NAN))
