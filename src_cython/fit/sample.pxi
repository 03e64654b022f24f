# Reads a group of series, screens them, and puts them in units of their own spread.

# Three quantiles summarise a series. In the Gumbel distribution they lie at y = -0.8, 0.4 and 1.6.
cdef inline double marker(int k) noexcept nogil:
    return 1.2 * k - 0.8


cdef inline void put_in_order(real* low, real* high) noexcept nogil:
    cdef real a = low[0]
    cdef real b = high[0]
    low[0] = less_or_second(a, b)
    high[0] = greater_or_second(a, b)


cdef inline Py_ssize_t power_below(Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t power = 1
    while 2 * power < n:
        power *= 2
    return power


cdef void merge_power_of_two(real* rows, Py_ssize_t n) noexcept nogil:
    # Two stages of the network for each load and store.
    cdef Py_ssize_t i, quarter = n >> 2
    cdef real a, b, c, d
    if n == 2:
        put_in_order(rows, rows + 1)
    for i in range(quarter):
        a = rows[i]
        b = rows[i + quarter]
        c = rows[i + 2 * quarter]
        d = rows[i + 3 * quarter]
        put_in_order(&a, &c)
        put_in_order(&b, &d)
        rows[i] = less_or_second(a, b)
        rows[i + quarter] = greater_or_second(a, b)
        rows[i + 2 * quarter] = less_or_second(c, d)
        rows[i + 3 * quarter] = greater_or_second(c, d)
    if quarter == 2:
        for i in range(4):
            put_in_order(rows + 2 * i, rows + 2 * i + 1)
    elif quarter > 2:
        for i in range(4):
            merge_power_of_two(rows + i * quarter, quarter)


cdef void merge_bitonic(real* rows, Py_ssize_t n, Py_ssize_t gap) noexcept nogil:
    cdef Py_ssize_t i
    while n & (n - 1):
        while gap >= n:
            gap >>= 1
        for i in range(n - gap):
            put_in_order(rows + i, rows + i + gap)
        merge_power_of_two(rows, gap)
        rows += gap
        n -= gap
    merge_power_of_two(rows, n)


cdef void sort_rows(real* rows, Py_ssize_t n) noexcept nogil:
    # Batcher's bitonic network, as if +inf filled the rows up to a power of two. It makes the same
    # moves in every lane, and the recursion keeps most of them in cache.
    if n < 2:
        return
    cdef Py_ssize_t i, half = power_below(n)
    sort_rows(rows, half)
    sort_rows(rows + half, n - half)
    for i in range(n - half):
        put_in_order(rows + half - 1 - i, rows + half + i)
    merge_power_of_two(rows, half)
    merge_bitonic(rows + half, n - half, half)


cdef real order_statistic(const Solver* s, double p) noexcept nogil:
    # The value below which lies a share p of each series; p = 1 gives the greatest.
    cdef real result
    cdef Py_ssize_t count, row
    cdef int lane
    for lane in range(LANES):
        count = <Py_ssize_t>lanes_of(&s.count)[lane]
        row = max(min(<Py_ssize_t>(p * count), count - 1), 0)
        lanes_of(&result)[lane] = lanes_of(s.ordered + row)[lane]
    return result


cdef real at_marker(const Solver* s, int k) noexcept nogil:
    return order_statistic(s, 0.108 if k == 0 else 0.512 if k == 1 else 0.817)


cdef void read_series(Solver* s) noexcept nogil:
    cdef const FitBatch* batch = s.batch
    cdef real x, largest = 0, count = 0
    cdef Py_ssize_t i
    cdef int lane
    for i in range(batch.length):
        for lane in range(LANES):
            lanes_of(s.values + i)[lane] = batch.x[
                s.series[lane] * batch.series_step + i * batch.step
            ]
    for i in range(batch.length):
        x = s.values[i]
        largest = greater_or_second(magnitude(x), largest)
        count = count + choose(x == x, 1.0, 0.0)
        s.values[i] = choose(x == x, x + 0, INFINITY)
    s.count = count
    s.unit = between(and_bits(largest, INFINITY), two_to(1 - BIAS), two_to(BIAS - 1))
    s.status = choose(count < s.size + shape_is_free(s), <int>FIT_TOO_FEW, <int>FIT_OK)
    mark(s, largest == INFINITY, FIT_INFINITE)


cdef void standardise(Solver* s) noexcept nogil:
    # By quantiles, so that one wild value costs the others no digits.
    cdef Py_ssize_t i
    cdef int lane
    s.rows = s.batch.length
    if s.ordered != s.values:
        memcpy(<void*>s.ordered, s.values, s.rows * sizeof(real))
    sort_rows(s.ordered, s.rows)
    if s.ordered == s.values:
        s.rows = 0
        for lane in range(LANES):
            s.rows = max(s.rows, <Py_ssize_t>lanes_of(&s.count)[lane])

    cdef real inverse = 1 / s.unit
    cdef real least = s.ordered[0]
    cdef real whole = order_statistic(s, 1) * inverse - least * inverse
    cdef real inner = at_marker(s, 2) * inverse - at_marker(s, 0) * inverse
    cdef real ties = 0
    s.centre = at_marker(s, 1) * inverse
    # The bound keeps the squares of the values in range.
    s.spread = choose(inner > 1e-100 * whole, inner, whole)
    cdef real factor = 1 / s.spread
    for i in range(s.rows):
        ties = ties + choose(s.values[i] == least, 1.0, 0.0)
        s.values[i] = (s.values[i] * inverse - s.centre) * factor
    s.ties = ties
    mark(s, is_sound(s) & ~(whole > 0), FIT_DEGENERATE)
