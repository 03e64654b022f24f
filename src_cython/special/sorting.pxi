# Sorts a block by method, so that most groups of lanes run one method and not all of them.
# This only saves time: a formula gives a lane the same bits among any neighbours.

cdef enum Method:
    LOWER_SERIES
    UNIFORM_EXPANSION
    SHORT_FRACTION
    LONG_FRACTION
    NEAR_SERIES
    NEAR_TABLE  # and one more for each further piece, which makes eight

# The functions of one formula differ by their row of the catalogue. x1 is NULL unless it is used.
ctypedef void (*Formula)(
    Function row, const number* a, const number* x, const number* x1, number* out, Py_ssize_t n
) noexcept nogil
ctypedef real (*Classifier)(const real& a, const real& x) noexcept nogil


cdef real method_for(const real& a, const real& x, const mask& lower) noexcept nogil:
    cdef real near = choose(
        x > GAMMA_CROSSOVER, piece_of(table_order(a)) + <int>NEAR_TABLE, <int>NEAR_SERIES
    )
    cdef real method = choose((x > 8) | (a < -48), <int>SHORT_FRACTION, <int>LONG_FRACTION)
    method = choose((magnitude(a) <= 2) | recurs(a, x), near, method)
    method = choose(lower, <int>LOWER_SERIES, method)
    return choose(is_uniform(a, x), <int>UNIFORM_EXPANSION, method)


cdef real tail_method(const real& a, const real& x) noexcept nogil:
    return method_for(a, x, is_lower(a, x))


cdef void in_sorted_order(
    Formula formula, Classifier classify, Function row, const number* a, const number* x,
    const number* x1, number* out, int outputs, Py_ssize_t n,
) noexcept nogil:
    # A counting sort, with a byte of one word for each method's count. Up to three outputs lie
    # BLOCK apart.
    cdef number[3][BLOCK] rows
    cdef uint8_t[BLOCK] places
    cdef uint64_t counts = 0
    cdef real methods
    cdef bint mixed = False
    cdef Py_ssize_t i
    cdef int shift, k
    for i in range(groups(n)):
        methods = 8 * classify(load(a, i), load(x, i))
        store(rows[0], i, methods)
        mixed = mixed or any_of(methods != rows[0][0])
    if not mixed:
        formula(row, a, x, x1, out, n)
        return
    for i in range(n):
        places[i] = <uint8_t><int>rows[0][i]
    for i in range(n):
        counts += <uint64_t>1 << places[i]
    # Each byte becomes the sum of those below it, which is where its method starts.
    counts *= 0x0101010101010100ULL
    for i in range(n):
        shift = places[i]
        places[i] = <uint8_t>(counts >> shift)
        counts += <uint64_t>1 << shift
        rows[0][places[i]], rows[1][places[i]] = a[i], x[i]
    if x1 != NULL:
        for i in range(n):
            rows[2][places[i]] = x1[i]
    formula(row, rows[0], rows[1], rows[2], <number*>rows, n)
    for k in range(outputs):
        for i in range(n):
            out[k * BLOCK + i] = rows[k][places[i]]


cdef inline void by_method(
    Formula formula, Classifier classify, Function row, const number* a, const number* x,
    const number* x1, number* out, Py_ssize_t n,
) noexcept nogil:
    if groups(n) == 1:
        formula(row, a, x, x1, out, n)
    else:
        in_sorted_order(formula, classify, row, a, x, x1, out, 1, n)
