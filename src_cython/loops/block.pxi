# One block of any loss: its formula at hard labels, or the mixture of its two ends at soft ones.


cdef inline void formula_loop(
    Kind kind, int wanted, bint may_be_far, bint has_labels, const number* c, const number* theta,
    const Link* links, const number* y, number** outs, Py_ssize_t n,
) noexcept nogil:
    cdef Sink sink
    cdef Py_ssize_t i
    sink.wanted, sink.may_be_far, sink.has_labels = wanted, may_be_far, has_labels
    sink.outputs[:] = [outs[0], outs[1], outs[2]]
    for i in range(groups(n)):
        sink.group = i
        if has_labels:
            sink.positive = load(y, i) > 0
        formula(kind, c, load(theta, i), &links[i], &sink)


cdef inline void block_of(
    Kind kind, const LossPlan* plan, const number* theta, const number* y, number** outs,
    Py_ssize_t n,
) noexcept nogil:
    # Constant arguments give each formula a loop of its own, and one more for each pair of outputs.
    cdef const number* c = constants_of(plan)
    cdef Link[GROUPS] links
    cdef bint far = make_links(c, theta, links, n)
    cdef int wanted = (outs[0] != NULL) + 2 * (outs[1] != NULL) + 4 * (outs[2] != NULL)
    cdef bint usual = LANES > 1 and y != NULL and not far
    if usual and wanted == 3:
        formula_loop(kind, 3, False, True, c, theta, links, y, outs, n)
    elif usual and wanted == 6:
        formula_loop(kind, 6, False, True, c, theta, links, y, outs, n)
    else:
        formula_loop(kind, wanted, far, y != NULL, c, theta, links, y, outs, n)


cdef inline bint is_soft(double y) noexcept nogil:
    return y * (1 - y) > 0


cdef inline double pick(bint condition, double if_true, double if_false) noexcept nogil:
    # Both values are computed first, so the compiler sees a blend and not a branch.
    return if_true if condition else if_false


cdef inline double mix(double y, double negative, double positive) noexcept nogil:
    # A term whose factor is 0 is absent, even if it is infinite.
    return pick(y < 1, (1 - y) * negative, -0.0) + pick(y > 0, y * positive, -0.0)


cdef inline double flushed(double y, double x) noexcept nogil:
    # A mixture may have lost a term to a cut. The contract lets it be 0, but not wrong.
    return pick(fabs(x) < pick(is_soft(y), ldexp(1, 24 - BIAS), 0), 0, x)


cdef void soft_block(
    const LossPlan* plan, Minimiser minimise, const number* theta, const double* y,
    number** outs, Py_ssize_t n,
) noexcept nogil:
    # Labels stay in float64, since 1 - y matters. A hard label gets the bits that loss_block
    # would give it.
    cdef number[6 * BLOCK] rows
    cdef Minima minima
    cdef number* ends[3]
    cdef number* out
    cdef const number* row
    cdef double value, doubt
    cdef Py_ssize_t k
    cdef int output
    for output in range(<int>OUTPUT_COUNT):
        ends[output] = &rows[2 * output * BLOCK] if outs[output] != NULL else NULL
    loss_block(plan, theta, NULL, ends, n)
    for output in range(<int>OUTPUT_COUNT):
        out, row = outs[output], ends[output]
        if out == NULL:
            continue
        if output == <int>VALUE and is_centred(plan.kind):
            minimise(plan, y, &minima, n)
            for k in range(n):
                value = mix(y[k], row[k], row[BLOCK + k]) - minima.value[k]
                # At a label's own score the loss is exactly 0, not a difference of roundings.
                doubt = minima.doubt[k] + 3 * EPSILON * fabs(minima.score[k])
                value = pick(fabs(theta[k] - minima.score[k]) <= doubt, 0, value)
                out[k] = <number>flushed(y[k], pick(value < 0, 0, value))
        else:
            for k in range(n):
                out[k] = <number>flushed(y[k], mix(y[k], row[k], row[BLOCK + k]))
