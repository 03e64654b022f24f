# Evaluates tables in which each column is a polynomial in a variable t that depends on the order.
# Row k holds the coefficients of t^k, and has `width` entries.


cdef inline real entry(const number* place, bint across) noexcept nogil:
    return load(place, 0) if across else <real>place[0]


cdef inline real column_at(
    real t, const number* column, int rows, int width, bint across
) noexcept nogil:
    # Every lane evaluates the same column, or with `across`, lane j evaluates the j-th column from
    # there. The even and the odd rows are summed separately, which halves the latency.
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
    number t, const number* table, int rows, int width, int count, number* values
) noexcept nogil:
    # Evaluates the first `count` columns at a single t. `width` must be a multiple of LANES.
    cdef int i
    for i in range((count + <int>LANES - 1) // <int>LANES):
        store(values, i, column_at(t, table + i * <int>LANES, rows, width, True))


cdef inline void columns_of_one(
    real t, const number* table, int rows, int width, number* values
) noexcept nogil:
    # Evaluates every column of a table of any width, at a t that all the lanes share.
    cdef int j
    for j in range(width):
        values[j] = first_lane(column_at(t, table + j, rows, width, False))


cdef inline real monic_by_lane(
    real x, real t, const number* table, int degree, int rows, int width
) noexcept nogil:
    # The monic polynomial in x whose coefficients are the first `degree` columns at t.
    cdef real total = 1
    cdef int j
    for j in range(degree - 1, -1, -1):
        total = muladd(total, x, column_at(t, table + j, rows, width, False))
    return total
