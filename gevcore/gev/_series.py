"""Holds the data of a fit, and converts a few series at a time to float64 for the solver."""

import math
from itertools import pairwise

import numpy as np

from gevcore._inputs import Array, as_real_array


def _holds_mask(items: list[object] | tuple[object, ...]) -> bool:
    """Whether nested lists or tuples contain a masked array, whose mask np.asarray would drop."""
    kinds = set(map(type, items))
    if any(issubclass(kind, list | tuple) for kind in kinds) and any(
        _holds_mask(item) for item in items if isinstance(item, list | tuple)
    ):
        return True
    return any(issubclass(kind, np.ma.MaskedArray) for kind in kinds)


def with_gaps(name: str, value: object) -> tuple[Array, Array | None]:
    """The value as a real array, and its mask or None. If it is an array, it is not copied."""
    if isinstance(value, list | tuple) and _holds_mask(value):
        value = np.stack([as_floats(name, item) for item in value])
    if isinstance(value, np.ma.MaskedArray):
        mask = None if value.mask is np.ma.nomask else np.ma.getmaskarray(value)
        return as_real_array(name, value.data), mask
    if type(value).__module__.startswith("pandas") and np.asarray(value).dtype.kind == "O":
        # pandas gives objects for nullable columns. Its missing values must become NaN.
        value = value.to_numpy(object, na_value=np.nan)  # type: ignore[attr-defined]
    return as_real_array(name, value), None


def as_floats(name: str, value: object) -> Array:
    """A new float64 array, with NaN where a value is masked."""
    values, mask = with_gaps(name, value)
    floats = values.astype(np.float64)
    if mask is not None:
        floats[mask] = np.nan
    return floats


def _rows(array: Array, start: int, stop: int) -> Array:
    # reshape would copy the whole array, unless the leading axes can be merged into one with a
    # single stride. If they cannot, index only the rows that are wanted.
    axes = [(n, step) for n, step in zip(array.shape[:-1], array.strides, strict=False) if n != 1]
    if all(outer == n * step for (_, outer), (n, step) in pairwise(axes)):
        return array.reshape(math.prod(array.shape[:-1]), array.shape[-1])[start:stop]
    return array[np.unravel_index(np.arange(start, stop), array.shape[:-1])]


class Series:
    """An array of any real type and layout, in which each series runs along the last axis."""

    def __init__(self, values: Array, mask: Array | None = None) -> None:
        self.values, self.mask = values, mask
        self.shape, self.length = values.shape[:-1], values.shape[-1]
        self.count = math.prod(self.shape)

    def rows(self, start: int, stop: int) -> Array:
        """Series `start` up to `stop` as a float64 matrix, with NaN where masked. May be a view."""
        rows: Array = np.require(_rows(self.values, start, stop), np.float64, "A")
        if self.mask is not None:
            rows = np.where(_rows(self.mask, start, stop), np.nan, rows)
        return rows
