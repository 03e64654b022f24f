# The targets and the task loss for pairwise disagreement. The label y[i, j] > 0 is the weight of a
# preference for item i over item j. The diagonal is ignored.

ctypedef fused weight:
    double
    float
    int64_t
    uint8_t


cdef void net_preferences(const weight* y, Py_ssize_t r, double* net) noexcept nogil:
    # The default target of PairwiseScores: for each item i, the sum over j of y_ij - y_ji.
    cdef Py_ssize_t i, j
    cdef double margin, total
    memset(net, 0, r * sizeof(double))
    for i in range(r):
        total = 0
        for j in range(i):
            margin = <double>y[i * r + j] - y[j * r + i]
            total += margin
            net[j] -= margin
        net[i] = total


def score_surrogate(
    const weight[:, :, ::1] y, floating[:, ::1] out, const floating[:, ::1] u=None,
    double[::1] losses=None,
):
    """Write the default targets to `out`. Given `u`, write the gradient and the losses instead."""
    cdef Py_ssize_t q, i, r = y.shape[1]
    cdef double[::1] net = np.empty(r)
    with nogil:
        for q in range(y.shape[0]):
            net_preferences(&y[q, 0, 0], r, &net[0])
            for i in range(r):
                out[q, i] = <floating>net[i]
            if u is not None:
                losses[q] = finish_query(&u[q, 0], &out[q, 0], r)


def graph_surrogate(
    const weight[:, :, ::1] y, floating[:, :, ::1] out, const floating[:, :, ::1] u=None,
    double[::1] losses=None,
):
    """Write the targets, which are the weights with a zero diagonal, to `out`.

    Given `u`, write the gradient instead, and add each query's loss to `losses`.
    """
    cdef Py_ssize_t q, i, j, r = y.shape[1]
    with nogil:
        for q in range(y.shape[0]):
            for i in range(r):
                for j in range(r):
                    out[q, i, j] = <floating>y[q, i, j]
                out[q, i, i] = 0
                if u is not None:
                    losses[q] += finish_query(&u[q, i, 0], &out[q, i, 0], i)
                    losses[q] += finish_query(&u[q, i, i + 1], &out[q, i, i + 1], r - i - 1)


def disagreement(const weight[:, :, ::1] y, const int64_t[:, ::1] positions, double[::1] losses):
    """Add to `losses` the total weight of the preferences that the positions contradict."""
    cdef Py_ssize_t q, i, j
    cdef double row
    with nogil:
        for q in range(y.shape[0]):
            for i in range(y.shape[1]):
                row = 0
                for j in range(y.shape[1]):
                    row += <double>y[q, i, j] * (positions[q, i] > positions[q, j])
                losses[q] += row
