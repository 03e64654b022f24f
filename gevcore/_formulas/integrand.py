"""The incomplete gamma integrand, and its moments in log s, for NumPy arrays of float64.

In v = log(s/m) the integrand is s^a exp(-s) dv, which is log-concave with its peak at s = a. All
is measured from the highest point m between the limits, so nothing overflows, and a ratio or a mean
keeps the digits that a quotient or a difference of the functions themselves would lose.
"""

from decimal import Decimal, localcontext
from functools import cache, cached_property
from typing import Any

import numpy as np

from gevcore import special
from gevcore._formulas.link import Array, exp_tail, polynomial, times

# A panel ends where the integrand has fallen by exp(-_DEPTH), or at one of these s. Below the
# first exp(-s) is 1, and between them its bend is within reach of one rule of _NODES points.
_DEPTH, _BREAKS, _NODES = 50.0, (2.0**-58, 2.0**-5, 2.0), 32
# Elements at a time, so that their nodes stay in the cache.
_CHUNK = 512
# B_2k/(2k (2k - 1)), of Stirling's series (DLMF 5.11.1). From a = 10 the next is below eps/100.
_STIRLING = (
    1 / 12,
    -1 / 360,
    1 / 1260,
    -1 / 1680,
    1 / 1188,
    -691 / 360360,
    1 / 156,
    -3617 / 122400,
)


def either(mask: Array, if_true: Any, if_false: Any, *arrays: Array) -> Array:
    """Each function, called on its own elements only."""
    mask, *parts = np.broadcast_arrays(mask, *arrays)
    if mask.all():
        return if_true(*parts)
    result = np.empty(mask.shape)
    for chosen, function in ((mask, if_true), (~mask, if_false)):
        if chosen.any():
            result[chosen] = function(*(part[chosen] for part in parts))
    return result


@cache
def _gauss_legendre() -> tuple[Array, Array]:
    """Nodes and weights on [0, 1]. NumPy's are polished, since those near 0 need every digit."""
    rule = []
    with localcontext(prec=40):
        for x in map(Decimal, np.polynomial.legendre.leggauss(_NODES)[0].tolist()):
            for _ in range(2):
                before, value = Decimal(1), x
                for k in range(1, _NODES):
                    before, value = value, ((2 * k + 1) * x * value - k * before) / (k + 1)
                slope = _NODES * (before - x * value) / (1 - x * x)
                x -= value / slope
            rule.append((float((1 + x) / 2), float(1 / ((1 - x * x) * slope * slope))))
    nodes, weights = np.array(rule).T
    return nodes[:, None], weights[:, None]


def _log_ratio(x: Array, m: Array) -> Array:
    ratio = x / m
    result = np.where(abs(ratio - 1.25) < 0.75, np.log1p((x - m) / m), np.log(ratio))
    if (extreme := ~(abs(result) < 700)).any():
        result = np.where(extreme, np.where(x == m, 0.0, np.log(x) - np.log(m)), result)
    return result


def _log_height(a: Array, m: Array, v: Array, rise: Array) -> Array:
    """The logarithm of the integrand at s = m + rise = m exp(v), over that at m."""
    return np.where(abs(v) < 1, ((a - m) - m * v * exp_tail(v, 2, 64)) * v, times(np, a, v) - rise)


def _relative(a: Array, m: Array, mass: Array, x: Array) -> Array:
    """x^(a - 1) exp(-x) over an integral that is `mass` times the integrand at m."""
    v = _log_ratio(x, m)
    # The rounding of v counts times its factor, which must be no larger than a.
    small = abs(a) < 0.5
    height = _log_height(np.where(small, a, a - 1), m, v, x - m)
    half = np.exp(0.5 * np.where(x == np.inf, -np.inf, height))
    result = half / (np.where(small, x, m) * mass) * half
    return np.where((x == 0) & (a < 1), np.inf, result)


def integrand(a: Array, x: Array) -> Array:
    """x^(a - 1) exp(-x). Its condition number pays for the rounding of the exponent."""
    small = abs(a) < 0.5
    half = np.exp(0.5 * (times(np, np.where(small, a, a - 1), np.log(x)) - x))
    result = np.where(small, half / x, half) * half
    return np.where(x == np.inf, 0.0, np.where((x == 0) & (a < 1), np.inf, result))


def density(a: Array, x: Array) -> Array:
    """x^(a - 1) exp(-x)/Gamma(a): as written, where each factor is far from the range's ends."""
    power, gamma = x**a, special.gamma_upper(np.minimum(a, 171.0), 0.0)
    result = power / x * (np.exp(-x) / gamma)
    if (
        rest := ~((power > 1e-150) & (power < 1e300) & (x < 300) & (x > 1e-150) & (gamma < 1e150))
    ).any():
        result[rest] = _far_density(*(array[rest] for array in np.broadcast_arrays(a, x)))
    return result


def _far_density(a: Array, x: Array) -> Array:
    low, high = np.minimum(a, 10.0), np.maximum(a, 10.0)
    direct = special.gamma_upper(low, 0.0) * np.exp(low) / low**low
    series = np.sqrt(2 * np.pi / high) * np.exp(polynomial(1 / (high * high), _STIRLING) / high)
    return np.where(a == 0, 0.0, _relative(a, a, np.where(a < 10, direct, series), x))


def _reach(a: Array, m: Array, direction: int) -> Array:
    """How far v can go from m, away from the peak, before the integrand has fallen by _DEPTH."""
    width = _DEPTH / m + np.sqrt(2 * _DEPTH / m)
    v = direction * np.minimum(np.log1p(width) if direction > 0 else width, _DEPTH / abs(a - m))
    # That is too far, by up to twice the depth. Newton's step keeps to the same side.
    rise = m * np.expm1(v)
    step = (_log_height(a, m, v, rise) + _DEPTH) / ((a - m) - rise)
    return abs(np.where(np.isfinite(step), v - step, v))


def _panel(a: Array, m: Array, span: Array) -> Array:
    """The mass between v = 0 and span, then the mean and variance of v, and the mean of s/m - 1."""
    nodes, weights = _gauss_legendre()
    growth = np.expm1(v := nodes * span)
    rise = m * growth
    height = a * v - rise
    # That cancels only near the peak of a large order.
    if (k := np.flatnonzero(m > 4 * (1 + abs(a - m)))).size:
        height[:, k] = _log_height(a[k], m[k], v[:, k], rise[:, k])
    shares = weights * np.exp(height)

    def total(terms: Array) -> Array:
        # By halves, so that the bits do not depend on how many elements there are.
        while len(terms) > 1:
            terms = terms[::2] + terms[1::2]
        return terms[0]

    mass = total(shares)
    mean = total(shares * nodes) / mass
    variance = total(shares * (nodes - mean) ** 2) / mass * span * span
    return mass * abs(span), mean * span, variance, total(shares * growth) / mass


class Integral:
    """The integral of s^(a - 1) exp(-s) from x0 to x1, as a distribution of log s."""

    def __init__(self, a: Array, x0: Array, x1: Array) -> None:
        self.a, self.x0, self.x1 = np.broadcast_arrays(a, x0, x1)
        self.peak = np.clip(self.a, self.x0, self.x1)

    @cached_property
    def _moments(self) -> Array:
        """`_panel`'s four for the whole, measured from the peak."""
        a, peak = self.a.ravel(), self.peak.ravel()
        moments = np.zeros((4, a.size))
        for direction, end in ((1, self.x1.ravel()), (-1, self.x0.ravel())):
            start, level = peak, np.zeros(a.size)
            for point in (0.0, *_BREAKS, np.inf)[::direction][1:]:
                stop = np.clip(point, np.minimum(peak, end), np.maximum(peak, end))
                live = np.flatnonzero((stop != start) & (level > -_DEPTH))
                for k in (live[first : first + _CHUNK] for first in range(0, live.size, _CHUNK)):
                    m, whole = start[k], _log_ratio(stop[k], start[k])
                    span = direction * np.minimum(abs(whole), _reach(a[k], m, direction))
                    mass, mean, variance, growth = _panel(a[k], m, span)
                    mean += _log_ratio(m, peak[k])
                    growth = (growth * m + (m - peak[k])) / peak[k]
                    panel = mass * np.exp(level[k]), mean, variance, growth
                    moments[:, k] = _pooled(moments[:, k], panel)
                    level[k] += _log_height(a[k], m, whole, stop[k] - m)
                start = stop
        # An integral from 0 diverges for a <= 0.
        moments[:, peak == 0] = 0
        return moments.reshape(4, *self.a.shape)

    def rate(self, x: Array) -> Array:
        """The integrand at one of the limits, over the integral."""
        result = _relative(self.a, self.peak, self._moments[0], x)
        result = np.where(self.peak == 0, np.where(x == 0, np.inf, 0.0), result)
        return np.where(self.peak == np.inf, 1.0, result)

    def mean_log(self, x: Array) -> Array:
        """The mean of log(s/x)."""
        return _log_ratio(self.peak, x) + self._moments[1]

    @property
    def variance(self) -> Array:
        """Of log s."""
        return self._moments[2]

    @property
    def mean_growth(self) -> Array:
        """The mean of s/x0 - 1. The panels end too soon for it, unless it is below about 1/4."""
        return self._moments[3] * (self.peak / self.x0) + (self.peak - self.x0) / self.x0


def _pooled(first: Array, second: Array) -> Array:
    mass = first[0] + second[0]
    old, new, gap = first[0] / mass, second[0] / mass, second[1] - first[1]
    mean, variance, growth = (times(np, old, first[k]) + new * second[k] for k in (1, 2, 3))
    return mass, mean, variance + (old * gap) * (new * gap), growth
