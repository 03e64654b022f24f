"""The ufuncs and losses inside Numba's compiled code."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import gevcore
from gevcore import capi, gev, special
from gevcore._catalogue import FUNCTIONS
from gevcore.gev._support import ends

numba = pytest.importorskip("numba")
pytest.importorskip("gevcore.integrations.numba")

rng = np.random.default_rng(0)
THETA, Y, WEIGHTS = rng.normal(0, 2, 600), rng.choice([0, 1, 0.25], 600), rng.integers(3, size=600)


def assert_same(result, expected):
    assert isinstance(result, np.ndarray) == isinstance(expected, np.ndarray)
    assert_array_equal(result, expected, strict=isinstance(result, np.ndarray | tuple))


def slow_unless(in_gate, *values, id=None):
    return pytest.param(*values, id=id, marks=() if in_gate else pytest.mark.slow)


def test_every_function_has_the_four_symbols_that_compiled_code_calls():
    forms = "", "_f32", "_array", "_array_f32"
    assert {row.symbol + form for row in FUNCTIONS for form in forms} <= set(capi.__pyx_capi__)


# One template makes every overload, so the gate has two functions besides `cdf` below.
IN_GATE = {"ei": np.float32, "gamma_between": np.float64}


@pytest.mark.parametrize(
    ("row", "dtype"),
    [
        slow_unless(IN_GATE.get(row.name) is dtype, row, dtype, id=f"{row.name}-{dtype.__name__}")
        for row in FUNCTIONS
        for dtype in (np.float64, np.float32)
    ],
)
def test_every_function_has_the_ufuncs_bits(row, dtype):
    function = getattr(getattr(gevcore, row.module), row.name)
    columns = np.sort(np.random.default_rng(0).random((function.nin, 70)), axis=0).astype(dtype)
    scalars = tuple(columns[:, 0])
    results = numba.njit(lambda a, s: (function(*a), function(*s)))(tuple(columns), scalars)
    assert_same(results[0], function(*columns))
    assert_array_equal(results[1], function(*scalars))


@numba.njit
def cdf(theta, xi):
    return gev.cdf(theta, xi)


@numba.njit
def cdf_into(theta, xi, out):
    return gev.cdf(theta, xi, out=out)


GRID, SHAPES = THETA.reshape(20, 30), np.linspace(-0.5, 0.5, 30)
PACKED = np.rec.fromarrays([THETA, np.zeros(600, np.float32)])["f0"]
ARGUMENTS = {
    "integer scalars": (0, 2),
    "no axes": (np.array(0.3), 0.25),
    "one shape": (THETA, 0.25),
    "one score": (0.3, SHAPES),
    "one element": (THETA, SHAPES[:1]),
    "empty": (THETA[:0], SHAPES[:1]),
    "strided": (THETA[::-20], THETA[:60:2]),
    "a field of a record": (PACKED, 0.25),
    "a row for each column": (GRID, SHAPES),
    "outer": (THETA[:7].reshape(7, 1), SHAPES),
    "transposed and read-only": (GRID.T, np.broadcast_to(SHAPES[:20], (30, 20))),
    "integers": (WEIGHTS, np.array(1)),
    "float32 and bool": (THETA.astype(np.float32), Y > 0),
    "float32 and float64": (THETA.astype(np.float32), np.float64(0.1)),
}

# Each new combination of types takes a second or more to compile.
RARER = "a field of a record", "outer", "transposed and read-only", "integers", "float32 and bool"


@pytest.mark.parametrize(
    "args", [slow_unless(name not in RARER, args, id=name) for name, args in ARGUMENTS.items()]
)
def test_arguments_broadcast_and_promote_as_in_numpy(args):
    assert_same(cdf(*args), gev.cdf(*args))


def test_an_array_is_one_call_of_the_array_entry_point():
    function = numba.njit(lambda theta: 2 * gev.cdf(theta + 1, 0.25))
    assert_same(function(THETA), function.py_func(THETA))
    code = function.inspect_llvm(function.signatures[0])
    assert "@gevcore_cdf_array(" in code
    assert "@gevcore_cdf(" not in code


@pytest.mark.parametrize(
    "out",
    [
        pytest.param(np.zeros((20, 30)), id="plain", marks=pytest.mark.slow),
        pytest.param(np.zeros((30, 20), np.float32).T, id="other"),
    ],
)
def test_out_takes_the_broadcast_result(out):
    assert cdf_into(THETA[:30], 0.25, out) is out
    assert_same(out, gev.cdf(THETA[:30], 0.25, out=np.empty_like(out)))


@pytest.mark.parametrize("start", [0, 1, 40, 41, 100])
@pytest.mark.parametrize("step", [1, -1])
def test_out_may_overlap_the_arguments(start, step):
    memory, expected = THETA.copy(), THETA.copy()
    for array, function in ((memory, cdf_into), (expected, gev.cdf)):
        function(array[40:540][::step], array[200:201], array[start : start + 500])
    assert_same(memory, expected)


@pytest.mark.parametrize(
    "out",
    [
        tuple(np.zeros((2, 30))),
        pytest.param((np.zeros(60)[::2], np.zeros(30, np.float32)), marks=pytest.mark.slow),
    ],
)
def test_several_outputs_go_into_a_tuple(out):
    into = numba.njit(lambda xi, out: ends(xi, out=out))
    out[0][:] = SHAPES
    assert all(a is b for a, b in zip(into(out[0], out), out, strict=True))
    assert_array_equal(out, ends(SHAPES, out=tuple(map(np.empty_like, out))))


def test_bad_arguments_raise_and_write_nothing():
    out = np.zeros(30)
    with pytest.raises(ValueError, match="cannot be broadcast"):
        cdf_into(THETA[:30], SHAPES[:29], out)
    with pytest.raises(ValueError, match="out must have the shape"):
        cdf_into(THETA[:30], SHAPES, out[:1])
    for args, message in [
        ((GRID, 0.25, out), "out must have 2 dimension"),
        ((SHAPES, 0.25, WEIGHTS[:30]), "1 writable float array"),
        ((SHAPES, 0.25, (out, out)), "1 writable float array"),
        ((SHAPES, 1j, out), "takes real numbers"),
    ]:
        with pytest.raises(numba.TypingError, match=message):
            cdf_into(*args)
    assert not out.any()


@numba.njit
def support(xi):
    return gev.support(xi)


@pytest.mark.slow
def test_support_of_other_types():
    for xi in (-3, np.array(0.3), np.float32(0.3), SHAPES.astype(np.float32).reshape(5, 6).T):
        assert_same(support(xi), gev.support(xi))


def test_support():
    for xi in (0.3, 0.0, SHAPES):
        assert_same(support(xi), gev.support(xi))
    with pytest.raises(ValueError, match="finite"):
        support(np.nan)
    with pytest.raises(ValueError, match="finite"):
        support(np.array([0, np.inf]))


@numba.njit
def through_link(loss, values):
    return loss.probability(values), loss.score(values), loss.margins


# float32 takes the same path as float64, and then rounds.
LINK_DTYPES = np.float32, pytest.param(np.float64, marks=pytest.mark.slow)


@pytest.mark.parametrize("dtype", LINK_DTYPES)
def test_probability_score_and_margins(dtype):
    loss, values = gevcore.LogLoss(0.1), np.linspace(-0.5, 1, 50, dtype=dtype)
    for argument in (values, values[30]):
        results = through_link(loss, argument), through_link.py_func(loss, argument)
        for result, expected in zip(*results, strict=True):
            assert_same(result, expected)


@pytest.mark.parametrize("dtype", LINK_DTYPES)
def test_the_scores_of_0_and_1_stay_at_the_ends(dtype):
    for loss in map(gevcore.LogLoss, np.linspace(-2, 2, 101)):
        for p in (np.array([0, 1], dtype), dtype(0), dtype(1), np.array(1, dtype)):
            assert_same(through_link(loss, p)[1], loss.score(p))


@numba.njit
def every_method(loss, theta, y):
    single = loss.loss(theta, y), loss.gradient(theta, y), loss.hessian(theta, y)
    return single + loss.loss_gradient(theta, y) + loss.gradient_hessian(theta, y)


@pytest.mark.parametrize("dtype", [np.float64, pytest.param(np.float32, marks=pytest.mark.slow)])
def test_every_method_on_scalars(loss_type, dtype):
    args = loss_type(0.25), dtype(THETA[0]), 1
    assert_array_equal(every_method(*args), every_method.py_func(*args))
    assert np.isnan(every_method(*args[:2], -1)).all()


# The gate has `gradient` and `loss_gradient` on arrays, below.
@pytest.mark.slow
def test_every_method_on_arrays(loss_type, dtype):
    args = loss_type(0.25), THETA.astype(dtype)[::2], Y[::2] > 0
    assert_array_equal(every_method(*args), every_method.py_func(*args))
    assert every_method(*args)[0].dtype == dtype


@numba.njit
def into(loss, theta, y, weights, out):
    return loss.loss_gradient(theta, y, weights, out=out)


def test_weights_and_out():
    loss, out = gevcore.FenchelYoungLoss(-0.5), (np.empty(600), THETA.copy())
    into(loss, out[1], Y, WEIGHTS, out)
    assert_array_equal(out, loss.loss_gradient(THETA, Y, WEIGHTS))


def test_float32_out_beside_float64_scores():
    loss, out = gevcore.FenchelYoungLoss(-0.5), (np.zeros(600, "f"), np.zeros(600, "f"))
    theta, y = THETA.copy(), np.r_[Y[1:], 2]
    with pytest.raises(ValueError, match="labels"):
        into(loss, theta, y, WEIGHTS, out)
    for start in (0, 600):
        with pytest.raises(ValueError, match="overlaps"):
            into(loss, theta, Y, WEIGHTS, (out[0], theta.view("f")[start : start + 600]))
    assert not np.any(out)
    into(loss, theta, Y, WEIGHTS, out)
    assert_array_equal(out, np.float32(loss.loss_gradient(THETA, Y, WEIGHTS)))


def test_bad_batches_raise_and_write_nothing():
    loss, out = gevcore.FenchelYoungLoss(-0.5), (np.zeros(600), np.zeros(600))
    for args, message in [
        ((-Y, WEIGHTS, out), "labels"),
        ((Y, -WEIGHTS, out), "weights"),
        ((Y[1:], WEIGHTS, out), "shape"),
        ((Y, WEIGHTS, (out[0], out[0])), "overlaps"),
    ]:
        with pytest.raises(ValueError, match=message):
            into(loss, THETA, *args)
    with pytest.raises(numba.TypingError, match="out must be"):
        into(loss, THETA, Y, WEIGHTS, (out[0][::2], out[1][::2]))
    assert not np.any(out)


# Parallel loops run in fresh processes, since OpenMP's threads would break a later fork here.
def test_cached_parallel_code_gives_nan_for_a_bad_row(run_python, tmp_path):
    """The script never imports the integration, so Numba must find it by its entry point."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    entry = project["project"]["entry-points"]["numba_extensions"]["init"]
    (metadata := tmp_path / "gevcore-0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: gevcore\nVersion: 0\n")
    (metadata / "entry_points.txt").write_text(f"[numba_extensions]\ninit = {entry}\n")
    (tmp_path / "cached.py").write_text("""
import numba, numpy as np, gevcore
FIXED = gevcore.LogLoss(-0.25)

@numba.njit(cache=True, parallel=True)
def rows(loss, theta, y, weight, length, out):
    for i in numba.prange(len(theta)):
        out[i, 0] = loss.loss(theta[i, 0], y[i, 0]) + gevcore.gev.cdf(theta[i, 0], loss.xi)
        out[i, 1] = FIXED.gradient(theta[i], y[i, : length[i]], weight[i])[1]
        out[i, 2] = gevcore.gev.sf(theta[i], y[i, : length[i]])[1]
    # Outside the loop, the same call must still raise.
    return FIXED.gradient(theta[2], y[2, : length[2]], weight[2])[1] + FIXED.margins[1]

loss, theta = gevcore.FenchelYoungLoss(0.5), np.linspace(-1, 3, 24).reshape(8, 3)
y, weight, length = np.ones((8, 3)), np.ones((8, 3)), np.full(8, 3)
found, expected = np.zeros((2, 8, 3))
args = loss, theta, y, weight, length
assert rows(*args, found) == rows.py_func(*args, expected)
assert np.array_equal(found, expected)
# Each thread's first row has a bad label. Then come a bad weight and a bad shape.
y[0, 0], y[4, 0], weight[5, 2], length[6] = 2, -1, -1, 2
expected[[0, 4], :2] = expected[5, 1] = expected[6, 1:] = np.nan
rows(*args, found := np.zeros((8, 3)))
assert np.array_equal(found, expected, equal_nan=True)
y[2, 0] = 2
try:
    rows(*args, found)
except ValueError as error:
    print(len(rows.stats.cache_hits), str(error).split()[0])
""")
    runs = [run_python("-Werror", "cached.py", NUMBA_NUM_THREADS="2") for _ in range(2)]
    assert [run.stdout for run in runs] == ["0 labels\n", "1 labels\n"]


@pytest.mark.slow
@pytest.mark.parametrize("layer", ["default", "workqueue"])
def test_every_other_bad_argument_gives_nan_in_a_parallel_loop(run_python, layer):
    code = """
import numba, numpy as np, gevcore, gevcore.integrations.numba
from gevcore import gev

@numba.njit(parallel=True)
def rows(loss, x, bad, xi):
    out, scratch = np.zeros((len(bad), 9)), np.zeros((len(bad), 2, 40))
    for i in numba.prange(len(bad)):
        a, b = scratch[i, 0], scratch[i, 1]
        out[i, 0] = gev.cdf(x, 0.1, out=a[bad[i] :])[0]
        out[i, 1] = loss.loss_gradient(x, x, out=(a, scratch[i, 1 - bad[i]]))[1][0]
        out[i, 2] = loss.hessian(x.astype(np.float32), x + bad[i])[0]
        out[i, 3] = gev.support(xi[i])[0]
        out[i, 4] = gev.support(xi[i : i + 1])[1][0]
        out[i, 5] = gev.fit(x, xi=-2.0 * bad[i]).loc
        out[i, 6] = gev.fit(x, xi=0.0 * xi[i]).covariance[0, 0]
        out[i, 7] = gev.fit(x, axis=bad[i]).scale
        result = gev.fit(x, method="other" if bad[i] else "mle")
        out[i, 8] = np.nan if result.status == -1 and result.count == 0 else 1.0
    return out

bad = np.array([1, 0, 0, 1, 0, 1])
x = np.random.default_rng(0).gumbel(0.3, 0.05, 40)
out = rows(gevcore.LogLoss(0.1), x, bad, np.where(bad, np.inf, 0.5))
assert (np.isnan(out).T == bad).all() and out.all(), out
"""
    run_python("-Werror", "-c", code, NUMBA_NUM_THREADS="2", NUMBA_THREADING_LAYER=layer)


def test_an_error_that_a_parallel_loop_may_lose_is_also_a_warning(run_python):
    code = """
import sys, warnings, numba, numpy as np, gevcore, gevcore.integrations.numba

@numba.njit(nogil=True)
def helper(xi):
    return gevcore.gev.support(xi)[0]

@numba.njit(parallel=True)
def rows(xi, out):
    for i in numba.prange(len(xi)):
        out[i] = helper(xi[i])

def attempt(function, *args):
    try:
        function(*args)
    except (ValueError, SystemError) as error:
        return type(error)

for row in (0, 3):
    with warnings.catch_warnings(record=True, action="always") as caught:
        attempt(rows, np.where(np.arange(4) == row, np.nan, 0.5), np.zeros(4))
    print(*(f"{each.category.__name__}: {str(each.message)[-17:]}" for each in caught))
with warnings.catch_warnings(action="error"):
    assert attempt(helper, np.nan) is ValueError
"""
    result = run_python("-c", code, NUMBA_NUM_THREADS="2")
    assert result.stdout == "RuntimeWarning: xi must be finite\n" * 2
    assert "RuntimeWarning: gevcore is raising" in result.stderr


@pytest.mark.slow
def test_caches_from_separate_processes_do_not_mix(run_python, tmp_path):
    (tmp_path / "cached.py").write_text("""
import sys, numba, numpy as np, gevcore, gevcore.integrations.numba

@numba.njit(cache=True)
def first(loss, theta):
    return gevcore.gev.cdf(theta, theta), loss.loss(theta, theta)

@numba.njit(cache=True)
def second(loss, theta):
    return gevcore.gev.sf(theta, theta), loss.hessian(theta, theta)

args = gevcore.LogLoss(0.5), np.linspace(0, 1, 9)
for function in map(globals().get, sys.argv[1:]):
    assert np.array_equal(function(*args), function.py_func(*args))
    print(len(function.stats.cache_hits))
""")
    runs = (["first"], ["second"], ["first", "second"])
    hits = [run_python("cached.py", *names).stdout.split() for names in runs]
    assert hits == [["0"], ["0"], ["1", "1"]]


@numba.njit
def gradient(loss, theta, y):
    return loss.gradient(theta, y)


def test_float32_batches():
    loss, theta = gevcore.LogLoss(0.1), THETA.astype(np.float32)
    assert_same(gradient(loss, theta, theta / 99 + 0.5), loss.gradient(theta, theta / 99 + 0.5))


def test_float64_labels_are_not_rounded_for_float32_scores():
    loss, theta, y = gevcore.FenchelYoungLoss(0), np.float32([20]), np.array([1 - 1e-8])
    for args in ((theta, y), (theta[0], y[0])):
        assert gradient(loss, *args) == pytest.approx(1e-8 - np.exp(-20), rel=1e-6, abs=0)
    assert gradient(loss, theta, y).dtype == np.float32


def test_no_flag_escapes_into_a_vectorised_function():
    function = numba.vectorize(["f8(f8)"])(lambda x: special.gamma_upper(0.0, x))
    with np.errstate(all="raise"):
        assert_array_equal(function([0.1, 2]), special.gamma_upper(0, [0.1, 2]))


def assert_same_fit(ours, expected):
    for name, value in ours._asdict().items():
        assert_array_equal(value, getattr(expected, name))


SERIES = np.where(Y == 1, np.nan, THETA)


def test_the_fit_has_pythons_bits():
    fit = numba.njit(lambda x, xi: gev.fit(x, xi=xi))
    for x in (SERIES, SERIES[:2]):
        assert_same_fit(fit(x, 0.1), gev.fit(x, xi=0.1))
    with pytest.raises(ValueError, match="above -1"):
        fit(SERIES, -1.0)
    with pytest.raises(ValueError, match="must be finite"):
        fit(SERIES, np.nan)
    with pytest.raises(numba.TypingError, match="one series"):
        fit(np.ones((2, 9)), 0.1)


@pytest.mark.slow
def test_the_fits_other_options():
    @numba.njit
    def fits(x):
        return [
            gev.fit(x),
            gev.fit(x[::-2], xi=0),
            gev.fit(x.astype(np.float32), method="lmoments"),
            gev.fit(x, xi_prior=(0, 0.1)),
            gev.fit(x[:2]),
        ]

    for ours, expected in zip(fits(SERIES), fits.py_func(SERIES), strict=True):
        assert_same_fit(ours, expected)
