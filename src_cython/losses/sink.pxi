# Where a loss's formula puts its outputs. It gives each at y = 0 and at y = 1.


cdef struct Sink:
    # With no labels, an output gets a row of BLOCK for y = 0 and then one for y = 1.
    const number* labels
    number* outputs[3]
    Py_ssize_t group


cdef inline bint wants(const Sink* sink, Output output) noexcept nogil:
    return sink.outputs[<int>output] != NULL


cdef inline void emit(const Sink* sink, Output output, real negative, real positive) noexcept nogil:
    cdef number* row = sink.outputs[<int>output]
    if sink.labels != NULL:
        store(row, sink.group, choose(load(sink.labels, sink.group) > 0, positive, negative))
    else:
        store(row, sink.group, negative)
        store(row + <int>BLOCK, sink.group, positive)
