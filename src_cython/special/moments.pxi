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


cdef enum:
    # Further quantities to integrate. All but the first are only for second derivatives.
    FALL  # log(the integrand at the peak/the integrand at s)
    FALL_SQUARED
    GROWTH  # s/peak - 1
    FALL_BY_GROWTH
    SHRINKAGE  # 1 - peak/s
    DIVERGENCE  # steepness (s log(s/peak) - s + peak)/peak; it needs one panel, shorter than 1
    EXTRAS


cdef struct LogSums:
    real a
    real peak
    real gap  # a - peak; it may place the peak more finely than a float can
    real steepness  # about 1/(the integrand's width in log s); it keeps the sums in range
    # Each of these is an integral over w = steepness log(s/peak). Its integrand is the weight,
    # relative to that at the peak, times the quantity on the right.
    real mass  # 1
    real first  # w
    real spread  # (w - the mean of w)^2
    real[EXTRAS] extras
    bint twice  # whether the extras for second derivatives are wanted


cdef real log_of_ratio(const real& x, const real& m) noexcept nogil:
    cdef real excess = choose(x == m, 0.0, (x - m) / m)
    cdef mask far = ~(magnitude(excess) < 0.5)
    if not any_of(far):
        return log_one_plus(excess)
    cdef real difference = collapse(wide_sum(shared_log(x), negated(shared_log(m))))
    return choose(far, difference, log_one_plus(excess))


cdef inline real growth_at(real v) noexcept nogil:
    return expm1_from(lifted_exp(between(v, -exp_range(), exp_range()), 0, False))


cdef inline real exp_remainder(real v) noexcept nogil:
    # (exp(v) - 1 - v)/v^2, for |v| < 1.
    return polynomial(-v, TAYLOR + 2, TAYLOR_TERMS - 2)


cdef inline real inline_log_height(real a, real m, real gap, real v, real rise) noexcept nogil:
    # The logarithm of the integrand at s = m + rise = m exp(v), relative to that at m = a - gap.
    cdef real far = choose(a == 0, 0.0, a * v) - rise
    if not any_of(magnitude(v) < 1):
        return far
    return choose(magnitude(v) < 1, muladd(-m * v, exp_remainder(v), gap) * v, far)


cdef real log_height(
    const real& a, const real& m, const real& gap, const real& v, const real& rise
) noexcept nogil:
    return inline_log_height(a, m, gap, v, rise)


cdef real panel_span(
    const real& a, const real& m, const real& gap, const real& whole, const real& way
) noexcept nogil:
    # The length in log s of a panel that starts at m and leads away from the peak: upward if `way`
    # is 1, and downward if it is -1. It is `whole`, or less if the integrand falls by exp(-DEPTH)
    # sooner.
    cdef real bound = <int>DEPTH / m + root(2 * <int>DEPTH / m)
    bound = choose(way > 0, any_log_one_plus(bound), bound)
    cdef real v = way * less_or_second(bound, at_most(way * whole, <int>DEPTH / magnitude(gap)))
    # This estimate may overshoot, with a fall of up to twice DEPTH. One Newton step shortens it,
    # and by concavity cannot make it too short.
    cdef real rise = m * growth_at(v)
    cdef real excess = log_height(a, m, gap, v, rise) + <int>DEPTH
    return choose(excess < 0, v - excess / (gap - rise), v)


cdef void add_panel(
    LogSums* sums, const real& m, const real& gap, const real& span, const real& level,
    const mask& lanes,
) noexcept nogil:
    # Adds the panel that starts at m, where the integrand is exp(level) times that at the peak.
    cdef real[EXTRAS] extras
    cdef real mass = 0, mean = 0, spread = 0, excess = 0, v, height, share, growth, fall
    # The nodes are measured from about their mean, so that the variance does not cancel.
    cdef real node, middle = 1 / muladd(magnitude(span), magnitude(gap) + root(m), 2.0)
    cdef real ratio = m / sums.peak, start = (m - sums.peak) / sums.peak
    cdef int k
    for k in range(EXTRAS):
        extras[k] = 0
    for k in range(PANEL_POINTS):
        v = span * PANEL_NODES[k]
        if sums.twice or any_of(magnitude(v) >= 1):
            excess = growth_at(v)
        height = at_least(inline_log_height(sums.a, m, gap, v, m * excess), -exp_range())
        share = exp_from(lifted_exp(height, 0, False)) * PANEL_WEIGHTS[k]
        node = PANEL_NODES[k] - middle
        mass, mean = mass + share, muladd(share, node, mean)
        spread = muladd(share * node, node, spread)
        fall = -(level + height)
        extras[FALL] = muladd(share, fall, extras[FALL])
        if sums.twice:
            growth = muladd(excess, ratio, start)
            extras[FALL_SQUARED] = muladd(share * fall, fall, extras[FALL_SQUARED])
            extras[GROWTH] = muladd(share, growth, extras[GROWTH])
            extras[FALL_BY_GROWTH] = muladd(share * fall, growth, extras[FALL_BY_GROWTH])
            extras[SHRINKAGE] = muladd(share, growth / (1 + growth), extras[SHRINKAGE])
            growth = (1 + growth) * (v * sums.steepness) * v * exp_remainder(-v)
            extras[DIVERGENCE] = muladd(share, growth, extras[DIVERGENCE])
    spread, mean = spread - mean * (mean / mass), middle + mean / mass

    # Convert this panel's moments to the variable w, and pool them with those of earlier panels.
    cdef real width = span * sums.steepness
    cdef real scale = magnitude(width) * plain_exp(level)
    mean = muladd(mean, width, log_of_ratio(m, sums.peak) * sums.steepness)
    cdef real apart = choose(sums.mass > 0, mean - sums.first / sums.mass, 0.0)
    mass = mass * scale
    spread = spread * scale * width * width
    spread = spread + apart * apart * mass * (sums.mass / (sums.mass + mass))
    sums.mass = sums.mass + choose(lanes, mass, 0.0)
    sums.first = sums.first + choose(lanes, mass * mean, 0.0)
    sums.spread = sums.spread + choose(lanes, spread, 0.0)
    for k in range(EXTRAS):
        sums.extras[k] = sums.extras[k] + choose(lanes, scale * extras[k], 0.0)


cdef void add_side(LogSums* sums, const real& end, const real& way, mask lanes) noexcept nogil:
    # Adds the panels from the peak to `end`, starting a new one at each break. Below the first
    # break, exp(-s) is 1 to full precision. Between two breaks it curves little enough for one
    # panel.
    cdef double[3] breaks = [2.0**-58, 2.0**-5, 2.0]
    cdef real m = sums.peak, gap = sums.gap, level = 0, stop, whole
    cdef mask crosses
    cdef int k
    lanes = lanes & (way * m < way * end)
    while any_of(lanes):
        stop = end
        for k in range(3):
            crosses = differ(m < breaks[k], stop < breaks[k]) & (m != breaks[k])
            stop = choose(crosses, breaks[k], stop)
        whole = log_of_ratio(stop, m)
        add_panel(sums, m, gap, panel_span(sums.a, m, gap, whole, way), level, lanes)
        level, m, gap = level + log_height(sums.a, m, gap, whole, stop - m), stop, sums.a - stop
        lanes = lanes & (m != end) & (level > -<int>DEPTH)


cdef void start_sums(
    LogSums* sums, const real& a, const real& peak, const real& gap, bint twice
) noexcept nogil:
    cdef int k
    sums.a, sums.peak, sums.gap, sums.twice = a, peak, gap, twice
    sums.steepness = finite(1 + magnitude(gap) + root(peak))
    sums.mass = sums.first = sums.spread = 0
    for k in range(EXTRAS):
        sums.extras[k] = 0


cdef inline real mean_of(const LogSums* sums, int which) noexcept nogil:
    return sums.extras[which] / sums.mass


cdef inline mask is_steep(real a, real x) noexcept nogil:
    # Whether the integrand falls from x on, in panels that are short enough for SHRINKAGE.
    return (x >= a) & ((x > 2.0**-5) | (a < -3))


cdef struct LogMoments:
    # Moments of s under the normalised weight.
    real peak
    real rate  # peak^a exp(-peak), divided by the integral
    real offset  # the mean of log(s/peak)
    real variance  # the variance of log s
    real shrinkage  # the mean of 1 - peak/s, if `twice`


cdef LogMoments moments_between(
    const real& a, const real& x0, const real& x1, bint twice, const mask& lanes
) noexcept nogil:
    # It needs x0 < x1, and a >= 2^-300 if x0 is 0. Outside `lanes`, all the weight is at the peak.
    cdef LogMoments result
    cdef LogSums sums
    result.peak = between(a, x0, x1)
    start_sums(&sums, a, result.peak, a - result.peak, twice)
    # Most lanes have only one side, and the first call serves all of those.
    cdef mask rises = result.peak < x1
    add_side(&sums, choose(rises, x1, x0), choose(rises, 1.0, -1.0), lanes)
    add_side(&sums, x0, -1, lanes & rises)
    result.rate, result.shrinkage = sums.steepness / sums.mass, mean_of(&sums, SHRINKAGE)
    result.offset = choose(lanes, sums.first / sums.mass / sums.steepness, 0.0)
    result.variance = choose(lanes, sums.spread / sums.mass / sums.steepness / sums.steepness, 0.0)
    return result
