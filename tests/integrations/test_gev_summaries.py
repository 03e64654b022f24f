"""The mean, variance and mode of both hosts' GEV, and their derivatives in xi, against mpmath."""

from functools import cache

import mpmath
import numpy as np
import pytest

from gevcore._formulas.summaries import TAYLOR

DEFINITIONS = {
    "mean": lambda xi: (mpmath.gamma(1 - xi) - 1) / xi,
    "variance": lambda xi: (mpmath.gamma(1 - 2 * xi) - mpmath.gamma(1 - xi) ** 2) / xi**2,
    "mode": lambda xi: ((1 + xi) ** -xi - 1) / xi if xi > -1 else -1 / xi,
}
POLES = {"mean": 1, "variance": 0.5, "mode": 30}
LIMIT = 32


def shapes(name):
    """Both sides of 0, of each seam and of the pole, as float32 numbers."""
    small, beside = np.array([1e-30, 1e-9, 1e-4, 0.02]), np.array([[1 - 1e-6], [1 + 1e-6]])
    spread = np.random.default_rng(0).uniform(-3, 1, 40)
    seams = (beside * [-2, -1, -0.5, 1, POLES[name]]).ravel()
    xi = np.r_[0, small, -small, seams, spread, -7.3, -15, 7].astype(np.float32)
    return xi[xi < POLES[name]]


@cache
def references(name):
    """The value and three derivatives at each shape, by central differences, which avoid 0."""
    stencils = np.array([[0, 0.5, 0.5, 0], [0, -1, 1, 0], [0.5, -0.5, -0.5, 0.5], [-1, 3, -3, 1]])
    with mpmath.workdps(150):
        step = mpmath.mpf(10) ** -25
        points = np.add.outer(np.arange(-1.5, 2) * step, shapes(name).tolist())
        differences = stencils @ np.vectorize(DEFINITIONS[name])(points)
        return np.array([row / step**order for order, row in enumerate(differences)], float)


def by_torch(name, xi):
    torch = pytest.importorskip("torch")
    from gevcore.integrations.torch import GEV

    xi = torch.tensor(xi, requires_grad=True)
    results = [getattr(GEV(0, 1, xi, validate_args=False), name)]
    for _ in range(2):
        results += torch.autograd.grad(results[-1].sum(), xi, create_graph=True)
    return [result.numpy(force=True) for result in results]


def by_numpyro(name, xi):
    pytest.importorskip("numpyro")
    import jax

    from gevcore.integrations.numpyro import GEV

    def with_slope(xi):
        return jax.value_and_grad(lambda xi: getattr(GEV(0, 1, xi), name))(xi)

    def orders(xi):
        (value, slope), (_, bend) = jax.jvp(with_slope, [xi], [jax.numpy.ones_like(xi)])
        return value, slope, bend

    with jax.enable_x64(xi.dtype == np.float64):
        return [np.asarray(result) for result in jax.jit(jax.vmap(orders))(xi)]


HOSTS = [by_torch, pytest.param(by_numpyro, marks=pytest.mark.slow)]


@pytest.mark.parametrize("name", DEFINITIONS)
@pytest.mark.parametrize("host", HOSTS)
def test_the_value_and_two_derivatives(host, name, dtype):
    xi, exact, info = shapes(name).astype(dtype), references(name), np.finfo(dtype)
    for order, found in enumerate(host(name, xi)):
        assert found.dtype == dtype
        allowed = LIMIT * info.eps * (abs(exact[order]) + abs(xi * exact[order + 1])) + 1e-45
        if order == 2 and host is by_torch and name != "mode":
            # Below the polynomial's range this is PyTorch's trigamma, which has only nine digits.
            allowed += 1e-9 * abs(exact[2]) * (xi < -2 * POLES[name])
        share = abs(found - exact[order]) / allowed
        assert share.max() <= 1, (order, xi[share.argmax()], share.max())


def test_infinite_moments_and_the_mode_at_the_edge():
    xi = np.array([0.5, 1, 3, -1, -400, np.nan])
    mean, variance, mode = (by_torch(name, xi) for name in DEFINITIONS)
    np.testing.assert_allclose(mean[0][1:], [np.inf, np.inf, 0, -np.inf, np.nan], atol=1e-15)
    np.testing.assert_allclose(variance[0], [np.inf, np.inf, np.inf, 1, np.inf, np.nan], rtol=1e-14)
    np.testing.assert_array_equal(mode[0][3:], [1, 1 / 400, np.nan])
    assert not np.any([mean[1][1:3], variance[1][:2]])


def coefficients(count):
    """Those of (1/Gamma(2 - x) - 1 - (1 - euler) x)/x^2, in powers of t = x + 1."""
    with mpmath.workdps(70):
        # The series of -log Gamma(3 - t) has these coefficients, divided by 1, 2, 3 and so on.
        slopes = [mpmath.digamma(3), *(-mpmath.zeta(k, 3) for k in range(2, count))]
        series = [mpmath.mpf(0.5)]
        for k in range(1, count):
            series.append(mpmath.fdot(slopes[:k], series[::-1]) / k)
        series[:2] = series[0] - mpmath.euler, series[1] - (1 - mpmath.euler)
        # A running sum divides a series by 1 - t.
        return tuple(map(float, np.cumsum(np.cumsum(series))))


def test_the_polynomial_is_the_taylor_series():
    assert coefficients(len(TAYLOR)) == TAYLOR
