# Checks a loss's labels and weights, before any output is written. Floating-point arrays must have
# the module's own type.


cdef inline real last_group(const number* values, Py_ssize_t n) noexcept nogil:
    # The elements left over after the last full group, padded with zeros.
    cdef number[LANES] rest
    memset(rest, 0, sizeof(rest))
    memcpy(rest, values + (n - n % <int>LANES), n % <int>LANES * sizeof(number))
    return load(rest, 0)


cdef inline bint all_hard(const number* labels, Py_ssize_t n) noexcept nogil:
    # Whether every label is 0 or 1. y^2 - y is +0 at those two values, and has some bit set at any
    # other.
    cdef real y = last_group(labels, n)
    cdef real seen = muladd(y, y, -y)
    cdef Py_ssize_t i
    for i in range(n // <int>LANES):
        prefetch(labels, i + 2 * GROUPS)
        y = load(labels, i)
        seen = or_bits(seen, muladd(y, y, -y))
    return not any_of(seen != 0)


cdef inline Labels check_float_labels(const number* labels, Py_ssize_t n) noexcept nogil:
    cdef real y = last_group(labels, n)
    cdef mask good = (y >= 0) & (y <= 1)
    cdef Py_ssize_t i, start = 0
    while start < n and all_hard(labels + start, min(n - start, <Py_ssize_t>16384)):
        start += 16384
    if start >= n:
        return HARD_LABELS
    for i in range(start // <int>LANES, n // <int>LANES):
        y = load(labels, i)
        good = good & (y >= 0) & (y <= 1)
    return BAD_LABELS if any_of(~good) else SOFT_LABELS


ctypedef fused whole:
    uint8_t
    uint32_t
    uint64_t


cdef inline Labels check_whole_labels(const whole* y, Py_ssize_t n) noexcept nogil:
    cdef whole seen = 0
    cdef Py_ssize_t k
    for k in range(n):
        seen |= y[k]
    return HARD_LABELS if seen <= 1 else BAD_LABELS


cdef Labels check_labels(const void* labels, Storage storage, Py_ssize_t n) noexcept nogil:
    if storage == INT64:
        return check_whole_labels(<const uint64_t*>labels, n)
    if storage == INT32:
        return check_whole_labels(<const uint32_t*>labels, n)
    if storage == UINT8:
        return check_whole_labels(<const uint8_t*>labels, n)
    return HARD_LABELS if storage == BOOL else check_float_labels(<const number*>labels, n)


cdef double check_weights(const void* weights, Py_ssize_t n) noexcept nogil:
    # Returns the largest weight, or NaN if any weight is negative or not finite.
    cdef real weight = last_group(<const number*>weights, n)
    cdef real most = choose(weight >= 0, weight, INFINITY)
    cdef number[LANES] lanes
    cdef double largest = 0
    cdef Py_ssize_t i
    for i in range(n // <int>LANES):
        weight = load(<const number*>weights, i)
        most = at_least(most, choose(weight >= 0, weight, INFINITY))
    store(lanes, 0, most)
    for i in range(<int>LANES):
        largest = max(largest, <double>lanes[i])
    return largest if largest < INFINITY else NAN
