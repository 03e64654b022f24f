# cython: boundscheck=False, wraparound=False
"""The public Cython interface, called as another library would call it."""

from cpython.pycapsule cimport PyCapsule_GetName, PyCapsule_GetPointer
from cython cimport floating

from gevcore cimport capi

import gevcore.capi as exports

ctypedef double (*Unary)(double) noexcept nogil
ctypedef double (*Binary)(double, double) noexcept nogil
ctypedef void (*UnaryArray)(Py_ssize_t, const void*, Py_ssize_t, void*) noexcept nogil
ctypedef void (*BinaryArray)(
    Py_ssize_t, const void*, Py_ssize_t, const void*, Py_ssize_t, void*
) noexcept nogil


cdef void* entry(name) except NULL:
    """The pointer that `cimport` calls through."""
    capsule = exports.__pyx_capi__[name]
    return PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule))


def scalars(name, const double[:, ::1] args, double[::1] out):
    """Calls a function once for each element. The rows of `args` are its one or two arguments."""
    cdef void* function = entry(name)
    cdef Py_ssize_t i
    if len(args) == 1:
        for i in range(len(out)):
            out[i] = (<Unary>function)(args[0, i])
    else:
        for i in range(len(out)):
            out[i] = (<Binary>function)(args[0, i], args[1, i])


def arrays(
    name, int arity, floating[::1] first, floating[::1] last, floating[::1] out, Py_ssize_t batch
):
    """Calls a function's array form on `batch` elements at a time. One element is repeated."""
    cdef void* function = entry(name + ("_array_f32" if floating is float else "_array"))
    cdef Py_ssize_t k, i, first_step = len(first) > 1, last_step = len(last) > 1
    for k in range(len(out) // batch):
        i = k * batch
        if arity == 1:
            (<UnaryArray>function)(batch, &first[i], 1, &out[i])
        else:
            (<BinaryArray>function)(
                batch, &first[i * first_step], first_step, &last[i * last_step], last_step, &out[i]
            )


def in_batches(
    double xi, floating[::1] theta, floating[::1] y, floating[::1] losses,
    floating[::1] gradients, Py_ssize_t batch,
):
    cdef capi.Plan* plan = capi.plan_new(capi.FENCHEL_YOUNG, xi)
    cdef Py_ssize_t k, i
    for k in range(len(theta) // batch):
        i = k * batch
        if floating is float:
            capi.evaluate_f32(plan, batch, &theta[i], &y[i], NULL, &losses[i], &gradients[i], NULL)
        else:
            capi.evaluate(plan, batch, &theta[i], &y[i], NULL, &losses[i], &gradients[i], NULL)
    capi.plan_free(plan)


def one_at_a_time(double xi, const double[::1] theta, const double[::1] y, double[::1] losses):
    cdef capi.Plan* plan = capi.plan_new(capi.FENCHEL_YOUNG, xi)
    cdef Py_ssize_t i
    for i in range(len(theta)):
        losses[i] = capi.loss(plan, theta[i], y[i])
    capi.plan_free(plan)
