"""The array form, its recorder and the rules on the kernels, with no host."""

import itertools

import numpy as np
import pytest
from scipy import special, stats
from small_stack import on_small_stack

from bench.accuracy.builds import ufunc
from bench.accuracy.regions import REGIONS
from gevcore._catalogue import FUNCTIONS, LOSSES
from gevcore._formulas import integrand, losses, rules, triton_source

FAMILY = [row for row in FUNCTIONS if row.module == "special" and len(row.arguments) > 1]


@pytest.mark.parametrize("name", [row.name for row in LOSSES])
def test_each_loss_has_an_array_form(name):
    assert name in losses.FORMULAS, f"add {name!r} to FORMULAS in gevcore/_formulas/losses.py"


@pytest.mark.parametrize("name", [row.symbol for row in FUNCTIONS])
def test_each_function_has_a_derivative_rule(name):
    assert (name in rules.ROWS) != (name in rules.LEFT_OUT), (
        f"give {name!r} a rule in gevcore/_formulas/on_kernels.py, or list it in rules.LEFT_OUT"
    )


def is_defined(row, order, x, x1=None):
    """Whether the manual gives the function a value or a limit at these arguments."""
    a = 1 - order if row.arguments[0] == "nu" else order
    if x1 is not None:
        return x <= x1
    if row.name == "gamma_upper_inverse":
        return (a <= 0) | (x <= special.gamma(a) * (1 + 4 * 2.0**-52))
    if row.name.endswith("_inverse"):
        return (a >= 0) & (x <= 1)
    has_limit = (a < np.inf) | (x < np.inf) | row.name.endswith(("lower", "upper_da"))
    return has_limit & (("any" in row.domains[row.arguments[0]]) | (a >= 0) & (a + x > 0))


@pytest.mark.parametrize("row", FAMILY, ids=lambda row: row.name)
def test_a_derivative_is_nan_only_where_the_function_is_undefined(row, build):
    xs = [0, 5e-324, 1e-300, 0.5, 1, 3, 1e300, np.inf]
    orders = [-np.inf, -1e300, -3, -1, -0.5, *xs]
    grid = np.array(list(itertools.product(orders, *[xs] * (len(row.arguments) - 1))))
    results = np.array(rules.by_kernels(row.name, rules.OFFERED[row.name], *grid.T))
    with np.errstate(invalid="ignore"):
        defined = is_defined(row, *grid.T)
    assert grid[(np.isnan(results) == defined).any(axis=0)].tolist() == []


def test_the_integrands_kernels_on_each_build(build):
    a, x = np.geomspace(0.01, 40, 50), np.geomspace(30, 0.001, 50)
    density, gap = stats.gamma.pdf(x, a), np.log(x) - special.digamma(a)
    whole = integrand.moments(a, 0.0, np.inf, x)
    for found, expected in [
        (integrand.integrand(a, x), x ** (a - 1) * np.exp(-x)),
        (integrand.density(a, x), density),
        (integrand.density_da(a, x), density * gap),
        (whole.rate, density),
        (whole.mean_log, -gap),
        (whole.variance, special.polygamma(1, a)),
    ]:
        np.testing.assert_allclose(found, expected, rtol=2e-13, atol=0)


def test_the_integrands_kernels_give_an_element_the_same_bits_alone(build):
    values = [0, 1e-300, 1e-9, 0.02, 0.7, 2, 31, 1e5, 1e300, np.inf]
    a, *limits = np.random.default_rng(0).choice(values, (3, 300))
    a[::3] *= -1
    x0, x1 = np.sort(limits, axis=0)

    def results(a, x0, x1):
        kernels = integrand.integrand, integrand.density, integrand.density_da
        return [*(kernel(abs(a), x1) for kernel in kernels), *integrand.moments(a, x0, x1, x0)]

    alone = np.transpose(list(map(results, a, x0, x1)))
    np.testing.assert_array_equal(results(a, x0, x1), alone)


@pytest.mark.parametrize(("name", "sign"), [("gamma_p", 1), ("gamma_q", -1)])
def test_a_share_with_its_gradient_agrees_with_the_separate_kernels(name, sign, build):
    regions = [region for region in REGIONS if name in region.functions]
    edges = np.array(list(itertools.product([-1, 0, 1e-300, 0.6, np.inf, np.nan], repeat=2))).T
    points = np.hstack([*(region.points(name, 0, 200, np.float64) for region in regions), edges])
    for a, x in (points, *points.T[:, :, None]):
        value, in_a, in_x = integrand.WITH_GRADIENT[name](a, x)
        np.testing.assert_array_equal(value, ufunc(build, name)(a, x))
        np.testing.assert_array_equal(in_a, sign * ufunc(build, "gamma_p_da")(a, x))
        density = np.where(np.isnan(value), np.nan, integrand.density(a, x))
        np.testing.assert_allclose(in_x, sign * density, rtol=8 * 2.0**-52, atol=2.0**-1070)


def test_the_integrands_kernels_run_in_a_small_stack(build, run_python):
    script = """
import numpy as np
from gevcore._formulas import integrand

def call_everything():
    a = np.geomspace(1e-9, 1e3, 999)
    integrand.density_da(a, a[::-1]), integrand.moments(a, 0.0, a[::-1], 1.0)
    integrand.WITH_GRADIENT["gamma_q"](a[:, None], a)
    return "done"
"""
    assert run_python("-c", on_small_stack(script), GEVCORE_ISA=build).stdout.strip() == "done"


def record(monkeypatch, formula):
    monkeypatch.setitem(losses.FORMULAS, "log", lambda link, *_: [formula(link.xp, link.t)] * 2)
    return triton_source.source("log", 64, [""], False, False)


@pytest.mark.parametrize(
    "formula",
    [
        lambda xp, t: t if t > 1.0 else -t,
        lambda xp, t: xp.where(0.0 < t < 1.0, t, 0.0),
        lambda xp, t: max(t, 1.0),
    ],
    ids=["if", "chain", "max"],
)
def test_the_recorder_refuses_a_branch_on_data(monkeypatch, formula):
    with pytest.raises(TypeError, match="cannot branch on its data"):
        record(monkeypatch, formula)


def test_the_recorder_writes_not_equal(monkeypatch):
    source = record(monkeypatch, lambda xp, t: xp.where(t != 7.0, t, 0.0))
    assert " != tl.full((), 7.0, tl.float64)" in source
