# Moments of log s under the integrand between two limits, by Gauss-Legendre panels. Only the
# derivative rules call them.
#
# In log s the integrand is s^a exp(-s), which is log-concave with its peak at s = a. All is
# measured from the highest point between the limits, so a ratio or a mean keeps the digits that a
# quotient or a difference of the functions would lose.

cdef enum:
    # The panels end where the integrand has fallen by exp(-DEPTH).
    DEPTH = 50


cdef struct LogSums:
    real a
    real peak
    real steepness  # about 1 over the width in log s, which keeps the sums in range
    # Integrals in w = steepness log(s/peak), of the integrand over that at the peak, times:
    real mass  # 1
    real first  # w
    real spread  # the square of w less its mean
    real growth  # s/peak - 1


cdef real log_of_ratio(const real& x, const real& m) noexcept nogil:
    cdef real excess = choose(x == m, 0.0, (x - m) / m)
    cdef real far = collapse(wide_sum(shared_log(x), negated(shared_log(m))))
    return choose(magnitude(excess) < 0.5, log_one_plus(excess), far)


cdef inline real growth_at(real v) noexcept nogil:
    return expm1_from(lifted_exp(between(v, -exp_range(), exp_range()), 0, False))


cdef real log_height(const real& a, const real& m, const real& v, const real& rise) noexcept nogil:
    # The logarithm of the integrand at s = m + rise = m exp(v), over that at m.
    cdef real near = muladd(-m * v, polynomial(-v, TAYLOR + 2, TAYLOR_TERMS - 2), a - m) * v
    return choose(magnitude(v) < 1, near, choose(a == 0, 0.0, a * v) - rise)


cdef real panel_span(const real& a, const real& m, const real& whole, double way) noexcept nogil:
    # The step in log s from m, away from the peak: the whole, or as much of it as is above DEPTH.
    cdef real bound = <int>DEPTH / m + root(2 * <int>DEPTH / m)
    bound = any_log_one_plus(bound) if way > 0 else bound
    cdef real v = way * less_or_second(bound, at_most(way * whole, <int>DEPTH / magnitude(a - m)))
    # That may be too far, by up to twice the depth. Newton's step keeps to the same side.
    cdef real rise = m * growth_at(v)
    cdef real excess = log_height(a, m, v, rise) + <int>DEPTH
    return choose(excess < 0, v - excess / ((a - m) - rise), v)


cdef void add_panel(
    LogSums* sums, const real& m, const real& span, const real& level, const mask& lanes
) noexcept nogil:
    # From m, where the integrand's logarithm is `level`.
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

    # Into w, and then pooled with the panels before.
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
    # Below the first break exp(-s) is 1, and between two its bend is within reach of one panel.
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
    # The rounding of log(x/peak) counts times its factor, which must be no larger than a.
    cdef mask small = magnitude(sums.a) < 0.5
    cdef real height = log_height(
        choose(small, sums.a, sums.a - 1), sums.peak, log_of_ratio(x, sums.peak), x - sums.peak
    )
    cdef Wide exponent = wide_plus(negated(shared_log(choose(small, x, sums.peak))), height)
    return shared_exp_times(1, log_of(scaled(sums.steepness / sums.mass, exponent)))


cdef void gamma_moments(
    const number* orders, const number* starts, const number* ends, const number* points,
    number* rates, number* means, number* variances, number* growths, Py_ssize_t n,
) noexcept nogil:
    # At a point x: the integrand over the integral, the mean of log(s/x), the variance of log s,
    # and the mean of s/x - 1. The panels end too soon for the last, unless it is below about 1/4.
    cdef LogSums sums
    cdef real a, x0, x1, x, shrink, rate, mean, growth
    cdef mask lanes
    cdef Py_ssize_t i
    for i in range(groups(n)):
        a, x0, x1, x = load(orders, i), load(starts, i), load(ends, i), load(points, i)
        # From 0 at an order this small, log s is exponential with the mean -1/a.
        sums.a = choose((x0 == 0) & (a >= 0), at_least(a, 2.0**-300), a)
        shrink = choose(sums.a == a, 1.0, magnitude(a) / sums.a)
        sums.peak = between(sums.a, x0, x1)
        sums.steepness = finite(1 + magnitude(sums.a - sums.peak) + root(sums.peak))
        sums.mass = sums.first = sums.spread = sums.growth = 0
        lanes = is_ordinary(a, sums.peak) & (x0 < x1)
        add_side(&sums, x1, 1, lanes)
        add_side(&sums, x0, -1, lanes)
        # Elsewhere all the mass is at the peak.
        rate = choose(x == sums.peak, choose(x < INFINITY, INFINITY, 1.0), 0.0)
        rate = choose(lanes, choose(x < INFINITY, rate_at(&sums, x) * shrink, 0.0), rate)
        store(rates, i, choose((x == 0) & (a < 1), INFINITY, rate))
        shrink = shrink * sums.steepness
        mean = choose(lanes, sums.first / sums.mass / shrink, 0.0)
        store(means, i, log_of_ratio(sums.peak, x) + mean)
        store(variances, i, choose(lanes, sums.spread / sums.mass / shrink / shrink, 0.0))
        growth = choose(lanes, sums.growth / sums.mass, 0.0)
        store(growths, i, muladd(growth, sums.peak / x, (sums.peak - x) / x))
