# Finds the estimate: by L-moments, or as a local maximum of the likelihood from up to three starts.

cdef enum:
    STARTS = 3
    USUAL_PASSES = 7
    MOST_PASSES = 400


cdef void set_trial(Solver* s, mask where, Estimate estimate) noexcept nogil:
    s.point[<int>LOC] = estimate.loc
    s.point[<int>LOG_SCALE] = plain_log(estimate.scale)
    s.point[s.size - 1] = estimate.xi
    copy_where(where, s.point, s.trial, s.size)


cdef void estimate_by_moments(Solver* s) noexcept nogil:
    cdef LMoments moments = l_moments(s)
    cdef real xi = s.batch.xi
    if shape_is_free(s):
        mark(s, is_sound(s) & ~(magnitude(moments.skewness) < 1 - 1e-12), FIT_DEGENERATE)
        xi = shape_of_skewness(choose(is_sound(s), moments.skewness, 0.0), 26)
    set_trial(s, xi == xi, match_moments(&moments, xi))
    s.least = objective(s)
    memcpy(<void*>s.estimate, s.trial, s.size * sizeof(real))


cdef void regress(Solver* s) noexcept nogil:
    # Least squares on the location's covariates, into s.point. It finds, too, any covariates that
    # are collinear on the rows which a series has.
    cdef int i, j, k, size, first, terms
    cdef real weight, x, c
    cdef Py_ssize_t row
    for k in range(2):
        first = 0 if k else s.batch.loc_terms
        terms = s.batch.loc_terms if k else s.batch.scale_terms
        if terms == 0:
            continue
        size = terms + 1
        clear(s.gradient, size)
        clear(s.hessian, size * size)
        s.hessian[0] = s.count
        for row in range(s.rows):
            weight = choose(s.values[row] < INFINITY, 1.0, 0.0)
            x = choose(s.values[row] < INFINITY, s.values[row], 0.0)
            s.gradient[0] = s.gradient[0] - x
            for i in range(1, size):
                c = weight * covariate(s, row, first + i - 1)
                s.gradient[i] = muladd(-x, c, s.gradient[i])
                s.hessian[i * size] = s.hessian[i * size] + c
                for j in range(1, i + 1):
                    s.hessian[i * size + j] = muladd(
                        c, covariate(s, row, first + j - 1), s.hessian[i * size + j]
                    )
        mark(s, is_sound(s) & ~factorise(s.hessian, size, 1e-12).whole, FIT_DEGENERATE)
        if k:
            descend(s.hessian, size, s.gradient, -INFINITY, INFINITY, s.point + LOG_SCALE)


cdef void order_residuals(Solver* s) noexcept nogil:
    # Of the coefficients in s.point.
    cdef real x
    cdef Py_ssize_t row
    cdef int j
    for row in range(s.rows):
        x = s.values[row]
        for j in range(s.batch.loc_terms):
            x = muladd(-s.point[COEFFICIENTS + j], covariate(s, row, j), x)
        s.ordered[row] = x
    sort_rows(s.ordered, s.rows)


cdef void choose_start(Solver* s, mask where, int attempt) noexcept nogil:
    # First the L-moments, or quantiles if the tail is so heavy that a few values rule the moments.
    # Then a Gumbel distribution, and last a heavy tail, both with no slopes.
    clear(s.point, s.size)
    if s.size > 3:
        if attempt == 0:
            regress(s)
        order_residuals(s)
    cdef LMoments moments = l_moments(s)
    cdef real xi, skewness = between(moments.skewness, -0.15, 0.6)
    cdef mask heavy = moments.skewness > (0.5 if attempt == 0 else -2.0)
    cdef double[3] least_heavy = [0.3, -1, INFINITY]  # for each of the STARTS
    cdef Estimate start, robust
    if not shape_is_free(s):
        xi = s.batch.xi
        heavy = heavy & (xi > least_heavy[attempt])
    elif attempt == 0:
        xi = shape_of_skewness(skewness, 2)
    else:
        xi = 0.7 * (attempt - 1)
    start = match_moments(&moments, at_most(xi, 0.7))
    start.xi = xi
    if any_of(heavy & where):
        if shape_is_free(s) and attempt == 0:
            xi = between(shape_of_markers(s), 0.4, 2)
        robust = match_markers(s, xi)
        heavy = heavy & (robust.scale > 0)
        start.loc = choose(heavy, robust.loc, start.loc)
        start.scale = choose(heavy, robust.scale, start.scale)
        start.xi = choose(heavy, xi, start.xi)
    xi = start.xi
    # Widen it until the least and greatest values are no great surprise.
    start.scale = greater_or_second(
        (s.ordered[0] - start.loc) / standard_level(-2.5 / at_least(xi, 1), xi), start.scale
    )
    cdef real reach = standard_level(plain_log(s.count) + 2, xi)
    start.scale = greater_or_second(
        choose(xi < 0, (order_statistic(s, 1) - start.loc) / reach, 0.0), start.scale
    )
    set_trial(s, where, start)


cdef inline mask has_collapsed(const Solver* s) noexcept nogil:
    # The scale is under 1e-11 of the data's spread. So is, roughly, the gap of scale (1 + xi)^-xi
    # between the least value and the end of the support, which rounding would soon swallow.
    return ~(s.trial[<int>LOG_SCALE] - 2 * between(s.trial[s.size - 1], 0, 6) > -25)


cdef void climb(Solver* s, mask active) noexcept nogil:
    # Newton's method from s.trial, with a status for each active lane. A lane that ends stays at
    # its last point, so that every later pass leaves its factors in s.hessian again.
    cdef real value, fall, best = INFINITY
    cdef mask accepted, pinned, ended, found, runaway
    cdef Definite definite
    cdef int i, passes, last = s.size - 1
    memcpy(<void*>s.point, s.trial, s.size * sizeof(real))
    mark(s, active, FIT_NOT_CONVERGED)
    for passes in range(1, MOST_PASSES + 1):
        value = objective(s)
        accepted = active & is_no_worse(s, value, best)
        best = choose(accepted, value, best)
        straighten(s, s.gradient[<int>LOC])
        definite = factorise(s.hessian, s.size, 1e-13)
        fall = propose(s, s.gradient)
        pinned = is_pinned(s)
        ended = accepted & (definite.whole | (pinned & definite.without_last)) & (fall < 1e-12)
        ended = ended & ~s.held
        s.held = s.held & ~(accepted & (fall < 0.01))
        found = ended
        if shape_is_free(s):
            mark(s, ended & pinned, FIT_NO_MAXIMUM)
            found = ended & ~pinned
        if any_of(found):
            mark(s, found, FIT_OK)
            for i in range(s.size):
                s.estimate[i] = choose(found, s.trial[i] + s.proposal[i], s.estimate[i])
            s.least = choose(found, muladd(fall, -0.5, value), s.least)
        runaway = active & (accepted | (best == INFINITY)) & (
            has_collapsed(s) | (s.trial[last] > s.highest_xi)
        )
        if rarely(runaway):
            mark(s, runaway, FIT_DEGENERATE)
            mark(s, runaway & (s.ties == 1) & (s.trial[last] > 1), FIT_NO_MAXIMUM)
        active = active & ~(ended | runaway) & (best < INFINITY)
        move(s, accepted, active)
        if not any_of(active) or postpone(s, active, passes, USUAL_PASSES):
            return


cdef void estimate_by_likelihood(Solver* s) noexcept nogil:
    # A maximum nearer to -1 than about 1/n is not one: the profile turns upward before it. With k
    # values tied at the least, the likelihood has no stationary point above (n - k)/k, where it
    # grows without bound as the scale shrinks. Above 6 the Hessian is too near singular to use.
    s.lowest_xi = 0.1 / s.count - 1
    s.highest_xi = 6 if shape_is_free(s) else INFINITY
    if s.size == 3:
        s.highest_xi = at_most((s.count - s.ties) / s.ties, s.highest_xi)
    cdef mask sought = is_sound(s)
    cdef real first_failure
    cdef int attempt
    clear(s.estimate, s.size)
    clear(s.trial, s.size)
    clear(s.step, s.size)
    s.least = 0
    for attempt in range(STARTS):
        choose_start(s, sought, attempt)
        if attempt == 0:
            sought = is_sound(s)
        # Wrong slopes can lead the shape astray, so the second start finds them first.
        s.held = sought & ~sought
        if s.size > 3 and attempt == 1:
            s.held = sought
        climb(s, sought)
        sought = sought & ~is_sound(s)
        if not s.patient:
            mark(s, sought, POSTPONED)
            return
        if attempt > 0:
            s.status = choose(
                sought & (first_failure != <int>FIT_NOT_CONVERGED), first_failure, s.status
            )
        first_failure = s.status
        if not any_of(sought):
            return
