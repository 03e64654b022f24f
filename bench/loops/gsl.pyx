# distutils: libraries = gsl gslcblas
# cython: boundscheck=False, wraparound=False
"""GSL's functions in a compiled loop."""

cdef extern from "gsl/gsl_errno.h":
    void* gsl_set_error_handler_off()

cdef extern from "gsl/gsl_sf.h" nogil:
    double gsl_sf_gamma_inc(double a, double x)
    double gsl_sf_gamma_inc_P(double a, double x)
    double gsl_sf_gamma_inc_Q(double a, double x)
    double gsl_sf_expint_Ei(double x)

gsl_set_error_handler_off()


def gamma_upper(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = gsl_sf_gamma_inc(a[i], x[i])


def ei(const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = gsl_sf_expint_Ei(x[i])


def gamma_p(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = gsl_sf_gamma_inc_P(a[i], x[i])


def gamma_q(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = gsl_sf_gamma_inc_Q(a[i], x[i])
