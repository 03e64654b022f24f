# Gamma(a, x) for -2 <= a <= 2, with one exponential. The worst error seen is in docs/accuracy.md.
#
# Above x = 1/4, R(x) is a rational function whose coefficients come from a table in a.
# Below, the power series (DLMF 8.7.3) has one term, k = n, whose divisor b = a + n may vanish.
# Joining that term with the pole of Gamma(a) leaves
#
#     x^n Gamma(a, x) = x^n (C - c_n (x^b - 1)/b) - x^b sum_{k != n} c_k x^k/(a + k),
#
# with c_k = (-1)^k/k! and C = Gamma(a) - c_n/b. The crossover is low because this form
# cancels as x grows: tenfold at x = 1.

cdef enum Scaling:
    AS_GAMMA  # Gamma(a, x)
    AS_EXPINT  # x^-a Gamma(a, x)
    AS_REMAINDER  # exp(x) x^-a Gamma(a, x)


cdef struct NearPlan:
    # Made only for the regions that are met, and kept while the orders stay the same. The arrays
    # serve where one order fills the lanes; else each lane makes the same numbers as it goes.
    real a
    bint is_uniform
    bint has_series
    bint has_fraction
    real constant
    double[SERIES_TERMS] coefficients
    double[FRACTION_COLUMNS] columns


cdef inline real pole_index(real a) noexcept nogil:
    # b stays above -0.6, where the cancellation is least on both sides of the switch.
    return choose(a < -1.6, 2.0, choose(a < -0.6, 1.0, 0.0))


cdef inline real table_order(real a) noexcept nogil:
    # nu. Past a = 1, R is one step of the recurrence beyond the table.
    return choose(a > 1, 2.0, 1.0) - a


cdef inline real piece_of(real nu) noexcept nogil:
    return choose(nu > 2, 2.0, choose(nu > 1, 1.0, 0.0))


cdef inline const double* piece_table(int piece) noexcept nogil:
    return FRACTION + piece * FRACTION_ROWS * FRACTION_COLUMNS


cdef void plan_series(NearPlan* plan, real a) noexcept nogil:
    cdef real n = pole_index(a)
    cdef real constant = gamma_quotient(a + n)
    cdef double order = first_lane(a)
    cdef int k
    for k in range(1, 3):
        if any_of(n >= k):
            constant = choose(n >= k, (constant - TAYLOR[k]) / ((a + n) - k), constant)
    for k in range(SERIES_TERMS):
        plan.coefficients[k] = TAYLOR[k] / (order + k)
    plan.coefficients[<int>first_lane(n)] = 0
    plan.constant, plan.has_series = constant, True


cdef real series_by_lane(real a, real x) noexcept nogil:
    cdef real n = pole_index(a)
    cdef real total = TAYLOR[SERIES_TERMS - 1] / (a + <int>(SERIES_TERMS - 1))
    cdef int k
    for k in range(SERIES_TERMS - 2, -1, -1):
        total = muladd(total, x, choose(n == k, 0.0, TAYLOR[k] / (a + k)))
    return total


cdef void plan_fraction(NearPlan* plan, double nu) noexcept nogil:
    cdef int piece = <int>first_lane(piece_of(nu))
    cdef double[FRACTION_COLUMNS] columns
    evaluate_columns(
        nu - (piece + 0.5), piece_table(piece), FRACTION_ROWS, FRACTION_COLUMNS, columns
    )
    memcpy(plan.columns, columns, sizeof(columns))
    plan.has_fraction = True


cdef inline real column_by_lane(real offset, const double* column) noexcept nogil:
    cdef real total = column[(FRACTION_ROWS - 1) * FRACTION_COLUMNS]
    cdef int row
    for row in range(FRACTION_ROWS - 2, -1, -1):
        total = muladd(total, offset, column[row * FRACTION_COLUMNS])
    return total


cdef real monic_by_lane(real x, real offset, const double* table, int degree) noexcept nogil:
    cdef real total = 1
    cdef int j
    for j in range(degree - 1, -1, -1):
        total = muladd(total, x, column_by_lane(offset, table + j))
    return total


cdef real remainder_by_lane(real x, real nu, mask lanes) noexcept nogil:
    cdef real pieces = piece_of(nu)
    cdef real offset = nu - (pieces + 0.5)
    cdef real value = 0
    cdef const double* table
    cdef int piece
    for piece in range(3):
        if any_of(lanes & (pieces == piece)):
            table = piece_table(piece)
            value = choose(pieces == piece, remainder_from(
                x,
                nu,
                monic_by_lane(x, offset, table + <int>FRACTION_DEGREE, FRACTION_DEGREE - 1),
                monic_by_lane(x, offset, table, FRACTION_DEGREE),
            ), value)
    return value


cdef inline real fraction_value(NearPlan* plan, real a, real x, mask lanes) noexcept nogil:
    # R(x). Past 2^60 it is 1/x, and the polynomials would overflow.
    cdef real nu = table_order(a)
    cdef real value = at_most(x, 2.0**60)
    cdef mask stepped = (a > 1) | (x > 2.0**60)
    if LANES == 1 or plan.is_uniform:
        if not plan.has_fraction:
            plan_fraction(plan, first_lane(nu))
        value = tabulated_remainder(value, nu, plan.columns, FRACTION_DEGREE)
    else:
        value = remainder_by_lane(value, nu, lanes)
    if any_of(stepped):
        value = choose(stepped, muladd(a - 1, value, 1.0) / x, value)
    return value


cdef inline Scaled near_value(
    Scaling scaling, NearPlan* plan, real a, real x, Wide log_x, mask lanes
) noexcept nogil:
    # The result's exponent is 0 unless x is extreme; the factor is within 2^-400 and 2^700.
    cdef mask large = x > GAMMA_CROSSOVER
    cdef mask huge = x > 256
    cdef mask tiny = x < 2.0**-200
    cdef real n = pole_index(a), b = a + n
    cdef real value = 0, power, excess, x_to_n, series, divisor
    cdef bint has_small = any_of(lanes & ~large)
    cdef bint has_extreme = rarely(huge | tiny)
    if any_of(a != plan.a):
        plan.a, plan.is_uniform = a, not any_of(a != first_lane(a))
        plan.has_series = plan.has_fraction = False
    if has_small and not plan.has_series:
        plan_series(plan, a)
    if any_of(lanes & large):
        value = fraction_value(plan, a, x, lanes & large)
    if scaling == AS_REMAINDER and not has_small:
        return unscaled(value)

    # Above the crossover this scales R, and below it gives x^b.
    cdef Wide exponent = wide_times(log_x, choose(large, a if scaling == AS_GAMMA else 0, b))
    cdef Wide rest = wide(0, 0)
    if scaling != AS_REMAINDER:
        exponent = wide_plus(exponent, choose(large, -x, 0.0))
    if has_extreme:
        rest = wide_times(log_x, -(n if scaling == AS_GAMMA else b))
        rest = choose_wide(huge, exponent, choose_wide(tiny, rest, wide(0, 0)))
        exponent = choose_wide(huge, wide(0, 0), exponent)
    excess = expm1_with_exp(exponent, &power)
    value = value * power
    if not has_small:
        return scaled(value, rest)

    if LANES == 1 or plan.is_uniform:
        series = horner(x, plan.coefficients, SERIES_TERMS)
    else:
        series = series_by_lane(a, x)
    excess = choose(magnitude(exponent.high) < negligible(), log_x.high, excess / b)
    if any_of(n > 0):
        x_to_n = choose(n > 0, x, 1.0) * choose(n > 1, x, 1.0)
        excess = excess * choose(n > 1, TAYLOR[2], choose(n > 0, TAYLOR[1], TAYLOR[0]))
        series = muladd(-power, series, x_to_n * (plan.constant - excess))
    else:
        x_to_n = 1
        series = muladd(-power, series, plan.constant - excess)
    if scaling != AS_GAMMA or any_of(n > 0):
        divisor = x_to_n if scaling == AS_GAMMA else power
        if scaling == AS_REMAINDER:
            divisor = divisor * horner(x, TAYLOR, SERIES_TERMS)
        series = series / choose(tiny, 1.0, divisor)
    return scaled(choose(large, value, series), rest)


cdef Scaled shared_near_value(
    Scaling scaling, NearPlan* plan, real a, real x, Wide log_x, mask lanes
) noexcept nogil:
    return near_value(scaling, plan, a, x, log_x, lanes)
