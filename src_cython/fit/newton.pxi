# Newton steps from the factors L D L^T of the Hessian.
#
# The shape is eliminated last. Clipping its step before the back substitution then gives the best
# step of the others for that shape, which serves for its bounds and for holding it fixed.
#
# Far from xi = 0 the support's end, loc - scale/xi, lies very near an observation. The likelihood's
# ridge is then narrow, and curved unless that end takes the location's place as a coordinate.


cdef struct Definite:
    mask whole
    mask without_last


cdef Definite factorise(real* matrix, int size, double least_pivot) noexcept nogil:
    # In place, with D on the diagonal. A pivot that is not positive is replaced by its size, so
    # that a step still goes downhill. `least_pivot` is relative to the diagonal entry.
    cdef Definite definite
    cdef real pivot, entry, small
    cdef real* row
    cdef int i, j, k
    definite.whole = matrix[0] == matrix[0]
    for i in range(size):
        row = matrix + i * size
        for j in range(i):
            for k in range(j):
                row[j] = muladd(-row[k], matrix[j * size + k], row[j])
        pivot = row[i]
        small = least_pivot * magnitude(pivot)
        for j in range(i):
            entry = row[j] / matrix[j * size + j]
            pivot = muladd(-entry, row[j], pivot)
            row[j] = entry
        definite.without_last = definite.whole
        definite.whole = definite.whole & (pivot > small) & (pivot < INFINITY)
        row[i] = at_least(magnitude(pivot), small)
    return definite


cdef real descend(
    const real* factors, int size, const real* gradient, real low, real high, real* step
) noexcept nogil:
    # The step that minimises the quadratic model, with its last entry in [low, high].
    # Returns twice the fall that the model predicts. The step may be the gradient's own array.
    cdef real entry, fall = 0
    cdef int i, j
    for i in range(size):
        entry = -gradient[i]
        for j in range(i):
            entry = muladd(-factors[i * size + j], step[j], entry)
        step[i] = entry
    for i in range(size):
        entry = step[i] / factors[i * size + i]
        if i == size - 1:
            entry = choose(low == high, low, between(entry, low, high))
        fall = muladd(entry, 2 * step[i] - entry * factors[i * size + i], fall)
        step[i] = entry
    for i in range(size - 2, -1, -1):
        for j in range(i + 1, size):
            step[i] = muladd(-factors[j * size + i], step[j], step[i])
    return fall


cdef real free_descent(const Solver* s, const real* gradient, real* step) noexcept nogil:
    cdef real reach = INFINITY if shape_is_free(s) else 0
    return descend(s.hessian, s.size, gradient, -reach, reach, step)


cdef inline mask goes_by_end(const Solver* s, real xi) noexcept nogil:
    # Where the scale varies, each row has an end of its own.
    cdef double never = INFINITY if s.batch.scale_terms else 0
    return (xi < -0.4 - never) | (xi > 0.8 + never)


cdef real shape_reach(const Solver* s) noexcept nogil:
    # How far from s.trial the model can be trusted.
    cdef real xi = s.trial[s.size - 1]
    if not shape_is_free(s):
        return 0
    return choose(s.held, 0.0, 0.35 * choose(goes_by_end(s, xi), magnitude(xi), at_least(xi, 1)))


cdef real propose(Solver* s, const real* gradient) noexcept nogil:
    # Into s.proposal, from s.trial.
    cdef real xi = s.trial[s.size - 1]
    cdef real reach = shape_reach(s)
    cdef real down = between(xi - s.lowest_xi, 0, at_most(0.6 * (1 + xi), reach))
    return descend(s.hessian, s.size, gradient, 0 - down, reach, s.proposal)


cdef inline mask is_pinned(const Solver* s) noexcept nogil:
    # Whether the proposal leaves the shape at its lower bound, or at its fixed value.
    cdef real xi = s.trial[s.size - 1]
    if not shape_is_free(s):
        return xi == xi
    return xi + s.proposal[s.size - 1] <= s.lowest_xi + 1e-15


cdef inline real* entry_of(const Solver* s, int i, int j) noexcept nogil:
    return s.hessian + max(i, j) * s.size + min(i, j)


cdef void add_curvature(
    Solver* s, real weight, real value, real slope, real bend
) noexcept nogil:
    # The Hessian of scale g(xi), from weight = factor times scale, and g with its derivatives.
    cdef int last = s.size - 1
    entry_of(s, LOG_SCALE, LOG_SCALE)[0] = entry_of(s, LOG_SCALE, LOG_SCALE)[0] + weight * value
    entry_of(s, last, LOG_SCALE)[0] = entry_of(s, last, LOG_SCALE)[0] + weight * slope
    entry_of(s, last, last)[0] = entry_of(s, last, last)[0] + weight * bend


cdef void straighten(Solver* s, real loc_slope) noexcept nogil:
    # A Newton step feels only the second-order part of the change of coordinates.
    cdef real xi = s.trial[s.size - 1]
    cdef mask by_end = goes_by_end(s, xi)
    if not any_of(by_end):
        return
    cdef real inverse = choose(by_end, 1 / xi, 0.0)
    cdef real weight = choose(by_end, loc_slope * plain_exp(s.trial[<int>LOG_SCALE]) * inverse, 0.0)
    add_curvature(s, weight, 1, -inverse, 2 * inverse * inverse)


cdef real move(Solver* s, mask accepted, mask active) noexcept nogil:
    # An accepted trial becomes the point, and takes the proposal. A rejected one halves its step.
    # The other lanes stay at their points. Returns the share of the proposal that was taken.
    cdef real length = magnitude(s.proposal[<int>LOG_SCALE])
    cdef int i
    for i in range(COEFFICIENTS + s.batch.loc_terms, s.size - 1):
        length = length + magnitude(s.proposal[i])
    # The scale changes by a factor of e at most.
    cdef real bend, factor = 1 / at_least(length, 1)
    for i in range(s.size):
        s.point[i] = choose(accepted, s.trial[i], s.point[i])
        s.step[i] = choose(
            accepted, s.proposal[i] * factor, choose(active, 0.5 * s.step[i], s.step[i])
        )
        s.trial[i] = choose(active, s.point[i] + s.step[i], s.point[i])
    cdef real xi = s.point[s.size - 1]
    cdef mask by_end = active & goes_by_end(s, xi)
    if any_of(by_end):
        bend = plain_exp(s.step[<int>LOG_SCALE]) / s.trial[s.size - 1] - (
            1 + s.step[<int>LOG_SCALE] - s.step[s.size - 1] / xi
        ) / xi
        s.trial[<int>LOC] = choose(
            by_end, muladd(plain_exp(s.point[<int>LOG_SCALE]), bend, s.trial[0]), s.trial[0]
        )
    return factor
