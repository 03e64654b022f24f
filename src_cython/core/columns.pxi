# Evaluates a loss on a matrix in which each column has its own shape, and so its own plan.
#
# A kernel applies one plan to contiguous memory, and a column is not contiguous. So a tile of a few
# columns is transposed into scratch rows, evaluated there, and transposed back.

ctypedef fused word:
    uint8_t
    uint32_t
    uint64_t


cdef inline void transpose_words(
    const word* source, Py_ssize_t source_step, word* target, Py_ssize_t target_step,
    Py_ssize_t rows, Py_ssize_t columns,
) noexcept nogil:
    # First in squares of 4 by 4, which the compiler turns into vector shuffles. Then the columns
    # and the rows that are left over.
    cdef word[16] square
    cdef Py_ssize_t i, j, k
    for i in range(0, rows & ~3, 4):
        for j in range(0, columns & ~3, 4):
            for k in range(16):
                square[k] = source[(i + (k >> 2)) * source_step + j + (k & 3)]
            for k in range(16):
                target[(j + (k >> 2)) * target_step + i + (k & 3)] = square[4 * (k & 3) + (k >> 2)]
    for j in range(columns & ~3, columns):
        for i in range(rows & ~3):
            target[j * target_step + i] = source[i * source_step + j]
    for i in range(rows & ~3, rows):
        for j in range(columns):
            target[j * target_step + i] = source[i * source_step + j]


cdef void transpose(
    int size, const char* source, Py_ssize_t source_step, char* target, Py_ssize_t target_step,
    Py_ssize_t rows, Py_ssize_t columns,
) noexcept nogil:
    # The steps are in bytes.
    if size == 1:
        transpose_words(
            <const uint8_t*>source, source_step, <uint8_t*>target, target_step,
            rows, columns,
        )
    elif size == 4:
        transpose_words(
            <const uint32_t*>source, source_step >> 2, <uint32_t*>target, target_step >> 2,
            rows, columns,
        )
    else:
        transpose_words(
            <const uint64_t*>source, source_step >> 3, <uint64_t*>target, target_step >> 3,
            rows, columns,
        )


cdef inline char* scratch_row(const Matrices* m, int operand, Py_ssize_t row) noexcept nogil:
    if m.data[operand] == NULL:
        return NULL
    return m.scratch + (operand * <int>TILE_COLUMNS + row) * <int>TILE_STEP


cdef void evaluate_tile(
    const kt.Kernels* kernels, const Plan** plans, kt.Batch* batch, const Matrices* m,
    Py_ssize_t top, Py_ssize_t left,
) noexcept nogil:
    cdef Py_ssize_t j, step, width = min(m.columns - left, <Py_ssize_t>TILE_COLUMNS)
    cdef Py_ssize_t corner = top * m.columns + left
    cdef int k
    batch.size = min(m.rows - top, <Py_ssize_t>kt.BLOCK)
    for k in range(3):
        if m.data[k] != NULL:
            step = m.columns * m.sizes[k]
            transpose(
                m.sizes[k], m.data[k] + corner * m.sizes[k], step, scratch_row(m, k, 0), TILE_STEP,
                batch.size, width,
            )
    for j in range(width):
        batch.scores, batch.labels = scratch_row(m, 0, j), scratch_row(m, 1, j)
        batch.weights = scratch_row(m, 2, j)
        for k in range(3):
            batch.outputs[k] = scratch_row(m, 3 + k, j)
        kernels.evaluate(&plans[left + j].constants, batch)
    for k in range(3, <int>LOSS_OPERANDS):
        if m.data[k] != NULL:
            step = m.columns * m.sizes[k]
            transpose(
                m.sizes[k], scratch_row(m, k, 0), TILE_STEP, m.data[k] + corner * m.sizes[k], step,
                width, batch.size,
            )


cdef bint evaluate_columns(const Plan** plans, kt.Batch* batch, const Matrices* m) noexcept nogil:
    cdef Py_ssize_t top = 0, left = 0
    cdef float_mode saved
    if isnan(run_loss(plans[0], batch, CHECK, 0, NULL)):
        return False
    enter_default_mode(&saved)
    while top < m.rows:
        evaluate_tile(kernels_for(plans[0].build, batch), plans, batch, m, top, left)
        left += TILE_COLUMNS
        if left >= m.columns:
            top, left = top + kt.BLOCK, 0
    restore_mode(&saved)
    return True
