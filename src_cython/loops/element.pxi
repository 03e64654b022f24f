# One element of any loss, for the modules of one lane.


cdef void evaluate_element(
    const LossPlan* plan, Minimiser minimise, Output output, const void* theta,
    const void* y, void* result,
) noexcept nogil:
    # A bad label leaves the result as it is.
    cdef double label = (<const number*>y)[0]
    cdef number* outs[3]
    outs[:] = [NULL, NULL, NULL]
    outs[<int>output] = <number*>result
    if label * (1 - label) == 0:
        loss_block(plan, <const number*>theta, <const number*>y, NULL, outs, 1)
    elif 0 < label < 1:
        soft_block(plan, minimise, <const number*>theta, &label, outs, 1)
