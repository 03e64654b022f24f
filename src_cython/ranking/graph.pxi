# The decoder of PairwiseGraph. By definition it gives the edge i -> j the weight u_ij - u_ji, where
# that is positive. It deletes edges, lightest first and equal ones in row-major order, until no
# cycle is left. Then it returns a topological order of what remains.
#
# Deleting one edge at a time would be slow, so `last_deleted` finds the last deleted edge directly.
# It repeatedly removes the item whose heaviest incoming edge, from the items that remain, is
# lightest. For the order of removal to be topological, those incoming edges must be deleted. No
# other order gets by with deleting only lighter edges, so the heaviest of them is the last deleted
# edge. With a heap of each item's incoming edges, this takes O(r^2 log r).

cdef enum:
    PLACED = -1


cdef inline Entry edge(const floating* u, Py_ssize_t r, Py_ssize_t i, Py_ssize_t j) noexcept nogil:
    # The edge i -> j. A missing edge has the weight 0 and the index -1, so that it compares below
    # every real edge.
    cdef Entry entry
    entry.key, entry.index = 0, -1
    if u[i * r + j] > u[j * r + i]:
        entry.key, entry.index = <double>u[i * r + j] - u[j * r + i], i * r + j
    return entry


cdef Entry last_deleted(
    const floating* u, Py_ssize_t r, Entry* edges, Entry** heaps, int64_t* sizes
) noexcept nogil:
    cdef Entry none = edge(u, r, 0, 0), last = none, lightest = none, heaviest
    cdef Py_ssize_t i, j, chosen
    for j in range(r):
        heaps[j], sizes[j] = edges, 0
        for i in range(r):
            edges[0] = edge(u, r, i, j)
            edges += edges[0].index >= 0
        sizes[j] = edges - heaps[j]
        heapify(heaps[j], sizes[j])
    for _ in range(r):
        chosen = -1
        for j in range(r):
            if sizes[j] == PLACED:
                continue
            while sizes[j] and sizes[heaps[j][0].index // r] == PLACED:
                drop_top(heaps[j], sizes[j])
                sizes[j] -= 1
            heaviest = heaps[j][0] if sizes[j] else none
            if chosen < 0 or exceeds(lightest, heaviest):
                chosen, lightest = j, heaviest
            if not exceeds(lightest, last):
                break
        sizes[chosen] = PLACED
        if exceeds(lightest, last):
            last = lightest
    return last


cdef void topological_order(
    const floating* u, Py_ssize_t r, Entry last, int64_t* waiting, int64_t* positions
) noexcept nogil:
    # Kahn's algorithm, on the edges that compare above `last`. Of the items that no longer wait for
    # any other, it takes the one with the lowest index.
    cdef Py_ssize_t i, j, place
    for j in range(r):
        waiting[j] = 0
        for i in range(r):
            waiting[j] += exceeds(edge(u, r, i, j), last)
    for place in range(r):
        i = 0
        while waiting[i] != 0 and i < r - 1:
            i += 1
        positions[i], waiting[i] = place, PLACED
        for j in range(r):
            waiting[j] -= exceeds(edge(u, r, i, j), last)


def decode_graph(const floating[:, :, ::1] u, int64_t[:, ::1] positions):
    """Fill `positions`, and return whether any query's graph had a cycle."""
    cdef Py_ssize_t q, r = u.shape[1]
    cdef Entry[::1] edges = np.empty(r * (r - 1) // 2 + 1, ENTRY)
    cdef size_t[::1] heaps = np.empty(r, np.uintp)
    cdef int64_t[::1] counts = np.empty(r, np.int64)
    cdef Entry last
    cdef bint had_cycle = False
    with nogil:
        for q in range(u.shape[0] if r else 0):
            last = last_deleted(&u[q, 0, 0], r, &edges[0], <Entry**>&heaps[0], &counts[0])
            topological_order(&u[q, 0, 0], r, last, &counts[0], &positions[q, 0])
            had_cycle |= last.index >= 0
    return had_cycle
