# Three methods for what near_order.pxi does not cover: the series of the lower function, the
# continued fraction of the upper function, and the recurrence in a. Each returns its function
# divided by x^a exp(-x).
#
# The series and the fraction are evaluated from the last term to the first, which damps rounding
# errors. All three carry a numerator and a denominator, and divide once at the end.
#
# Each lane has its own number of terms, a multiple of four. The loop starts at the largest of them,
# and a lane is held at its starting value until the loop comes down to its own number. So no result
# depends on the other lanes.

cdef enum:
    # The recurrence is used down to this order. Below it, the fraction converges quickly at any x.
    RECURRENCE_END = -24


cdef inline real inverse_scale(real size) noexcept nogil:
    # A power of two near 1/size, which keeps a product of many such sizes in range. The upper
    # bound keeps the result a normal number, and still scales the largest size to less than 8.
    return 1 / and_bits(between(size, 1, 2.0**1021), INFINITY)


cdef inline int in_fours(real needed, mask lanes, real* terms) noexcept nogil:
    # Rounds each lane's number of terms up to a multiple of four, writes them to `terms`, and
    # returns the largest.
    terms[0] = choose(lanes, ((needed + 2) + rounder(-2)) - rounder(-2), 0.0)
    cdef int most = <int>first_lane(terms[0])
    while LANES > 1 and any_of(terms[0] > most):
        most += 4
    return most


cdef inline real lower_terms(real a, real x) noexcept nogil:
    # The series' terms fall at least as fast as a normal density of variance x, and also by a
    # factor of at least a/x at each step. Each fact gives a number of terms that leaves an error
    # below eps/8, and the smaller number is used.
    return 10.5 + less_or_second(10 * root(x), 98 * (x / a))


cdef real lower_series(const real& a, const real& x, const mask& lanes) noexcept nogil:
    # The sum of x^k/(a (a + 1) ... (a + k)) (DLMF 8.7.1).
    cdef real step = inverse_scale(a)
    cdef real order = a * step, z = x * step
    cdef real above = 1, below = 1, terms
    cdef int k = in_fours(lower_terms(a, x), lanes, &terms)
    cdef real place = k * step
    while k > 0:
        if LANES > 1:
            above, below = choose(terms <= k, 1.0, above), choose(terms <= k, 1.0, below)
        for _ in range(4):
            below = below * (place + order)
            above = muladd(above, z, below)
            place = place - step
        k -= 4
    return above * step / (below * order)


cdef inline real fraction_terms(real a, real x) noexcept nogil:
    # The number of terms for an error of eps/8. At a = 0 that is about 10 + 100/x. At another
    # order, the fraction converges at least as fast as it does at a = 0 and x = `reach`. The
    # formulas for `reach` were fitted to bound measured numbers of terms.
    cdef real gap = x - a
    cdef real reach = choose(
        a < 0, x + a * (a / (200 - a)), less_or_second(x, 0.5 * gap * (gap / x) + 8)
    )
    return 10.5 + 100 / reach


cdef real continued_fraction(const real& a, const real& x, const mask& lanes) noexcept nogil:
    # Legendre's continued fraction (the even part of DLMF 8.9.2):
    #
    #     1/(x + 1 - a - 1 (1 - a)/(x + 3 - a - 2 (2 - a)/...))
    cdef real step = inverse_scale(x - a)
    cdef real order = a * step
    cdef real gap = x * step - order
    cdef real terms, after
    cdef int k = in_fours(fraction_terms(a, x), lanes, &terms)
    cdef real place = k * step, odd = (2 * k + 1) * step
    cdef real now = odd + gap, before = 1
    while k > 0:
        if LANES > 1:
            now, before = choose(terms <= k, odd + gap, now), choose(terms <= k, 1.0, before)
        for _ in range(4):
            odd = odd - 2 * step
            after = muladd(odd + gap, now, (place * (order - place)) * before)
            before = now
            now = after
            place = place - step
        k -= 4
    return before / now * step


cdef inline real whole_steps(real distance) noexcept nogil:
    # The distance rounded to an integer, and limited to the range that the recurrence covers.
    return (between(distance, 0, -<int>RECURRENCE_END) + rounder(0)) - rounder(0)


cdef inline real near_start(real a) noexcept nogil:
    # The order in [-2, -1] from which the recurrence comes down to a.
    return between(a + whole_steps(-1.5 - a), -2, -1)


cdef real recurrence(const real& a, const real& x, const real& at_start, mask lanes) noexcept nogil:
    # Steps down from the order near_start(a), where R is `at_start`, by R_a = (1 - x R_(a+1))/-a
    # (DLMF 8.8.2). Each step multiplies an error by about x/-a, so this is stable for x <= 2.
    cdef real above = at_start, below = 1, size = 1 - near_start(a)
    while any_of(lanes):
        above = choose(lanes, muladd(-x, above, below), above)
        below = choose(lanes, below * size, below)
        size = size + 1
        lanes = lanes & (size <= -a)
    return above / below
