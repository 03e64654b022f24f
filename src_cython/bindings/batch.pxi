# Chooses which of a build's four modules makes a plan, checks a batch or evaluates it. Both
# _plan.pyx and capi.pyx include this file. Except for make_plan, the caller must already have
# entered the default floating-point mode.


cdef inline kt.Labels check_labels(const kt.Build* build, kt.Batch* batch) noexcept nogil:
    cdef bint single = batch.label_type == kt.FLOAT32
    cdef const kt.Kernels* kernels = kt.module_for(build, single, batch.size)
    cdef kt.Labels labels = kernels.check_labels(batch.labels, batch.label_type, batch.size)
    batch.may_be_soft = labels == kt.SOFT_LABELS
    return labels


cdef inline double largest_weight(const kt.Build* build, const kt.Batch* batch) noexcept nogil:
    # Returns 1 if there are no weights, and NaN if any weight is negative or not finite.
    if batch.weights == NULL:
        return 1
    return kt.module_for(build, batch.weight_type == kt.FLOAT32, batch.size).check_weights(
        batch.weights, batch.size
    )


cdef inline const kt.Kernels* kernels_for(const kt.Build* build, kt.Batch* batch) noexcept nogil:
    batch.minimise = kt.module_for(build, False, batch.size).minimise
    return kt.module_for(build, batch.score_type == kt.FLOAT32, batch.size)


cdef inline bint make_plan(
    const kt.Build* build, kt.LossPlan* plan, kt.Kind kind, double xi
) noexcept nogil:
    cdef float_mode saved
    enter_default_mode(&saved)
    cdef bint made = build.scalar[0].make_plan(plan, kind, xi)
    restore_mode(&saved)
    return made
