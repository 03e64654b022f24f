# The least-squares surrogate |u - target|^2 and its gradient in the prediction u.
#
# No separate array of targets is needed. Each kernel writes one query's target where its gradient
# will go, and `finish_query` converts it in place while it is still in the cache.

from libc.string cimport memset


cdef double finish_query(const floating* u, floating* gradient, Py_ssize_t size) noexcept nogil:
    # Replaces the target in `gradient` by 2 (u - target), and returns |u - target|^2. There are 64
    # running sums, because the compiler may not reorder a single sum to vectorise it.
    cdef double[64] sums
    cdef double total = 0
    cdef floating slope
    cdef Py_ssize_t k, start = 0, lanes = min(size, 64)
    memset(sums, 0, lanes * sizeof(double))
    while start < size:
        for k in range(min(lanes, size - start)):
            slope = <floating>2 * (u[start + k] - gradient[start + k])
            gradient[start + k] = slope
            sums[k] += <double>slope * slope
        start += lanes
    for k in range(lanes):
        total += sums[k]
    return total / 4


def against_targets(
    const floating[::1] u, const int64_t[::1] starts, floating[::1] out, double[::1] losses
):
    """Replace the targets in `out` by the gradient, and write each query's loss."""
    cdef Py_ssize_t q
    with nogil:
        for q in range(starts.shape[0] - 1):
            losses[q] = finish_query(&u[starts[q]], &out[starts[q]], starts[q + 1] - starts[q])
