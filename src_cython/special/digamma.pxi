# The digamma and trigamma functions, which derivatives in the order need.


cdef real log_less_digamma(const real& x, const real& a) noexcept nogil:
    # log x - psi(a + 1), for finite a >= 0 and x > 0. Unlike psi(a), that has no pole at a = 0.
    # psi is near the logarithm of b = a or a + 2, and log(x/b) is accurate however near x is to b.
    cdef mask low = a < 2
    cdef real b = choose(low, a + 2, a)
    cdef real inverse = 1 / b
    cdef real centre = centre_of(x * inverse)
    cdef real ratio = log_near(centre, residual(x, centre, b) * inverse)
    cdef mask extreme = (centre < 1 / log_range()) | (x > log_range())
    if rarely(extreme):
        ratio = choose(extreme, collapse(wide_sum(shared_log(x), negated(shared_log(b)))), ratio)
    cdef real gap = polynomial(inverse * inverse, DIGAMMA, DIGAMMA_TERMS)
    gap = inverse * muladd(inverse, gap, choose(low, 0.5, -0.5))
    if any_of(low):
        gap = choose(low, gap + 1 / (a + 1), gap)
    return ratio + gap


cdef real next_trigamma(const real& a) noexcept nogil:
    # psi'(a + 1), for a >= 0.
    cdef mask low = a < 2
    cdef real inverse = 1 / choose(low, a + 2, a)
    cdef real total = polynomial(inverse * inverse, TRIGAMMA, TRIGAMMA_TERMS)
    total = muladd(inverse * inverse, muladd(inverse, total, choose(low, 0.5, -0.5)), inverse)
    if any_of(low):
        total = choose(low, total + 1 / ((a + 1) * (a + 1)), total)
    return total


cdef inline real digamma(real a) noexcept nogil:
    return -(log_less_digamma(1, a) + 1 / a)


cdef inline real trigamma(real a) noexcept nogil:
    return next_trigamma(a) + 1 / (a * a)
