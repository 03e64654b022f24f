# distutils: language = c++
# distutils: extra_compile_args = -O3 -g0
# cython: boundscheck=False, wraparound=False
"""Boost.Math's functions in compiled loops, with no wider type inside and no exceptions."""

cdef extern from * nogil:
    """
    #define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
    #define BOOST_MATH_DOMAIN_ERROR_POLICY ignore_error
    #define BOOST_MATH_POLE_ERROR_POLICY ignore_error
    #define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
    #define BOOST_MATH_EVALUATION_ERROR_POLICY ignore_error
    #define BOOST_MATH_ROUNDING_ERROR_POLICY ignore_error
    #include <boost/math/special_functions/gamma.hpp>

    // Boost 1.74 fails to compile if the macros turn off both promotions.
    static float q_of_floats(float a, float x) {
        using namespace boost::math::policies;
        return boost::math::gamma_q(a, x, policy<promote_float<false>>());
    }
    """
    double upper "boost::math::tgamma"(double a, double x)
    double lower "boost::math::tgamma_lower"(double a, double x)
    double p_of "boost::math::gamma_p"(double a, double x)
    double q_of "boost::math::gamma_q"(double a, double x)
    float q_of_floats(float a, float x)
    double p_inverse "boost::math::gamma_p_inv"(double a, double p)
    double q_inverse "boost::math::gamma_q_inv"(double a, double q)


def gamma_upper(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = upper(a[i], x[i])


def gamma_lower(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = lower(a[i], x[i])


def gamma_p(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = p_of(a[i], x[i])


def gamma_q(const double[:] a, const double[:] x, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = q_of(a[i], x[i])


def gamma_q_float32(const float[:] a, const float[:] x, float[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = q_of_floats(a[i], x[i])


def gamma_p_inverse(const double[:] a, const double[:] p, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = p_inverse(a[i], p[i])


def gamma_q_inverse(const double[:] a, const double[:] q, double[::1] out):
    cdef Py_ssize_t i
    for i in range(len(out)):
        out[i] = q_inverse(a[i], q[i])
