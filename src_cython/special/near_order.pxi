# Gamma(a, x) for -2 <= a <= 2. The worst error seen is in docs/accuracy.md.
#
# Above x = 1/4, R(x) is a rational function whose coefficients come from a table in a.
# Below, the power series (DLMF 8.7.3) has one term, k = n, whose divisor b = a + n may vanish.
# Joining that term with the pole of Gamma(a) leaves
#
#     x^n Gamma(a, x) = x^n (C - c_n (x^b - 1)/b) - x^b sum_{k != n} c_k x^k/(a + k),
#
# with c_k = (-1)^k/k! and C = Gamma(a) - c_n/b. The crossover is low because this form
# cancels as x grows: tenfold at x = 1.

cdef enum:
    FRACTION_COLUMNS = 2 * FRACTION_DEGREE - 1


cdef struct Series:
    Wide b
    real n
    real constant
    real pole_coefficient
    real[TAYLOR_TERMS] coefficients


cdef struct Fraction:
    real nu
    real step  # a - 1 if a > 1, where R is one step of the recurrence past the table; else 0
    bint is_uniform  # one order in every lane, whose coefficients are then in `columns`
    double[FRACTION_COLUMNS] columns


cdef inline real shift_of(real x, Wide a) noexcept nogil:
    return (x - a.high) - a.low


cdef void plan_series(Series* series, Wide a) noexcept nogil:
    # b stays above -0.6, where the cancellation is least on both sides of the switch.
    cdef real n = choose(a.high < -1.6, 2.0, choose(a.high < -0.6, 1.0, 0.0))
    cdef int k
    series.n = n
    series.b = wide(a.high + n, a.low)
    series.pole_coefficient = choose(n == 2, TAYLOR[2], choose(n == 1, TAYLOR[1], TAYLOR[0]))
    series.constant = gamma_quotient(series.b.high)
    for k in range(1, 3):
        series.constant = choose(
            n >= k, (series.constant - TAYLOR[k]) / (series.b.high - k), series.constant
        )
    for k in range(TAYLOR_TERMS):
        series.coefficients[k] = choose(n == k, 0.0, TAYLOR[k] / (a.high + k))


cdef inline real series_sum(const Series* series, real x) noexcept nogil:
    cdef real total = series.coefficients[TAYLOR_TERMS - 1]
    cdef int k
    for k in range(TAYLOR_TERMS - 2, -1, -1):
        total = muladd(total, x, series.coefficients[k])
    return total


cdef inline real series_value(const Series* series, real x, Wide log_x) noexcept nogil:
    # x^n Gamma(a, x), which neither overflows nor underflows.
    cdef real x_to_b
    cdef real quotient = box_cox(log_x, series.b, &x_to_b)
    cdef real x_to_n = choose(series.n > 0, x, 1.0) * choose(series.n > 1, x, 1.0)
    cdef real head = x_to_n * muladd(-series.pole_coefficient, quotient, series.constant)
    return muladd(-x_to_b, series_sum(series, x), head)


cdef void plan_fraction(Fraction* fraction, Wide a) noexcept nogil:
    fraction.step = choose(a.high > 1, (a.high - 1) + a.low, 0.0)
    fraction.nu = shift_of(choose(a.high > 1, 2.0, 1.0), a)
    cdef double nu = first_lane(fraction.nu)
    cdef int piece = (nu > 1) + (nu > 2)
    fraction.is_uniform = not any_of(fraction.nu != nu)
    if fraction.is_uniform:
        evaluate_columns(
            nu - (piece + 0.5),
            FRACTION + piece * FRACTION_ROWS * FRACTION_COLUMNS,
            FRACTION_ROWS,
            FRACTION_COLUMNS,
            fraction.columns,
        )


cdef real monic_by_lane(real x, real offset, const double* table, int degree) noexcept nogil:
    cdef real total = 1
    cdef real coefficient
    cdef int row, j
    for j in range(degree - 1, -1, -1):
        coefficient = table[(FRACTION_ROWS - 1) * FRACTION_COLUMNS + j]
        for row in range(FRACTION_ROWS - 2, -1, -1):
            coefficient = muladd(coefficient, offset, table[row * FRACTION_COLUMNS + j])
        total = muladd(total, x, coefficient)
    return total


cdef real remainder_by_lane(real x, real nu) noexcept nogil:
    cdef real pieces = choose(nu > 2, 2.0, choose(nu > 1, 1.0, 0.0))
    cdef real offset = nu - (pieces + 0.5)
    cdef real value = 0
    cdef const double* table
    cdef int piece
    for piece in range(3):
        if any_of(pieces == piece):
            table = FRACTION + piece * FRACTION_ROWS * FRACTION_COLUMNS
            value = choose(pieces == piece, remainder_from(
                x,
                nu,
                monic_by_lane(x, offset, table + <int>FRACTION_DEGREE, FRACTION_DEGREE - 1),
                monic_by_lane(x, offset, table, FRACTION_DEGREE),
            ), value)
    return value


cdef inline real fraction_value(const Fraction* fraction, real x) noexcept nogil:
    # R(x). Past 2^60 it is 1/x, and the polynomials would overflow.
    cdef real value = at_most(x, 2.0**60)
    cdef mask stepped = (fraction.step > 0) | (x > 2.0**60)
    if fraction.is_uniform:
        value = tabulated_remainder(value, fraction.nu, fraction.columns, FRACTION_DEGREE)
    else:
        value = remainder_by_lane(value, fraction.nu)
    if any_of(stepped):
        value = choose(stepped, muladd(fraction.step, value, 1.0) / x, value)
    return value


cdef real near_remainder(real a, real x, Wide log_x) noexcept nogil:
    cdef Series series
    cdef Fraction fraction
    cdef mask large = x > GAMMA_CROSSOVER
    cdef real value = 0
    if any_of(large):
        plan_fraction(&fraction, wide(a, 0))
        value = fraction_value(&fraction, x)
    if any_of(~large):
        plan_series(&series, wide(a, 0))
        value = choose(large, value, shared_exp_times(
            series_value(&series, x, log_x), wide_plus(wide_product(negated(series.b), log_x), x)
        ))
    return value
