"""Class weights under hard, mixed and soft labels. A soft label y is y of a positive.

Expected values come from counting the two classes in each group of rows, and from SciPy.
"""

import importlib
from types import SimpleNamespace

import numpy as np
import pytest

pytest.importorskip("sklearn")

from scipy.stats import genextreme
from sklearn.metrics import average_precision_score, roc_auc_score

# Two groups of 40 rows.
X = np.repeat([[0.0], [1.0]], 40, axis=0)
LABELS = {
    "hard": np.r_[np.arange(40) < 4, np.arange(40) < 12] * 1.0,
    "mixed": np.r_[np.resize([0, 0, 0.125, 0.25], 40), np.resize([0, 1, 0.25, 0], 40)],
    "soft": np.r_[np.resize([0.0625, 0.125], 40), np.resize([0.25, 0.5], 40)],
}
WEIGHTS = np.resize([1.0, 2.0, 4.0], 80)
# LightGBM counts a leaf's rows by their Hessians, so its default of 20 could forbid the split.
LIGHTGBM = {"verbose": -1, "min_child_samples": 0}
every_kind = pytest.mark.parametrize("y", LABELS.values(), ids=LABELS)
only_lightgbm = pytest.mark.parametrize("host", ["lightgbm"], indirect=True)


@pytest.fixture(params=["xgboost", "lightgbm"])
def host(request):
    library = pytest.importorskip(request.param)
    ours = importlib.import_module(f"gevcore.integrations.{request.param}")
    if request.param == "xgboost":
        data, rows, start, params = library.DMatrix, library.DMatrix, "base_margin", {}
    else:
        data, rows, start, params = library.Dataset, np.asarray, "init_score", LIGHTGBM.copy()
    params |= {"nthread": 1, "learning_rate": 1, "reg_lambda": 0, "min_child_weight": 0}

    def train(settings, y, rounds=40, xi=0.25, **fields):
        return ours.Objective(xi).train(params | settings, data(X, y, **fields), rounds)

    def predict(booster):
        return ours.predict(booster, rows(X[[0, -1]]))

    return SimpleNamespace(
        name=request.param,
        library=library,
        ours=ours,
        params=params,
        data=data,
        rows=rows,
        start=start,
        train=train,
        predict=predict,
    )


def rates(y, factor, weights=1, groups=2):
    """The share of positives in each group, when a positive counts `factor` times."""
    positives, negatives = (
        np.reshape(weights * share, (groups, -1)).sum(axis=1) for share in (factor * y, 1 - y)
    )
    return positives / (positives + negatives)


@every_kind
@pytest.mark.parametrize(("factor", "weights", "xi"), [(5, None, 0.25), (0.5, WEIGHTS, -2)])
def test_scale_pos_weight_sets_the_start_and_the_fit(host, y, factor, weights, xi):
    settings, counts = {"scale_pos_weight": factor}, 1 if weights is None else weights
    start = host.train(settings | {"learning_rate": 1e-12}, y, 1, xi, weight=weights)
    np.testing.assert_allclose(host.predict(start), rates(y, factor, counts, 1)[0], 1e-5)
    fit = host.train(settings, y, 150, xi, weight=weights)
    np.testing.assert_allclose(host.predict(fit), rates(y, factor, counts), 2e-3)


@only_lightgbm
@pytest.mark.parametrize("y", [*LABELS.values(), LABELS["soft"] / 64], ids=[*LABELS, "under one"])
def test_is_unbalance_gives_the_classes_equal_weight(host, y):
    start = host.train({"is_unbalance": True, "learning_rate": 1e-12}, y, 1)
    np.testing.assert_allclose(host.predict(start), 0.5, 1e-6)
    fit = host.train({"is_unbalance": True}, y)
    np.testing.assert_allclose(host.predict(fit), rates(y, np.sum(1 - y) / y.sum()), 1e-4)


@only_lightgbm
@every_kind
@pytest.mark.parametrize(("negative", "positive", "factor"), [(0.25, 1, 1), (1, 0.5, 3)])
def test_bagging_keeps_each_part_of_a_label_at_its_rate(host, y, negative, positive, factor):
    settings = {"neg_bagging_fraction": negative, "pos_bagging_fraction": positive}
    settings |= {"bagging_freq": 1, "scale_pos_weight": factor, "learning_rate": 0.1}
    data = host.data(X.repeat(100, axis=0), y.repeat(100))
    booster = host.ours.Objective(0.25).train(host.params | settings, data, 150)
    np.testing.assert_allclose(host.predict(booster), rates(y, factor * positive / negative), 0.05)


@pytest.mark.parametrize(("theta", "factor"), [(20, 1e7), (25, 1e9), (33, 1e13)])
def test_a_huge_positive_weight_does_not_round_away_the_negative_part(host, theta, factor):
    """One round moves each group by -G / (H + lambda), which shows the gradient's sum G."""
    # The second group is there to give the tree a split.
    y, weights, scores = np.float32([[0.9, 1], [1, 8 / factor], [theta, 0]]).astype(float)
    positive, negative = factor * y * weights, (1 - y) * weights
    gradient = negative * genextreme.cdf(scores, 0) - positive * genextreme.sf(scores, 0)
    hessian = np.maximum((positive + negative) * genextreme.pdf(scores, 0), np.abs(gradient))
    assert factor != 1e7 or round(gradient[0], 3) == 0.081

    fields = {"weight": weights.repeat(40), host.start: scores.repeat(40)}
    booster = host.train(
        {"scale_pos_weight": factor, "reg_lambda": 4}, y.repeat(40), 1, 0, **fields
    )
    zero = {"base_margin": np.zeros(2)} if host.name == "xgboost" else {}
    steps = booster.predict(host.rows(X[[0, -1]], **zero))
    np.testing.assert_allclose(steps, -40 * gradient / (40 * hessian + 4), 1e-4)


@pytest.mark.parametrize("loss", ["fenchel_young", "canonical", "log"])
def test_a_huge_class_weight_keeps_the_negatives_in_a_linear_model(loss):
    from gevcore.integrations.sklearn import GEVClassifier

    model = GEVClassifier(0, loss, alpha=0, tol=1e-16, class_weight={1: 1e7})
    found = model.fit(X, LABELS["hard"]).predict_proba(X[[0, -1]])[:, 0]
    np.testing.assert_allclose(found, [36 / (36 + 4e7), 28 / (28 + 12e7)], 1e-7)


def test_a_bad_label_beside_soft_ones_is_named(host):
    with pytest.raises(ValueError, match=r"y\[79\] is 2"):
        host.train({"scale_pos_weight": 2}, np.r_[LABELS["soft"][:-1], 2])


def test_the_classifiers_refuse_soft_labels(host):
    with pytest.raises(ValueError, match="continuous"):
        host.ours.GEVClassifier(scale_pos_weight=2).fit(X, LABELS["soft"])


@only_lightgbm
@every_kind
def test_cv_applies_class_weights_and_fpreproc_may_change_them(host, y):
    def doubled(train, valid, settings):
        return train, valid, settings | {"scale_pos_weight": 2 * settings["scale_pos_weight"]}

    params, folds = host.params | {"scale_pos_weight": 3}, [(np.arange(80), np.arange(80))]
    for fpreproc, factor in [(None, 3), (doubled, 6)]:
        results = host.ours.Objective(0.25).cv(
            params, host.data(X, y), 40, folds=folds, fpreproc=fpreproc, return_cvbooster=True
        )
        (booster,) = results["cvbooster"].boosters
        np.testing.assert_allclose(host.predict(booster), rates(y, factor), 1e-4)


@pytest.mark.parametrize(
    ("host", "name", "value"),
    [
        ("xgboost", "scale_pos_weight", 3),
        ("lightgbm", "scale_pos_weight", 3),
        ("lightgbm", "is_unbalance", "true"),
        ("lightgbm", "pos_bagging_fraction", 0.5),
        ("lightgbm", "neg_bagging_fraction", 0.5),
        ("lightgbm", "class_weight", "balanced"),
    ],
    indirect=["host"],
)
def test_finish_names_a_class_weight_that_the_hosts_own_training_ignored(host, name, value):
    objective, params = host.ours.Objective(0.25), host.params | {name: value, "bagging_freq": 1}
    data = host.data(X, LABELS["soft"], **{host.start: np.full(80, -1.0)})
    if host.name == "xgboost":
        del params["bagging_freq"]
        arguments = [host.library.train(params, data, 1, obj=objective)]
    else:
        arguments = [host.library.train(params | {"objective": objective}, data, 1), -1.0]
    with pytest.warns(UserWarning, match=f"^{name} had no effect"):
        objective.finish(*arguments)


@pytest.mark.parametrize(
    ("host", "name", "value"),
    [
        ("lightgbm", "class_weight", "balanced"),
        ("xgboost", "class_weight", "balanced"),
        ("xgboost", "is_unbalance", True),
        ("xgboost", "pos_bagging_fraction", 0.5),
    ],
    indirect=["host"],
)
def test_native_training_names_a_class_weight_that_it_lacks(host, name, value):
    with pytest.warns(UserWarning, match=name):
        host.train({name: value}, LABELS["soft"], 1)


@every_kind
def test_metrics_read_a_soft_label_as_the_host_does_and_leave_out_the_class_weights(host, y):
    objective, data, log = host.ours.Objective(0.25), host.data(X, y, weight=WEIGHTS), {}
    params, names = host.params | {"scale_pos_weight": 4}, ["auc", "error"]
    if host.name == "xgboost":
        watch = {"evals": [(data, "training")], "evals_result": log, "verbose_eval": False}
        booster = objective.train(params | {"eval_metric": names}, data, 20, **watch)
    else:
        watch = {"valid_sets": [data], "callbacks": [host.library.record_evaluation(log)]}
        params |= {"metric": [*names, "average_precision"]}
        booster = objective.train(params, data, 20, **watch)
    # Each row as a whole number of hard rows. LightGBM takes any label above 0 for a positive.
    share = y if host.name == "xgboost" else 1.0 * (y > 0)
    counts = (16 * np.r_[WEIGHTS * (1 - share), WEIGHTS * share]).astype(int)
    hard = np.repeat([0, 1], 80).repeat(counts)
    p = np.tile(host.predict(booster).repeat(40), 2).repeat(counts)
    auc = 1 if hard.all() else roc_auc_score(hard, p)
    expected = auc, np.mean((p > 0.5) != hard), average_precision_score(hard, p)
    found = [values[-1] for values in log["training"].values()]
    np.testing.assert_allclose(found, expected[: 2 if host.name == "xgboost" else 3], 1e-6)
