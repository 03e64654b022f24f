# Runs a loss for XLA. A compiled program cannot raise, so a bad label or shape gives NaN in its own
# elements.

from libc.math cimport NAN, isnan
from libc.stdint cimport uint8_t, uint32_t

from core_table cimport CHECK, EVALUATE
from float_mode cimport enter_default_mode, float_mode, restore_mode

cdef enum:
    SCORES, LABELS, SHAPES, RESULTS
    # Labels are checked this many at a time, so that the kernel finds them in the cache.
    CHECKED_AT_ONCE = 8 * kt.BLOCK


cdef bint read_labels_and_shapes(Call* call, XlaBuffer** inputs) noexcept nogil:
    # Returns false if they do not suit the scores. Whether an integer is signed does not matter,
    # since every value but 0 and 1 is bad.
    cdef int dtype = inputs[<int>LABELS].dtype
    cdef Py_ssize_t shapes = size_of(inputs[<int>SHAPES])
    if dtype == XLA_BOOL or dtype == XLA_INT8 or dtype == XLA_UINT8:
        call.label_type = kt.BOOL if dtype == XLA_BOOL else kt.UINT8
        call.steps[<int>LABELS] = 1
    elif dtype == XLA_FLOAT32 or dtype == XLA_INT32 or dtype == XLA_UINT32:
        call.label_type = kt.FLOAT32 if dtype == XLA_FLOAT32 else kt.INT32
        call.steps[<int>LABELS] = 4
    elif dtype == XLA_FLOAT64 or dtype == XLA_INT64 or dtype == XLA_UINT64:
        call.label_type = kt.FLOAT64 if dtype == XLA_FLOAT64 else kt.INT64
        call.steps[<int>LABELS] = 8
    else:
        return False
    call.data[<int>LABELS] = inputs[<int>LABELS].data
    call.data[<int>SHAPES] = inputs[<int>SHAPES].data
    call.run = call.size // max(shapes, 1)
    return (
        size_of(inputs[<int>LABELS]) == call.size
        and inputs[<int>SHAPES].dtype == XLA_FLOAT64
        and call.run * shapes == call.size
    )


cdef inline double label_at(const Call* call, Py_ssize_t index) noexcept nogil:
    cdef const char* label = address(call, LABELS, index)
    if call.label_type == kt.FLOAT64:
        return (<const double*>label)[0]
    if call.label_type == kt.FLOAT32:
        return (<const float*>label)[0]
    if call.label_type == kt.INT64:
        return <double>(<const int64_t*>label)[0]
    return (<const uint32_t*>label)[0] if call.label_type == kt.INT32 else <uint8_t>label[0]


cdef inline void mark_bad(const Call* call, Py_ssize_t index) noexcept nogil:
    cdef int k
    for k in range(<int>RESULTS, <int>RESULTS + <int>kt.OUTPUT_COUNT):
        if call.data[k] != NULL and call.single:
            (<float*>call.data[k])[index] = NAN
        elif call.data[k] != NULL:
            (<double*>call.data[k])[index] = NAN


cdef bint try_loss(
    const Call* call, const Plan* plan, Py_ssize_t start, Py_ssize_t stop,
    const void* labels, kt.Storage label_type,
) noexcept nogil:
    # If a label is bad, this returns false and writes nothing.
    cdef kt.Batch batch
    cdef int k
    batch.size, batch.weights = stop - start, NULL
    batch.scores = address(call, SCORES, start)
    batch.score_type = kt.FLOAT32 if call.single else kt.FLOAT64
    batch.labels, batch.label_type = labels, label_type
    for k in range(<int>kt.OUTPUT_COUNT):
        batch.outputs[k] = address(call, <int>RESULTS + k, start)
    return not isnan(build.core.run_loss(plan, &batch, CHECK | EVALUATE, 0, NULL))


cdef void with_bad_labels(
    const Call* call, const Plan* plan, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    # Evaluates each block with 0 in place of a bad label, and then overwrites that result.
    cdef double[kt.BLOCK] labels
    cdef bint[kt.BLOCK] good
    cdef Py_ssize_t k, n
    cdef double y
    while start < stop:
        n = min(stop - start, <Py_ssize_t>kt.BLOCK)
        for k in range(n):
            y = label_at(call, start + k)
            good[k] = 0 <= y <= 1
            labels[k] = y if good[k] else 0
        try_loss(call, plan, start, start + n, labels, kt.FLOAT64)
        for k in range(n):
            if not good[k]:
                mark_bad(call, start + k)
        start += n


cdef inline bint same(double first, double second) noexcept nogil:
    return memcmp(&first, &second, sizeof(double)) == 0


cdef const Plan* plan_for(kt.Kind kind, double xi) noexcept nogil:
    # Returns NULL if xi is out of range. A plan costs as much as a few hundred scores, so each
    # thread keeps its last one.
    cdef Plan* plan = <Plan*>plan_room
    if plan.build == build and plan.constants.kind == kind and same(plan.constants.xi, xi):
        return plan
    if build.core.make_plan(build, plan, kind, xi):
        return plan
    plan.build = NULL
    return NULL


cdef void at_one_shape(
    const Call* call, double xi, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    cdef const Plan* plan = plan_for(<kt.Kind>call.row.number, xi)
    cdef Py_ssize_t k, end
    if plan == NULL:
        for k in range(start, stop):
            mark_bad(call, k)
        return
    while start < stop:
        end = min(stop, start + <Py_ssize_t>CHECKED_AT_ONCE)
        if not try_loss(call, plan, start, end, address(call, LABELS, start), call.label_type):
            with_bad_labels(call, plan, start, end)
        start = end


cdef void run_loss(const Call* call, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    # Neighbouring runs with the same shape share a plan. XLA's own floating-point mode would read a
    # subnormal shape or label as 0.
    cdef const double* shapes = <const double*>call.data[<int>SHAPES]
    cdef Py_ssize_t first, after
    cdef float_mode saved
    enter_default_mode(&saved)
    while start < stop:
        first = start // call.run
        after = first + 1
        while after * call.run < stop and same(shapes[after], shapes[first]):
            after += 1
        at_one_shape(call, shapes[first], start, min(after * call.run, stop))
        start = after * call.run
    restore_mode(&saved)
