"""Plans for the array form. A plan holds the constants that one loss needs at one value of xi.

For a single xi it is a dict of Python numbers. For an array of them it is stored as a table, with
one row for each constant and one column for each xi.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gevcore._formulas.curves import CDF, LOSSES, core_loss
from gevcore._formulas.link import Array, Shape, shape_of

# Each entry is a number, or a tuple of them.
Plan = dict[str, Any]


def plan_of(kind: str, xi: float, bits: int) -> Plan:
    plan: Plan = shape_of(None, xi, bits)._asdict()
    if kind != CDF and LOSSES[kind].centred:
        plan |= core_loss(kind, xi)._plan.constants(bits)
        plan |= {"gap": 1 - xi, "inverse_gap": 1 / (1 - xi)}
        if abs(plan["edge"]) > float(np.finfo(f"float{bits}").max):
            plan["edge"] = math.copysign(math.inf, plan["edge"])
    return plan


def shape_in(plan: Plan) -> Shape:
    return Shape(*(plan[field] for field in Shape._fields))


@lru_cache(maxsize=4096)
def column_of(kind: str, xi: float, bits: int) -> NDArray[Any]:
    with np.errstate(under="ignore"):
        return np.hstack(list(plan_of(kind, xi, bits).values())).astype(f"float{bits}")


def table_of(kind: str, shapes: NDArray[Any], bits: int) -> NDArray[Any]:
    """The table of plans, with the constants along a new first axis. A NaN shape gives NaNs."""
    distinct, places = np.unique(shapes, return_inverse=True)
    table = np.full((column_of(kind, 0.0, bits).size, distinct.size), np.nan, f"float{bits}")
    for place, xi in enumerate(distinct.tolist()):
        if not math.isnan(xi):
            table[:, place] = column_of(kind, xi, bits)
    return np.ascontiguousarray(table[:, places.reshape(shapes.shape)])


def plan_from(kind: str, bits: int, table: Iterable[Array]) -> Plan:
    """A plan in which each constant is a row of the table."""
    rows = iter(table)
    return {
        name: tuple(next(rows) for _ in entry) if isinstance(entry, tuple) else next(rows)
        for name, entry in plan_of(kind, 0.0, bits).items()
    }
