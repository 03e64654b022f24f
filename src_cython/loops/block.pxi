# One block of any loss, at hard or soft labels. No output overlaps an input.


cdef inline void formula_loop(
    Kind kind, int wanted, bint may_be_far, const SoftLabels* soft, const number* c,
    const number* theta, const Link* links, const number* y, number** outs, Py_ssize_t n,
) noexcept nogil:
    cdef Sink sink
    cdef Py_ssize_t i
    sink.wanted, sink.may_be_far, sink.soft = wanted, may_be_far, soft
    sink.outputs[:] = [outs[0], outs[1], outs[2]]
    for i in range(groups(n)):
        sink.group = i
        sink.theta = load(theta, i)
        sink.label = load(y, i)
        formula(kind, c, sink.theta, &links[i], &sink)


cdef inline void block_of(
    Kind kind, const LossPlan* plan, const number* theta, const number* y, const SoftLabels* soft,
    number** outs, Py_ssize_t n,
) noexcept nogil:
    # Constant arguments give each formula a loop of its own, and one more for each usual call: the
    # value or gradient of one element, or a pair of outputs of many.
    cdef const number* c = constants_of(plan)
    cdef Link[GROUPS] links
    cdef bint far = make_links(c, theta, links, n)
    cdef int wanted = (outs[0] != NULL) + 2 * (outs[1] != NULL) + 4 * (outs[2] != NULL)
    cdef int first = 1 if LANES == 1 else 3
    if far or not (wanted == first or wanted == 2 * first):
        formula_loop(kind, wanted, far, soft, c, theta, links, y, outs, n)
    elif soft == NULL and wanted == first:
        formula_loop(kind, first, False, NULL, c, theta, links, y, outs, n)
    elif soft == NULL:
        formula_loop(kind, 2 * first, False, NULL, c, theta, links, y, outs, n)
    elif wanted == first:
        formula_loop(kind, first, False, soft, c, theta, links, y, outs, n)
    else:
        formula_loop(kind, 2 * first, False, soft, c, theta, links, y, outs, n)


cdef inline double pick(bint condition, double if_true, double if_false) noexcept nogil:
    # Both values are computed first, so the compiler sees a blend and not a branch.
    return if_true if condition else if_false


cdef void soft_block(
    const LossPlan* plan, Minimiser minimise, const number* theta, const double* y,
    number** outs, Py_ssize_t n,
) noexcept nogil:
    # The labels come in float64, since 1 - y matters.
    cdef number[GROUPS * LANES] labels, complement, shrink, least, score, doubt
    cdef Minima minima
    cdef SoftLabels soft = SoftLabels(&complement[0], &shrink[0], NULL, NULL, NULL)
    cdef double scale
    cdef Py_ssize_t k
    for k in range(n):
        complement[k] = <number>(1 - y[k])
        if SINGLE:
            labels[k] = <number>pick(y[k] > 2.0**-120, y[k], pick(y[k] > 0, 2.0**-120, 0))
            scale = pick(y[k] > 2.0**-246, y[k] * 2.0**120, 2.0**-126)
            shrink[k] = <number>pick(scale < 1, scale, 1)
    if outs[<int>VALUE] != NULL and is_centred(plan.kind):
        minimise(plan, y, EPSILON, &minima, n)
        soft.least = read_numbers(minima.value, FLOAT64, 0, least, n)
        soft.score = read_numbers(minima.score, FLOAT64, 0, score, n)
        soft.doubt = read_numbers(minima.doubt, FLOAT64, 0, doubt, n)
    loss_block(plan, theta, <const number*>labels if SINGLE else <const number*>y, &soft, outs, n)
