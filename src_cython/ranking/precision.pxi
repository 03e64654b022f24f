# The target and the task loss for mean average precision. The target is the lower triangle
# y_i y_j/sum(y), j <= i, or only its diagonal. It is 0 for a query with no relevant item.

from libc.stdint cimport uint8_t


cdef Py_ssize_t precision_target(
    const uint8_t* y, Py_ssize_t r, bint diagonal, floating* target
) noexcept nogil:
    # Writes one query's target, and returns its length.
    cdef Py_ssize_t i, j, relevant = 0, size = r if diagonal else r * (r + 1) // 2
    for i in range(r):
        relevant += y[i]
    cdef floating share = <floating>(1.0 / max(relevant, 1))
    if diagonal:
        for i in range(r):
            target[i] = share * y[i]
        return size
    memset(target, 0, size * sizeof(floating))
    for i in range(r):
        if y[i]:
            for j in range(i + 1):
                target[i * (i + 1) // 2 + j] = share * y[j]
    return size


def precision_surrogate(
    const uint8_t[::1] y, const int64_t[::1] starts, bint diagonal, floating[::1] out,
    const floating[::1] u=None, double[::1] losses=None,
):
    """Write the targets to `out`. Given `u`, write the gradient and the losses instead."""
    cdef Py_ssize_t q, r, size, offset = 0
    with nogil:
        for q in range(starts.shape[0] - 1):
            r = starts[q + 1] - starts[q]
            size = precision_target(&y[starts[q]], r, diagonal, &out[offset])
            if u is not None:
                losses[q] = finish_query(&u[offset], &out[offset], size)
            offset += size


def precision_loss(
    const uint8_t[::1] y, const int64_t[::1] positions, const int64_t[::1] starts,
    double[::1] losses,
):
    """Write 1 - average precision for each query, in O(r).

    That is the mean, over the relevant items, of the share of irrelevant items in the ranking down
    to that item.
    """
    cdef uint8_t[::1] ranked = np.empty(longest(starts), np.uint8)
    cdef Py_ssize_t q, i, hits
    cdef double total
    with nogil:
        for q in range(starts.shape[0] - 1):
            for i in range(starts[q], starts[q + 1]):
                ranked[positions[i]] = y[i]
            hits, total = 0, 0
            for i in range(starts[q + 1] - starts[q]):
                hits += ranked[i]
                total += <double>(ranked[i] * (i + 1 - hits)) / (i + 1)
            losses[q] = total / hits if hits else 1
