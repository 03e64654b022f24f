"""The ends of the support."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from gevcore._dask import by_block, is_lazy
from gevcore._dispatch import ufunc
from gevcore._inputs import as_real_array, as_shape

ends = ufunc("gev", "support")


@overload
def support(xi: float) -> tuple[float, float]: ...
@overload
def support(xi: ArrayLike) -> tuple[Any, Any]: ...
def support(xi: ArrayLike) -> tuple[Any, Any]:
    """The lower and upper ends of the standard distribution's support, rounded outward.

    Parameters
    ----------
    xi
        Any finite shape, which gives two floats, or an array of them, which gives two arrays.
        A Dask array gives two Dask arrays.

    Examples
    --------
    >>> from gevcore import gev
    >>> gev.support(0.5), gev.support(-0.25)
    ((-2.0, inf), (-inf, 4.0))
    """
    if is_lazy(xi):
        lower, upper = by_block(_checked_ends, xi)
        return lower, upper
    if isinstance(xi, float) or np.ndim(xi) == 0:
        lower, upper = ends(as_shape(xi))
        return float(lower), float(upper)
    return _checked_ends(xi)


def _checked_ends(xi: ArrayLike) -> tuple[Any, Any]:
    shapes = as_real_array("xi", xi)
    if not (finite := np.isfinite(shapes)).all():
        raise ValueError(f"xi must be finite, but holds {shapes[~finite][0]}")
    lower, upper = ends(shapes)
    return lower, upper


support.__module__ = "gevcore.gev"
