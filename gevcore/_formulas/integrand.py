"""Private kernels that the derivative rules need, all about the integrand s^(a - 1) exp(-s).

Their methods are in integrand.pxi, share_gradient.pxi and moments.pxi of src_cython/special/.
They do not check their arguments, so outside a function's domain the result is arbitrary.
"""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from gevcore import _dispatch
from gevcore._formulas.link import Array
from gevcore._native._ufuncs import make_ufunc


class Moments(NamedTuple):
    """Moments of s under the integrand, normalised between two limits, relative to a point x."""

    rate: Array  # the integrand at x, divided by the integral
    mean_log: Array  # the mean of log(s/x)
    variance: Array  # the variance of log s
    mean_growth: Array  # the mean of s/x - 1, valid only where that is below about 1/4


@cache
def _kernel(build: object, name: bytes) -> np.ufunc:
    return make_ufunc(build, name, b"")


def _call(name: bytes, *arrays: Array) -> Array:
    return _kernel(_dispatch.TABLE, name)(*arrays, order="C")


# These take (a, x). The density is the integrand divided by Gamma(a).
integrand = partial(_call, b"gamma_integrand")
density = partial(_call, b"gamma_density")
density_da = partial(_call, b"gamma_density_da")
# These give a value and both its derivatives in one pass, which is quicker than three.
WITH_GRADIENT = {
    "gamma_p": partial(_call, b"gamma_p_gradient"),
    "gamma_q": partial(_call, b"gamma_q_gradient"),
}


def moments(a: Array, x0: Array, x1: Array, x: Array) -> Moments:
    return Moments(*_call(b"gamma_moments", a, x0, x1, x))
