"""What holds for both boosters. Expected values come from SciPy and the plain hosts."""

import datetime
import importlib
import json
import pickle
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.stats import genextreme
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.exceptions import NotFittedError
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import check_estimator

import gevcore

STORED = Path(__file__).parents[1] / "stored" / "boosting"
XI = 0.3
ALL_X, ALL_Y = make_classification(3000, 6, n_informative=4, weights=[0.95], random_state=0)
X, Y, X_HELD, Y_HELD = ALL_X[:2000], ALL_Y[:2000], ALL_X[2000:], ALL_Y[2000:]
WEIGHTS = np.random.default_rng(0).integers(1, 5, 2000) * np.where(Y, 2.0, 1.0)
HELD_WEIGHTS = np.random.default_rng(1).integers(0, 4, 1000).astype(float)
# Weights move the hosts' bin edges, unless a feature has few values.
COARSE = (X > 0).astype(float)
NAMES = np.array(["normal", "rare"])


def xgboost_spelling(library):
    return {
        "defaults": {},
        "suffix": ".json",
        "plain": library.XGBClassifier,
        "data": lambda y, w: library.DMatrix(np.zeros((len(y), 1)), y, weight=w),
        "booster": lambda model: model.get_booster(),
        "scores": lambda model, X: model.predict(X, output_margin=True),
        "file_scores": lambda path, X: library.Booster(model_file=path).predict(library.DMatrix(X)),
        "stop": lambda rounds: {"early_stopping_rounds": rounds},
        "best": lambda model: model.best_iteration,
        "previous": "xgb_model",
        "metric": "eval_metric",
        "watch": lambda pair, w=None: {
            "eval_set": [pair],
            "sample_weight_eval_set": [w],
            "verbose": False,
        },
    }


def lightgbm_spelling(library):
    return {
        "defaults": {"verbose": -1},
        "suffix": ".txt",
        "plain": library.LGBMClassifier,
        "data": lambda y, w: library.Dataset(np.zeros((len(y), 1)), y, weight=w).construct(),
        "booster": lambda model: model.booster_,
        "scores": lambda model, X: model.predict(X, raw_score=True),
        "file_scores": lambda path, X: library.Booster(model_file=path).predict(X),
        "stop": lambda rounds: {"early_stopping_round": rounds},
        "best": lambda model: model.best_iteration_ - 1,
        "previous": "init_model",
        "metric": "metric",
        "watch": lambda pair, w=None: {"eval_set": [pair], "eval_sample_weight": [w]},
    }


@pytest.fixture(params=["xgboost", "lightgbm"])
def host(request):
    """XGBoost or LightGBM, with that library's names for the things that both have."""
    name = request.param
    spelling = xgboost_spelling if name == "xgboost" else lightgbm_spelling
    host = SimpleNamespace(name=name, **spelling(pytest.importorskip(name)))
    host.module = importlib.import_module(f"gevcore.integrations.{name}")
    host.defaults |= {"n_estimators": 12, "learning_rate": 0.3, "n_jobs": 1}
    host.make = lambda xi=XI, **params: host.module.GEVClassifier(xi, **host.defaults | params)
    return host


def positive(model, X=X_HELD):
    return model.predict_proba(X)[:, 1]


def history(model):
    (log,) = model.evals_result_.values()
    return log


def reloaded(host, model, folder):
    model.save_model(path := folder / f"model{host.suffix}")
    loaded = host.module.GEVClassifier()
    loaded.load_model(path)
    return loaded


@pytest.mark.parametrize("xi", [-2, -1.2, -1, -0.3, 0, 0.5, 0.9])
@pytest.mark.parametrize("weighted", [False, True])
def test_objective_is_the_weighted_gradient_and_the_guarded_hessian(host, xi, weighted):
    scores = np.r_[np.linspace(-6, 6, 1998), np.inf, -np.inf] + 1e-3
    weights = WEIGHTS if weighted else None
    gradient, hessian = host.module.Objective(xi)(scores, host.data(Y, weights))
    residual = genextreme.cdf(scores, -xi) - Y
    density = np.where(np.isfinite(scores), genextreme.pdf(scores.clip(-9, 9), -xi), 0)
    factor = WEIGHTS if weighted else 1
    np.testing.assert_allclose(gradient, factor * residual, 1e-10, 1e-14)
    guarded = np.maximum(density, np.abs(residual)).clip(max=1)
    np.testing.assert_allclose(hessian, factor * guarded, 1e-10, 1e-14)


def test_hessian_is_capped_where_the_density_is_unbounded(host):
    scores = np.array([0.5 - 1e-12, 0.5 - 1e-12, 0.5 - 1e-12])
    assert genextreme.pdf(scores[0], 2) > 1e5
    _, hessian = host.module.Objective(-2)(scores, host.data([0, 1, 1], [1.0, 3.0, 0.0]))
    assert hessian.tolist() == [1, 3, 0]


def test_a_nan_score_is_an_error_and_not_a_nan_hessian(host):
    with pytest.raises(ValueError, match="example 1 is NaN"):
        host.module.Objective(XI)(np.array([1.0, np.nan]), host.data([0, 1], None))


def test_start_is_the_quantile_of_the_weighted_base_rate(host):
    start = host.module.Objective(XI).start
    assert start(Y) == pytest.approx(genextreme.ppf(Y.mean(), -XI), rel=1e-6, abs=0)
    assert start(Y.mean()) == start(pd.Series(Y, dtype="boolean")) == start(Y.tolist())
    rate = (Y * WEIGHTS).sum() / WEIGHTS.sum()
    assert start(Y, pd.Series(WEIGHTS)) == pytest.approx(genextreme.ppf(rate, -XI), rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("y", "weights", "message"),
    [
        ([0, 0], None, "one class"),
        ([0, 1], [0, 1], "one class"),
        ([-1, 1], None, "-1/\\+1 labels"),
        ([0, 1], [1, -1], "non-negative"),
        ([], None, "empty"),
    ],
)
def test_start_names_bad_input(host, y, weights, message):
    with pytest.raises(ValueError, match=message):
        host.module.Objective(XI).start(y, weights)


def test_objective_is_a_value_that_pickles_under_its_public_name(host):
    objective = host.module.Objective(XI)
    stored = pickle.dumps(objective)
    assert b"_boosting" not in stored
    assert {pickle.loads(stored)} == {objective} != {host.module.Objective(0)}
    assert pickle.loads(pickle.dumps(objective.metric)).__self__ == objective
    with pytest.raises(ValueError, match="xi < 1"):
        host.module.Objective(1)


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_training_begins_at_the_base_rate(host, weights):
    model = host.make(n_estimators=1, learning_rate=1e-9).fit(X, Y, sample_weight=weights)
    np.testing.assert_allclose(positive(model), np.average(Y, weights=weights), 1e-5)


@pytest.mark.parametrize("xi", [-2, -0.5, 0, 0.5, 0.9])
def test_every_shape_learns_and_predicts_the_cdf_of_its_score(host, xi):
    model = host.make(xi, n_estimators=60, learning_rate=0.3, max_depth=3).fit(X, Y)
    probabilities = model.predict_proba(X_HELD)
    scores = host.scores(model, X_HELD).astype(float)
    expected = np.c_[genextreme.sf(scores, -xi), genextreme.cdf(scores, -xi)]
    np.testing.assert_allclose(probabilities, expected, 1e-9, 1e-280)
    np.testing.assert_array_equal(model.predict(X_HELD), expected[:, 1] > 0.5)
    assert brier_score_loss(Y_HELD, probabilities[:, 1]) < 0.75 * Y_HELD.var()


@pytest.mark.filterwarnings("ignore:X does not have valid .* but LGBMClassifier")  # LightGBM 4.6
def test_brier_score_is_near_the_logistic_objective(host):
    settings = host.defaults | host.stop(10) | {"n_estimators": 300, "learning_rate": 0.1}
    ours = host.make(0, **settings).fit(X, Y, **host.watch((X_HELD, Y_HELD)))
    rounds = host.best(ours) + 1
    plain = host.plain(**host.defaults | {"n_estimators": rounds, "learning_rate": 0.1}).fit(X, Y)
    brier = [brier_score_loss(Y_HELD, positive(model)) for model in (ours, plain)]
    assert brier[0] < 1.05 * brier[1]


def test_a_weight_counts_as_repeated_rows(host):
    settings = {"max_depth": 2, "min_child_samples": 1} if host.name == "lightgbm" else {}
    rows = np.repeat(np.arange(len(Y)), WEIGHTS.astype(int))
    weighted = host.make(**settings).fit(COARSE, Y, sample_weight=WEIGHTS)
    repeated = host.make(**settings).fit(COARSE[rows], Y[rows])
    np.testing.assert_allclose(positive(weighted, COARSE), positive(repeated, COARSE), atol=1e-5)


def test_one_number_is_a_weight_for_every_row(host):
    models = [
        host.make().fit(X, Y, sample_weight=w, **host.watch((X_HELD, Y_HELD), held))
        for w, held in [(2, 3.0), (np.full(2000, 2), np.full(1000, 3))]
    ]
    assert history(models[0]) == history(models[1])


def test_scale_pos_weight_is_applied(host):
    scaled = host.make(scale_pos_weight=4).fit(COARSE, Y, sample_weight=WEIGHTS)
    weighted = host.make().fit(COARSE, Y, sample_weight=WEIGHTS * np.where(Y, 4, 1))
    np.testing.assert_array_equal(positive(scaled, COARSE), positive(weighted, COARSE))
    with pytest.raises(ValueError, match="scale_pos_weight must be positive"):
        host.make(scale_pos_weight=0).fit(X, Y)


@pytest.mark.parametrize(
    "labels",
    [
        np.array([-1, 1]),
        np.array([False, True]),
        np.array([0.5, 2.5], np.float32),
        np.array([2**62, 2**62 + 1]),
        np.array(['a "b": [c]\nend of parameters\n', "é\\1,\t%s"]),
        np.array(["no", "yes"], object),
        np.array([b"no", b"\xff"]),
        np.array(["2020-01-01", "2021-01-01"], "datetime64[ns]"),
    ],
    ids=lambda labels: labels.dtype.name,
)
def test_any_two_labels_train_and_survive_saving(host, labels, tmp_path):
    reference = host.make().fit(X, Y, **host.watch((X_HELD, Y_HELD)))
    model = host.make().fit(X, labels[Y], **host.watch((X_HELD, labels[Y_HELD])))
    assert history(model) == history(reference)
    assert reference.predict(X).any()
    for each in (model, reloaded(host, model, tmp_path)):
        np.testing.assert_array_equal(each.classes_, labels, strict=True)
        np.testing.assert_array_equal(each.predict(X), labels[reference.predict(X)])


def test_labels_that_no_file_can_hold_still_pickle(host, tmp_path):
    labels = np.array([datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)])
    model = pickle.loads(pickle.dumps(host.make().fit(X, labels[Y])))
    assert set(model.predict(X)) == set(labels)
    with pytest.raises(ValueError, match="pickle the classifier"):
        model.save_model(tmp_path / f"model{host.suffix}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("params", "arguments", "message"),
    [
        ({}, {"y": np.zeros(2000)}, "only one class"),
        ({}, {"y": np.arange(2000) % 3}, "3 class"),
        ({}, {"y": np.where(Y, np.nan, 0)}, "missing labels"),
        ({}, {"y": np.where(Y, None, "a")}, "missing labels"),
        ({}, {"y": pd.Series(np.where(Y, None, "a"), dtype="string")}, "missing labels"),
        ({}, {"y": np.r_[Y, Y]}, "4000"),
        ({}, {"sample_weight": 1.0 - Y}, "one class"),
        ({}, {"sample_weight": -WEIGHTS}, "[wW]eights must"),
        ({}, {"sample_weight": np.where(WEIGHTS == 1, np.nan, 1)}, "[wW]eights must"),
        ({}, {"sample_weight": np.where(WEIGHTS == 1, np.inf, 1)}, "[wW]eights must|inf"),
        ({}, {"eval_set": [(X, Y + 1)]}, r"eval_set\[0\] has the label 2"),
        ({}, {"eval_set": [(X, NAMES[Y])]}, r"eval_set\[0\] has the label 'normal'"),
        ({}, {"eval_set": [(X[:2], pd.Series([pd.NA, 1], dtype=object))]}, "missing labels"),
        ({}, {"eval_set": [(X[:, :3], Y)]}, "numbers? of features"),
        ({"xi": 1.0}, {}, "xi < 1"),
        ({"objective": "binary"}, {}, "xi alone sets it"),
    ],
)
def test_bad_input_is_named_and_leaves_the_model_as_it_was(host, params, arguments, message):
    model = host.make(n_estimators=2).fit(X, NAMES[Y])
    before = model.predict_proba(X)
    model.set_params(**params)
    with pytest.raises(ValueError, match=message):
        model.fit(**{"X": X, "y": Y} | arguments)
    np.testing.assert_array_equal(model.predict_proba(X), before)
    np.testing.assert_array_equal(model.classes_, NAMES)


def test_early_stopping_follows_the_weighted_loss_and_predicts_at_its_best(host, tmp_path):
    model = host.make(n_estimators=500, learning_rate=0.3, **host.stop(5))
    model.fit(
        X, NAMES[Y], sample_weight=WEIGHTS, **host.watch((X_HELD, NAMES[Y_HELD]), HELD_WEIGHTS)
    )
    ((name, losses),) = history(model).items()
    assert name == "fenchel_young"
    assert 3 < host.best(model) == np.argmin(losses) == len(losses) - 6
    loss = gevcore.FenchelYoungLoss(XI).loss(host.scores(model, X_HELD), Y_HELD)
    assert min(losses) == pytest.approx(np.average(loss, weights=HELD_WEIGHTS), rel=3e-7, abs=0)
    loaded = reloaded(host, model, tmp_path)
    np.testing.assert_array_equal(positive(loaded), positive(model))


def test_named_metrics_see_probabilities(host):
    model = host.make(0, **{host.metric: ["logloss", "auc", "rmse", "mae", "error"]})
    model.fit(X, Y, **host.watch((X_HELD, Y_HELD), HELD_WEIGHTS))
    p, weighted = positive(model), {"sample_weight": HELD_WEIGHTS}
    expected = [
        log_loss(Y_HELD, p, **weighted),
        roc_auc_score(Y_HELD, p, **weighted),
        brier_score_loss(Y_HELD, p, **weighted) ** 0.5,
        np.average(np.abs(p - Y_HELD), weights=HELD_WEIGHTS),
        np.average((p > 0.5) != Y_HELD, weights=HELD_WEIGHTS),
    ]
    assert [values[-1] for values in history(model).values()] == pytest.approx(
        expected, rel=1e-5, abs=0
    )


def test_early_stopping_maximises_auc(host):
    model = host.make(n_estimators=200, **host.stop(3), **{host.metric: "auc"})
    model.fit(X, Y, **host.watch((X_HELD, Y_HELD)))
    assert 0 < host.best(model) == np.argmax(history(model)["auc"])


def test_training_continues_from_a_model_or_its_file(host, tmp_path):
    whole = host.make().fit(X, NAMES[Y])
    half = host.make(n_estimators=6).fit(X, NAMES[Y])
    half.save_model(path := tmp_path / f"model{host.suffix}")
    for previous in (half, host.booster(half), path):
        rest = host.make(n_estimators=6).fit(X, NAMES[Y], **{host.previous: previous})
        np.testing.assert_allclose(positive(rest), positive(whole), atol=1e-6)
    with pytest.raises(ValueError, match=r"has xi=0\.3, not 0\.0"):
        host.make(0).fit(X, NAMES[Y], **{host.previous: half})
    with pytest.raises(ValueError, match="has the classes"):
        host.make().fit(X, Y + 1, **{host.previous: half})


def test_input_as_people_hold_it(host):
    expected = positive(host.make().fit(X, Y, sample_weight=WEIGHTS))
    frame = pd.DataFrame(X, columns=list("abcdef"), index=np.arange(2000)[::-1])
    labels = pd.Series(NAMES[Y], frame.index, dtype="category")
    model = host.make().fit(frame, labels, sample_weight=pd.Series(WEIGHTS, frame.index))
    assert model.feature_names_in_.tolist() == list("abcdef")
    np.testing.assert_array_equal(positive(model, pd.DataFrame(X_HELD, columns=[*frame])), expected)
    for data in (X.tolist(), np.asfortranarray(X), sparse.csr_matrix(X)):
        model = host.make().fit(data, Y.tolist(), sample_weight=WEIGHTS.astype(int).tolist())
        np.testing.assert_array_equal(positive(model), expected)


def test_categories_are_matched_by_name(host, tmp_path):
    kinds = np.where(Y & (X[:, 0] > 0), "x", np.where(X[:, 1] > 0, "y", "z"))
    frame = pd.DataFrame({"kind": pd.Categorical(kinds), "size": X[:, 2]})
    recoded = frame.assign(kind=frame.kind.cat.reorder_categories(["z", "x", "y"]))
    settings = {"enable_categorical": True} if host.name == "xgboost" else {}
    model = host.make(**settings).fit(frame, Y, **host.watch((frame.copy(), Y)))
    other = host.make(**settings).fit(frame, Y, **host.watch((recoded, Y)))
    assert history(other) == history(model)
    loaded = reloaded(host, model, tmp_path)
    np.testing.assert_array_equal(positive(loaded, recoded), positive(model, frame))


def test_parameters_are_the_hosts_and_our_own(host):
    model = host.make(max_depth=2, max_bin=31)
    own = "xi", "pos_label", "smoothing"
    assert set(model.get_params()) == {*own, *host.plain(max_bin=31, **host.defaults).get_params()}
    assert host.module.GEVClassifier().xi == 0
    before = repr(model.get_params())
    with pytest.raises(NotFittedError):
        model.predict(X)
    expected = positive(model.fit(X, Y))
    assert repr(model.get_params()) == repr(clone(model).get_params()) == before
    model.set_params(xi=-0.5, **{host.metric: "fenchel_young"})
    np.testing.assert_array_equal(positive(model), expected)
    fresh = host.make(-0.5, max_depth=2, max_bin=31).fit(X, Y)
    np.testing.assert_array_equal(positive(model.fit(X, Y)), positive(fresh))


def test_grid_search_chooses_xi(host):
    grid = {"xi": [-0.5, 0.4], "max_depth": [1, 3]}
    search = GridSearchCV(host.make(), grid, scoring="neg_brier_score", cv=2, error_score="raise")
    search.fit(X, Y, sample_weight=WEIGHTS)
    assert len(set(search.cv_results_["mean_test_score"])) == 4
    best = host.make(**search.best_params_).fit(X, Y, sample_weight=WEIGHTS)
    np.testing.assert_array_equal(positive(search), positive(best))


@pytest.mark.filterwarnings("ignore:Unknown data type", "ignore:Converting data to scipy sparse")
@pytest.mark.usefixtures("sound_estimator_checks")
def test_scikit_learn_checks(host):
    # LightGBM's own classes keep a parameter such as `verbose` as an attribute, and fail this too.
    expected = {"check_no_attributes_set_in_init": "inherited"} if host.name == "lightgbm" else {}
    results = check_estimator(
        host.make(n_estimators=5), expected_failed_checks=expected, on_skip=None
    )
    assert sum(result["status"] == "passed" for result in results) > 45


@pytest.mark.parametrize(
    "host", ["xgboost", pytest.param("lightgbm", marks=pytest.mark.slow)], indirect=True
)
def test_a_new_process_gives_the_same_probabilities(host, tmp_path, run_python):
    model = host.make().fit(X, NAMES[Y], sample_weight=WEIGHTS)
    host.booster(model).save_model(path := tmp_path / f"model{host.suffix}")
    (tmp_path / "pickle").write_bytes(pickle.dumps((model, X_HELD)))
    code = (
        "import json, pickle, sys\n"
        f"from gevcore.integrations.{host.name} import GEVClassifier\n"
        "model, X = pickle.load(open(sys.argv[1], 'rb'))\n"
        "loaded = GEVClassifier()\n"
        "loaded.load_model(sys.argv[2])\n"
        "print(json.dumps([[m.xi, m.classes_.tolist(), m.predict_proba(X).tolist()]"
        " for m in (model, loaded)]))"
    )
    printed = run_python("-c", code, tmp_path / "pickle", path).stdout.splitlines()[-1]
    assert json.loads(printed) == [[XI, NAMES.tolist(), model.predict_proba(X_HELD).tolist()]] * 2
    np.testing.assert_array_equal(host.file_scores(path, X_HELD), host.scores(model, X_HELD))


def test_a_loaded_classifier_refits_from_its_new_data(host, tmp_path):
    host.make().fit(X, Y, sample_weight=WEIGHTS).save_model(path := tmp_path / f"m{host.suffix}")
    loaded = host.make(0)
    loaded.load_model(path)
    np.testing.assert_array_equal(
        positive(clone(loaded).fit(X, Y)), positive(host.make().fit(X, Y))
    )


def test_the_objective_and_the_hosts_classifier_do_not_mix(host):
    objective = host.module.Objective(XI)
    with pytest.raises(TypeError, match="use GEVClassifier"):
        host.plain(objective=objective, **host.defaults).fit(X, Y)
    logistic = host.booster(host.plain(**host.defaults).fit(X, Y))
    with pytest.raises(ValueError, match="built-in objective 'binary"):
        objective.finish(logistic, *[0.0] * (host.name == "lightgbm"))


def test_a_model_with_no_record_is_an_error(host, tmp_path):
    plain = host.plain(**host.defaults).fit(X, Y)
    host.booster(plain).save_model(path := tmp_path / f"model{host.suffix}")
    model = host.make().fit(X, Y)
    before = positive(model)
    for use in (
        lambda: model.load_model(path),
        lambda: model.fit(X, Y, **{host.previous: path}),
        lambda: host.module.predict(host.booster(plain), X),
        lambda: host.module.Objective.from_booster(host.booster(plain)),
    ):
        with pytest.raises(ValueError, match="no record of xi and the start"):
            use()
    np.testing.assert_array_equal(positive(model), before)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (": 1, ", ": 3, ", "upgrade gevcore"),
        (": 0.3, ", ": 7.0, ", "damaged"),
        ("dtype", "d", "damaged"),
    ],
)
def test_a_newer_or_damaged_record_is_an_error(host, old, new, message, tmp_path):
    head, key, tail = (STORED / f"{host.name}-1{host.suffix}").read_text().partition("gevcore")
    (path := tmp_path / f"model{host.suffix}").write_text(head + key + tail.replace(old, new, 1))
    with pytest.raises(ValueError, match=message):
        host.module.GEVClassifier().load_model(path)


@pytest.mark.filterwarnings("ignore:(?s).*older version of XGBoost")
def test_models_stored_in_the_first_format_still_open(host):
    stored = json.loads((STORED / "scores-1.json").read_text())
    loaded = host.module.GEVClassifier()
    loaded.load_model(STORED / f"{host.name}-1{host.suffix}")
    unpickled, objective = pickle.loads((STORED / f"{host.name}-1.pickle").read_bytes())
    assert objective == host.module.Objective(XI)
    for model in (loaded, unpickled):
        assert (model.xi, model.classes_.tolist()) == (XI, NAMES.tolist())
        expected = genextreme.cdf(stored[host.name], -XI)
        np.testing.assert_allclose(positive(model, np.array(stored["X"])), expected, 1e-5)


def test_the_public_names_pickle_under_the_hosts_module(host):
    for name in host.module.__all__:
        assert getattr(host.module, name).__module__ == f"gevcore.integrations.{host.name}"
