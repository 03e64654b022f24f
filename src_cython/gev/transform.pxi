# The first step of every GEV function: from the standardised value theta to log z and u, where
#
#     z = 1 + xi theta,    u = log(z)/xi,    t = exp(-u).
#
# The support is z > 0, and at xi = 0, u is theta. The shape xi may be any finite number, and may
# differ from lane to lane. log z and u are kept in two words, because they become exponents.
# Outside the support u is infinite, so that the formulas for the inside also give the right values
# there.


cdef struct Transformed:
    Wide log_z
    Wide u


cdef inline Wide z_of(real theta, real xi) noexcept nogil:
    cdef Wide product = exact_product(xi, theta)
    cdef Wide z = exact_sum(1, product.high)
    cdef real high = muladd(xi, theta, 1.0)
    if HAS_FMA:
        # The high word comes from one fused operation, so the logarithm can start before the low
        # word is ready.
        return wide(high, (z.high - high) + (z.low + product.low))
    return ordered_sum(z.high, z.low + product.low)


cdef inline Transformed ordinary_transform(real theta, real xi) noexcept nogil:
    cdef Transformed point
    cdef Wide z = z_of(theta, xi)
    point.log_z = ordinary_log(z, True, 0)
    if LANES > 1 or rarely(z.high <= 0):
        point.log_z.high = choose(z.high > 0, point.log_z.high, -INFINITY)
    cdef real inverse = 1 / xi
    cdef real u = point.log_z.high * inverse
    point.u = wide(u, (residual(point.log_z.high, u, xi) + point.log_z.low) * inverse)
    return point


cdef Transformed extreme_transform(real theta, real xi, mask extreme) noexcept nogil:
    # For a group in which xi theta, xi or 1/xi is NaN or beyond log_range() in some lane. Where xi
    # theta is that large, log z is log|xi| + log|theta|.
    cdef mask moderate = magnitude(xi * theta) < log_range()
    cdef Transformed point = ordinary_transform(choose(moderate, theta, 0.0), xi)
    cdef Wide total = wide_sum(shared_log(magnitude(xi)), shared_log(magnitude(theta)))
    total = choose_wide(total.high < INFINITY, ordered_sum(total.high, total.low), total)
    total.high = choose(xi * theta < 0, -INFINITY, total.high)
    total.high = choose(magnitude(xi) < INFINITY, total.high, NAN)
    point.log_z = choose_wide(xi == 0, wide(0, 0), choose_wide(moderate, point.log_z, total))
    point.u = choose_wide(extreme, wide_quotient(point.log_z, xi), point.u)
    return point


cdef inline Transformed transformed(real theta, real xi) noexcept nogil:
    cdef Transformed point
    if not any_of(xi != 0):
        point.log_z = wide(0, 0)
        point.u = wide(theta, 0)
        return point
    cdef mask extreme = ~(magnitude(xi * theta) + magnitude(xi + 1 / xi) < log_range())
    if rarely(extreme):
        point = extreme_transform(theta, xi, extreme)
    else:
        point = ordinary_transform(theta, xi)
    # Where xi theta is negligible it may have underflowed, so u is set to its limit, theta.
    point.u = choose_wide(magnitude(point.log_z.high) < negligible(), wide(theta, 0), point.u)
    return point


cdef Transformed shared_transformed(real theta, real xi) noexcept nogil:
    return transformed(theta, xi)


cdef real support_edge(real xi) noexcept nogil:
    # The finite end of the support, -1/xi. If rounding left it inside the support, it is moved
    # outward to the next float. At xi = 0 it is -inf.
    cdef real edge = 1 / magnitude(xi)
    cdef mask inside = (edge < INFINITY) & (residual(1, edge, magnitude(xi)) > 0)
    edge = choose(inside, add_bits(edge, from_bits(1)), edge)
    return choose(xi < 0, edge, -edge)


cdef inline void support(
    const number* shapes, number* lower, number* upper, Py_ssize_t n
) noexcept nogil:
    cdef real xi, edge, endless
    cdef Py_ssize_t i
    for i in range(groups(n)):
        xi = load(shapes, i)
        endless = choose(magnitude(xi) < INFINITY, INFINITY, NAN)
        edge = choose(magnitude(xi) < INFINITY, support_edge(xi), NAN)
        store(lower, i, choose(xi < 0, -endless, edge))
        store(upper, i, choose(xi < 0, edge, endless))
