"""The metrics of an evaluation set: XGBoost's own at probabilities, and their log."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import xgboost as xgb

from gevcore._boosting.metrics import as_results
from gevcore._inputs import Array

# A metric of XGBoost's native form, which gives a name and a value, or a list of them.
Metric = Callable[[Array, xgb.DMatrix], Any]
BoundMetric = Callable[[Array], Any]

# The metrics that average over queries, and take a weight for each. The rest take one for each row.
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
    """One of XGBoost's own metrics, at given probabilities.

    A booster with no trees predicts its data's base margin, so it scores whatever is put there.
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
    """Logs one data set's metrics of raw scores, ahead of the callbacks that read them.

    XGBoost rounds a `custom_metric` to six decimals, which leaves a rare class's loss too few
    digits for early stopping, so these go to the log directly.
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
