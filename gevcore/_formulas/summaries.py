"""The mean, variance and mode of the standard GEV distribution, as functions of xi.

The usual forms are mean = (G(xi) - 1)/xi and variance = (G(2 xi) - G(xi)^2)/xi^2, in which
G(x) = Gamma(1 - x). Both cancel near xi = 0. But 1/G is an entire function. Write it as

    1/G(x) = 1 - x r(x),    r(x) = euler - x s(x).

The powers of xi then divide out, and what is left does not cancel:

    mean = G(xi) r(xi),    variance = G(xi)^2 G(2 xi) (r(xi)^2 + 2 s(xi) - 4 s(2 xi)).

A polynomial gives s for -2 <= x < 1. Below that range the usual forms are accurate.

The host differentiates this file's operations, as it does those of box_cox.py. `xp` needs `exp`,
`lgamma`, `log` and `where`.
"""

import math
from typing import Any

import numpy as np

from gevcore._formulas.box_cox import theta_of, u_of
from gevcore._formulas.link import Array, polynomial

# 1/Gamma(2 - x) = 1 + (1 - euler) x + x^2 rest(x). These are the Taylor coefficients of rest about
# x = -1, which a test derives in mpmath. Up to x = 1, the terms left out add less than eps to the
# second derivative. float32 needs 22 of them.
# fmt: off
TAYLOR = (
    -0.07721566490153287, -0.11582349735229928, -0.04028211423934231,
    -0.0032116740383693696, 0.0023470497039115366, 0.0009725374919185873,
    0.0001430438139223834, -1.1775709273324296e-05, -9.677063196192944e-06,
    -1.917403552575642e-06, -1.0016700159084622e-07, 4.0355517596335086e-08,
    1.1771794332011877e-08, 1.3721072983913383e-09, -1.5325012303301265e-11,
    -3.4440906201133e-11, -6.205714132091218e-12, -4.64816267633015e-13,
    3.0432891068091355e-14, 1.3224373472805963e-14, 1.7508849903783328e-15,
    9.026395270942903e-17, -1.0200742082801236e-17, -2.8033752278752783e-18,
    -3.017732214213802e-19, -1.1884226380743394e-20, 1.6638031518314667e-21,
    3.665624699281184e-22, 3.461499856991076e-23, 1.2108406318313169e-24,
    -1.57365923941545e-25, -3.1624527984977624e-26, -2.7866525475590013e-27,
    -9.981079831984412e-29, 9.145555728055493e-30, 1.8759524923306878e-30,
)
# fmt: on


def _parts(bits: int, x: Array) -> tuple[Array, Array, Array]:
    """G, r and s. The pole of G at 1 is a separate factor, so G is accurate right up to it."""
    first, rest = 1 - np.euler_gamma, polynomial(x + 1.0, TAYLOR[:22] if bits == 32 else TAYLOR)
    s = (1.0 - x) * rest - first
    return 1.0 / ((1.0 - x) * (1.0 + x * (first + x * rest))), np.euler_gamma - x * s, s


def mean(xp: Any, bits: int, xi: Array) -> Array:
    far, infinite = xi < -2.0, xi >= 1.0
    gamma, r, _ = _parts(bits, xp.where(far | infinite, 0.0, xi))
    size = xp.where(far, -xi, 2.0)
    usual = 1.0 / size - xp.exp(xp.lgamma(size))
    return xp.where(far, usual, xp.where(infinite, math.inf, gamma * r))


def variance(xp: Any, bits: int, xi: Array) -> Array:
    far, infinite = xi < -1.0, xi >= 0.5
    x = xp.where(far | infinite, 0.0, xi)
    (gamma, r, s), (gamma_twice, _, s_twice) = _parts(bits, x), _parts(bits, 2.0 * x)
    near = gamma * gamma * gamma_twice * (r * r + 2.0 * s - 4.0 * s_twice)
    # The two terms are subtracted as a ratio, since both overflow at a very negative xi.
    size = xp.where(far, -xi, 1.0)
    log_first = xp.lgamma(1.0 + 2.0 * size) - 2.0 * xp.log(size)
    usual = xp.exp(log_first) * (1.0 - xp.exp(2.0 * xp.lgamma(size) - log_first))
    return xp.where(far, usual, xp.where(infinite, math.inf, near))


def mode(xp: Any, bits: int, xi: Array) -> Array:
    """The density peaks where t = 1 + xi. For xi <= -1 it rises all the way to the upper end."""
    at_end = xi <= -1.0
    x = xp.where(at_end, 0.0, xi)
    peak = theta_of(xp, bits, -x * u_of(xp, bits, 1.0, x), x)
    return xp.where(at_end, -1.0 / xp.where(at_end, xi, -1.0), peak)
