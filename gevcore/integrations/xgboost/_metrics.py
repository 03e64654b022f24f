"""Evaluates XGBoost's own metrics on probabilities, and logs the metrics of each round."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import xgboost as xgb

from gevcore._boosting.metrics import as_results
from gevcore._inputs import Array

# A metric with XGBoost's native signature. It returns a name and a value, or a list of such pairs.
Metric = Callable[[Array, xgb.DMatrix], Any]
# A metric that is bound to one data set, and takes its raw scores.
BoundMetric = Callable[[Array], Any]

# These metrics average over queries, and take a weight for each query. The others weight each row.
_BY_QUERY = re.compile(r"(auc|aucpr|map|ndcg|pre)\b")
# The parameters that XGBoost's metrics read, by the start of the metric's name.
_METRIC_PARAMETERS = {"mphe": "huber_slope", "quantile": "quantile_alpha", "ndcg": "ndcg_exp_gain"}


def weights_of(data: xgb.DMatrix) -> Array | None:
    """Each row's weight. With queries, XGBoost holds one for each query."""
    weights = data.get_weight()
    if 0 < weights.size < data.num_row() and weights.size == (sizes := data.get_group()).size:
        return np.repeat(weights, sizes)
    return weights if weights.size else None


def parameters_of(metric: Any, settings: dict[str, Any]) -> dict[str, Any]:
    keys = (key for start, key in _METRIC_PARAMETERS.items() if str(metric).startswith(start))
    return {key: settings[key] for key in keys if key in settings}


def host_metric(name: str, data: xgb.DMatrix, settings: dict[str, Any]) -> Metric:
    """One of XGBoost's own metrics, as a function of probabilities.

    XGBoost evaluates its metrics only on a booster's predictions. A booster with no trees predicts
    its data's base margin, so the probabilities are put there.
    """
    booster = xgb.Booster({"eval_metric": name, "num_feature": 1, **settings})
    blank = np.full((data.num_row(), 1), np.nan, np.float32)
    fields: dict[str, Any] = {"weight": weights_of(data)}
    if _BY_QUERY.match(name) and (sizes := data.get_group()).size:
        fields = {"group": sizes, "weight": data.get_weight()}
    stand_in = xgb.DMatrix(blank, data.get_label(), nthread=settings["nthread"], **fields)

    def metric(probabilities: Array, _data: xgb.DMatrix) -> tuple[str, float]:
        stand_in.set_base_margin(probabilities)
        title, _, value = booster.eval(stand_in, "data").partition("data-")[2].rpartition(":")
        return title, float(value)

    return metric


class Evaluator(xgb.callback.TrainingCallback):
    """Logs one data set's metrics after each round. It must precede callbacks that read the log.

    XGBoost rounds a `custom_metric` to six decimals, which leaves a rare class's loss too few
    digits for early stopping, so this callback writes to the log directly.
    """

    def __init__(self, data: xgb.DMatrix, name: str, metrics: list[BoundMetric]) -> None:
        super().__init__()
        self.data, self.data_name, self.metrics = data, name, metrics

    def after_iteration(self, model: Any, epoch: int, evals_log: Any) -> bool:
        scores = model.predict(self.data, output_margin=True, validate_features=epoch == 0)
        for metric in self.metrics:
            for name, value in as_results(metric(scores)):
                evals_log.setdefault(self.data_name, {}).setdefault(name, []).append(float(value))
        return False
