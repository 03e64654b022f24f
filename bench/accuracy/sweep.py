"""One function in one region: the errors of gevcore and its peers, and a search for worse."""

import warnings
from dataclasses import dataclass
from itertools import compress
from typing import Any

import mpmath
import numpy as np

from bench.accuracy import peers
from bench.accuracy.builds import BUILDS, evaluate
from bench.accuracy.minima import minima
from bench.accuracy.regions import REGIONS
from bench.accuracy.regions.draw import Array, rounded
from gevcore._accuracy.balls import FLINT
from gevcore._accuracy.contract import MPMATH, Point
from gevcore._accuracy.quantities import QUANTITIES

# The search does not work out kappa for an error below this many eps.
ENOUGH = 1.0


@dataclass
class Errors:
    """The error at each input, in the contract's units, and what the contract allows there."""

    inputs: list[tuple[float, ...]]
    values: Array
    allowed: Array

    def __add__(self, other: "Errors") -> "Errors":
        values, allowed = np.r_[self.values, other.values], np.r_[self.allowed, other.allowed]
        return Errors(self.inputs + other.inputs, values, allowed)

    @property
    def worst_input(self) -> tuple[float, ...]:
        return self.inputs[int((self.values / self.allowed).argmax())]


def as_points(name: str, args: list[Array], dtype: Any) -> list[Point]:
    return [Point(FLINT, name, tuple(map(float, row)), dtype) for row in zip(*args, strict=True)]


def score(points: list[Point], results: list[Array], enough: float = 0.0) -> Errors:
    """At each point, the worst of several results."""
    values = [
        max(point.error(result, enough) for result in {column[k] for column in results})
        for k, point in enumerate(points)
    ]
    allowed = [point.limit.units for point in points]
    return Errors([point.args for point in points], np.array(values), np.array(allowed))


def ours(points: list[Point], args: list[Array], enough: float = 0.0) -> Errors:
    return score(points, [evaluate(build, points[0].name, *args) for build in BUILDS], enough)


def take_mpmath_value(point: Point) -> None:
    """Replace python-flint's value with mpmath's, which must agree with it."""
    value = MPMATH.value(point.name, *point.args)
    with mpmath.workprec(128):
        floor = mpmath.ldexp(1, -1150)
        if value != point.exact and not mpmath.almosteq(value, point.exact, 1e-25, floor):
            raise ArithmeticError(f"the references differ at {point.name}{point.args}")
    point.exact = value


def search(name: str, region: int, seed: int, count: int, dtype: Any) -> Errors:
    """Many fresh points, the minima of kappa between them, and then more around the ten worst."""
    fresh = REGIONS[region].points(name, seed + 1, count, dtype)
    valleys = minima(name, REGIONS[region], seed + 1, count, dtype)
    args = [np.concatenate(pair) for pair in zip(fresh, valleys, strict=True)]
    found = ours(as_points(name, args, dtype), args, ENOUGH)
    rng = np.random.default_rng(seed)
    chosen = np.repeat(np.argsort(-found.values)[:10], count // 10)
    args = [arg[chosen] for arg in args]
    # Shrinking the variable a little keeps it in its domain.
    moved = QUANTITIES[name].variable
    args[moved] = args[moved] * (1 - 2.0 ** -rng.uniform(6, 30, len(chosen)))
    args = rounded(name, args, dtype)
    return found + ours(as_points(name, args, dtype), args, ENOUGH)


def sweep(name: str, region: int, seed: int, count: int, searched: int) -> dict[str, Errors]:
    """Errors by library, in float64. gevcore also has entries for float32 and for the searches."""
    results = {}
    for dtype in (np.float32, np.float64):
        args = REGIONS[region].points(name, seed, count, dtype)
        points = as_points(name, args, dtype)
        for point in points:
            take_mpmath_value(point)
        results[f"gevcore, {dtype.__name__}"] = ours(points, args)
        results[f"search, {dtype.__name__}"] = search(name, region, seed, searched, dtype)
    for library, functions in peers.libraries().items():
        in_domain = args[0] > peers.LEAST_ORDER.get((library, name), -np.inf)
        # A region that is mostly outside a peer's domain gets no row. No peer takes soft labels.
        if name in functions and in_domain.mean() > 0.5 and not any(p.is_soft for p in points):
            with warnings.catch_warnings(action="ignore"):
                values = functions[name](*(arg[in_domain] for arg in args))
            results[library] = score(list(compress(points, in_domain)), [values])
    return results
