"""Every entry of the C table, called through ctypes in the order that gevcore.h declares."""

import ctypes as C
import itertools
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import LowLevelCallable, integrate

import gevcore
from bench.accuracy.builds import ufunc
from gevcore import _dispatch, capi, gev
from gevcore._catalogue import CONSTANTS, FUNCTIONS, LOSSES, ROUTINES, SUPPORT

TYPES = {"double": C.c_double, "float": C.c_float, "int": C.c_int, "Py_ssize_t": C.c_ssize_t}
POINTER = C.PYFUNCTYPE(C.c_void_p, C.py_object, C.c_char_p)(("PyCapsule_GetPointer", C.pythonapi))
NAME = C.PYFUNCTYPE(C.c_char_p, C.py_object)(("PyCapsule_GetName", C.pythonapi))
# Extensions built against each version rely on this order.
VERSION_1 = """gamma_upper log_gamma_upper expint expint_scaled ei li cdf sf logcdf logsf pdf logpdf
dual_entropy ppf isf entropy support plan_new plan_free loss gradient hessian loss_f32 gradient_f32
hessian_f32 evaluate evaluate_f32"""
VERSION_2 = Path(__file__).parent / "stored" / "c-table-2.txt"
SIGNATURES_2 = VERSION_2.with_name("cython-signatures-2.txt")


def ctype(declaration):
    return C.c_void_p if "*" in declaration else TYPES.get(declaration.split()[0])


@pytest.fixture(scope="module")
def table():
    header = Path(gevcore.get_include(), "gevcore.h").read_text()
    fields = [
        (name, C.CFUNCTYPE(ctype(result), *map(ctype, arguments.split(","))))
        for result, name, arguments in re.findall(
            r"^ +(\w+ \*?)\(\*(\w+)\)\((.*?)\);", header, re.M | re.S
        )
    ]
    layout = type("Table", (C.Structure,), {"_fields_": [("version", C.c_int), *fields]})
    table = layout.from_address(POINTER(capi._C_API, b"gevcore.capi._C_API"))
    assert f"#define GEVCORE_API_VERSION {table.version}\n" in header
    return {name: getattr(table, name) for name, _ in fields}


@pytest.fixture(scope="module")
def api(table):
    """What Cython's `cimport` gets. Each of these calls its entry of the table."""
    exports = {key: POINTER(item, NAME(item)) for key, item in capi.__pyx_capi__.items()}
    assert exports.keys() == table.keys()
    return SimpleNamespace(**{name: type(entry)(exports[name]) for name, entry in table.items()})


def test_the_table_and_the_cython_exports_only_grow(api):
    pinned = (VERSION_1 + "\n" + VERSION_2.read_text()).split()
    assert list(vars(api))[: len(pinned)] == pinned
    assert [row.name for row in LOSSES[:3]] == ["fenchel_young", "canonical", "log"]


def test_cython_finds_the_signatures_that_released_extensions_ask_for():
    signatures = {f"{key}: {NAME(item).decode()}" for key, item in capi.__pyx_capi__.items()}
    assert signatures >= set(SIGNATURES_2.read_text().splitlines())


def test_each_entry_is_the_librarys_function_of_its_name(table):
    for name, entry in table.items():
        assert C.cast(entry, C.c_void_p).value == _dispatch.address_of(name)


def test_the_table_holds_the_catalogue_and_nothing_else(api):
    forms = ("", "_f32", "_array", "_array_f32")
    functions = {row.symbol + form for row in (*FUNCTIONS, SUPPORT) for form in forms}
    routines = {re.search(r"(\w+)\(", line)[1] for *_, lines in ROUTINES for line in lines}
    assert set(vars(api)) == functions | routines


each_row = pytest.mark.parametrize("row", [*FUNCTIONS, SUPPORT], ids=lambda row: row.symbol)


def entry(api, name, dtype):
    return getattr(api, name + "_f32" * (dtype is np.float32))


def expected(row, *args):
    """The ufunc's results, as a matrix with a row for each output."""
    return np.array(ufunc(_dispatch.ISA, row.symbol)(*args)).reshape(len(row.outputs), -1)


@each_row
def test_scalar_forms_match_the_ufuncs(api, row, dtype):
    function, out = entry(api, row.symbol, dtype), np.zeros((len(row.outputs), 1), dtype)
    values = np.array([0, 0.3, 0.7, 1, 2.5, -3.5, 90, np.inf, np.nan], dtype)
    for args in itertools.product(values, repeat=len(row.arguments)):
        if len(out) == 1:
            out[0] = function(*args)
        else:
            function(*args, *(part.ctypes.data for part in out))
        assert_array_equal(out, expected(row, *args), strict=True)


def call_on_arrays(api, row, inputs, outputs):
    steps = [x for arg in inputs for x in (arg.ctypes.data, arg.strides[0] // arg.itemsize)]
    function = entry(api, f"{row.symbol}_array", inputs[0].dtype.type)
    function(len(outputs[0]), *steps, *(out.ctypes.data for out in outputs))


@each_row
@pytest.mark.parametrize("n", [0, 1, 37, 256, 601])
def test_array_forms_match_the_ufuncs_at_any_steps(api, row, dtype, n):
    data = np.sort(np.random.default_rng(n).random((len(row.arguments), 1900)), 0).astype(dtype)
    for steps in itertools.product((1, 0, 3, -2), repeat=len(data)):
        inputs = [
            values[::step][:n] if step else np.broadcast_to(values[0], n)
            for values, step in zip(data, steps, strict=True)
        ]
        memory = np.full((len(row.outputs), n + 80), 7, dtype)
        call_on_arrays(api, row, inputs, memory[:, 40:-40])
        assert_array_equal(memory[:, 40:-40], expected(row, *inputs))
        assert (memory[:, :40] == 7).all()
        assert (memory[:, -40:] == 7).all()


@pytest.mark.parametrize("n", [-1, -30, -31, -63, -(2**40)])
def test_an_array_form_does_nothing_for_a_negative_size(api, n, dtype):
    memory = np.full((2, 200), 0.5, dtype)
    given, out = (row[100:].ctypes.data for row in memory)
    entry(api, "gamma_q_array", dtype)(n, given, 1, given, 1, out)
    assert (memory == 0.5).all()


@each_row
def test_an_output_may_be_exactly_an_input(api, row, dtype):
    data = np.sort(np.random.default_rng(0).random((len(row.arguments), 300)), 0).astype(dtype)
    data[:, ::7] *= -30
    for j, k in itertools.product(range(len(data)), range(len(row.outputs))):
        inputs, outputs = data.copy(), list(np.zeros((len(row.outputs), 300), dtype))
        outputs[k] = inputs[j]
        call_on_arrays(api, row, inputs, outputs)
        assert_array_equal(outputs, expected(row, *data))


def test_the_support_of_a_nan_shape_is_nan(api):
    ends = np.zeros(2)
    api.support(np.nan, ends.ctypes.data, ends.ctypes.data + 8)
    assert np.isnan(ends).all()


@pytest.mark.parametrize(("kind", "name"), list(enumerate(row.class_name for row in LOSSES)))
def test_losses_match_python(api, kind, name, dtype):
    loss, plan = getattr(gevcore, name)(0.25), api.plan_new(kind, 0.25)
    rng = np.random.default_rng(0)
    inputs = np.array(
        [rng.normal(0, 3, 300), rng.choice([0, 1, 0.25], 300), rng.random(300)], dtype
    )
    out = np.empty_like(inputs)
    pointers = (row.ctypes.data for row in (*inputs, *out))
    assert entry(api, "evaluate", dtype)(plan, 300, *pointers) == 0
    for row, method in zip(out, ("loss", "gradient", "hessian"), strict=True):
        assert_array_equal(row, getattr(loss, method)(*inputs))
        scalars = [entry(api, method, dtype)(plan, *pair) for pair in inputs[:2].T]
        assert_array_equal(scalars, getattr(loss, method)(*inputs[:2]))
    api.plan_free(plan)


def test_errors_are_codes_or_nan(api):
    for args in ((0, 1), (len(LOSSES), 0), (-1, 0), (2, np.nan)):
        assert api.plan_new(*args) is None
    plan, memory = api.plan_new(0, 0), np.array([0.0, 1, 1, -1, 7, 7, 7])
    good, bad, out = (memory.ctypes.data + 8 * k for k in (0, 2, 4))
    assert api.evaluate(plan, 2, good, bad, None, out, None, None) == 1
    assert api.evaluate(plan, 2, good, good, bad, out, None, None) == 2
    assert api.evaluate(None, 2, good, good, None, out, None, None) == 3
    assert api.evaluate(plan, -1, good, good, None, out, None, None) == 3
    assert api.evaluate(plan, 2, None, good, None, out, None, None) == 3
    assert api.evaluate(plan, 2, good, good, None, out, None, out) == 3
    assert api.evaluate(plan, 2, out + 8, good, None, out, None, None) == 3
    assert api.evaluate(plan, 0, *[None] * 6) == 0
    assert list(memory[4:]) == [7, 7, 7]
    assert np.isnan([api.loss(plan, 0, 2), api.loss(None, 0, 1)]).all()
    api.plan_free(plan)
    api.plan_free(None)


def test_a_one_argument_function_is_a_low_level_callable():
    area, _ = integrate.quad(LowLevelCallable.from_cython(capi, "li"), 0, 1)
    assert area == pytest.approx(-np.log(2), rel=1e-8, abs=0)


def c_fit(api, x, method=0, xi=np.nan, prior=(0, np.inf)):
    numbers, count = np.zeros(13), np.zeros(1, np.intp)
    outputs = [array.ctypes.data for array in (numbers, numbers[3:], numbers[12:], count)]
    status = api.fit(len(x), x.ctypes.data, x.strides[0] // 8, method, xi, *prior, *outputs)
    return status, np.r_[numbers, count]


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({}, {}),
        ({"method": 1}, {"method": "lmoments"}),
        ({"xi": 0.2}, {"xi": 0.2}),
        ({"prior": (0.1, 0.2)}, {"xi_prior": (0.1, 0.2)}),
    ],
)
def test_fit_has_pythons_bits(api, settings, options):
    x = gev.Distribution(3, 2, -0.4).sample((40, 30), 0)[:, ::-2]
    x[1, 2], x[2], x[3, 1:] = np.inf, 1, np.nan
    fit = gev.fit(x, **options)
    for k, row in enumerate(x):
        status, numbers = c_fit(api, row, **settings)
        assert status == fit.status[k]
        rest = *fit.covariance[k].flat, fit.log_likelihood[k], fit.count[k]
        assert_array_equal(numbers, [fit.loc[k], fit.scale[k], fit.xi[k], *rest])


def test_fit_refuses_what_python_does_and_names_its_statuses_alike(api):
    codes = {name: value for name, value, _ in CONSTANTS}
    assert all(codes[f"FIT_{status.name}"] == status for status in gev.FitStatus)
    x = np.sqrt(np.arange(9.0))
    for settings in [
        {"method": 2},
        {"xi": -1},
        {"xi": 1, "method": 1},
        {"prior": (0, 0)},
        {"prior": (0, 1), "xi": 0},
    ]:
        status, numbers = c_fit(api, x, **settings)
        assert status == codes["FIT_BAD_ARGUMENT"] and not numbers.any()
    unwanted = 0, 0, 0, np.inf, None, None, None, None
    assert api.fit(9, x.ctypes.data, 1, *unwanted) == codes["FIT_OK"]
    assert api.fit(9, None, 1, *unwanted) == codes["FIT_BAD_ARGUMENT"]
    assert api.fit(2**62, x.ctypes.data, 0, *unwanted) == codes["FIT_NO_MEMORY"]
