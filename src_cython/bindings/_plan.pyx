"""A loss's plan as a Python object, with methods that run the kernels on NumPy arrays.

A plan holds the constants of one loss at one shape. The kernels can read only "clean" arrays: those
that are C-contiguous, aligned, in native byte order and of a supported type.

`try_evaluate` and `try_mean` are the fast path. They return None for input that is not clean or not
valid, without saying why. gevcore._batch then raises a helpful error, or cuts the arrays into clean
pieces and passes them to the methods named `*_piece`.
"""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport isnan

cimport core_table as ct
cimport kernel_table as kt
from core_table cimport ACCUMULATE, CHECK, EVALUATE
from float_mode cimport clear_flags, enter_default_mode, float_mode, met_subnormal, restore_mode
from kernel_table cimport Batch, LossPlan, Storage

from gevcore._catalogue import LOSSES

cdef extern from "tables/loss.h":
    enum: LOSS_SERIES_TERMS_32, LOSS_SERIES_TERMS_64, LOSS_DEGREE_32, LOSS_DEGREE_64

cnp.import_array()

cdef enum:
    UNREADABLE = -1
    # With fewer elements than this, releasing the GIL costs more time than it gives other threads.
    LEAST_FOR_NOGIL = 2048

cpdef enum:
    # Threads take this many elements at a time. The size is fixed, so that a sum does not depend on
    # the number of threads.
    TASK_SIZE = 1 << 17

KINDS = {loss.name: kind for kind, loss in enumerate(LOSSES)}


cdef int storage_of(object value) noexcept:
    # The Storage type of a clean array, and UNREADABLE for anything else.
    if not cnp.PyArray_CheckExact(value):
        return UNREADABLE
    cdef cnp.ndarray array = <cnp.ndarray>value
    if not cnp.PyArray_ISCARRAY_RO(array):
        return UNREADABLE
    cdef int number = cnp.PyArray_TYPE(array), size = cnp.PyArray_ITEMSIZE(array)
    if number == cnp.NPY_DOUBLE:
        return kt.FLOAT64
    if number == cnp.NPY_FLOAT:
        return kt.FLOAT32
    if number == cnp.NPY_BOOL:
        return kt.BOOL
    # Integers can only be labels. 0 and 1 have the same bits whether or not the type is signed, and
    # any other value is refused, so only the size matters.
    if cnp.PyTypeNum_ISINTEGER(number) and size != 2:
        return kt.UINT8 if size == 1 else kt.INT32 if size == 4 else kt.INT64
    return UNREADABLE


cdef inline bint is_float(int storage) noexcept:
    return storage == kt.FLOAT64 or storage == kt.FLOAT32


cdef inline char* data_of(object array) noexcept:
    return cnp.PyArray_BYTES(<cnp.ndarray>array)


cdef inline bint same_shape(object a, object b) noexcept:
    return cnp.PyArray_SAMESHAPE(<cnp.ndarray>a, <cnp.ndarray>b)


cdef bint overlaps(object a, object b) noexcept:
    return (
        data_of(a) < data_of(b) + cnp.PyArray_NBYTES(<cnp.ndarray>b)
        and data_of(b) < data_of(a) + cnp.PyArray_NBYTES(<cnp.ndarray>a)
    )


cdef bint clashes(object out, object source) noexcept:
    # Whether an output overlaps an input in a way that is not allowed. It may be the same array as
    # the input, but may not overlap it otherwise.
    return source is not None and overlaps(out, source) and not (
        data_of(out) == data_of(source) and storage_of(out) == storage_of(source)
    )


cdef bint read_inputs(Batch* batch, object theta, object y, object weights) noexcept:
    # Fills in the batch's inputs. Returns false unless they are clean and have one shape.
    cdef int scores = storage_of(theta), labels = storage_of(y)
    if not is_float(scores) or labels == UNREADABLE or not same_shape(theta, y):
        return False
    batch.size = cnp.PyArray_SIZE(<cnp.ndarray>theta)
    batch.scores, batch.score_type = data_of(theta), <Storage>scores
    batch.labels, batch.label_type = data_of(y), <Storage>labels
    batch.weights = batch.outputs[0] = batch.outputs[1] = batch.outputs[2] = NULL
    batch.weight_type, batch.may_be_soft = kt.FLOAT64, True
    if weights is not None:
        if not is_float(storage_of(weights)) or not same_shape(theta, weights):
            return False
        batch.weights, batch.weight_type = data_of(weights), <Storage>storage_of(weights)
    return True


cdef bint fits(object out, object theta, object y, object weights) noexcept:
    # Whether the kernels can write a result directly to `out`.
    return (
        storage_of(out) == storage_of(theta)
        and cnp.PyArray_ISWRITEABLE(<cnp.ndarray>out)
        and same_shape(out, theta)
        and not (clashes(out, theta) or clashes(out, y) or clashes(out, weights))
    )


cdef object empty_like(object theta):
    cdef cnp.ndarray array = <cnp.ndarray>theta
    return cnp.PyArray_EMPTY(
        cnp.PyArray_NDIM(array), cnp.PyArray_DIMS(array), cnp.PyArray_TYPE(array), 0
    )


cpdef void make_room(size_t size) noexcept:
    """Stop glibc from returning outputs of this total size to the system when they are freed.

    glibc trims its heap when the free space at the top reaches twice the size of the largest block
    that it has unmapped so far, counting blocks of up to 32 MiB. A pair of freed outputs is exactly
    that much, so every call would pay for their page faults again. Allocating and freeing one block
    of their joint size, without touching it, doubles the threshold.
    """
    if 1 << 17 <= size <= 1 << 25:
        PyMem_RawFree(PyMem_RawMalloc(size))


@cython.final
cdef class Plan:
    """The constants of one loss at one shape, and the build that evaluates it. Immutable."""

    cdef ct.Plan plan

    def __cinit__(self, table, str kind, double xi):
        cdef const ct.Build* build = <ct.Build*>PyCapsule_GetPointer(table, "gevcore.build")
        if not build.core.make_plan(build, &self.plan, KINDS[kind], xi):
            raise ValueError(f"xi={xi} is out of range for the {kind} loss")

    @property
    def address(self):
        """The plan as a pointer for the C interface, valid while this object lives."""
        return <size_t>&self.plan

    def constants(self, int bits):
        """The plan's constants for 32 or 64 `bits`, for code that evaluates the loss itself."""
        cdef const LossPlan* plan = &self.plan.constants
        cdef int series_end = 1 + (LOSS_SERIES_TERMS_32 if bits == 32 else LOSS_SERIES_TERMS_64)
        cdef int degree = LOSS_DEGREE_32 if bits == 32 else LOSS_DEGREE_64
        c = tuple([
            plan.constants32[j] if bits == 32 else plan.constants64[j]
            for j in range(series_end + 2 * degree - 1)
        ])
        return {
            "xi": plan.xi,
            "edge": plan.edge,
            "full_entropy": plan.full_entropy,
            "crossover": plan.crossover,
            "constant": c[0],
            "series": c[1:series_end],
            "denominator": c[series_end:series_end + degree] + (1.0,),
            "numerator": c[series_end + degree:] + (1.0,),
        }

    cdef inline double run(
        self, Batch* batch, int steps, double scale, double* sums
    ) noexcept nogil:
        return self.plan.build.core.run_loss(&self.plan, batch, steps, scale, sums)

    def scale_for(self, double largest_weight):
        """A power of two that brings the largest weight near 1."""
        return self.plan.build.core.scale_for(largest_weight)

    def try_evaluate(self, int first, int count, theta, y, weights, out):
        """Return `count` outputs, starting with number `first`: 0 value, 1 gradient, 2 Hessian.

        If any array is not clean or not valid, return None and write nothing.
        """
        cdef Batch batch
        cdef bint done
        if not read_inputs(&batch, theta, y, weights) or cnp.PyArray_NDIM(<cnp.ndarray>theta) == 0:
            return None
        if count == 1:
            if out is None:
                out = empty_like(theta)
            elif not fits(out, theta, y, weights):
                return None
            batch.outputs[first] = data_of(out)
        else:
            if out is None:
                make_room(2 * cnp.PyArray_NBYTES(<cnp.ndarray>theta))
                out = (empty_like(theta), empty_like(theta))
            elif not (
                type(out) is tuple and len(<tuple>out) == 2
                and fits(out[0], theta, y, weights) and fits(out[1], theta, y, weights)
                and out[0] is not out[1] and not overlaps(out[0], out[1])
            ):
                return None
            batch.outputs[first] = data_of(out[0])
            batch.outputs[first + 1] = data_of(out[1])
        if batch.size < LEAST_FOR_NOGIL:
            done = not isnan(self.run(&batch, CHECK | EVALUATE, 0, NULL))
        else:
            with nogil:
                done = not isnan(self.run(&batch, CHECK | EVALUATE, 0, NULL))
        return out if done else None

    def try_mean(self, theta, y, weights):
        """Return the mean loss, or None if this fast path cannot give it.

        It needs clean, valid arrays of at most TASK_SIZE elements, some positive weight, and a
        finite sum.
        """
        cdef Batch batch
        cdef double mean
        if not read_inputs(&batch, theta, y, weights) or not 0 < batch.size <= TASK_SIZE:
            return None
        with nogil:
            mean = self.plan.build.core.mean_loss(&self.plan, &batch)
        return None if isnan(mean) else mean

    def check_piece(self, theta, y, weights):
        """Check clean arrays. Return the largest weight, and whether any label is soft.

        The weight is NaN if any label or weight is bad.
        """
        cdef Batch batch = clean_batch(theta, y, weights)
        cdef double largest
        with nogil:
            largest = self.run(&batch, CHECK, 0, NULL)
        return largest, batch.may_be_soft

    def evaluate_piece(self, int first, bint may_be_soft, theta, y, weights, *outs):
        """Fill `outs`, starting with output number `first`, from clean and checked arrays."""
        cdef Batch batch = clean_batch(theta, y, weights)
        batch.may_be_soft = may_be_soft
        for k, out in enumerate(outs, first):
            if not fits(out, theta, y, weights):
                raise ValueError("the kernels cannot write to this array")
            batch.outputs[k] = data_of(out)
        with nogil:
            self.run(&batch, EVALUATE, 0, NULL)

    def sum_piece(self, double scale, bint may_be_soft, theta, y, weights):
        """Return the sums of scale * weight * loss and of scale * weight, each as two words."""
        cdef Batch batch = clean_batch(theta, y, weights)
        cdef double[4] sums
        batch.may_be_soft = may_be_soft
        with nogil:
            self.run(&batch, ACCUMULATE, scale, sums)
        return sums

    def meets_subnormal(self, theta, y):
        """For tests: whether computing the three outputs raises the processor's denormal flag.

        The result is None where that flag cannot be read.
        """
        cdef Batch batch = clean_batch(theta, y, None)
        cdef float_mode saved
        outs = [empty_like(theta) for _ in range(3)]
        batch.outputs[:] = [data_of(outs[0]), data_of(outs[1]), data_of(outs[2])]
        self.run(&batch, CHECK, 0, NULL)
        enter_default_mode(&saved)
        clear_flags()
        ct.kernels_for(self.plan.build, &batch).evaluate(&self.plan.constants, &batch)
        cdef int met = met_subnormal()
        restore_mode(&saved)
        return None if met < 0 else met == 1


cdef Batch clean_batch(object theta, object y, object weights) except *:
    cdef Batch batch
    if not read_inputs(&batch, theta, y, weights):
        raise ValueError("the kernels cannot read these arrays")
    return batch


def evaluate_columns(tuple plans not None, int first, theta, y, weights, *outs):
    """Fill `outs`, starting with output number `first`, from clean arrays.

    `plans` has one plan for each index of the last axis. If a label or weight is bad, return False
    and write nothing.
    """
    cdef Batch batch = clean_batch(theta, y, weights)
    cdef ct.Matrices m
    cdef Py_ssize_t k
    cdef bint good
    if theta.shape[theta.ndim - 1] != len(plans) or not all(
        [fits(out, theta, y, weights) for out in outs]
    ):
        raise ValueError("the kernels cannot use these arrays with these plans")
    m.columns, m.rows = len(plans), batch.size // len(plans)
    arrays = (theta, y, weights) + (None,) * first + outs + (None,) * 3
    for k in range(<int>ct.LOSS_OPERANDS):
        m.data[k] = NULL if arrays[k] is None else data_of(arrays[k])
        m.sizes[k] = 0 if arrays[k] is None else cnp.PyArray_ITEMSIZE(<cnp.ndarray>arrays[k])
    # One allocation holds the plans' addresses and then the scratch rows, which are aligned to a
    # cache line.
    cdef int scratch = <int>ct.LOSS_OPERANDS * <int>ct.TILE_COLUMNS * <int>ct.TILE_STEP
    cdef cnp.npy_intp size = 8 * m.columns + 64 + scratch
    memory = cnp.PyArray_EMPTY(1, &size, cnp.NPY_UINT8, 0)
    cdef const ct.Plan** addresses = <const ct.Plan**>data_of(memory)
    m.scratch = <char*>((<size_t>(addresses + m.columns) + 63) & ~<size_t>63)
    for k in range(m.columns):
        addresses[k] = &(<Plan?>plans[k]).plan
    with nogil:
        good = addresses[0].build.core.evaluate_columns(addresses, &batch, &m)
    return good
