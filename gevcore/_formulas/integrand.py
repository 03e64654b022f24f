"""The private kernels on the incomplete gamma integrand, s^(a - 1) exp(-s).

Their methods are in integrand.pxi, share_gradient.pxi and moments.pxi of src_cython/special/.
Outside a function's domain they give any value.
"""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from gevcore import _dispatch
from gevcore._formulas.link import Array
from gevcore._native._ufuncs import make_ufunc


class Moments(NamedTuple):
    """Of the integrand between two limits, as a distribution, and seen from a point x."""

    rate: Array  # the integrand at x, over the integral
    mean_log: Array  # the mean of log(s/x)
    variance: Array  # of log s
    mean_growth: Array  # the mean of s/x - 1, if that is below about 1/4


@cache
def _kernel(build: object, name: bytes) -> np.ufunc:
    return make_ufunc(build, name, b"")


def _call(name: bytes, *arrays: Array) -> Array:
    return _kernel(_dispatch.TABLE, name)(*arrays, order="C")


# Of (a, x). The density is the integrand over Gamma(a).
integrand = partial(_call, b"gamma_integrand")
density = partial(_call, b"gamma_density")
density_da = partial(_call, b"gamma_density_da")
# A value and both its derivatives, in less time than they take apart.
WITH_GRADIENT = {
    "gamma_p": partial(_call, b"gamma_p_gradient"),
    "gamma_q": partial(_call, b"gamma_q_gradient"),
}


def moments(a: Array, x0: Array, x1: Array, x: Array) -> Moments:
    return Moments(*_call(b"gamma_moments", a, x0, x1, x))
