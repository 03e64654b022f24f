"""The scikit-learn classifier."""

import os
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
import xgboost as xgb
from numpy.typing import ArrayLike

from gevcore._boosting import recipe
from gevcore._boosting.metrics import as_list
from gevcore._boosting.record import Record
from gevcore._inputs import Array
from gevcore._labels import class_probabilities, encode, find_classes

from . import _compat
from ._objective import Metric, Model, Objective, Recorder, as_booster, read_record, weights_of


def _one_each(name: str, values: Sequence[Any] | None, count: int) -> Sequence[Any]:
    if values is not None and len(values) != count:
        raise ValueError(f"{name} has {len(values)} entries, but eval_set has {count}")
    return [None] * count if values is None else values


def _with_labels(functions: list[Callable[..., float]]) -> Metric:
    """Metrics of scikit-learn's form, as one of XGBoost's native form."""

    def metric(probabilities: Array, data: xgb.DMatrix) -> list[tuple[str, float]]:
        weighted = {} if (weights := weights_of(data)) is None else {"sample_weight": weights}
        return [(f.__name__, f(data.get_label(), probabilities, **weighted)) for f in functions]

    return metric


class GEVClassifier(xgb.XGBClassifier):
    """An `XGBClassifier` for any two labels, whose probability is F(score) at shape `xi`.

    It takes the host's parameters, except `objective`. The label that sorts last is the positive
    class, and should be the rare one.
    """

    def __init__(self, xi: float = 0.0, **kwargs: Any) -> None:
        super().__init__(**{"objective": None, **kwargs})
        self.xi = xi

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = tags.classifier_tags.multi_label = False
        return tags

    def get_xgb_params(self) -> dict[str, Any]:
        """The parameters that the booster takes as they are. `fit` translates the rest."""
        own = ("xi", "objective", "base_score", "eval_metric")
        return {key: value for key, value in super().get_xgb_params().items() if key not in own}

    @property
    def classes_(self) -> Array:
        """The negative label, then the positive."""
        self.get_booster()
        return self._classes

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        *,
        sample_weight: ArrayLike | None = None,
        base_margin: ArrayLike | None = None,
        eval_set: Sequence[tuple[Any, ArrayLike]] | None = None,
        verbose: bool | int | None = True,
        xgb_model: Model | None = None,
        sample_weight_eval_set: Sequence[ArrayLike | None] | None = None,
        base_margin_eval_set: Sequence[ArrayLike | None] | None = None,
    ) -> Self:
        """As `XGBClassifier.fit`. Metrics see the labels as 0 and 1, and probabilities."""
        objective = Objective(self.xi)
        classes = find_classes(y)
        params = self.get_xgb_params()
        recipe.refuse_objective(self.objective)
        if self.base_score is not None:
            if not 0 < (rate := np.asarray(self.base_score, np.float64).item()) < 1:
                raise ValueError(f"base_score must be a probability in (0, 1), got {rate}")
            params["base_score"] = objective.start(rate)
        metrics = as_list(self.eval_metric)
        params["eval_metric"] = [metric for metric in metrics if not callable(metric)]
        functions = [metric for metric in metrics if callable(metric)]

        feature_types: Any = self.feature_types
        if xgb_model is not None:
            xgb_model = as_booster(xgb_model)
            read_record(xgb_model).check_classes(classes)
            feature_types = self._categories(xgb_model, feature_types)

        def matrix(name: str, data: Any, labels: Any, ref: Any, **fields: Any) -> xgb.DMatrix:
            return _compat.create_matrix(
                self,
                ref,
                data=data,
                label=encode(name, labels, classes),
                missing=self.missing,
                enable_categorical=self.enable_categorical,
                feature_types=self._categories(ref, feature_types),
                **fields,
            )

        sets = list(eval_set or ())
        weights = _one_each("sample_weight_eval_set", sample_weight_eval_set, len(sets))
        margins = _one_each("base_margin_eval_set", base_margin_eval_set, len(sets))
        history: dict[str, Any] = {}
        with xgb.config_context(verbosity=self.verbosity):
            fields = {"base_margin": base_margin, "feature_weights": self.feature_weights}
            dtrain = matrix("y", X, y, None, weight=sample_weight, **fields)
            evals = [
                matrix(f"eval_set[{k}]", *pair, dtrain, weight=weights[k], base_margin=margins[k])
                for k, pair in enumerate(sets)
            ]
            booster = objective.train(
                params,
                dtrain,
                self.get_num_boosting_rounds(),
                evals=[(data, f"validation_{k}") for k, data in enumerate(evals)],
                custom_metric=_with_labels(functions) if functions else None,
                xgb_model=xgb_model,
                callbacks=[Recorder(Record(objective.xi, classes)), *(self.callbacks or ())],
                early_stopping_rounds=self.early_stopping_rounds,
                evals_result=history,
                verbose_eval=verbose,
            )
        _compat.adopt(self, booster, history)
        self._classes, self.n_classes_ = classes, 2
        return self

    def _categories(self, source: xgb.Booster | xgb.DMatrix | None, default: Any) -> Any:
        """The source's coding of categorical columns, so that later frames are recoded to it."""
        if source is None or not self.enable_categorical:
            return default
        categories = source.get_categories()
        return default if categories.empty() else categories

    def predict_proba(
        self,
        X: Any,
        validate_features: bool = True,
        base_margin: ArrayLike | None = None,
        iteration_range: Any = None,
    ) -> Array:
        """The probabilities 1 - F(score) and F(score), in the order of `classes_`."""
        options: dict[str, Any] = {"base_margin": base_margin, "iteration_range": iteration_range}
        scores = super().predict(
            X, output_margin=True, validate_features=validate_features, **options
        )
        return class_probabilities(scores, read_record(self.get_booster()).xi)

    def predict(self, X: Any, *, output_margin: bool = False, **kwargs: Any) -> Any:
        """The likelier label, or the raw score with `output_margin`."""
        if output_margin:
            return super().predict(X, output_margin=True, **kwargs)
        return self.classes_[self.predict_proba(X, **kwargs).argmax(axis=1)]

    def save_model(self, fname: str | os.PathLike[str]) -> None:
        """Save in XGBoost's format, with xi, the start and the labels."""
        read_record(self.get_booster()).stored_classes()
        super().save_model(fname)

    def load_model(self, fname: str | os.PathLike[str] | bytearray) -> None:
        """Load a model with its xi and labels. It is an error if the file records no xi."""
        record = read_record(as_booster(fname))
        classes = record.stored_classes()
        # The host would overwrite these with the booster's, which mean other things here.
        kept = self.objective, self.base_score
        super().load_model(fname)
        self.objective, self.base_score = kept
        self.xi, self._classes = record.xi, classes
