"""Finds a loss by its name, or kind, and checks xi against the range that a kind allows."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gevcore import _catalogue, _losses
from gevcore._inputs import as_shape
from gevcore._losses import Loss
from gevcore._native._plan import Plan

CDF = "cdf"

# The CDF's array form is tested for accuracy up to this |xi|.
_WIDEST_CDF_SHAPE = 256

LOSSES = {row.name: row for row in _catalogue.LOSSES}


@lru_cache(maxsize=256)
def core_loss(kind: str, xi: float) -> Loss:
    loss: Loss = getattr(_losses, LOSSES[kind].class_name)(xi)
    return loss


def core_plans(kind: str, shapes: NDArray[Any]) -> tuple[Plan, ...]:
    """The kernels' plan for each shape, in C order. Raises if a shape is out of range."""
    return _core_plans(kind, shapes.astype(np.float64).tobytes())


@lru_cache(maxsize=16)
def _core_plans(kind: str, shapes: bytes) -> tuple[Plan, ...]:
    return tuple(core_loss(kind, xi)._plan for xi in np.frombuffer(shapes).tolist())


def checked_shape(kind: str, xi: object) -> float:
    """The shape as a Python float, if it is in the range that this kind allows."""
    xi = as_shape(xi)
    if kind != CDF:
        return core_loss(kind, xi).xi
    if abs(xi) > _WIDEST_CDF_SHAPE:
        raise ValueError(
            f"xi is {xi}, but cdf needs |xi| <= {_WIDEST_CDF_SHAPE}; "
            "gevcore.gev.cdf takes any shape"
        )
    return xi
