"""gev.logpdf_derivatives, apart from its accuracy sweeps."""

import mpmath
import numpy as np
import pytest

from gevcore import gev

ORDERS = [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]


@pytest.mark.parametrize(("theta", "xi"), [(0.7, 0.3), (-1.5, -0.6), (4.0, 1e-9), (-0.2, 2.5)])
def test_the_outputs_are_numerical_derivatives_in_the_stated_order(theta, xi):
    def logpdf(theta, xi):
        u = mpmath.log1p(xi * theta) / xi
        return -(1 + xi) * u - mpmath.exp(-u)

    with mpmath.workdps(60):
        expected = [float(mpmath.diff(logpdf, (theta, xi), order)) for order in ORDERS]
    np.testing.assert_allclose(gev.logpdf_derivatives(theta, xi), expected, rtol=1e-14)


def test_the_value_is_logpdf_to_the_bit():
    rng = np.random.default_rng(0)
    theta = rng.normal(size=2000) * 10 ** rng.uniform(-2, 3, 2000)
    xi = rng.normal(size=2000) * 10 ** rng.uniform(-4, 0, 2000)
    np.testing.assert_array_equal(gev.logpdf_derivatives(theta, xi)[0], gev.logpdf(theta, xi))


@pytest.mark.parametrize(("theta", "xi"), [(-2, 0.5), (-3, 0.5), (5, -1), (np.inf, -0.1)])
def test_beyond_the_support_the_derivatives_are_zero(theta, xi):
    assert gev.logpdf_derivatives(theta, xi) == (-np.inf, 0, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("theta", "xi", "limits"),
    [
        (np.inf, 0, (-1, np.inf, 0, np.inf, -np.inf)),
        (np.inf, 0.5, (0, np.inf, 0, 0, -np.inf)),
        (-np.inf, 0, (np.inf, -np.inf, -np.inf, np.inf, -np.inf)),
        (-np.inf, -0.5, (np.inf, -np.inf, -0.5, np.inf, -np.inf)),
        (-np.inf, -1, (1, -np.inf, 0, np.inf, -np.inf)),
        (-np.inf, -2, (0, -np.inf, 0, 0, -np.inf)),
    ],
)
def test_an_infinite_score_gives_the_limit(theta, xi, limits):
    assert gev.logpdf_derivatives(theta, xi) == (-np.inf, *limits)


@pytest.mark.parametrize(("theta", "xi"), [(np.nan, 0), (np.nan, 1), (0, np.nan), (1, np.inf)])
def test_an_undefined_argument_gives_nan(theta, xi):
    assert np.isnan(gev.logpdf_derivatives(theta, xi)).all()
