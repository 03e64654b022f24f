"""The ends of the support."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from gevcore._dispatch import ufunc
from gevcore._inputs import as_real_array, as_shape

ends = ufunc("support")


@overload
def support(xi: float) -> tuple[float, float]: ...
@overload
def support(xi: ArrayLike) -> tuple[Any, Any]: ...
def support(xi: ArrayLike) -> tuple[Any, Any]:
    """The support's lower and upper ends, rounded outward, for finite shapes.

    One shape gives two floats, and an array of shapes two arrays.
    """
    if np.ndim(xi) == 0:
        lower, upper = ends(as_shape(xi))
        return float(lower), float(upper)
    shapes = as_real_array("xi", xi)
    if not (finite := np.isfinite(shapes)).all():
        raise ValueError(f"xi must be finite, but holds {shapes[~finite][0]}")
    lower, upper = ends(shapes)
    return lower, upper


support.__module__ = "gevcore.gev"
