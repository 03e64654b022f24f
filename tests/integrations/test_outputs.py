"""The positive class and smoothing, in every classifier. Expected values come from SciPy."""

import importlib
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("sklearn")

from scipy.stats import genextreme
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import brier_score_loss

STORED = Path(__file__).parents[1] / "stored"
_rng = np.random.default_rng(0)
X = _rng.integers(-6, 7, (600, 2)) / 2
Y = (_rng.random(600) < genextreme.cdf(X @ [0.9, -0.3] - 2.5, -0.25)) * 1
FRAUD = np.array(["ok", "fraud"])[Y]
TREES = {"n_estimators": 25, "learning_rate": 0.3, "max_depth": 2, "n_jobs": 1}
KINDS = {
    "linear": ("sklearn", "GEVClassifier", {"xi": 0.5}),
    "search": ("sklearn", "GEVClassifierCV", {"xis": [0.5], "alphas": [1e-4], "cv": 2}),
    "xgboost": ("xgboost", "GEVClassifier", {"xi": 0.5, **TREES}),
    "lightgbm": ("lightgbm", "GEVClassifier", {"xi": 0.5, "verbose": -1, **TREES}),
}
boosters = pytest.mark.parametrize("kind", ["xgboost", "lightgbm"])


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def module(kind):
    pytest.importorskip(KINDS[kind][0])
    return importlib.import_module(f"gevcore.integrations.{KINDS[kind][0]}")


@pytest.fixture
def make(kind, module):
    _, name, defaults = KINDS[kind]
    return lambda **params: getattr(module, name)(**defaults | params)


def watched(kind, model, y, **arguments):
    quiet = {"verbose": False} if kind == "xgboost" else {}
    model.fit(X, y, eval_set=[(X[::2], y[::2])], **quiet, **arguments)
    (log,) = model.evals_result_.values()
    return log


@pytest.mark.parametrize("labels", [("ok", "fraud"), (1, 0), (True, False), ("a", "b")])
def test_pos_label_gives_that_class_the_link_and_keeps_the_columns_sorted(make, labels):
    model, reference = make(pos_label=labels[1]).fit(X, np.take(labels, Y)), make().fit(X, Y)
    order = np.argsort(labels)
    assert model.classes_.tolist() == sorted(labels) and model.pos_label_ == labels[1]
    np.testing.assert_array_equal(model.predict_proba(X), reference.predict_proba(X)[:, order])
    np.testing.assert_array_equal(model.predict(X), np.take(labels, reference.predict(X)))
    sign = 1 if order[1] else -1
    np.testing.assert_array_equal(model.decision_function(X), sign * reference.decision_function(X))


def test_a_majority_that_sorts_last_is_a_warning_unless_it_is_meant(make):
    with pytest.warns(UserWarning, match="pass pos_label='fraud'") as caught:
        assert make().fit(X, FRAUD).pos_label_ == "ok"
    assert [each.filename for each in caught] == [__file__]
    make(pos_label="ok").fit(X, FRAUD)
    for y in (1 - Y, 1 - 2.0 * Y, Y == 0, Y + 1):
        make().fit(X, y)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"pos_label": "1"}, r"pos_label is '1', but y has \[0, 1\]"),
        ({"pos_label": [1]}, "pos_label is"),
        *[({"smoothing": bad}, "smoothing must") for bad in (-0.1, 2, np.nan, "yes", True, None)],
    ],
)
def test_bad_settings_are_named(make, params, message):
    with pytest.raises(ValueError, match=message):
        make(**params).fit(X, Y)


@pytest.mark.parametrize("smoothing", ["auto", 0.3, 0.9])
def test_every_output_agrees_with_the_smoothing(make, smoothing):
    plain = make().fit(X, Y).predict_proba(X)
    model = make(pos_label="fraud", smoothing=smoothing)
    with pytest.raises(NotFittedError):
        _ = model.smoothing_
    weight = 1 / (Y.sum() + 1) if smoothing == "auto" else smoothing
    expected = (1 - weight) * plain[:, ::-1] + weight * np.array([Y.mean(), 1 - Y.mean()])
    assert plain.min() < 1e-6 < weight * Y.mean()
    for each in (model.fit(X, FRAUD), pickle.loads(pickle.dumps(model)).set_params(smoothing=0)):
        np.testing.assert_allclose(each.predict_proba(X), expected, 1e-14)
        np.testing.assert_allclose([each.smoothing_, each.floor_], [weight, weight * Y.mean()])
        np.testing.assert_array_equal(each.predict(X) == "ok", expected[:, 1] > 0.5)
        decision = each.decision_function(X)
        np.testing.assert_array_equal(decision > 0, expected[:, 1] > 0.5)
        assert np.ptp(decision) > 0 and (np.diff(expected[decision.argsort(), 1]) > -1e-15).all()
        if hasattr(each, "predict_log_proba"):
            np.testing.assert_allclose(each.predict_log_proba(X), np.log(expected), 0, 1e-14)
    if smoothing == 0.3:
        assert (model.predict(X) == "fraud").sum() < (plain[:, 1] > 0.5).sum()


def test_automatic_smoothing_counts_repeats_but_not_class_weights_or_tiny_weights(make, kind):
    def fitted(weights, **params):
        model = make(smoothing="auto", **params).fit(X, Y, sample_weight=weights)
        return model.smoothing_, model.floor_ / model.smoothing_

    counts = np.arange(600) % 4
    rate, tripled = (np.average(Y, weights=counts * (1 + k * Y)) for k in (0, 2))
    np.testing.assert_allclose(fitted(counts), [1 / (counts @ Y + 1), rate])
    np.testing.assert_allclose(fitted(counts / 1024), [1 / (Y[counts > 0].sum() + 1), rate])
    np.testing.assert_allclose(fitted(2), [1 / (2 * Y.sum() + 1), Y.mean()])
    ways = [{"class_weight": {1: 3}}] * (kind != "xgboost")
    for params in ways + [{"scale_pos_weight": 3}] * (kind in ("xgboost", "lightgbm")):
        np.testing.assert_allclose(fitted(counts, **params), [1 / (counts @ Y + 1), tripled])


@boosters
def test_weights_metrics_and_early_stopping_follow_the_positive_class(make, kind):
    params = {"scale_pos_weight": 3, "smoothing": 0.2, "early_stopping_rounds": 2}
    params["eval_metric" if kind == "xgboost" else "metric"] = ["fenchel_young", "rmse"]
    model = make(pos_label="fraud", **params)
    log = watched(kind, model, FRAUD)
    assert log == watched(kind, make(**params), Y)
    brier = brier_score_loss(Y[::2], model.predict_proba(X[::2])[:, 0])
    assert np.abs(np.square(log["rmse"]) / brier - 1).min() < 1e-5


@boosters
@pytest.mark.parametrize("smoothing", ["auto", 0.25, np.float64(0.125), 0])
def test_both_survive_saving(make, kind, module, smoothing, tmp_path):
    model = make(pos_label="fraud", smoothing=smoothing).fit(X, FRAUD)
    model.save_model(path := tmp_path / "model.json")
    loaded = module.GEVClassifier(smoothing=0.5)
    loaded.load_model(path)
    assert (loaded.pos_label, loaded.smoothing) == ("fraud", smoothing)
    np.testing.assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))
    host = importlib.import_module(kind)
    served = module.predict(host.Booster(model_file=path), getattr(host, "DMatrix", np.array)(X))
    np.testing.assert_array_equal(served, model.predict_proba(X)[:, 0])
    # 0.1.0 would ignore the new fields, so it must refuse the format.
    assert '"format": 2' in path.read_text().replace("\\", "")
    path.write_text(path.read_text().replace("base_rate", "rate"))
    with pytest.raises(ValueError, match="damaged"):
        loaded.load_model(path)
    make().fit(X, Y).save_model(path)
    assert '"format": 1' in path.read_text().replace("\\", "")


@boosters
def test_a_model_continues_only_with_its_positive_class(make, kind):
    key = "xgb_model" if kind == "xgboost" else "init_model"
    half = make(pos_label="fraud", smoothing="auto", n_estimators=10).fit(X, FRAUD)
    rest = clone(half).fit(X, FRAUD, **{key: half})
    whole = clone(half).set_params(n_estimators=20).fit(X, FRAUD)
    np.testing.assert_allclose(rest.predict_proba(X), whole.predict_proba(X), atol=1e-6)
    with pytest.raises(ValueError, match="'fraud' as its positive class"):
        make(pos_label="ok").fit(X, FRAUD, **{key: half})
    with pytest.raises(ValueError, match="1 as its positive class"):
        make(pos_label=0).fit(X, Y, **{key: make().fit(X, Y)})


@pytest.mark.filterwarnings("ignore:(?s).*older version of XGBoost")
def test_pickles_of_the_first_release_have_the_new_parameters(make, kind):
    if KINDS[kind][0] == "sklearn":
        model = pickle.loads((STORED / f"{KINDS[kind][1]}-0.1.0.pickle").read_bytes())
    else:
        model, _ = pickle.loads((STORED / "boosting" / f"{kind}-1.pickle").read_bytes())
    params = model.get_params()
    assert set(make().get_params()) <= {*params, "verbose"}
    assert (params["pos_label"], params["smoothing"]) == (None, 0)
    assert (model.pos_label_, model.smoothing_, model.floor_) == (model.classes_[1], 0, 0)
    assert repr(model) == repr(clone(model))
    row = np.zeros((1, model.n_features_in_))
    if kind != "xgboost":
        assert (model.decision_function(row) > 0) == (model.predict_proba(row)[:, 1] > 0.5)
    fresh = clone(model.set_params(pos_label="fraud", smoothing="auto")).fit(X, FRAUD)
    np.testing.assert_array_equal(model.fit(X, FRAUD).predict_proba(X), fresh.predict_proba(X))
    assert model.floor_ > 0
    assert re.findall(rb"gevcore[\w.]*\._\w+", pickle.dumps(model)) == []


@pytest.mark.filterwarnings("ignore:(?s).*older version of XGBoost")
@pytest.mark.parametrize("kind", ["xgboost"])
def test_a_calibrator_pickled_by_the_first_release_still_gets_probabilities(module):
    stored, _ = pickle.loads((STORED / "boosting" / "xgboost-1.pickle").read_bytes())
    rows = np.random.default_rng(0).normal(size=(300, stored.n_features_in_))
    p = stored.predict_proba(rows)[:, 1]
    y = stored.classes_[(np.random.default_rng(1).random(300) < p) * 1]
    calibrated = CalibratedClassifierCV(FrozenEstimator(stored), method="isotonic").fit(rows, y)
    (calibrator,) = calibrated.calibrated_classifiers_[0].calibrators
    assert (calibrator.X_min_, calibrator.X_max_) == (p.min(), p.max())
    assert not hasattr(pickle.loads(pickle.dumps(stored)), "decision_function")
    assert hasattr(clone(stored), "decision_function")


@boosters
def test_shap_explains_raw_scores_and_refuses_other_outputs(make, kind, module, tmp_path):
    shap = pytest.importorskip("shap")
    model = make().fit(X, Y)
    raw = model.predict(X, **{"output_margin" if kind == "xgboost" else "raw_score": True})
    model.save_model(path := tmp_path / "model.json")
    (loaded := module.GEVClassifier()).load_model(path)
    booster = model.get_booster() if kind == "xgboost" else model.booster_
    for each in (model, loaded, pickle.loads(pickle.dumps(model)), booster):
        explainer = shap.TreeExplainer(each)
        total = explainer.shap_values(X).sum(axis=1) + explainer.expected_value
        np.testing.assert_allclose(total, raw, 0, 1e-5)
        for output in ("probability", "log_loss"):
            with pytest.raises(Exception, match=r"known objective|not yet supported"):
                shap.TreeExplainer(each, X[:50], model_output=output).shap_values(X[:5], Y[:5])


@pytest.mark.parametrize("kind", ["xgboost"])
def test_finishing_a_booster_keeps_its_scores_and_makes_shap_refuse_its_loss(module):
    shap, host = pytest.importorskip("shap"), importlib.import_module("xgboost")
    objective, data = module.Objective(0.5), host.DMatrix(X, Y)
    booster = host.train({"base_score": objective.start(Y)}, data, 3, obj=objective)
    scores = booster.inplace_predict(X)
    for each in (objective.finish(booster), objective.finish(booster.copy())):
        np.testing.assert_array_equal(each.inplace_predict(X), scores)
        with pytest.raises(Exception, match="known objective"):
            shap.TreeExplainer(each, X[:50], model_output="log_loss")


class OnDevice:
    """Stands in for a CuPy array, which refuses to be converted unasked."""

    __module__ = "cupy"
    __cuda_array_interface__ = None

    def __init__(self, array):
        self.get = array.copy

    def __array__(self, *args, **kwargs):
        raise TypeError("implicit conversion")


def test_cupy_arrays_are_copied_and_other_gpu_arrays_are_refused(make, kind, monkeypatch):
    expected, features = make().fit(X, Y).predict_proba(X), OnDevice(X)
    if kind == "xgboost":
        # It reads the features on the device itself, and leaves the scores there.
        features, host = X, importlib.import_module(kind).XGBClassifier
        predict = host.predict
        monkeypatch.setattr(host, "predict", lambda *a, **k: OnDevice(predict(*a, **k)))
    model = make().fit(features, OnDevice(Y))
    np.testing.assert_array_equal(model.predict_proba(features), expected)
    with pytest.raises(TypeError, match="y is on a GPU, as a Tensor"):
        model.fit(X, type("Tensor", (OnDevice,), {"__module__": "torch"})(Y))
