"""The array form and its recorder, with no host."""

import pytest

from gevcore._catalogue import FUNCTIONS, LOSSES
from gevcore._formulas import losses, rules, triton_source


@pytest.mark.parametrize("name", [row.name for row in LOSSES])
def test_each_loss_has_an_array_form(name):
    assert name in losses.FORMULAS, f"add {name!r} to FORMULAS in gevcore/_formulas/losses.py"


@pytest.mark.parametrize("name", [row.name for row in FUNCTIONS])
def test_each_function_has_a_derivative_rule(name):
    assert (name in rules.ROWS) != (name in rules.LEFT_OUT), (
        f"give {name!r} a rule in gevcore/_formulas/on_kernels.py, or list it in rules.LEFT_OUT"
    )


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
