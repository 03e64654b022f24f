# Tables whose columns are polynomials in the order, with the constants in the first row.


cdef inline real entry(const double* place, bint across) noexcept nogil:
    return load(place, 0) if across else <real>place[0]


cdef inline real column_at(
    real t, const double* column, int rows, int width, bint across
) noexcept nogil:
    # One column in every lane or, if `across`, the next column in each next lane. The even and the
    # odd rows go apart, for half the latency.
    cdef real square = t * t
    cdef real last = entry(column + (rows - 1) * width, across)
    cdef real other = entry(column + (rows - 2) * width, across)
    cdef int row
    for row in range(rows - 3, -1, -2):
        last = muladd(last, square, entry(column + row * width, across))
    for row in range(rows - 4, -1, -2):
        other = muladd(other, square, entry(column + row * width, across))
    return muladd(other, t, last) if rows % 2 else muladd(last, t, other)


cdef inline void columns_at(
    double t, const double* table, int rows, int width, int count, double* values
) noexcept nogil:
    # The first `count` columns at one t. `width` is a multiple of LANES.
    cdef int i
    for i in range((count + <int>LANES - 1) // <int>LANES):
        store(values, i, column_at(t, table + i * <int>LANES, rows, width, True))
