# Runs any function of the catalogue over strided arrays, for every caller. It copies a block of
# each input to a contiguous buffer where necessary, and calls the kernel.

ctypedef fused stored:
    float
    double

ctypedef fused computed:
    float
    double


cdef enum:
    # The number of elements in all the buffers together. They are on the stack, which may be small,
    # so a function with more than four operands uses shorter blocks.
    BUFFERED = 4 * kt.BLOCK


cdef inline void gather(
    const stored* source, Py_ssize_t step, computed* row, Py_ssize_t n, Py_ssize_t length
) noexcept nogil:
    # Copies n elements to the row, and pads it to `length` by repeating the last one.
    cdef Py_ssize_t k
    if <size_t>step == sizeof(stored):
        for k in range(n):
            row[k] = <computed>source[k]
    else:
        for k in range(n):
            row[k] = <computed>(<const stored*>(<const char*>source + k * step))[0]
    cdef computed last = row[n - 1]
    for k in range(n, length):
        row[k] = last


cdef inline void scatter(
    const computed* row, stored* target, Py_ssize_t step, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t k
    if <size_t>step == sizeof(stored):
        for k in range(n):
            target[k] = <stored>row[k]
    else:
        for k in range(n):
            (<stored*>(<char*>target + k * step))[0] = <stored>row[k]


cdef inline void apply_blocks(
    stored _stored, computed _computed, const kt.Kernels* kernels, const Operands* operands
) noexcept nogil:
    # The first two arguments only select the types: that of the arrays, and that of the kernel. A
    # contiguous array of the kernel's type is used in place. A scalar module writes each result
    # before it reads the next element, which a reduction relies on.
    cdef computed[BUFFERED] buffers
    cdef void* rows[kt.MOST_OPERANDS]
    cdef stored* place
    cdef Py_ssize_t step, n, length, start = 0, block = 1 if kernels.lanes == 1 else kt.BLOCK
    cdef int k
    while block * operands.count > BUFFERED:
        block //= 2
    while start < operands.size:
        n = min(operands.size - start, block)
        length = (n + kernels.lanes - 1) & -kernels.lanes
        for k in range(operands.count):
            step = operands.steps[k]
            place = <stored*>(operands.data[k] + start * step)
            rows[k] = &buffers[k * block]
            if sizeof(stored) == sizeof(computed) == <size_t>step and n == length:
                rows[k] = place
            elif k < operands.inputs and (step != 0 or block == 1):
                gather(place, step, <computed*>rows[k], n, length)
            elif k < operands.inputs and start == 0:
                (<computed*>rows[k])[0] = <computed>place[0]
                kernels.fill(rows[k], length)
        kernels.functions[<int>operands.function](rows, length)
        for k in range(operands.inputs, operands.count):
            if rows[k] == &buffers[k * block]:
                place = <stored*>(operands.data[k] + start * operands.steps[k])
                scatter(<computed*>rows[k], place, operands.steps[k], n)
        start += n


cdef void apply(
    const Build* build, bint single, bint one_by_one, const Operands* operands
) noexcept nogil:
    cdef bint native = single and build.vector[1].functions[<int>operands.function] != NULL
    cdef const kt.Kernels* kernels = module_for(build, native, 1 if one_by_one else operands.size)
    cdef float_mode saved
    enter_default_mode(&saved)
    if native:
        apply_blocks(<float>0, <float>0, kernels, operands)
    elif single:
        apply_blocks(<float>0, <double>0, kernels, operands)
    else:
        apply_blocks(<double>0, <double>0, kernels, operands)
    restore_mode(&saved)
