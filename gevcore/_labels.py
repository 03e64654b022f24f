"""Checks and encodes the labels and weights of all the classifiers, as scikit-learn does."""

import warnings
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from gevcore._inputs import Array, as_real_array, bad_value_error


def in_main_memory(name: str, value: Any) -> Any:
    """The value, copied from the GPU if it is a CuPy array. Other GPU arrays are an error."""
    if not hasattr(value, "__cuda_array_interface__"):
        return value
    if type(value).__module__.partition(".")[0] != "cupy":
        raise TypeError(f"{name} is on a GPU, as a {type(value).__name__}; pass a NumPy array")
    return value.get()


def as_labels(y: object) -> Array:
    labels = y if y is None else np.asarray(in_main_memory("y", y))
    return np.asarray(column_or_1d(labels, warn=True))


def _sorted_pair(labels: Array) -> Array:
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise ValueError(f"y has missing labels, or labels of mixed types: {error}") from None
    if (classes != classes).any():
        raise ValueError("y contains NaN; drop the examples with missing labels")
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {classes.item()!r}; two are needed")
    if len(classes) != 2:
        check_classification_targets(labels)
        raise ValueError(
            f"Only binary classification is supported. y has {len(classes)} classes; "
            "pass y == rare_class, or use OneVsRestClassifier"
        )
    return classes


class Classes(NamedTuple):
    """The two labels, sorted, and the index of the positive one."""

    labels: Array
    positive: int

    @classmethod
    def of(cls, y: object, pos_label: Any, stacklevel: int = 3) -> Self:
        """The classes in y. With no `pos_label`, the label that sorts last is the positive one."""
        labels = as_labels(y)
        pair = _sorted_pair(labels)
        if pos_label is not None:
            found = [k for k in range(2) if np.ndim(pos_label) == 0 and pair[k] == pos_label]
            if not found:
                raise ValueError(f"pos_label is {pos_label!r}, but y has {pair.tolist()}")
            return cls(pair, found[0])
        first, last = pair.tolist()
        conventional = first in (0, -1) and last == 1
        if not conventional and (share := np.mean(labels == pair[1])) > 0.5:
            warnings.warn(
                f"{last!r} sorts last and so is the positive class, but it has {share:.0%} of the "
                f"rows and the link is skewed for a rare one; pass pos_label={first!r}, or "
                f"pos_label={last!r} to keep it",
                stacklevel=stacklevel,
            )
        return cls(pair, 1)

    def encode(self, name: str, y: object) -> Array:
        """The labels as float32: 1 for the positive class, and 0 for the other."""
        labels = as_labels(y)
        try:
            positive = labels == self.labels[self.positive]
            known = positive | (labels == self.labels[1 - self.positive])
        except TypeError as error:
            raise ValueError(f"{name} has missing labels: {error}") from None
        if not known.all():
            raise ValueError(
                f"{name} has the label {labels[~known][:1].tolist()[0]!r}, "
                f"but the classes in training are {self.labels.tolist()}"
            )
        return np.asarray(positive, np.float32)

    def decode(self, encoded: Array) -> Array:
        """The inverse of `encode`."""
        return np.asarray(self.labels[(encoded == self.positive).astype(np.intp)])


def as_column(name: str, values: ArrayLike, rows_of: str, count: int) -> Array:
    """A new float64 array with a value for each of `count` rows. One number is repeated."""
    array = as_real_array(name, in_main_memory(name, values))
    if array.shape not in ((), (count,)):
        raise ValueError(f"{rows_of} has {count} rows, but its {name} has shape {array.shape}")
    return np.full(count, array, np.float64)


def as_weights(name: str, values: ArrayLike, count: int) -> Array:
    """A column of finite, non-negative weights for the rows of `name`."""
    weights = as_column("sample_weight", values, name, count)
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise bad_value_error({"y": np.zeros(0), "sample_weight": weights})
    return weights
