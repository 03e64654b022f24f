# The log loss's far lanes (see link.pxi), in which t may overflow or underflow although z t, t/z or
# t/z^2 does not. Each such product is computed as a single exponential, from u or log z in two
# words. A result so small that the accuracy contract lets it be 0 is set to 0 before it can become
# subnormal.


cdef struct Far:
    real xi
    Transformed point


cdef void far_from(const number* c, real theta, mask lanes, Far* far) noexcept nogil:
    # Computes u and log z again, in two words, for the given lanes.
    far.xi = choose(magnitude(theta) == INFINITY, c[<int>LIMIT_XI], c[<int>XI])
    far.point = shared_transformed(choose(lanes, theta, 0.0), far.xi)


cdef real flushing_exp(real factor, Wide x, int lifts) noexcept nogil:
    # factor exp(x), or 0 if that is nearly subnormal. The factor comes lifted `lifts` times, and
    # the result is not lifted.
    cdef real size = muladd(x.high, 1 / LN2, octaves(magnitude(factor)))
    cdef mask lost = size < lifts * lift_for(MANTISSA_BITS) + 23 - BIAS
    x = choose_wide(lost, wide(0, 0), x)
    return lifted(shared_exp_times(choose(lost, 0.0, factor), x), -lifts)


cdef real far_t_times(const Far* far, real factor, int z_power) noexcept nogil:
    # factor t z^z_power. Since z = exp(xi u), this is factor exp((z_power xi - 1) u).
    cdef Wide rate = exact_sum(z_power * far.xi, -1)
    cdef Wide exponent = choose_wide(rate.high == 0, wide(0, 0), wide_product(rate, far.point.u))
    return flushing_exp(factor, exponent, 0)


cdef inline real far_over_z(const Far* far, real lifted_factor, int z_power) noexcept nogil:
    # factor/z^z_power, for a factor that comes lifted once.
    cdef Wide log_z = far.point.log_z
    return flushing_exp(lifted_factor, wide(-z_power * log_z.high, -z_power * log_z.low), 1)
