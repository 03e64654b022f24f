# Where a loss's formula puts its outputs. It gives each at y = 0 and at y = 1, and a hard label
# picks one, or a soft label mixes the two.


cdef struct SoftLabels:
    # Rows in the scores' type. In float32, y is the label times `shrink`, as it may be too small.
    const number* complement  # 1 - y
    const number* shrink
    # The rows of Minima, for the value of a centred loss; else NULL.
    const number* least
    const number* score
    const number* doubt


cdef struct Sink:
    # The first three are constants in the loops for the usual calls, which then have no branches.
    int wanted  # one bit for each output
    bint may_be_far
    const SoftLabels* soft  # NULL if every label is hard
    number* outputs[3]
    Py_ssize_t group
    real theta
    real label


cdef inline bint wants(const Sink* sink, Output output) noexcept nogil:
    return sink.wanted >> <int>output & 1


cdef inline real mixed(
    const Sink* sink, Output output, real negative, real positive
) noexcept nogil:
    cdef const SoftLabels* soft = sink.soft
    cdef real complement = load(soft.complement, sink.group)
    cdef real miss
    cdef real weighted = sink.label * positive
    if SINGLE:
        weighted = weighted * load(soft.shrink, sink.group)
    cdef mask is_hard = (complement == 0) | (sink.label == 0)
    cdef real value = muladd(complement, negative, weighted)
    if output == VALUE and soft.least != NULL:
        # At a label's own score the loss is exactly 0, not a difference of roundings.
        miss = magnitude(sink.theta - load(soft.score, sink.group))
        value = at_least(value - load(soft.least, sink.group), 0.0)
        value = choose(miss <= load(soft.doubt, sink.group), 0.0, value)
    # A mixture may have lost a term to a cut. The contract lets it be 0, but not wrong.
    value = choose(magnitude(value) < two_to(24 - BIAS), 0.0, value)
    return choose(is_hard, choose(complement == 0, positive, negative), value)


cdef inline void emit(const Sink* sink, Output output, real negative, real positive) noexcept nogil:
    cdef number* row = sink.outputs[<int>output]
    if sink.soft == NULL:
        store(row, sink.group, choose(sink.label > 0, positive, negative))
    else:
        store(row, sink.group, mixed(sink, output, negative, positive))
