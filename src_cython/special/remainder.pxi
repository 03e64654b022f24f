# R(x) = exp(x) E_nu(x) = exp(x) x^-a Gamma(a, x), with a = 1 - nu: the scaled function that
# Gamma(a, x), E_nu, Ei, li, the entropies and the losses all share.


cdef inline real remainder_from(real x, real nu, real numerator, real denominator) noexcept nogil:
    # R = 1/(x + nu - nu N/D); tables/shaped.py fits N and D. Their coefficients are positive, and
    # their rounding errors reach R damped by half or more.
    return denominator / muladd(x + nu, denominator, -nu * numerator)


cdef inline real tabulated_remainder(real x, real nu, const number* c, int degree) noexcept nogil:
    # With D and then N in c.
    return remainder_from(x, nu, monic(x, c + degree, degree - 1), monic(x, c, degree))
