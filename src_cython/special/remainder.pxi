# The scaled upper incomplete gamma function, which the code calls the remainder:
#
#     R(x) = exp(x) E_nu(x) = exp(x) x^-a Gamma(a, x),    a = 1 - nu.
#
# This file evaluates it as a rational function. Gamma(a, x), E_nu, Ei, li, the entropies and the
# losses all use it.


cdef inline number rational_end() noexcept nogil:
    # Up to this x, the polynomials of tables/fraction.h cannot overflow. Beyond it, R is taken as
    # 1/x. In float32 that is rough, but it is used only beside exp(-x), where the error is lost.
    return 2.0**15 if SINGLE else 2.0**60


cdef inline real remainder_divisor(
    real x, real nu, real numerator, real denominator
) noexcept nogil:
    return muladd(x + nu, denominator, -nu * numerator)


cdef inline real remainder_from(real x, real nu, real numerator, real denominator) noexcept nogil:
    # R = 1/(x + nu - nu N/D), where tables/shaped.py fits the polynomials N and D. Their
    # coefficients are positive, so they do not cancel, and a relative error in N/D is at least
    # halved in R.
    return denominator / remainder_divisor(x, nu, numerator, denominator)


cdef inline real tabulated_remainder(real x, real nu, const number* c, int degree) noexcept nogil:
    # `c` holds the coefficients of D and then those of N, without their leading 1s.
    return remainder_from(x, nu, monic(x, c + degree, degree - 1), monic(x, c, degree))
