# The steps that every loss shares: from the scores to z and t, and from t to F and 1 - F.
# gev/transform.pxi defines z, u and t. "Left" means low scores, where t is large.
#
# Unlike that file, this one works in one word of the scores' own precision. That is enough, because
# the losses' error limit grows with their condition number, and a relative error in u does no more
# harm than the same relative error in theta and xi.
#
# No step produces a subnormal number, since one costs about a hundred cycles on Intel's processors.
# Arguments are clipped, and three more devices are used throughout losses/:
#
#     lifted   multiplied by 2^lift (see lift_for), so that a tiny value stays normal
#     cut      replaced by 0, where t is so large that the output would be nearly subnormal
#     far      a lane whose |u| exceeds c[REACH], so that powers of t may leave the range of
#              normal numbers. Such lanes are rare, and a separate branch computes them again


cdef struct Terms:
    # The parts of the Fenchel-Young loss that need neither F nor the label.
    real zt
    real zt_less_one
    real remainder  # R(t), which fenchel_young.pxi defines


cdef struct Link:
    mask outside  # the score is outside the support; w and log_t are then 0
    real w  # xi theta, clipped so that z is finite
    real log_t  # -u
    real t  # 0 if log t < -c[REACH], at most exp(c[LEFT_REACH]), and c[OUTSIDE_T] outside
    Terms terms  # set only for the value of the Fenchel-Young or canonical loss


cdef inline real nudge() noexcept nogil:
    # This is added to theta, so that a tiny score does not lead to subnormal numbers. It is at most
    # eps/32, which is too little to matter.
    return two_to(-28 if SINGLE else -60)


cdef inline real largest_w() noexcept nogil:
    return two_to(BIAS - 16)


cdef inline real unclipped_log_t(const number* c, real theta) noexcept nogil:
    # log t for lanes whose w was clipped to largest_w(). There z = xi theta, which is scaled by
    # 2^-20 to keep it in range.
    cdef real z = at_least(magnitude(theta), 2.0**20) * (c[<int>XI] * 2.0**-20)
    cdef real log_z = log_near(centre_of(z), z - centre_of(z)) + 20 * LN2
    return choose(z < INFINITY, log_z, INFINITY) * c[<int>RATE]


cdef inline bint find_log_t(
    Kind kind, const number* c, const number* scores, Link* links, Py_ssize_t n
) noexcept nogil:
    # Starts one Link for each group, and returns whether any lane needs the far branch.
    cdef real theta, w, log_t, least = 0, most = 0
    cdef real moved = c[<int>XI] * nudge()
    cdef bint is_gumbel = c[<int>RATE] == 0
    cdef mask outside
    cdef Py_ssize_t i
    for i in range(groups(n)):
        theta = load(scores, i)
        if is_gumbel:
            outside = (theta <= c[<int>LOWER_END]) | (theta >= c[<int>UPPER_END])
            links[i].outside = outside
            links[i].w = 0
            log_t = zero_where(outside, -nudge() - theta)
        else:
            w = muladd(theta, c[<int>XI], moved) if HAS_FMA else (theta + nudge()) * c[<int>XI]
            # In float32, both xi and the score at the edge, -1/xi, have been rounded. The loss at
            # that score must still be exactly 0, so a w within eps of -1 counts as outside.
            outside = w <= (EPSILON - 1 if SINGLE else -1)
            w = zero_where(outside, at_most(w, largest_w()))
            links[i].outside = outside
            links[i].w = w
            log_t = log_one_plus(w) * c[<int>RATE]
        links[i].log_t = log_t
        least = at_most(least, log_t)
        if kind == LOG_LOSS:
            most = at_least(most, log_t)
    return any_of((least < -c[<int>REACH]) | (most > c[<int>FAR_LEFT]))


cdef inline void exponentiate(
    bint far, bint with_terms, const number* c, Link* links, Py_ssize_t n
) noexcept nogil:
    # Sets t in each Link. `with_terms` also sets z t - 1, which needs the parts of t. This is a
    # loop of its own, because the processor can overlap successive iterations only if they are
    # short.
    cdef Exponential t
    cdef real log_t
    cdef Py_ssize_t i
    for i in range(groups(n)):
        log_t = at_most(links[i].log_t, c[<int>LEFT_REACH])
        t = lifted_exp(at_least(log_t, -c[<int>REACH]) if far else log_t, 0, True)
        if far:
            t.power = zero_where(log_t < -c[<int>REACH], t.power)
        t.power = choose(links[i].outside, c[<int>OUTSIDE_T], t.power)
        links[i].t = exp_from(t)
        if with_terms:
            links[i].terms.zt_less_one = muladd(links[i].w, exp_from(t), expm1_from(t))


cdef inline real lifted(real x, int times) noexcept nogil:
    # x lifted `times` times. A negative count undoes a lift.
    return x * two_to(times * lift_for(MANTISSA_BITS))


cdef inline Exponential lifted_cdf(real t, int lifts, bint rough) noexcept nogil:
    # F, lifted `lifts` times. t must be small enough that this is a normal number. This is
    # lifted_exp(-t), with the sign moved to where it costs no operation.
    cdef real shift = rounder(STEP_BITS) + lifts * lift_for(MANTISSA_BITS)
    cdef real rounded = muladd(t, -1 / LN2, shift)
    return from_steps(rounded, muladd(rounded - shift, -LN2, -t), rough)


cdef inline real cdf_less(Exponential cdf, int lifts, real y) noexcept nogil:
    # F - y for y = 0 or 1, without cancellation. F comes lifted, and the result is not.
    return lifted(muladd(cdf.power, cdf.excess, cdf.power - lifted(y, lifts)), -lifts)


cdef inline real cut(real value, real t, number end) noexcept nogil:
    return zero_where(t > end, value)
