"""The incomplete gamma family at its edges, at huge orders, and in arrays that mix its methods."""

import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from small_stack import on_small_stack

from bench.accuracy.builds import BUILDS, evaluate
from gevcore import special
from gevcore._catalogue import FUNCTIONS

inf, nan, EPS = math.inf, math.nan, 2.0**-52
# test_tail_derivatives.py has the function with several outputs.
FAMILY = [r for r in FUNCTIONS if r.module == "special" and r.arguments[1:] and not r.partials]
E1 = 0.21938393439552027  # E_1(1)

OF_X = ("gamma_lower", "gamma_p", "gamma_p_da", "log_gamma_p_da", "log_gamma_q_da")
EDGES = {
    (0.5, 0): (0, 0, 0, -inf, 0),
    (3, -0.0): (0, 0, 0, -inf, 0),
    (1e300, 0): (0, 0, 0, -inf, 0),
    (4, inf): (6, 1, 0, 0, inf),
    (0, inf): (inf, 1, 0, 0, inf),
    (0, 1): (inf, 1, -E1, -E1, inf),
    (-0.0, 800): (inf, 1, 0, 0, inf),
    (inf, 0): (0, 0, 0, -inf, 0),
    (inf, 1): (0, 0, 0, -inf, 0),
    (inf, 2): (inf, 0, 0, -inf, 0),
    (inf, inf): (inf, nan, nan, nan, nan),
    **dict.fromkeys(
        [(0, 0), (-1, 2), (-1e-300, 2), (-inf, inf), (2, -1), (nan, 0), (nan, inf), (2, nan)],
        (nan,) * 5,
    ),
}


@pytest.mark.parametrize("args", EDGES, ids=str)
def test_edges_of_the_lower_and_regularised_functions(args, build):
    expected = dict(zip(OF_X, EDGES[args], strict=True))
    expected["gamma_q"] = 1 - expected["gamma_p"]
    with np.errstate(divide="ignore"):
        expected |= {f"log_{f}": np.log(expected[f]) for f in ("gamma_lower", "gamma_p", "gamma_q")}
    for name, value in expected.items():
        result = evaluate(build, name, *map(float, args))
        assert_allclose(result, value, rtol=8 * EPS, atol=0, err_msg=name)


@pytest.mark.parametrize(
    ("name", "args", "expected"),
    [
        *[("gamma_between", (a, x, x), 0) for a in (-inf, -3, 0, 2, inf) for x in (0, 5, inf)],
        *[("gamma_between", (a, 0, 1), inf) for a in (-inf, -3, 0)],
        *[
            ("gamma_between", args, nan)
            for args in ((1, 2, 1), (1, -1, 1), (nan, 1, 1), (1, 1, nan))
        ],
        ("gamma_between", (5, 0, inf), 24),
        ("gamma_between", (0, 1, inf), E1),
        ("gamma_between", (inf, 0, 1), 0),
        ("gamma_between", (inf, 0, 2), inf),
        ("gamma_between", (-inf, 1, 2), 0),
        ("gamma_between", (-inf, 0.5, 2), inf),
        ("gamma_between", (1e308, 10, 20), inf),
        ("log_gamma_between", (2, 3, 3), -inf),
        ("log_gamma_between", (1, 1e300, 2e300), -1e300),
        *[("gamma_p_inverse", (a, p), x) for a in (0, 3, inf) for p, x in ((0, 0), (1, inf))],
        *[("gamma_q_inverse", (a, q), x) for a in (0, 3, inf) for q, x in ((1, 0), (0, inf))],
        *[(f"gamma_{f}_inverse", (a, 0.3), a) for f in "pq" for a in (0, inf, 1e300)],
        *[
            (f"gamma_{f}_inverse", args, nan)
            for f in "pq"
            for args in ((-1, 0.5), (1, -0.1), (1, 1.1), (nan, 0), (1, nan), (1, inf))
        ],
        *[("gamma_upper_inverse", (a, 0), inf) for a in (-inf, -2, 0, 3, inf)],
        *[("gamma_upper_inverse", (a, inf), 0) for a in (-inf, -2, 0)],
        *[
            ("gamma_upper_inverse", args, nan)
            for args in ((4, 6.001), (4, inf), (-1, -1), (nan, 1))
        ],
        ("gamma_upper_inverse", (4, 6), 0),
        ("gamma_upper_inverse", (inf, 5), inf),
        ("gamma_upper_inverse", (1e308, 5), inf),
        *[("gamma_upper_inverse", (a, 5), 1) for a in (-inf, -1e300)],
        ("log_gamma_upper_da", (1, 0), -np.euler_gamma),
        *[("log_gamma_upper_da", (a, 0), -inf) for a in (-inf, -1, 0)],
        *[("log_gamma_upper_da", args, inf) for args in ((-3, inf), (3, inf), (inf, 1))],
        *[("log_gamma_upper_da", (a, 2), math.log(2)) for a in (-inf, -1e300)],
        *[("log_gamma_upper_da", args, nan) for args in ((1, -1), (nan, inf), (1, nan))],
        ("gamma_upper", (-1e308, 0.5), inf),
        ("gamma_lower", (1e308, 2), inf),
    ],
)
def test_other_edges(name, args, expected, build):
    assert_allclose(evaluate(build, name, *map(float, args)), expected, rtol=8 * EPS, atol=0)


def of_every_method(rng, n):
    a = rng.choice([2, 2, 25, 200], n) * rng.uniform(-1, 1, n)
    x = np.where(
        rng.random(n) < 0.5, np.exp(rng.uniform(-5, 3, n)), np.abs(a) * rng.gamma(9, 0.1, n)
    )
    x[::29], x[::31], x[::37], x[::41] = 1e-310, 0, 700, nan
    return a, x, x * (1 + rng.exponential(0.3, n))


@pytest.mark.parametrize(
    ("row", "dtype"),
    [(row, "float64") for row in FAMILY] + [(row, "float32") for row in FAMILY if row.single],
    ids=lambda value: getattr(value, "name", value),
)
def test_bits_do_not_depend_on_the_neighbours_methods_or_on_the_width(row, build, dtype):
    args = np.array(of_every_method(np.random.default_rng(0), 1500), dtype)[: len(row.arguments)]
    together = evaluate(build, row.name, *args)
    assert np.isfinite(together).sum() > 100
    assert_array_equal(together, [evaluate(build, row.name, *one) for one in np.transpose(args)])
    if build != "baseline":
        assert_array_equal(together, evaluate(BUILDS[0], row.name, *args))


def test_a_huge_order_does_not_change_its_neighbours(build, dtype):
    # With x this near a, the high word of the exponent may be positive although its sum is not.
    rng = np.random.default_rng(0)
    a = rng.uniform(0.5, 1, 4096) * (2**12 if dtype == np.float32 else 2**28)
    a, x = a.astype(dtype), (a + rng.uniform(-1, 1, a.size)).astype(dtype)
    alone = evaluate(build, "gamma_q", a, x)
    a[::2] = x[::2] = 1e10
    assert_array_equal(evaluate(build, "gamma_q", a, x)[1::2], alone[1::2])


ONE_ORDER = [0.002, 0.3, 0.5, 0.7, 1, 1.3, 2, 2.01, 2.5, 3.7, 16, 19.9, 20.3, 31.5, 32, 33, 169.5]


@pytest.mark.parametrize("name", [row.name for row in FAMILY if len(row.arguments) == 2])
def test_an_array_of_one_order_has_the_bits_of_a_mixed_one(name, build, dtype):
    # Blocks of one order, and blocks of multiples of 1/2, have loops of their own.
    rng = np.random.default_rng(0)
    a = np.repeat(ONE_ORDER, 768).reshape(-1, 3, 256)
    x = np.maximum(rng.gamma(a), 1e-30)
    x[:, 1] = np.exp(rng.uniform(-18, 5.7, x[:, 1].shape))
    x[:, 2, ::50] = 0, 1e-300, 680, 720, np.inf, np.nan
    if name.endswith("inverse"):
        x = rng.random(x.shape) ** 4
    a, x = a.ravel().astype(dtype), x.ravel().astype(dtype)
    together = np.array(evaluate(build, name, a, x))
    for chosen in rng.permutation(a.size), rng.permutation(np.flatnonzero(a % 0.5 == 0))[:2048]:
        assert_array_equal(evaluate(build, name, a[chosen], x[chosen]), together[..., chosen])
    singly = [evaluate(build, name, *one) for one in zip(a[::29], x[::29], strict=True)]
    assert_array_equal(np.transpose(singly), together[..., ::29])


def test_a_chi_squared_tail_is_never_above_1(build, dtype):
    a, x = np.arange(1, 65, dtype=dtype)[:, None] / 2, np.geomspace(1e-8, 10, 2000, dtype=dtype)
    assert evaluate(build, "gamma_q", a, x).max() == 1


def test_every_method_runs_in_a_small_stack(run_python, tmp_path, build):
    np.save(tmp_path / "args.npy", of_every_method(np.random.default_rng(0), 600))
    code = f"""
import numpy as np
from gevcore import special
args = np.load("args.npy")
functions = [getattr(special, name) for name in {[r.name for r in FAMILY]}]

def call_everything():
    return len([f(*args[: f.nin].astype(dtype)) for f in functions for dtype in "df"])
"""
    assert int(run_python("-c", on_small_stack(code), GEVCORE_ISA=build).stdout) == 2 * len(FAMILY)


@pytest.fixture(scope="module")
def in_float32():
    """Orders and x from all of float32, with its special values and the ends of its methods."""
    rng, n = np.random.default_rng(0), 256 * 400

    def either(*choices):
        return np.choose(rng.integers(len(choices), size=n), choices)

    def near(*values):
        return rng.choice(values, n) * (1 + rng.choice([-1, 1], n) * 2 ** rng.uniform(-26, -3, n))

    def uniform(low, high):
        return rng.uniform(low, high, n)

    edges = [0, -0.0, 1, -1, 1e-45, float(np.finfo("f").max), inf, -inf, nan]
    a = either(
        *(uniform(-3, 3), uniform(-25, 36), uniform(-500, 170), rng.integers(1, 66, n) / 2),
        *(2 ** uniform(-149, 127.9) * rng.choice([-1, 1], n), near(2.0**-40, 35.04)),
        rng.choice(edges, n),
    )
    a[n // 2 :] = np.repeat(a[n // 2 :: 256], 256)
    with np.errstate(all="ignore"):
        x = either(
            *(2 ** uniform(-149, 127.9), 2 ** uniform(-10, 9), np.abs(a) * uniform(0, 3)),
            *(np.exp(uniform(-105, 90) / a), near(2.0**-36, 72, 80, 200, 680, 2**12, 2**15)),
            rng.choice(edges, n),
        )
        # These blocks have one order and a moderate x.
        x[3 * n // 4 :] = 2 ** uniform(-8, 8.2)[3 * n // 4 :]
        return a.astype("f"), x.astype("f")


@pytest.mark.parametrize("name", [row.name for row in FAMILY if row.single])
def test_float32_agrees_with_float64_over_its_whole_range(name, in_float32, build):
    # test_accuracy.py holds both types to the references. This adds many more points, where
    # float32's narrow range could make a step overflow or underflow.
    a, x = in_float32
    info, result = np.finfo("f"), evaluate(build, name, a, x)
    expected = evaluate(build, name, a.astype(float), x.astype(float))
    assert result.dtype == np.float32
    assert_array_equal(np.isnan(result), np.isnan(expected))
    # Beyond these orders, the limits grow with the condition number.
    inside = ~((a < -500) | (a > 170)) | np.isinf(a)
    result, expected = (np.clip(v[inside], -info.max, info.max) for v in (result, expected))
    # The logarithm of Gamma(a, x) has roots, and there its error is absolute.
    floor = 1 if name == "log_gamma_upper" else float(info.tiny)
    assert_allclose(result, expected, 8 * float(info.eps), 8 * float(info.eps) * floor)


@pytest.fixture(scope="module")
def anywhere():
    """Positive a and x from all of float64, and a third of them with x near a."""
    rng, n = np.random.default_rng(0), 60_000
    a = np.ldexp(rng.uniform(1, 1.99, n), rng.integers(-1074, 1023, n))
    a[::2] = np.ldexp(rng.uniform(1, 2, n // 2), rng.integers(-12, 110, n // 2))
    x = rng.permutation(a)
    x[::3] = a[::3] * (1 + rng.choice([-1, 1], n // 3) * 2 ** rng.uniform(-55, -1, n // 3))
    return a, x


def test_every_finite_input_gives_a_value_in_range(anywhere, build):
    a, x = anywhere
    p, q = (evaluate(build, f"gamma_{f}", a, x) for f in "pq")
    assert (np.minimum(p, q) >= 0).all() and (np.abs(p + q - 1) <= EPS).all()
    for name in ("log_gamma_p", "log_gamma_q", "gamma_p_da", "log_gamma_p_da"):
        assert (evaluate(build, name, a, x) <= 0).all(), name
    for name in ("gamma_lower", "log_gamma_q_da"):
        assert (evaluate(build, name, a, x) >= 0).all(), name
    assert not np.isnan(evaluate(build, "log_gamma_lower", a, x)).any()
    for order in (a, -a):
        mean, least = evaluate(build, "log_gamma_upper_da", order, x), np.log(x)
        assert (mean >= least - 32 * EPS * (1 + np.abs(least))).all() and np.isfinite(mean).all()
        for other in (np.nextafter(x, inf), x * 1.5, np.roll(x, 1)):
            limits = np.sort([x, other], axis=0)
            assert (evaluate(build, "gamma_between", order, *limits) >= 0).all()
            assert not np.isnan(evaluate(build, "log_gamma_between", order, *limits)).any()


@pytest.mark.parametrize(("tail", "sign"), [("p", 1), ("q", 1), ("upper", 1), ("upper", -1)])
def test_the_inverses_bracket_the_root_at_any_order(anywhere, tail, sign, build):
    a, value = sign * anywhere[0], np.roll(anywhere[1], 1)
    if tail != "upper":
        value = np.where(value < 1, value, np.random.default_rng(0).random(len(a)))
    x = evaluate(build, f"gamma_{tail}_inverse", a, value)
    possible = np.log(value) <= (special.log_gamma_upper(a, 0) if tail == "upper" else 0)
    assert_array_equal(np.isnan(x), ~possible)
    a, x, target = a[possible], x[possible], np.log(value[possible])
    tiny, largest = np.finfo(float).tiny, np.finfo(float).max
    with np.errstate(over="ignore"):
        ends = np.minimum(x * (1 - 32 * EPS), largest), np.maximum(x * (1 + 32 * EPS), tiny)
    ends = np.where(x < tiny, 0, ends[0]), ends[1]
    low, high = np.sort([evaluate(build, f"log_gamma_{tail}", a, end) for end in ends], axis=0)
    slack = 32 * EPS * (1 + np.abs(target))
    assert ((low <= target + slack) & (target - slack <= high)).all()


def by_quadrature(a, x):
    """For the smaller tail: its ratio to x^a exp(-x), and the mean of log(s/x) over it."""
    sign, width = (1 if x >= a else -1), 1 / (abs(x - a) + mpmath.sqrt(x))

    def integrand(v):
        with mpmath.workdps(30 + int(mpmath.log10(x))):
            w = sign * width * v
            return mpmath.exp(a * w - x * mpmath.expm1(w)) * mpmath.mpc(1, v)

    with mpmath.workdps(20):
        area = mpmath.quad(integrand, [0, 3, 12, 50], method="gauss-legendre")
    return width * area.real, sign * width * area.imag / area.real


def leading_terms(a, x):
    """Asymptotic values for |a| > 1e280 and x not close to a, with a relative error of 1e-270."""
    log_power, gap = a * mpmath.log(x) - x, x - a
    upper = {"log_gamma_upper": log_power, "log_gamma_upper_da": mpmath.log(x)}
    if a < 0:
        return upper | {"expint_scaled": 1 / gap, "expint": 0}
    log_share, log_gamma = a * mpmath.log(x / a) - gap, a * mpmath.log(a) - a
    small, large = ("p", "q") if x < a else ("q", "p")
    values = {f"gamma_{small}": 0, f"log_gamma_{small}": log_share, "gamma_p_da": 0}
    values |= {f"gamma_{large}": 1, f"log_gamma_{large}": 0, f"log_gamma_{large}_da": 0}
    values |= {f"log_gamma_{small}_da": mpmath.log(x / a)}
    if x > a:
        return values | upper | {"log_gamma_lower": log_gamma, "expint_scaled": 1 / gap}
    values |= {"log_gamma_upper": log_gamma, "log_gamma_upper_da": mpmath.log(a)}
    values |= dict.fromkeys(("gamma_lower", "gamma_upper", "gamma_between", "expint_scaled"), inf)
    values |= {"expint": inf if x < a / mpmath.e else 0}
    return values | dict.fromkeys(("log_gamma_lower", "log_gamma_between"), log_power)


@pytest.mark.parametrize("a", [1e290, 3e301, 2.3e305, 7e305, 1e307, 9e307, 1.79e308])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_orders_against_their_leading_terms(a, sign, build):
    ratios = [1e-9, 0.01, 0.1, 0.2, 0.3, 0.35, 0.42, 0.5, 0.538, 0.54, 0.7, 1.5, 1.86, 3, 17, 1e9]
    for x in (a * ratio for ratio in ratios if a * ratio < inf):
        with mpmath.workdps(30):
            values = leading_terms(mpmath.mpf(sign * a), mpmath.mpf(x))
        for name, value in values.items():
            order = -sign * a if "expint" in name else sign * a
            result = evaluate(build, name, order, *[0.0] * ("between" in name), x)
            # 1/gap can be subnormal, so also allow four times the least subnormal number.
            assert_allclose(result, float(value), 16 * EPS, 2e-323, err_msg=f"{name} at x = {x}")


def test_float32_beside_a_huge_order(build):
    # One step in x is then thousands of standard deviations, and the tail is that of a normal law.
    a = np.geomspace(2.0**72, 2.0**127, 4000).astype("f")
    for small, large, x in ("q", "p", np.nextafter(a, inf)), ("p", "q", np.nextafter(a, 0)):
        expected = -0.5 * (x - a).astype(float) ** 2 / a
        assert_allclose(evaluate(build, f"log_gamma_{small}", a, x), expected, 1e-5, 0)
        assert_array_equal(evaluate(build, f"gamma_{large}", a, x), 1)


def test_the_lower_series_at_a_huge_order():
    assert special.gamma_p(1e307, 5e306) == 0
    assert_allclose(special.log_gamma_p(1e307, 5e306), -1.9314718055994532e306, 4 * EPS, 0)


@pytest.mark.parametrize(
    "row", [row for row in FAMILY if "inverse" not in row.name], ids=lambda row: row.name
)
def test_no_nan_inside_the_domain_at_any_size(row, build):
    rng, n = np.random.default_rng(0), 6000
    # A third of the exponents are near underflow, a third near overflow, and the rest anywhere.
    powers = rng.integers([-1074, -1074, 1000], [-1000, 1023, 1024], (3, n // 3, 3)).reshape(3, n)
    a, *limits = np.ldexp(rng.uniform(1, 2, (3, n)), rng.permuted(powers, axis=1))
    with np.errstate(over="ignore"):
        limits = np.where(rng.random((2, n)) < 0.5, a * rng.uniform(0, 3, (2, n)), limits)
    limits = np.clip(limits, 5e-324, np.finfo(float).max)
    if "any real" in row.domains[row.arguments[0]]:
        a *= rng.choice([-1, 1], n)
    args = np.array([a, *np.sort(limits[: len(row.arguments) - 1], axis=0)])
    assert args[:, np.isnan(evaluate(build, row.name, *args))].T.tolist() == []


@pytest.mark.parametrize("a", [1e4, 3.3e6, 1e10, 7e14, 1e20, 1e26])
@pytest.mark.parametrize("deviations", [-30, -3, -0.01, 0, 0.7, 8, 35])
def test_huge_orders_against_quadrature(a, deviations):
    x = a + deviations * math.sqrt(a)
    with mpmath.workdps(80):
        ratio, mean = by_quadrature(mpmath.mpf(a), mpmath.mpf(x))
        log_tail = mpmath.log(ratio) + a * mpmath.log(x) - x
        log_share = log_tail - mpmath.loggamma(a)
        slope = mpmath.log(x) + mean - mpmath.digamma(a)
        share = mpmath.exp(log_share)
    # The condition number of P or Q (the "share") is at least its term for x, which is 1/ratio.
    f, kappa = "q" if x >= a else "p", float(1 / ratio)
    expected = {
        f"gamma_{f}": (share, kappa),
        f"log_gamma_{f}": (log_share, kappa / abs(float(log_share))),
        f"log_gamma_{f}_da": (slope, 0),
        "gamma_p_da": (-abs(share * slope), kappa * min(abs(deviations), 0.5)),
    }
    for build in BUILDS:
        for name, (value, condition) in expected.items():
            result = evaluate(build, name, a, x)
            units = 16 if name.endswith("_da") else 8
            assert_allclose(result, float(value), units * EPS * (1 + condition), 0, err_msg=name)
        assert_allclose(evaluate(build, f"gamma_{f}_inverse", a, float(share)), x, 8 * EPS, 0)
        limits = (x, inf) if x >= a else (0, x)
        assert_allclose(
            evaluate(build, "log_gamma_between", a, *limits), float(log_tail), 16 * EPS, 0
        )


@pytest.mark.parametrize("power", range(12, 52, 3))
def test_the_contract_holds_until_kappa_eps_is_1(power, build):
    # E_nu(x) is in range only for x near a/e, where it is Gamma(a)/x^a. Its condition number,
    # kappa, is then 2a.
    rng = np.random.default_rng(power)
    for a in np.floor(2.0**power * rng.uniform(0.5, 1, 20)):
        x = a / math.e * (1 + rng.uniform(-500, 500) / a)
        with mpmath.workdps(60):
            expected = float(mpmath.exp(mpmath.loggamma(a) - a * mpmath.log(x)))
        assert_allclose(evaluate(build, "expint", 1 - a, x), expected, 0.01 * 8 * EPS * 2 * a, 0)


def test_the_size_is_right_well_past_the_contracts_end(build):
    nu, x = -1.838725973764682e18, 6.764294836959674e17
    with mpmath.workdps(60):
        a = 1 - mpmath.mpf(nu)
        expected = float(mpmath.loggamma(a) - a * mpmath.log(x))
    assert abs(math.log(evaluate(build, "expint", nu, x)) - expected) < 2
