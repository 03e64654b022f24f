"""Calls any function of any build that this machine can run, in one process."""

from functools import cache
from typing import Any

import numpy as np

import gevcore
from gevcore import _dispatch
from gevcore._accuracy.quantities import QUANTITIES
from gevcore._catalogue import LOSSES
from gevcore._native import _ufuncs

BUILDS = _dispatch.AVAILABLE


@cache
def ufunc(build: str, name: str) -> np.ufunc:
    return _ufuncs.make_ufunc(_dispatch.load(build), name.encode(), b"")


def loss(build: str, name: str, xi: float) -> gevcore.Loss:
    """A loss by its name in the catalogue. It keeps the build that was in use when it was made."""
    [row] = [row for row in LOSSES if row.name == name]
    chosen, _dispatch.TABLE = _dispatch.TABLE, _dispatch.load(build)
    try:
        return getattr(gevcore, row.class_name)(xi)
    finally:
        _dispatch.TABLE = chosen


def evaluate(build: str, name: str, *args: Any) -> Any:
    """One build's results for a quantity, such as "gamma_p", or "log_hessian" of (theta, xi, y)."""
    quantity = QUANTITIES[name]
    if not quantity.is_loss:
        function = ufunc(build, quantity.function)
        return function(*args)[quantity.output] if function.nout > 1 else function(*args)
    theta, xi, y = np.broadcast_arrays(*args)
    result = np.empty_like(theta)
    for shape in np.unique(xi):
        method = getattr(loss(build, quantity.function, shape), name.rpartition("_")[2])
        chosen = xi == shape
        result[chosen] = method(theta[chosen], y[chosen])
    return result
