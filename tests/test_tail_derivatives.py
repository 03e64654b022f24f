"""The kernels that differentiate the tails, the shares and the exponential integrals.

tests/integrations/test_derivatives.py sweeps their accuracy, and test_accuracy.py that of
log_gamma_q_derivatives.
"""

import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from small_stack import on_small_stack

from bench.accuracy.builds import BUILDS, ufunc
from bench.accuracy.taylor import Taylor
from gevcore import special
from gevcore._catalogue import FUNCTIONS
from gevcore._formulas.on_kernels import SOURCES

inf, nan, EPS = math.inf, math.nan, 2.0**-52
NAMES = [r.name for r in FUNCTIONS if r.derivatives in ("tail_derivatives", "slope_derivatives")]


def derivatives(build, name, *args):
    symbol, partials = SOURCES[name][-1]
    with np.errstate(all="ignore"):
        return dict(zip(partials, ufunc(build, symbol)(*args), strict=True))


def of_every_method(n):
    rng = np.random.default_rng(0)
    ranges = [(-30, 0), (-2, 2), (0, 1), (1, 9), (2, 25), (20, 200)]
    a = np.choose(rng.integers(6, size=n), [rng.uniform(*ends, n) for ends in ranges])
    x = np.where(rng.random(n) < 0.5, rng.gamma(abs(a)), 2 ** rng.uniform(-8, 8, n))
    odd = [0, 5e-324, 1e-300, 1e-70, 1, 2, 1e70, 1e300, inf, nan, -1]
    return [np.where(rng.random(n) < 0.04, rng.choice(odd, n), each) for each in (a, x)]


def test_the_second_derivatives_of_p(build):
    found = derivatives(build, "gamma_p", 2.5, 1.7)
    expected = [0.10987928786794805, -0.05255295386704924, -0.035835844001604056]
    assert_allclose([found[each] for each in ("00", "01", "11")], expected, 16 * EPS, 0)


@pytest.mark.parametrize(("a", "x"), [(0.3, 0.1), (2.5, 1.7), (4, 30)])
def test_the_public_outputs_are_numerical_derivatives_in_the_stated_order(a, x):
    def log_q(a, x):
        return mpmath.log(mpmath.gammainc(a, x, regularized=True))

    with mpmath.workdps(30):
        orders = [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]
        expected = [float(mpmath.diff(log_q, (a, x), order)) for order in orders]
    assert_allclose(special.log_gamma_q_derivatives(a, x), expected, 32 * EPS, 0)


@pytest.mark.parametrize(
    ("a", "slope"), [(100, -3.7523557728963795e-05), (1e8, -3.678794485290311e-17)]
)
def test_the_lower_function_at_one_does_not_cancel_against_digamma(a, slope, build):
    found = derivatives(build, "gamma_lower", a, 1.0)
    assert_allclose(found["0"], slope, 4 * EPS, 0)
    assert_allclose(derivatives(build, "log_gamma_lower", a, 1.0)["0"], slope / found[""], 8 * EPS)


@pytest.mark.parametrize(
    ("name", "a", "x"),
    [
        # The mean of log(s/x) is a small part of log x.
        ("log_gamma_upper", -0.42137042177746714, 2.7755795861979747e-134),
        # The variance is a small part of trigamma(a).
        ("log_gamma_upper", 0.002, 1e-160),
        # Q is computed directly, but its derivatives cancel in those of log P.
        ("log_gamma_p", 1e-5, 1e-300),
        ("log_gamma_p", 0.5568304183524823, 0.3235220360326631),
        # Far out in Temme's expansion, the derivatives are small parts of those of x^a exp(-x).
        ("log_gamma_q", 1e12, 1.5e12),
        ("log_gamma_lower", 1e12, 0.6e12),
        # Differences over the order would cancel.
        ("expint_scaled", 1, 1e9),
        ("expint_scaled", 12.5, 1e-3),
        ("expint_scaled", -1e9, 1.001e9),
        # A factor is out of range where a derivative is not.
        ("gamma_q", 1e-310, 1e-200),
        ("gamma_p", 3, 1e-250),
        ("gamma_lower", 1e-80, 2),
        ("expint", 0.5, 1e200),
        ("log_gamma_upper", -8e307, 1.5e308),
    ],
)
def test_hard_inputs(name, a, x):
    for partial in SOURCES[name][-1].partials[1:]:
        exact = Taylor(partial).value(name, a, x)
        scale = abs(exact) + Taylor(partial).condition(name, a, x, varied=(0, 1)) + 2.0**-1022
        for build in BUILDS:
            result = float(derivatives(build, name, a, x)[partial])
            assert result == float(exact) or abs(result - exact) < 10 * EPS * scale, partial


@pytest.mark.parametrize("name", NAMES)
def test_an_output_has_the_same_bits_in_every_kernel(name, build):
    args = of_every_method(3000)
    # Only log_gamma_upper_da has a limit at a = x = inf.
    args[1] = np.where(np.minimum(*args) == inf, nan, args[1])
    whole = derivatives(build, name, *args)
    assert np.isfinite(list(whole.values())).all(axis=0).sum() > 1000
    others = [*SOURCES[name][:-1]]
    if f"{name}_da" in SOURCES:
        symbol, partials = SOURCES[f"{name}_da"][-1]
        others.append((symbol, [f"0{each}" for each in partials]))
    for symbol, partials in others:
        results = np.atleast_2d(ufunc(build, symbol)(*args))
        for partial, result in zip(partials, results, strict=True):
            assert_array_equal(result, whole[partial], f"{partial!r} of {symbol}")


@pytest.mark.parametrize("name", NAMES)
def test_bits_depend_on_neither_the_neighbours_nor_on_writing_in_place(name, build):
    a, x = of_every_method(1024)
    function = ufunc(build, SOURCES[name][-1].symbol)
    together = function(a, x)
    assert_array_equal(np.transpose(together), [function(*one) for one in zip(a, x, strict=True)])
    assert_array_equal(function(a, x, x, a), together)


@pytest.mark.parametrize("name", NAMES)
def test_a_derivative_is_nan_exactly_where_the_value_is(name, build):
    rng, n = np.random.default_rng(0), 20_000
    a, x = np.ldexp(rng.uniform(1, 2, (2, n)), rng.integers(-1074, 1022, (2, n)))
    x = np.where(rng.random(n) < 0.3, a * rng.uniform(0, 3, n), x)
    edges = [-inf, -2, -0.0, 0, 5e-324, 0.5, 1, 2, 30, 1e300, inf, nan]
    args = np.hstack(
        [[a * rng.choice([-1, 1], n), x], np.reshape(np.meshgrid(edges, edges), (2, -1))]
    )
    args = np.hstack([args, of_every_method(3000)])
    value, *rest = derivatives(build, name, *args).values()
    for each in rest:
        assert args[:, np.isnan(each) != np.isnan(value)].T.tolist() == []


@pytest.mark.parametrize(
    ("a", "x", "limits"),
    [
        (0.5, 0, (0, 0, -inf, 0, inf, inf)),
        (1, 0, (0, 0, -1, 0, inf, 0)),
        (1.5, 0, (0, 0, 0, 0, 0, -inf)),
        (2, 0, (0, 0, 0, 0, 0, -1)),
        (3, 0, (0, 0, 0, 0, 0, 0)),
        (inf, 3, (0, 0, 0, 0, 0, 0)),
        (1, inf, (-inf, inf, -1, -(math.pi**2) / 6, 0, 0)),
        (0, 0, (nan,) * 6),
        (-1, 1, (nan,) * 6),
    ],
)
def test_limits_of_log_q(a, x, limits, build):
    found = derivatives(build, "log_gamma_q", float(a), float(x))
    assert_allclose(list(found.values()), limits, 4 * EPS, 0)


@pytest.mark.parametrize("name", [name for name in NAMES if "expint" not in name])
@pytest.mark.parametrize("a", [0.5, 1, 1.5, 2, 3.5])
def test_a_limit_is_near_the_derivative_next_to_it(name, a, build):
    """A finite limit is approached closely. Towards an infinite one, the derivative is growing."""
    for edge, near, nearer in ((0.0, 1e-30, 1e-60), (inf, 1e30, 1e60)):
        found = derivatives(build, name, a, [edge, near, nearer])
        for partial, (limit, first, second) in list(found.items())[1:]:
            if math.isfinite(limit):
                assert second == pytest.approx(limit, rel=1e-14, abs=1e-20), (edge, partial)
            else:
                assert 0 < first * np.sign(limit) < second * np.sign(limit), (edge, partial)


def test_an_exponential_distributions_log_survival_is_straight(build):
    assert_array_equal(derivatives(build, "log_gamma_q", 1.0, np.geomspace(1e-9, 1e9))["11"], 0)


def test_every_kernel_runs_in_a_small_stack(run_python, tmp_path, build):
    np.save(tmp_path / "args.npy", of_every_method(3000))
    code = f"""
import numpy as np
from gevcore._formulas.on_kernels import kernel_of
args = np.load("args.npy")
kernels = [kernel_of(symbol) for symbol in {[SOURCES[name][-1].symbol for name in NAMES]}]

def call_everything():
    return len([kernel(*args) for kernel in kernels])
"""
    assert int(run_python("-c", on_small_stack(code), GEVCORE_ISA=build).stdout) == len(NAMES)
