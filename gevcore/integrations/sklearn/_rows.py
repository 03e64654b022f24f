"""Checks and holds the training data of a linear classifier."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.class_weight import compute_class_weight

from gevcore._labels import Classes, as_column, as_weights
from gevcore._linear.design import Design, Floats
from gevcore._linear.problem import Problem
from gevcore._link import ClassifierLink


def as_offset(offset: ArrayLike | None, count: int) -> Floats | None:
    if offset is None:
        return None
    column = as_column("offset", offset, "X", count)
    if not (finite := np.isfinite(column)).all():
        raise ValueError(
            f"offset[{finite.argmin()}] is {column[finite.argmin()]}, but must be finite; "
            "drop the rows that have no exposure"
        )
    return column


class Rows(NamedTuple):
    X: Any
    classes: Classes
    positive: NDArray[np.bool_]
    sample_weight: Floats
    offset: Floats | None

    @classmethod
    def of(cls, X: Any, classes: Classes, y: Any, sample_weight: Any, offset: Any) -> Self:
        positive, count = classes.encode("y", y) == 1, X.shape[0]
        weights = as_weights("X", 1 if sample_weight is None else sample_weight, count)
        if not weights.any():
            raise ValueError("sample_weight is all zero; give some rows of each class a weight")
        rows = cls(X, classes, positive, weights, as_offset(offset, count))
        if not rows.has_both_classes():
            raise ValueError("sample_weight leaves only one class; give rows of each a weight")
        return rows

    def take(self, rows: Any) -> Self:
        offset = None if self.offset is None else self.offset[rows]
        parts = self.positive[rows], self.sample_weight[rows], offset
        return type(self)(self.X[rows], self.classes, *parts)

    def has_both_classes(self, rows: Any = slice(None)) -> bool:
        counted = self.positive[rows][self.sample_weight[rows] > 0]
        return bool(counted.any() and not counted.all())

    def weights(self, class_weight: Any = None) -> Floats:
        """The sample weights times the class weights.

        Each is first scaled to a maximum of 1, so that sums neither overflow nor underflow.
        """
        weights: Floats = self.sample_weight / self.sample_weight.max()
        if class_weight is None:
            return weights
        labels, index = self.classes.labels, (self.positive == self.classes.positive).astype(int)
        if isinstance(class_weight, str) and class_weight == "balanced":
            factors = 1 / np.bincount(index, weights)
        else:
            factors = compute_class_weight(class_weight, classes=labels, y=labels)
        if not ((factors > 0) & np.isfinite(factors)).all():
            raise ValueError(f"class_weight must be positive and finite, got {class_weight!r}")
        return np.asarray(weights * (factors / factors.max())[index])

    def problem(self, model: Any) -> tuple[Problem, ClassifierLink]:
        """The problem that this classifier must solve, and its link. The caller sets the shape."""
        weights = self.weights(model.class_weight)
        link = ClassifierLink(0.0, self.classes.positive)
        link = link.smoothed(model.smoothing, self.positive, self.sample_weight, weights)
        design = Design(self.X, weights, model.fit_intercept)
        return Problem(design, self.positive, self.offset), link
