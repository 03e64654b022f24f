"""The mathematics of the three losses."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gevcore import CanonicalLoss, FenchelYoungLoss, LogLoss, gev

inf, EPS = math.inf, 2.0**-52
shapes = st.floats(-2, 1, exclude_max=True)
moderate_shapes = st.floats(-2, 0.9)
labels = st.sampled_from([0.0, 1.0]) | st.floats(0, 1)
probabilities = st.floats(0.02, 0.98)
SHAPES = [-2, -1.5, -1, -0.75, -0.5, -1e-30, 0, 1e-40, 0.1, 0.3, 0.75]


@given(xi=shapes, data=st.data(), y=labels)
def test_never_negative_and_never_nan(loss_type, dtype, xi, data, y):
    theta = dtype(data.draw(st.floats(allow_nan=False, width=np.finfo(dtype).bits)))
    loss = loss_type(xi)
    assert loss.loss(theta, y) >= 0
    assert not np.isnan(loss.gradient_hessian(theta, y)).any()


@given(moderate_shapes, st.floats(-30, 30), st.floats(-30, 30), labels)
def test_fenchel_young_is_convex(xi, left, right, y):
    loss, scores = FenchelYoungLoss(xi), np.array([left, (left + right) / 2, right])
    values = loss.loss(scores, np.full(3, y))
    # This bounds the error that the contract allows, since |gradient| <= 1 and Omega(1) < 10.
    slack = 16 * EPS * (100 + np.abs(scores).max() + values.max())
    assert values[1] <= (values[0] + values[2]) / 2 + slack
    assert (loss.hessian(scores, np.full(3, y)) >= 0).all()


@pytest.mark.parametrize("loss_type", [FenchelYoungLoss, CanonicalLoss])
@given(xi=shapes, y=st.floats(1e-6, 1 - 1e-6))
def test_zero_at_the_labels_own_score(loss_type, xi, y):
    loss = loss_type(xi)
    assert loss.loss(loss.score(y), y) == 0


@given(xi=moderate_shapes, p=probabilities)
def test_expected_loss_is_least_at_the_true_probability(loss_type, xi, p):
    loss = loss_type(xi)
    theta = loss.score(p + np.array([0, -0.019, -1e-3, 1e-3, 0.019]))
    risk = p * loss.loss(theta, np.ones(5)) + (1 - p) * loss.loss(theta, np.zeros(5))
    assert (risk[0] < risk[1:]).all()
    assert loss.probability(theta[0]) == pytest.approx(p, rel=1e-12, abs=0)


@given(xi=moderate_shapes, p=st.floats(0.02, 0.9), y=labels)
def test_derivatives_match_differences(loss_type, xi, p, y):
    loss, y = loss_type(xi), np.full(3, y)
    step = 1e-6 * (1 + xi * loss.score(p))
    theta = loss.score(p) + step * np.array([-1, 0, 1])
    values, gradients = loss.loss_gradient(theta, y)
    width = theta[2] - theta[0]
    assert gradients[1] == pytest.approx((values[2] - values[0]) / width, rel=1e-6, abs=1e-6)
    slope = (gradients[2] - gradients[0]) / width
    assert loss.hessian(theta, y)[1] == pytest.approx(slope, rel=1e-6, abs=1e-6)


@given(xi=shapes.filter(lambda xi: abs(xi) > 1e-30), excess=st.just(1.0) | st.floats(1, 1e6))
def test_no_cost_from_the_margin_on(loss_type, dtype, build, xi, excess):
    loss, y = loss_type(xi), int(xi < 0)
    assert loss.margins[1 - y] == inf
    theta = dtype((2 * y - 1) * loss.margins[y] * excess)
    assert (loss.loss(theta, y), *loss.gradient_hessian(theta, y)) == (0, 0, 0)
    assert loss.loss(dtype((2 * y - 1) * min(loss.margins[y] / 2, 1)), y) > 0


def test_no_margin_at_shape_zero(loss_type):
    assert loss_type(0).margins == (inf, inf)


@given(moderate_shapes.filter(lambda xi: abs(xi) > 0.01), st.floats(-200, 200), labels)
def test_fenchel_young_exceeds_canonical_by_the_gap(xi, theta, y):
    lower, upper = gev.support(xi)
    full, canonical = FenchelYoungLoss(xi).loss(theta, y), CanonicalLoss(xi).loss(theta, y)
    gap = y * max(lower - theta, 0) + (1 - y) * max(theta - upper, 0)
    assert full - canonical == (pytest.approx(gap, abs=8 * EPS * (full + 10)) if gap else 0)


def test_the_papers_table_is_the_canonical_loss():
    assert CanonicalLoss(0.5).loss(-6, 1) == pytest.approx(3.545, abs=5e-4)
    assert FenchelYoungLoss(0.5).loss(-6, 1) == pytest.approx(7.545, abs=5e-4)


def test_canonical_is_not_convex_and_the_log_hessian_can_be_negative():
    left, middle, right = CanonicalLoss(0.5).loss([-4, -2, 0], [1, 1, 1])
    assert middle > (left + right) / 2 + 0.5
    assert LogLoss(0.5).hessian(3, 0) < 0
    assert LogLoss(-1.5).hessian(0, 1) < 0


def test_log_loss_at_shape_zero_is_the_log_log_likelihood():
    sm = pytest.importorskip("statsmodels.api")
    rng = np.random.default_rng(0)
    theta, y = rng.uniform(-2, 4, 200), rng.integers(2, size=200)
    model = sm.GLM(y, np.ones((200, 1)), sm.families.Binomial(sm.families.links.LogLog()), theta)
    values, gradients = LogLoss(0).loss_gradient(theta, y)
    assert values.sum() == pytest.approx(-model.loglike([0.0]), rel=1e-12, abs=0)
    np.testing.assert_allclose(gradients, -model.score_obs(np.zeros(1))[:, 0], rtol=1e-10)
    curvature = model.hessian_factor(np.zeros(1), observed=True)
    np.testing.assert_allclose(LogLoss(0).hessian(theta, y), curvature, rtol=1e-6)


def limits(loss, y, dtype):
    """Value, gradient and Hessian, each at theta = -inf and +inf."""
    theta, y = np.array([-inf, inf], dtype), [y, y]
    return np.array([loss.loss(theta, y), *loss.gradient_hessian(theta, y)]).tolist()


@pytest.mark.parametrize("xi", SHAPES)
def test_fenchel_young_at_infinite_scores(xi, dtype, build):
    loss = FenchelYoungLoss(xi)
    assert limits(loss, 0, dtype) == [[0, inf], [0, 1], [0, 0]]
    assert limits(loss, 1, dtype) == [[inf, 0], [-1, 0], [0, 0]]
    assert limits(loss, 0.25, dtype) == [[inf, inf], [-0.25, 0.75], [0, 0]]


@pytest.mark.parametrize("xi", [xi for xi in SHAPES if xi != 1e-40])
def test_canonical_at_infinite_scores(xi, dtype, build):
    loss, (lower, upper), mean = CanonicalLoss(xi), gev.support(xi), gev.entropy(1, xi)
    expected = [[0, upper - mean], [0, xi >= 0], [0, 0]]
    np.testing.assert_allclose(limits(loss, 0, dtype), expected, rtol=8 * np.finfo(dtype).eps)
    expected = [[mean - lower, 0], [-(xi <= 0), 0], [0, 0]]
    np.testing.assert_allclose(limits(loss, 1, dtype), expected, rtol=8 * np.finfo(dtype).eps)


@pytest.mark.parametrize("xi", [*SHAPES, 1, 2])
def test_log_loss_at_infinite_scores(xi, dtype, build):
    loss = LogLoss(xi)
    assert limits(loss, 0, dtype) == [[0, inf], [0, inf if xi < 0 else xi == 0], [0, 0]]
    slope = -inf if xi > -1 else -(xi == -1)
    curvature = inf if -0.5 < xi <= 0 else 0.5 * (xi == -0.5)
    assert limits(loss, 1, dtype) == [[inf, 0], [slope, 0], [curvature, 0]]


@pytest.mark.parametrize("xi", SHAPES)
@pytest.mark.parametrize("y", [0, 0.5, 1])
def test_a_nan_score_stays_in_its_element(loss_type, xi, y, dtype, build):
    theta, y, loss = np.full(40, 0.25, dtype), np.full(40, y), loss_type(xi)
    theta[17] = np.nan
    for values in (loss.loss(theta, y), *loss.gradient_hessian(theta, y)):
        assert np.flatnonzero(np.isnan(values)).tolist() == [17]
    assert math.isnan(loss.mean_loss(theta, y))
