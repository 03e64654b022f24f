"""The classifiers as scikit-learn's users meet them."""

import pickle
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("sklearn")
pytest.importorskip("pandas")

import pandas as pd
from joblib import parallel_config
from scipy import sparse
from scipy.stats import genextreme
from sklearn.exceptions import NotFittedError
from sklearn.metrics import brier_score_loss, f1_score, make_scorer
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    StratifiedKFold,
    TunedThresholdClassifierCV,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from gevcore.integrations.sklearn import GEVClassifier, GEVClassifierCV

STORED = Path(__file__).parents[1] / "stored"

_rng = np.random.default_rng(0)
X = _rng.integers(-4, 5, size=(300, 3)).astype(float)
Y = _rng.random(300) < genextreme.cdf(X @ [0.4, -0.2, 0] - 1, -0.25)
X.flags.writeable = Y.flags.writeable = False


def small_search(**options):
    return GEVClassifierCV(**{"xis": (-0.5, 0.25), "alphas": (1e-3, 0.1), "cv": 3, **options})


both = pytest.mark.parametrize("make", [GEVClassifier, small_search])


@parametrize_with_checks([GEVClassifier(), small_search()])
@pytest.mark.usefixtures("sound_estimator_checks")
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.slow
@parametrize_with_checks([GEVClassifier(smoothing="auto")])
@pytest.mark.usefixtures("sound_estimator_checks")
def test_scikit_learn_checks_with_smoothing(estimator, check):
    check(estimator)


@pytest.mark.parametrize("xi", [-1, 0, 0.5])
def test_predictions_follow_the_link_and_agree(xi):
    model = GEVClassifier(xi).fit(X, Y)
    wide = np.vstack([X, 5 * X])
    theta, link = wide @ model.coef_[0] + model.intercept_, genextreme(-xi)
    probabilities, decision = model.predict_proba(wide), model.decision_function(wide)
    np.testing.assert_allclose(probabilities.T, [link.sf(theta), link.cdf(theta)], 1e-9, 1e-300)
    np.testing.assert_allclose(np.exp(model.predict_log_proba(wide)), probabilities, 1e-9, 1e-300)
    np.testing.assert_allclose(decision, theta - link.median(), atol=1e-12)
    np.testing.assert_array_equal(model.predict(wide), decision > 0)
    np.testing.assert_array_equal(model.predict(wide), probabilities[:, 1] > 0.5)
    assert xi == 0 or (probabilities[:, int(xi > 0)] == 0).any()


def test_predictions_keep_the_fitted_shape():
    model = GEVClassifier(0.5).fit(X, Y)
    expected = model.predict_proba(X)
    np.testing.assert_array_equal(model.set_params(xi=-1).predict_proba(X), expected)


@both
@pytest.mark.parametrize(
    "hold",
    [
        np.ndarray.tolist,
        np.int8,
        np.float32,
        np.asfortranarray,
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
        lambda X: X.astype(">f8"),
        lambda X: pd.DataFrame(X, columns=list("abc"), index=range(300, 0, -1)).astype("Int64"),
        sparse.csr_matrix,
        sparse.csc_array,
        lambda X: sparse.coo_array(X, dtype=np.float32),
    ],
)
def test_features_in_any_form_give_one_result(make, hold):
    found = make().fit(hold(X), Y).predict_proba(hold(X))
    np.testing.assert_allclose(found, make().fit(X, Y).predict_proba(X), atol=1e-12)


@both
@pytest.mark.parametrize("labels", [("no", "yes"), (-1, 1), (2, 7), (0.0, 1.0), (0.5, 1.5)])
@pytest.mark.parametrize("hold", [list, np.array, pd.Series, pd.Categorical])
def test_any_two_labels(make, labels, hold):
    model, expected = make().fit(X, hold([labels[int(y)] for y in Y])), make().fit(X, Y)
    assert tuple(model.classes_) == labels
    np.testing.assert_array_equal(model.predict(X) == labels[1], expected.predict(X))


@pytest.mark.parametrize("loss", ["fenchel_young", "canonical", "log"])
@pytest.mark.parametrize("scale", [1, 1e-300, 1e307])
def test_weights_act_as_repeats_at_any_scale(loss, scale):
    counts = np.arange(300) % 4
    weighted = GEVClassifier(0.25, loss).fit(X, Y, pd.Series(counts * scale))
    repeated = GEVClassifier(0.25, loss).fit(X.repeat(counts, axis=0), Y.repeat(counts))
    np.testing.assert_allclose(weighted.coef_, repeated.coef_, atol=1e-9)


def test_warm_start_saves_steps_and_ends_in_the_same_place():
    model = GEVClassifier(alpha=2e-4, warm_start=True).fit(X, Y)
    assert model.fit(X, Y).n_iter_ == 0
    cold = GEVClassifier().fit(X, Y)
    assert model.set_params(alpha=1e-4).fit(X, Y).n_iter_ < cold.n_iter_
    np.testing.assert_allclose(model.coef_, cold.coef_, atol=1e-7)
    with pytest.raises(ValueError, match="2 features, but the warm start has 3"):
        model.fit(X[:, :2], Y)


def test_pipeline_and_tuned_threshold():
    pipeline = make_pipeline(StandardScaler(), GEVClassifier(0.25))
    tuned = TunedThresholdClassifierCV(pipeline, scoring="recall", thresholds=[0.1, 0.6]).fit(X, Y)
    assert tuned.best_threshold_ == 0.1
    np.testing.assert_array_equal(
        tuned.predict(X), pipeline.fit(X, Y).predict_proba(X)[:, 1] >= 0.1
    )


@pytest.mark.parametrize("loss", ["fenchel_young", "log"])
def test_search_matches_grid_search(loss):
    ours = small_search(loss=loss).fit(X, Y)
    grid = {"xi": ours.xis, "alpha": ours.alphas}
    theirs = GridSearchCV(GEVClassifier(loss=loss), grid, scoring="neg_brier_score", cv=3).fit(X, Y)
    expected = -theirs.cv_results_["mean_test_score"].reshape(2, 2).T
    np.testing.assert_allclose(ours.brier_scores_.mean(axis=0), expected, atol=1e-8)
    assert {"xi": ours.xi_, "alpha": ours.alpha_} == theirs.best_params_
    np.testing.assert_array_equal(ours.coef_, theirs.best_estimator_.coef_)


@pytest.mark.parametrize(
    "loss", ["fenchel_young", "canonical", pytest.param("log", marks=pytest.mark.slow)]
)
def test_default_search(loss):
    model = GEVClassifierCV(loss=loss).fit(X, Y)
    np.testing.assert_array_equal(model.xis_, np.arange(-1, 1, 0.25))
    assert model.brier_scores_.shape == (5, 8, len(model.alphas_))
    assert model.brier_scores_.mean(axis=0).min() < 0.8 * Y.var()


def test_search_weighs_the_fit_and_the_score_and_passes_groups():
    weights, groups = np.arange(300) % 3, np.arange(300) // 50
    model = small_search(cv=GroupKFold(2)).fit(X, Y, weights, groups=groups)
    train, test = next(GroupKFold(2).split(X, Y, groups))
    fold = GEVClassifier(0.25, alpha=0.1).fit(X[train], Y[train], weights[train])
    probabilities = fold.predict_proba(X[test])[:, 1]
    expected = brier_score_loss(Y[test], probabilities, sample_weight=weights[test])
    assert model.brier_scores_[0, 1, 1] == pytest.approx(expected, abs=1e-9)


FRAUD = np.where(Y, "fraud", "ok")


@pytest.mark.parametrize(
    ("scoring", "y"),
    [
        ("neg_log_loss", Y),
        ("average_precision", Y),
        ("f1", Y),
        (make_scorer(f1_score, pos_label="fraud"), FRAUD),
        (lambda model, X, y: -np.abs(model.coef_).sum() * model.alpha, FRAUD),
    ],
)
def test_scoring_matches_grid_search(scoring, y):
    shared = {"smoothing": "auto", "class_weight": "balanced"}
    ours = small_search(scoring=scoring, pos_label="fraud", **shared).fit(X, FRAUD)
    model = GEVClassifier(pos_label=y[Y][0], **shared)
    grid = {"xi": ours.xis, "alpha": ours.alphas}
    scorers = {"given": scoring, "brier": make_brier_scorer(y[Y][0])}
    folds = list(StratifiedKFold(3).split(X, Y))
    theirs = GridSearchCV(model, grid, scoring=scorers, refit="given", cv=folds).fit(X, y)
    for found, name in [(ours.scores_, "given"), (ours.brier_scores_, "brier")]:
        expected = theirs.cv_results_[f"mean_test_{name}"].reshape(2, 2).T
        np.testing.assert_allclose(found.mean(axis=0), expected, atol=1e-7)
    assert {"xi": ours.xi_, "alpha": ours.alpha_} == theirs.best_params_


def make_brier_scorer(label):
    return make_scorer(brier_score_loss, response_method="predict_proba", pos_label=label)


@pytest.mark.parametrize("scoring", [None, "neg_brier_score"])
def test_search_gives_each_fold_its_offset_and_weights(scoring):
    offset, weights = np.sin(np.arange(300)), np.arange(300) % 3
    model = small_search(scoring=scoring).fit(X, Y, weights, offset=offset)
    train, test = next(StratifiedKFold(3).split(X, Y))
    fold = GEVClassifier(0.25, alpha=0.1)
    fold.fit(X[train], Y[train], weights[train], offset=offset[train])
    p = fold.predict_proba(X[test], offset=offset[test])[:, 1]
    expected = brier_score_loss(Y[test], p, sample_weight=weights[test])
    assert model.scores_[0, 1, 1] == pytest.approx(-expected, abs=1e-9)
    whole = GEVClassifier(model.xi_, alpha=model.alpha_).fit(X, Y, weights, offset=offset)
    np.testing.assert_array_equal(model.coef_, whole.coef_)


def test_class_weights_multiply_the_sample_weights():
    weights = np.arange(300) % 3
    even = np.where(Y, 1 / weights[Y].sum(), 1 / weights[~Y].sum())
    for class_weight, factors in [({"fraud": 4}, np.where(Y, 4, 1)), ("balanced", even)]:
        model = GEVClassifier(pos_label="fraud", class_weight=class_weight).fit(X, FRAUD, weights)
        expected = GEVClassifier().fit(X, Y, weights * factors)
        np.testing.assert_allclose(model.coef_, expected.coef_, atol=1e-10)


@pytest.mark.parametrize("loss", ["fenchel_young", "log"])
@pytest.mark.parametrize("xi", [-0.4, 0.5])
def test_an_offset_is_a_coefficient_fixed_at_one(loss, xi):
    """This offset varies enough to put some rows outside the support at the starting score."""
    offset = pd.Series(3 * X[:, 0] + 50)
    model = GEVClassifier(xi, loss, 0).fit(X, Y, offset=offset)
    plain = GEVClassifier(xi, loss, 0).fit(X, Y)
    np.testing.assert_allclose(model.coef_ + np.array([3, 0, 0]), plain.coef_, atol=1e-6)
    for name in ("predict_proba", "decision_function", "predict"):
        found = getattr(model, name)(X, offset=offset)
        np.testing.assert_allclose(1.0 * found, 1.0 * getattr(plain, name)(X), atol=1e-5)
    assert model.score(X, Y, offset=offset) == plain.score(X, Y) != model.score(X, Y)
    np.testing.assert_allclose(np.exp(model.predict_log_proba(X, offset=offset)).sum(axis=1), 1)


def test_exposure_gives_the_complementary_log_log_model():
    sm = pytest.importorskip("statsmodels.api")
    log_exposure = np.log1p(np.arange(300) % 5)
    family = sm.families.Binomial(sm.families.links.CLogLog())
    expected = sm.GLM(Y, sm.add_constant(X), family, offset=log_exposure).fit(tol=1e-12)
    model = GEVClassifier(0, "log", 0, pos_label=False).fit(X, Y, offset=-log_exposure)
    found = model.predict_proba(X, offset=-log_exposure)[:, 1]
    np.testing.assert_allclose(found, expected.fittedvalues, atol=1e-7)


def test_bad_offsets_are_named():
    for offset, message in [(np.ones(5), "its offset has shape"), (spoil(Y, -np.inf), r"t\[7\]")]:
        with pytest.raises(ValueError, match=message):
            GEVClassifier().fit(X, Y, offset=offset)
        with pytest.raises(ValueError, match=message):
            GEVClassifier().fit(X, Y).predict(X, offset=offset)
    with pytest.raises(ValueError, match="infinite loss"):
        GEVClassifier(0.5, "log", fit_intercept=False).fit(X, Y, offset=-5)


@pytest.mark.parametrize("backend", ["threading", pytest.param("loky", marks=pytest.mark.slow)])
def test_n_jobs_changes_nothing(backend):
    with parallel_config(backend):
        found = small_search(n_jobs=2).fit(X, Y).brier_scores_
    np.testing.assert_array_equal(found, small_search().fit(X, Y).brier_scores_)


def spoil(array, value):
    array = array.astype(float)
    array[7] = value
    return array


@both
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X, np.ones(300)), "only one class, 1.0"),
        ((X, np.arange(300) % 3), "binary.*3 classes"),
        ((X, np.linspace(0, 1, 300)), "continuous"),
        ((X, spoil(Y, np.nan)), "y contains NaN"),
        ((X, np.where(Y, "yes", None)), "missing labels"),
        ((X, pd.Series(np.where(Y, "yes", None), dtype="string")), "missing labels"),
        ((spoil(X, np.nan), Y), "X contains NaN"),
        ((sparse.csr_array(spoil(X, np.inf)), Y), "X contains infinity"),
        ((X * [1, 1e200, 1], Y), "column 1 of X is too large"),
        ((X[:, :2], Y[1:]), "inconsistent numbers"),
        ((X[:, :2], Y, Y), "leaves only one class"),
        ((X, Y, np.zeros(300)), "all zero"),
        ((X, Y, np.ones(5)), "300 rows"),
        ((X, Y, spoil(Y, -1)), r"sample_weight\[7\] is -1"),
        ((X, Y, spoil(Y, np.nan)), r"sample_weight\[7\] is nan"),
    ],
)
def test_bad_data_is_named_and_leaves_the_model_whole(make, arguments, message):
    frame = pd.DataFrame(X, columns=list("abc"))
    fitted, blank = make().fit(frame, Y), make()
    expected = fitted.predict_proba(frame)
    for model in (fitted, blank):
        with pytest.raises(ValueError, match=message):
            model.fit(*arguments)
    np.testing.assert_array_equal(fitted.predict_proba(frame), expected)
    with pytest.raises(NotFittedError):
        blank.predict(X)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (GEVClassifier(xi=1), "xi < 1"),
        (GEVClassifier(xi="0"), "xi must be one real number"),
        (GEVClassifier(loss="hinge"), "loss must be one of"),
        (GEVClassifier(alpha=-1), "alpha must be finite"),
        (GEVClassifier(alpha=np.nan), "alpha must be finite"),
        (GEVClassifier(tol=-1), "tol must be finite"),
        (GEVClassifier(max_iter=0), "max_iter"),
        (GEVClassifier(fit_intercept="no"), "fit_intercept"),
        (GEVClassifier(warm_start="no"), "warm_start"),
        (GEVClassifier(class_weight={True: 0}), "class_weight must be positive"),
        (GEVClassifier(class_weight="even"), "class_weight"),
        (GEVClassifierCV(scoring="best"), "scoring"),
        (GEVClassifierCV(scoring=["f1"]), "scoring must be one"),
        (small_search(scoring=lambda *_: np.nan), "scoring gave NaN"),
        (GEVClassifierCV(xis=[]), "xis must list"),
        (GEVClassifierCV(xis=[0, 1]), "xi < 1"),
        (GEVClassifierCV(alphas=10), "alphas must list"),
        (GEVClassifierCV(alphas=[1, -1]), "alphas must be finite"),
        (GEVClassifierCV(cv=[]), "no folds"),
        (GEVClassifierCV(cv=[(np.flatnonzero(Y), [0])]), "fold 0 trains on only one class"),
    ],
)
def test_bad_settings_are_named(model, message):
    with pytest.raises((ValueError, TypeError), match=message):
        model.fit(X, Y)


def test_a_fold_with_no_weight_to_test_on_is_an_error():
    _, test = next(StratifiedKFold(3).split(X, Y))
    with pytest.raises(ValueError, match="fold 0 has no weight"):
        small_search().fit(X, Y, ~np.isin(np.arange(300), test))


@pytest.mark.parametrize("name", ["GEVClassifier", "GEVClassifierCV"])
def test_pickles_of_the_first_release_open(name):
    """Each was fitted at xi = 0.5 to two groups, in which 1 of 8 and 4 of 8 rows are "yes"."""
    model = pickle.loads((STORED / f"{name}-0.1.0.pickle").read_bytes())
    assert type(model).__name__ == name
    assert model.xi_ == 0.5
    np.testing.assert_allclose(model.predict_proba([[0], [1]])[:, 1], [1 / 8, 1 / 2], atol=1e-7)
    assert list(model.predict([[0], [2]])) == ["no", "yes"]
