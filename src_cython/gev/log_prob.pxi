# The log density of loc + scale theta at x, with its gradient in the three parameters. It is all
# that a training step needs of the distribution, so that step makes one pass over its data.


cdef void log_prob_gradient(
    const number* x, const number* loc, const number* scale, const number* xi, number* value,
    number* d_loc, number* d_scale, number* d_xi, Py_ssize_t n,
) noexcept nogil:
    cdef Transformed[GROUPS] points
    cdef real[GROUPS] scores
    cdef real theta, width, inverse
    cdef Wide total
    cdef Derivatives d
    cdef mask flat
    cdef Py_ssize_t i
    for i in range(groups(n)):
        scores[i] = (load(x, i) - load(loc, i)) / load(scale, i)
        points[i] = transformed(scores[i], load(xi, i))
    for i in range(groups(n)):
        theta = scores[i]
        width = load(scale, i)
        inverse = -1 / width
        d = derivatives_at(theta, load(xi, i), points[i], &total)
        # Beyond the support, and at an infinite x, the value is -inf whatever the parameters.
        flat = (points[i].log_z.high == -INFINITY) | (magnitude(theta) == INFINITY)
        store(value, i, collapse(total) - wide_log(width).high)
        store(d_loc, i, choose(flat, 0.0, d.theta * inverse))
        store(d_scale, i, choose(flat, 0.0, muladd(theta, d.theta, 1.0) * inverse))
        store(d_xi, i, choose(flat, 0.0, d.xi))
