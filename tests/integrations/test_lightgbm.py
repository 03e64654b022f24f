"""LightGBM's traps, each shown in the plain host and then avoided, and its native interface."""

import copy
import pickle

import numpy as np
import pytest
from scipy.stats import genextreme
from sklearn.datasets import make_classification
from sklearn.metrics import average_precision_score, brier_score_loss

from gevcore import FenchelYoungLoss

lgb = pytest.importorskip("lightgbm")

from gevcore.integrations.lightgbm import GEVClassifier, Objective, predict  # noqa: E402

X, Y = make_classification(1500, 6, weights=[0.96], random_state=2)
OBJECTIVE = Objective(0.25)
START = genextreme.ppf(Y.mean(), -0.25)
PARAMS = {"num_leaves": 7, "num_threads": 1, "verbose": -1}
SETTINGS = {"num_leaves": 7, "n_jobs": 1, "verbose": -1, "n_estimators": 10}


def started(**fields):
    return lgb.Dataset(X, Y, init_score=np.full(len(Y), START), **fields)


def by_hand(data, objective=OBJECTIVE, params=None, **kwargs):
    return lgb.train(PARAMS | {"objective": objective} | (params or {}), data, 10, **kwargs)


def train(params=None, rounds=10, **kwargs):
    return OBJECTIVE.train(PARAMS | (params or {}), lgb.Dataset(X, Y), rounds, **kwargs)


def unweighted(y, scores):
    residual = genextreme.cdf(scores, -0.25) - y
    return residual, np.abs(residual)


def test_predict_omits_init_score_until_the_booster_is_finished():
    booster = by_hand(started())
    expected = genextreme.cdf(booster.predict(X) + START, -0.25)
    with pytest.raises(ValueError, match=r"Objective\.finish"):
        predict(booster, X)
    assert OBJECTIVE.finish(booster, START) is booster
    for each in (booster, train()):
        np.testing.assert_allclose(predict(each, X), expected, 1e-9)
    with pytest.raises(ValueError, match="finished already"):
        OBJECTIVE.finish(booster, START)


def test_scores_arrive_as_float64_zeros_whatever_boost_from_average_says():
    seen = []

    def spy(scores, data):
        seen.append(scores.copy())
        return OBJECTIVE(scores, data)

    with pytest.warns(UserWarning, match="set init_score from Objective.start"):
        by_hand(lgb.Dataset(X, Y), spy, {"boost_from_average": True})
    np.testing.assert_array_equal(seen[0], np.zeros(len(Y)), strict=True)


def test_a_start_outside_the_support_learns_nothing_even_with_the_guard():
    outside = lgb.Dataset(X, Y, init_score=np.full(len(Y), -5.0))
    assert np.ptp(by_hand(outside).predict(X)) == 0
    assert average_precision_score(Y, predict(train(), X)) > 5 * Y.mean()


def test_one_nan_hessian_ruins_the_model_with_no_error():
    def spoiled(scores, data):
        gradient, hessian = OBJECTIVE(scores, data)
        return gradient, np.r_[np.nan, hessian[1:]]

    assert not np.ptp(by_hand(started(), spoiled).predict(X)) > 0


def test_a_given_init_score_replaces_the_start_and_stays_out_of_the_model():
    booster = OBJECTIVE.train(PARAMS, started(), 10)
    np.testing.assert_allclose(booster.predict(X) + START, train().predict(X), atol=1e-12)


def test_the_host_applies_neither_weights_nor_is_unbalance():
    def native(scores, data):
        return unweighted(data.get_label(), scores)

    weights = np.where(Y, np.sum(1 - Y) / np.sum(Y), 1)
    ignored = by_hand(started(weight=weights), native, {"is_unbalance": True})
    np.testing.assert_array_equal(ignored.predict(X), by_hand(started(), native).predict(X))
    weighted = OBJECTIVE.train(PARAMS, lgb.Dataset(X, Y, weight=weights), 10)
    np.testing.assert_array_equal(train({"is_unbalance": True}).predict(X), weighted.predict(X))
    assert predict(weighted, X).mean() > 4 * Y.mean()
    with pytest.raises(ValueError, match="choose one"):
        train({"is_unbalance": True, "scale_pos_weight": 2})


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")  # LightGBM 4.6
def test_the_hosts_classifier_drops_weights_and_returns_margins():
    plain = lgb.LGBMClassifier(objective=unweighted, **SETTINGS)
    with pytest.warns(UserWarning, match="Returning raw scores"):
        margins = plain.fit(X, Y).predict_proba(X)
        weighted = plain.fit(X, Y, sample_weight=Y + 1).predict_proba(X)
    assert margins.shape == Y.shape and margins.min() < 0
    np.testing.assert_array_equal(weighted, margins)


def test_class_weights_are_keyed_by_label():
    labels, weights = np.array(["no", "yes"])[Y], np.where(Y, 3.0, 1.0)
    keyed = GEVClassifier(class_weight={"yes": 3}, **SETTINGS)
    keyed.fit(X, labels, eval_X=X.copy(), eval_y=labels, eval_class_weight=[{"yes": 3}])
    weighted = GEVClassifier(**SETTINGS)
    weighted.fit(X, Y, weights, eval_set=(X.copy(), Y), eval_sample_weight={0: weights})
    assert keyed.evals_result_ == weighted.evals_result_
    balanced = GEVClassifier(class_weight="balanced", **SETTINGS | {"learning_rate": 1e-9})
    np.testing.assert_allclose(balanced.fit(X, labels).predict_proba(X), 0.5, 1e-6)


def test_the_objective_is_copied_and_an_unknown_parameter_is_not_saved():
    class Counting:
        calls = 0

        def __call__(self, scores, data):
            self.calls += 1
            return OBJECTIVE(scores, data)

    booster = by_hand(started(), counting := Counting(), {"gev_shape": 0.25})
    assert counting.calls == 0
    assert "gev_shape" not in booster.model_to_string()


def test_the_record_survives_the_plain_hosts_loading_and_saving(tmp_path):
    booster = train()
    booster.save_model(tmp_path / "first.txt")
    lgb.Booster(model_file=tmp_path / "first.txt").save_model(tmp_path / "second.txt")
    loaded = lgb.Booster(model_file=tmp_path / "second.txt")
    assert "gevcore" not in loaded.params and loaded.params["num_leaves"] == 7
    for each in (loaded, copy.deepcopy(booster)):
        assert Objective.from_booster(each) == OBJECTIVE
        np.testing.assert_array_equal(predict(each, X), predict(booster, X))


def test_the_hosts_metrics_see_margins_and_ours_see_probabilities():
    def brier(p, data):
        return "brier", brier_score_loss(data.get_label(), p), False

    data, record = started(), lgb.record_evaluation
    plain = by_hand(data, params={"metric": "l2"}, valid_sets=[data], callbacks=[record(log := {})])
    assert log["training"]["l2"][-1] == pytest.approx(
        np.mean((plain.predict(X) + START - Y) ** 2), rel=1e-6, abs=0
    )
    watch = {"valid_sets": [lgb.Dataset(X, Y)], "callbacks": [record(log)], "feval": brier}
    p = predict(train({"metric": "mse, average_precision"}, **watch), X)
    expected = {"l2": brier_score_loss(Y, p), "average_precision": average_precision_score(Y, p)}
    final = {name: values[-1] for name, values in log["valid_0"].items()}
    assert final == pytest.approx(expected | {"brier": expected["l2"]}, rel=1e-6, abs=0)
    with pytest.raises(ValueError, match="'ndcg' is not supported"):
        train({"metric": "ndcg"})


def test_eval_metric_comes_first_and_its_functions_get_probabilities_and_weights():
    def brier(y, p, weights):
        return "brier", brier_score_loss(y, p, sample_weight=weights), False

    model = GEVClassifier(**SETTINGS).fit(
        X,
        Y + 5,
        eval_X=(X, X[:500]),
        eval_y=(Y + 5, Y[:500] + 5),
        eval_names=["all", "some"],
        eval_sample_weight=[None, Y[:500] + 1],
        eval_metric=[brier, "auc"],
        callbacks=[lgb.early_stopping(20, first_metric_only=True, verbose=False)],
    )
    log = model.evals_result_["some"]
    assert list(log) == ["auc", "fenchel_young", "brier"]
    assert model.n_estimators_ == model.best_iteration_ <= 10
    expected = brier(Y[:500], model.predict_proba(X[:500])[:, 1], Y[:500] + 1)[1]
    assert model.best_score_["some"]["brier"] == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    "params",
    [
        {"linear_tree": True},
        {"boosting": "dart", "drop_rate": 0.5, "skip_drop": 0},
        {"data_sample_strategy": "goss"},
        {"min_gain_to_split": 1e9},
    ],
)
def test_the_start_reaches_every_kind_of_first_tree(params):
    gappy = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)
    data, again = lgb.Dataset(gappy, Y), lgb.Dataset(gappy, Y)
    booster = OBJECTIVE.train(PARAMS | params, data, 10, valid_sets=[again])
    loss = FenchelYoungLoss(0.25).mean_loss(booster.predict(gappy), Y)
    assert booster.best_score["valid_0"]["fenchel_young"] == pytest.approx(loss, rel=1e-6, abs=0)


def test_watching_the_training_set_does_not_damage_a_dart_model():
    dart = {"boosting_type": "dart", "drop_rate": 0.5, "skip_drop": 0}
    data = started()
    damaged = by_hand(data, params=dart, valid_sets=[data], feval=OBJECTIVE.metric)
    sound = by_hand(started(), params=dart)
    assert not np.allclose(damaged.predict(X), sound.predict(X), atol=1e-8)
    with pytest.raises(ValueError, match="second Dataset"):
        OBJECTIVE.train(PARAMS | dart, data, valid_sets=[data])
    watched = GEVClassifier(**SETTINGS | dart).fit(X, Y, eval_set=[(X, Y)])
    unwatched = GEVClassifier(**SETTINGS | dart).fit(X, Y)
    np.testing.assert_array_equal(watched.predict_proba(X), unwatched.predict_proba(X))


@pytest.mark.slow
def test_dart_does_not_depend_on_what_the_heap_held(run_python):
    script = """
import lightgbm as lgb, numpy as np
from gevcore.integrations.lightgbm import Objective
X = np.random.default_rng(0).normal(size=(500, 3))
y, objective = X.sum(axis=1) > 2, Objective(0.25)
params = {"boosting": "dart", "drop_rate": 0.5, "skip_drop": 0, "num_threads": 1, "verbose": -1}
first = objective.train(params, lgb.Dataset(X, y), 10)
continued = objective.train(params, lgb.Dataset(X, y), 10, init_model=first)
print(continued.predict(X[:3]), objective.cv(params, lgb.Dataset(X, y), 10, nfold=2))
"""
    # glibc fills new memory with the complement of this byte: zeros, and then ones.
    tunables = "glibc.malloc.tcache_count=0:glibc.malloc.perturb="
    zeros, ones = (
        run_python("-c", script, GLIBC_TUNABLES=tunables + byte).stdout for byte in ("255", "254")
    )
    assert "fenchel_young-mean" in zeros
    assert zeros == ones


def test_contributions_leaves_and_the_decision_function():
    model = GEVClassifier(0.25, **SETTINGS).fit(X, Y)
    scores = model.predict(X, True)
    np.testing.assert_allclose(model.predict(X, pred_contrib=True).sum(axis=1), scores, atol=1e-12)
    assert model.predict(X, pred_leaf=True).shape == (len(Y), 10)
    np.testing.assert_allclose(model.decision_function(X), scores - genextreme.ppf(0.5, -0.25))
    short = GEVClassifier(0.25, **SETTINGS | {"n_estimators": 3}).fit(X, Y)
    np.testing.assert_array_equal(model.predict_proba(X, num_iteration=3), short.predict_proba(X))


@pytest.mark.parametrize("rows", [X[:30], np.zeros((300, 2))], ids=["few rows", "constant"])
@pytest.mark.parametrize("boosting", ["gbdt", "dart"])
def test_data_with_no_split_gives_the_base_rate(rows, boosting):
    y = np.arange(len(rows)) % 10 == 0
    model = GEVClassifier(boosting_type=boosting, **SETTINGS).fit(rows, y)
    np.testing.assert_allclose(model.predict_proba(rows)[:, 1], 0.1)


def test_a_dataset_may_be_a_file_and_is_left_reusable(tmp_path):
    lgb.Dataset(X, Y, params=PARAMS).save_binary(tmp_path / "data.bin")
    data = lgb.Dataset(tmp_path / "data.bin")
    for _ in range(2):
        np.testing.assert_array_equal(
            OBJECTIVE.train(PARAMS, data, 10).predict(X), train().predict(X)
        )
    assert data.get_init_score() is None
    with pytest.raises(ValueError, match="init_model"):
        train(keep_training_booster=True)


def test_cross_validation():
    params = PARAMS | {"objective": OBJECTIVE, "metric": "None"}
    losses = lgb.cv(params, started(), 8, nfold=3, feval=OBJECTIVE.metric)[
        "valid fenchel_young-mean"
    ]
    assert losses[-1] < losses[0] < FenchelYoungLoss(0.25).mean_loss(np.full(len(Y), START), Y)


def test_cv_trains_each_fold_as_train_does():
    halves = np.arange(0, 1500, 2), np.arange(1, 1500, 2)
    params = PARAMS | {"scale_pos_weight": 2, "neg_bagging_fraction": 0.5, "bagging_freq": 3}
    # Rounded, so that a fold has the same bins as the whole.
    coarse = X.round().clip(-1, 1)
    results = OBJECTIVE.cv(
        params,
        lgb.Dataset(coarse, Y),
        4,
        folds=[halves, halves[::-1]],
        metrics="l2",
        return_cvbooster=True,
    )
    briers = []
    for booster, rows, held in zip(
        results["cvbooster"].boosters, halves, halves[::-1], strict=True
    ):
        p = predict(OBJECTIVE.train(params, lgb.Dataset(coarse[rows], Y[rows]), 4), coarse[held])
        np.testing.assert_allclose(predict(booster, coarse[held]), p, 1e-6)
        briers.append(brier_score_loss(Y[held], p))
    assert results["valid l2-mean"][-1] == pytest.approx(np.mean(briers), rel=1e-6, abs=0)


def test_cv_on_too_few_rows_to_split():
    y = np.arange(30) % 5 == 0
    results = OBJECTIVE.cv(PARAMS, lgb.Dataset(X[:30], y), 2, nfold=3, metrics="l2")
    np.testing.assert_allclose(results["valid l2-mean"], 0.2 * 0.8)
    params = PARAMS | {"objective": OBJECTIVE, "feature_pre_filter": False}
    data = lgb.Dataset(X[:30], y, init_score=np.full(30, START))
    assert lgb.cv(params, data, 2, nfold=3, feval=OBJECTIVE.metric)


def test_refit_says_why_it_cannot_work_and_the_booster_pickles_as_the_hosts(tmp_path):
    (booster := train()).save_model(tmp_path / "model.txt")
    (loaded := GEVClassifier()).load_model(tmp_path / "model.txt")
    for each in (booster, loaded.booster_):
        with pytest.raises(lgb.basic.LightGBMError, match="cannot serve the GEV loss"):
            each.refit(X, Y)
    again = pickle.loads(pickle.dumps(booster))
    assert type(again) is lgb.Booster
    np.testing.assert_array_equal(predict(again, X), predict(booster, X))


@pytest.mark.parametrize(
    ("arguments", "weights", "score"),
    [
        ({"eval_sample_weight": [1 + 2.0 * Y]}, 1 + 2 * Y, START),
        ({"eval_class_weight": [{1: 3}]}, 1 + 2 * Y, START),
        ({"eval_init_score": [np.ones(1500)]}, None, START + 1),
        ({"eval_sample_weight": [1 + Y], "init_score": np.ones(1500)}, 1 + Y, 1),
    ],
)
def test_the_training_rows_are_evaluated_with_what_is_given_for_them(arguments, weights, score):
    model = GEVClassifier(0.25, **SETTINGS | {"learning_rate": 1e-12, "metric": "l2"})
    model.fit(X, Y, eval_X=X, eval_y=Y, **arguments)
    expected = np.average((genextreme.cdf(score, -0.25) - Y) ** 2, weights=weights)
    assert model.evals_result_["training"]["l2"][0] == pytest.approx(expected, rel=1e-6, abs=0)


def test_weights_that_are_not_in_a_list_are_not_taken_for_one():
    with pytest.raises(ValueError, match="eval_sample_weight must hold one entry"):
        GEVClassifier(**SETTINGS).fit(X, Y, eval_X=X, eval_y=Y, eval_sample_weight=1 + Y)


@pytest.mark.parametrize(
    ("labels", "weights"), [(Y * 0.7, None), (Y * 0, None), (Y * 0 + 1, None), (Y, 1 - Y)]
)
def test_metrics_of_order_take_soft_labels_and_one_class_as_the_hosts_do(labels, weights):
    def last(train, data):
        valid = lgb.Dataset(X, labels, weight=weights)
        booster = train(data, valid_sets=[valid])
        return dict(booster.best_score["valid_0"])

    params = {"metric": "auc,average_precision"}
    ours = last(lambda data, **k: OBJECTIVE.train(PARAMS | params, data, 10, **k), started())
    theirs = last(lambda data, **k: by_hand(data, params=params, **k), started())
    assert ours == pytest.approx(theirs, rel=1e-9, abs=0)
