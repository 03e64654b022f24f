"""Every private member of LightGBM that we touch."""

from typing import Any

import lightgbm as lgb
import numpy as np

from gevcore._boosting.recipe import OWN_PARAMETERS


def aliases(name: str) -> list[str]:
    """A parameter's names, in the order in which LightGBM prefers them."""
    return lgb.basic._ConfigAliases.get_sorted(name)


def boosters_of(env: Any) -> Any:
    """The boosters that a callback is called for: one in training, or one for each fold."""
    return env.model.boosters if isinstance(env.model, lgb.CVBooster) else [env.model]


class SkipObjectiveReset:
    """A callback that stops a booster from resetting its objective to "none".

    `lightgbm.train` has already set that. The reset is needless, and it fails when no feature can
    be split, as happens with few rows.
    """

    before_iteration = True

    def __call__(self, env: Any) -> None:
        for booster in boosters_of(env):
            booster._Booster__set_objective_to_none = True


class Classifier(lgb.LGBMClassifier):
    """The base of our classifier: an `LGBMClassifier` that LightGBM's `fit` does not train."""

    def _process_params(self, stage: str) -> dict[str, Any]:
        params = super()._process_params(stage)
        return {key: value for key, value in params.items() if key not in OWN_PARAMETERS}

    @property
    def feature_names_in_(self) -> Any:
        """The columns' names in training, if they had any. LightGBM 4.6 would make some up."""
        names = self.feature_name_
        if names == [f"Column_{k}" for k in range(len(names))]:
            raise AttributeError("feature_names_in_ needs training data with names of its own")
        return np.array(names)


def native_params(settings: dict[str, Any]) -> dict[str, Any]:
    """A classifier's parameters, translated for `lightgbm.train`."""
    return lgb.LGBMModel(objective="none", **settings)._process_params("fit")


def adopt(model: Any, booster: lgb.Booster, objective: Any, classes: Any, history: Any) -> None:
    """Make the model a fitted one, by setting the attributes that LightGBM's properties read."""
    model._Booster, model._objective = booster, objective
    model._classes, model._n_classes = classes, 2
    model._n_features = model._n_features_in = booster.num_feature()
    model._best_iteration, model._best_score = booster.best_iteration, booster.best_score
    model._evals_result, model.fitted_ = history, True
