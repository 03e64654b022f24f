# Reads labels and weights from the types in which users store them, and pads a block to a whole
# number of groups. The conversions are plain loops over numbers, which the compiler vectorises.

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
    # Returns n values from index `start`, in the buffer's type. If the data already have that type,
    # the result points into the data. Otherwise they are converted into the buffer.
    cdef const uint8_t* flags = <const uint8_t*>data + start
    cdef Py_ssize_t k
    if storage == (FLOAT32 if sizeof(floating) == 4 else FLOAT64):
        return <const floating*>data + start
    if storage == FLOAT64:
        convert(<const double*>data + start, buffer, n)
    elif storage == FLOAT32:
        convert(<const float*>data + start, buffer, n)
    elif storage == INT64:
        # Only labels are stored as int64, and they are 0 or 1. So they can go through int32, whose
        # conversion to a float vectorises on every instruction set.
        for k in range(n):
            buffer[k] = <floating><int32_t>(<const int64_t*>data)[start + k]
    elif storage == INT32:
        convert(<const int32_t*>data + start, buffer, n)
    else:
        # NumPy treats any nonzero byte as true.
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
    # Copies the row's first element into all n places.
    cdef real value = (<number*>row)[0]
    cdef Py_ssize_t i
    for i in range(groups(n)):
        store(<number*>row, i, value)


cdef inline Py_ssize_t whole_groups(Py_ssize_t n) noexcept nogil:
    # n, rounded up to a multiple of LANES.
    return (n + LANES - 1) // <int>LANES * LANES


cdef inline const number* padded(const number* row, number* buffer, Py_ssize_t n) noexcept nogil:
    # Returns the row if n is a multiple of LANES. Otherwise it returns a copy in the buffer, with
    # the last element repeated to fill the last group.
    cdef Py_ssize_t k
    if n == whole_groups(n):
        return row
    if row != buffer:
        memcpy(buffer, row, n * sizeof(number))
    for k in range(n, whole_groups(n)):
        buffer[k] = row[n - 1]
    return buffer
