# Temme's uniform expansion (DLMF 8.12.3, 8.12.4), where the series and the fraction would need
# sqrt(a) terms. With eta^2/2 = x/a - 1 - log(x/a), z = eta sqrt(a/2) and C the sum of c_k(eta)/a^k,
#
#     Q = erfc(z)/2 + C exp(-z^2)/sqrt(2 pi a),    P = 1 - Q.


cdef struct Uniform:
    real eta
    real total  # C
    real slope  # dC/d(1/a), if it was asked for
    real stirling  # Gamma(a) over Stirling's formula


cdef inline mask is_uniform(real a, real x) noexcept nogil:
    return (a >= UNIFORM_START) & (magnitude(x - a) <= UNIFORM_WIDTH * x + UNIFORM_WIDTH * a)


cdef Uniform uniform_parts(const real& a, const real& x, bint with_slope) noexcept nogil:
    # In s = (x - a)/(x + a), eta^2 = 2 s^2 (2/(1 - s) - s (2 atanh(s) - 2 s)/s^3).
    cdef Uniform result
    cdef real inverse = 1 / a
    cdef real s = 0.5 * (x - a) / (0.5 * x + 0.5 * a)
    cdef real eta = s * root(
        2 * muladd(-s, polynomial(s * s, ETA, ETA_TERMS), muladd(x - a, inverse, 2.0))
    )
    cdef real total = 0, slope = 0
    cdef const double* row = UNIFORM + (
        UNIFORM_ORDERS * (2 * UNIFORM_TERMS + 1 - UNIFORM_ORDERS) // 2
    )
    cdef int k
    for k in range(UNIFORM_ORDERS - 1, -1, -1):
        row -= UNIFORM_TERMS - k
        if with_slope:
            slope = muladd(slope, inverse, total)
        total = muladd(total, inverse, polynomial(eta, row, UNIFORM_TERMS - k))
    result.eta, result.total, result.slope = eta, total, slope
    result.stirling = exp_from(lifted_exp(stirling_correction(a), 0, False))
    return result


cdef real uniform_tail(const real& a, const real& x, const mask& lower) noexcept nogil:
    # The tail over x^a exp(-x).
    cdef Uniform parts = uniform_parts(a, x, False)
    cdef real width = root(a)
    cdef real sign = choose(lower, -1.0, 1.0)
    cdef real z = parts.eta * (sign * width * 0.5**0.5)
    cdef real inverse = 1 / (z + 3)
    # Horner's rule in full, since the terms alternate.
    cdef real scaled_erfc = horner((z - 3) * inverse, ERFC, ERFC_TERMS) * inverse
    return parts.stirling * muladd(sign, parts.total / width, scaled_erfc) / width
