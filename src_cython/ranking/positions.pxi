# Turns scores into positions, and checks that given positions are a permutation. An item's position
# is its place in its query's ranking, counted from 0.

from cython cimport floating


cdef Py_ssize_t longest(const int64_t[::1] starts) noexcept nogil:
    cdef Py_ssize_t q, most = 0
    for q in range(starts.shape[0] - 1):
        most = max(most, starts[q + 1] - starts[q])
    return most


def sort_descending(const score[::1] scores, const int64_t[::1] starts, int64_t[::1] positions):
    """Each item's place in its query by descending score, with ties to the lowest index."""
    cdef Item[::1] items = np.empty(2 * longest(starts) + 1, ITEM)
    cdef Py_ssize_t q, i, r
    with nogil:
        for q in range(starts.shape[0] - 1):
            r = starts[q + 1] - starts[q]
            order_of(&scores[starts[q]], r, &items[0])
            for i in range(r):
                positions[starts[q] + items[i].index] = i


def first_non_permutation(const int64_t[::1] positions, const int64_t[::1] starts):
    """The first query whose positions are not 0 to r - 1 in some order, or -1."""
    cdef int64_t[::1] last_taken_by = np.full(longest(starts), -1, np.int64)
    cdef Py_ssize_t q, i, place
    with nogil:
        for q in range(starts.shape[0] - 1):
            for i in range(starts[q], starts[q + 1]):
                place = positions[i]
                if not 0 <= place < starts[q + 1] - starts[q] or last_taken_by[place] == q:
                    with gil:
                        return q
                last_taken_by[place] = q
    return -1
