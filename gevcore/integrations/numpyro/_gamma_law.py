"""The density, CDF and moments of the law x^(a - 1) exp(-rate x) between two limits.

Its mass is gamma_between(a, rate low, rate high)/rate^a. Where the law is concentrated, as in a
narrow interval, a far tail or at a large order, that form loses digits in three ways. The products
round away the interval's width. The logarithm of the mass is large, and so is its rounding error.
And the derivatives at the two limits cancel. So there the mass comes from Gauss-Legendre quadrature
in s = log(x/peak), which has none of these faults.

JAX differentiates these operations. A side of a `where` that is dropped is therefore given harmless
arguments, and the limits 0 and inf never meet the rate in a product.
"""

from decimal import Context, Decimal, localcontext
from functools import cache
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from gevcore.integrations.jax import special

from ._base import bits_of

# For each width of float: by how much the log density falls before the quadrature leaves out the
# rest, and the number of nodes. With four fewer nodes in float32, or eight in float64, the variance
# can be off by 100 eps or more.
_RULES = {32: (22.0, 28), 64: (44.0, 56)}
# The longest range of s that the quadrature takes. The integrand is bounded only for
# |Im s| < pi/2, so a longer range would need more nodes.
_LONGEST = 4.0


@cache
def _gauss_legendre(count: int) -> tuple[tuple[float, float], ...]:
    """Each node on [0, 1] with its weight. NumPy's weights are off by thousands of eps."""
    rule = []
    with localcontext(Context(prec=40)):
        for x in map(Decimal, np.polynomial.legendre.leggauss(count)[0].tolist()):
            for _ in range(2):
                # Newton's method on the Legendre polynomial, which comes from its recurrence.
                before, value = Decimal(1), x
                for n in range(1, count):
                    before, value = value, ((2 * n + 1) * x * value - n * before) / (n + 1)
                slope = count * (before - x * value) / (1 - x * x)
                x -= value / slope
            rule.append((float((1 + x) / 2), float(1 / ((1 - x * x) * slope * slope))))
    return tuple(rule)


def _log_ratio(x: Array, y: Array) -> Array:
    near = abs(x - y) < y / 4
    return jnp.where(near, jnp.log1p(jnp.where(near, x - y, 0) / y), jnp.log(x / y))


class Quadrature(NamedTuple):
    serves: Array  # where the law is concentrated. Elsewhere the other two are finite but arbitrary
    growth: Array  # x/peak - 1 at each node, along a new last axis
    masses: Array  # each node's share of the mass, divided by peak^a exp(-rate peak)


class Law(NamedTuple):
    """The four parameters, as arrays of one shape and dtype."""

    a: Array
    rate: Array
    low: Array
    high: Array

    @property
    def is_proper(self) -> Array:
        a, rate, low, high = self
        return jnp.isfinite(a) & (rate > 0) & (low >= 0) & (low < high) & ((a > 0) | (low > 0))

    @property
    def peak(self) -> Array:
        """About where log x has its greatest density. It is positive, and counts as a constant."""
        a, rate, low, high = jax.lax.stop_gradient(self)
        peak = jnp.clip(jnp.where(a > 0, jnp.maximum(a, 1), 0) / rate, low, high)
        return jnp.where(self.is_proper, peak, jnp.nan)

    def between(self, low: Array, high: Array) -> "Law":
        return Law(*jnp.broadcast_arrays(self.a, self.rate, low, high))

    def _quadrature(self) -> Quadrature:
        (a, rate, low, high), peak = self, self.peak
        fall, count = _RULES[bits_of(a)]
        # At a distance s from the peak, the log density has fallen by at least slope s + bend s^2/2
        # on the right, and by slope s + bend s^2/(2 + s) on the left. Solve each for s.
        slope, bend = jax.lax.stop_gradient((abs(a - rate * peak), rate * peak))
        right = 2 * fall / (slope + jnp.hypot(slope, jnp.sqrt(2 * fall * bend)))
        middle = 2 * slope - fall
        left = 4 * fall / abs(middle + jnp.hypot(middle, jnp.sqrt(8 * fall * (slope + bend))))
        left, right = (jnp.minimum(reach, 2 * _LONGEST) for reach in (left, right))
        # The factors of 2 allow for rounding. The exact comparisons follow.
        has_low, has_high = low > peak * jnp.exp(-left) / 2, high < peak * jnp.exp(right) * 2
        start = _log_ratio(jnp.where(has_low, low, peak), peak)
        end = _log_ratio(jnp.where(has_high, high, peak), peak)
        start = jnp.where(has_low & (start > -left), start, -left)
        end = jnp.where(has_high & (end < right), end, right)
        serves = end - start <= _LONGEST
        start, length = jnp.where(serves, start, 0), jnp.where(serves, end - start, 1)
        nodes, weights = np.array(_gauss_legendre(count), a.dtype).T
        s = start[..., None] + length[..., None] * nodes
        growth = jnp.expm1(s)
        heights = jnp.exp(a[..., None] * s - (rate * peak)[..., None] * growth)
        return Quadrature(serves, growth, length[..., None] * weights * heights)

    def _log_mass_by_kernels(self, skipped: Array) -> Array:
        (a, rate, low, high), peak = self, self.peak
        from_zero, endless = (low == 0) & ~skipped, (high == jnp.inf) | skipped
        x0 = jnp.where(from_zero | skipped, 1, rate * low)
        x1 = jnp.where(endless, jnp.inf, rate * jnp.where(endless, 1, high))
        lower = special.log_gamma_lower(jnp.where(from_zero, a, 1), jnp.where(from_zero, x1, 1))
        between = special.log_gamma_between(a, x0, jnp.where(from_zero, jnp.inf, x1))
        return jnp.where(from_zero, lower, between) - (a * jnp.log(rate * peak) - rate * peak)

    def log_mass(self, anchor: Array) -> Array:
        """The log of the mass, divided by anchor^a exp(-rate anchor)."""
        peak, (serves, _, masses) = self.peak, self._quadrature()
        at_peak = jnp.where(serves, jnp.log(masses.sum(-1)), self._log_mass_by_kernels(serves))
        return at_peak + (self.a * _log_ratio(peak, anchor) - self.rate * (peak - anchor))

    def log_share(self, low: Array, high: Array) -> Array:
        """The log of the probability of an interval that lies within the limits."""
        return self.between(low, high).log_mass(self.peak) - self.log_mass(self.peak)

    def log_density(self, x: Array) -> Array:
        (a, rate, low, high), peak = self, self.peak
        outside = (x < low) | (x > high) | (x == jnp.inf)
        y = jnp.where(outside, peak, x)
        at_zero = jnp.where(a == 1, 0, jnp.where(a > 1, -jnp.inf, jnp.inf))
        power = jnp.where(y == 0, at_zero, (a - 1) * _log_ratio(jnp.where(y == 0, peak, y), peak))
        inside = (power - rate * (y - peak)) - (self.log_mass(peak) + jnp.log(peak))
        return jnp.where(outside & self.is_proper, -jnp.inf, inside)

    def cdf(self, x: Array) -> Array:
        below, above = x <= self.low, x >= self.high
        share = jnp.exp(self.log_share(self.low, jnp.where(below | above, self.high, x)))
        share = jnp.where(below, 0, jnp.where(above | (share > 1), 1, share))
        return jnp.where(self.is_proper, share, jnp.nan)

    def mean_and_variance(self) -> tuple[Array, Array]:
        peak, (serves, growth, masses) = self.peak, self._quadrature()
        shares = masses / masses.sum(-1, keepdims=True)
        centre = (shares * growth).sum(-1)
        spread = (shares * (growth - centre[..., None]) ** 2).sum(-1)
        # The k-th moment is the mass at the order a + k, over that at a.
        logs = [self._replace(a=self.a + k).log_mass(peak) + k * jnp.log(peak) for k in range(3)]
        mean = jnp.exp(logs[1] - logs[0])
        variance = jnp.exp(logs[2] - logs[0]) - mean * mean
        return (
            jnp.where(serves, peak + peak * centre, mean),
            jnp.where(serves, peak * (peak * spread), variance),
        )
