"""Limits, identities and extreme orders of gevcore.special."""

import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.accuracy.builds import evaluate
from gevcore import special

inf, nan, EPS = math.inf, math.nan, 2.0**-52


@pytest.mark.parametrize(
    ("name", "args", "expected"),
    [
        *[("gamma_upper", (a, 0), inf) for a in (0, -0.5, -3, -1e300, 172, 1e300)],
        *[("gamma_upper", (n, 0), math.factorial(n - 1)) for n in range(1, 12)],
        *[("gamma_upper", (a, inf), 0) for a in (-inf, -1e300, -2, 0, 1.5, 7, 1e300)],
        *[("gamma_upper", (a, -1e-30), nan) for a in (-3, 0, 1, 7)],
        ("gamma_upper", (1, nan), nan),
        ("gamma_upper", (nan, inf), nan),
        ("gamma_upper", (inf, 5), inf),
        ("gamma_upper", (inf, inf), nan),
        ("gamma_upper", (-inf, 0.5), inf),
        ("gamma_upper", (-inf, 1), 0),
        ("gamma_upper", (1e300, 1), inf),
        ("gamma_upper", (1e300, 1e300), inf),
        ("gamma_upper", (1e300, 1e308), 0),
        ("gamma_upper", (-1e300, 0.5), inf),
        ("gamma_upper", (-1e300, 2), 0),
        ("gamma_upper", (-1.7e308, 1.7e308), 0),
        *[("gamma_upper", (a, -0.0), value) for a, value in ((-1, inf), (1, 1), (4, 6))],
        ("log_gamma_upper", (-1, 0), inf),
        ("log_gamma_upper", (1, 0), 0),
        ("log_gamma_upper", (3, inf), -inf),
        ("log_gamma_upper", (1, 1e308), -1e308),
        ("log_gamma_upper", (1.7e308, 1), inf),
        ("log_gamma_upper", (-1.7e308, 1e300), -inf),
        *[(name, (3, 0), 0.5) for name in ("expint", "expint_scaled")],
        *[(name, (nu, 0), inf) for name in ("expint", "expint_scaled") for nu in (1, 0.5, -7)],
        *[(name, (nu, inf), 0) for name in ("expint", "expint_scaled") for nu in (-7, 1, 40)],
        ("expint", (inf, 1), 0),
        ("expint", (-inf, 1), inf),
        ("expint", (-1e300, 1), inf),
        ("expint", (-1e300, 1e300), 0),
        ("expint", (1, -1), nan),
        *[("ei", (x,), value) for x, value in ((0, -inf), (-inf, 0), (inf, inf), (717, inf))],
        *[("li", (x,), value) for x, value in ((0, 0), (1, -inf), (inf, inf), (-1, nan))],
        ("li", (nan,), nan),
    ],
)
def test_special_values(name, args, expected, build):
    assert np.array_equal(evaluate(build, name, *map(float, args)), expected, equal_nan=True)


def log_remainder(a, x):
    """log(exp(x) x^-a Gamma(a, x)), by quadrature of (1 + s)^(a - 1) exp(-x s) about its peak."""
    a, x = mpmath.mpf(a), mpmath.mpf(x)
    peak = max((a - 1) / x - 1, 0)
    width = (1 + peak) / (mpmath.sqrt(abs(a)) + max(x - a, 0))

    def exponent(v):
        return (a - 1) * mpmath.log1p(peak + width * v) - x * (peak + width * v)

    top = exponent(0)
    knots = sorted({max(v, -peak / width) for v in (-40, -8, 0, 8, 40, 120)})
    with mpmath.workdps(25):
        area = mpmath.quad(mpmath.workdps(700)(lambda v: mpmath.exp(exponent(v) - top)), knots)
    return top + mpmath.log(width * area)


@pytest.mark.parametrize(
    ("a", "x"),
    [
        (1e6, 1e6),
        (1e6, 0.997e6),
        (1e6, 1.2499e6),
        (1e6, 1.2501e6),
        (1e12, 1e12 - 3e6),
        (1e20, 1e20 + 2e10),
        (1e300, 1e300),
        (3e305, 1.7e308),
        (-1e300, 1.0),
        (-1e300, 1e300),
        (-1e9, 7.0),
    ],
)
def test_huge_orders_against_quadrature(a, x):
    with mpmath.workdps(700):
        scaled = log_remainder(a, x)
        logarithm = float(scaled + a * mpmath.log(x) - x)
        remainder = float(mpmath.exp(scaled))
    # Each tolerance uses a lower bound on 1 + the condition number, so it is within the contract.
    assert special.log_gamma_upper(a, x) == pytest.approx(logarithm, rel=16 * EPS, abs=0)
    kappa = math.sqrt(a) if 0 < a < 1e100 and x < 1.01 * a else 1
    assert special.expint_scaled(1 - a, x) == pytest.approx(remainder, rel=8 * EPS * kappa, abs=0)


def test_log_is_finite_where_gamma_overflows_at_a_tiny_order():
    expected = pytest.approx(1074 * math.log(2), rel=4 * EPS, abs=0)
    assert special.log_gamma_upper(5e-324, 0) == expected


@pytest.mark.parametrize("zero", [0.0, -0.0])
def test_either_zero_gives_the_complete_function(zero, build):
    expected = pytest.approx(float(mpmath.gamma(0.5)), rel=2 * EPS, abs=0)
    assert evaluate(build, "gamma_upper", 0.5, zero) == expected


@given(st.floats(-30, 30), st.floats(1e-3, 200))
def test_recurrence(a, x):
    a = (a + 64) - 64  # so that a + 1 is exact
    with mpmath.workdps(30):
        power = float(mpmath.mpf(x) ** a * mpmath.exp(-x))
    term, upper = a * special.gamma_upper(a, x), special.gamma_upper(a + 1, x)
    assert abs(term + power - upper) <= 17 * EPS * (abs(term) + upper) + EPS * power


@pytest.mark.parametrize("name", ["gamma_upper", "log_gamma_upper", "expint", "expint_scaled"])
def test_every_finite_input_converges(name, build):
    rng = np.random.default_rng(0)
    a = np.ldexp(rng.uniform(-2, 2, 200_000), rng.integers(-1074, 1023, 200_000))
    a[::2] = np.ldexp(rng.uniform(-2, 2, 100_000), rng.integers(0, 24, 100_000))
    x = np.abs(rng.permutation(a))
    x[::3] = np.abs(a[::3]) * rng.choice([0.7499, 0.99, 1.0, 1.001, 1.2501], len(x[::3]))
    result = evaluate(build, name, a, x)
    assert not np.isnan(result).any()
    assert name == "log_gamma_upper" or (result >= 0).all()


def test_positive_where_the_exponents_terms_cancel(build):
    x = np.logspace(15, 300, 20_000)
    assert (evaluate(build, "gamma_upper", x / np.log(x), x) >= 0).all()
