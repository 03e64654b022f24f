"""The map theta = expm1(xi u)/xi from the real line onto the GEV's support, and its inverse.

The inverse, u = log(z)/xi, is the Box-Cox transform of z. Both are the identity at xi = 0.

Unlike the array form, this file is meant to be differentiated by the host, to any order. So each
`where` is applied twice: first to the argument, to keep the side that is dropped finite.
"""

from typing import Any

from gevcore._formulas.link import Array, exp_tail, polynomial


def theta_of(xp: Any, bits: int, u: Array, xi: Array) -> Array:
    """expm1(xi u)/xi. Its derivatives cancel for |xi u| < 1, so a series serves there."""
    log_z = xi * u
    near = abs(log_z) < 1.0
    series = u * exp_tail(xp.where(near, log_z, 0.0), 1, bits)
    return xp.where(near, series, (xp.exp(log_z) - 1.0) / xp.where(near, 1.0, xi))


def u_of(xp: Any, bits: int, theta: Array, xi: Array) -> Array:
    """log1p(w)/xi, with w = xi theta.

    Near w = 0 it is the series of log1p(w) = 2 atanh(s) (DLMF 4.6.4), in s = w/(2 + w). There
    |s| < 1/3, and the series is cut off within eps of the value and of its first two derivatives.
    """
    w = xi * theta
    near = (w > -0.5) & (w < 1.0)
    small = xp.where(near, w, 0.0)
    s = small / (2.0 + small)
    terms = [2 / k for k in range(1, 22 if bits == 32 else 42, 2)]
    series = theta / (2.0 + small) * polynomial(s * s, terms)
    return xp.where(near, series, xp.log(1.0 + w) / xp.where(near, 1.0, xi))
