"""A feature matrix that acts as if it were standardised, without being copied or changed."""

import copy
from collections.abc import Iterator
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.sparsefuncs import mean_variance_axis

Floats = NDArray[np.floating[Any]]
# The weights of the columns of X, and the intercept.
Coefficients = tuple[Floats, float]

# X is read in blocks of this many elements. 512 KiB of float64 stays in the second-level cache.
BLOCK_SIZE = 1 << 16
# A column's spread is its root mean square about its centre. A column counts as constant if its
# spread is below this fraction of its mean, since the mean's rounding error is about that large.
_CONSTANT = 1e-11
# Below this spread, alpha / variance could overflow.
_LEAST_SPREAD = 1e-140
# The most columns in a block.
_BLOCK_WIDTH = 1024
# A variance below this fraction of the mean square has lost too many digits to the subtraction.
_CANCELLED = 1e-4
# If a sparse X has at most this many such columns (a column of ones, say), only they are copied
# and measured again by a stable method. With more, all of X is measured again.
_MOST_COPIED = 2
# `Design.refocused` standardises a column again if outliers have inflated its spread by this
# factor. A smaller inflation weakens the test of convergence only a little.
_INFLATED = 100.0


def _slices(count: int, step: int) -> list[slice]:
    return [slice(start, start + step) for start in range(0, count, step)]


def _row_blocks(X: Any, count: int) -> list[slice]:
    """Slices that cover `count` rows as wide as those of X."""
    if X.shape[1] > _BLOCK_WIDTH:
        return _slices(count, BLOCK_SIZE // _BLOCK_WIDTH)
    return _slices(count, max(BLOCK_SIZE // X.shape[1], min(X.shape[1], 256)))


def _blocks(X: Any) -> Iterator[tuple[slice, slice]]:
    return product(_row_blocks(X, len(X)), _slices(X.shape[1], _BLOCK_WIDTH))


def _multiplies_in_place(X: Any) -> bool:
    return bool(sparse.issparse(X) or (X.dtype == np.float64 and X.flags.forc))


def matrix_product(X: Any, vector: Floats) -> Floats:
    """X @ vector in float64. Another dtype or layout is converted a block at a time."""
    if _multiplies_in_place(X):
        return np.asarray(X @ vector)
    result = np.zeros(len(X))
    for rows, columns in _blocks(X):
        result[rows] += X[rows, columns] @ vector[columns]
    return result


def transposed_product(X: Any, vector: Floats) -> Floats:
    """X.T @ vector in float64, converted by block as in `matrix_product`."""
    if _multiplies_in_place(X):
        return np.asarray(X.T @ vector)
    result = np.zeros(X.shape[1])
    for rows, columns in _blocks(X):
        result[columns] += vector[rows] @ X[rows, columns]
    return result


def _canonical_mean_and_variance(X: Any, weights: Floats) -> tuple[Floats, Floats]:
    """The weighted mean and variance of each column of a CSR matrix with no repeated entries.

    The variance is the mean square minus the squared mean, which takes only two matrix products.
    Columns in which that subtraction cancels are measured again by a stable method.
    """
    mean, squares = X.T @ weights, np.zeros(X.shape[1])
    for rows in _slices(len(weights), len(weights) // 16 + 1):
        starts = X.indptr[rows.start : rows.stop + 1]
        entries = slice(starts[0], starts[-1])
        block = sparse.csc_array((X.shape[1], len(starts) - 1))
        # The arrays are assigned directly, because the constructor would copy the indices.
        block.data, block.indices = np.square(X.data[entries]), X.indices[entries]
        block.indptr = starts - starts[0]
        squares += block @ weights[rows]
    variance = squares - mean**2
    lost = np.flatnonzero(~(variance >= _CANCELLED * squares))
    if lost.size > _MOST_COPIED:
        mean, variance = mean_variance_axis(X, axis=0, weights=weights)
    elif lost.size:
        mean[lost], variance[lost] = mean_variance_axis(X[:, lost], axis=0, weights=weights)
    return mean, variance


def _sparse_mean_and_variance(X: Any, weights: Floats) -> tuple[Floats, Floats]:
    if X.has_canonical_format:
        return _canonical_mean_and_variance(X, weights)
    # Repeated entries must be added up before they are squared, so copy a sixteenth at a time.
    seen, mean, squares = 0.0, np.zeros(X.shape[1]), np.zeros(X.shape[1])
    for rows in np.array_split(np.flatnonzero(weights), 16):
        if mass := weights[rows].sum():
            block = X[rows]
            block.sum_duplicates()
            block_mean, block_variance = mean_variance_axis(block, axis=0, weights=weights[rows])
            gap, share = block_mean - mean, mass / (seen + mass)
            squares += mass * block_variance + seen * share * gap**2
            seen, mean = seen + mass, mean + share * gap
    return mean, squares / seen


def _mean_and_variance(X: Any, weights: Floats) -> tuple[Floats, Floats]:
    if sparse.issparse(X):
        return _sparse_mean_and_variance(X, weights)
    # The moments are taken about one of the rows, so they do not cancel in a column far from zero.
    origin = X[weights.argmax()].astype(np.float64)
    first, second = np.zeros((2, X.shape[1]))
    for rows, columns in _blocks(X):
        block = X[rows, columns] - origin[columns]
        first[columns] += weights[rows] @ block
        second[columns] += weights[rows] @ np.square(block, out=block)
    return origin + first, second - first**2


def _varies(centre: Floats, spread: Floats) -> NDArray[np.bool_]:
    return np.asarray(spread > np.maximum(_CONSTANT * np.abs(centre), _LEAST_SPREAD))


class Design:
    """The standardised design matrix Z = [(X - centre) / spread, 1], which is never formed.

    The centre and spread are weighted, and the row weights are scaled to sum to 1. `factors` holds
    1 / spread. A "point" is a vector with one coefficient for each column of Z.

    A constant column of X becomes zeros in Z. With no intercept, nothing is centred and Z's last
    column is zeros.
    """

    may_refocus = True

    def __init__(self, X: Any, weights: Floats, fit_intercept: bool) -> None:
        self.X, self.weights = X, weights / weights.sum()
        self.is_sparse: bool = sparse.issparse(X)
        self.rows: int = X.shape[0]
        self.columns: int = X.shape[1] + 1
        self.fit_intercept = fit_intercept
        self.centre, spread = self._centre_and_spread(self.weights)
        if not np.isfinite(spread).all():
            raise ValueError(
                f"column {np.isfinite(spread).argmin()} of X is too large to square in float64; "
                "scale it to below 1e150"
            )
        varies = _varies(self.centre, spread)
        self.factors = np.append(varies / np.where(varies, spread, 1), float(fit_intercept))

    def _centre_and_spread(self, weights: Floats) -> tuple[Floats, Floats]:
        with np.errstate(over="ignore", invalid="ignore"):
            mean, variance = _mean_and_variance(self.X, weights)
            centre = mean * self.fit_intercept
            return centre, np.sqrt(np.maximum(variance, 0) + (mean - centre) ** 2)

    def refocused(self, unfitted: NDArray[np.bool_]) -> Self | None:
        """A design standardised on the unfitted rows alone, or None if that would change little.

        One huge value, such as a code for "missing", inflates its column's spread. Once that row is
        fitted, the gradient from the other rows is divided by the inflated spread, and so passes
        the test of convergence too early.
        """
        factors, weights = self.factors[:-1], self.weights * unfitted
        rows = np.flatnonzero(weights)
        if not self.may_refocus or len(rows) in (0, np.count_nonzero(self.weights)):
            return None
        if not self.is_sparse:
            # A few rows usually prove that no column is inflated, which saves a pass over X.
            ranges = np.ptp(self.X[rows[:: len(rows) // 8 + 1]], axis=0)
            if ((factors == 0) | (ranges * factors > 1 / _INFLATED)).all():
                return None
        centre, spread = self._centre_and_spread(weights / weights.sum())
        inflated = (factors > 0) & (spread * factors < 1 / _INFLATED) & _varies(centre, spread)
        if not inflated.any():
            return None
        design = copy.copy(self)
        design.centre = np.where(inflated, centre, self.centre)
        design.factors = self.factors.copy()
        design.factors[:-1][inflated] = 1 / spread[inflated]
        return design

    def to_model(self, point: Floats) -> Coefficients:
        """The weights and intercept that give, on X, the scores that `point` gives on Z."""
        scaled = point * self.factors
        return scaled[:-1], float(scaled[-1] - self.centre @ scaled[:-1])

    def to_point(self, coef: Floats, intercept: float) -> Floats:
        """The inverse of `to_model`."""
        scaled = np.append(coef, intercept + self.centre @ coef)
        return np.asarray(scaled / np.where(self.factors > 0, self.factors, np.inf))

    def scores_at(self, point: Floats) -> Floats:
        """Z @ point."""
        coef, intercept = self.to_model(point)
        scores = matrix_product(self.X, coef) if coef.any() else np.zeros(self.rows)
        scores += intercept
        return scores

    def transposed_product(self, values: Floats) -> Floats:
        """Z.T @ values."""
        total = values.sum()
        sums = transposed_product(self.X, values) - total * self.centre
        return np.asarray(np.append(sums, total) * self.factors)

    def gram(self, rows: NDArray[np.intp], weights: Floats) -> Floats:
        """Z[rows].T @ diag(weights) @ Z[rows], for weights that are not negative."""
        gram = np.zeros((self.columns, self.columns))
        for part in _row_blocks(self.X, len(rows)):
            block = self.X[rows[part]]
            block = (block.toarray() if self.is_sparse else block) - self.centre
            roots = np.sqrt(weights[part])
            block *= roots[:, None]
            gram[:-1, :-1] += block.T @ block
            gram[-1, :-1] += roots @ block
        gram[:, -1] = np.append(gram[-1, :-1], weights.sum())
        gram *= self.factors * self.factors[:, None]
        return gram
