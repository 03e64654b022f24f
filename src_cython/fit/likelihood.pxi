# One pass over the rows: the negative log-likelihood with its penalty, gradient and Hessian.
#
# It takes the derivatives of gev/derivatives.pxi in one word and on a bounded range. Their errors,
# about 1e-13, are far below what the estimate can show.

cdef struct Slopes:
    # In the location, the log scale and the shape.
    real loc
    real scale
    real xi


cdef inline real log_density_and_derivatives(real theta, real xi, Derivatives* d) noexcept nogil:
    # -inf beyond the support, and where t or z^2 would overflow.
    cdef real w = xi * theta
    cdef real z = 1 + w
    cdef real middle = muladd(w, 0.5, 1.0)
    cdef real reciprocal = 1 / (z * middle)
    cdef real v = theta * (reciprocal * z)
    cdef real s = xi * v
    cdef real square = muladd(s, s, negligible())
    cdef real log_z = log_one_plus(w)
    cdef real tail = choose(square < 0.004, atanh_tail(square, 4), (log_z - s) / (s * square))
    cdef real u = muladd(v * square, tail, v)
    cdef real t = exp_from(lifted_exp(between(-u, -200, 200), 0, True))
    cdef ShapeTerms terms = shape_terms(reciprocal * middle, v, s, tail)
    d[0] = ordinary_derivatives(&terms, xi, t, 1 - t)
    return choose((z > 0) & (z < 1e150) & (u > -200), -(log_z + u + t), -INFINITY)


cdef inline real covariate(const Solver* s, Py_ssize_t row, int j) noexcept nogil:
    return s.batch.basis[row * (s.size - 3) + j] - s.origin[j]


cdef inline void add_coefficient(
    Solver* s, Py_ssize_t row, int j, real slope, const Slopes* second
) noexcept nogil:
    # One row's part in the derivatives in coefficient j, from those in the parameter that it moves.
    cdef real c = covariate(s, row, j)
    cdef real* entries = s.hessian + (COEFFICIENTS + j) * s.size
    cdef real* with_xi = s.hessian + (s.size - 1) * s.size + COEFFICIENTS + j
    cdef real by_loc = second.loc * c
    cdef real by_scale = second.scale * c
    cdef int k
    s.gradient[COEFFICIENTS + j] = muladd(slope, c, s.gradient[COEFFICIENTS + j])
    with_xi[0] = muladd(second.xi, c, with_xi[0])
    entries[<int>LOC] = entries[<int>LOC] + by_loc
    entries[<int>LOG_SCALE] = entries[<int>LOG_SCALE] + by_scale
    entries += <int>COEFFICIENTS
    for k in range(min(j + 1, s.batch.loc_terms)):
        entries[k] = muladd(by_loc, covariate(s, row, k), entries[k])
    for k in range(s.batch.loc_terms, j + 1):
        entries[k] = muladd(by_scale, covariate(s, row, k), entries[k])


cdef inline real linear_part(
    const Solver* s, Py_ssize_t row, int first, int end, real total
) noexcept nogil:
    cdef int j
    for j in range(first, end):
        total = muladd(s.trial[COEFFICIENTS + j], covariate(s, row, j), total)
    return total


cdef inline real sum_rows(Solver* s, bint has_covariates) noexcept nogil:
    cdef int j, last = s.size - 1 if has_covariates else 2
    cdef int loc_terms = s.batch.loc_terms, terms = last - 2
    cdef real* with_scale = s.hessian + last + 1
    cdef real* with_xi = s.hessian + last * (last + 1)
    cdef real loc = s.trial[<int>LOC], log_scale = s.trial[<int>LOG_SCALE], xi = s.trial[last]
    cdef real inverse = plain_exp(-log_scale)
    cdef real theta, term, bend, total = 0
    cdef Derivatives d
    cdef Slopes first, by_loc, by_scale
    cdef mask present
    cdef Py_ssize_t row
    for row in range(s.rows):
        if has_covariates:
            loc = linear_part(s, row, 0, loc_terms, s.trial[<int>LOC])
            if terms > loc_terms:
                log_scale = linear_part(s, row, loc_terms, terms, s.trial[<int>LOG_SCALE])
                inverse = plain_exp(-log_scale)
        theta = (s.values[row] - loc) * inverse
        term = log_scale - log_density_and_derivatives(theta, xi, &d)
        first.scale = muladd(theta, d.theta, 1.0)
        present = s.values[row] < INFINITY
        if rarely(~present):
            theta = choose(present, theta, 0.0)
            term = choose(present, term, 0.0)
            first.scale = choose(present, first.scale, 0.0)
            d.theta = choose(present, d.theta, 0.0)
            d.xi = choose(present, d.xi, 0.0)
            d.theta_theta = choose(present, d.theta_theta, 0.0)
            d.theta_xi = choose(present, d.theta_xi, 0.0)
            d.xi_xi = choose(present, d.xi_xi, 0.0)
        bend = muladd(-theta, d.theta_theta, -d.theta)
        first.loc = d.theta * inverse
        by_loc.loc = -d.theta_theta * inverse * inverse
        by_loc.scale = by_scale.loc = bend * inverse
        by_loc.xi = d.theta_xi * inverse
        by_scale.scale = bend * theta
        by_scale.xi = d.theta_xi * theta

        total = total + term
        s.gradient[0] = s.gradient[0] + first.loc
        s.gradient[1] = s.gradient[1] + first.scale
        s.gradient[last] = s.gradient[last] - d.xi
        s.hessian[0] = s.hessian[0] + by_loc.loc
        with_scale[0] = with_scale[0] + by_scale.loc
        with_scale[1] = with_scale[1] + by_scale.scale
        with_xi[0] = with_xi[0] + by_loc.xi
        with_xi[1] = with_xi[1] + by_scale.xi
        with_xi[last] = with_xi[last] - d.xi_xi
        if has_covariates:
            for j in range(loc_terms):
                add_coefficient(s, row, j, first.loc, &by_loc)
            for j in range(loc_terms, terms):
                add_coefficient(s, row, j, first.scale, &by_scale)
    return total


cdef inline real penalty(const Solver* s, real xi) noexcept nogil:
    cdef real score = (xi - s.batch.prior_mean) / s.batch.prior_sd
    return 0.5 * score * score


cdef real objective(Solver* s) noexcept nogil:
    # At s.trial. It fills s.gradient and s.hessian.
    cdef int last = s.size - 1
    cdef real xi = s.trial[last]
    cdef real precision = 1 / (s.batch.prior_sd * s.batch.prior_sd)
    clear(s.gradient, s.size)
    clear(s.hessian, s.size * s.size)
    s.gradient[last] = (xi - s.batch.prior_mean) * precision
    s.hessian[last * s.size + last] = precision
    if s.size == 3:
        return sum_rows(s, False) + penalty(s, xi)
    return sum_rows(s, True) + penalty(s, xi)


cdef inline mask is_no_worse(const Solver* s, real value, real before) noexcept nogil:
    # Near the minimum a step's gain is lost in the sum's rounding.
    return (value < INFINITY) & (value <= muladd(s.count, 1e-11, before))
