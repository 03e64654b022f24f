# The derivatives of x(a, y), the inverse of P, Q or Gamma(a, x).
#
# They follow implicitly from T, the logarithm of the smaller tail, which feels the rounding of x
# less than the tail itself does. With h = x T_x, U = -T_a/h, and log_tail.pxi's mean and curve,
#
#     x_a = x U,    |x_y| = x/(|h| tail),    x_yy = x_y^2 (x + 1 - a)/x,
#     x_ay = x_y (mean - U curve),    x_aa = x (2 U mean - U^2 curve - T_aa/h).
#
# For P and Q at a large order, x is near a + z sqrt(a), and the terms of x_aa cancel by a factor of
# a. So from a = 2, unless x is far above a, the "centred" forms take over. They use t = log(x/a),
# which hardly changes with a. Its derivative is a mean of the density's derivative at fixed t,
#
#     t_a = -S <b + E>/a,    b = a (exp(t) - 1 - t - log a + psi(a)).
#
# Here S = -1/h, <.> is a mean over the tail, and E is the fall in the logarithm of the integrand
# from x to s. Differentiating under the integral gives the other derivatives of t. The rounding of
# x is an error of sqrt(a) eps in z, so at a large order Newton's method first finds a - x to full
# precision.

cdef enum:
    # Above this order the centred forms give the first derivatives too, and a - x is refined.
    REFINED_START = 32


cdef struct RootTerms:
    real reach  # 1/|h|
    real velocity  # x_a
    real drift  # x_ay/x_y
    real bend  # x_aa
    real past_mode  # x + 1 - a


cdef real root_level(const real& y, const real& reach) noexcept nogil:
    # a log x - x at the root of Gamma(a, x) = y, with no error from the rounding of x.
    return collapse(wide_sum(shared_log(y), negated(shared_log(reach))))


cdef real log_of_root(
    const real& a, const real& x, const real& y, const real& reach
) noexcept nogil:
    # At a very negative order x is near 1, and has lost digits of log x.
    return choose((a < -8) & (x < 2), (root_level(y, reach) + x) / a, shared_log(x).high)


cdef void direct_terms(
    RootTerms* terms, bint regularise, Extent extent, GammaPlan* plan, const real& a, const real& x,
    const real& y, const mask& lower, const mask& lanes,
) noexcept nogil:
    cdef Share share
    find_share(&share, plan, a, x, lanes)
    cdef LogTail tail = log_tail(wanted_by(extent), regularise, a, x, &share, lower, lanes)
    terms.reach, terms.past_mode = 1 / value_of(tail.rate), (1 - a) + x
    if extent == AT_FIXED_ORDER:
        return
    if any_of(lanes & (a < -8)):
        tail.d_a = choose(a < -8, log_of_root(a, x, y, terms.reach) + tail.mean, tail.d_a)
    cdef real run = choose(lower, -terms.reach, terms.reach)
    terms.velocity = (x * run) * tail.d_a
    if extent == UP_TO_SECOND:
        terms.drift = muladd(-run * tail.d_a, tail.curve, tail.mean)
        terms.bend = muladd(terms.velocity, terms.drift + tail.mean, (x * run) * tail.d_a_a)


cdef void add_steep_terms(
    RootTerms* terms, const real& a, const real& x, const real& y, const mask& lanes
) noexcept nogil:
    # The second derivatives for Gamma(a, x) = y, where the integrand falls from x on. Their terms
    # cancel by a few bits, so all come from one quadrature, and share its errors.
    cdef LogSums sums
    start_sums(&sums, a, x, a - x, True)
    add_side(&sums, INFINITY, 1, lanes)
    cdef real reach = sums.mass / sums.steepness, mean = sums.first / sums.mass / sums.steepness
    cdef real log_x = log_of_root(a, x, y, reach), scale = x / sums.steepness
    cdef real drift = muladd(log_x + mean, (1 - a) * mean_of(&sums, SHRINKAGE), mean / reach)
    # At a large order x is near a log x, and those two terms cancel by a factor of log x. By parts,
    # the curve is a mean - <s log(s/x) - s + x>, and then a log x - x can be taken out. That mean
    # needs the integrand to fall by exp(-DEPTH) before s = e x.
    cdef real far = -mean * ((a - 1) + root_level(y, reach))
    far = muladd(log_x, scale * mean_of(&sums, DIVERGENCE), far)
    drift = reach * choose((a > 0) & (x > 2 * a) & (1.7 * x - a > 64), far, drift)
    cdef real bend = scale * (sums.spread / sums.mass / sums.steepness)
    bend = muladd((x * reach) * (log_x + mean), drift + mean, reach * bend)
    terms.drift, terms.bend = choose(lanes, drift, terms.drift), choose(lanes, bend, terms.bend)


cdef real centred_sums(
    LogSums* sums, const real& a, const real& x, const real& gap, const mask& lower, bint twice,
    const mask& lanes,
) noexcept nogil:
    # Integrates the tail from x = a - gap, and returns a (exp(t) - 1 - t).
    start_sums(sums, a, x, gap, twice)
    add_side(sums, choose(lower, 0.0, INFINITY), choose(lower, -1.0, 1.0), lanes)
    cdef real t = choose(magnitude(gap) < 0.5 * a, log_one_plus(-gap / a), log_of_ratio(x, a))
    return -log_height(a, a, 0, t, -gap)


cdef void add_centred_terms(
    RootTerms* terms, Extent extent, const real& a, const real& x, const real& share,
    const mask& lower, const mask& centred,
) noexcept nogil:
    cdef LogSums sums
    cdef real sign = choose(lower, -1.0, 1.0), ratio = x / a, gap = a - x
    cdef real centre = muladd(a, log_less_digamma(a, a), 1.0)  # a (log a - psi(a)), near 1/2
    cdef real level, run, miss, step, in_a, in_t, in_a_a, log_share
    cdef mask refined = centred & (a > <int>REFINED_START), lanes = refined
    if any_of(refined):
        log_share = shared_log(share).high
        # At such an order x says little about z, so start from the normal distribution.
        if rarely(a > 2.0**80):
            gap = choose(a > 2.0**80, -sign * normal_start(log_share) * root(a), gap)
    for _ in range(<int>MOST_STEPS):
        if not any_of(lanes):
            break
        level = centred_sums(&sums, a, x, gap, lower, False, lanes)
        run = sign * sums.mass / sums.steepness
        # By Stirling's formula, the share is |S| sqrt(a/(2 pi)) exp(-level - the correction).
        miss = shared_log(magnitude(run) * root(a) / ROOT_TWO_PI).high - stirling_correction(a)
        miss = miss - (log_share + level)
        in_a = -run * ((level - centre) + mean_of(&sums, FALL))
        terms.velocity = choose(lanes, muladd(ratio, in_a, ratio), terms.velocity)
        # The step in t is S miss, and dS/dt is -(gap S + 1).
        step = run * miss
        terms.reach = choose(lanes, magnitude(run - step * muladd(gap, run, 1.0)), terms.reach)
        gap = choose(lanes, gap - x * step, gap)
        lanes = lanes & (magnitude(miss) > 2.0**-28)
    if extent != UP_TO_SECOND:
        return

    level = centred_sums(&sums, a, x, gap, lower, True, centred) - centre
    run = sign * sums.mass / sums.steepness
    # These are a t_a, its derivative in t, and a^2 times the derivative of t_a in a at fixed t.
    in_a = -run * (level + mean_of(&sums, FALL))
    in_t = muladd(1 - level, mean_of(&sums, GROWTH), -mean_of(&sums, FALL_BY_GROWTH))
    in_t = run * muladd(-x, in_t, gap)
    in_a_a = muladd(polynomial(1 / a / a, TRIGAMMA, TRIGAMMA_TERMS), -1 / a, -0.5)
    in_a_a = run * (muladd(level, mean_of(&sums, FALL), mean_of(&sums, FALL_SQUARED)) + in_a_a)
    terms.drift = choose(centred, (1 + in_a + in_t) / a, terms.drift)
    terms.bend = choose(centred, ratio * (muladd(in_a, 2 + in_a + in_t, in_a_a) / a), terms.bend)
    terms.past_mode = choose(refined, 1 - gap, terms.past_mode)


cdef void put_root_limits(
    real* out, Function row, const real& a, const real& y, const mask& lower, const mask& lanes
) noexcept nogil:
    # Where x is 0 or infinite, or a is.
    cdef real[OUTPUTS] limits
    cdef real x = out[0], sign = 1 if row == GAMMA_P_INVERSE_ROW else -1, at_half = 0.5
    cdef mask central = (a == INFINITY) & (y > 0) & (y < 1)
    cdef int k
    # Far out, x is -log(the upper tail) + (a - 1) log x.
    if row == GAMMA_UPPER_INVERSE_ROW:
        limits[D_A], limits[D_X], limits[D_A_A] = INFINITY, -1 / magnitude(y), 0
        limits[D_A_X], limits[D_X_X] = choose(y == 0, -INFINITY, 0.0), 1 / y / y
    else:
        # In the `central` lanes it is a + z sqrt(a) + (z^2 - 1)/3.
        limits[D_A], limits[D_X] = choose(central, 1.0, INFINITY), sign * INFINITY
        limits[D_A_A], limits[D_A_X] = -trigamma(magnitude(a)), choose(central, 0.0, limits[D_X])
        limits[D_X_X] = choose(lower & (y != 0.5), -INFINITY, INFINITY)
        at_half = 0.25 * ROOT_TWO_PI * ROOT_TWO_PI
    # Near 0, 1/|x_y| is x^(a - 1)/Gamma(a), or x^(a - 1). `at_half` is x_yy there for a = 1/2.
    cdef real bend = power_at_zero(1 - 2 * a, choose(a > 1, -1.0, at_half))
    cdef mask at_zero = x == 0
    limits[D_A] = choose(at_zero, 0.0, limits[D_A])
    limits[D_X] = choose(at_zero, power_at_zero(1 - a, sign), limits[D_X])
    limits[D_A_A] = choose(at_zero, 0.0, limits[D_A_A])
    limits[D_A_X] = choose(at_zero, choose(a < 1, 0.0, sign * INFINITY), limits[D_A_X])
    limits[D_X_X] = choose(at_zero, choose(a == 1, 1.0, bend), limits[D_X_X])
    # At a = -inf, x is 1 whatever y is.
    for k in range(1, OUTPUTS):
        out[k] = choose(lanes, choose(x == 1, 0.0, limits[k]), out[k])


cdef void inverse_derivatives_at(
    real* out, Function row, Extent extent, GammaPlan* plan, const real* arguments
) noexcept nogil:
    cdef real x = out[0], a = arguments[0], y = arguments[1], tail = y, shrink = 1
    cdef bint regularise = row != GAMMA_UPPER_INVERSE_ROW
    cdef mask lanes = is_ordinary(a, x), lower = every_lane(False), centred = lower
    cdef RootTerms terms
    if regularise:
        tail = choose(y > 0.5, 1 - y, y)
        lower = differ(y > 0.5, every_lane(row == GAMMA_P_INVERSE_ROW))
        centred = lanes & (a >= 2) & (x < 3.5 * a)
        # Below the least order, a derivative has a factor 1/a for each time that it is taken in a.
        a, shrink = at_least(a, least_order()), at_most(a / least_order(), 1)
    terms.reach = terms.velocity = terms.drift = terms.bend = terms.past_mode = 0
    cdef mask direct = lanes & ~(centred & (a > <int>REFINED_START))
    if any_of(direct):
        direct_terms(&terms, regularise, extent, plan, a, x, tail, lower, direct)
    if any_of(centred):
        add_centred_terms(&terms, extent, a, x, tail, lower, centred)
    cdef mask steep = lanes & is_steep(a, x)
    if not regularise and extent == UP_TO_SECOND and any_of(steep):
        add_steep_terms(&terms, a, x, y, steep)

    cdef real reach = terms.reach if row == GAMMA_P_INVERSE_ROW else -terms.reach
    cdef Scaled slope = unscaled(1), mixed
    multiply(&slope, x)
    multiply(&slope, reach)
    divide(&slope, tail)
    out[D_A], out[D_X] = terms.velocity / shrink, value_of(slope)
    if extent == UP_TO_SECOND:
        mixed = slope
        divide(&mixed, shrink)
        out[D_A_A], out[D_A_X] = terms.bend / shrink / shrink, product_of(mixed, terms.drift)
        multiply(&slope, reach)
        divide(&slope, tail)
        out[D_X_X] = product_of(slope, terms.past_mode)
    if rarely(~lanes):
        put_root_limits(out, row, arguments[0], y, lower, ~lanes)


cdef void inverse_derivatives(
    Function row, Extent extent, void** rows, Py_ssize_t n
) noexcept nogil:
    cdef BlockFunction plain = gamma_upper_inverse_rows
    if row != GAMMA_UPPER_INVERSE_ROW:
        plain = gamma_p_inverse_rows if row == GAMMA_P_INVERSE_ROW else gamma_q_inverse_rows
    after_the_value(plain, inverse_derivatives_at, 2, row, extent, rows, n)
