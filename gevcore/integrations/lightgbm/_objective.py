"""Training and prediction through LightGBM's native interface."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, Self

import lightgbm as lgb
import numpy as np

from gevcore._boosting import recipe
from gevcore._boosting.metrics import HIGHER_IS_BETTER, METRIC, as_list, as_results, find_metric
from gevcore._boosting.record import Record
from gevcore._boosting.targets import Targets
from gevcore._inputs import Array
from gevcore._labels import in_main_memory
from gevcore._link import ClassifierLink
from gevcore._losses import Pair

from ._compat import SkipObjectiveReset
from ._model_text import BoosterSource, as_booster, finished, read_record, record_text
from ._parameters import (
    ClassBalance,
    ReseedDart,
    class_weights_in,
    drop_useless,
    drop_useless_in_prediction,
    pop,
    uses,
)

# A name, a value, and whether higher is better.
_Result = tuple[str, float, bool]

_NO_METRIC = ("none", "null", "custom", "na")


def labels_of(data: lgb.Dataset) -> tuple[Array, Array | None]:
    """The labels and weights as LightGBM holds them."""
    y, weights = data.get_label(), data.get_weight()
    return np.asarray(y), None if weights is None else np.asarray(weights)


class Objective(recipe.BaseObjective):
    """The Fenchel-Young loss, as LightGBM's `objective`.

    Usually, call `train` or `cv`. To call `lightgbm.train` or `lightgbm.cv` yourself, fill each
    dataset's `init_score` from `start`, pass `metric` as `feval`, and pass the trained booster to
    `finish`. Those two functions ignore `scale_pos_weight`, `is_unbalance` and bagging by class.

    Parameters
    ----------
    xi
        The link's shape: -2 <= xi < 1.

    Examples
    --------
    >>> import lightgbm as lgb, numpy as np
    >>> from gevcore.integrations.lightgbm import Objective, predict
    >>> X = np.repeat([[0.0], [1.0]], 100, axis=0)
    >>> y = np.r_[np.arange(100) < 5, np.arange(100) < 20]  # rates of 5% and 20%
    >>> booster = Objective(xi=0.25).train({"verbose": -1}, lgb.Dataset(X, y), 200)
    >>> print(predict(booster, X[[0, -1]]).round(2))
    [0.05 0.2 ]
    """

    def __call__(self, scores: Array, data: lgb.Dataset) -> Pair:
        """The weighted gradient and guarded Hessian at raw `scores`, for the labels of `data`."""
        recipe.require_native(data, lgb.Dataset)
        recipe.warn_if_unstarted(scores, 0.0, "init_score")
        return self._newton_terms(scores, Targets(*labels_of(data)))

    def metric(self, scores: Array, data: lgb.Dataset) -> _Result:
        """The metric's name, the weighted mean loss of `data` at raw `scores`, and False.

        False tells LightGBM that a lower value is better.
        """
        return METRIC, self._loss.mean_loss(scores, *labels_of(data)), False

    def finish(self, booster: lgb.Booster, start: float) -> lgb.Booster:
        """Add the constant `init_score` to a trained `booster`, record xi in it, and return it.

        `start` is that constant. Pass 0 if the booster continues a finished one, since that
        already includes its start.
        """
        if not np.isfinite(start):
            raise ValueError(f"start must be finite, got {start}; take it from Objective.start")
        recipe.refuse_built_in(booster.params.get("objective", "none"), "none", "custom")
        if record_text(booster) is not None:
            raise ValueError("this booster is finished already, and would gain its start twice")
        for name in class_weights_in(booster.params):
            recipe.warn_of_ignored(name, "lightgbm")
        return finished(booster, float(start), Record(ClassifierLink(self.xi)))

    @classmethod
    def from_booster(cls, booster: lgb.Booster) -> Self:
        """The objective with the xi that `booster` records. It is an error if it records none."""
        return cls(read_record(booster).link.xi)

    def train(
        self,
        params: Mapping[str, Any],
        train_set: lgb.Dataset,
        num_boost_round: int = 100,
        *,
        feval: Any = None,
        init_model: BoosterSource | None = None,
        **kwargs: Any,
    ) -> lgb.Booster:
        """`lightgbm.train` with this objective and its metric, starting from the base rate.

        The booster that it returns records xi, for `predict` to use.

        Parameters
        ----------
        params
            The booster's parameters, without `objective`.
        train_set
            The rows, with labels in [0, 1]. No dataset needs an `init_score`.
        feval
            A metric function, or a list. It is given probabilities, as those in `metric` are.
        init_model
            A model to continue, with the same xi.
        num_boost_round, **kwargs
            As in `lightgbm.train`, except that `keep_training_booster` is an error.
        """
        if kwargs.pop("keep_training_booster", False):
            raise ValueError(
                "keep_training_booster cannot work, since the start is added to the finished "
                "model; pass the result as init_model to continue"
            )
        return Run(self, params, init_model).train(train_set, num_boost_round, feval, **kwargs)

    def cv(
        self,
        params: Mapping[str, Any],
        train_set: lgb.Dataset,
        num_boost_round: int = 100,
        *,
        metrics: Any = None,
        feval: Any = None,
        init_model: BoosterSource | None = None,
        fpreproc: Any = None,
        **kwargs: Any,
    ) -> dict[str, Any]:
        """`lightgbm.cv`, with each fold trained as `train` would train it.

        `params`, `train_set`, `num_boost_round`, `feval` and `init_model` are as in `train`, and
        `metrics`, `fpreproc` and `kwargs` as in `lightgbm.cv`.
        """
        if metrics is not None:
            params = dict(params)
            pop(params, "metric")
            params["metric"] = metrics
        model, runs = Run(self, params, init_model), {}
        model.refuse_watching(kwargs.get("eval_train_metric", False))

        def begin_fold(train: lgb.Dataset, valid: lgb.Dataset, settings: dict[str, Any]) -> Any:
            # `fpreproc` may read the class weights, and set them anew for its fold.
            settings = settings | model.balance.taken
            if fpreproc:
                train, valid, settings = fpreproc(train, valid, settings)
            run = runs[train] = runs[valid] = copy.copy(model)
            run.balance = ClassBalance(settings := dict(settings))
            return train, valid, settings

        results: dict[str, Any] = lgb.cv(
            model.host_settings(lambda scores, data: runs[data].newton_terms(scores, data)),
            train_set,
            num_boost_round,
            feval=lambda scores, data: runs[data].evaluate(feval, scores, data),
            init_model=model.previous,
            fpreproc=begin_fold,
            callbacks=model.callbacks(kwargs.pop("callbacks", None)),
            **kwargs,
        )
        for booster in results["cvbooster"].boosters if "cvbooster" in results else ():
            runs[booster.train_set].finish(booster)
        return results


class Run:
    """One training run. It applies the parameters that LightGBM would ignore or misapply.

    LightGBM's scores begin at 0, so the start, F^-1(base rate), is added to them before the loss
    or a metric sees them. As with LightGBM's own objectives, no start is added if `init_score` or
    `init_model` supplies the first scores, or if `boost_from_average` is off.
    """

    def __init__(self, objective: Objective, params: Mapping[str, Any], init_model: Any) -> None:
        self.objective, self.settings = objective, dict(params)
        self.start = 0.0
        self.targets: Targets | None = None

        self.previous = None if init_model is None else as_booster(init_model)
        self.record = Record(ClassifierLink(objective.xi))
        if self.previous is not None:
            self.record = objective._continued(read_record(self.previous))

        recipe.refuse_objective(pop(self.settings, "objective"), "none")
        drop_useless(self.settings, objective.xi)
        self.balance = ClassBalance(self.settings)
        self.dart = uses(self.settings, "boosting", "dart")
        names = as_list(pop(self.settings, "metric")) or [METRIC]
        self.metrics = dict(find_metric(name) for name in names if name not in _NO_METRIC)

    def result(self, title: str, function: Any, scores: Array, data: lgb.Dataset) -> _Result:
        if title == METRIC:
            return self.objective.metric(scores, data)
        (y, weights), p = labels_of(data), self.record.link.probability(scores)
        return title, float(function(y, p, sample_weight=weights)), title in HIGHER_IS_BETTER

    def evaluate(self, feval: Any, scores: Array, data: lgb.Dataset) -> list[_Result]:
        scores = scores + self.start
        results = [self.result(*metric, scores, data) for metric in self.metrics.items()]
        for function in as_list(feval):
            results += as_results(function(self.record.link.probability(scores), data))
        return results

    def newton_terms(self, scores: Array, data: lgb.Dataset) -> Pair:
        # The labels are read in the first round, because LightGBM constructs a dataset lazily.
        if self.targets is None:
            self.targets = self.balance.weighted(Targets(*labels_of(data)))
            if self.balance.from_average and not scores.any():
                self.start = self.objective._start_for(self.targets)
        targets = self.balance.bagging.next_round(self.targets)
        return self.objective._newton_terms(scores + self.start, targets)

    def refuse_watching(self, watches_training_set: bool) -> None:
        if self.dart and watches_training_set:
            raise ValueError(
                "with dart, reading the training scores for a metric drops trees, and LightGBM "
                "then returns a damaged model; put a second Dataset of those rows in valid_sets"
            )

    def host_settings(self, objective: Callable[[Array, lgb.Dataset], Pair]) -> dict[str, Any]:
        """The parameters for LightGBM.

        `objective` must be a closure. LightGBM deep-copies its parameters, so a bound method would
        work on a copy of this run.
        """
        return self.settings | {"objective": objective, "metric": "None"}

    def callbacks(self, given: Any) -> list[Any]:
        return [*(given or ()), SkipObjectiveReset(), *([ReseedDart()] if self.dart else ())]

    def finish(self, booster: lgb.Booster) -> lgb.Booster:
        return finished(booster, self.start, self.record, booster.best_iteration).free_dataset()

    def train(self, train_set: lgb.Dataset, rounds: int, feval: Any, **kwargs: Any) -> lgb.Booster:
        self.refuse_watching(any(data is train_set for data in as_list(kwargs.get("valid_sets"))))
        kwargs["callbacks"] = self.callbacks(kwargs.get("callbacks"))
        # `keep_training_booster` stops LightGBM from reloading the model, which `finish` does.
        booster = lgb.train(
            self.host_settings(lambda scores, data: self.newton_terms(scores, data)),
            train_set,
            rounds,
            feval=lambda scores, data: self.evaluate(feval, scores, data),
            init_model=self.previous,
            keep_training_booster=True,
            **kwargs,
        )
        return self.finish(booster)


def predict(booster: lgb.Booster, data: Any, **kwargs: Any) -> Array:
    """The probability of a positive for each row.

    Parameters
    ----------
    booster
        A booster that records its xi, as those trained by `Objective` or `GEVClassifier` do.
    data, **kwargs
        As in `Booster.predict`.

    Examples
    --------
    >>> import lightgbm as lgb, numpy as np
    >>> from gevcore.integrations.lightgbm import Objective, predict
    >>> X, y = np.zeros((4, 1)), [0, 0, 0, 1]
    >>> print(predict(Objective(0.25).train({"verbose": -1}, lgb.Dataset(X, y)), X).round(2))
    [0.25 0.25 0.25 0.25]
    """
    link = read_record(booster).link
    drop_useless_in_prediction(kwargs)
    return link.probability(booster.predict(in_main_memory("data", data), raw_score=True, **kwargs))
