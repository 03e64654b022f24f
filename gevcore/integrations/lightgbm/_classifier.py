"""The scikit-learn classifier."""

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from typing import Any, Self

import lightgbm as lgb
import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array, check_consistent_length
from sklearn.utils.class_weight import compute_sample_weight

from gevcore import gev
from gevcore._boosting import recipe
from gevcore._boosting.metrics import METRIC, as_list
from gevcore._boosting.record import Record
from gevcore._inputs import Array
from gevcore._labels import as_weights, class_probabilities, encode, find_classes

from . import _compat
from ._model_text import Model, as_booster, read_record
from ._objective import METRIC_KEYS, OBJECTIVE_KEYS, Objective, Run, labels_of, pop


def _eval_pairs(eval_set: Any, eval_X: Any, eval_y: Any) -> list[tuple[Any, Any]]:
    if (eval_X is None) != (eval_y is None) or (eval_set is not None and eval_X is not None):
        raise ValueError("pass either eval_set, or both eval_X and eval_y")
    if eval_X is None:
        return [eval_set] if isinstance(eval_set, tuple) else list(eval_set or ())
    if not isinstance(eval_X, tuple):
        return [(eval_X, eval_y)]
    if len(eval_X) != len(eval_y):
        raise ValueError(f"eval_X has {len(eval_X)} sets, but eval_y has {len(eval_y)}")
    return list(zip(eval_X, eval_y, strict=True))


def _entry(collection: Any, index: int) -> Any:
    """One evaluation set's entry in a list or a dict, or None."""
    if not isinstance(collection, Mapping):
        collection = dict(enumerate(() if collection is None else collection))
    return collection.get(index)


def _with_labels(function: Callable[..., Any]) -> Callable[[Array, lgb.Dataset], Any]:
    """A metric of (y, probabilities[, weights[, groups]]), as one of LightGBM's native form."""
    count = len(inspect.signature(function).parameters)

    def metric(probabilities: Array, data: lgb.Dataset) -> Any:
        y, weights = labels_of(data)
        return function(*(y, probabilities, weights, None)[:count])

    return metric


def _dataset(
    classes: Array, name: str, X: Any, y: Any, weights: Any, class_weight: Any, **fields: Any
) -> lgb.Dataset:
    """A dataset from what a scikit-learn user holds. A table keeps its names and categories."""
    if not hasattr(X, "columns"):
        X = check_array(X, accept_sparse=True, ensure_all_finite=False)
    encoded = encode(name, y, classes)
    if weights is not None:
        weights = as_weights(name, weights, len(encoded))
    check_consistent_length(X, encoded)
    if class_weight is not None:
        factors = compute_sample_weight(class_weight, classes.take(encoded.astype(np.intp)))
        weights = factors if weights is None else factors * weights
    return lgb.Dataset(X, encoded, weight=weights, **fields)


class GEVClassifier(_compat.Classifier):
    """An `LGBMClassifier` for any two labels, whose probability is F(score) at shape `xi`.

    It takes the host's parameters, except `objective`. The label that sorts last is the positive
    class, and should be the rare one.
    """

    def __init__(self, xi: float = 0.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.xi = xi

    def __sklearn_tags__(self) -> Any:
        tags: Any = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(  # type: ignore[override]
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: Any = None,
        init_score: Any = None,
        eval_set: Any = None,
        eval_names: list[str] | None = None,
        eval_sample_weight: Any = None,
        eval_class_weight: Any = None,
        eval_init_score: Any = None,
        eval_metric: Any = None,
        feature_name: Any = "auto",
        categorical_feature: Any = "auto",
        callbacks: list[Callable[..., Any]] | None = None,
        init_model: Model | None = None,
        *,
        eval_X: Any = None,
        eval_y: Any = None,
    ) -> Self:
        """As `LGBMClassifier.fit`. Metrics see the labels as 0 and 1, and probabilities."""
        objective = Objective(self.xi)
        classes = find_classes(y)
        metrics = as_list(eval_metric)
        settings = {key: value for key, value in self.get_params().items() if key != "xi"}
        recipe.refuse_objective(pop(settings, OBJECTIVE_KEYS))
        names = as_list(pop(settings, METRIC_KEYS)) or [METRIC]
        settings["metric"] = [metric for metric in metrics if not callable(metric)] + names
        run = Run(objective, _compat.native_params(settings), init_model)
        run.record.check_classes(classes)
        run.record = Record(objective.xi, classes)

        dataset = functools.partial(_dataset, classes, categorical_feature=categorical_feature)
        fields = {"init_score": init_score, "feature_name": feature_name}
        train_set = dataset("y", X, y, sample_weight, self.class_weight, **fields)
        valid_sets = [
            train_set
            if data is X and labels is y and not run.dart
            else dataset(
                f"eval_set[{k}]",
                data,
                labels,
                _entry(eval_sample_weight, k),
                _entry(eval_class_weight, k),
                init_score=_entry(eval_init_score, k),
            )
            for k, (data, labels) in enumerate(_eval_pairs(eval_set, eval_X, eval_y))
        ]
        matrices: list[Any] = [each.data for each in (train_set, *valid_sets)]
        if len(widths := {matrix.shape[1] for matrix in matrices}) > 1:
            raise ValueError(
                f"X and eval_set differ in their numbers of features: {sorted(widths)}"
            )
        history: dict[str, Any] = {}
        booster = run.train(
            train_set,
            self.n_estimators,
            [_with_labels(metric) for metric in metrics if callable(metric)],
            valid_sets=valid_sets,
            valid_names=eval_names,
            callbacks=[*(callbacks or ()), lgb.record_evaluation(history)],
        )
        _compat.adopt(self, booster, objective, classes, history)
        self._fitted_xi = objective.xi
        return self

    def predict_proba(
        self,
        X: Any,
        raw_score: bool = False,
        start_iteration: int = 0,
        num_iteration: int | None = None,
        pred_leaf: bool = False,
        pred_contrib: bool = False,
        validate_features: bool = False,
        **kwargs: Any,
    ) -> Any:
        """The probabilities 1 - F(score) and F(score), in the order of `classes_`.

        `raw_score`, `pred_leaf` and `pred_contrib` give what they give in the host.
        """
        other = pred_leaf or pred_contrib
        options = start_iteration, num_iteration, pred_leaf, pred_contrib, validate_features
        result: Any = super().predict_proba(X, raw_score or not other, *options, **kwargs)
        return result if raw_score or other else class_probabilities(result, self._fitted_xi)

    def predict(self, X: Any, *args: Any, **kwargs: Any) -> Any:
        """The likelier label, or what `raw_score`, `pred_leaf` or `pred_contrib` asks for."""
        given = inspect.signature(self.predict_proba).bind(X, *args, **kwargs).arguments
        result = self.predict_proba(X, *args, **kwargs)
        if any(given.get(flag) for flag in ("raw_score", "pred_leaf", "pred_contrib")):
            return result
        return self.classes_[result.argmax(axis=1)]

    def decision_function(self, X: Any, **kwargs: Any) -> Any:
        """The raw score less F^-1(1/2), so that its sign gives the label, as in scikit-learn."""
        return super().decision_function(X, **kwargs) - gev.ppf(0.5, self._fitted_xi)

    def save_model(self, filename: str | os.PathLike[str]) -> None:
        """Save in LightGBM's format, with xi, the start and the labels."""
        read_record(self.booster_).stored_classes()
        self.booster_.save_model(os.fspath(filename))

    def load_model(self, filename: str | os.PathLike[str]) -> None:
        """Load a model with its xi and labels. It is an error if the file records no xi."""
        booster = as_booster(filename)
        record = read_record(booster)
        _compat.adopt(self, booster, Objective(record.xi), record.stored_classes(), {})
        self._fitted_xi = record.xi
        self.set_params(xi=record.xi)
