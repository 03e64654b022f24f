"""How points are drawn.

A value that spans many magnitudes is a random mantissa times a power of two. exp(uniform) would
have a nearly exact logarithm, which hides errors.

The stored references are found by their inputs, so a seed should give the same bits on every
processor. The samplers therefore avoid NumPy's SIMD exp and log, and any fused multiply-add.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gevcore._accuracy import quantities

Array = np.ndarray[Any, Any]


def _in_long_double(function: np.ufunc) -> Callable[[Any], Any]:
    return lambda x: function(np.asarray(x, np.longdouble)).astype(float)


exp, expm1, log = map(_in_long_double, (np.exp, np.expm1, np.log))


class Draw:
    """Each sampler here returns n random values that fit the dtype."""

    def __init__(self, seed: int | Sequence[int], n: int, dtype: Any) -> None:
        self.rng, self.n, self.info = np.random.default_rng(seed), n, np.finfo(dtype)

    def uniform(self, low: float, high: float) -> Array:
        return low + (high - low) * self.rng.random(self.n)

    def normal(self, mean: float, deviation: float) -> Array:
        return mean + deviation * self.rng.standard_normal(self.n)

    def pick(self, *values: float) -> Array:
        return self.rng.choice(values, self.n).astype(float)

    def sign(self) -> Array:
        return self.pick(-1, 1)

    def binades(self, low: float = -2000, high: float = 2000) -> Array:
        low, high = max(low, self.info.minexp - self.info.nmant), min(high, self.info.maxexp)
        powers = self.rng.integers(int(low), int(high), self.n)
        return np.ldexp(self.uniform(1, 2 - float(self.info.eps)), powers)

    def small(self) -> Array:
        """Signed offsets, from one rounding up to 1/8."""
        return self.sign() * self.binades(-self.info.nmant - 2, -3)

    def near(self, *seams: float) -> Array:
        centre = self.pick(*seams)
        return centre + self.small() * np.where(centre == 0, 1, centre)

    def either(self, *samples: Array) -> Array:
        return np.choose(self.rng.integers(len(samples), size=self.n), samples)

    @property
    def span(self) -> float:
        """The x at which exp(-x) nears the least subnormal number."""
        return 1.05 * math.log(float(self.info.max))


Sample = Callable[[Draw], tuple[Array, ...]]


def rounded(name: str, args: Sequence[Any], dtype: Any) -> list[Array]:
    """A quantity's arguments in the dtype. A loss's shape and label stay float64."""
    is_loss = quantities.QUANTITIES[name].is_loss
    with np.errstate(all="ignore"):
        return [np.asarray(arg, float if is_loss and k else dtype) for k, arg in enumerate(args)]


@dataclass(frozen=True)
class Region:
    """Points for these rows of the catalogue, with the arguments in the catalogue's order."""

    functions: tuple[str, ...]
    title: str
    sample: Sample
    # The arguments that may be infinite. Any other point that is not finite is left out.
    infinite: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """The names of the quantities: one for each output of each function."""
        return [output.name for function in self.functions for output in quantities.of(function)]

    def points(self, name: str, seed: int, n: int, dtype: Any) -> list[Array]:
        with np.errstate(all="ignore"):
            args = rounded(name, self.sample(Draw([seed, *name.encode()], n, dtype)), dtype)
        named = zip(quantities.QUANTITIES[name].arguments, args, strict=True)
        usable = [
            ~np.isnan(arg) if key in self.infinite else np.isfinite(arg) for key, arg in named
        ]
        return [arg[np.all(usable, axis=0)] for arg in args]


def probability(d: Draw) -> Array:
    return d.either(
        d.uniform(0.001, 0.999),
        d.binades(high=-1),
        1 - d.binades(-d.info.nmant, -1),
        d.near(exp(-1), exp(-0.25)),
    )
