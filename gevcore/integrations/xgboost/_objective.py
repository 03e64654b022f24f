"""Training and prediction through XGBoost's native interface."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import xgboost as xgb

from gevcore import gev
from gevcore._boosting import recipe
from gevcore._boosting.metrics import METRIC, as_list
from gevcore._boosting.record import RECORD_KEY, Record
from gevcore._boosting.targets import Targets
from gevcore._inputs import Array
from gevcore._link import ClassifierLink
from gevcore._losses import Pair

from ._metrics import BoundMetric, Evaluator, Metric, host_metric, parameters_of, weights_of

BoosterSource = xgb.Booster | xgb.XGBModel | str | os.PathLike[str] | bytearray

# A booster always names a built-in objective, even when ours supplies the gradients. This one is
# XGBoost's default. It takes base_score as a raw score, and applies no link to predictions.
_IDENTITY = "reg:squarederror"
# Our models name this one, which behaves the same in both ways. Under the default, SHAP would take
# their loss to be the squared error. It has no formula for this one, and so refuses.
_STAND_IN = "reg:pseudohubererror"


def training_targets(params: Mapping[str, Any], data: xgb.DMatrix) -> Targets:
    factor = params.get("scale_pos_weight")
    factor = 1.0 if factor is None else float(factor)
    return Targets(data.get_label(), weights_of(data)).scale_positives(factor)


def read_record(booster: xgb.Booster) -> Record:
    return Record.from_text(booster.attr(RECORD_KEY))


def as_booster(model: BoosterSource) -> xgb.Booster:
    if isinstance(model, xgb.XGBModel):
        return model.get_booster()
    return model if isinstance(model, xgb.Booster) else xgb.Booster(model_file=model)


class Objective(recipe.BaseObjective):
    """The Fenchel-Young loss, as XGBoost's `obj`.

    Usually, call `train`. To call `xgboost.train`, `xgboost.cv` or `xgboost.dask.train` yourself,
    set `base_score` from `start`, pass `metric` as `custom_metric`, and pass the trained booster
    to `finish`. Those three functions ignore `scale_pos_weight`.

    Parameters
    ----------
    xi
        The link's shape: -2 <= xi < 1.

    Examples
    --------
    >>> import numpy as np, xgboost as xgb
    >>> from gevcore.integrations.xgboost import Objective, predict
    >>> X = np.repeat([[0.0], [1.0]], 100, axis=0)
    >>> y = np.r_[np.arange(100) < 5, np.arange(100) < 20]  # rates of 5% and 20%
    >>> booster = Objective(xi=0.25).train({"max_depth": 2}, xgb.DMatrix(X, y), 100)
    >>> print(predict(booster, xgb.DMatrix(X[[0, -1]])).round(2))
    [0.05 0.2 ]
    """

    def __call__(self, scores: Array, data: xgb.DMatrix) -> Pair:
        """The weighted gradient and guarded Hessian at raw `scores`, for the labels of `data`."""
        recipe.require_native(data, xgb.DMatrix)
        recipe.warn_if_unstarted(scores, 0.5, "base_score")
        return self._newton_terms(scores.reshape(-1), Targets(data.get_label(), weights_of(data)))

    def metric(self, scores: Array, data: xgb.DMatrix) -> tuple[str, float]:
        """The metric's name, and the weighted mean loss at raw `scores` of all workers' `data`."""
        return METRIC, self._mean_loss(scores.reshape(-1), data.get_label(), weights_of(data))

    def _mean_loss(self, scores: Array, y: Array, weights: Array | None) -> float:
        if not xgb.collective.is_distributed():
            return self._loss.mean_loss(scores, y, weights)
        # XGBoost would give each worker's mean equal weight, whatever its number of rows.
        total = self._loss.loss(scores, y, weights).sum(dtype=np.float64)
        mass = y.size if weights is None else weights.sum(dtype=np.float64)
        total, mass = xgb.collective.allreduce(np.array([total, mass]), xgb.collective.Op.SUM)
        return float(total / mass)

    def finish(self, booster: xgb.Booster) -> xgb.Booster:
        """Record xi in a `booster` that was trained with this objective, and return it."""
        learner = json.loads(booster.save_config())["learner"]
        recipe.refuse_built_in(learner["objective"]["name"], _IDENTITY, _STAND_IN)
        if float(learner["objective"].get("reg_loss_param", {}).get("scale_pos_weight", 1)) != 1:
            recipe.warn_of_ignored("scale_pos_weight", "xgboost")
        if booster.attr(RECORD_KEY) is None:
            booster.set_attr(**{RECORD_KEY: Record(ClassifierLink(self.xi)).to_text()})
        self._continued(read_record(booster))
        booster.set_param("objective", _STAND_IN)
        return booster

    @classmethod
    def from_booster(cls, booster: xgb.Booster) -> Self:
        """The objective with the xi that `booster` records. It is an error if it records none."""
        return cls(read_record(booster).link.xi)

    def train(
        self,
        params: Mapping[str, Any] | Sequence[tuple[str, Any]],
        dtrain: xgb.DMatrix,
        num_boost_round: int = 10,
        *,
        evals: Sequence[tuple[xgb.DMatrix, str]] | None = None,
        custom_metric: Metric | None = None,
        xgb_model: BoosterSource | None = None,
        callbacks: Sequence[xgb.callback.TrainingCallback] | None = None,
        **kwargs: Any,
    ) -> xgb.Booster:
        """`xgboost.train` with this objective and its metric, starting from the base rate.

        The booster that it returns records xi, for `predict` to use.

        Parameters
        ----------
        params
            The booster's parameters, without `objective`. Any `base_score` is a raw score.
        dtrain
            The rows, with labels in [0, 1].
        custom_metric
            A metric function. It is given probabilities, as those in `eval_metric` are.
        xgb_model
            A model to continue, with the same xi.
        num_boost_round, evals, callbacks, **kwargs
            As in `xgboost.train`.
        """
        for data in (dtrain, *(data for data, _ in evals or ())):
            recipe.require_native(data, xgb.DMatrix)
        pairs = list(params.items() if isinstance(params, Mapping) else params)
        names = [name for key, value in pairs if key == "eval_metric" for name in as_list(value)]
        settings = {
            key: value for key, value in pairs if value is not None and key != "eval_metric"
        }
        recipe.refuse_objective(settings.get("objective"), _IDENTITY, _STAND_IN)
        for key in ("num_class", "num_target"):
            recipe.refuse_several_scores(key, settings.get(key))
        y = dtrain.get_label()
        if y.size != dtrain.num_row():
            raise ValueError(f"dtrain has {dtrain.num_row()} rows but {y.size} labels")
        targets = training_targets(settings, dtrain)
        settings.pop("scale_pos_weight", None)
        if settings.pop("boost_from_average", None) is not None:
            recipe.warn_of_no_effect("boost_from_average", "where base_score sets the start")

        record = Record(ClassifierLink(self.xi))
        if xgb_model is not None:
            xgb_model = as_booster(xgb_model)
            record = self._continued(read_record(xgb_model))
            settings.pop("base_score", None)
        elif "base_score" in settings:
            start = np.asarray(settings["base_score"], np.float64).item()
            lower, upper = gev.support(self.xi)
            if not lower < start < upper:
                raise ValueError(
                    f"base_score is {start}, outside the support ({lower}, {upper}) at "
                    f"xi={self.xi}; leave it out, or take it from Objective.start"
                )
        else:
            settings["base_score"] = self._start_for(targets)

        # `GEVClassifier` passes its own recorder, whose record has its labels and smoothing.
        recorder = next((c for c in callbacks or () if isinstance(c, Recorder)), Recorder(record))
        if not names and not recipe.is_true(settings.get("disable_default_eval_metric")):
            names = [METRIC]
        threads = {"nthread": settings.get("nthread", settings.get("n_jobs"))}
        metric_settings = {name: threads | parameters_of(name, settings) for name in names}
        for key in {key for each in metric_settings.values() for key in each} - {"nthread"}:
            del settings[key]
        # The stand-in objective has this parameter, so XGBoost would not warn that it is unused.
        if settings.pop("huber_slope", None) is not None:
            recipe.warn_of_no_effect("huber_slope", "without the metric mphe")

        def bind(metric: Any, data: xgb.DMatrix) -> BoundMetric:
            if metric == METRIC:
                y, weights = data.get_label(), weights_of(data)
                return lambda scores: (METRIC, self._mean_loss(scores, y, weights))
            if not callable(metric):
                metric = host_metric(metric, data, metric_settings[metric])
            probability = recorder.record.link.probability
            return lambda scores: metric(probability(scores).astype(scores.dtype), data)

        metrics = [*dict.fromkeys(names), *as_list(custom_metric)]
        evaluators = [
            Evaluator(data, title, [bind(metric, data) for metric in metrics])
            for data, title in evals or ()
        ]
        return xgb.train(
            settings | {"objective": _STAND_IN},
            dtrain,
            num_boost_round,
            obj=lambda scores, _: self._newton_terms(scores, targets),
            xgb_model=xgb_model,
            callbacks=[recorder, *evaluators, *(c for c in callbacks or () if c is not recorder)],
            **kwargs,
        )


class Recorder(xgb.callback.TrainingCallback):
    """Writes the record before the first round, so that checkpoints hold it too."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record

    def before_training(self, model: Any) -> Any:
        # A continued model's old best round is cleared, or `predict` would ignore the new rounds.
        model.set_attr(best_iteration=None, best_score=None, **{RECORD_KEY: self.record.to_text()})
        return model


def predict(booster: xgb.Booster, data: xgb.DMatrix, **kwargs: Any) -> Array:
    """The probability of a positive for each row, at the best round if training stopped early.

    Parameters
    ----------
    booster
        A booster that records its xi, as those trained by `Objective` or `GEVClassifier` do.
    data, **kwargs
        As in `Booster.predict`.

    Examples
    --------
    >>> import numpy as np, xgboost as xgb
    >>> from gevcore.integrations.xgboost import Objective, predict
    >>> data = xgb.DMatrix(np.zeros((4, 1)), [0, 0, 0, 1])
    >>> print(predict(Objective(0.25).train({}, data), data).round(2))
    [0.25 0.25 0.25 0.25]
    """
    link = read_record(booster).link
    if (best := booster.attr("best_iteration")) is not None:
        kwargs.setdefault("iteration_range", (0, int(best) + 1))
    return link.probability(booster.predict(data, output_margin=True, **kwargs))
