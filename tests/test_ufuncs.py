"""Every function of `special` and `gev` behaves as a NumPy ufunc should."""

import itertools
import pickle
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

import gevcore
from bench.accuracy.builds import ufunc
from gevcore import gev, special
from gevcore._accuracy.quantities import PARAMETERS
from gevcore._catalogue import FUNCTIONS

each_row = pytest.mark.parametrize("row", FUNCTIONS, ids=lambda row: row.name)


def public(row):
    return getattr(getattr(gevcore, row.module), row.name)


def arguments(row, values, parameter):
    """The arguments for a function, with `parameter` as its order or shape.

    Its first other argument is `values`. Any further one, such as an upper limit, is a multiple
    of `values`.
    """
    variables = [name for name in row.arguments if name not in PARAMETERS]
    with np.errstate(over="ignore"):
        named = {name: values * (k + 1) if k else values for k, name in enumerate(variables)}
    return [named.get(name, parameter) for name in row.arguments]


def stacked(result):
    """A ufunc's result as one array, with its outputs along a last axis."""
    return np.stack(result if isinstance(result, tuple) else [result], axis=-1)


@each_row
@pytest.mark.parametrize("parameter", [-7.5, -1.75, 0.0, 0.25, 1.5, 9.0])
def test_bits_do_not_depend_on_position_neighbours_or_stride(row, parameter, dtype, build):
    rng = np.random.default_rng(0)
    values = np.concatenate([rng.random(300), rng.normal(0, 9, 300), [np.nan, np.inf, 0, 1] * 9])
    values = rng.permutation(values).astype(dtype)
    built = ufunc(build, row.symbol)

    def call(values, **options):
        return stacked(built(*arguments(row, values, parameter), **options))

    whole = call(values)
    assert (whole.dtype, whole.shape) == (dtype, (len(values), len(row.outputs)))
    singly = [built(*args) for args in np.broadcast(*arguments(row, values, dtype(parameter)))]
    np.testing.assert_array_equal(np.reshape(singly, whole.shape), whole)
    np.testing.assert_array_equal(call(values[::-3]), whole[::-3])
    np.testing.assert_array_equal(call(np.sort(values)), whole[np.argsort(values)])
    np.testing.assert_array_equal(call(values.astype(values.dtype.newbyteorder())), whole)
    mask = rng.random(len(values)) < 0.5
    masked = call(values, where=mask, out=tuple(np.full_like(whole.T, 7)))
    np.testing.assert_array_equal(masked, np.where(mask[:, None], whole, 7))
    for k in range(len(row.outputs)):
        out = tuple(np.tile(values, (len(row.outputs), 1)))
        np.testing.assert_array_equal(call(out[k], out=out), whole)


@each_row
@pytest.mark.parametrize("varying", [False, True])
def test_every_short_length_gives_the_bits_of_a_long_call(row, varying, dtype, build):
    values = np.random.default_rng(0).uniform(0, 1.2, 256).astype(dtype)
    built, args = ufunc(build, row.symbol), arguments(row, values, values[::-1] if varying else 0.5)
    whole = stacked(built(*args))
    for n in range(1, 81):
        result = stacked(built(*(arg[:n].copy() if np.ndim(arg) else arg for arg in args)))
        assert np.array_equal(result, whole[:n], equal_nan=True), n


class Overriding(np.ndarray):
    def __array_ufunc__(self, *_, **__):
        return np.float64(7)


SHORT = np.array([0.5, 1.5, 2.5, 3.5])
OPERANDS = [
    *(2, 0.1, True, 2**24 + 1, 2**70, 10**400, 1e300, 1e-40, np.inf, None),
    *(np.float64(0.1), np.float32(0.1), np.float16(0.1), np.int64(2), np.array(0.1), [0.1] * 4),
    *(SHORT.astype(code) for code in ("d", "f", "e", "l", ">f8")),
    *(SHORT[::-1], SHORT[:1], SHORT[:3], SHORT[:0], SHORT.reshape(2, 2), SHORT.reshape(2, 2).T),
    *(SHORT[:, None], SHORT.view(Overriding), np.ma.array(SHORT), np.linspace(0, 1, 501)),
]


def outcome(function, *args, **options):
    with warnings.catch_warnings(), np.errstate(all="warn"):
        warnings.simplefilter("error")
        try:
            result = function(*args, **options)
        except (TypeError, ValueError, OverflowError, RuntimeWarning) as error:
            return repr(error)
    return type(result), result.dtype, result.shape, result.flags.fnc, result.tobytes()


def by_numpy(function):
    """The same ufunc with a keyword that changes nothing, but keeps it from taking the shortcut."""
    return lambda *args, **options: function(*args, casting="same_kind", **options)


@pytest.mark.parametrize("function", [special.ei, special.gamma_q, gev.cdf])
def test_the_shortcut_does_what_numpy_does(function):
    for count in (function.nin - 1, function.nin):
        for args in itertools.product(OPERANDS, repeat=count):
            assert outcome(function, *args) == outcome(by_numpy(function), *args), args


# The input is memory[8:11], which is so short that its elements are computed one by one.
OUTS = {
    "apart": lambda memory: memory[5:8],
    "the input": lambda memory: memory[8:11],
    "one ahead": lambda memory: memory[9:12],
    "one behind": lambda memory: memory[7:10],
    "at its last element": lambda memory: memory[10:13],
    "strided": lambda memory: memory[:6:2],
    "larger": lambda memory: memory[:6].reshape(2, 3),
    "smaller": lambda memory: memory[:1],
    "read-only": lambda memory: np.frombuffer(memory[:3].tobytes(), memory.dtype),
    "another type": lambda memory: np.zeros(3, "f" if memory.dtype == "d" else "d"),
    "a tuple": lambda memory: (memory[:3],),
    "None": lambda memory: None,
}


@pytest.mark.parametrize("make_out", OUTS.values(), ids=OUTS)
@pytest.mark.parametrize("keyword", [None, "out", "subok"])
def test_the_shortcut_writes_what_numpy_writes(make_out, keyword, dtype):
    def run(function, numbers_alone):
        memory = np.linspace(0.1, 3, 16, dtype=dtype)
        args, out = [1.5, 0.5 if numbers_alone else memory[8:11]], make_out(memory)
        args, options = (args, {keyword: out}) if keyword else ([*args, out], {})
        return outcome(function, *args, **options), memory.tobytes()

    for numbers_alone in (False, True):
        assert run(special.gamma_p, numbers_alone) == run(by_numpy(special.gamma_p), numbers_alone)


def test_the_shortcut_returns_out_and_leaks_no_reference():
    x, out, dtype = SHORT.copy(), np.empty(4), np.dtype("d")
    before = list(map(sys.getrefcount, (x, out, dtype)))
    for _ in range(100):
        assert special.ei(x, out) is special.ei(x, out=out) is out
        special.ei(x), special.ei(0.5), special.gamma_q(x, [1])
    after = list(map(sys.getrefcount, (x, out, dtype)))
    assert after[:2] == before[:2]
    assert abs(after[2] - before[2]) < 50


@pytest.mark.parametrize(
    "row", [row for row in FUNCTIONS if set(row.arguments) & set(PARAMETERS)], ids=lambda r: r.name
)
def test_a_varying_parameter_matches_a_constant_one(row):
    function, values, parameters = public(row), np.linspace(0.01, 0.99, 37), np.linspace(-6, 6, 25)
    expected = np.array([stacked(function(*arguments(row, values, p))) for p in parameters])
    args = np.array(np.broadcast_arrays(*arguments(row, values[:, None], parameters)))
    np.testing.assert_array_equal(stacked(function(*args)).swapaxes(0, 1), expected)
    for k in range(len(args)):
        copies = args.copy()
        result = function(*copies, out=(copies[k], *[None] * (function.nout - 1)))
        np.testing.assert_array_equal(stacked(result).swapaxes(0, 1), expected)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (np.float32, np.float32, np.float32),
        (np.float32, float, np.float32),
        (np.float32, int, np.float32),
        (np.float32, np.int8, np.float32),
        (np.float32, np.int64, np.float64),
        (np.float32, np.float64, np.float64),
        (np.float16, np.float16, np.float32),
        (np.int8, np.int8, np.float64),
        (np.uint8, float, np.float64),
        (np.int16, int, np.float64),
        (np.uint64, np.int64, np.float64),
        (np.bool_, np.bool_, np.float64),
        (int, int, np.float64),
    ],
)
def test_promotion(first, second, expected):
    for pair in ((first(1), second(1)), (second(1), first(1))):
        result = special.gamma_upper(*pair)
        assert result.dtype == expected
        eps = float(np.finfo(expected).eps)
        assert result == pytest.approx(np.exp(-1), rel=2 * eps, abs=0)


def test_one_small_integer_argument_and_an_explicit_dtype():
    assert special.ei(np.ones(2, np.int8)).dtype == np.float64
    assert gev.cdf(np.ones(2), 0.5, dtype=np.float32).dtype == np.float32
    assert gev.cdf(np.ones(2, np.float32), 0.5, dtype=np.float64).dtype == np.float64


LONG_DOUBLE = pytest.param(
    np.longdouble(1),
    marks=pytest.mark.skipif(np.longdouble().itemsize == 8, reason="long double is double here"),
)


@pytest.mark.parametrize("value", [1j, LONG_DOUBLE, "1", None, np.timedelta64(1, "s")])
def test_other_types_are_refused(value):
    with pytest.raises(TypeError):
        special.gamma_upper(1.0, value)


def test_reduce_and_accumulate_feed_results_back():
    values, running = np.array([0.5, 0.25, 1.5, 0.1, 2.0]), [0.5]
    for value in values[1:]:
        running.append(special.gamma_upper(running[-1], value))
    assert special.gamma_upper.reduce(values) == running[-1]
    assert list(special.gamma_upper.accumulate(values)) == running


@each_row
def test_no_floating_point_flag_escapes(row):
    values = np.array([0, 5e-324, 1e-300, 0.5, 1, 700, 1e308, np.inf, -1e308, np.nan])
    grid = np.meshgrid(*[values] * len(row.arguments))
    with np.errstate(all="raise"):
        assert stacked(public(row)(*grid)).shape[:-1] == grid[0].shape


@each_row
def test_is_public_pickles_by_name_and_is_documented(row):
    function = public(row)
    assert row.name in getattr(gevcore, row.module).__all__
    assert (function.nin, function.nout) == (len(row.arguments), len(row.outputs))
    assert pickle.loads(pickle.dumps(function)) is function
    assert f"{row.name}({', '.join(row.arguments)})" in function.__doc__


def test_pandas_and_empty_input():
    series = gev.cdf(pd.Series([0, 1], index=["a", "b"]), 0.25)
    assert series["b"] == gev.cdf(1.0, 0.25)
    assert gev.cdf(np.empty((0, 3)), 0.25).shape == (0, 3)
