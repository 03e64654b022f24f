"""Finds inputs at which kappa is unusually small, and so the contract unusually strict.

kappa is a sum of terms |x df/dx / f|. It has a narrow valley wherever one of them changes sign,
which random points miss. The kernels only steer this search; the references judge what it finds.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from bench.accuracy.builds import BUILDS, evaluate
from bench.accuracy.regions.draw import Array, Region, rounded
from gevcore._accuracy.quantities import QUANTITIES

# The relative step of a difference quotient, and how many halvings find a root about as closely.
STEP, HALVINGS = 2.0**-30, 42


def terms(name: str, function: Callable[..., Array], args: Array) -> Array:
    """x df/dx / f for each argument that kappa covers. `args` has an argument in each row."""
    varied = QUANTITIES[name].varied
    steps = 1 - STEP * np.eye(len(args), len(varied) + 1, 1)
    centre, *moved = function(*(args[:, None] * steps[..., None]))
    with np.errstate(all="ignore"):
        return (1 - np.array(moved) / centre) / STEP


def _midway(a: Array, b: Array) -> Array:
    """Halfway in the order of the floats, so that bisection crosses many binades quickly."""
    a, b = (np.sign(x).astype(np.int64) * np.abs(x).view(np.int64) for x in (a, b))
    middle = a // 2 + b // 2 + (a & b & 1)
    return np.copysign(np.abs(middle).view(np.float64), middle)


def minima(
    name: str,
    region: Region,
    seed: int,
    count: int,
    dtype: Any,
    function: Callable[..., Array] | None = None,
) -> list[Array]:
    """Points at the bottom of valleys, found from `count` points of the region. There may be none.

    Each point is paired with a copy that takes one argument from another point. Where a term's sign
    differs between the two, bisection finds the change. That is a root of the term, or else of f.
    f is the named quantity, unless `function` gives another, such as one of its derivatives.
    """
    function = function or partial(evaluate, BUILDS[0], name)
    start = np.array(region.points(name, seed, count, dtype), float)
    end, columns = start.copy(), np.arange(start.shape[1])
    moved = columns % len(QUANTITIES[name].varied)
    end[moved, columns] = start[moved, columns - 1]
    signs = np.sign(terms(name, function, start))
    changes = signs * np.sign(terms(name, function, end)) < 0
    term, pair = np.nonzero(changes & np.isfinite([start, end]).all(axis=(0, 1)))
    start, end, sign = start[:, pair], end[:, pair], signs[term, pair]
    for _ in range(HALVINGS):
        middle = _midway(start, end)
        same = np.sign(terms(name, function, middle))[term, np.arange(len(term))] == sign
        start, end = np.where(same, middle, start), np.where(same, end, middle)
    # Next to a root of f, the term is huge.
    is_root = np.abs(terms(name, function, start))[term, np.arange(len(term))] < 1
    return rounded(name, start[:, is_root], dtype)
