"""Calls any function of any build that this machine can run, in one process."""

from functools import cache
from typing import Any

import numpy as np

from gevcore import _batch, _dispatch
from gevcore._accuracy.quantities import QUANTITIES
from gevcore._native import _ufuncs
from gevcore._native._plan import Plan

BUILDS = _dispatch.AVAILABLE


@cache
def ufunc(build: str, name: str) -> np.ufunc:
    return _ufuncs.make_ufunc(_dispatch.load(build), name.encode(), b"")


def evaluate(build: str, name: str, *args: Any) -> Any:
    """A quantity: a ufunc, or one of several outputs, such as "log_hessian" of (theta, xi, y)."""
    quantity = QUANTITIES[name]
    if not quantity.is_loss:
        function = ufunc(build, quantity.function)
        return function(*args)[quantity.output] if function.nout > 1 else function(*args)
    theta, xi, y = np.broadcast_arrays(*args)
    result = np.empty_like(theta)
    for shape in np.unique(xi):
        plan, chosen = Plan(_dispatch.load(build), quantity.function, shape), xi == shape
        result[chosen] = _batch.evaluate(
            plan, quantity.output, 1, theta[chosen], y[chosen], None, None, 1
        )
    return result
