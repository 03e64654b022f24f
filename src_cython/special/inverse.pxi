# The inverses in x of P, Q and Gamma(a, x).
#
# Each solves for the smaller tail, by Halley's method on its logarithm as a function of log x. That
# function is concave, and its derivatives are elementary. Most inputs take two steps. Here, as in
# gamma_share, a "share" is P or Q for a > 0, and Gamma(a, x) itself for a <= 0.

cdef enum:
    MOST_STEPS = 16


cdef real any_log_one_plus(const real& w) noexcept nogil:
    cdef Wide total = exact_sum(1, w)
    return shared_log(total.high).high + total.low / total.high


cdef inline real normal_start(real log_share) noexcept nogil:
    # Roughly, the z above which a standard normal variable has this share, which is at most 1/2.
    cdef real r = 2.0**0.5 * root(-log_share)
    return r - horner(1 / root(r), NORMAL, NORMAL_TERMS)


cdef real cube_root_start(const real& a, const real& log_share, const mask& lower) noexcept nogil:
    # A starting value from Wilson and Hilferty's approximation, that (x/a)^(1/3) is nearly normal.
    cdef real z = normal_start(log_share), spread = 1 / (3 * root(a))
    cdef real base = muladd(spread, choose(lower, -z, z) - spread, 1.0)
    return at_most(a * (base * base * base), LARGEST)


cdef real low_order_start(const real& a, const real& y, const real& log_y) noexcept nogil:
    # A starting value for Gamma(a, x) = y with a <= 1. It inverts Gamma(a) - x^a/a, which holds at
    # small x, or x^(a-1) exp(-x), which holds at large x. For a < -1/2 it uses the upper bound x^a
    # exp(-x)/-a instead.
    cdef real gap = gamma_quotient(at_least(a, -0.5)) - at_most(y, LARGEST)
    cdef real log_x = choose(magnitude(a * gap) < negligible(), gap, any_log_one_plus(a * gap) / a)
    cdef mask steep = a < -0.5
    cdef real logarithm = shared_log(choose(steep, -a, -log_y)).high
    cdef real depth = -log_y - logarithm
    cdef real x = plain_exp(choose(steep, depth / -a, log_x))
    return choose(
        steep, at_most(x, at_least(depth, 1.0)), choose(y > 0.3, x, muladd(a, logarithm, depth))
    )


cdef real first_guess(
    GammaPlan* plan, const real& a, const Wide& target, const mask& lower, const mask& lanes
) noexcept nogil:
    # The starting value. If it is below 2^-60, it is already the root to full precision.
    cdef real x = 0, log_x
    cdef Scaled gamma
    if any_of(lanes & (a > 1)):
        x = choose(a > 1, cube_root_start(a, target.high, lower), 0.0)
    cdef mask region = lanes & lower & (a < 2.0**20) & (8 * x < a)
    if any_of(region):
        # P < x^a/Gamma(1 + a), so solving that for x gives a lower bound on the root. Far below a,
        # that is the better start.
        gamma = whole_gamma(plan, a)
        log_x = collapse(log_of(scaled(a * gamma.factor, wide_sum(gamma.exponent, target)))) / a
        x = choose(region, at_least(plain_exp(log_x), x), x)
    region = lanes & ~lower & (a <= 1)
    if any_of(region):
        gamma = whole_gamma(plan, a)
        gamma.exponent = wide_sum(gamma.exponent, target)
        x = choose(region, low_order_start(a, value_of(gamma), log_of(gamma).high), x)
    return x


cdef real share_root(
    GammaPlan* plan, const real& a, const Wide& target, const mask& lower, mask lanes
) noexcept nogil:
    # The x at which the logarithm of the lower or upper share is `target`.
    cdef real x = first_guess(plan, a, target, lower, lanes)
    cdef real run, small, bend, step
    cdef Scaled value
    cdef mask computed, other
    # At such a huge order the starting value is already accurate, and the tails are so steep that a
    # step would be unreliable.
    lanes = lanes & ~((a > 2.0**90) & (magnitude(x - a) < 2.0**-30 * a))
    for _ in range(<int>MOST_STEPS):
        lanes = lanes & (x > 2.0**-1000) & (x < INFINITY)
        if not any_of(lanes):
            break
        computed = is_lower(a, x)
        value = gamma_share(plan, a, x, computed, lanes, &run)
        other = differ(computed, lower)
        if any_of(lanes & other):
            small = value_of(value)
            run = choose(other, run * (1 - small) / small, run)
            value = choose_scaled(other, unscaled(1 - small), value)
        # In log x, the logarithm of the share has the slope 1/run and the second derivative
        # bend/run. Far out in a tail the two terms of `bend` cancel, so its asymptotic form
        # x/(x - a) is used.
        run = choose(lower, run, -run)
        bend = (a - x) - 1 / run
        bend = choose(magnitude(bend) < 2.0**-24 * magnitude(a - x), x / (x - a), bend)
        step = run * collapse(wide_sum(target, negated(log_of(value))))
        step = between(step / between(muladd(0.5 * step, bend, 1.0), 0.5, 2), -2, 2)
        x = choose(lanes, muladd(x, expm1_from(lifted_exp(step, 0, False)), x), x)
        # The relative error after this step is below |step|^3 (1 + x + bend^2)/4.
        step = magnitude(step)
        lanes = lanes & (step > 2 * EPSILON) & (
            step * step * step * muladd(bend, bend, 1 + x) > 0.5 * EPSILON
        )
    return x


cdef real p_inverse_method(const real& a, const real& p) noexcept nogil:
    # The root is not known yet, so classify by x = a and by the root's side of the median.
    return method_for(a, a, p < 0.5)


cdef real q_inverse_method(const real& a, const real& q) noexcept nogil:
    return method_for(a, a, q > 0.5)


cdef real upper_inverse_method(const real& a, const real& y) noexcept nogil:
    return upper_method(a, choose(y > 1, 0.125, choose(y > 0.01, 1.0, 4.0)))


cdef void share_inverse_formula(
    Function row, const number* orders, const number* shares, const number* _, number* out,
    Py_ssize_t n,
) noexcept nogil:
    cdef GammaPlan plan
    cdef Wide target
    cdef real a, given, smaller, x, limit
    cdef mask lanes, lower
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        a, given = load(orders, i), load(shares, i)
        smaller = choose(given > 0.5, 1 - given, given)
        lower = given > 0.5
        if row == GAMMA_P_INVERSE_ROW:
            lower = ~lower
        lanes = is_ordinary(a, smaller) & (a > 0)
        target = shared_log(smaller)
        x = share_root(&plan, a, target, lower, lanes & (a != 1))
        if any_of(a == 1):
            # Here Q is exp(-x).
            x = choose(a == 1, -choose(lower, log_one_plus(-smaller), target.high), x)
        if rarely(~lanes):
            limit = choose(smaller == 0, choose(lower, 0.0, INFINITY), magnitude(a))
            x = choose(lanes, x, choose((a >= 0) & (smaller >= 0), limit, NAN))
        store(out, i, x)


cdef void share_inverses(
    Function row, const number* a, const number* shares, number* out, Py_ssize_t n
) noexcept nogil:
    cdef Classifier classify = p_inverse_method if row == GAMMA_P_INVERSE_ROW else q_inverse_method
    by_method_unless_one(a[0] > 2, share_inverse_formula, classify, row, a, shares, out, n)


cdef void upper_inverse_formula(
    Function _row, const number* orders, const number* values, const number* _, number* out,
    Py_ssize_t n,
) noexcept nogil:
    cdef GammaPlan plan
    cdef Scaled gamma
    cdef Wide target
    cdef real a, y, p, top, x, limit
    cdef mask lanes, lower, possible
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        a, y = load(orders, i), load(values, i)
        gamma = whole_gamma(&plan, a)
        top = choose((a > 0) & (a < INFINITY), value_of(gamma), INFINITY)
        target = normalised(wide_sum(shared_log(y), negated(log_of(gamma))))
        lanes = is_ordinary(a, y) & (y < top) & (target.high > -INFINITY)
        lower = (a > 0) & (target.high > -LN2)
        if any_of(lanes & lower):
            p = choose(top < INFINITY, (top - y) / top, 1 - plain_exp(target.high))
            target = choose_wide(lower, shared_log(p), target)
        x = share_root(&plan, a, target, lower, lanes)
        if rarely(~lanes):
            # A y just below the true Gamma(a) may exceed the computed one, so allow 4 eps.
            possible = (a == a) & (y >= 0) & (y <= top * (1 + 4 * EPSILON))
            limit = choose((y >= top) & (a < INFINITY), 0.0, INFINITY)
            limit = choose((a == -INFINITY) & (y > 0) & (y < INFINITY), 1.0, limit)
            x = choose(lanes, x, choose(possible, limit, NAN))
        store(out, i, x)
