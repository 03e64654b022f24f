# Makes a loss's plan, and checks, evaluates or sums a batch. core_table.pxd describes each routine.


cdef inline kt.Labels check_labels(const Build* build, kt.Batch* batch) noexcept nogil:
    cdef const kt.Kernels* kernels = module_for(build, batch.label_type == kt.FLOAT32, batch.size)
    cdef kt.Labels labels = kernels.check_labels(batch.labels, batch.label_type, batch.size)
    batch.may_be_soft = labels == kt.SOFT_LABELS
    return labels


cdef inline double largest_weight(const Build* build, const kt.Batch* batch) noexcept nogil:
    # Returns 1 if there are no weights, and NaN if any weight is negative or not finite.
    if batch.weights == NULL:
        return 1
    return module_for(build, batch.weight_type == kt.FLOAT32, batch.size).check_weights(
        batch.weights, batch.size
    )


cdef bint make_plan(const Build* build, Plan* plan, kt.Kind kind, double xi) noexcept nogil:
    cdef float_mode saved
    enter_default_mode(&saved)
    cdef bint made = build.scalar[0].make_plan(&plan.constants, kind, xi)
    restore_mode(&saved)
    plan.build = build
    return made


cdef double scale_for(double largest) noexcept nogil:
    cdef int exponent
    frexp(largest, &exponent)
    return ldexp(1, min(1 - exponent, 1023))


cdef double run_loss(
    const Plan* plan, kt.Batch* batch, int steps, double scale, double* sums
) noexcept nogil:
    cdef const kt.Kernels* kernels = kernels_for(plan.build, batch)
    cdef double largest = 1
    cdef float_mode saved
    enter_default_mode(&saved)
    if steps & CHECK:
        largest = largest_weight(plan.build, batch)
        if check_labels(plan.build, batch) == kt.BAD_LABELS:
            largest = NAN
    if steps & EVALUATE and largest >= 0:
        kernels.evaluate(&plan.constants, batch)
    if steps & ACCUMULATE and largest > 0:
        scale = scale_for(largest) if steps & CHECK else scale
        kernels.accumulate(&plan.constants, batch, scale, sums)
    restore_mode(&saved)
    return largest


cdef double mean_of(const double* sums) noexcept nogil:
    cdef double mean = NAN
    cdef float_mode saved
    enter_default_mode(&saved)
    if sums[0] < INFINITY:
        # The volatile store stops the compiler from moving the division past restore_mode.
        (<volatile double*>&mean)[0] = (sums[0] + sums[1]) / (sums[2] + sums[3])
    restore_mode(&saved)
    return mean
