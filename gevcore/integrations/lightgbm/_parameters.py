"""The parameters that LightGBM ignores under a custom objective: we apply them, or warn."""

from typing import Any

import numpy as np

from gevcore._boosting import recipe
from gevcore._boosting.targets import Targets

from ._compat import aliases, boosters_of

_PREDICTION = {"pred_early_stop": False, "pred_early_stop_freq": 10, "pred_early_stop_margin": 10}
# The parameters that have no effect, with their defaults. Passing the default gives no warning.
_NO_EFFECT: dict[str, Any] = _PREDICTION | {
    "sigmoid": 1,
    "bagging_by_query": False,
    "refit_decay_rate": 0.9,
    # The rest belong to other objectives and their metrics.
    "alpha": 0.9,
    "fair_c": 1,
    "reg_sqrt": False,
    "poisson_max_delta_step": 0.7,
    "tweedie_variance_power": 1.5,
    "objective_seed": 5,
    "label_gain": [],
    "lambdarank_norm": True,
    "lambdarank_truncation_level": 30,
    "lambdarank_position_bias_regularization": 0,
    "eval_at": [],
    "multi_error_top_k": 1,
    "auc_mu_weights": [],
}


def get(settings: dict[str, Any], name: str, default: Any = None) -> Any:
    """A parameter's value under the first of its aliases that is set."""
    values = (settings.get(key) for key in aliases(name))
    return next((value for value in values if value is not None), default)


def pop(settings: dict[str, Any], name: str, default: Any = None) -> Any:
    """A parameter's value, as from `get`. It is removed from the settings under every alias."""
    value = get(settings, name, default)
    for key in aliases(name):
        settings.pop(key, None)
    return value


def _drop(
    settings: dict[str, Any], defaults: dict[str, Any], reason: str = "under the GEV objective"
) -> None:
    for name, default in defaults.items():
        for key in aliases(name):
            value = settings.pop(key, None)
            if value is not None and not np.array_equal(value, default):
                recipe.warn_of_no_effect(key, reason)


def drop_useless(settings: dict[str, Any], xi: float) -> None:
    recipe.refuse_several_scores("num_class", pop(settings, "num_class"))
    _drop(settings, _NO_EFFECT)
    of_classifier = {"xi": xi, "pos_label": 1, "smoothing": 0, "class_weight": None}
    _drop(settings, of_classifier, "outside GEVClassifier")


def drop_useless_in_prediction(settings: dict[str, Any]) -> None:
    _drop(settings, _PREDICTION)


def uses(settings: dict[str, Any], name: str, choice: str) -> bool:
    return str(get(settings, name)).lower() == choice


class ClassBagging:
    """Applies `pos_bagging_fraction` and `neg_bagging_fraction`. A row left out has weight 0."""

    def __init__(self, settings: dict[str, Any]) -> None:
        names = "neg_bagging_fraction", "pos_bagging_fraction"
        self.fractions = {name: float(pop(settings, name, 1)) for name in names}
        self.period, self.round = int(get(settings, "bagging_freq", 0)), 0
        goss = uses(settings, "boosting", "goss") or uses(settings, "data_sample_strategy", "goss")
        for name, fraction in self.fractions.items():
            if not 0 < fraction <= 1:
                raise ValueError(f"{name} must lie in (0, 1], got {fraction}")
            if fraction < 1 and (goss or self.period <= 0):
                recipe.warn_of_no_effect(name, "with goss" if goss else "without bagging_freq")
        self.active = min(self.fractions.values()) < 1 and self.period > 0 and not goss
        # As in LightGBM, these take the place of bagging_fraction.
        if self.active and float(pop(settings, "bagging_fraction", 1)) < 1:
            recipe.warn_of_no_effect("bagging_fraction", "beside a fraction for one class")
        seed = get(settings, "bagging_seed", get(settings, "seed", 0))
        self.random = np.random.default_rng(int(seed) % 2**32)

    def next_round(self, targets: Targets) -> Targets:
        """The targets of the next round. Each part of a soft label is kept at its class's rate."""
        if not self.active:
            return targets
        if self.round % self.period == 0:
            draws = self.random.random(len(targets.y))
            self.bagged = targets.scaled(*(draws < each for each in self.fractions.values()))
        self.round += 1
        return self.bagged


class ClassBalance:
    """The parameters that depend on the classes. It takes them out of LightGBM's settings."""

    def __init__(self, settings: dict[str, Any]) -> None:
        given = dict(settings)
        self.factor = float(pop(settings, "scale_pos_weight", 1))
        self.is_unbalance = recipe.is_true(pop(settings, "is_unbalance"))
        if self.is_unbalance and self.factor != 1:
            raise ValueError("is_unbalance and scale_pos_weight are both set; choose one")
        self.from_average = recipe.is_true(pop(settings, "boost_from_average", True))
        self.bagging = ClassBagging(settings)
        self.taken = {key: value for key, value in given.items() if key not in settings}

    def weighted(self, targets: Targets) -> Targets:
        """The targets under `scale_pos_weight` or `is_unbalance`."""
        return targets.scale_positives(targets.imbalance() if self.is_unbalance else self.factor)


def class_weights_in(settings: dict[str, Any]) -> list[str]:
    """The names of the parameters that these settings use to weight one class."""
    numbers = "scale_pos_weight", "pos_bagging_fraction", "neg_bagging_fraction"
    names = [name for name in numbers if float(get(settings, name, 1)) != 1]
    names += ["is_unbalance"] * recipe.is_true(get(settings, "is_unbalance"))
    return names + ["class_weight"] * bool(settings.get("class_weight"))


class ReseedDart:
    """A callback that makes `drop_seed` decide which trees are dropped.

    When a custom objective first reads the scores, an uninitialised flag in LightGBM decides
    whether dart draws a random number. So this reads the scores before the first round, and then
    resets the parameters, which seeds dart again.
    """

    before_iteration = True

    def __call__(self, env: Any) -> None:
        for booster in boosters_of(env) if env.iteration == env.begin_iteration else ():
            # With no feature to split there is no tree to drop, and a reset would be an error.
            if any(map(booster.train_set.feature_num_bin, range(booster.num_feature()))):
                booster.eval_train(lambda scores, data: [])
                booster.reset_parameter({"objective": "none"})
