# Where a loss's formula puts its outputs. It gives each at y = 0 and at y = 1.


cdef struct Sink:
    # The first three are constants in the loops for the usual calls, which then have no branches.
    int wanted  # one bit for each output
    bint may_be_far
    bint has_labels  # if not, an output gets a row of BLOCK for y = 0 and then one for y = 1
    mask positive
    number* outputs[3]
    Py_ssize_t group


cdef inline bint wants(const Sink* sink, Output output) noexcept nogil:
    return sink.wanted >> <int>output & 1


cdef inline void emit(const Sink* sink, Output output, real negative, real positive) noexcept nogil:
    cdef number* row = sink.outputs[<int>output]
    if sink.has_labels:
        store(row, sink.group, choose(sink.positive, positive, negative))
    else:
        store(row, sink.group, negative)
        store(row + <int>BLOCK, sink.group, positive)
