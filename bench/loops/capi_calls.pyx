# cython: boundscheck=False, wraparound=False
"""The public Cython interface, called as another library would call it."""

from cpython.pycapsule cimport PyCapsule_GetName, PyCapsule_GetPointer

from gevcore cimport capi

import gevcore.capi as exports

ctypedef double (*Unary)(double) noexcept nogil
ctypedef double (*Binary)(double, double) noexcept nogil


cdef void* entry(name) except NULL:
    """The pointer that `cimport` and the C table both call through."""
    capsule = exports.__pyx_capi__[name]
    return PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule))


def scalars(name, const double[:, ::1] args, double[::1] out):
    """A function of one or two arguments, which are the rows of `args`, an element a call."""
    cdef void* function = entry(name)
    cdef Py_ssize_t i
    if len(args) == 1:
        for i in range(len(out)):
            out[i] = (<Unary>function)(args[0, i])
    else:
        for i in range(len(out)):
            out[i] = (<Binary>function)(args[0, i], args[1, i])


def in_batches(
    double xi, const double[::1] theta, const double[::1] y, double[::1] losses,
    double[::1] gradients, Py_ssize_t batch,
):
    cdef capi.Plan* plan = capi.plan_new(capi.FENCHEL_YOUNG, xi)
    cdef Py_ssize_t k, i
    for k in range(len(theta) // batch):
        i = k * batch
        capi.evaluate(plan, batch, &theta[i], &y[i], NULL, &losses[i], &gradients[i], NULL)
    capi.plan_free(plan)


def one_at_a_time(double xi, const double[::1] theta, const double[::1] y, double[::1] losses):
    cdef capi.Plan* plan = capi.plan_new(capi.FENCHEL_YOUNG, xi)
    cdef Py_ssize_t i
    for i in range(len(theta)):
        losses[i] = capi.loss(plan, theta[i], y[i])
    capi.plan_free(plan)
