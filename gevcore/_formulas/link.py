"""The quantities that every formula starts from, and the CDF with its derivatives."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from gevcore._formulas.curves import GRADIENT, VALUE

Array = Any


def polynomial(x: Array, coefficients: Sequence[float]) -> Array:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


class Link:
    """z, u, t and F at some scores. Beyond the support z is 0 and u is infinite."""

    def __init__(self, xp: Any, xi: float, bits: int, theta: Array) -> None:
        self.xp, self.xi, self.bits, self.theta = xp, xi, bits, theta
        self.info = np.finfo(f"float{bits}")
        # Past this t, F is about to be subnormal.
        self.vanishing = math.floor(-math.log(self.info.tiny))
        # z is held times this power of two, so that it cannot overflow.
        self.scale = 2.0 ** -math.ceil(math.log2(max(abs(xi), 1)))
        self.u = theta
        if xi != 0:
            w, u = self._tiny_shape() if abs(xi) < 2.0**-80 else self._usual_shape()
            z = w + self.scale
            # xi and the margin are both rounded in float32, and the loss there must still be 0.
            self.outside = z <= (self.scale * float(self.info.eps) if bits == 32 else 0.0)
            self.scaled_z = self.beyond(0.0, z)
            self.u = self.beyond(math.copysign(math.inf, -xi), u)
        self.t = xp.exp(-self.u)

    def _usual_shape(self) -> tuple[Array, Array]:
        """Scaled xi theta, and u."""
        xp = self.xp
        # The clip stops a compiler from fusing this product into z's sum. z and log z must share
        # its rounding, which near the edge cancels in t/z.
        w = xp.clip(self.theta * (self.xi * self.scale), -self.scale, math.inf)
        if self.scale == 1:
            return w, xp.log1p(w) * (1 / self.xi)
        huge = w > 2.0**60
        log_z = xp.log1p(xp.where(huge, w, w * (1 / self.scale)))
        return w, xp.where(huge, log_z - math.log(self.scale), log_z) * (1 / self.xi)

    def _tiny_shape(self) -> tuple[Array, Array]:
        """The same where xi may underflow and 1/xi overflow."""
        xp, theta = self.xp, self.theta
        lifted_xi = math.copysign(max(abs(self.xi) * 2.0**64, float(self.info.tiny)), self.xi)
        # The `where` also stops a compiler from joining the two factors again.
        w = xp.where(abs(theta) < 1.0, 0.0, theta * 2.0**-64) * lifted_xi
        matters = (abs(w) > 2.0**-60) & (w < math.inf)
        return w, xp.where(matters, theta * (xp.log1p(w) / w), theta)

    def beyond(self, outside: float, inside: Array) -> Array:
        return self.xp.where(self.outside, outside, inside) if self.xi != 0 else inside

    def times_z(self, x: Array) -> Array:
        return x if self.xi == 0 else self.scaled_z * (x * (1 / self.scale))

    def over_z(self, x: Array) -> Array:
        return x if self.xi == 0 else x * self.scale / self.scaled_z

    @cached_property
    def below(self) -> Array:
        """F."""
        return self.xp.exp(-self.t)

    @cached_property
    def above(self) -> Array:
        """1 - F."""
        return -self.xp.expm1(-self.t)

    def times_below(self, x: Array) -> Array:
        """x F inside the support, and 0 beyond. F comes in halves, as it may underflow alone."""
        half = self.xp.exp(self.t * -0.5)
        return self.beyond(0.0, self.xp.where(self.t > 2.0 * self.vanishing, 0.0, half * x * half))

    @cached_property
    def _t_factors(self) -> tuple[Array, Array]:
        """a and b with t = a b^4, for t can leave the range where t/z and t/z^2 do not."""
        reach = 0.5 * self.vanishing
        usual = self.xp.clip(self.u, -reach, reach)
        return self.xp.exp(-usual), self.xp.exp((usual - self.u) * 0.25)

    def rate(self) -> Array:
        """t/z."""
        a, b = self._t_factors
        return self.over_z(a) * b * b * b * b

    def curvature(self, factor: Array) -> Array:
        """factor t/z^2."""
        a, b = self._t_factors
        root = self.over_z(b) * b
        return a * factor * root * root


def cdf(link: Link, order: int) -> Array:
    if order == VALUE:
        return link.below
    if order == GRADIENT:
        return link.times_below(link.rate())
    xp, xi, t = link.xp, link.xi, link.t
    # t - 1 - xi, with no cancellation where t is near 1.
    factor = xp.where(t > 0.5, xp.expm1(-link.u) - xi, t - (1 + xi))
    return link.times_below(link.curvature(factor))
