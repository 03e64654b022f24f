# Pairwise disagreement under the weights y_ij = (g_i - g_j)+ of relevance grades g, with no
# array of pairs.


def grade_targets(const double[::1] grades, const int64_t[::1] starts, floating[::1] out):
    """The sum over j of g_i - g_j. Grades are taken from the first, so no offset cancels."""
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
    """Each gap between successive grades, times the pairs across it that are the wrong way round.

    Those pairs number the sum of the positions above the gap, less the least such sum.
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
