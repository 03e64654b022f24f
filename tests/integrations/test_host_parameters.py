"""A parameter that changes the host's logistic model changes ours, or is named in a warning."""

import warnings

import numpy as np
import pytest
from sklearn.datasets import make_classification

X, Y = make_classification(500, 6, n_informative=4, weights=[0.8], random_state=0)
X[:, 5] = np.digitize(X[:, 0] + X[:, 1], np.linspace(-3, 3, 7))
X[::7, 2], X[::5, 3] = np.nan, 0
# Two groups of 100 rows, with 5 and 30 positives.
GROUPS = np.repeat([0.0, 1.0], 100)[:, None], np.r_[np.arange(100) < 5, np.arange(100) < 30] * 1

# Each entry has two dicts: the settings under which some parameters matter, and a value to try for
# each of those parameters.
LIGHTGBM = [
    (
        {},
        {
            "boosting_type": "dart",
            "data_sample_strategy": "goss",
            "num_iterations": 3,
            "learning_rate": 0.2,
            "num_leaves": 3,
            "max_depth": 2,
            "min_data_in_leaf": 60,
            "min_sum_hessian_in_leaf": 20,
            "feature_fraction": 0.5,
            "feature_fraction_bynode": 0.5,
            "extra_trees": True,
            "max_delta_step": 0.1,
            "lambda_l1": 1,
            "lambda_l2": 1,
            "min_gain_to_split": 5,
            "monotone_constraints": [1] * 6,
            "feature_contri": [0.1, 0.1, 1, 1, 1, 1],
            "cegb_penalty_split": 0.01,
            "cegb_penalty_feature_lazy": [0.01] * 6,
            "cegb_penalty_feature_coupled": [50] * 6,
            "path_smooth": 10,
            "interaction_constraints": [[0, 1], [2, 3]],
            "use_quantized_grad": True,
            "linear_tree": True,
            "max_bin": 8,
            "max_bin_by_feature": [8] * 6,
            "min_data_in_bin": 40,
            "bin_construct_sample_cnt": 100,
            "use_missing": False,
            "zero_as_missing": True,
            "is_unbalance": True,
            "scale_pos_weight": 2,
            "boost_from_average": False,
            "sigmoid": 2,
        },
    ),
    (
        {"bagging_freq": 1},
        {"bagging_fraction": 0.5, "pos_bagging_fraction": 0.5, "neg_subsample": 0.5},
    ),
    ({"bagging_freq": 1, "bagging_fraction": 0.5}, {"bagging_freq": 3, "bagging_seed": 9}),
    (
        {"bagging_freq": 1, "neg_bagging_fraction": 0.5},
        {"bagging_freq": 3, "bagging_seed": 9, "random_state": 9},
    ),
    ({"data_sample_strategy": "goss"}, {"top_rate": 0.4, "other_rate": 0.3}),
    (
        {"boosting_type": "dart", "drop_rate": 0.5},
        {"max_drop": 1, "skip_drop": 0, "xgboost_dart_mode": True, "drop_seed": 9},
    ),
    ({"linear_tree": True}, {"linear_lambda": 5}),
    ({"monotone_constraints": [1, -1, 1, -1, 0, 0]}, {"monotone_penalty": 2}),
    (
        {"use_quantized_grad": True},
        {"num_grad_quant_bins": 16, "quant_train_renew_leaf": True, "stochastic_rounding": False},
    ),
    ({"pred_early_stop_freq": 1, "pred_early_stop_margin": 1}, {"pred_early_stop": True}),
]
XGBOOST = [
    (
        {},
        {
            "base_score": 0.4,
            "colsample_bylevel": 0.5,
            "colsample_bynode": 0.5,
            "colsample_bytree": 0.5,
            "gamma": 2,
            "interaction_constraints": "[[0, 1], [2, 3]]",
            "learning_rate": 0.2,
            "max_bin": 8,
            "max_delta_step": 0.1,
            "max_depth": 2,
            "max_leaves": 3,
            "min_child_weight": 10,
            "missing": 3.0,
            "monotone_constraints": (1,) * 6,
            "reg_alpha": 1,
            "reg_lambda": 5,
            "scale_pos_weight": 2,
            "subsample": 0.5,
            "tree_method": "exact",
        },
    ),
    ({"subsample": 0.5}, {"random_state": 9, "num_parallel_tree": 2}),
    ({"colsample_bynode": 0.5}, {"feature_weights": [9, 1, 1, 1, 1, 9]}),
    ({"max_leaves": 5}, {"grow_policy": "lossguide"}),
]


def outcome(make, params):
    """The probabilities, and the text of the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        features = np.nan_to_num(X) if "missing" in params else X  # XGBoost takes only one code
        model = make(**{"n_estimators": 8, "learning_rate": 0.4, "n_jobs": 1} | params)
        return model.fit(features, Y).predict_proba(features), [str(w.message) for w in caught]


@pytest.mark.parametrize(("name", "table"), [("lightgbm", LIGHTGBM), ("xgboost", XGBOOST)])
def test_what_changes_the_hosts_model_changes_ours_or_warns(name, table):
    host = pytest.importorskip(name)
    ours = pytest.importorskip(f"gevcore.integrations.{name}").GEVClassifier
    stock = getattr(host, "LGBMClassifier", None) or host.XGBClassifier
    quiet = {"verbose": -1} if name == "lightgbm" else {"missing": np.nan}
    ignored = set()
    for context, values in table:
        before = [outcome(make, quiet | context)[0] for make in (stock, ours)]
        for key, value in values.items():
            params = quiet | context | {key: value}
            assert (outcome(stock, params)[0] != before[0]).any(), f"{key} tests nothing"
            found, messages = outcome(ours, params)
            warned = any(text.startswith(f"{key} has no effect") for text in messages)
            assert (found == before[1]).all() == warned, key
            ignored |= {key} if warned else set()
    assert ignored == ({"sigmoid", "pred_early_stop"} if name == "lightgbm" else set())


@pytest.fixture
def lightgbm():
    pytest.importorskip("lightgbm")
    from gevcore.integrations.lightgbm import GEVClassifier

    return lambda **params: GEVClassifier(0.25, **{"verbose": -1, "n_jobs": 1} | params)


@pytest.fixture
def xgboost():
    pytest.importorskip("xgboost")
    from gevcore.integrations.xgboost import GEVClassifier

    return lambda **params: GEVClassifier(0.25, **{"n_estimators": 3, "n_jobs": 1} | params)


@pytest.mark.parametrize(("negative", "positive"), [(0.2, 1), (1, 0.5)])
def test_bagging_by_class_gives_the_rates_in_the_bag(lightgbm, negative, positive):
    fractions = {"neg_bagging_fraction": negative, "pos_bagging_fraction": positive}
    model = lightgbm(n_estimators=300, learning_rate=0.05, bagging_freq=1, **fractions)
    model.fit(np.tile(GROUPS[0], (10, 1)), np.tile(GROUPS[1], 10))
    rates = np.array([0.05, 0.3])
    expected = rates * positive / (rates * positive + (1 - rates) * negative)
    np.testing.assert_allclose(model.predict_proba([[0], [1]])[:, 1], expected, 0.05)


def test_without_boost_from_average_scores_start_at_zero(lightgbm):
    model = lightgbm(n_estimators=1, learning_rate=1e-12, boost_from_average="false").fit(*GROUPS)
    np.testing.assert_allclose(model.predict_proba([[0]])[0, 1], np.exp(-1))


@pytest.mark.parametrize(
    ("params", "name"),
    [
        ({"alpha": 0.5}, "alpha"),
        ({"ndcg_at": [3]}, "ndcg_at"),
        ({"bagging_by_query": True}, "bagging_by_query"),
        ({"neg_bagging_fraction": 0.5}, "neg_bagging_fraction"),
        ({"pos_bagging": 0.5, "bagging_freq": 1, "boosting_type": "goss"}, "pos_bagging_fraction"),
        ({"pos_bagging": 0.5, "bagging_freq": 1, "subsample": 0.5}, "bagging_fraction"),
    ],
)
def test_lightgbm_names_what_has_no_effect(lightgbm, params, name):
    with pytest.warns(UserWarning, match=f"^{name} has no effect"):
        lightgbm(n_estimators=1, **params).fit(*GROUPS)


@pytest.mark.parametrize("params", [{"xi": 0.5}, {"pos_label": 0}, {"smoothing": "auto"}])
def test_native_lightgbm_names_the_classifiers_own_parameters(lightgbm, params):
    import lightgbm as lgb

    from gevcore.integrations.lightgbm import Objective

    settings = lightgbm().get_params()
    assert settings["objective"] is None
    settings = {key: value for key, value in settings.items() if key != "n_estimators"}
    Objective(0.25).train(settings, lgb.Dataset(*GROUPS), 1)
    with pytest.warns(UserWarning, match=f"^{next(iter(params))} has no effect outside"):
        Objective(0.25).train(settings | params, lgb.Dataset(*GROUPS), 1)


def test_prediction_cannot_stop_early_and_defaults_are_no_warning(lightgbm):
    model = lightgbm(n_estimators=1, sigmoid=1.0, pred_early_stop=False).fit(*GROUPS)
    for method in (model.predict, model.predict_proba, model.decision_function):
        with pytest.warns(UserWarning, match="pred_early_stop has no effect"):
            method([[0]], pred_early_stop=True)


def test_settings_that_cannot_work_are_named(lightgbm, xgboost):
    for model, message in [
        (lightgbm(num_classes=2), "num_class is 2"),
        (lightgbm(neg_bagging_fraction=0), "neg_bagging_fraction must"),
        (xgboost(num_class=2), "num_class is 2"),
        (xgboost(num_target=2), "num_target is 2"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.fit(*GROUPS)


@pytest.mark.parametrize("params", [{"boost_from_average": False}, {"huber_slope": 2}])
def test_xgboost_names_what_has_no_effect(xgboost, params):
    with pytest.warns(UserWarning, match=next(iter(params))):
        xgboost(**params).fit(*GROUPS)


def test_lightgbm_counts_rows_by_hessian_so_only_min_child_weight_is_a_bound(lightgbm):
    x = np.arange(3000.0)[:, None]
    y = (x[:, 0] < 4) | (x[:, 0] % 600 == 300)

    def smallest_leaf(**params):
        model = lightgbm(n_estimators=1, max_bin=1000, min_data_in_bin=1, **params).fit(x, y)
        return np.bincount(model.predict(x, pred_leaf=True).ravel()).min()

    assert smallest_leaf(min_child_samples=20) < 20 <= smallest_leaf(min_child_weight=20)


def test_xgboosts_metrics_get_their_parameters(xgboost):
    model = xgboost(eval_metric=["mphe", "mae"], huber_slope=0.1)
    model.fit(*GROUPS, eval_set=[GROUPS], verbose=False)
    errors = model.predict_proba(GROUPS[0])[:, 1] - GROUPS[1]
    expected = np.mean(0.01 * (np.sqrt(1 + (errors / 0.1) ** 2) - 1))
    np.testing.assert_allclose(model.evals_result()["validation_0"]["mphe"][-1], expected, 1e-5)
