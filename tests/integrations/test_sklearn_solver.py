"""The linear solver reaches the minimum, on easy problems and on awkward ones."""

import tracemalloc
import warnings

import numpy as np
import pytest

pytest.importorskip("sklearn")

from scipy import integrate, optimize, sparse
from scipy.stats import genextreme
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from gevcore._linear import design, newton, problem
from gevcore.integrations.sklearn import GEVClassifier, GEVClassifierCV

LOSSES = ["fenchel_young", "canonical", "log"]


def slow(value):
    return pytest.param(value, marks=pytest.mark.slow)


def draw(rows, xi=0.0, coef=(0.8, -0.5, 0.0), intercept=-1.0, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, len(coef)))
    return X, rng.random(rows) < genextreme.cdf(X @ coef + intercept, -xi)


def parameters(model):
    return np.append(model.coef_, model.intercept_)


def largest_gradient(model, X, y, weights=None, units=1):
    """The largest entry of the Fenchel-Young objective's gradient, computed with SciPy's CDF."""
    weights = np.ones(len(y)) if weights is None else weights
    theta = X @ model.coef_[0] + model.intercept_
    with np.errstate(over="ignore"):
        residuals = (genextreme.cdf(theta, -model.xi) - y) * weights / weights.sum()
    gradient = X.T @ residuals + model.alpha * model.coef_[0]
    return max(np.abs(gradient / units).max(), abs(residuals.sum()) * model.fit_intercept)


@pytest.mark.parametrize("xi", [-2, -1, -0.5, 0, 1e-9, 0.5, 0.95])
@pytest.mark.parametrize("fit_intercept", [True, False])
def test_fenchel_young_fit_is_stationary(xi, fit_intercept):
    X, y = draw(500)
    weights = np.random.default_rng(1).exponential(size=500)
    model = GEVClassifier(xi, alpha=0.01, fit_intercept=fit_intercept).fit(X + 1, y, weights)
    assert largest_gradient(model, X + 1, y, weights) < 1e-7
    assert fit_intercept or model.intercept_ == 0
    assert model.n_iter_ <= 15


@pytest.mark.parametrize("xi", [-0.75, -0.25, 0, 0.5, 2])
def test_log_fit_matches_a_derivative_free_search(xi):
    X, y = draw(300)

    def objective(point):
        theta = X @ point[:-1] + point[-1]
        # t = -log F, written out because SciPy would spend most of the time checking arguments.
        with np.errstate(divide="ignore"):
            t = np.maximum(1 + xi * theta, 0) ** (-1 / xi) if xi else np.exp(-theta)
            logs = np.where(y, -t, np.log(-np.expm1(-t)))
        return 0.01 * point[:-1] @ point[:-1] / 2 - logs.mean()

    options = {"xatol": 1e-7, "fatol": 1e-13, "maxfev": 3000}
    best = optimize.minimize(objective, np.zeros(4), method="Nelder-Mead", options=options)
    model = GEVClassifier(xi, "log", 0.01).fit(X, y)
    np.testing.assert_allclose(parameters(model), best.x, atol=1e-5)


def test_log_fit_finds_a_minimum_that_lies_on_a_corner():
    """At xi = -1 a positive costs max(1 - theta, 0), which slack variables make smooth."""
    X, y = draw(60, xi=-1, coef=(2.0, -1.0), intercept=0.0)
    Z = np.column_stack([X, np.ones(60)])

    def objective(v):
        negatives = -np.log(-np.expm1(np.minimum(Z[~y] @ v[:3] - 1, -1e-12)))
        return (v[3:].sum() + negatives.sum()) / 60 + 0.01 * v[:2] @ v[:2] / 2

    best = optimize.minimize(
        objective,
        np.append(np.zeros(3), np.ones(y.sum())),
        method="SLSQP",
        bounds=[(None, None)] * 3 + [(0, None)] * y.sum(),
        constraints=optimize.LinearConstraint(np.hstack([Z[y], np.eye(y.sum())]), lb=1),
        options={"ftol": 1e-14, "maxiter": 500},
    )
    assert np.abs(Z[y] @ best.x[:3] - 1).min() < 1e-9
    model = GEVClassifier(-1, "log", 0.01).fit(X, y)
    np.testing.assert_allclose(parameters(model), best.x[:3], atol=1e-5)


@pytest.mark.parametrize("xi", [-0.5, 0.5])
def test_canonical_fit_is_a_local_minimum_that_ignores_outliers(xi):
    X, y = draw(200, xi, coef=(1.5,), intercept=0.0)
    X[0], y[0] = -8 * np.sign(xi), xi > 0
    model = GEVClassifier(xi, "canonical", 0.01).fit(X, y)
    assert model.predict_proba(X[:1])[0, int(y[0])] == 0
    assert model.coef_ > GEVClassifier(xi, alpha=0.01).fit(X, y).coef_ + 0.1

    def scores(point):
        return np.clip(X[:, 0] * point[0] + point[1], *genextreme.support(-xi))

    def rise(start, end):
        a, b = scores(start), scores(end)
        losses, _ = integrate.fixed_quad(
            lambda s: (genextreme.cdf(a + s[:, None] * (b - a), -xi) - y) @ (b - a) / 200, 0, 1
        )
        return losses + 0.01 * (end[0] ** 2 - start[0] ** 2) / 2

    for step in 1e-4 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]):
        assert rise(parameters(model), parameters(model) + step) > 0


@pytest.mark.parametrize("xi", [-0.5, 0.0, 0.5])
def test_weights_and_shape_are_recovered(xi):
    coef = (0.8, -0.5, 0.0)
    X, y = draw(40_000, xi, coef)
    model = GEVClassifierCV(alphas=[1e-6], cv=2).fit(X, y)
    assert model.xi_ == xi
    np.testing.assert_allclose(parameters(model), [*coef, -1], atol=0.04)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_units_and_origins_do_not_matter(loss, container):
    X, y = draw(400)
    moved = container(X * [1e-9, 1e12, 3600] + [0, 0, 1.7e9])
    expected = GEVClassifier(0.25, loss, alpha=0).fit(X, y).predict_proba(X)
    found = GEVClassifier(0.25, loss, alpha=0).fit(moved, y).predict_proba(moved)
    np.testing.assert_allclose(found, expected, atol=1e-7)


@pytest.mark.parametrize("xi", [-0.5, 0, 0.5])
@pytest.mark.parametrize("huge", [1e6, slow(1e9), 1e12, slow(1e20), 1e100])
@pytest.mark.parametrize("unit", [1, 1e-9])
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_one_huge_value_does_not_end_the_fit_early(xi, huge, unit, container):
    """The huge row is far on its own class's side, so it adds nothing to the loss."""
    X, y = draw(400)
    X[0, 0], y[0] = -huge, False
    expected = GEVClassifier(xi, alpha=0).fit(X[1:], y[1:])
    model = GEVClassifier(xi, alpha=0).fit(container(X * unit), y)
    np.testing.assert_allclose(
        parameters(model) * [unit, unit, unit, 1], parameters(expected), atol=1e-4
    )


@pytest.mark.parametrize("huge", [1e4, 1e9, 1e30])
def test_a_huge_value_on_the_wrong_side_holds_its_weight_at_zero(huge):
    X, y = draw(400)
    X[0, 0], y[0] = huge, False
    expected = GEVClassifier(alpha=0).fit(X[1:, 1:], y[1:])
    found = parameters(GEVClassifier(alpha=0).fit(X, y))
    np.testing.assert_allclose(found, [0, *parameters(expected)], atol=10 / huge + 1e-6)


@pytest.mark.parametrize("xi", [-1, 0.5])
@pytest.mark.parametrize("huge", [1e20, 1e30, 1e60])
def test_a_whole_huge_row_is_got_past_or_else_is_a_warning(xi, huge):
    """Which of the two outcomes occurs depends on how the BLAS library rounds."""
    X, y = draw(400)
    X[0], y[0] = -huge, False
    expected = GEVClassifier(xi, alpha=0).fit(X[1:], y[1:])
    with warnings.catch_warnings(record=True, action="always") as caught:
        model = GEVClassifier(xi, alpha=0).fit(X, y)
    right = np.allclose(parameters(model), parameters(expected), atol=1e-4)
    warned = [(each.category, "huge outliers" in str(each.message)) for each in caught]
    assert warned == ([] if right else [(ConvergenceWarning, True)])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_collinear_and_constant_columns_need_no_penalty(loss, container):
    X, y = draw(400)
    wide = container(np.column_stack([X, X[:, 0], X.sum(axis=1), np.full(400, 0.1), np.zeros(400)]))
    model = GEVClassifier(-0.25, loss, alpha=0).fit(wide, y)
    expected = GEVClassifier(-0.25, loss, alpha=0).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(model.predict_proba(wide), expected, atol=1e-7)
    assert model.coef_[0, 0] == pytest.approx(model.coef_[0, 3], abs=1e-4)
    assert not model.coef_[0, -2:].any()


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("xi", [-1, -0.5, 0, 0.75])
@pytest.mark.parametrize("alpha", [0, 1e-4])
def test_separable_data(loss, xi, alpha):
    X, _ = draw(200)
    X[:, 0] += np.where(X[:, 0] > 1, 0.5, 0)
    y = X[:, 0] > 1
    model = GEVClassifier(xi, loss, alpha).fit(X, y)
    assert np.isfinite(parameters(model)).all()
    assert (model.predict(X) == y).all()


def test_a_start_where_every_hessian_is_zero():
    """Half the rows are beyond the support, one on the wrong side, and the rest far in the tail."""
    X = np.repeat([[-1.0], [1.0]], 50, axis=0)
    y = X[:, 0] > 0
    model = GEVClassifier(-1, alpha=0, warm_start=True).fit(X, y)
    model.coef_[:], model.intercept_[:] = 500, -498
    y[-1] = False
    assert not genextreme.pdf(X @ model.coef_[0] + model.intercept_, 1).max() > 1e-300
    np.testing.assert_allclose(model.fit(X, y).predict_proba([[1]]), [[0.02, 0.98]], atol=1e-7)
    assert model.coef_ > 400, "the warm start was not used"


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("xi", [-0.5, 0.5])
def test_a_warm_start_in_the_flat_or_infinite_region_is_dropped(loss, xi):
    X, y = draw(300)
    model = GEVClassifier(xi, loss, warm_start=True).fit(X, y)
    expected = parameters(GEVClassifier(xi, loss).fit(X - 100 * np.sign(xi), y))
    np.testing.assert_allclose(parameters(model.fit(X - 100 * np.sign(xi), y)), expected)


def test_a_row_of_no_weight_may_have_infinite_loss():
    X, y = draw(300)
    X[0], y[0] = [-1e6, 0, 0], True
    model = GEVClassifier(0.5, "log").fit(X, y, np.arange(300) > 0)
    expected = GEVClassifier(0.5, "log").fit(X[1:], y[1:])
    np.testing.assert_allclose(parameters(model), parameters(expected), atol=1e-7)


def test_a_sampled_hessian_copes_with_rare_columns():
    X, y = draw(60_000, intercept=-1.5)
    rare = np.arange(60_000)[:, None] // 4 == np.arange(10)
    y[:40] = np.arange(40) % 4 == 0
    X = np.hstack([X, rare])
    model = GEVClassifier(alpha=1e-9).fit(X, y)
    assert largest_gradient(model, X, y) < 1e-8
    assert model.n_iter_ <= 20


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("xi", [-1, 0.5])
def test_conjugate_gradients_agree_with_the_factored_hessian(loss, xi):
    rng = np.random.default_rng(0)
    X = (rng.random((1000, 150)) < 1 / np.arange(2, 152)) * rng.lognormal(size=150)
    y = rng.random(1000) < genextreme.cdf(X[:, 0] - X[:, 3] - 0.5, 0)
    dense, wide = (GEVClassifier(xi, loss, 0.01).fit(each, y) for each in (X, sparse.csr_array(X)))
    np.testing.assert_allclose(parameters(wide), parameters(dense), atol=1e-5)


@pytest.mark.parametrize("rows", [5, 333])
@pytest.mark.parametrize("far", [0, 1, 4])
def test_sparse_moments_hold_in_columns_far_from_zero(rows, far):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 6)) * (rng.random((rows, 6)) < 0.6)
    X[:, :far] += 1e9
    weights = np.arange(rows) % 3.0
    mean = np.average(X, 0, weights)
    spread = np.sqrt(np.average((X - mean) ** 2, 0, weights))
    X[0, -1] = 1e150  # of no weight
    found = design.Design(sparse.csr_array(X), weights, True)
    np.testing.assert_allclose(found.centre, mean, 1e-12)
    np.testing.assert_allclose(found.factors[:-1] * spread, spread > 0, 1e-6)


def test_sparse_entries_may_repeat():
    X, y = draw(300)
    X, weights = X + np.linspace(5, 9, 300)[:, None], np.arange(300) % 3
    halves = np.hstack([X, X]).ravel() / 2
    repeated = sparse.csr_array((halves, np.tile([0, 1, 2], 600), 6 * np.arange(301)))
    found, expected = (GEVClassifier().fit(each, y, weights) for each in (repeated, X))
    np.testing.assert_allclose(parameters(found), parameters(expected), atol=1e-12)
    assert repeated.nnz == 1800


@pytest.mark.parametrize(
    "spoil",
    [
        lambda X: X,
        slow(np.float32),
        slow(lambda X: X[np.arange(80) % 50]),
        lambda X: X * np.r_[1e7, 0, np.geomspace(1e-3, 10, 198)],
    ],
    ids=["plain", "float32", "repeated rows", "unlike units"],
)
@pytest.mark.parametrize(
    "params", [{}, {"fit_intercept": False}, {"alpha": 0}, {"alpha": 0.1, "xi": -1, "loss": "log"}]
)
def test_more_columns_than_rows_need_no_step_on_all_of_them(spoil, params, monkeypatch):
    monkeypatch.setattr(problem, "MOST_DENSE_COLUMNS", 100)
    monkeypatch.setattr(newton, "MOST_DENSE_COLUMNS", 100)
    X, y = draw(80, coef=np.full(200, 0.1))
    X, weights = spoil(X + 1), np.arange(80) % 3
    model = GEVClassifier(**{"xi": 0.25} | params)
    with monkeypatch.context() as patch:
        patch.delattr(newton, "cg")
        model.fit(X, y, weights)
    if model.loss == "log":
        monkeypatch.setattr(problem, "MOST_DENSE_COLUMNS", 2000)
        monkeypatch.setattr(newton, "MOST_DENSE_COLUMNS", 2000)
        peer = clone(model).fit(X, y, weights)
        np.testing.assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-4)
    else:
        assert largest_gradient(model, X, y, weights, np.maximum(np.abs(X).max(axis=0), 1)) < 1e-7
    cold = model.n_iter_
    assert model.set_params(warm_start=True).fit(X, y, weights).n_iter_ < cold


def test_more_columns_than_rows():
    X, y = draw(80, coef=np.full(1200, 0.05))
    assert largest_gradient(GEVClassifier(0.25).fit(np.float32(X), y), np.float32(X), y) < 1e-7


def test_a_constant_wide_matrix_gives_the_base_rate():
    X, y = np.ones((20, 1200)), np.arange(20) < 4
    np.testing.assert_allclose(GEVClassifier().fit(X, y).predict_proba(X)[:, 1], 0.2)


@pytest.mark.parametrize("order", "CF")
def test_wide_features_are_not_copied(order):
    X = np.random.default_rng(0).standard_normal((250, 16_000), np.float32).copy(order)
    assert peak_bytes(X, X[:, 0] > 1) < X.nbytes / 2


def peak_bytes(X, y):
    tracemalloc.start()
    try:
        GEVClassifier(tol=1e-3).fit(X, y).predict_proba(X)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "layout",
    [
        np.asarray,
        np.asfortranarray,
        np.float32,
        lambda X: X[::-1],
        sparse.csr_array,
        lambda X: sparse.csr_array(X)[:, np.arange(120)[::-1]],
    ],
    ids=["C", "Fortran", "float32", "strided", "CSR", "unsorted CSR"],
)
def test_features_are_neither_copied_nor_changed(layout):
    X, y = draw(20_000, coef=np.full(120, 0.05))
    X = layout(X)
    values = X.data if sparse.issparse(X) else X
    values.flags.writeable = False
    assert peak_bytes(X, y) < values.nbytes / 2


def test_failure_to_converge_is_a_warning():
    X, y = draw(300)
    with pytest.warns(ConvergenceWarning, match="after 1 steps.*raise max_iter"):
        assert GEVClassifier(max_iter=1).fit(X, y).n_iter_ == 1
    with pytest.warns(ConvergenceWarning, match="above tol=0"):
        model = GEVClassifier(tol=0).fit(X, y)
    assert largest_gradient(model, X, y) < 1e-14
    with pytest.warns(ConvergenceWarning) as caught:
        GEVClassifierCV(xis=[0], alphas=[0.1], cv=3, max_iter=1).fit(X, y)
    assert len(caught) == 2
    assert "3 of the 3 fits" in str(caught[0].message)
