"""Tests must state their absolute tolerance, since a default one passes any small number."""

import ast
from pathlib import Path

import pytest

# The functions that have such a default, and the argument that sets it.
ABSOLUTE = {"approx": "abs", "allclose": "atol", "isclose": "atol", "assert_close": "atol"}


def defaulted(source):
    """The lines of the calls that state no absolute tolerance. math.isclose defaults to 0."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and (name := ast.unparse(call.func)) != "math.isclose":
            argument = ABSOLUTE.get(name.rpartition(".")[2])
            if argument and argument not in [keyword.arg for keyword in call.keywords]:
                yield call.lineno


def test_every_comparison_states_its_absolute_tolerance():
    paths = Path(__file__).parent.rglob("*.py")
    assert [f"{p}:{line}" for p in paths for line in defaulted(p.read_text("utf-8"))] == []


@pytest.mark.parametrize("name", ["pytest.approx", "approx", "np.allclose"])
def test_a_default_is_found(name):
    assert list(defaulted(f"{name}(x, abs=0, atol=0)\nassert 0 == {name}(x, rel=1e-9)")) == [2]
