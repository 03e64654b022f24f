"""A loss's plan as a Python object, and the short way from clean arrays to the kernels.

An array is clean if it is C-contiguous, aligned, native and of a type that the kernels read.
Nothing here explains bad input: `try_evaluate` and `try_mean` decline it, and gevcore._batch
then says what is wrong, or cuts the arrays into clean pieces.
"""

cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport INFINITY, NAN, frexp, isnan, ldexp

cimport kernel_table as kt
from float_mode cimport clear_flags, enter_default_mode, float_mode, met_subnormal, restore_mode
from kernel_table cimport Batch, LossPlan, Storage

from gevcore._catalogue import LOSSES

include "bindings/batch.pxi"

cdef extern from "tables/loss.h":
    enum: LOSS_SERIES_TERMS_32, LOSS_SERIES_TERMS_64, LOSS_DEGREE_32, LOSS_DEGREE_64

cnp.import_array()

cdef enum:
    UNREADABLE = -1
    # Below this many elements, letting go of the GIL costs more than it frees.
    LEAST_FOR_NOGIL = 2048
    # The steps of Plan.run.
    CHECK = 1
    EVALUATE = 2
    ACCUMULATE = 4

cpdef enum:
    # Threads take this many elements at a time. It is fixed, so that sums do not depend on them.
    TASK_SIZE = 1 << 17

KINDS = {loss.name: kind for kind, loss in enumerate(LOSSES)}


cdef int storage_of(object value) noexcept:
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
    # Signed or not, 0 and 1 have the same bits, and all else is refused.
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
    # An output may be an input exactly, or apart from it.
    return source is not None and overlaps(out, source) and not (
        data_of(out) == data_of(source) and storage_of(out) == storage_of(source)
    )


cdef bint read_inputs(Batch* batch, object theta, object y, object weights) noexcept:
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
    """Keep the allocator from handing outputs of this total size back to the system.

    glibc trims its heap once the free space at the top is twice the largest block that it has yet
    unmapped, up to 32 MiB. Two outputs are just that, so each call would fault them in again.
    Freeing one untouched block of their joint size doubles the threshold.
    """
    if 1 << 17 <= size <= 1 << 25:
        PyMem_RawFree(PyMem_RawMalloc(size))


cdef class Plan:
    """One loss at one shape, on one build. Immutable."""

    cdef const kt.Build* build
    cdef LossPlan plan

    def __cinit__(self, table, str kind, double xi):
        self.build = <kt.Build*>PyCapsule_GetPointer(table, "gevcore.build")
        if not make_plan(self.build, &self.plan, KINDS[kind], xi):
            raise ValueError(f"xi={xi} is out of range for the {kind} loss")

    @property
    def address(self):
        """The plan as a pointer for gevcore.capi, valid while this object lives."""
        return <size_t>&self.plan

    def constants(self, int bits):
        """The plan's numbers for float32 or float64, for back ends that evaluate it elsewhere."""
        cdef int series_end = 1 + (LOSS_SERIES_TERMS_32 if bits == 32 else LOSS_SERIES_TERMS_64)
        cdef int degree = LOSS_DEGREE_32 if bits == 32 else LOSS_DEGREE_64
        c = tuple([
            self.plan.constants32[j] if bits == 32 else self.plan.constants64[j]
            for j in range(series_end + 2 * degree - 1)
        ])
        return {
            "xi": self.plan.xi,
            "edge": self.plan.edge,
            "full_entropy": self.plan.full_entropy,
            "crossover": self.plan.crossover,
            "constant": c[0],
            "series": c[1:series_end],
            "denominator": c[series_end:series_end + degree] + (1.0,),
            "numerator": c[series_end + degree:] + (1.0,),
        }

    cdef double run(self, Batch* batch, int steps, double scale, double* sums) noexcept nogil:
        # Gives the largest weight (1 with none), or NaN for a bad label or weight. After a check,
        # the sums are scaled to suit that weight.
        cdef const kt.Kernels* kernels = kernels_for(self.build, batch)
        cdef double largest = 1
        cdef float_mode saved
        enter_default_mode(&saved)
        if steps & CHECK:
            largest = largest_weight(self.build, batch)
            if check_labels(self.build, batch) == kt.BAD_LABELS:
                largest = NAN
        if steps & EVALUATE and largest >= 0:
            kernels.evaluate(&self.plan, batch)
        if steps & ACCUMULATE and largest > 0:
            scale = scale_for(largest) if steps & CHECK else scale
            kernels.accumulate(&self.plan, batch, scale, sums)
        restore_mode(&saved)
        return largest

    def try_evaluate(self, int first, int count, theta, y, weights, out):
        """`count` outputs from `first` on, or None, with nothing written, unless all is clean."""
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
        """The mean loss, or None unless all is clean and no sum comes near overflow."""
        cdef Batch batch
        cdef bint done
        cdef double[4] sums
        cdef float_mode saved
        if not read_inputs(&batch, theta, y, weights) or not 0 < batch.size <= TASK_SIZE:
            return None
        with nogil:
            enter_default_mode(&saved)
            done = self.run(&batch, CHECK | ACCUMULATE, 0, sums) > 0 and sums[0] < INFINITY
            # Through memory, so that the compiler cannot put off the division.
            (<volatile double*>sums)[0] = (sums[0] + sums[1]) / (sums[2] + sums[3]) if done else NAN
            restore_mode(&saved)
        return sums[0] if done else None

    def check_piece(self, theta, y, weights):
        """For clean arrays: the largest weight (NaN if anything is bad), and any soft label."""
        cdef Batch batch = clean_batch(theta, y, weights)
        cdef double largest
        with nogil:
            largest = self.run(&batch, CHECK, 0, NULL)
        return largest, batch.may_be_soft

    def evaluate_piece(self, int first, bint may_be_soft, theta, y, weights, *outs):
        """Fill outputs from `first` on, for clean arrays that have been checked."""
        cdef Batch batch = clean_batch(theta, y, weights)
        batch.may_be_soft = may_be_soft
        for k, out in enumerate(outs, first):
            if not fits(out, theta, y, weights):
                raise ValueError("the kernels cannot write to this array")
            batch.outputs[k] = data_of(out)
        with nogil:
            self.run(&batch, EVALUATE, 0, NULL)

    def sum_piece(self, double scale, bint may_be_soft, theta, y, weights):
        """Two words of the scaled sum of weighted losses, then two of the weights'."""
        cdef Batch batch = clean_batch(theta, y, weights)
        cdef double[4] sums
        batch.may_be_soft = may_be_soft
        with nogil:
            self.run(&batch, ACCUMULATE, scale, sums)
        return sums

    def meets_subnormal(self, theta, y):
        """Whether the three outputs raise the processor's denormal flag; None if it has none."""
        cdef Batch batch = clean_batch(theta, y, None)
        cdef float_mode saved
        outs = [empty_like(theta) for _ in range(3)]
        batch.outputs[:] = [data_of(outs[0]), data_of(outs[1]), data_of(outs[2])]
        self.run(&batch, CHECK, 0, NULL)
        enter_default_mode(&saved)
        clear_flags()
        kernels_for(self.build, &batch).evaluate(&self.plan, &batch)
        cdef int met = met_subnormal()
        restore_mode(&saved)
        return None if met < 0 else met == 1


cdef Batch clean_batch(object theta, object y, object weights) except *:
    cdef Batch batch
    if not read_inputs(&batch, theta, y, weights):
        raise ValueError("the kernels cannot read these arrays")
    return batch


cpdef double scale_for(double largest_weight) noexcept nogil:
    """A power of two that brings the largest weight near 1."""
    cdef int exponent
    frexp(largest_weight, &exponent)
    return ldexp(1, min(1 - exponent, 1023))


include "bindings/columns.pxi"
