# The Fenchel-Young loss, with its gradient F - y and its Hessian, which is the density.
#
# Write l0 and l1 for the loss at y = 0 and at y = 1. Since l0 - l1 = theta - Omega(1), only the
# smaller one is computed directly, and the larger follows from it:
#
#     t above the crossover   l0 = z F R(t)
#                             l1 = l0 + Omega(1) - theta
#     t below the crossover   l1 = z t (1/(1 - xi) + t P(t))
#                             l0 = C + theta + (z t - 1)/(1 - xi) + z t t P(t)
#
# R is the function of special/remainder.pxi at the order nu = 1 + xi. P is a polynomial fitted to
# the power series of Gamma(-xi, t), and C = 1/(1 - xi) - Omega(1). The last line is
# l1 + theta - Omega(1), rearranged so that it does not cancel as xi nears 1.


cdef inline real times_z(const Link* link, real x) noexcept nogil:
    return muladd(link.w, x, x) if HAS_FMA else (1 + link.w) * x


cdef inline real remainder_at(const number* c, real t) noexcept nogil:
    return tabulated_remainder(t, c[<int>NU], c + 1 + series_terms(SINGLE), fraction_degree(SINGLE))


cdef inline bint zt_cancels(const number* c) noexcept nogil:
    # As xi nears 1, z t = t^(1 - xi) nears 1, and z t - 1 cancels.
    return c[<int>XI] > 0.5


cdef inline void refine_zt(const number* c, real log_t, Terms* terms) noexcept nogil:
    # Computes z t and z t - 1 again, from an exponential of their own.
    log_t = between(log_t, -c[<int>REACH], c[<int>LEFT_REACH])
    cdef Exponential parts = lifted_exp(log_t * c[<int>GAP], 0, False)
    terms.zt = exp_from(parts)
    terms.zt_less_one = expm1_from(parts)


cdef inline void finish_terms(const number* c, Link* links, Py_ssize_t n) noexcept nogil:
    # With these loops apart, the formula's own loop is shorter, and has no branch or division.
    cdef Py_ssize_t i
    for i in range(groups(n)):
        links[i].terms.remainder = remainder_at(c, links[i].t)
        links[i].terms.zt = times_z(&links[i], links[i].t)
    if zt_cancels(c):
        for i in range(groups(n)):
            refine_zt(c, links[i].log_t, &links[i].terms)


cdef inline real value_from(
    const number* c, real t, real zf, Terms terms, real y, real left_rest, real right_rest
) noexcept nogil:
    # l0 or l1, for y = 0 or 1, given what each adds to the product of R or P. zf is z F.
    cdef real series = muladd(t, horner(t, c + 1, series_terms(SINGLE)), y * c[<int>INVERSE_GAP])
    return choose(
        t > c[<int>CROSSOVER],
        muladd(terms.remainder, zf, left_rest),
        muladd(terms.zt, series, right_rest),
    )


cdef inline real rest_of_l0(const number* c, real theta, Terms terms) noexcept nogil:
    return muladd(terms.zt_less_one, c[<int>INVERSE_GAP], theta) + c[0]


cdef inline real value_at_label(
    const number* c, real theta, real t, real zf, Terms terms, real y
) noexcept nogil:
    cdef real left_rest = zero_unless(y > 0, c[<int>FULL_ENTROPY] - theta)
    cdef real right_rest = zero_where(y > 0, rest_of_l0(c, theta, terms))
    return value_from(c, t, zf, terms, y, left_rest, right_rest)


cdef inline void fenchel_young_values(
    const number* c, real theta, real t, real zf, Terms terms, real* negative, real* positive
) noexcept nogil:
    # Writes l0 to `negative` and l1 to `positive`, with the bits of value_at_label.
    negative[0] = value_from(c, t, zf, terms, 0, 0, rest_of_l0(c, theta, terms))
    positive[0] = value_from(c, t, zf, terms, 1, c[<int>FULL_ENTROPY] - theta, 0)


cdef inline real faint_power(real log_t, number power) noexcept nogil:
    # t^power for far lanes, or 0 if it is so small that the accuracy contract allows that.
    cdef real x = log_t * power
    cdef real least = (23 - BIAS) * LN2
    return choose(x < least, 0.0, exp_from(lifted_exp(between(x, least, 1), 0, True)))


cdef inline real fenchel_young_gradient(
    bint canonical, const Link* link, Exponential cdf, real y
) noexcept nogil:
    cdef real gradient = cdf_less(cdf, not HAS_FMA, y)
    return zero_where(link.outside, gradient) if canonical else gradient


cdef inline void emit_fenchel_young(
    bint canonical, const number* c, real theta, const Link* link, const Sink* sink
) noexcept nogil:
    # With `canonical`, this gives the canonical loss, which differs only outside the support.
    # Without a fused multiply-add, an intermediate product in a small F would be subnormal, so F is
    # lifted.
    cdef int lifts = not HAS_FMA
    cdef mask is_far = link.log_t < -c[<int>REACH]
    cdef bint has_far = sink.may_be_far and rarely(is_far)
    cdef real t = link.t
    cdef Exponential cdf = lifted_cdf(t, lifts, True)
    cdef real density, negative, positive, log_t, zf
    cdef Terms terms

    if wants(sink, HESSIAN):
        density = cut(exp_from(cdf), t, c[<int>HESSIAN_CUT]) * lifted(t, -lifts) / (1 + link.w)
        if has_far:
            density = choose(is_far, faint_power(link.log_t, c[<int>NU]), density)
        emit(sink, HESSIAN, density, density)

    cdf.power = cut(cdf.power, t, c[<int>VALUE_CUT])
    if wants(sink, GRADIENT):
        if sink.soft == NULL and not has_far:
            emit_hard(sink, GRADIENT, fenchel_young_gradient(canonical, link, cdf, sink.label))
        else:
            positive = fenchel_young_gradient(canonical, link, cdf, 1)
            if has_far:
                positive = choose(is_far, 0 - faint_power(link.log_t, 1), positive)
            emit(sink, GRADIENT, fenchel_young_gradient(canonical, link, cdf, 0), positive)

    if wants(sink, VALUE):
        terms = link.terms
        zf = times_z(link, lifted(exp_from(cdf), -lifts))
        if has_far:
            log_t = link.log_t
            if any_of(link.w == largest_w()):
                log_t = choose(link.w == largest_w(), unclipped_log_t(c, theta), log_t)
            terms.zt = choose(is_far, faint_power(log_t, c[<int>GAP]), terms.zt)
            terms.zt_less_one = choose(is_far, terms.zt - 1, terms.zt_less_one)
        if canonical:
            theta = choose(link.outside, c[<int>EDGE], theta)
        if sink.soft == NULL:
            emit_hard(sink, VALUE, value_at_label(c, theta, t, zf, terms, sink.label))
        else:
            fenchel_young_values(c, theta, t, zf, terms, &negative, &positive)
            emit(sink, VALUE, negative, positive)


cdef inline void fenchel_young_formula(
    const number* c, real theta, const Link* link, const Sink* sink
) noexcept nogil:
    emit_fenchel_young(False, c, theta, link, sink)
