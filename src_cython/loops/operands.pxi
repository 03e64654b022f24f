# Reading labels and weights in the types that people store them in. These loops are over
# plain numbers, and the compiler vectorises them.

ctypedef fused stored:
    double
    float
    int32_t

ctypedef fused floating:
    double
    float


cdef inline void convert(const stored* source, floating* target, Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t k
    for k in range(n):
        target[k] = <floating>source[k]


cdef const floating* read_block(
    const void* data, Storage storage, Py_ssize_t start, floating* buffer, Py_ssize_t n
) noexcept nogil:
    # n values in the buffer's type: in place if they already are, and otherwise in the buffer.
    cdef const uint8_t* flags = <const uint8_t*>data + start
    cdef Py_ssize_t k
    if storage == (FLOAT32 if sizeof(floating) == 4 else FLOAT64):
        return <const floating*>data + start
    if storage == FLOAT64:
        convert(<const double*>data + start, buffer, n)
    elif storage == FLOAT32:
        convert(<const float*>data + start, buffer, n)
    elif storage == INT64:
        # Only labels, which are 0 or 1; the narrow conversion vectorises on every build.
        for k in range(n):
            buffer[k] = <floating><int32_t>(<const int64_t*>data)[start + k]
    elif storage == INT32:
        convert(<const int32_t*>data + start, buffer, n)
    else:
        # NumPy takes any byte but 0 for true.
        for k in range(n):
            buffer[k] = <floating><int32_t>(flags[k] != 0)
    return buffer


cdef inline const number* read_numbers(
    const void* data, Storage storage, Py_ssize_t start, number* buffer, Py_ssize_t n
) noexcept nogil:
    if SINGLE:
        return <const number*>read_block(data, storage, start, <float*>buffer, n)
    return <const number*>read_block(data, storage, start, <double*>buffer, n)


cdef void fill(void* row, Py_ssize_t n) noexcept nogil:
    # With its first element.
    cdef real value = (<number*>row)[0]
    cdef Py_ssize_t i
    for i in range(groups(n)):
        store(<number*>row, i, value)


cdef inline Py_ssize_t whole_groups(Py_ssize_t n) noexcept nogil:
    return (n + LANES - 1) // <int>LANES * LANES


cdef inline const number* padded(const number* row, number* buffer, Py_ssize_t n) noexcept nogil:
    # The row, or a copy whose last group is filled with its last element.
    cdef Py_ssize_t k
    if n == whole_groups(n):
        return row
    if row != buffer:
        memcpy(buffer, row, n * sizeof(number))
    for k in range(n, whole_groups(n)):
        buffer[k] = row[n - 1]
    return buffer
