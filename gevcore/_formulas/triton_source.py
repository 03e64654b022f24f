"""Writes the array form as the source of a Triton function, by running it on symbols.

Triton compiles source text, and cannot call plain Python. Recording the operations keeps the
formulas in one place. The plan's numbers are loads from a table, so the text serves every shape.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from gevcore._formulas.losses import derivatives
from gevcore._formulas.plans import plan_from


def _operation(template: str) -> Callable[..., "_Symbol"]:
    def record(self: Any, *rest: Any) -> "_Symbol":
        if isinstance(self, _Recorder):
            return self.assign(template, *rest)
        return record(self.recorder, self, *rest)

    return record


class _Symbol:
    """A variable of the function being written."""

    def __init__(self, recorder: "_Recorder", name: str) -> None:
        self.recorder, self.name = recorder, name

    __add__ = __radd__ = _operation("{} + {}")
    __sub__ = _operation("{} - {}")
    __rsub__ = _operation("{1} - {0}")
    __neg__ = _operation("-{}")
    __abs__ = _operation("tl.abs({})")
    __and__ = _operation("{} & {}")
    __lt__ = _operation("{} < {}")
    __le__ = _operation("{} <= {}")
    __gt__ = _operation("{} > {}")
    __ge__ = _operation("{} >= {}")
    __eq__ = _operation("{} == {}")  # type: ignore[assignment]
    __ne__ = _operation("{} != {}")  # type: ignore[assignment]
    __mul__ = __rmul__ = _operation("{} * {}")

    def __bool__(self) -> bool:
        raise TypeError("a formula cannot branch on its data; use xp.where, or & between masks")

    def __truediv__(self, divisor: "_Symbol") -> "_Symbol":
        # Triton's `/` is approximate in float32.
        template = "tl.div_rn({}, {})" if self.recorder.bits == 32 else "{} / {}"
        return self.recorder.assign(template, self, divisor)


class _Recorder:
    """Stands in for an array library, and keeps a line for each operation."""

    def __init__(self, bits: int) -> None:
        self.bits, self.indent = bits, "    "
        self.lines: list[str] = []

    def _text(self, operand: _Symbol | float) -> str:
        if isinstance(operand, _Symbol):
            return operand.name
        # A bare literal could be rounded to float32.
        number = repr(float(operand)) if math.isfinite(operand) else f'float("{operand}")'
        return f"tl.full((), {number}, tl.float{self.bits})"

    def write(self, line: str) -> None:
        self.lines.append(self.indent + line)

    def assign(self, template: str, *operands: _Symbol | float) -> _Symbol:
        result = _Symbol(self, f"v{len(self.lines)}")
        self.write(f"{result.name} = {template.format(*map(self._text, operands))}")
        return result

    # libdevice's functions, since tl.exp is approximate too.
    exp = _operation("libdevice.exp({})")
    expm1 = _operation("libdevice.expm1({})")
    log = _operation("libdevice.log({})")
    log1p = _operation("libdevice.log1p({})")
    where = _operation("tl.where({}, {}, {})")
    clip = _operation("tl.where({0} < {1}, {1}, tl.where({0} > {2}, {2}, {0}))")

    def if_any(self, mask: _Symbol, compute: Callable[[], _Symbol]) -> _Symbol:
        """A branch that a block takes as a whole."""
        result = self.assign(f"{{}}.to(tl.float{self.bits})", mask)
        self.write(f"if tl.max({mask.name}.to(tl.int32), 0) > 0:")
        outer, self.indent = self.indent, self.indent + "    "
        self.write(f"{result.name} = {compute().name}")
        self.indent = outer
        return result


def source(kind: str, bits: int, wanted: Sequence[str], may_be_soft: bool, weighted: bool) -> str:
    """`def formulas(theta, y, weight, plan, step)`, which returns the first and last of `wanted`.

    `plan` points to the top of a table's column, or of one for each element, and `step` goes down.
    """
    recorder = _Recorder(bits)
    theta, y, weight = (
        recorder.assign(f"{name}.to(tl.float{bits})") for name in ("theta", "y", "weight")
    )
    rows = (_Symbol(recorder, f"tl.load(plan + {row} * step)") for row in itertools.count())
    inputs = plan_from(kind, bits, rows), bits, wanted, theta, y, weight if weighted else None
    results = derivatives(recorder, kind, *inputs, may_be_soft=may_be_soft, if_any=recorder.if_any)
    recorder.write(f"return {results[0].name}, {results[-1].name}")
    return "\n".join(["def formulas(theta, y, weight, plan, step):", *recorder.lines, ""])
