"""The GEV distribution with a location and a scale."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gevcore._native import _build
from gevcore.gev import _ufuncs
from gevcore.gev._series import as_floats
from gevcore.gev._support import ends


class Distribution:
    """The GEV distribution of loc + scale * theta.

    Here theta has the standard distribution of shape xi. The parameters broadcast with one another
    and with a method's argument, and results are float64. A NaN parameter, such as a failed fit
    leaves, gives NaN results.

    Parameters
    ----------
    loc
        The location: finite.
    scale
        The scale: finite and positive.
    xi
        The shape: finite, and positive for a heavy tail. SciPy's `genextreme` has c = -xi.

    Examples
    --------
    >>> from gevcore import gev
    >>> floods = gev.Distribution(loc=3.87, scale=0.2, xi=-0.05)
    >>> print(f"the 100-year level is {floods.isf(1 / 100):.2f}")
    the 100-year level is 4.69
    >>> print(floods.cdf([4.0, 4.5]).round(4))
    [0.5966 0.9681]
    >>> floods.sample((2, 30), rng=0).shape
    (2, 30)
    """

    __module__ = "gevcore.gev"

    def __init__(self, loc: ArrayLike, scale: ArrayLike, xi: ArrayLike) -> None:
        with _build.DefaultMode():
            given = {"loc": loc, "scale": scale, "xi": xi}
            arrays = {name: as_floats(name, value) for name, value in given.items()}
            if (arrays["scale"] <= 0).any():
                raise ValueError(f"scale must be positive, but holds {np.nanmin(arrays['scale'])}")
        for name, array in arrays.items():
            if np.isinf(array).any():
                raise ValueError(f"{name} must be finite, but holds an infinite value")
        self._shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
        self.loc, self.scale, self.xi = (array[()] for array in arrays.values())

    def __repr__(self) -> str:
        return f"Distribution(loc={self.loc}, scale={self.scale}, xi={self.xi})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.loc, self.scale, self.xi)

    def _of_value(self, function: np.ufunc, x: ArrayLike) -> Any:
        with _build.DefaultMode(), np.errstate(over="ignore"):
            return function((as_floats("x", x) - self.loc) / self.scale, self.xi)

    def _in_units(self, theta: Any) -> Any:
        with _build.DefaultMode():
            return self.loc + self.scale * theta

    def cdf(self, x: ArrayLike) -> Any:
        """The probability of a value up to `x`, for any real x."""
        return self._of_value(_ufuncs.cdf, x)

    def sf(self, x: ArrayLike) -> Any:
        """1 - cdf at `x`, accurate where it is small. Its reciprocal is the return period of x."""
        return self._of_value(_ufuncs.sf, x)

    def logcdf(self, x: ArrayLike) -> Any:
        """The logarithm of `cdf` at `x`."""
        return self._of_value(_ufuncs.logcdf, x)

    def logsf(self, x: ArrayLike) -> Any:
        """The logarithm of `sf` at `x`."""
        return self._of_value(_ufuncs.logsf, x)

    def pdf(self, x: ArrayLike) -> Any:
        """The density at `x`, which is 0 outside the support."""
        with _build.DefaultMode():
            return self._of_value(_ufuncs.pdf, x) / self.scale

    def logpdf(self, x: ArrayLike) -> Any:
        """The logarithm of `pdf` at `x`."""
        with _build.DefaultMode():
            return self._of_value(_ufuncs.logpdf, x) - np.log(self.scale)

    def ppf(self, p: ArrayLike) -> Any:
        """The x at which cdf is `p`, or NaN outside [0, 1]."""
        return self._in_units(_ufuncs.ppf(as_floats("p", p), self.xi))

    def isf(self, p: ArrayLike) -> Any:
        """The x at which sf is `p`, or NaN outside [0, 1]: the level of return period 1/p."""
        return self._in_units(_ufuncs.isf(as_floats("p", p), self.xi))

    def support(self) -> tuple[Any, Any]:
        """The lower and upper ends of the support. At least one is infinite."""
        lower, upper = ends(self.xi)
        return self._in_units(lower), self._in_units(upper)

    def sample(
        self,
        size: int | tuple[int, ...] | None = None,
        rng: "np.random.Generator | int | None" = None,
    ) -> Any:
        """Random values from `rng`, a NumPy generator or a seed.

        `size` is the whole result's shape, and by default that of the parameters.
        """
        shape = self._shape if size is None else np.broadcast_shapes(size)
        if np.broadcast_shapes(shape, self._shape) != shape:
            raise ValueError(f"size {size} does not hold the parameters' shape {self._shape}")
        # The probabilities are the midpoints of 2^52 equal cells of [0, 1]. None is 0 or 1, so no
        # sample is an end of the support.
        cells = np.random.default_rng(rng).integers(2**52, size=shape)
        return self.isf((cells + 0.5) / 2**52)
