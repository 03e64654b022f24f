"""The quantities that every formula of a score starts from."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

Array = Any

# Up to this |xi|, z times _SCALE cannot overflow.
WIDEST_SHAPE = 2.0**20
_LIFT, _SCALE = 2.0**64, 1 / WIDEST_SHAPE


def polynomial(x: Array, coefficients: Sequence[Array]) -> Array:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


def exp_tail(x: Array, first: int, bits: int) -> Array:
    """The sum of x^(k - first)/k! from k = first on, to eps/4 for |x| <= 1."""
    return polynomial(x, [1 / math.factorial(k) for k in range(first, 12 if bits == 32 else 20)])


def pick(xp: Any, condition: Array, if_true: Array, if_false: Array) -> Array:
    """`where`, but settled at once for a condition on a shape that is a Python number."""
    if isinstance(condition, bool):
        return if_true if condition else if_false
    return xp.where(condition, if_true, if_false)


def product_or_zero(xp: Any, factor: Array, other: Array) -> Array:
    """The product, which is 0 where the factor is, even if the other is infinite."""
    return xp.where(factor == 0.0, 0.0, factor * other)


def limit_of_power(xp: Any, exponent: Array) -> Array:
    """x^exponent as x grows without bound."""
    return pick(xp, exponent > 0.0, math.inf, pick(xp, exponent == 0.0, 1.0, 0.0))


def flushed(xp: Any, x: Array, bits: int) -> Array:
    """A result this small may have lost a term to underflow, and the contract lets it be 0."""
    return xp.where(abs(x) < 2.0**23 * float(np.finfo(f"float{bits}").tiny), 0.0, x)


class Shape(NamedTuple):
    """What the link needs of xi: Python numbers, or arrays that broadcast with the scores."""

    xi: Array
    nu: Array  # 1 + xi
    lift: Array  # a power of two, above 1 where xi may underflow and 1/xi overflow
    scale: Array  # a power of two, below 1 where z may overflow
    unscale: Array
    multiplier: Array  # xi lift scale, which is 0 only if xi is
    inverse: Array  # 1/(xi lift)
    flat_power: Array  # the m of 1, 2 and 3 for which t/z^m hardly changes with theta, or else 0
    flat_rate: Array  # 1 + m xi, exactly


def shape_of(xp: Any, xi: Array, bits: int) -> Shape:
    lift = pick(xp, abs(xi) < 2.0**-80, _LIFT, 1.0)
    scale = pick(xp, abs(xi) > 1.0, _SCALE, 1.0)
    lifted = xi * lift
    if bits == 32:
        least = 2.0**-126
        lifted = pick(xp, abs(lifted) < least, pick(xp, xi > 0.0, least, -least), lifted)
    multiplier = pick(xp, xi == 0.0, 0.0, lifted * scale)
    inverse = 1 / pick(xp, xi == 0.0, 1.0, lifted)
    flat_power, flat_rate = 0.0, 1.0
    for power, rate in ((1.0, 1 + xi), (2.0, 1 + 2 * xi), (3.0, (1 + 2 * xi) + xi)):
        flat = abs(rate) < 0.125
        flat_power, flat_rate = pick(xp, flat, power, flat_power), pick(xp, flat, rate, flat_rate)
    return Shape(xi, 1 + xi, lift, scale, 1 / scale, multiplier, inverse, flat_power, flat_rate)


class ScoreTerms:
    """z, u, t and F at some scores. Beyond the support z is 0 and u is infinite."""

    def __init__(self, xp: Any, shape: Shape, bits: int, theta: Array) -> None:
        self.xp, self.shape, self.bits, self.theta = xp, shape, bits, theta
        self.info = np.finfo(f"float{bits}")
        # Past this t, F is about to be subnormal.
        self.vanishing = math.floor(-math.log(self.info.tiny))
        self.has_lower_end, self.has_upper_end = shape.multiplier > 0.0, shape.multiplier < 0.0
        self._is_gumbel = (shape.multiplier == 0.0) is True
        self.u = theta
        if not self._is_gumbel:
            w = self._scaled_product()
            z = w + shape.scale
            # xi and the margin are both rounded in float32, and the loss there must still be 0.
            self._outside = z <= (shape.scale * float(self.info.eps) if bits == 32 else 0.0)
            self._scaled_z = self.beyond(0.0, z)
            self.log_z = self._log_z(w)
            self.u = self.beyond(self.by_end(-math.inf, math.inf), self._u())
        self.t = self._t()

    def _scaled_product(self) -> Array:
        xp, shape, theta = self.xp, self.shape, self.theta
        if (tiny := shape.lift > 1.0) is not False:
            # The `where` also stops a compiler from joining the two factors again.
            theta = pick(xp, tiny, xp.where(abs(theta) < 1.0, 0.0, theta * (1 / _LIFT)), theta)
        w = pick(xp, shape.multiplier == 0.0, 0.0, theta * shape.multiplier)
        # This one stops it from fusing the product into z's sum. z and log z must share its
        # rounding, which near the edge cancels in t/z.
        return xp.where(w < -shape.scale, -shape.scale, w)

    def _log_z(self, w: Array) -> Array:
        xp = self.xp
        if (wide := self.shape.scale < 1.0) is False:
            return xp.log1p(w)
        huge = w > 2.0**60
        log_z = xp.log1p(xp.where(huge, w, w * self.shape.unscale))
        return pick(xp, wide, xp.where(huge, log_z - math.log(_SCALE), log_z), log_z)

    def _u(self) -> Array:
        # Where xi theta is too small to matter it may have underflowed, and u is theta.
        xp, faint = self.xp, abs(self.log_z) < 2.0**-60
        u = self.log_z * self.shape.inverse
        if (self.shape.lift > 1.0) is not False:
            u = xp.where(faint, 0.0, u) * self.shape.lift
        return xp.where(faint, self.theta, u)

    def _t(self) -> Array:
        """exp(-u), which is z^m exp(-(1 + m xi) u).

        Where t/z^m is flat, no condition number covers the first form's error of |u| eps: at the
        last scores before the edge, and along a curve to the left for xi below -1.
        """
        xp, shape, u = self.xp, self.shape, self.u
        if (shape.flat_power > 0.0) is False:
            return xp.exp(-u)
        far = (abs(u) > 4.0) & (abs(u) < math.inf)
        t = xp.exp(xp.where(far, u * -shape.flat_rate, -u))
        for power in (0.0, 1.0, 2.0):
            if (flat := shape.flat_power > power) is not False:
                t = pick(xp, flat, xp.where(far, self.times_z(t), t), t)
        return t

    def by_end(self, below: float, above: float) -> Array:
        """The value below a support with a lower end, or above any other."""
        return pick(self.xp, self.has_lower_end, below, above)

    def beyond(self, outside: Array, inside: Array) -> Array:
        return inside if self._is_gumbel else self.xp.where(self._outside, outside, inside)

    def times_z(self, x: Array) -> Array:
        return x if self._is_gumbel else self._scaled_z * (x * self.shape.unscale)

    def over_z(self, x: Array, power: int = 1) -> Array:
        for _ in range(0 if self._is_gumbel else power):
            x = x * self.shape.scale / self._scaled_z
        return x

    @cached_property
    def below(self) -> Array:
        """F."""
        return self.xp.exp(-self.t)

    @cached_property
    def above(self) -> Array:
        """1 - F."""
        return -self.xp.expm1(-self.t)

    @cached_property
    def _root_of_below(self) -> Array:
        return self.xp.exp(self.t * -0.5)

    def times_below(self, x: Array) -> Array:
        """x F inside the support, and 0 beyond. F comes in halves, as it may underflow alone."""
        half = self._root_of_below
        return self.beyond(0.0, self.xp.where(self.t > 2.0 * self.vanishing, 0.0, half * x * half))

    @cached_property
    def _t_factors(self) -> tuple[Array, Array]:
        """a and b with t = a b^4, for t can leave the range where t/z and t/z^2 do not."""
        # a is t wherever a flat ratio needs it, and leaves room for a factor of WIDEST_SHAPE.
        xp, left, right = self.xp, 14.0 - self.vanishing, 0.6 * self.vanishing // 1
        rest = xp.clip(self.u, left, right) - self.u
        return xp.clip(self.t, math.exp(-right), math.exp(-left)), xp.exp(rest * 0.25)

    def times_t(self, x: Array, power: int) -> Array:
        """x t/z^power. x may overflow as a power of u does, but no sooner than t vanishes."""
        a, b = self._t_factors
        if power < 2:
            product = self.over_z(a, power) * x * b * b * b * b
        else:
            root = self.over_z(b) * b
            product = self.over_z(a * x * root * root, power - 2)
        return self.xp.where(b == 0.0, 0.0, product)
