# The derivatives in the order a of log R, where R is a tail divided by x^a exp(-x). The first is
# the mean of log(s/x) under the weight s^(a - 1) exp(-s) over that tail, and the second is its
# variance. Each method carries them through its recurrence or its table, so that neither comes from
# a difference of large terms. The first row that applies gives the method:
#
#     either, a >= 20, x near a      Temme's expansion
#     lower                          its series
#     upper, is_small                the series of near_order.pxi; a quadrature for the variance
#     upper, a > 0, x <= 8           a table in a and log x, and the recurrence up from it
#     upper                          Legendre's continued fraction


cdef struct OrderMoments:
    real mean
    real variance
    real curve  # the mean of s, minus x + 1; the second derivative in x is proportional to it


cdef struct Jet:
    # The first three Taylor coefficients of a function of a.
    real value
    real first
    real second  # half the second derivative


cdef inline Jet jet(real value, real first, real second) noexcept nogil:
    cdef Jet result
    result.value, result.first, result.second = value, first, second
    return result


cdef inline Jet choose_jet(mask condition, Jet if_true, Jet if_false) noexcept nogil:
    return jet(
        choose(condition, if_true.value, if_false.value),
        choose(condition, if_true.first, if_false.first),
        choose(condition, if_true.second, if_false.second),
    )


cdef inline Jet times_order(Jet f, real a, real constant) noexcept nogil:
    # a f + constant
    return jet(
        muladd(a, f.value, constant), muladd(a, f.first, f.value), muladd(a, f.second, f.first)
    )


cdef inline void put_moments(
    OrderMoments* moments, mask lanes, real mean, real variance, real curve
) noexcept nogil:
    moments.mean = choose(lanes, mean, moments.mean)
    moments.variance = choose(lanes, variance, moments.variance)
    moments.curve = choose(lanes, curve, moments.curve)


cdef inline mask is_small(real a, real x) noexcept nogil:
    # Above these x the series of near_order.pxi loses digits. For a <= 0 there is no table to take
    # over, and the fraction would need over 250 terms any lower.
    return (x <= choose(a > 0, GAMMA_CROSSOVER, 0.45)) & (a >= <int>RECURRENCE_END)


cdef void series_moments(
    OrderMoments* moments, const real& a, const real& x, const mask& lanes, bint twice
) noexcept nogil:
    # The moments of the lower tail without their poles at a = 0, which are -1/a and 1/a^2. That is,
    # this differentiates S = a R, as lower_series sums it. The Taylor coefficients of S in -a are
    # above/below, first/below^2 and second/below^3, and every term of them is positive.
    cdef real step = inverse_scale(a)
    cdef real order = a * step, z = x * step
    cdef real above = 1, below = 1, first = 0, second = 0, in_x = 0, terms, factor, carried
    cdef int k = in_fours(lower_terms(a, x), lanes, &terms)
    cdef real place = k * step
    cdef mask fresh
    while k > 0:
        if LANES > 1:
            fresh = terms <= k
            above, below = choose(fresh, 1.0, above), choose(fresh, 1.0, below)
            first = choose(fresh, 0.0, first)
            if twice:
                second, in_x = choose(fresh, 0.0, second), choose(fresh, 0.0, in_x)
        for _ in range(4):
            factor = place + order
            carried = muladd(factor, first, above * below)
            if twice:
                second = z * muladd(factor * factor, second, carried * below)
                in_x = muladd(in_x, z, above)
            first = z * carried
            below = below * factor
            above = muladd(above, z, below)
            place = place - step
        k -= 4
    factor = 1 / (above * below)
    first = first * factor
    second = muladd(-first, first, 2 * (second * factor) * (factor * above))
    put_moments(
        moments,
        lanes,
        -first * step,
        second * step * step,
        muladd(-z * in_x, factor * below, -1.0),
    )


cdef inline Jet fraction_step(
    Jet now, Jet before, real a, real gap, double k, bint twice
) noexcept nogil:
    # (x - a + 2k - 1) now + k (a - k) before
    cdef real b = gap + (2 * k - 1), c = muladd(a, k, -k * k)
    cdef real second = 0
    if twice:
        second = muladd(c, before.second, muladd(k, before.first, -now.first))
        second = muladd(b, now.second, second)
    return jet(
        muladd(b, now.value, c * before.value),
        muladd(b, now.first, muladd(c, before.first, muladd(k, before.value, -now.value))),
        second,
    )


cdef inline Jet fraction_start(Jet tail, real a, real gap, double k, bint twice) noexcept nogil:
    # fraction_step from now = 1.
    cdef real c = muladd(a, k, -k * k)
    return jet(
        muladd(c, tail.value, gap + (2 * k - 1)),
        muladd(c, tail.first, muladd(k, tail.value, -1.0)),
        muladd(c, tail.second, k * tail.first) if twice else <real>0,
    )


cdef inline Jet fraction_tail(
    const real& a, const real& gap, const real& terms, int k, bint twice
) noexcept nogil:
    # J = 1/(x + 3 - a - 2 (2 - a)/...), from its term k + 1 back. It divides after every four
    # terms, because the derivatives of a long numerator and denominator would cancel.
    cdef Jet tail = jet(0, 0, 0), now, before
    cdef real inverse
    while k > 0:
        before = fraction_start(tail, a, gap, k + 1, twice)
        now = fraction_step(before, jet(1, 0, 0), a, gap, k, twice)
        before = fraction_step(now, before, a, gap, k - 1, twice)
        now = fraction_step(before, now, a, gap, k - 2, twice)
        inverse = 1 / now.value
        if LANES > 1:
            inverse = choose(terms < k, 0.0, inverse)
        tail.value = before.value * inverse
        tail.first = muladd(-tail.value, now.first, before.first) * inverse
        if twice:
            tail.second = muladd(-tail.value, now.second, before.second)
            tail.second = muladd(-tail.first, now.first, tail.second) * inverse
        k -= 4
    return tail


cdef void fraction_moments(
    OrderMoments* moments, const real& a, const real& x, const mask& lanes, bint twice
) noexcept nogil:
    # 1/R = x + 1 - a - (1 - a) J. Where x - a > 2^200 the terms would overflow, but there J and the
    # mean are 1/(x - a) to full precision.
    cdef real gap = x - a, terms
    cdef mask far = gap > 2.0**200
    cdef real order = choose(far, 0.0, a), near = at_most(gap, 2.0**200)
    # The derivatives converge more slowly than the value, by a power of log k.
    cdef int k = in_fours(1.15 * fraction_terms(a, x), lanes, &terms)
    cdef Jet tail
    if twice:
        tail = fraction_tail(order, near, terms, k, True)
    else:
        tail = fraction_tail(order, near, terms, k, False)
    cdef Jet whole = fraction_start(tail, order, near, 1, True)
    cdef real inverse = 0.5 / choose(far, 0.5 * x - 0.5 * a, 0.5 * whole.value)
    cdef real mean = -whole.first * inverse
    put_moments(
        moments,
        lanes,
        mean,
        muladd(mean, mean, choose(far, 0.0, -2 * whole.second * inverse)),
        (a - 1) * choose(far, inverse, tail.value),
    )


cdef void table_moments(
    OrderMoments* moments, const real& a, const real& x, mask lanes
) noexcept nogil:
    # The table gives W = R_b - R_(b-1), where b is a less a whole number, in [0, 1]. From it,
    # R_b = (1 + (1 - b) W)/(x + 1 - b), and R_(b+1) = (1 + b R_b)/x (DLMF 8.8.2).
    cdef real b = a - whole_steps(a - 0.5), log_x = log_near(centre_of(x), x - centre_of(x))
    cdef real scale = x * (x + 2), span = x + (1 - b)
    cdef real inverse = 1 / (scale * span)
    cdef Jet w = jet(0, 0, 0), r
    cdef int k, start, end = <int>SURFACE_STARTS[SURFACE_ROWS]
    for k in range(SURFACE_ROWS - 1, -1, -1):
        start = <int>SURFACE_STARTS[k]
        w = times_order(w, b, column_at(log_x, SURFACE + start, end - start, 1, False))
        end = start
    r.value = muladd(1 - b, w.value, scale) * inverse
    r.first = muladd(1 - b, w.first, muladd(r.value, scale, -w.value)) * inverse
    r.second = muladd(1 - b, w.second, muladd(r.first, scale, -w.first)) * inverse
    cdef real difference = w.value * (inverse * span)
    inverse = 1 / x
    cdef mask steps = lanes & (b < a)
    while any_of(steps):
        difference = choose(steps, muladd(b - 1, difference, r.value) * inverse, difference)
        w = times_order(r, b, 1)
        r = choose_jet(steps, jet(w.value * inverse, w.first * inverse, w.second * inverse), r)
        b = b + 1
        steps = steps & (b < a)
    inverse = 1 / r.value
    cdef real mean = r.first * inverse
    put_moments(
        moments,
        lanes,
        mean,
        muladd(-mean, mean, 2 * r.second * inverse),
        (a - 1) * difference * inverse,
    )


cdef void uniform_moments(
    OrderMoments* moments, const real& a, const real& x, const mask& lower, const real& remainder,
    const mask& lanes, bint twice,
) noexcept nogil:
    # R is over_stirling(a) H/sqrt(a), with H = I_0(y) + C/width and y = eta width. I_k is the
    # integral of t^k exp(-y t - t^2/2) over t > 0, so its derivative is -I_(k+1). `first` and
    # `second` start as D H/H and D^2 H/H, where D is a d/da. tables/orders.py differentiates eta
    # and C.
    cdef real eta = eta_of(a, x), inverse = 1 / a, sign = choose(lower, -1.0, 1.0)
    cdef real width = sign * root(a)
    cdef real z = eta * (width * 0.5**0.5)
    cdef real fall = 1 / (z + 3)
    cdef real v = (z - 3) * fall, reach = width * fall, square = inverse * inverse
    cdef real weight = sign * over_stirling(a) / (remainder * a)
    cdef real slope = polynomial(eta, ETA_SLOPE, ETA_SLOPE_TERMS)
    cdef real moment = reach * reach * polynomial(v, ERFC_SLOPE, ERFC_SLOPE_TERMS)
    cdef real first = weight * muladd(slope, moment, uniform_sum(UNIFORM_SLOPE, a, eta))
    cdef real stirling = muladd(inverse, polynomial(square, DIGAMMA, DIGAMMA_TERMS), 0.5)
    cdef real second = 0, curve = 0
    if twice:
        second = (weight * reach) * (slope * reach) * (slope * reach)
        second = muladd(
            second,
            polynomial(v, ERFC_BEND, ERFC_BEND_TERMS),
            weight * muladd(
                polynomial(eta, ETA_BEND, ETA_BEND_TERMS), moment, uniform_sum(UNIFORM_BEND, a, eta)
            ),
        )
        second = muladd(-first, first + 1, second)
        second = second + muladd(inverse, polynomial(square, TRIGAMMA, TRIGAMMA_TERMS), 0.5)
        curve = muladd(muladd(eta, 0.5, slope), moment, -uniform_sum(UNIFORM_DRIFT, a, eta))
        curve = muladd(weight, curve, -1.0)
    put_moments(moments, lanes, (first - stirling) * inverse, second * inverse * inverse, curve)


cdef real small_mean(const real& a, const real& x, mask lanes) noexcept nogil:
    # For the upper tail where is_small holds and a <= 1/2. At an order b with |b| <= 1/2, the
    # series of near_order.pxi gives exp(-x) R = x^-b C + (x^-b - 1)/b - sum_{k > 0} c_k x^k/(b +
    # k). This differentiates that, and then the recurrence from b down to a.
    cdef Wide log_x = shared_log(x)
    cdef real b = a + whole_steps(-a), depth = -log_x.high
    cdef real power, inverse, product
    cdef real quotient = box_cox(negated(log_x), wide(b, 0), &power)
    cdef real quotient_slope = choose(
        magnitude(b * depth) < 1,
        depth * depth * polynomial(b * depth, BOX_COX_SLOPE, BOX_COX_SLOPE_TERMS),
        muladd(depth, power, -quotient) / b,
    )
    cdef real constant = gamma_quotient(b)
    cdef real constant_slope = (polynomial(b, GAMMA_BEND, GAMMA_BEND_TERMS) - constant) / (1 + b)
    cdef real series = 0, series_fall = 0
    cdef int k
    for k in range(SERIES_TERMS + 1, 0, -1):
        inverse = 1 / (b + k)
        series = muladd(inverse, TAYLOR[k], series) * x
        series_fall = muladd(inverse * inverse, TAYLOR[k], series_fall) * x
    cdef real value = muladd(power, constant, quotient) - series
    cdef real mean = muladd(power, muladd(depth, constant, constant_slope), quotient_slope)
    mean = (mean + series_fall) / value
    lanes = lanes & (b > a)
    if any_of(lanes):
        value = value / polynomial(x, TAYLOR, TAYLOR_TERMS)
    while any_of(lanes):
        b = b - 1
        product = x * value
        inverse = 1 / (b * (product - 1))
        mean = choose(lanes, muladd(product, muladd(mean, b, -1.0), 1.0) * inverse, mean)
        value = (product - 1) * ((product - 1) * inverse)
        lanes = lanes & (b > a)
    return mean


cdef struct SecondMoments:
    # Over the upper tail, with u = log(s/x) and t = s/x - 1:
    real variance  # of u
    real t_u  # the mean of t u
    real t_t


cdef void integrate_moments(
    SecondMoments* sums, const real& a, const real& x, const real& mean, double power,
    const mask& lanes,
) noexcept nogil:
    # Gauss-Legendre panels in u, for the second moments that would cancel in the other methods.
    # `mean` is that of u. The panels end where the integrand times s^power has fallen by exp(-55),
    # so `power` is 0 for the variance, and 2 for the others. It needs x > a, or else a < 8 and x
    # not far below the median.
    #
    # A new panel starts at each of these values of s. Below the first, exp(-s) is 1.
    cdef double[4] breaks = [-58 * LN2, -5 * LN2, LN2, INFINITY]
    cdef real log_x = shared_log(x).high, rate = (x - a) - power
    cdef real end = 110 / (rate + root(muladd(rate, rate, 110 * x)))
    cdef real beyond = shared_log(x + muladd(at_least(a, 0), 4, 64)).high - log_x
    end = choose(x < 64, less_or_second(beyond, end), end)
    cdef real start = 0, mass = 0, stop, width, u, half, excess, weight
    cdef int panel, k
    sums.variance = sums.t_u = sums.t_t = 0
    for panel in range(4):
        stop = choose(lanes, less_or_second(at_least(breaks[panel] - log_x, 0), end), 0.0)
        width = choose(stop > start, (stop - start) / end, 0.0)
        for k in range(PANEL_POINTS if any_of(stop > start) else 0):
            u = muladd(stop - start, PANEL_NODES[k], start)
            half = expm1_from(lifted_exp(0.5 * u, 0, False))
            # x (t - u)
            excess = (x * u) * u * polynomial(-u, TAYLOR + 2, TAYLOR_TERMS - 2)
            excess = choose(u < 1, excess, muladd(x * half, half + 2, -x * u))
            weight = exp_from(lifted_exp(at_least(muladd(a - x, u, -excess), -600), 0, False))
            weight = weight * width * PANEL_WEIGHTS[k]
            mass, half = mass + weight, half * (half + 2)
            sums.variance = muladd(weight * (u - mean), u - mean, sums.variance)
            sums.t_u = muladd(weight * half, u, sums.t_u)
            sums.t_t = muladd(weight * half, half, sums.t_t)
        start = stop
    weight = choose(mass > 0, 1 / mass, 0.0)
    sums.variance, sums.t_u, sums.t_t = sums.variance * weight, sums.t_u * weight, sums.t_t * weight


cdef void direct_moments(
    OrderMoments* moments, const real& a, const real& x, const mask& lower, const real& remainder,
    const mask& lanes, bint twice,
) noexcept nogil:
    # For the lower tail in the lanes `lower`, and the upper tail in the others, where is_small must
    # not hold. Only Temme's expansion reads `remainder`, which is R. The variance and the curve are
    # meaningless unless `twice`.
    cdef mask uniform = lanes & is_uniform(a, x)
    cdef mask upper = lanes & ~(lower | uniform)
    cdef mask tabled = upper & (a > 0) & (x <= SURFACE_END)
    moments.mean = moments.variance = moments.curve = 0
    if any_of(lanes & lower & ~uniform):
        series_moments(moments, a, x, lanes & lower & ~uniform, twice)
    if any_of(uniform):
        uniform_moments(moments, a, x, lower, remainder, uniform, twice)
    if any_of(tabled):
        table_moments(moments, a, x, tabled)
    if any_of(upper & ~tabled):
        fraction_moments(moments, a, x, upper & ~tabled, twice)


cdef real order_method(const real& a, const real& x) noexcept nogil:
    # For a <= 0, the length of the fraction matters more than the piece of the value's table.
    cdef real method = tail_method(a, x)
    cdef mask slow = (a <= 0) & (a >= <int>RECURRENCE_END) & (x <= 8)
    if any_of(slow):
        method = choose(slow, <int>NEAR_TABLE + choose(x > 3, 2.0, choose(x > 1, 1.0, 0.0)), method)
        method = choose(is_small(a, x) & slow, <int>NEAR_SERIES, method)
    return method
