"""LightGBM's metrics, computed from probabilities. LightGBM itself would give them raw scores."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from gevcore._inputs import Array

METRIC = "fenchel_young"
HIGHER_IS_BETTER = ("auc", "average_precision")


def _log_loss(y: Array, p: Array) -> Array:
    # p can be exactly 0 or 1, so the probabilities get the floor that LightGBM gives them.
    logs = np.log(np.maximum([p, 1 - p], 1e-15))
    return np.asarray(-y * logs[0] - (1 - y) * logs[1])


def _mean_of(errors: Callable[[Array, Array], Array]) -> Callable[..., Any]:
    return lambda y, p, sample_weight: np.average(errors(y, p), weights=sample_weight)


def _of_order(metric: Callable[..., Any]) -> Callable[..., Any]:
    """A metric of how the rows are ranked.

    As in LightGBM, any label above 0 is a positive, and the metric is 1 if there is only one class.
    """

    def of_order(y: Array, p: Array, sample_weight: Array | None) -> Any:
        counted = (y if sample_weight is None else y[sample_weight > 0]) > 0
        both = counted.any() and not counted.all()
        return metric(y > 0, p, sample_weight=sample_weight) if both else 1.0

    return of_order


_brier = _mean_of(lambda y, p: (p - y) ** 2)

# Each key is LightGBM's name for a metric, followed by its aliases. Our own loss has no function
# here, because it is computed from the raw scores.
_METRICS: dict[str, Callable[..., Any] | None] = {
    METRIC: None,
    "binary_logloss binary logloss": _mean_of(_log_loss),
    "cross_entropy xentropy": _mean_of(_log_loss),
    "binary_error error": _mean_of(lambda y, p: (p > 0.5) != (y > 0)),
    "l2 mse mean_squared_error": _brier,
    "rmse l2_root root_mean_squared_error": lambda *a, **k: np.sqrt(_brier(*a, **k)),
    "l1 mae mean_absolute_error": _mean_of(lambda y, p: np.abs(p - y)),
    "auc": _of_order(roc_auc_score),
    "average_precision": _of_order(average_precision_score),
}


def find_metric(name: str) -> tuple[str, Callable[..., Any] | None]:
    for names, function in _METRICS.items():
        if name in names.split():
            return names.split()[0], function
    known = ", ".join(names.split()[0] for names in _METRICS)
    raise ValueError(f"the metric {name!r} is not supported; use {known} or a function")


def as_list(value: Any) -> list[Any]:
    """A flat list, from one item, from several, or from a string of comma-separated names."""
    if isinstance(value, str):
        return [name.strip().lower() for name in value.split(",") if name.strip()]
    if isinstance(value, list | tuple | set):
        return [item for entry in value for item in as_list(entry)]
    return [] if value is None else [value]


def as_results(result: Any) -> list[Any]:
    """The results of a user's metric as a list. It may have returned one tuple, or a list."""
    return result if isinstance(result, list) else [result]
