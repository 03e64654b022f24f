# The derivatives of gamma_between and of its logarithm.
#
# In the order they are moments of log s between the limits, from moments.pxi. In a limit x they
# follow from the `rate` there. That is the integrand at x, which for the logarithm is divided by
# the integral. With the sign - for x0 and + for x1, and the parts in brackets for the logarithm,
#
#     d_x = sign rate,    d_a_x = d_x (log x [- the mean of log s]),
#     d_x_x = d_x curve/x,    curve = a - 1 - x [- x d_x].
#
# Where the weight lies close to x, the terms of `curve` cancel. There it is found by parts, as
# (a - 1) times the mean of 1 - x/s, plus x times the derivative in the other limit.

cdef enum:
    # The places of the outputs. Those for x1 follow those for x0, but for the last.
    IN_A = 1
    IN_X0 = 2
    IN_A_A = 4
    IN_A_X0 = 5
    IN_X0_X0 = 7
    IN_X0_X1 = 8
    IN_X1_X1 = 9


cdef real power_at_zero(const real& power, const real& factor) noexcept nogil:
    # The limit of factor x^power, as x falls to 0. The factor is not 0, though it may have
    # underflowed.
    cdef real unbounded = or_bits(and_bits(factor, -0.0), INFINITY)
    return choose(power > 0, 0.0, choose(power == 0, factor, unbounded))


cdef void put_limit_at_zero(
    real* out, int side, const real& a, const real& x, const real& factor, bint as_log
) noexcept nogil:
    # Mends the lanes where x is 0. Near there, the rate is factor (x^(a - 1) - x^a).
    cdef mask lanes = x == 0
    cdef real signed_factor = factor if side else -factor
    cdef real bend = power_at_zero(a - 2, choose(a > 1, signed_factor, -signed_factor))
    bend = choose(a == 1, factor * (1 - factor) if as_log else -signed_factor, bend)
    cdef real mixed = choose(a > 1, 0.0, -INFINITY if side else INFINITY)
    out[IN_X0 + side] = choose(lanes, power_at_zero(a - 1, signed_factor), out[IN_X0 + side])
    out[IN_A_X0 + side] = choose(lanes, mixed, out[IN_A_X0 + side])
    out[IN_X0_X0 + 2 * side] = choose(lanes, bend, out[IN_X0_X0 + 2 * side])


cdef void integral_in_limits(
    real* out, Extent extent, const real& a, const real* limits
) noexcept nogil:
    cdef Scaled rate
    cdef Wide log_x
    cdef real x, bend
    cdef int side
    out[IN_X0_X1] = 0
    for side in range(2):
        x, log_x = limits[side], shared_log(limits[side])
        rate = scaled(1 if side else -1, log_power(finite(a), x, log_x))
        rate = choose_scaled(x < INFINITY, rate, unscaled(0))
        divide(&rate, x)
        out[IN_X0 + side] = value_of(rate)
        if extent == UP_TO_SECOND:
            out[IN_A_X0 + side] = product_of(rate, finite(log_x.high))
            divide(&rate, x)
            bend = product_of(rate, finite(integrand_slope(a, finite(x))))
            out[IN_X0_X0 + 2 * side] = choose(
                magnitude(a) < INFINITY, bend, times_unless_zero(bend, INFINITY)
            )
        if rarely(x == 0):
            put_limit_at_zero(out, side, a, x, 1, False)


cdef Wide log_power_from(
    const real& a, const real& peak, const real& x, const real& v
) noexcept nogil:
    # log_height at x = peak exp(v), in two words where v is large.
    cdef Wide far = wide_times(wide_sum(shared_log(x), negated(shared_log(peak))), a)
    far = normalised(wide_sum(far, exact_sum(peak, -x)))
    return choose_wide(magnitude(v) < 1, wide(log_height(a, peak, a - peak, v, x - peak), 0), far)


cdef void logarithm_in_limits(
    real* out, Extent extent, const real& a, const real* limits, const LogMoments* moments,
    const real& shrink,
) noexcept nogil:
    cdef Scaled[2] rates
    cdef Scaled rate
    cdef real[2] logs
    cdef real x, curve, factor, peak = moments.peak
    cdef mask steep
    cdef int side
    for side in range(2):
        x, logs[side] = limits[side], log_of_ratio(limits[side], peak)
        rate = scaled(1 if side else -1, log_power_from(a, peak, x, logs[side]))
        multiply(&rate, moments.rate)
        divide(&rate, x)
        rates[side] = choose_scaled(is_ordinary(a, x), rate, unscaled(0))
        out[IN_X0 + side] = product_of(rates[side], shrink)
    for side in range(2 if extent == UP_TO_SECOND else 0):
        x, rate = finite(limits[side]), rates[side]
        out[IN_A_X0 + side] = product_of(rate, finite(logs[side] - moments.offset))
        # Where the panels are too long for `shrinkage`, little cancels.
        if side:
            steep = a - x > 4
        else:
            steep = is_steep(a, x)
        curve = choose(
            steep,
            muladd(a - 1, moments.shrinkage, product_of(rates[1 - side], x)),
            finite(integrand_slope(a, x)) - product_of(rate, x),
        )
        multiply(&rate, shrink)
        divide(&rate, x)
        out[IN_X0_X0 + 2 * side] = product_of(rate, curve)
    if extent == UP_TO_SECOND:
        rate = scaled(rates[0].factor, normalised(wide_sum(rates[0].exponent, rates[1].exponent)))
        out[IN_X0_X1] = choose(rate.factor == 0, 0.0, product_of(rate, -rates[1].factor))
    if rarely(limits[0] == 0):
        factor = value_of(scaled(moments.rate, negated(log_power(a, peak, shared_log(peak)))))
        put_limit_at_zero(out, 0, a, limits[0], factor, True)
        out[IN_X0_X1] = choose(
            (limits[0] == 0) & (limits[1] < INFINITY) & (a <= 1),
            choose(a < 1, INFINITY, factor * out[IN_X0 + 1]),
            out[IN_X0_X1],
        )


cdef void put_point_mass(
    real* out, const real& a, const real* limits, const real& peak, const mask& lanes
) noexcept nogil:
    # The limits of the logarithm's derivatives where all the weight is at the peak: the interval is
    # empty, a is infinite, or the integral diverges at 0.
    cdef mask here, empty = limits[0] == limits[1]
    cdef real sign, steep = choose(peak < INFINITY, INFINITY, 0.0)
    cdef int side
    for side in range(2):
        here = limits[side] == peak
        sign = 1 if side else -1
        out[IN_X0 + side] = choose(
            lanes, choose(here, sign * at_least(steep, 1), 0.0), out[IN_X0 + side]
        )
        out[IN_A_X0 + side] = choose(
            lanes, choose(here, choose(empty, 0.5, 1.0) / magnitude(peak), 0.0), out[IN_A_X0 + side]
        )
        out[IN_X0_X0 + 2 * side] = choose(
            lanes, choose(here, choose(empty, -steep, -sign * steep), 0.0), out[IN_X0_X0 + 2 * side]
        )
    out[IN_X0_X1] = choose(lanes, choose(empty, steep, 0.0), out[IN_X0_X1])


cdef void between_derivatives_at(
    real* out, Function row, Extent extent, GammaPlan* _, const real* arguments
) noexcept nogil:
    cdef real order = arguments[0]
    cdef const real* limits = arguments + 1
    if row == GAMMA_BETWEEN_ROW:
        integral_in_limits(out, extent, order, limits)
        if extent == AT_FIXED_ORDER:
            return
    # If x0 = 0 and a is tiny, log s has an exponential distribution with the mean -1/a. So work at
    # the least order, and rescale by powers of `shrink`.
    cdef mask from_zero = (limits[0] == 0) & (limits[1] > 0) & (order >= 0)
    cdef real a = choose(from_zero, at_least(order, least_order()), order)
    cdef real shrink = choose(a == order, 1.0, magnitude(order) / a)
    cdef mask lanes = is_ordinary(a, between(a, limits[0], limits[1])) & (limits[0] < limits[1])
    cdef bint as_log = row == LOG_GAMMA_BETWEEN_ROW
    cdef LogMoments moments = moments_between(
        a, limits[0], limits[1], as_log and extent == UP_TO_SECOND, lanes
    )
    cdef Wide log_peak = shared_log(moments.peak)
    cdef real mean = collapse(wide_plus(log_peak, moments.offset)) / shrink
    cdef real variance = moments.variance / shrink / shrink
    cdef Scaled integral
    if as_log:
        out[IN_A], out[IN_A_A] = mean, variance
        logarithm_in_limits(out, extent, a, limits, &moments, shrink)
        if rarely(~lanes):
            # Next to x0 = 0 at a negative order, log(s/x0) is an exponential variable.
            out[IN_A_A] = choose((limits[0] == 0) & (a < 0), 1 / (a * a), variance)
            put_point_mass(out, a, limits, moments.peak, ~lanes)
        return
    integral = scaled(1, log_power(a, moments.peak, log_peak))
    divide(&integral, moments.rate * shrink)
    if rarely(~lanes):
        integral = choose_scaled(lanes, integral, unscaled(out[0]))
        mean = choose(out[0] == 0, 0.0, mean)
    out[IN_A] = product_of(integral, mean)
    if extent == UP_TO_SECOND:
        out[IN_A_A] = product_of(integral, muladd(mean, mean, variance))


cdef void between_derivatives(
    Function row, Extent extent, void** rows, Py_ssize_t n
) noexcept nogil:
    cdef BlockFunction plain = gamma_between_rows
    if row == LOG_GAMMA_BETWEEN_ROW:
        plain = log_gamma_between_rows
    after_the_value(plain, between_derivatives_at, 3, row, extent, rows, n)
