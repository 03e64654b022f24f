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
from gevcore import capi, gev
from gevcore._catalogue import FUNCTIONS, LOSSES

TYPES = {"double": C.c_double, "float": C.c_float, "int": C.c_int, "Py_ssize_t": C.c_ssize_t}
# Extensions built against version 1 rely on this order.
VERSION_1 = """gamma_upper log_gamma_upper expint expint_scaled ei li cdf sf logcdf logsf pdf logpdf
dual_entropy ppf isf entropy support plan_new plan_free loss gradient hessian loss_f32 gradient_f32
hessian_f32 evaluate evaluate_f32"""


def ctype(declaration):
    return C.c_void_p if "*" in declaration else TYPES.get(declaration.split()[0])


@pytest.fixture(scope="module")
def api():
    header = Path(gevcore.get_include(), "gevcore.h").read_text()
    fields = [
        (name, C.CFUNCTYPE(ctype(result), *map(ctype, arguments.split(","))))
        for result, name, arguments in re.findall(
            r"^ +(\w+ \*?)\(\*(\w+)\)\((.*?)\);", header, re.M | re.S
        )
    ]
    layout = type("Table", (C.Structure,), {"_fields_": [("version", C.c_int), *fields]})
    pointer = C.PYFUNCTYPE(C.c_void_p, C.py_object, C.c_char_p)(
        ("PyCapsule_GetPointer", C.pythonapi)
    )
    table = layout.from_address(pointer(capi._C_API, b"gevcore.capi._C_API"))
    assert table.version >= 1
    return SimpleNamespace(**{name: getattr(table, name) for name, _ in fields})


def test_the_table_and_the_cython_exports_only_grow(api):
    assert list(vars(api))[:27] == VERSION_1.split()
    assert [row.name for row in LOSSES[:3]] == ["fenchel_young", "canonical", "log"]
    assert set(vars(api)) == set(capi.__pyx_capi__)


@pytest.mark.parametrize("row", FUNCTIONS, ids=lambda row: row.name)
def test_scalar_functions_match_the_ufuncs(api, row):
    function, entry = getattr(getattr(gevcore, row.module), row.name), getattr(api, row.name)
    out = np.zeros(len(row.outputs))
    for args in itertools.product((0.3, 0.7, 2.5, -3.5, np.nan), repeat=len(row.arguments)):
        if len(out) == 1:
            out[0] = entry(*args)
        else:
            entry(*args, *(out[k:].ctypes.data for k in range(len(out))))
        assert_array_equal(out, function(*args))


def test_support(api):
    ends = np.zeros(2)
    for xi in (-0.3, 0, 0.3, np.nan):
        api.support(xi, ends.ctypes.data, ends.ctypes.data + 8)
        assert_array_equal(ends, gev.support(xi) if xi == xi else np.nan)


@pytest.mark.parametrize(("kind", "name"), list(enumerate(row.class_name for row in LOSSES)))
def test_losses_match_python(api, kind, name, dtype):
    loss, plan, suffix = (
        getattr(gevcore, name)(0.25),
        api.plan_new(kind, 0.25),
        "_f32" * (dtype is np.float32),
    )
    rng = np.random.default_rng(0)
    inputs = np.array(
        [rng.normal(0, 3, 300), rng.choice([0, 1, 0.25], 300), rng.random(300)], dtype
    )
    out = np.empty_like(inputs)
    assert (
        getattr(api, "evaluate" + suffix)(plan, 300, *(row.ctypes.data for row in (*inputs, *out)))
        == 0
    )
    for row, method in zip(out, ("loss", "gradient", "hessian"), strict=True):
        assert_array_equal(row, getattr(loss, method)(*inputs))
        scalars = [getattr(api, method + suffix)(plan, *pair) for pair in inputs[:2].T]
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
