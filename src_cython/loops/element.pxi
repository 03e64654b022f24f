# Evaluates one output of any loss at a single element. Only the scalar modules export this.


cdef void evaluate_element(
    const LossPlan* plan, Minimiser minimise, Output output, const void* theta,
    const void* y, void* result,
) noexcept nogil:
    # If the label is outside [0, 1] or NaN, nothing is written to `result`.
    cdef double label = (<const number*>y)[0]
    cdef number* outs[3]
    outs[:] = [NULL, NULL, NULL]
    outs[<int>output] = <number*>result
    if label * (1 - label) == 0:
        loss_block(plan, <const number*>theta, <const number*>y, NULL, outs, 1)
    elif 0 < label < 1:
        soft_block(plan, minimise, <const number*>theta, &label, outs, 1)
