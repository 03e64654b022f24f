# cython: boundscheck=False, wraparound=False
"""Q(a, x) with one call for each element, through gevcore's Cython interface and SciPy's."""

from scipy.special.cython_special cimport gammaincc

from gevcore cimport capi


def from_gevcore(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = capi.gamma_q(a[i], x[i])


def from_scipy(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = gammaincc(a[i], x[i])
