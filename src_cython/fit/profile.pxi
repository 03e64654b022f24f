# The ends of a profile-likelihood interval for the level  loc + scale Q(y, xi).
#
# From the estimate it follows the path of the best fits with a given level. Newton steps at a fixed
# level return to the path. Once they have settled, a step along it aims for the threshold, by
# Newton's method on the root of the deviance, which is nearly linear in the parameters.

cdef enum:
    USUAL_PROFILE_PASSES = 10
    STALL_PASSES = 64
    MOST_PROFILE_PASSES = 1000


cdef struct Level:
    # Q = expm1(xi y)/xi, and its derivatives in xi.
    real value
    real slope
    real bend


cdef Level level_at(real y, real xi) noexcept nogil:
    # The closed forms lose up to 400 eps at |xi y| = 0.1. Below that, the series leave 1e-16.
    cdef Level level
    cdef real w = xi * y
    cdef real slope = 0, bend = 0
    cdef real y_z = y * plain_exp(w)
    cdef int k
    for k in range(9, -1, -1):
        slope = muladd(slope, w * (1.0 / (k + 1)), 1.0 / (k + 2))
        bend = muladd(bend, w * (1.0 / (k + 1)), 1.0 / (k + 3))
    level.value = standard_level(y, xi)
    level.slope = choose(magnitude(w) < 0.1, y * y * slope, (y_z - level.value) / xi)
    level.bend = choose(magnitude(w) < 0.1, y * y * y * bend, (y * y_z - 2 * level.slope) / xi)
    return level


cdef void level_slope(
    const number* ys, const number* shapes, number* out, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(groups(n)):
        store(out, i, level_at(load(ys, i), load(shapes, i)).slope)


cdef inline mask hugs_end(double y, real xi) noexcept nogil:
    # The level lies scale exp(xi y)/|xi| from the support's end. So near, the two move together.
    return xi * y < -2


cdef inline mask keeps_end(const Solver* s, double y, real xi) noexcept nogil:
    return goes_by_end(s, xi) & ~hugs_end(y, xi)


cdef real fix_level(Solver* s, int tied, double y, const Level* level, real scale) noexcept nogil:
    # Makes the gradient and Hessian those at a fixed level, with parameter `tied` following the
    # others at the rates s.level_slopes. s.level_cross is the gradient's change when `tied` alone
    # is pushed. Returns the objective's curvature in that push.
    cdef int i, j, last = s.size - 1
    cdef real* rates = s.level_slopes
    cdef real* cross = s.level_cross
    clear(rates, s.size)
    rates[<int>LOC] = 1
    rates[<int>LOG_SCALE] = scale * level.value
    rates[last] = scale * level.slope
    cdef real inverse = -1 / rates[tied]
    cdef real pull = s.gradient[tied] * inverse
    # The Lagrange multiplier is that of the parameter which restore_level will move.
    cdef real end = scale / s.trial[last]
    pull = choose(
        keeps_end(s, y, s.trial[last]),
        -muladd(s.gradient[<int>LOC], end, s.gradient[<int>LOG_SCALE]) / (rates[1] + end),
        pull,
    )
    add_curvature(s, pull * scale, level.value, level.slope, level.bend)
    straighten(s, s.gradient[<int>LOC] + pull)
    cdef real own = entry_of(s, tied, tied)[0]
    pull = s.gradient[tied]
    for i in range(s.size):
        rates[i] = rates[i] * inverse
        cross[i] = muladd(rates[i], own, entry_of(s, i, tied)[0])
        s.gradient[i] = muladd(rates[i], pull, s.gradient[i])
    for i in range(s.size):
        for j in range(i + 1):
            entry_of(s, i, j)[0] = entry_of(s, i, j)[0] + (
                rates[i] * cross[j] + rates[j] * (cross[i] - rates[i] * own)
            )
    for i in range(s.size):
        entry_of(s, i, tied)[0] = i == tied
    s.gradient[tied] = cross[tied] = 0
    return own


cdef real dot(const real* a, const real* b, int n) noexcept nogil:
    cdef real total = 0
    cdef int i
    for i in range(n):
        total = muladd(a[i], b[i], total)
    return total


cdef void restore_level(Solver* s, mask where, int tied, double y, real level) noexcept nogil:
    # By the scale if the support's end is to stay where the step put it, and else by `tied`.
    cdef real xi = s.trial[s.size - 1], loc = s.trial[<int>LOC]
    cdef real scale = plain_exp(s.trial[<int>LOG_SCALE])
    cdef real standard = standard_level(y, xi)
    cdef mask by_end = keeps_end(s, y, s.point[s.size - 1])
    if tied == LOC:
        s.trial[<int>LOC] = choose(where & ~by_end, level - scale * standard, loc)
        where = where & by_end
    cdef real offset = choose(by_end, 1 / xi, 0.0)
    cdef real anchor = loc - scale * offset
    scale = (level - anchor) / (standard + offset)
    s.trial[<int>LOC] = choose(where, anchor + scale * offset, s.trial[<int>LOC])
    s.trial[<int>LOG_SCALE] = choose(where, plain_log(scale), s.trial[<int>LOG_SCALE])


cdef void start_at_estimate(Solver* s) noexcept nogil:
    cdef int j, moved
    memcpy(<void*>s.trial, s.estimate, s.size * sizeof(real))
    for j in range(s.size - 3):
        moved = LOC if j < s.batch.loc_terms else LOG_SCALE
        s.trial[moved] = muladd(s.trial[COEFFICIENTS + j], s.origin[j], s.trial[moved])
    memcpy(<void*>s.point, s.trial, s.size * sizeof(real))


cdef real interval_end(Solver* s, double y, double side) noexcept nogil:
    # side is -1 or 1. Infinite if the fits run away within the threshold, or the passes run out.
    # Far from y = 0 the location is better determined than the level, so the scale gives way.
    cdef int i, passes, tied = LOG_SCALE if fabs(y) > 1 else LOC, last = s.size - 1
    cdef double outward = side if tied == LOC or y > 0 else -side
    # A level that hugs the support's end cannot pass an observation. The deviance rises there too
    # steeply to be followed, and the level stalls. A scale that varies can find a way round.
    cdef bint meets_wall = side * y < 0 and s.batch.scale_terms == 0
    cdef double goal = s.batch.root_deviance
    cdef real threshold = s.least + 0.5 * goal * goal
    cdef real value, scale, reached, rate, slope, curvature, fall, distance, miss, push, longest
    cdef real end = side * INFINITY, best = INFINITY, earlier = INFINITY
    cdef real level = 0, promised = 0, last_miss = 1
    cdef mask accepted, settled, ended, runaway, active = is_sound(s), advancing = active
    cdef Definite definite
    cdef Level standard
    s.held = active & ~active
    start_at_estimate(s)
    for passes in range(1, MOST_PROFILE_PASSES + 1):
        value = objective(s)
        scale = plain_exp(s.trial[<int>LOG_SCALE])
        standard = level_at(y, s.trial[last])
        reached = muladd(scale, standard.value, s.trial[<int>LOC])
        rate = outward  # of the level in a push
        if tied == LOG_SCALE:
            rate = rate * scale * standard.value
        # A step along the path must stay near it, and move the level much as it promised.
        accepted = active & (
            (~advancing & is_no_worse(s, value, best))
            | (
                advancing
                & (value < at_least(best, threshold + 2))
                & ((reached - level) * promised >= 0.25 * promised * promised)
            )
        )
        best = choose(accepted, value, best)
        level = choose(accepted & advancing, reached, level)

        slope = s.gradient[tied]
        curvature = fix_level(s, tied, y, &standard, scale)
        definite = factorise(s.hessian, s.size, 1e-13)
        if passes == 1:
            curvature = curvature - free_descent(s, s.level_cross, s.proposal)
            push = goal / root(curvature)
            longest = push
            settled = accepted
        else:
            fall = propose(s, s.gradient)
            distance = root(at_least(2 * (value - s.least) - fall, 0))
            miss = goal - distance
            slope = outward * (slope + dot(s.level_cross, s.proposal, s.size))
            push = miss * at_least(distance, 0.1 * goal) / at_least(slope, 1e-100)
            settled = (
                accepted
                & (definite.whole | (is_pinned(s) & definite.without_last))
                & (fall < between(choose(advancing, 1e-4, 1e-2) * miss * miss, 1e-10, 0.01))
            )
            ended = settled & (fall < 1e-10) & (magnitude(miss) < 1e-5)
            runaway = accepted & (value < threshold) & (
                has_collapsed(s)
                | (s.trial[last] > s.highest_xi)
                | ~(magnitude(scale * standard.bend) < 1e150)
            )
            end = choose(ended, muladd(push, rate, level), end)
            active = active & ~(ended | runaway)
            # The limit on a push grows while it binds. It shrinks after a refusal, and when the
            # threshold is crossed.
            longest = choose(
                (settled & (miss * last_miss < 0)) | (advancing & ~accepted), 0.5 * longest, longest
            )
            last_miss = choose(settled, miss, last_miss)
            push = between(push, -longest, longest)
            longest = choose(settled & (magnitude(push) == longest), 2 * longest, longest)
            free_descent(s, s.level_cross, s.proposal)

        if shape_is_free(s):
            # No further than the shape can follow, unless it is at its bound.
            distance = shape_reach(s) / magnitude(s.proposal[last])
            distance = choose(s.trial[last] > s.lowest_xi + 1e-15, distance, INFINITY)
            push = between(push, -distance, distance)
        push = choose(settled, push, 0.0)
        for i in range(s.size):
            s.gradient[i] = muladd(outward * push, s.level_cross[i], s.gradient[i])
        propose(s, s.gradient)
        s.proposal[tied] = outward * push + dot(s.level_slopes, s.proposal, s.size)
        advancing = settled | (advancing & ~accepted)
        promised = choose(accepted, push * rate * move(s, accepted, active), 0.5 * promised)
        # Near the support's end, a step's second-order change of the level would swamp its push.
        restore_level(
            s,
            active & (~advancing | hugs_end(y, s.point[last])),
            tied,
            y,
            level + choose(advancing, promised, 0.0),
        )
        if meets_wall and passes % STALL_PASSES == 0:
            ended = active & hugs_end(y, s.point[last]) & (magnitude(level - earlier) < 1e-5)
            end = choose(ended, level, end)
            active = active & ~ended
            earlier = level
        if not any_of(active) or postpone(s, active, passes, USUAL_PROFILE_PASSES):
            break
    return end
