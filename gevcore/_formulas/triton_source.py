"""Writes the array form as the source of a Triton function, by running it on symbols.

Triton compiles source text, and cannot call plain Python. So we record each operation that the
formulas perform, and they need not be written twice. The function loads the plan's constants from
a table, so the same text serves every xi.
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
    """Takes the place of `xp`, and writes a line of source for each operation."""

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

    # Use libdevice's functions, since tl.exp is only approximate.
    exp = _operation("libdevice.exp({})")
    expm1 = _operation("libdevice.expm1({})")
    log = _operation("libdevice.log({})")
    log1p = _operation("libdevice.log1p({})")
    where = _operation("tl.where({}, {}, {})")
    clip = _operation("tl.where({0} < {1}, {1}, tl.where({0} > {2}, {2}, {0}))")

    def if_any(self, mask: _Symbol, compute: Callable[[], _Symbol]) -> _Symbol:
        """Write a branch that a block of elements skips if none of its mask is set."""
        result = self.assign(f"{{}}.to(tl.float{self.bits})", mask)
        self.write(f"if tl.max({mask.name}.to(tl.int32), 0) > 0:")
        outer, self.indent = self.indent, self.indent + "    "
        self.write(f"{result.name} = {compute().name}")
        self.indent = outer
        return result


def source(
    kind: str,
    bits: int,
    wanted: Sequence[str],
    may_be_soft: bool,
    has_weight: bool,
    has_pos_weight: bool = False,
) -> str:
    """The text of the Triton function `formulas(theta, y, weight, pos_weight, plan, step)`.

    That function returns the first and the last of `wanted`. Its `plan` points to the first entry
    of a column in the table of plans: one column for all elements, or one for each. `step` is the
    distance between a column's entries.
    """
    recorder, names = _Recorder(bits), ("theta", "y", "weight", "pos_weight")
    theta, y, weight, pos_weight = (recorder.assign(f"{x}.to(tl.float{bits})") for x in names)
    rows = (_Symbol(recorder, f"tl.load(plan + {row} * step)") for row in itertools.count())
    results = derivatives(
        recorder,
        kind,
        plan_from(kind, bits, rows),
        bits,
        wanted,
        theta,
        y,
        weight if has_weight else None,
        pos_weight if has_pos_weight else None,
        may_be_soft=may_be_soft,
        if_any=recorder.if_any,
    )
    recorder.write(f"return {results[0].name}, {results[-1].name}")
    return "\n".join([f"def formulas({', '.join(names)}, plan, step):", *recorder.lines, ""])
