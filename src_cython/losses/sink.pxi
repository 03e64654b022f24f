# Stores the outputs of a loss's formula. A formula computes each output twice, as `negative` for
# y = 0 and as `positive` for y = 1, and passes both to `emit`. A hard label (0 or 1) selects one of
# them. A soft label y mixes them, with the weights 1 - y and y. If every label is hard, a formula
# may save work by computing the output at the label alone, with the same bits, for `emit_hard`.


cdef struct SoftLabels:
    # What a block with soft labels needs besides the labels. Each array has the scores' type.
    const number* complement  # 1 - y
    # Only float32 uses this. A label too small for float32 is stored as sink.label times shrink.
    const number* shrink
    # The three arrays of Minima (kernel_table.pxd). They are NULL unless the value of a centred
    # loss is wanted.
    const number* least
    const number* score
    const number* doubt


cdef struct Sink:
    # The current group, and where its outputs go. For the commonest calls, block_of passes the
    # first three fields as constants, so the compiler removes the branches that test them.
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
        # At the score that minimises the loss for this label, the result should be exactly 0, not
        # the difference of two rounding errors.
        miss = magnitude(sink.theta - load(soft.score, sink.group))
        value = at_least(value - load(soft.least, sink.group), 0.0)
        value = choose(miss <= load(soft.doubt, sink.group), 0.0, value)
    # In a result this small, one of the two terms may have been cut to 0. The accuracy contract
    # lets such a result be 0, but not some other wrong value.
    value = choose(magnitude(value) < two_to(24 - BIAS), 0.0, value)
    return choose(is_hard, choose(complement == 0, positive, negative), value)


cdef inline void emit_hard(const Sink* sink, Output output, real value) noexcept nogil:
    store(sink.outputs[<int>output], sink.group, value)


cdef inline void emit(const Sink* sink, Output output, real negative, real positive) noexcept nogil:
    if sink.soft == NULL:
        emit_hard(sink, output, choose(sink.label > 0, positive, negative))
    else:
        store(sink.outputs[<int>output], sink.group, mixed(sink, output, negative, positive))
