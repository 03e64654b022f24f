"""z, u, t and F at a score, from which every other formula starts, and some shared helpers."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

Array = Any

# Up to this |xi|, z times _SCALE cannot overflow. _LIFT scales a tiny xi up, away from underflow.
WIDEST_SHAPE = 2.0**20
_LIFT, _SCALE = 2.0**64, 1 / WIDEST_SHAPE


def polynomial(x: Array, coefficients: Sequence[Array]) -> Array:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


def exp_tail(x: Array, first: int, bits: int) -> Array:
    """The sum of x^(k - first)/k! over k >= first. For |x| <= 1 it is cut off within eps/4."""
    return polynomial(x, [1 / math.factorial(k) for k in range(first, 12 if bits == 32 else 20)])


def pick(xp: Any, condition: Array, if_true: Array, if_false: Array) -> Array:
    """`where` for a condition on xi. If xi is a Python number, Python makes the choice."""
    if isinstance(condition, bool):
        return if_true if condition else if_false
    return xp.where(condition, if_true, if_false)


def product_or_zero(xp: Any, factor: Array, other: Array) -> Array:
    """factor times other, but 0 wherever the factor is 0, even if other is infinite or NaN."""
    return xp.where(factor == 0.0, 0.0, factor * other)


def limit_of_power(xp: Any, exponent: Array) -> Array:
    """The limit of x^exponent as x grows without bound."""
    return pick(xp, exponent > 0.0, math.inf, pick(xp, exponent == 0.0, 1.0, 0.0))


def flushed(xp: Any, x: Array, bits: int) -> Array:
    """x, or 0 where it is below 2^23 times the least normal number.

    A result that small may have lost a term to underflow, and the contract allows 0 for it.
    """
    return xp.where(abs(x) < 2.0**23 * float(np.finfo(f"float{bits}").tiny), 0.0, x)


class Shape(NamedTuple):
    """Constants derived from xi: Python numbers, or arrays that broadcast with the scores.

    t/z^m equals exp(-(1 + m xi) u), so it hardly changes with theta when xi is near -1/m. We then
    call that ratio flat. It needs special care, because its condition number is small.
    """

    xi: Array
    nu: Array  # 1 + xi
    lift: Array  # _LIFT if xi is so small that it may underflow or 1/xi overflow, else 1
    scale: Array  # _SCALE if |xi| > 1, where z may overflow, else 1
    unscale: Array  # 1/scale
    multiplier: Array  # xi lift scale, which is 0 only if xi is
    inverse: Array  # 1/(xi lift)
    flat_power: Array  # the m, out of 1, 2 and 3, for which t/z^m is flat, or 0 if there is none
    flat_rate: Array  # 1 + m xi, with no rounding error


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
    """z, u, t and F at an array of scores, and products with them that avoid overflow.

    Beyond the support, z is 0 and u is infinite.
    """

    def __init__(self, xp: Any, shape: Shape, bits: int, theta: Array) -> None:
        self.xp, self.shape, self.bits, self.theta = xp, shape, bits, theta
        self.info = np.finfo(f"float{bits}")
        # Beyond this t, F = exp(-t) becomes subnormal.
        self.vanishing = math.floor(-math.log(self.info.tiny))
        self.has_lower_end, self.has_upper_end = shape.multiplier > 0.0, shape.multiplier < 0.0
        self._is_gumbel = (shape.multiplier == 0.0) is True
        self.u = theta
        if not self._is_gumbel:
            w = self._scaled_product()
            z = w + shape.scale
            # In float32 both xi and the edge are rounded, so a z up to eps counts as outside. That
            # keeps the loss exactly 0 at its margin.
            self._outside = z <= (shape.scale * float(self.info.eps) if bits == 32 else 0.0)
            self._scaled_z = self.beyond(0.0, z)
            self.log_z = self._log_z(w)
            self.u = self.beyond(self.by_end(-math.inf, math.inf), self._u())
        self.t = self._t()

    def _scaled_product(self) -> Array:
        """xi theta times `scale`, and no less than the value that makes z zero."""
        xp, shape, theta = self.xp, self.shape, self.theta
        if (tiny := shape.lift > 1.0) is not False:
            # The `where` also stops a compiler from folding 1/_LIFT back into the multiplier.
            theta = pick(xp, tiny, xp.where(abs(theta) < 1.0, 0.0, theta * (1 / _LIFT)), theta)
        w = pick(xp, shape.multiplier == 0.0, 0.0, theta * shape.multiplier)
        # This `where` stops a compiler from fusing the product into the sum that gives z. Both z
        # and log z must see the same rounded product, so that its error cancels in t/z.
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
        """t, as exp(-u), or as z^m exp(-(1 + m xi) u) where t/z^m is flat and |u| > 4.

        exp(-u) has a relative error of |u| eps. The condition number usually allows that, but a
        flat ratio's does not in two places: at the last scores before the edge, and, for xi below
        -1, along a curve in the left tail.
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
        """`below` if the support has a lower end (xi > 0), and otherwise `above`."""
        return pick(self.xp, self.has_lower_end, below, above)

    def beyond(self, outside: Array, inside: Array) -> Array:
        """Choose between two values by whether the score is outside the support."""
        return inside if self._is_gumbel else self.xp.where(self._outside, outside, inside)

    def times_z(self, x: Array) -> Array:
        return x if self._is_gumbel else self._scaled_z * (x * self.shape.unscale)

    def over_z(self, x: Array, power: int = 1) -> Array:
        for _ in range(0 if self._is_gumbel else power):
            x = x * self.shape.scale / self._scaled_z
        return x

    @cached_property
    def below(self) -> Array:
        """F, the probability below the score."""
        return self.xp.exp(-self.t)

    @cached_property
    def above(self) -> Array:
        """1 - F, the probability above the score."""
        return -self.xp.expm1(-self.t)

    @cached_property
    def _root_of_below(self) -> Array:
        return self.xp.exp(self.t * -0.5)

    def times_below(self, x: Array) -> Array:
        """x F inside the support, and 0 beyond it.

        F may underflow where x F does not, so x is multiplied by its square root twice.
        """
        half = self._root_of_below
        return self.beyond(0.0, self.xp.where(self.t > 2.0 * self.vanishing, 0.0, half * x * half))

    @cached_property
    def _t_factors(self) -> tuple[Array, Array]:
        """a and b with t = a b^4. t may overflow or underflow where t/z and t/z^2 do not."""
        # a is t, clipped to a range. The range covers every t that a flat ratio needs, and is
        # narrow enough that a times WIDEST_SHAPE cannot overflow.
        xp, left, right = self.xp, 14.0 - self.vanishing, 0.6 * self.vanishing // 1
        rest = xp.clip(self.u, left, right) - self.u
        return xp.clip(self.t, math.exp(-right), math.exp(-left)), xp.exp(rest * 0.25)

    def times_t(self, x: Array, power: int) -> Array:
        """x t/z^power. x may grow like a power of u: it overflows only where the result is 0."""
        a, b = self._t_factors
        if power < 2:
            product = self.over_z(a, power) * x * b * b * b * b
        else:
            root = self.over_z(b) * b
            product = self.over_z(a * x * root * root, power - 2)
        return self.xp.where(b == 0.0, 0.0, product)
