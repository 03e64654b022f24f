# Sorts a query's items by descending score, with a stable merge sort that is O(r log r) at worst.
#
# Each score is first mapped to an unsigned key that rises as the score falls. One comparison then
# serves both floats and 64-bit integers, and no integer is rounded to a float.

from libc.stdint cimport INT64_MAX, uint64_t
from libc.string cimport memcpy

ctypedef fused score:
    double
    float
    int64_t
    uint64_t


cdef struct Item:
    uint64_t key
    int64_t index

ITEM = np.dtype([("key", np.uint64), ("index", np.int64)])

cdef enum:
    # Up to this length, it is faster to place each item by counting the items that precede it.
    SHORT = 16


cdef inline uint64_t key_of(score value) noexcept nogil:
    cdef double number
    cdef uint64_t bits
    if score is uint64_t:
        return ~value
    elif score is int64_t:
        return <uint64_t>value ^ <uint64_t>INT64_MAX
    else:
        number = value + 0.0  # -0 ties with 0
        memcpy(&bits, &number, sizeof(double))
        return bits ^ (((bits >> 63) - 1) >> 1)


cdef void merge_sort(Item* spare, Item* items, Py_ssize_t r) noexcept nogil:
    # Sorts `items`. `spare` must hold the same contents on entry, because the two arrays swap roles
    # at each level of the recursion.
    cdef Py_ssize_t i, j, place, half = r // 2
    cdef bint second
    cdef Item[SHORT] few
    if r <= SHORT:
        memcpy(few, items, r * sizeof(Item))
        for i in range(r):
            place = 0
            for j in range(r):
                place += (few[j].key < few[i].key) | ((few[j].key == few[i].key) & (j < i))
            items[place] = few[i]
        return
    merge_sort(items, spare, half)
    merge_sort(items + half, spare + half, r - half)
    i, j, place = 0, half, 0
    if spare[half].key < spare[half - 1].key:
        while i < half and j < r:
            second = spare[j].key < spare[i].key
            items[place] = spare[i + (j - i) * second]
            i, j, place = i + 1 - second, j + second, place + 1
    memcpy(items + place, spare + i, (half - i) * sizeof(Item))
    memcpy(items + j, spare + j, (r - j) * sizeof(Item))


cdef void order_of(const score* scores, Py_ssize_t r, Item* items) noexcept nogil:
    # Fills `items` in order of descending score, with the lower index first among ties. The array
    # must have room for 2 r items.
    cdef Py_ssize_t i
    for i in range(r):
        items[i].key, items[i].index = key_of(scores[i]), i
        items[r + i] = items[i]
    merge_sort(items + r, items, r)
