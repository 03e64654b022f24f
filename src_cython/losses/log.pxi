# The log loss, with its gradient and Hessian. With the hazard h = t/(1 - F), and q = h - 1:
#
#              value         gradient   Hessian
#     y = 1    t             -t/z       (1 + xi) t/z^2
#     y = 0    -log(1 - F)   h F/z      h F (q - xi)/z^2
#
# For xi < -1 there is a curve in the (theta, xi) plane on which the Hessian at y = 1 has a zero
# derivative in xi. The condition number is small there, and no longer allows for the error of u in
# one word. So for xi < -1, that Hessian comes from the far branch (far.pxi) wherever t > e^2.


cdef inline real hazard_excess(real t, real clipped_t, real hazard) noexcept nogil:
    # q = h - 1. For t < 2 the subtraction would cancel, so q comes from its series.
    cdef real tail = horner(clipped_t * clipped_t, BERNOULLI, BERNOULLI_TERMS)
    return choose(t < 2, t * muladd(clipped_t, tail, 0.5), hazard - 1)


cdef inline void log_formula(
    const number* c, real theta, const Link* link, const Sink* sink
) noexcept nogil:
    cdef mask is_far = magnitude(link.log_t) > c[<int>REACH]
    cdef mask needs_u = is_far
    cdef real t = link.t
    cdef real u = -choose(link.outside, c[<int>OUTSIDE_LOG_T], link.log_t)
    cdef real z = 1 + link.w
    cdef real negative, positive, faint
    cdef Far far
    t = choose(link.outside, at_least(c[<int>OUTSIDE_LOG_T], 0.0), t)
    if wants(sink, HESSIAN):
        needs_u = is_far | (link.log_t > c[<int>FAR_LEFT])
    cdef bint has_far = sink.may_be_far and rarely(needs_u)
    if has_far:
        far_from(c, theta, needs_u, &far)
        t = choose(is_far, far_t_times(&far, 1, 0), t)
        u = choose(is_far, far.point.u.high, u)
        z = choose(is_far, 1.0, z)
    # The upper bound on t is above every cut, so it changes no output. It keeps the lifted F a
    # normal number.
    cdef real clipped_t = between(t, negligible(), (BIAS + MANTISSA_BITS - 3) * LN2)
    cdef Exponential cdf = lifted_cdf(clipped_t, 1, False)
    cdef real below = exp_from(cdf)
    cdef real above = -cdf_less(cdf, 1, 1)

    if wants(sink, VALUE):
        negative = lifted(cut(below, t, c[<int>VALUE_CUT]), -1)
        emit(sink, VALUE, 0 - log_survival(u, t, negative, above), t)
    if not (wants(sink, GRADIENT) or wants(sink, HESSIAN)):
        return

    cdef real inverse_z = 1 / z
    cdef real hazard = clipped_t / above
    cdef real rate = t * inverse_z
    cdef real slope
    if wants(sink, GRADIENT):
        slope = hazard * cut(below, t, c[<int>GRADIENT_CUT])
        negative = slope * lifted(inverse_z, -1)
        positive = 0 - rate
        if has_far:
            negative = choose(is_far, far_over_z(&far, slope, 1), negative)
            positive = choose(is_far, 0 - far_t_times(&far, 1, -1), positive)
        negative = choose(link.outside, at_least(-c[<int>OUTSIDE_LOG_T], 0.0), negative)
        emit(sink, GRADIENT, negative, positive)

    if wants(sink, HESSIAN):
        slope = hazard * cut(below, t, c[<int>HESSIAN_CUT])
        slope = slope * (hazard_excess(t, clipped_t, hazard) - c[<int>XI])
        negative = lifted(slope * inverse_z * inverse_z, -1)
        positive = rate * inverse_z * c[<int>NU]
        if has_far:
            # If xi is tiny, q - xi depends on q = t/2 even where t has been flushed to 0. So
            # t/2 - xi is computed again here, lifted.
            faint = far_t_times(&far, lifted(0.5, 1), 0) - c[<int>LIFTED_XI]
            negative = choose(
                is_far, far_over_z(&far, choose(t < negligible(), faint, slope), 2), negative
            )
            positive = choose(needs_u, far_t_times(&far, c[<int>FAR_NU], -2), positive)
        emit(sink, HESSIAN, zero_where(link.outside, negative), zero_where(link.outside, positive))
