# Runs a loss on arrays that the kernels cannot use in place: those whose elements are evenly spaced
# but not adjacent, and float32 outputs beside float64 scores. Each such array passes through a row
# of scratch memory, a part at a time.


cdef inline char* place_of(
    const Layout* layout, int k, const void* data, Py_ssize_t start
) noexcept nogil:
    # Where the kernels will find the part of operand k that begins at element `start`.
    if data == NULL:
        return NULL
    return layout.rows[k] if layout.rows[k] != NULL else <char*>data + start * layout.steps[k]


cdef inline void collect(
    const char* source, Py_ssize_t step, word* row, Py_ssize_t n
) noexcept nogil:
    # Four elements are read before any is written, so that the compiler can join the writes.
    cdef word[4] four
    cdef Py_ssize_t i, k
    for i in range(0, n & ~3, 4):
        for k in range(4):
            four[k] = (<const word*>(source + (i + k) * step))[0]
        for k in range(4):
            row[i + k] = four[k]
    for i in range(n & ~3, n):
        row[i] = (<const word*>(source + i * step))[0]


cdef const void* input_part(
    const Layout* layout, int k, const void* data, Py_ssize_t start, Py_ssize_t n
) noexcept nogil:
    cdef const char* source
    if layout.rows[k] != NULL:
        source = <const char*>data + start * layout.steps[k]
        if layout.sizes[k] == 1:
            collect(source, layout.steps[k], <uint8_t*>layout.rows[k], n)
        elif layout.sizes[k] == 4:
            collect(source, layout.steps[k], <uint32_t*>layout.rows[k], n)
        else:
            collect(source, layout.steps[k], <uint64_t*>layout.rows[k], n)
    return place_of(layout, k, data, start)


cdef void write_part(
    const Layout* layout, int k, kt.Storage computed, void* data, Py_ssize_t start, Py_ssize_t n
) noexcept nogil:
    cdef char* target = <char*>data + start * layout.steps[k]
    if computed == kt.FLOAT32:
        scatter(<float*>layout.rows[k], <float*>target, layout.steps[k], n)
    elif layout.sizes[k] == 4:
        scatter(<double*>layout.rows[k], <float*>target, layout.steps[k], n)
    else:
        scatter(<double*>layout.rows[k], <double*>target, layout.steps[k], n)


cdef double run_parts(
    const Plan* plan, kt.Batch* batch, const Layout* layout, int steps, double scale, double* sums
) noexcept nogil:
    # Calls run_loss on each part in turn, and stops at the first with a bad label or weight.
    cdef kt.Batch part = batch[0]
    cdef Py_ssize_t start = 0
    cdef double found, largest = 0
    cdef bint soft = False
    cdef int k
    while start < batch.size:
        part.size = min(batch.size - start, layout.length)
        part.labels = input_part(layout, 1, batch.labels, start, part.size)
        part.weights = input_part(layout, 2, batch.weights, start, part.size)
        if steps != CHECK:
            part.scores = input_part(layout, 0, batch.scores, start, part.size)
        for k in range(3):
            part.outputs[k] = place_of(layout, 3 + k, batch.outputs[k], start)
        found = run_loss(plan, &part, steps, scale, sums)
        if isnan(found):
            return found
        for k in range(3):
            if steps & EVALUATE and layout.rows[3 + k] != NULL:
                write_part(layout, 3 + k, batch.score_type, batch.outputs[k], start, part.size)
        largest, soft = max(largest, found), soft or part.may_be_soft
        start += part.size
    batch.may_be_soft = soft
    return largest


cdef double run_strided(
    const Plan* plan, kt.Batch* batch, const Layout* layout, int steps, double scale, double* sums
) noexcept nogil:
    cdef double largest = 0
    cdef float_mode saved
    if layout == NULL:
        return run_loss(plan, batch, steps, scale, sums)
    enter_default_mode(&saved)
    if steps == CHECK | EVALUATE and batch.size > layout.length and not layout.disposable:
        largest, steps = run_parts(plan, batch, layout, CHECK, scale, sums), EVALUATE
    if not isnan(largest):
        largest = run_parts(plan, batch, layout, steps, scale, sums)
    restore_mode(&saved)
    return largest


cdef double run_rounded(const Plan* plan, kt.Batch* batch) noexcept nogil:
    # Checks and evaluates a batch with contiguous float64 inputs and contiguous float32 outputs.
    cdef double[3][kt.BLOCK] scratch
    cdef Layout layout
    cdef int k
    layout.length, layout.disposable = kt.BLOCK, False
    for k in range(3):
        layout.rows[k] = layout.rows[3 + k] = <char*>NULL
        if batch.outputs[k] != NULL:
            layout.rows[3 + k] = <char*>scratch[k]
        layout.steps[k] = layout.sizes[k] = 8
        layout.steps[3 + k] = layout.sizes[3 + k] = 4
    return run_strided(plan, batch, &layout, CHECK | EVALUATE, 0, NULL)
