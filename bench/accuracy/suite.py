"""The points at which tests/test_accuracy.py holds each quantity to the contract.

They are listed here so that the store can hold their references. dense.py has the dense sweep.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from bench.accuracy.minima import minima
from bench.accuracy.regions import regions_of
from bench.accuracy.regions.draw import Array, rounded
from bench.accuracy.store import FOLDER, StoredPoint
from gevcore._accuracy.balls import FLINT
from gevcore._accuracy.contract import MPMATH
from gevcore._accuracy.precision import Reference

WORST_CASES = FOLDER.parent / "worst_cases.json"
# The kernels steer the search for these, so what it finds differs from build to build.
MINIMA = FOLDER / "minima.npz"


def as_points(
    reference: Reference, name: str, columns: Sequence[Any] | Array, dtype: Any
) -> list[StoredPoint]:
    rows = np.transpose(rounded(name, list(columns), dtype)).tolist()
    return [StoredPoint(reference, name, tuple(row), dtype) for row in rows]


def against_mpmath(name: str, dtype: Any) -> list[StoredPoint]:
    columns = np.hstack([region.points(name, 1, 16, dtype) for region in regions_of(name)])
    return as_points(MPMATH, name, columns, dtype)


@cache
def _worst_cases() -> list[dict[str, Any]]:
    return list(json.loads(WORST_CASES.read_text()))


def worst_cases(name: str, dtype: Any) -> list[StoredPoint]:
    wanted = name, dtype.__name__
    rows = [case["args"] for case in _worst_cases() if (case["function"], case["dtype"]) == wanted]
    return as_points(MPMATH, name, np.transpose(rows), dtype)


def search_minima(name: str, dtype: Any) -> Array:
    return np.hstack([minima(name, region, 3, 100, dtype) for region in regions_of(name)])


def stored_minima(name: str, dtype: Any) -> list[StoredPoint]:
    with np.load(MINIMA) as stored:
        return as_points(FLINT, name, stored[f"{name}, {dtype.__name__}"], dtype)


def last_scores(name: str, dtype: Any) -> list[StoredPoint]:
    """For a loss, the last 12 scores before the edge, at shapes where t/z or t/z^2 is flat."""
    steps = np.arange(12) * np.finfo(dtype).epsneg
    step, xi, y = (x.ravel() for x in np.meshgrid(steps, [-1, -1 + 1e-15, -1.0009, -0.5], [0, 1]))
    return as_points(FLINT, name, [(1 - step) / -xi, xi, y], dtype)
