# Sorts a block's elements by the method that they need. A group of lanes must run every method that
# any of its lanes needs, and after the sort most groups need only one.
#
# This only saves time. An element's result has the same bits whichever elements share its group.

cdef enum Method:
    LOWER_SERIES
    UNIFORM_EXPANSION
    SHORT_FRACTION
    LONG_FRACTION
    NEAR_SERIES
    NEAR_TABLE  # the table's first piece; its other two pieces make eight methods in all

# One Formula computes several related functions, and `row` says which: it is that function's row of
# the catalogue. x1 is the upper limit of gamma_between, and the other formulas ignore it.
ctypedef void (*Formula)(
    Function row, const number* a, const number* x, const number* x1, number* out, Py_ssize_t n
) noexcept nogil
# Returns each lane's Method.
ctypedef real (*Classifier)(const real& a, const real& x) noexcept nogil


cdef real method_for(const real& a, const real& x, const mask& lower) noexcept nogil:
    cdef real near = choose(
        x > GAMMA_CROSSOVER, piece_of(table_order(a)) + <int>NEAR_TABLE, <int>NEAR_SERIES
    )
    cdef real method = choose((x > 8) | (a < -48), <int>SHORT_FRACTION, <int>LONG_FRACTION)
    method = choose((magnitude(a) <= 2) | recurs(a, x), near, method)
    method = choose(lower, <int>LOWER_SERIES, method)
    if any_of(a > 2):
        # A group with any order up to 2 also needs Gamma(a), so those are kept out of the larger
        # orders' way.
        method = choose(lower & (a <= 2), <int>NEAR_SERIES, method)
    return choose(is_uniform(a, x), <int>UNIFORM_EXPANSION, method)


cdef real tail_method(const real& a, const real& x) noexcept nogil:
    return method_for(a, x, is_lower(a, x))


cdef bint sort_by_method(
    Classifier classify, const number* a, const number* x, number* rows, uint8_t* places,
    Py_ssize_t n,
) noexcept nogil:
    # Writes a and x in sorted order to two rows of BLOCK elements, and the position of each element
    # to `places`. If all have one method, it returns False instead. This is a counting sort, whose
    # eight counters are the bytes of one 64-bit word.
    cdef uint64_t counts = 0
    cdef real methods
    cdef bint mixed = False
    cdef Py_ssize_t i, place
    cdef int shift
    for i in range(groups(n)):
        methods = 8 * classify(load(a, i), load(x, i))
        store(rows, i, methods)
        mixed = mixed or any_of(methods != rows[0])
    if not mixed:
        return False
    for i in range(n):
        places[i] = <uint8_t><int>rows[i]
    for i in range(n):
        counts += <uint64_t>1 << places[i]
    # This product turns each byte into the sum of the bytes below it, which is the position of that
    # method's first element.
    counts *= 0x0101010101010100ULL
    for i in range(n):
        shift = places[i]
        place = <uint8_t>(counts >> shift)
        counts += <uint64_t>1 << shift
        places[i], rows[place], rows[BLOCK + place] = <uint8_t>place, a[i], x[i]
    return True


cdef void in_sorted_order(
    Formula formula, Classifier classify, Function row, const number* a, const number* x,
    const number* x1, number* out, Py_ssize_t n,
) noexcept nogil:
    # Sorts the inputs, runs the formula, and puts the results back in the original order.
    cdef number[3][BLOCK] rows
    cdef uint8_t[BLOCK] places
    cdef Py_ssize_t i
    if not sort_by_method(classify, a, x, <number*>rows, places, n):
        formula(row, a, x, x1, out, n)
        return
    if x1 != NULL:
        for i in range(n):
            rows[2][places[i]] = x1[i]
    formula(row, rows[0], rows[1], rows[2], rows[0], n)
    for i in range(n):
        out[i] = rows[0][places[i]]


cdef inline void by_method(
    Formula formula, Classifier classify, Function row, const number* a, const number* x,
    const number* x1, number* out, Py_ssize_t n,
) noexcept nogil:
    if groups(n) == 1:
        formula(row, a, x, x1, out, n)
    else:
        in_sorted_order(formula, classify, row, a, x, x1, out, n)


cdef inline bint all_half_orders(const number* a, Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(groups(n)):
        if any_of(~is_half_order(load(a, i))):
            return False
    return True


cdef void by_method_unless_one(
    bint may_skip, Formula formula, Classifier classify, Function row, const number* a,
    const number* x, number* out, Py_ssize_t n,
) noexcept nogil:
    # With `may_skip`, this skips the sort if the block seems to have a single order, judging by its
    # first group and its last element. That suits an order that needs only two cheap methods.
    if may_skip and not any_of(load(a, 0) != a[n - 1]):
        formula(row, a, x, NULL, out, n)
    else:
        by_method(formula, classify, row, a, x, NULL, out, n)


cdef inline void by_half_or_method(
    Formula formula, Classifier classify, Function row, const number* a, const number* x,
    number* out, Py_ssize_t n,
) noexcept nogil:
    # For a formula that uses half_orders.pxi, which serves all its orders without a sort.
    if groups(n) == 1 or all_half_orders(a, n):
        formula(row, a, x, NULL, out, n)
    else:
        by_method_unless_one(-2 <= a[0] < UNIFORM_START, formula, classify, row, a, x, out, n)
