# Runs any function of the catalogue over strided arrays, for every caller. It copies a block of
# each input to a contiguous buffer where necessary, and calls the kernel. A few elements go to the
# scalar module instead, which gives the same values.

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
    stored _stored, computed _computed, const kt.Kernels* kernels, const Operands* operands,
    Py_ssize_t stop,
) noexcept nogil:
    # Runs a vector module on the elements before `stop`. The first two arguments only select the
    # types: that of the arrays, and that of the kernel. A contiguous array of the kernel's type is
    # used in place.
    cdef computed[BUFFERED] buffers
    cdef void* rows[kt.MOST_OPERANDS]
    cdef stored* place
    cdef Py_ssize_t step, n, length, start = 0, block = kt.BLOCK
    cdef int k
    while block * operands.count > BUFFERED:
        block //= 2
    while start < stop:
        n = min(stop - start, block)
        length = (n + kernels.lanes - 1) & -kernels.lanes
        for k in range(operands.count):
            step = operands.steps[k]
            place = <stored*>(operands.data[k] + start * step)
            rows[k] = &buffers[k * block]
            if sizeof(stored) == sizeof(computed) == <size_t>step and n == length:
                rows[k] = place
            elif k < operands.inputs and step != 0:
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


cdef inline void apply_elements(
    stored _stored, computed _computed, const kt.Kernels* kernels, const Operands* operands,
    Py_ssize_t start,
) noexcept nogil:
    # Runs a scalar module on the elements from `start`. Each result is written before the next
    # element is read, which a reduction relies on.
    cdef computed[kt.MOST_OPERANDS] values
    cdef void* rows[kt.MOST_OPERANDS]
    cdef Py_ssize_t i
    cdef int k
    for k in range(operands.count):
        rows[k] = &values[k]
    for i in range(start, operands.size):
        for k in range(operands.inputs):
            values[k] = <computed>(<stored*>(operands.data[k] + i * operands.steps[k]))[0]
        kernels.functions[<int>operands.function](rows, 1)
        for k in range(operands.inputs, operands.count):
            (<stored*>(operands.data[k] + i * operands.steps[k]))[0] = <stored>values[k]


cdef inline int least_for_a_group(const Operands* operands) noexcept nogil:
    # The fewest elements for which one group of lanes is quicker than the scalar module, as timed
    # with AVX2. A group must run every method that any of its lanes needs, to as many terms as any
    # needs. So the number is larger where those differ more from lane to lane.
    cdef kt.Function row = operands.function
    if row in (kt.EI_ROW, kt.LI_ROW):
        return 11
    if row in (
        kt.CDF_ROW, kt.SF_ROW, kt.LOGCDF_ROW, kt.LOGSF_ROW, kt.PDF_ROW, kt.LOGPDF_ROW, kt.PPF_ROW,
        kt.ISF_ROW, kt.ENTROPY_ROW, kt.DUAL_ENTROPY_ROW, kt.LOGPDF_DERIVATIVES_ROW,
    ):
        return 5
    # In the other public functions, the first argument is the order.
    if operands.steps[0] != 0:
        return 9
    if row in (
        kt.GAMMA_P_ROW, kt.GAMMA_Q_ROW, kt.LOG_GAMMA_P_ROW, kt.LOG_GAMMA_Q_ROW,
        kt.GAMMA_P_INVERSE_ROW, kt.GAMMA_Q_INVERSE_ROW, kt.GAMMA_UPPER_INVERSE_ROW,
    ):
        return 5
    return 6


cdef inline void apply_as(
    stored _stored, computed _computed, const Build* build, bint one_by_one,
    const Operands* operands,
) noexcept nogil:
    # The elements left over after the last whole group go to the scalar module if they are few.
    cdef int single = sizeof(computed) == 4
    cdef const kt.Kernels* vector = build.vector[single]
    cdef Py_ssize_t rest = operands.size & (vector.lanes - 1)
    # A group costs about one scalar call more with AVX-512, and one fewer in the baseline build.
    if rest >= least_for_a_group(operands) + (build.vector[0].lanes >> 4) - 1:
        rest = 0
    cdef Py_ssize_t split = 0 if one_by_one else operands.size - rest
    if split > 0:
        apply_blocks(_stored, _computed, vector, operands, split)
    if split < operands.size:
        apply_elements(_stored, _computed, build.scalar[single], operands, split)


cdef void apply(
    const Build* build, bint single, bint one_by_one, const Operands* operands
) noexcept nogil:
    cdef float_mode saved
    enter_default_mode(&saved)
    if not single:
        apply_as(<double>0, <double>0, build, one_by_one, operands)
    elif build.vector[1].functions[<int>operands.function] == NULL:
        apply_as(<float>0, <double>0, build, one_by_one, operands)
    else:
        apply_as(<float>0, <float>0, build, one_by_one, operands)
    restore_mode(&saved)
