"""Native training and prediction."""

from collections.abc import Mapping
from typing import Any, Self

import lightgbm as lgb
import numpy as np

from gevcore._boosting import recipe
from gevcore._boosting.metrics import HIGHER_IS_BETTER, METRIC, as_list, as_results, find_metric
from gevcore._boosting.record import Record
from gevcore._inputs import Array
from gevcore._losses import Pair

from ._compat import SkipObjectiveReset
from ._model_text import Model, as_booster, finished, read_record, record_text

# A name, a value, and whether higher is better.
_Result = tuple[str, float, bool]

OBJECTIVE_KEYS = ("objective", "objective_type", "app", "application", "loss")
_BOOSTING_KEYS = ("boosting", "boosting_type", "boost")
METRIC_KEYS = ("metric", "metrics", "metric_types")
_UNBALANCE_KEYS = ("is_unbalance", "unbalance", "unbalanced_sets")
_NO_METRIC = ("none", "null", "custom", "na")


def pop(settings: dict[str, Any], keys: tuple[str, ...]) -> Any:
    """Remove a parameter under all its aliases, and give the first value that is set."""
    values = [settings.pop(key, None) for key in keys]
    return next((value for value in values if value is not None), None)


def labels_of(data: lgb.Dataset) -> tuple[Array, Array | None]:
    """The labels and weights as LightGBM holds them."""
    y, weights = data.get_label(), data.get_weight()
    return np.asarray(y), None if weights is None else np.asarray(weights)


class Objective(recipe.BaseObjective):
    """The Fenchel-Young loss with shape -2 <= xi < 1, as LightGBM's `objective`.

    `train` does everything. To call `lightgbm.train` or `lightgbm.cv` yourself, fill each
    dataset's `init_score` from `start`, pass `metric` as `feval`, and `finish`.
    """

    def __call__(self, scores: Array, data: lgb.Dataset) -> Pair:
        """The weighted gradient and guarded Hessian at raw scores."""
        recipe.require_native(data, lgb.Dataset)
        recipe.warn_if_unstarted(scores, 0.0, "init_score")
        return self._newton_terms(scores, *labels_of(data))

    def metric(self, scores: Array, data: lgb.Dataset) -> _Result:
        """The weighted mean loss at raw scores."""
        return METRIC, self._loss.mean_loss(scores, *labels_of(data)), False

    def finish(self, booster: lgb.Booster, start: float) -> lgb.Booster:
        """Add the constant `init_score` to a trained booster, record xi in it, and return it.

        The start is 0 for a booster continued from a finished one, which holds it already.
        """
        if not np.isfinite(start):
            raise ValueError(f"start must be finite, got {start}; take it from Objective.start")
        recipe.refuse_built_in(booster.params.get("objective", "none"), "none", "custom")
        if record_text(booster) is not None:
            raise ValueError("this booster is finished already, and would gain its start twice")
        return finished(booster, float(start), Record(self.xi))

    @classmethod
    def from_booster(cls, booster: lgb.Booster) -> Self:
        """The objective that a booster records. It is an error if there is none."""
        return cls(read_record(booster).xi)

    def train(
        self,
        params: Mapping[str, Any],
        train_set: lgb.Dataset,
        num_boost_round: int = 100,
        *,
        feval: Any = None,
        init_model: Model | None = None,
        **kwargs: Any,
    ) -> lgb.Booster:
        """`lightgbm.train` with this objective, its start, its metric and the record of xi.

        `metric` and `feval` see probabilities. The datasets need no `init_score`.
        """
        if kwargs.pop("keep_training_booster", False):
            raise ValueError(
                "keep_training_booster cannot work, since the start is added to the finished "
                "model; pass the result as init_model to continue"
            )
        return Run(self, params, init_model).train(train_set, num_boost_round, feval, **kwargs)


class Run:
    """One training, which takes over the parameters that LightGBM would ignore or misapply.

    LightGBM's scores begin at 0, so the start is added on their way to the loss and the metrics.
    As with `boost_from_average`, there is none if `init_score` or `init_model` gave them values.
    """

    def __init__(self, objective: Objective, params: Mapping[str, Any], init_model: Any) -> None:
        self.objective, self.settings = objective, dict(params)
        self.start = 0.0
        self.labels: tuple[Array, Array | None] | None = None

        self.previous = None if init_model is None else as_booster(init_model)
        self.record = Record(objective.xi)
        if self.previous is not None:
            self.record = objective._continued(read_record(self.previous))

        recipe.refuse_objective(pop(self.settings, OBJECTIVE_KEYS), "none")
        factor = pop(self.settings, ("scale_pos_weight",))
        self.factor = 1.0 if factor is None else float(factor)
        self.balance = str(pop(self.settings, _UNBALANCE_KEYS)).lower() in ("true", "+")
        if self.balance and self.factor != 1:
            raise ValueError("is_unbalance and scale_pos_weight are both set; choose one")
        self.dart = any(str(self.settings.get(key)).lower() == "dart" for key in _BOOSTING_KEYS)
        names = as_list(pop(self.settings, METRIC_KEYS)) or [METRIC]
        self.metrics = dict(find_metric(name) for name in names if name not in _NO_METRIC)

    def result(self, title: str, function: Any, scores: Array, data: lgb.Dataset) -> _Result:
        if title == METRIC:
            return self.objective.metric(scores, data)
        (y, weights), p = labels_of(data), self.objective._loss.probability(scores)
        return title, float(function(y, p, sample_weight=weights)), title in HIGHER_IS_BETTER

    def newton_terms(self, scores: Array, data: lgb.Dataset) -> Pair:
        # Only now is the dataset certain to be constructed, and so to have its labels.
        if self.labels is None:
            y, weights = labels_of(data)
            if self.balance:
                positives = int(np.count_nonzero(y == 1))
                self.factor = max(y.size - positives, 1) / max(positives, 1)
            self.labels = y, recipe.scale_positives(y, weights, self.factor)
            if not scores.any():
                self.start = self.objective.start(*self.labels)
        return self.objective._newton_terms(scores + self.start, *self.labels)

    def train(self, train_set: lgb.Dataset, rounds: int, feval: Any, **kwargs: Any) -> lgb.Booster:
        if self.dart and any(data is train_set for data in as_list(kwargs.get("valid_sets"))):
            raise ValueError(
                "with dart, reading the training scores for a metric drops trees, and LightGBM "
                "then returns a damaged model; put a second Dataset of those rows in valid_sets"
            )
        kwargs["callbacks"] = [*(kwargs.get("callbacks") or ()), SkipObjectiveReset()]
        functions = as_list(feval)

        def evaluate(scores: Array, data: lgb.Dataset) -> list[_Result]:
            scores = scores + self.start
            results = [self.result(*metric, scores, data) for metric in self.metrics.items()]
            for function in functions:
                results += as_results(function(self.objective._loss.probability(scores), data))
            return results

        # LightGBM would copy a bound method, and the start would be set on the copy.
        own = {"objective": lambda scores, data: self.newton_terms(scores, data), "metric": "None"}
        # Writing reloads the model, so LightGBM need not.
        booster = lgb.train(
            self.settings | own,
            train_set,
            rounds,
            feval=evaluate,
            init_model=self.previous,
            keep_training_booster=True,
            **kwargs,
        )
        return finished(booster, self.start, self.record, booster.best_iteration).free_dataset()


def predict(booster: lgb.Booster, data: Any, **kwargs: Any) -> Array:
    """The probability of a positive for each row. Other arguments go to `Booster.predict`."""
    objective = Objective.from_booster(booster)
    return objective._probability(booster.predict(data, raw_score=True, **kwargs))
