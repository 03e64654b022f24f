"""The layout of a batch of queries, and checks whose errors name the query at fault."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gevcore._inputs import Array, as_real_array, result_dtype
from gevcore._native import _ranking


def _blame_a_query(name: str, queries: Sequence[object]) -> None:
    """Raise an error that names the first query that is not real, or that differs in shape."""
    shapes = [as_real_array(f"query {k} of {name}", query).shape for k, query in enumerate(queries)]
    for k, shape in enumerate(shapes):
        if shape != shapes[0]:
            raise ValueError(
                f"{name} has shape {shape} in query {k} but {shapes[0]} in query 0; only "
                "MeanAveragePrecision(diagonal=True) and PairwiseScores, with group=, take "
                "unequal queries"
            )


def as_batch(name: str, value: object, layout: str) -> Array:
    """The value as a real array with the axes that `layout` lists, such as "(n, r)"."""
    try:
        array = as_real_array(name, value)
    except (TypeError, ValueError):
        if isinstance(value, list | tuple) and layout.startswith("(n, r"):
            _blame_a_query(name, value)
        raise
    if array.ndim != len(layout.strip("(,)").split(",")):
        cure = f"for one query pass [{name}]" if ", " in layout else "flatten it"
        raise ValueError(f"{name} must have shape {layout}, got {array.shape}; {cure}")
    if array.ndim == 3 and array.shape[1] != array.shape[2]:
        raise ValueError(f"{name} must be square in each query from query 0 on, got {array.shape}")
    return array


def as_items(name: str, value: object, group: object) -> Array:
    """An array with one number for each item: of shape (n, r), or flat if `group` is given."""
    array = as_batch(name, value, "(n, r)" if group is None else "(items,)")
    if group is not None:
        Queries.of(array, group)  # raises if the length is wrong, and names the query
    return array


def unrounded(value: object, array: Array) -> Array | None:
    """An exact array of `value` if it holds integers too large for float64, and otherwise None.

    `array` is what as_real_array made of `value`, and may already be rounded.
    """
    if array.dtype.kind in "iu":
        return array if array.size and max(-int(array.min()), int(array.max())) > 2**52 else None
    if getattr(value, "dtype", np.dtype(object)) != np.dtype(object):
        return None
    if not (np.isfinite(array) & (np.abs(array) >= np.float64(2**53))).any():
        return None
    return np.array(value, object)


def dense_ranks(values: Array) -> Array:
    """Each value's rank, from 0. Equal values share a rank, and no rank is skipped."""
    return np.unique(values, return_inverse=True)[1]


def require_shape(name: str, array: Array, shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        query = min(len(array), shape[0]) if array.shape[1:] == shape[1:] else 0
        where = f", so query {query} does not match" if array.ndim > 1 else ""
        raise ValueError(f"{name} has shape {array.shape} where y needs {shape}{where}")


def as_scores(array: Array) -> Array:
    return np.require(array, result_dtype(array), ("C", "A"))


@dataclass(frozen=True)
class Queries:
    """The queries of a flattened array: query q runs from starts[q] up to starts[q + 1]."""

    starts: Array

    @classmethod
    def of(cls, array: Array, group: object = None) -> "Queries":
        """One query for each row of the array, or queries of the sizes in `group`."""
        if group is None:
            return cls(np.arange(len(array) + 1, dtype=np.int64) * math.prod(array.shape[1:]))
        sizes = as_batch("group", group, "(n,)")
        bad = np.flatnonzero(~((sizes >= 0) & (sizes == np.floor(sizes))))
        if bad.size:
            raise ValueError(
                f"group gives query {bad[0]} the size {sizes[bad[0]]}; sizes are whole and >= 0"
            )
        ends = np.cumsum(np.concatenate([[0], sizes]), dtype=np.float64)
        if ends[-1] != len(array):
            query = min(int(np.searchsorted(ends, len(array), "right")), len(sizes)) - 1
            raise ValueError(
                f"group's sizes add up to {ends[-1]:.0f} but there are {len(array)} items, so "
                f"query {max(query, 0)} does not fit; group holds sizes, not query ids"
            )
        return cls(ends.astype(np.int64))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def require(self, good: Any, name: str, array: Array, rule: str) -> None:
        """Raise a ValueError that names the query of the first element where `good` is false."""
        if not good.all():
            index = int(good.argmin())
            query = np.searchsorted(self.starts, index, "right") - 1
            raise ValueError(f"{name} holds {array.flat[index]} in query {query}; {rule}")

    def require_no_nan(self, scores: Array) -> None:
        self.require(scores == scores, "u", scores, "a score cannot be NaN")

    def as_positions(self, array: Array) -> Array:
        rule = "each query's positions must be a permutation of 0 to r - 1"
        if array.dtype.kind == "f":
            whole = (array == np.floor(array)) & (np.abs(array) < np.float64(2**62))
            self.require(whole, "positions", array, rule)
        positions = np.require(array, np.int64, ("C", "A"))
        query = _ranking.first_non_permutation(positions.reshape(-1), self.starts)
        if query >= 0:
            found = array.flat[self.starts[query] : self.starts[query + 1]]
            raise ValueError(
                f"positions is {np.array2string(found, threshold=12)} in query {query}; {rule}"
            )
        return positions

    def sort(self, value: object, scores: Array, columns: Any = slice(None)) -> Array:
        """Positions by descending score, with ties to the lowest index.

        `value` is the user's argument, and `scores` is that as an array. `value` is needed only if
        the conversion rounded large integers. Only the given `columns` are ranked.
        """
        self.require_no_nan(scores)
        if scores.dtype.kind in "iu":
            scores = scores.astype(f"{scores.dtype.kind}8", copy=False)
        else:
            exact = unrounded(value, scores)
            scores = as_scores(scores) if exact is None else dense_ranks(exact)
        ranked = np.require(scores[..., columns], requirements=("C", "A"))
        starts = (self if ranked.shape == scores.shape else self.of(ranked)).starts
        positions = np.empty(ranked.shape, np.int64)
        _ranking.sort_descending(ranked.reshape(-1), starts, positions.reshape(-1))
        return positions
