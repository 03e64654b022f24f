# The entropy Omega(p), the integral of the quantile, and its dual, the integral of the CDF.
# Both hand the incomplete gamma function a logarithm of t in two words, so that its power
# of t is right where t has been rounded or has underflowed.


cdef real full_entropy(real xi) noexcept nogil:
    # Omega(1) = (Gamma(1 - xi) - 1)/xi, the distribution's mean.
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
    # Gamma(-xi, t), and theta - Omega(1) above the support.
    cdef GammaPlan plan
    cdef Scaled gamma
    cdef Wide log_t
    cdef real theta, xi, value, mean, shape_of_mean = NAN
    cdef mask above, outside
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        theta = load(scores, i)
        xi = load(shapes, i)
        log_t = negated(transformed(theta, xi).u)
        above = log_t.high == -INFINITY
        outside = above | (log_t.high == INFINITY)
        log_t = choose_wide(outside, wide(0, 0), log_t)
        gamma = upper_gamma(AS_GAMMA, &plan, -xi, exp_times(1, log_t), log_t)
        value = choose(outside, 0.0, value_of(gamma))
        if any_of(above):
            if any_of(xi != shape_of_mean):
                mean, shape_of_mean = full_entropy(xi), xi
            value = choose(above, theta - choose(theta < INFINITY, mean, 0.0), value)
        store(out, i, value)


cdef void entropy(
    const number* probabilities, const number* shapes, number* out, Py_ssize_t n
) noexcept nogil:
    # p F^-1(p) - Gamma(-xi, t) for |xi| <= 1, which is smooth through 0. Beyond, its two terms
    # overflow together, and (Gamma(1 - xi, t) - p)/xi serves.
    cdef GammaPlan plan
    cdef Scaled gamma
    cdef Wide t, log_t
    cdef real p, xi, a, value
    cdef mask heavy
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        p = load(probabilities, i)
        xi = load(shapes, i)
        heavy = magnitude(xi) > 1
        t = t_from(wide_log(p))
        log_t = log_of_wide(t)
        a = choose(heavy, 1.0, 0.0) - xi
        gamma = upper_gamma(AS_GAMMA, &plan, a, t.high, log_t)
        # The factor exp(-t) was taken from t's high word alone.
        gamma.factor = gamma.factor * choose(t.high > at_least(a, 1.0), 1 - t.low, 1.0)
        value = quantile_from(log_t, xi)
        if any_of(heavy):
            # The division by xi goes into the exponent, where it cannot underflow.
            gamma.exponent = choose_wide(
                heavy, wide_sum(gamma.exponent, negated(shared_log(magnitude(xi)))), gamma.exponent
            )
            value = choose(heavy, -1 / xi, value)
        value = muladd(choose(xi > 1, 1.0, -1.0), value_of(gamma), p * value)
        if rarely((p == 0) | (p == 1)):
            value = choose(p == 0, 0.0, choose(p == 1, full_entropy(xi), value))
        store(out, i, choose(magnitude(xi) < INFINITY, value, NAN))
