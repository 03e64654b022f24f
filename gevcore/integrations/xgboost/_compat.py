"""Every private member of XGBoost that we touch."""

from typing import Any

import xgboost as xgb


def create_matrix(model: xgb.XGBModel, ref: xgb.DMatrix | None, **fields: Any) -> xgb.DMatrix:
    """The kind of matrix that XGBoost's `fit` would make, with the histogram bins of `ref`."""
    return model._create_dmatrix(ref, **fields)


def adopt(model: xgb.XGBModel, booster: xgb.Booster, history: dict[str, Any]) -> None:
    """Make the model a fitted one, by setting the attributes that XGBoost's properties read."""
    model._Booster = booster
    model.__dict__.pop("evals_result_", None)
    model._set_evaluation_result(history)
