"""Class labels and weights, for all the classifiers, under scikit-learn's conventions."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from gevcore import gev
from gevcore._inputs import Array, as_real_array, bad_value_error


def as_labels(y: object) -> Array:
    return np.asarray(column_or_1d(y if y is None else np.asarray(y), warn=True))


def find_classes(y: object) -> Array:
    """The two labels, sorted. The second is the positive class."""
    labels = as_labels(y)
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


def encode(name: str, y: object, classes: Array) -> Array:
    """0 for the first class and 1 for the second."""
    labels = as_labels(y)
    try:
        positive = labels == classes[1]
        known = positive | (labels == classes[0])
    except TypeError as error:
        raise ValueError(f"{name} has missing labels: {error}") from None
    if not known.all():
        raise ValueError(
            f"{name} has the label {labels[~known][:1].tolist()[0]!r}, "
            f"but the classes in training are {classes.tolist()}"
        )
    return np.asarray(positive, np.float32)


def as_weights(name: str, values: ArrayLike, count: int) -> Array:
    """A new array of `count` finite, non-negative weights. One number stands for all."""
    weights = as_real_array("sample_weight", values)
    if weights.shape not in ((), (count,)):
        raise ValueError(f"{name} has {count} rows, but its weights have shape {weights.shape}")
    weights = np.full(count, weights, np.float64)
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise bad_value_error({"y": np.zeros(0), "sample_weight": weights})
    return weights


def class_probabilities(scores: ArrayLike, xi: float) -> Array:
    """The columns 1 - F and F in float64, each accurate where it is small."""
    with np.errstate(all="ignore"):
        return np.column_stack([f(scores, xi, dtype=np.float64) for f in (gev.sf, gev.cdf)])
