"""Limits and extreme shapes of gevcore.gev."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.accuracy.builds import evaluate
from gevcore import LogLoss, gev
from gevcore._accuracy.balls import FLINT
from gevcore._accuracy.contract import Point
from gevcore._accuracy.gev import OF_PROBABILITY, OF_SCORE

inf, nan = math.inf, math.nan
SHAPES = [-1e300, -7.0, -2.0, -1.0, -0.5, -1e-300, 0.0, 5e-324, 0.25, 1.0, 4.0, 1e300]
#          cdf sf logcdf logsf pdf logpdf
AT_BOTTOM = [0, 1, -inf, 0, 0, -inf]
AT_TOP = [1, 0, 0, -inf, 0, -inf]


@pytest.mark.parametrize("xi", SHAPES)
def test_limits_at_infinity_and_from_the_edge_on(xi, build):
    lower, upper = gev.support(xi)
    for theta in (lower, 2 * lower, -inf):
        assert [evaluate(build, name, theta, xi) for name in OF_SCORE] == [*AT_BOTTOM, 0]
    for theta in (upper, 2 * upper, inf):
        assert [evaluate(build, name, theta, xi) for name in OF_SCORE[:-1]] == AT_TOP
    assert evaluate(build, "dual_entropy", inf, xi) == inf


def test_entropy_at_0_is_0(build):
    assert list(evaluate(build, "entropy", 0.0, SHAPES)) == [0] * len(SHAPES)


def test_entropy_at_1_is_the_mean():
    assert gev.entropy(1, 0) == pytest.approx(np.euler_gamma, rel=2.0**-51, abs=0)
    assert gev.entropy(1, -1) == 0
    assert list(gev.entropy(1, [1, 1.5, 1e300, -1e300])) == [inf, inf, inf, -inf]
    for xi in np.linspace(-8, 0.99, 60):
        assert Point(FLINT, "entropy", (1.0, xi)).error(gev.entropy(1, xi)) <= 8


@pytest.mark.parametrize("name", OF_SCORE + OF_PROBABILITY)
def test_nan_outside_the_domain(name, build):
    for first in (0.0, 0.3, 1.0):
        assert np.isnan(evaluate(build, name, first, [nan, inf, -inf])).all()
    for first in [nan, -1e-300, 1 + 2.0**-52, inf, -inf] if name in OF_PROBABILITY else [nan]:
        assert np.isnan(evaluate(build, name, first, SHAPES)).all()


@pytest.mark.parametrize("name", OF_SCORE)
@pytest.mark.parametrize(
    "args", [(1e300, 1e300), (1.7e308, 1e3), (3e-301, 1e300), (-3e-301, 1e300), (0.5, 1e6)]
)
def test_huge_shapes(name, args, build):
    if name == "dual_entropy" and args[1] > 1e3:
        # At a huge shape, F is exp(-1) to within log(z)/xi. So its integral from the edge at -1/xi
        # is nearly (theta + 1/xi)/e.
        theta, xi = args
        expected = pytest.approx((theta + 1 / xi) / math.e, rel=1e-14 + 20 / xi, abs=0)
        assert evaluate(build, name, *args) == expected
    else:
        point = Point(FLINT, name, args)
        assert point.error(evaluate(build, name, *args), point.limit.units) <= point.limit.units


@pytest.mark.parametrize("xi", [-1.5, -1.0, -0.25, 0.0, 2.0**-10, 0.25])
def test_logpdf_where_one_word_hands_over_to_two(xi, dtype, build):
    info = np.finfo(dtype)
    log_t = np.log(float(info.max)) + np.linspace(-4, 2, 25)
    with np.errstate(over="ignore"):
        near_overflow = np.expm1(-xi * log_t) / xi if xi else -log_t
        near_edge = (float(info.eps) * np.array([3, 9, 1023, 1024, 1025]) - 1) / xi if xi else []
        theta = np.r_[near_overflow, near_edge, 0, 0.5, nan, inf, -inf].astype(dtype)
    results = evaluate(build, "logpdf", theta, dtype(xi))
    np.testing.assert_array_equal(results, [evaluate(build, "logpdf", x, dtype(xi)) for x in theta])
    inside = np.isfinite(theta)
    for score, result in zip(theta[inside].tolist(), results[inside].tolist(), strict=True):
        assert Point(FLINT, "logpdf", (score, xi), dtype).error(result, enough=4) <= 4


@pytest.mark.parametrize("name", OF_SCORE + OF_PROBABILITY)
def test_no_nan_inside_the_domain(name, build):
    rng = np.random.default_rng(0)
    first, xi = np.ldexp(rng.uniform(-2, 2, (2, 100_000)), rng.integers(-1074, 1023, (2, 100_000)))
    xi[::2] = rng.normal(0, 30, 50_000)
    if name in OF_PROBABILITY:
        first = np.where(np.abs(first) < 1, np.abs(first), rng.random(100_000))
    assert not np.isnan(evaluate(build, name, first, xi)).any()


@given(st.floats(1e-300, 1e300), st.sampled_from([-1, 1]))
def test_support_is_rounded_outward_by_less_than_a_step(size, sign):
    lower, upper = gev.support(sign * size)
    edge, other = (-lower, upper) if sign > 0 else (upper, -lower)
    assert other == inf
    assert Fraction(math.nextafter(edge, 0)) < 1 / Fraction(size) <= Fraction(edge)


def test_support_at_zero_and_for_bad_shapes():
    assert gev.support(0) == (-inf, inf)
    with pytest.raises(ValueError, match="finite"):
        gev.support(nan)


@pytest.mark.parametrize("p", [5e-324, 1.5e-323, 1e-315])
def test_isf_of_a_subnormal_probability(p, build):
    assert evaluate(build, "isf", p, 0.0) == pytest.approx(-math.log(p), rel=2.0**-51, abs=0)
    assert np.isnan(evaluate(build, "isf", -p, 0.0))


@pytest.mark.parametrize("name", ["ppf", "isf"])
def test_the_quantiles_at_0_and_1_are_exactly_the_ends(name, dtype, build):
    in_range = [xi for xi in SHAPES if abs(xi) <= float(np.finfo(dtype).max)]
    xi = np.r_[-1.5, in_range, np.random.default_rng(0).uniform(-6, 6, 500)].astype(dtype)
    ends = np.array([evaluate(build, name, dtype(p), xi) for p in (0, 1)])
    ends = ends if name == "ppf" else ends[::-1]
    np.testing.assert_array_equal(ends, gev.support(xi))
    np.testing.assert_array_equal(evaluate(build, "cdf", ends, xi).T, [[0, 1]] * len(xi))


def test_a_losss_scores_at_0_and_1_have_those_probabilities(dtype):
    for xi in np.linspace(-2, 2, 101):
        loss = LogLoss(xi)
        assert list(loss.probability(loss.score(np.array([0, 1], dtype)))) == [0, 1]
        assert loss.probability(loss.score(dtype(1))) == 1


def test_support_of_many_shapes():
    lower, upper = gev.support([[-4, 0, 2]])
    assert (lower.tolist(), upper.tolist()) == ([[-inf, -inf, -0.5]], [[0.25, inf, inf]])
    assert [type(end) for end in gev.support(np.float32(0.5))] == [float, float]
    with pytest.raises(ValueError, match="finite, but holds inf"):
        gev.support([0, inf])


@pytest.mark.parametrize("name", ["cdf", "sf", "logcdf", "pdf"])
def test_one_lane_and_many_agree_next_to_underflow(name, dtype, build):
    span = -np.log(float(np.finfo(dtype).tiny)) + np.linspace(-6, 2, 400)
    theta = (-np.log(span) if name == "cdf" else span).astype(dtype)
    together = evaluate(build, name, theta, 0.0)
    np.testing.assert_array_equal([evaluate(build, name, one, 0.0) for one in theta], together)
