# A binary max-heap of (key, index) pairs, ordered by key and then by index. graph.pxi uses it.

from libc.stdint cimport int64_t

import numpy as np


cdef struct Entry:
    double key
    int64_t index

ENTRY = np.dtype([("key", np.float64), ("index", np.int64)])


cdef inline bint exceeds(Entry a, Entry b) noexcept nogil:
    return (a.key > b.key) | ((a.key == b.key) & (a.index > b.index))


cdef inline void sift_down(Entry* heap, Py_ssize_t size, Py_ssize_t place) noexcept nogil:
    cdef Entry moving = heap[place]
    cdef Py_ssize_t child = 2 * place + 1
    while child < size:
        child += child + 1 < size and exceeds(heap[child + 1], heap[child])
        if not exceeds(heap[child], moving):
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = moving


cdef void heapify(Entry* heap, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(size // 2 - 1, -1, -1):
        sift_down(heap, size, place)


cdef inline void drop_top(Entry* heap, Py_ssize_t size) noexcept nogil:
    heap[0] = heap[size - 1]
    sift_down(heap, size - 1, 0)
