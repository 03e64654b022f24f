# What lanes.h offers. Cython takes `real` for a double and `mask` for an int, so that kernels read
# as plain arithmetic. It is the C++ compiler that refuses to branch on a mask, or to narrow a real.

from libc.math cimport INFINITY, NAN, fabs, floor, fma, ldexp, log
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

cdef extern from "lanes/lanes.h" nogil:
    ctypedef double number  # one element of the module's type: float if SINGLE, and else double
    ctypedef double real  # LANES numbers; any constant or number converts to it
    ctypedef int mask  # a comparison of reals; combine with &, | and ~
    enum: SINGLE, LANES, HAS_FMA, MANTISSA_BITS, BIAS
    const number EPSILON, LARGEST

    real load(const number* row, Py_ssize_t group)
    void store(number* row, Py_ssize_t group, real values)
    number first_lane(real values)

    real muladd(real a, real b, real c)  # fused if HAS_FMA
    real root(real x)
    real greater_or_second(real a, real b)
    real less_or_second(real a, real b)
    real choose(mask condition, real if_true, real if_false)
    bint any_of(mask condition)
    bint rarely(mask condition)  # any_of, for a branch that is laid out of the way

    # On the bits of each lane, as an unsigned integer.
    real from_bits(uint64_t bits)
    real and_bits(real a, real b)
    real or_bits(real a, real b)
    real add_bits(real a, real b)
    real shift_left(real a, int count)
    real shift_right(real a, int count)
    real lookup(const number* table, real index)  # by the lowest three
