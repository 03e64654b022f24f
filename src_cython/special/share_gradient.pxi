# P or Q together with its derivatives in a and in x, for the derivative rules in
# gevcore/_formulas/. The three share one sort and one evaluation of the tail. The value and the
# derivative in a have the same bits as their separate kernels give.


cdef void gradient_formula(
    Function row, const number* orders, const number* xs, const number* _, number* out, Py_ssize_t n
) noexcept nogil:
    cdef GammaPlan plan
    cdef Tail tail
    cdef real a, x, share, slope, density, sign = 1 if row == GAMMA_P_ROW else -1
    cdef mask lower, odd
    cdef Py_ssize_t i
    forget(&plan)
    for i in range(groups(n)):
        a, x = load(orders, i), load(xs, i)
        slope, lower = slope_at(GAMMA_P_DA_ROW, &plan, a, x, &tail), is_lower(a, x)
        share = choose(lower if row == GAMMA_P_ROW else ~lower, tail.share, 1 - tail.share)
        odd = ~(is_ordinary(a, x) & (a >= least_order()))
        if rarely(odd | (~lower & lower_stands_in(a, x))):
            share = share_at(row, &plan, a, x)
        density = tail.share / tail.remainder
        odd = odd | (less_or_second(density, tail.share) < 2.0**-1000)
        density = density / x
        if rarely(odd):
            density = choose(odd, integrand_at(DENSITY, &plan, a, x), density)
        store(out, i, share)
        store(out + BLOCK, i, sign * slope)
        store(out + 2 * BLOCK, i, choose(share == share, sign * density, NAN))


cdef void share_gradient(
    Function row, const number* a, const number* x, number** outs, Py_ssize_t n
) noexcept nogil:
    cdef number[3 * BLOCK] results
    cdef int k
    in_sorted_order(gradient_formula, tail_method, row, a, x, NULL, results, 3, n)
    for k in range(3):
        memcpy(outs[k], results + k * BLOCK, n * sizeof(number))
