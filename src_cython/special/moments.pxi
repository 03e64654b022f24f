# Moments of log s under the weight s^(a - 1) exp(-s) between two limits. The derivatives use them.
# The range is split into panels, with a Gauss-Legendre rule on each.
#
# As a function of log s, the integrand is s^a exp(-s), which is log-concave and largest at s = a.
# Everything is measured relative to the "peak", the highest point between the limits. A ratio or a
# mean then keeps the digits that it would lose as a quotient or a difference of incomplete gamma
# functions.

cdef enum:
    # The panels end where the integrand has fallen to exp(-DEPTH) of its peak.
    DEPTH = 50


cdef struct LogSums:
    real a
    real peak
    real steepness  # about 1/(the integrand's width in log s); it keeps the sums in range
    # Each of these is an integral over w = steepness log(s/peak). Its integrand is the weight,
    # relative to that at the peak, times the quantity on the right.
    real mass  # 1
    real first  # w
    real spread  # (w - the mean of w)^2
    real growth  # s/peak - 1


cdef real log_of_ratio(const real& x, const real& m) noexcept nogil:
    cdef real excess = choose(x == m, 0.0, (x - m) / m)
    cdef real far = collapse(wide_sum(shared_log(x), negated(shared_log(m))))
    return choose(magnitude(excess) < 0.5, log_one_plus(excess), far)


cdef inline real growth_at(real v) noexcept nogil:
    return expm1_from(lifted_exp(between(v, -exp_range(), exp_range()), 0, False))


cdef real log_height(const real& a, const real& m, const real& v, const real& rise) noexcept nogil:
    # The logarithm of the integrand at s = m + rise = m exp(v), relative to that at m.
    cdef real near = muladd(-m * v, polynomial(-v, TAYLOR + 2, TAYLOR_TERMS - 2), a - m) * v
    return choose(magnitude(v) < 1, near, choose(a == 0, 0.0, a * v) - rise)


cdef real panel_span(const real& a, const real& m, const real& whole, double way) noexcept nogil:
    # The length in log s of a panel that starts at m and leads away from the peak: upward if `way`
    # is 1, and downward if it is -1. It is `whole`, or less if the integrand falls by exp(-DEPTH)
    # sooner.
    cdef real bound = <int>DEPTH / m + root(2 * <int>DEPTH / m)
    bound = any_log_one_plus(bound) if way > 0 else bound
    cdef real v = way * less_or_second(bound, at_most(way * whole, <int>DEPTH / magnitude(a - m)))
    # This estimate may overshoot, with a fall of up to twice DEPTH. One Newton step shortens it,
    # and by concavity cannot make it too short.
    cdef real rise = m * growth_at(v)
    cdef real excess = log_height(a, m, v, rise) + <int>DEPTH
    return choose(excess < 0, v - excess / ((a - m) - rise), v)


cdef void add_panel(
    LogSums* sums, const real& m, const real& span, const real& level, const mask& lanes
) noexcept nogil:
    # Adds the panel that starts at m, where the integrand is exp(level) times that at the peak.
    cdef real[PANEL_POINTS] shares
    cdef real mass = 0, mean = 0, spread = 0, growth = 0, v, excess, height
    cdef int k
    for k in range(PANEL_POINTS):
        v = span * PANEL_NODES[k]
        excess = growth_at(v)
        height = at_least(log_height(sums.a, m, v, m * excess), -exp_range())
        shares[k] = exp_from(lifted_exp(height, 0, False)) * PANEL_WEIGHTS[k]
        mass, mean = mass + shares[k], muladd(shares[k], PANEL_NODES[k], mean)
        growth = muladd(shares[k], excess, growth)
    mean = mean / mass
    for k in range(PANEL_POINTS):
        spread = muladd(shares[k] * (PANEL_NODES[k] - mean), PANEL_NODES[k] - mean, spread)
    growth = muladd(growth, m / sums.peak, mass * ((m - sums.peak) / sums.peak))

    # Convert this panel's moments to the variable w, and pool them with those of earlier panels.
    cdef real width = span * sums.steepness
    cdef real scale = magnitude(width) * plain_exp(level)
    mean = muladd(mean, width, log_of_ratio(m, sums.peak) * sums.steepness)
    cdef real gap = choose(sums.mass > 0, mean - sums.first / sums.mass, 0.0)
    mass = mass * scale
    spread = spread * scale * width * width + gap * gap * mass * (sums.mass / (sums.mass + mass))
    sums.mass = sums.mass + choose(lanes, mass, 0.0)
    sums.first = sums.first + choose(lanes, mass * mean, 0.0)
    sums.spread = sums.spread + choose(lanes, spread, 0.0)
    sums.growth = sums.growth + choose(lanes, scale * growth, 0.0)


cdef void add_side(LogSums* sums, const real& end, double way, mask lanes) noexcept nogil:
    # Adds the panels from the peak to `end`, starting a new one at each break. Below the first
    # break, exp(-s) is 1 to full precision. Between two breaks it curves little enough for one
    # panel.
    cdef double[3] breaks = [2.0**-58, 2.0**-5, 2.0]
    cdef real m = sums.peak, level = 0, stop, whole
    cdef mask crosses
    cdef int k
    lanes = lanes & (way * m < way * end)
    while any_of(lanes):
        stop = end
        for k in range(3):
            crosses = differ(m < breaks[k], stop < breaks[k]) & (m != breaks[k])
            stop = choose(crosses, breaks[k], stop)
        whole = log_of_ratio(stop, m)
        add_panel(sums, m, panel_span(sums.a, m, whole, way), level, lanes)
        level, m = level + log_height(sums.a, m, whole, stop - m), stop
        lanes = lanes & (m != end) & (level > -<int>DEPTH)


cdef real rate_at(const LogSums* sums, const real& x) noexcept nogil:
    # x^(a - 1) exp(-x), divided by the integral. The rounding error of log(x/peak) is multiplied by
    # the power a - 1, which is much larger than |a| if a is near 0. So for |a| < 1/2 the power a is
    # used, and the division by x is done separately.
    cdef mask small = magnitude(sums.a) < 0.5
    cdef real height = log_height(
        choose(small, sums.a, sums.a - 1), sums.peak, log_of_ratio(x, sums.peak), x - sums.peak
    )
    cdef Wide exponent = wide_plus(negated(shared_log(choose(small, x, sums.peak))), height)
    return shared_exp_times(1, log_of(scaled(sums.steepness / sums.mass, exponent)))


cdef struct LogMoments:
    # Moments of s under the normalised weight, relative to a point x.
    real rate  # the integrand at x, divided by the integral
    real mean_log  # the mean of log(s/x)
    real variance  # the variance of log s
    real mean_growth  # the mean of s/x - 1; above about 1/4 the panels end too soon for it


cdef LogMoments gamma_moments(
    const real& a, const real& x0, const real& x1, const real& x, const mask& wanted
) noexcept nogil:
    # The moments between x0 and x1. The lanes outside `wanted` cost nothing, and are meaningless.
    cdef LogMoments result
    cdef LogSums sums
    # If x0 = 0 and a < 2^-300, log s has an exponential distribution with the mean -1/a. So work at
    # a = 2^-300, and rescale the results by `shrink`.
    sums.a = choose((x0 == 0) & (a >= 0), at_least(a, 2.0**-300), a)
    cdef real shrink = choose(sums.a == a, 1.0, magnitude(a) / sums.a)
    sums.peak = between(sums.a, x0, x1)
    sums.steepness = finite(1 + magnitude(sums.a - sums.peak) + root(sums.peak))
    sums.mass = sums.first = sums.spread = sums.growth = 0
    cdef mask lanes = wanted & is_ordinary(a, sums.peak) & (x0 < x1)
    add_side(&sums, x1, 1, lanes)
    add_side(&sums, x0, -1, lanes)
    # Outside `lanes`, as where x0 = x1, all the weight is at the peak.
    cdef real rate = choose(x == sums.peak, choose(x < INFINITY, INFINITY, 1.0), 0.0)
    rate = choose(lanes, choose(x < INFINITY, rate_at(&sums, x) * shrink, 0.0), rate)
    result.rate = choose((x == 0) & (a < 1), INFINITY, rate)
    shrink = shrink * sums.steepness
    cdef real mean = choose(lanes, sums.first / sums.mass / shrink, 0.0)
    result.mean_log = log_of_ratio(sums.peak, x) + mean
    result.variance = choose(lanes, sums.spread / sums.mass / shrink / shrink, 0.0)
    cdef real growth = choose(lanes, sums.growth / sums.mass, 0.0)
    result.mean_growth = muladd(growth, sums.peak / x, (sums.peak - x) / x)
    return result
