# Evaluates or sums a loss over a whole batch, one block at a time. This layer handles labels of any
# type, weights, and outputs that are also inputs.


cdef inline bint has_soft(const double* y, Py_ssize_t n) noexcept nogil:
    # Whether any label is neither 0 nor 1, which is when y - y^2 has a bit set besides its sign.
    cdef uint64_t bits, seen = 0
    cdef double product
    cdef Py_ssize_t k
    for k in range(n):
        product = y[k] - y[k] * y[k]
        memcpy(&bits, &product, 8)
        seen |= bits
    return seen << 1 != 0


cdef void unweighted_block(
    const LossPlan* plan, const Batch* batch, Py_ssize_t start, number** outs, Py_ssize_t n
) noexcept nogil:
    # Evaluates the n elements from `start`. Each output must have room for n rounded up to a whole
    # number of groups, and must not overlap an input.
    cdef number[BLOCK] scores, labels
    cdef double[BLOCK] soft_buffer
    cdef const number* theta = padded(<const number*>batch.scores + start, scores, n)
    cdef const double* soft
    cdef const number* y
    if batch.may_be_soft:
        soft = read_block(batch.labels, batch.label_type, start, &soft_buffer[0], n)
        if has_soft(soft, n):
            if n < whole_groups(n):
                memmove(soft_buffer, soft, n * sizeof(double))
                memset(&soft_buffer[n], 0, (whole_groups(n) - n) * sizeof(double))
                soft = soft_buffer
            soft_block(plan, batch.minimise, theta, soft, outs, whole_groups(n))
            return
    y = read_numbers(batch.labels, batch.label_type, start, labels, n)
    loss_block(plan, theta, padded(y, labels, n), NULL, outs, whole_groups(n))


cdef inline double weighted(double weight, double value) noexcept nogil:
    # A zero weight gives exactly 0, even if the value is infinite or NaN.
    return pick(weight > 0, weight * value, 0.0)


cdef void evaluate(const LossPlan* plan, const Batch* batch) noexcept nogil:
    # Results are written directly to the outputs where possible. They go through `staging` if they
    # still need their weights, if an output is also an input, or if the block ends with a partial
    # group.
    cdef number[3 * BLOCK] staging
    cdef double[BLOCK] weights
    cdef const double* source
    cdef number* outs[3]
    cdef number* target
    cdef bint staged = batch.weights != NULL
    cdef Py_ssize_t k, n, start = 0
    cdef int output
    for output in range(<int>OUTPUT_COUNT):
        staged |= batch.outputs[output] == batch.scores or batch.outputs[output] == batch.labels
    while start < batch.size:
        n = min(batch.size - start, <Py_ssize_t>(GROUPS * LANES))
        staged |= n < whole_groups(n)
        for output in range(<int>OUTPUT_COUNT):
            target = <number*>batch.outputs[output]
            if target != NULL:
                target = &staging[output * BLOCK] if staged else target + start
            outs[output] = target
        unweighted_block(plan, batch, start, outs, n)
        if batch.weights != NULL:
            source = read_block(batch.weights, batch.weight_type, start, &weights[0], n)
            if source != &weights[0]:
                memcpy(weights, source, n * sizeof(double))
        for output in range(<int>OUTPUT_COUNT):
            if staged and outs[output] != NULL:
                target = <number*>batch.outputs[output] + start
                if batch.weights == NULL:
                    memcpy(target, outs[output], n * sizeof(number))
                else:
                    for k in range(n):
                        target[k] = <number>weighted(weights[k], staging[output * BLOCK + k])
        start += n


cdef struct LaneSums:
    # One running sum in two words for each position in a block. The total is accurate to about
    # 2^-100, so the order of the elements almost never affects the rounded mean.
    double[BLOCK] high
    double[BLOCK] low


cdef inline void add_to_lane(LaneSums* sums, Py_ssize_t k, double value) noexcept nogil:
    # This repeats exact_sum, because it must be in float64 even in a float32 module.
    cdef double high = sums.high[k] + value
    cdef double part = high - sums.high[k]
    sums.low[k] += (sums.high[k] - (high - part)) + (value - part)
    sums.high[k] = high


cdef void fold_lanes(LaneSums* sums, double* words) noexcept nogil:
    # Adds up the running sums pairwise, and writes the total's high and low words.
    cdef Py_ssize_t k, half = BLOCK // 2
    while half:
        for k in range(half):
            sums.low[k] += sums.low[half + k]
            add_to_lane(sums, k, sums.high[half + k])
        half //= 2
    words[0] = sums.high[0]
    words[1] = sums.low[0] if sums.high[0] < INFINITY else 0


cdef void accumulate(
    const LossPlan* plan, const Batch* batch, double scale, double* words
) noexcept nogil:
    # Writes two words of the sum of scale * weight * loss, then two of the sum of scale * weight.
    cdef LaneSums loss, mass
    cdef number[BLOCK] values
    cdef double[BLOCK] buffer
    cdef const double* weights
    cdef double weight, term
    cdef number* outs[3]
    cdef Py_ssize_t k, n, start = 0
    outs[:] = [&values[0], NULL, NULL]
    memset(&loss, 0, sizeof(loss))
    memset(&mass, 0, sizeof(mass))
    while start < batch.size:
        n = min(batch.size - start, <Py_ssize_t>(GROUPS * LANES))
        unweighted_block(plan, batch, start, outs, n)
        if batch.weights == NULL:
            for k in range(n):
                add_to_lane(&loss, k, scale * values[k])
            mass.high[0] += scale * n
        else:
            weights = read_block(batch.weights, batch.weight_type, start, &buffer[0], n)
            for k in range(n):
                # If scale * weight is subnormal it has lost digits. The loss is then multiplied by
                # the weight first, and by the scale afterwards.
                weight = scale * weights[k]
                term = scale * weighted(weights[k], values[k])
                add_to_lane(&loss, k, pick(weight < 2.0**-1022, term, weight * values[k]))
                add_to_lane(&mass, k, weight)
        start += n
    fold_lanes(&loss, words)
    fold_lanes(&mass, words + 2)
