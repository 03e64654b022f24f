"""The data of a fit, handed to the solver a few series at a time."""

import math
from itertools import pairwise

import numpy as np

from gevcore._inputs import Array, as_real_array


def _holds_mask(items: list[object] | tuple[object, ...]) -> bool:
    kinds = set(map(type, items))
    if any(issubclass(kind, list | tuple) for kind in kinds) and any(
        _holds_mask(item) for item in items if isinstance(item, list | tuple)
    ):
        return True
    return any(issubclass(kind, np.ma.MaskedArray) for kind in kinds)


def with_gaps(name: str, value: object) -> tuple[Array, Array | None]:
    """A real array, and its mask if it has one. An array is not copied."""
    if isinstance(value, list | tuple) and _holds_mask(value):
        value = np.stack([as_floats(name, item) for item in value])
    if isinstance(value, np.ma.MaskedArray):
        mask = None if value.mask is np.ma.nomask else np.ma.getmaskarray(value)
        return as_real_array(name, value.data), mask
    if type(value).__module__.startswith("pandas") and np.asarray(value).dtype.kind == "O":
        # A table of nullable columns.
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
    # reshape copies the whole array unless one stride steps through all the series.
    axes = [(n, step) for n, step in zip(array.shape[:-1], array.strides, strict=False) if n != 1]
    if all(outer == n * step for (_, outer), (n, step) in pairwise(axes)):
        return array.reshape(math.prod(array.shape[:-1]), array.shape[-1])[start:stop]
    return array[np.unravel_index(np.arange(start, stop), array.shape[:-1])]


class Series:
    """Series along the last axis, of any real type and layout."""

    def __init__(self, values: Array, mask: Array | None = None) -> None:
        self.values, self.mask = values, mask
        self.shape, self.length = values.shape[:-1], values.shape[-1]
        self.count = math.prod(self.shape)

    def rows(self, start: int, stop: int) -> Array:
        """Those series as a float64 matrix, which may be a view, with NaN in the gaps."""
        rows: Array = np.require(_rows(self.values, start, stop), np.float64, "A")
        if self.mask is not None:
            rows = np.where(_rows(self.mask, start, stop), np.nan, rows)
        return rows
