# The derivatives of P, log P, log Q and log Gamma(a, x) in the order a.
#
# The derivative of a tail's logarithm is the mean of log s under the weight s^(a - 1) exp(-s), over
# that tail. It is computed by differentiating the series, the continued fraction or Temme's
# expansion term by term. The rational function of near_order.pxi is not differentiated; the
# continued fraction takes its place.
#
# series_slope, fraction_slope and small_slope each return the mean of log(s/x), with an absolute
# error of a few eps.


cdef struct Tail:
    real share  # P or Q, whichever was computed
    real remainder  # the same tail, unregularised and divided by x^a exp(-x)


cdef inline mask is_small(real x) noexcept nogil:
    # Above this x the series lose digits, and below it the fraction needs over 230 terms.
    return x < 0.45


cdef inline mask lower_stands_in(real a, real x) noexcept nogil:
    # small_slope needs a <= 1/2. At a larger order and a small x, the upper tail's derivative comes
    # from the lower tail's instead. That is safe, because P is at most 0.66 there.
    return (a > 0.5) & is_small(x)


cdef inline real least_order() noexcept nogil:
    # For the derivatives of P and log P, smaller orders are raised to this one. Both have reached
    # their limit -E_1(x) by then. They are computed from the derivative of log Q, which could
    # overflow at a smaller order.
    return 2.0**-200


cdef real series_slope(const real& a, const real& x, mask lanes) noexcept nogil:
    # For the lower series. The derivative of its k-th term is that term times
    # -(1/a + 1/(a + 1) + ... + 1/(a + k)).
    cdef real term = 1, total = 1, harmonic = 0, weighted = 0, inverse
    cdef int k = 0
    while any_of(lanes):
        k += 1
        inverse = 1 / (a + k)
        term = choose(lanes, term * (x * inverse), 0.0)
        harmonic = harmonic + inverse
        total = total + term
        weighted = muladd(term, harmonic, weighted)
        lanes = term > 0.125 * EPSILON
    return -1 / a - weighted / total


cdef real fraction_slope(const real& a, const real& x, const mask& lanes) noexcept nogil:
    # For the continued fraction. This carries each successive denominator with its derivative,
    # because those derivatives stay small.
    cdef real gap = x - a
    cdef real denominator = 1, slope = 0, terms, inverse, quotient
    cdef mask fresh
    cdef int k
    for k in range(fraction_terms(a, x, lanes, &terms), 0, -1):
        fresh = terms <= k
        inverse = 1 / choose(fresh, gap + (2 * k + 1), denominator)
        quotient = (k - a) * inverse
        slope = muladd(k * inverse, muladd(quotient, choose(fresh, -1.0, slope), 1.0), -1.0)
        denominator = muladd(quotient, -k, gap + (2 * k - 1))
    return -slope / denominator


cdef real small_slope(const real& a, const real& x, const Wide& log_x, mask lanes) noexcept nogil:
    # For a <= 1/2 and small x. This differentiates the series of near_order.pxi at an order b with
    # |b| <= 1/2, and then the recurrence from b down to a.
    cdef real b = a + whole_steps(-a)
    cdef real power, inverse, product
    cdef real quotient = box_cox(log_x, wide(b, 0), &power)
    cdef real z = b * log_x.high
    cdef real quotient_slope = choose(
        magnitude(z) < 1,
        log_x.high * log_x.high * polynomial(z, BOX_COX_SLOPE, BOX_COX_SLOPE_TERMS),
        muladd(log_x.high, power, -quotient) / b,
    )
    cdef real constant = gamma_quotient(b)
    cdef real constant_slope = (polynomial(b, GAMMA_BEND, GAMMA_BEND_TERMS) - constant) / (1 + b)
    cdef real series = 0, series_fall = 0
    cdef int k
    for k in range(TAYLOR_TERMS - 1, 0, -1):
        inverse = 1 / (b + k)
        series = muladd(inverse, TAYLOR[k], series) * x
        series_fall = muladd(inverse * inverse, TAYLOR[k], series_fall) * x
    cdef real value = muladd(-power, series, constant - quotient)
    cdef real slope = muladd(
        power, muladd(-log_x.high, series, series_fall), constant_slope - quotient_slope
    ) / value - log_x.high
    value = value / (power * polynomial(x, TAYLOR, TAYLOR_TERMS))
    lanes = lanes & (b > a)
    while any_of(lanes):
        b = b - 1
        product = x * value
        slope = choose(lanes, -1 / b - product * slope / (1 - product), slope)
        value = (product - 1) / b
        lanes = lanes & (b > a)
    return slope


cdef real uniform_slope(const real& a, const real& x) noexcept nogil:
    # dQ/da divided by x^a exp(-x)/Gamma(a), from Temme's expansion. The derivative has two parts.
    # At fixed x/a, eta is constant and only the explicit powers of a change. The change in x/a
    # contributes a multiple of the density.
    cdef real eta = eta_of(a, x), inverse = 1 / a
    cdef real fall = 0.5 * muladd(uniform_sum(UNIFORM, a, eta), muladd(eta, eta, inverse), eta)
    fall = muladd(uniform_sum(UNIFORM_SLOPE, a, eta) * inverse, inverse, fall)
    return muladd(-over_stirling(a), fall, 1.0) / a


cdef real mean_log_ratio(
    const real& a, const real& x, const Wide& log_x, const mask& lower, const mask& lanes
) noexcept nogil:
    cdef real slope = 0
    cdef mask small = lanes & ~lower & is_small(x) & (a >= <int>RECURRENCE_END)
    cdef mask region = lanes & ~lower & ~small
    if any_of(region):
        slope = fraction_slope(a, x, region)
    if any_of(small):
        slope = choose(small, small_slope(a, x, log_x, small), slope)
    if any_of(lanes & lower):
        slope = choose(lower, series_slope(a, x, lanes & lower), slope)
    return slope


cdef real slope_limit(Function row, const real& a, const real& x) noexcept nogil:
    # The derivative's limit on the edge of the domain, and NaN outside the domain.
    cdef real limit = 0
    if row == LOG_GAMMA_UPPER_DA_ROW:
        limit = choose(a > 0, -log_less_digamma(wide(0, 0), a), shared_log(x).high)
        limit = choose((a == INFINITY) | (x == INFINITY), INFINITY, limit)
        return choose((a == a) & (x >= 0), limit, NAN)
    if row == LOG_GAMMA_P_DA_ROW:
        limit = choose(p_vanishes(a, x), -INFINITY, 0.0)
    elif row == LOG_GAMMA_Q_DA_ROW:
        limit = choose(p_vanishes(a, x), 0.0, INFINITY)
    return choose(has_limit(a, x), limit, NAN)


cdef real order_slope(
    Function row, GammaPlan* plan, const real& a, const real& x, mask lanes, Tail* tail
) noexcept nogil:
    # The derivative that `row` names. Unless `tail` is NULL, it receives the computed tail.
    cdef Wide log_x = shared_log(x)
    cdef mask lower = is_lower(a, x) | lower_stands_in(a, x)
    cdef mask uniform = is_uniform(a, x)
    cdef real mean = mean_log_ratio(a, x, log_x, lower, lanes & ~uniform)
    cdef real result = collapse(wide_plus(log_x, mean))
    cdef real remainder, slope, change
    if row == LOG_GAMMA_UPPER_DA_ROW:
        lanes = lanes & (lower | uniform)
        if not any_of(lanes):
            return result

    # `slope` is the derivative of the computed share's logarithm, and `change` that of the share.
    cdef Scaled value = gamma_share(plan, a, x, lower, lanes, &remainder)
    if tail != NULL:
        tail.share, tail.remainder = shared_exp_times(value.factor, value.exponent), remainder
    slope = log_less_digamma(wide_plus(log_x, mean), a)
    if any_of(lanes & uniform):
        slope = choose(uniform, uniform_slope(a, x) / choose(lower, -remainder, remainder), slope)
    change = value_of(scaled(value.factor * slope, value.exponent))
    if row == GAMMA_P_DA_ROW:
        return choose(lower, change, -change)
    slope = choose(
        lower if row == LOG_GAMMA_P_DA_ROW else ~lower, slope, change / (value_of(value) - 1)
    )
    if row == LOG_GAMMA_UPPER_DA_ROW:
        return choose(lanes, slope - log_less_digamma(wide(0, 0), a), result)
    return slope


cdef inline real slope_at(Function row, GammaPlan* plan, real a, real x, Tail* tail) noexcept nogil:
    if row == GAMMA_P_DA_ROW or row == LOG_GAMMA_P_DA_ROW:
        a = choose((a >= 0) & (a + x > 0), at_least(a, least_order()), a)
    cdef mask lanes = is_ordinary(a, x)
    if row != LOG_GAMMA_UPPER_DA_ROW:
        lanes = lanes & (a > 0)
    cdef real result = order_slope(row, plan, a, x, lanes, tail)
    if rarely(~lanes):
        result = choose(lanes, result, slope_limit(row, a, x))
    return result


cdef void slope_formula(
    Function row, const number* orders, const number* xs, const number* _, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        store(out, i, slope_at(row, &plan, load(orders, i), load(xs, i), NULL))
