# Small operations on lanes, and polynomials.
#
# The compiler never fuses a multiply and an add; `muladd` alone does. So a value is the same to
# the bit at every width. `cdef inline` forces inlining: see build_settings.py.

cdef enum:
    # The most groups of lanes in a block.
    GROUPS = (LANES == 1) + (LANES > 1) * (BLOCK // LANES)


cdef inline Py_ssize_t groups(Py_ssize_t n) noexcept nogil:
    # A block's length is a positive multiple of LANES, and no more than BLOCK.
    return 1 if LANES == 1 else n // <int>LANES


cdef inline real two_to(int power) noexcept nogil:
    return from_bits(<uint64_t>(BIAS + power) << MANTISSA_BITS)


cdef inline real negligible() noexcept nogil:
    # Adding this to 1 changes nothing that a result could show.
    return two_to(-MANTISSA_BITS - 8)


cdef inline real magnitude(real x) noexcept nogil:
    return and_bits(x, from_bits((<uint64_t>1 << (31 if SINGLE else 63)) - 1))


cdef inline real at_least(real x, real bound) noexcept nogil:
    # NaN passes through, here and in the next three.
    return greater_or_second(bound, x)


cdef inline real at_most(real x, real bound) noexcept nogil:
    return less_or_second(bound, x)


cdef inline real between(real x, real low, real high) noexcept nogil:
    return at_most(at_least(x, low), high)


cdef inline real finite(real x) noexcept nogil:
    return between(x, -LARGEST, LARGEST)


cdef inline real horner(real x, const number* c, int terms) noexcept nogil:
    cdef real total = c[terms - 1]
    cdef int k
    for k in range(terms - 2, -1, -1):
        total = muladd(total, x, c[k])
    return total


cdef inline real monic(real x, const number* c, int degree) noexcept nogil:
    # x^degree + c[degree - 1] x^(degree - 1) + ... + c[0]
    cdef real total = x + c[degree - 1]
    cdef int k
    for k in range(degree - 2, -1, -1):
        total = muladd(total, x, c[k])
    return total


cdef inline real polynomial(real x, const number* c, int terms) noexcept nogil:
    # Horner's rule in x^2, on pairs of terms: half the latency, for one more multiply.
    cdef real square = x * x
    cdef real total = c[terms - 1]
    cdef int k
    if terms % 2 == 0:
        total = muladd(total, x, c[terms - 2])
    for k in range((terms - 1) // 2 - 1, -1, -1):
        total = muladd(total, square, muladd(c[2 * k + 1], x, c[2 * k]))
    return total


cdef inline void evaluate_columns(
    double x, const double* table, int rows, int columns, double* values
) noexcept nogil:
    # One polynomial a column, constant in the first row.
    cdef int row, j
    for j in range(columns):
        values[j] = table[(rows - 1) * columns + j]
    for row in range(rows - 2, -1, -1):
        for j in range(columns):
            if HAS_FMA:
                values[j] = fma(values[j], x, table[row * columns + j])
            else:
                values[j] = values[j] * x + table[row * columns + j]
