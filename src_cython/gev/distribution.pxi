# The GEV distribution function F = exp(-t), the survival function 1 - F, the density f = F t/z, and
# their logarithms. transform.pxi defines z, u and t.


cdef inline real log_survival(real u, real t, real below, real above) noexcept nogil:
    # log(1 - F), given below = F and above = 1 - F. For tiny t it is log t = -u, which is still
    # accurate if t has underflowed.
    return choose(t < negligible(), -u, log_of_complement(above, below))


cdef inline Wide log_density(Transformed point, real t) noexcept nogil:
    cdef Wide total = negated(wide_plus(wide_sum(point.u, point.log_z), t))
    cdef mask vanishes = (point.u.high == INFINITY) | (t == INFINITY)
    return choose_wide(vanishes, wide(-INFINITY, 0), total)


cdef inline real distribution_at(Function row, Transformed point, real t) noexcept nogil:
    # `row` says which function to evaluate.
    cdef real below, above
    if row == CDF_ROW:
        return exp_of(wide(-t, 0))
    if row == LOGCDF_ROW:
        return 0 - t
    if row == PDF_ROW:
        return exp_of(log_density(point, t))
    above = 0 - expm1_with_exp(wide(-t, 0), &below)
    if row == SF_ROW:
        return above
    return log_survival(point.u.high, t, below, above)


cdef inline void find_t(
    const number* theta, const number* xi, Transformed* points, real* t, Py_ssize_t n
) noexcept nogil:
    # Two short loops are faster than one long one, because the processor can overlap successive
    # iterations only if they are short.
    cdef Py_ssize_t i
    for i in range(groups(n)):
        points[i] = transformed(load(theta, i), load(xi, i))
    for i in range(groups(n)):
        t[i] = exp_of(negated(points[i].u))


cdef void shared_find_t(
    const number* theta, const number* xi, Transformed* points, real* t, Py_ssize_t n
) noexcept nogil:
    find_t(theta, xi, points, t, n)


cdef inline void distribution(
    Function row, const number* theta, const number* xi, number* out, Py_ssize_t n
) noexcept nogil:
    cdef Transformed[GROUPS] points
    cdef real[GROUPS] t
    cdef Py_ssize_t i
    if LANES == 1:
        find_t(theta, xi, points, t, n)
    else:
        shared_find_t(theta, xi, points, t, n)
    for i in range(groups(n)):
        store(out, i, distribution_at(row, points[i], t[i]))


cdef real unusual_logpdf(real theta, real xi, real u) noexcept nogil:
    # The log density where logpdf's u is NaN or makes t overflow. Most such lanes are outside the
    # support or NaN, and need no arithmetic. The rest are computed in two words.
    cdef mask outside = (xi * theta < -1) | (magnitude(theta) == INFINITY)
    cdef mask vanishes = (outside | (u < -(BIAS + 2) * LN2)) & (magnitude(xi) < INFINITY)
    cdef real value = NAN
    cdef Transformed point
    if any_of(~((u > -exp_range()) | vanishes) & (theta == theta)):
        point = shared_transformed(theta, xi)
        value = collapse(log_density(point, shared_exp_times(1, negated(point.u))))
    return choose(theta == theta, choose(vanishes, -INFINITY, value), theta)


cdef void logpdf(
    const number* scores, const number* shapes, number* out, Py_ssize_t n
) noexcept nogil:
    # -(1 + xi) u - t, with u in one word. A relative error in u acts like the same relative change
    # in theta and 1/xi, so the factor 1 + kappa in the error limit allows for it.
    cdef real[GROUPS] us
    cdef real theta, xi, w, centre, u, t, value
    cdef mask sizeable, usual
    cdef Py_ssize_t i
    for i in range(groups(n)):
        theta, xi = load(scores, i), load(shapes, i)
        w = xi * theta
        sizeable = magnitude(w) >= negligible()
        u = theta
        if any_of(sizeable):
            # z - centre comes from the unrounded product. Next to the support's edge 1 - centre
            # would not be exact, so there and beyond, u is NaN.
            centre = centre_of(1 + w)
            u = log_near(centre, muladd(xi, theta, 1 - centre)) / xi
            u = choose(sizeable, choose(w > 1024 * EPSILON - 1, u, NAN), theta)
        us[i] = u
    for i in range(groups(n)):
        u, xi = us[i], load(shapes, i)
        # At the upper bound, t is negligible beside (1 + xi) u, and its parts are not subnormal.
        t = exp_from(lifted_exp(-at_most(u, 0.5 * exp_range()), 0, False))
        value = muladd(-1 - xi, u, -t)
        usual = u > -exp_range()
        if rarely(~usual):
            value = choose(usual, value, unusual_logpdf(load(scores, i), xi, u))
        store(out, i, value)
