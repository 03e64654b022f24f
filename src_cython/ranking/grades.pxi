# Pairwise disagreement when each item has a relevance grade g. The weight of the pair (i, j) is
# y_ij = max(g_i - g_j, 0), but no array of pairs is ever formed.


def grade_targets(const double[::1] grades, const int64_t[::1] starts, floating[::1] out):
    """Write each item's target: the sum over j of g_i - g_j.

    The query's first grade is subtracted from all of them, so a large common offset loses no
    digits.
    """
    cdef Py_ssize_t q, i, first, end
    cdef double total
    with nogil:
        for q in range(starts.shape[0] - 1):
            first, end, total = starts[q], starts[q + 1], 0
            for i in range(first, end):
                total += grades[i] - grades[first]
            for i in range(first, end):
                out[i] = <floating>((end - first) * (grades[i] - grades[first]) - total)


def grade_disagreement(
    const double[::1] grades, const int64_t[::1] positions, const int64_t[::1] starts,
    double[::1] losses,
):
    """Write each query's task loss, in O(r log r).

    Sort the items by grade. Each gap between successive grades is paid once for every pair that
    spans the gap and is ranked the wrong way round. The number of those pairs is the sum of the
    positions of the items above the gap, minus the least value that this sum could have.
    """
    cdef Item[::1] items = np.empty(2 * longest(starts) + 1, ITEM)
    cdef Py_ssize_t q, k, r, above, below
    cdef int64_t wrong
    with nogil:
        for q in range(starts.shape[0] - 1):
            r, wrong, losses[q] = starts[q + 1] - starts[q], 0, 0
            order_of(&grades[starts[q]], r, &items[0])
            for k in range(r - 1):
                above, below = starts[q] + items[k].index, starts[q] + items[k + 1].index
                wrong += positions[above] - k
                if wrong:
                    losses[q] += wrong * (grades[above] - grades[below])
