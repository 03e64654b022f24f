"""The covariates of a fit, and their change to a centred, orthogonal basis.

The solver works in that basis, so it is not affected by a covariate's units or offset.
"""

from typing import NamedTuple

import numpy as np

from gevcore._inputs import Array
from gevcore.gev._series import as_floats


def rowwise_matmul(array: Array, matrix: Array) -> Array:
    """array @ matrix, with each row's result independent of the other rows.

    BLAS may round a row differently according to its position, which would make a series' result
    depend on its place in the batch.
    """
    product = np.zeros((matrix.shape[1], *array.shape[:-1]))
    for row, column in zip(*np.nonzero(matrix), strict=True):
        product[column] += array[..., row] * matrix[row, column]
    return np.moveaxis(product, 0, -1)


def as_table(name: str, given: object, length: int) -> Array:
    """Check the covariates that a user gave: a vector, or a matrix with a column for each."""
    if given is None:
        return np.empty((length, 0))
    table = as_floats(name, given)
    if table.ndim not in (1, 2) or len(table) != length:
        raise ValueError(
            f"{name} has shape {table.shape}, but each series has {length} values; pass shape "
            f"({length},) for one covariate or ({length}, k) for k, and check `axis`"
        )
    if np.isinf(table).any():
        raise ValueError(f"{name} holds an infinite value; use NaN to leave an observation out")
    return table


def columns(table: Array) -> Array:
    """The table as a matrix, even if it is a single covariate."""
    return table[:, None] if table.ndim == 1 else table


class Covariates(NamedTuple):
    """The covariates of the location, or those of the scale.

    `table` holds them as the user gave them. The solver sees (table - centre) @ rotation.
    """

    name: str
    table: Array
    centre: Array
    rotation: Array

    @classmethod
    def none(cls, name: str, length: int) -> "Covariates":
        return cls(name, np.empty((length, 0)), np.empty(0), np.empty((0, 0)))

    @classmethod
    def of(cls, name: str, table: Array, usable: Array) -> "Covariates":
        """Find by Gram-Schmidt a basis with mean 0 and variance 1 on the usable rows."""
        rows = columns(table)[usable].T.copy()
        count, length = rows.shape
        if count == 0 or length <= count:
            return cls(name, table, np.zeros(count), np.eye(count))
        size = np.maximum(np.abs(rows).max(axis=1), np.finfo(float).tiny)
        rows /= size[:, None]
        centre = rows.mean(axis=1)
        rows -= centre[:, None]
        rotation = np.diag(1 / size)
        for j in range(count):
            for k in range(j):
                share = np.mean(rows[j] * rows[k])
                rows[j] -= share * rows[k]
                rotation[:, j] -= share * rotation[:, k]
            spread = np.sqrt(np.mean(rows[j] ** 2))
            if spread < 1e-12:
                raise ValueError(
                    f"column {j} of {name} is constant, or a combination of those before it and "
                    "a constant; drop it, since the model has an intercept already"
                )
            rows[j] /= spread
            rotation[:, j] /= spread
        return cls(name, table, centre * size, rotation)

    @property
    def terms(self) -> int:
        return len(self.centre)

    def basis(self, points: Array | None = None) -> Array:
        """Convert points, with the covariates on their last axis; by default, the table's rows."""
        points = columns(self.table) if points is None else points
        return rowwise_matmul(points - self.centre, self.rotation)

    def at(self, given: object) -> Array:
        """Check the covariate values at which a user wants a result, and convert them."""
        if not self.terms:
            if given is not None:
                raise ValueError(f"this fit has no {self.name}; leave that argument out")
            return np.empty(0)
        if given is None:
            raise ValueError(f"this fit has {self.name}; pass the values to evaluate it at")
        points = as_floats(self.name, given)
        if self.table.ndim == 1 or points.ndim == 0:
            points = points[..., None]
        if points.shape[-1] != self.terms:
            raise ValueError(
                f"{self.name} needs a last axis of length {self.terms}, one value for each "
                f"covariate, but has {points.shape[-1]}"
            )
        if not np.isfinite(points).all():
            raise ValueError(f"{self.name} must be finite")
        return self.basis(points)
