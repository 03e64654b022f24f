"""gev.fit: checks its arguments, and hands them to the solver."""

import math
import numbers
from typing import Any, Literal

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike

from gevcore._inputs import as_shape
from gevcore._native import _build
from gevcore._threads import thread_count
from gevcore.gev._covariates import Covariates, as_table, columns
from gevcore.gev._result import Fit
from gevcore.gev._series import Series, with_gaps
from gevcore.gev._solver import Model, Solver

# A result keeps its data, for profile intervals and plots. Up to this many values are copied. A
# larger array is "borrowed": the result refers to the caller's array.
_MOST_COPIED = 1 << 16


def _as_prior(xi_prior: Any) -> tuple[float, float]:
    pair = tuple(xi_prior) if np.iterable(xi_prior) else ()
    if len(pair) != 2 or not all(isinstance(item, numbers.Real) for item in pair):
        raise TypeError(
            f"xi_prior must be a pair (mean, sd), such as (0.1, 0.15), got {xi_prior!r}"
        )
    mean, sd = map(float, pair)
    if not (math.isfinite(mean) and 1e-6 <= sd < math.inf):
        raise ValueError(
            f"xi_prior needs a finite mean and a finite sd of at least 1e-6, got {xi_prior!r}; "
            "to fix the shape, pass xi"
        )
    return mean, sd


def as_model(
    length: int, method: str, xi: Any, xi_prior: Any, loc_covariates: Any, scale_covariates: Any
) -> Model:
    """Check the options of a fit to series of this length, and collect them."""
    if method not in ("mle", "lmoments"):
        raise ValueError(f"method must be 'mle' or 'lmoments', got {method!r}")
    given = {"loc_covariates": loc_covariates, "scale_covariates": scale_covariates}
    for name, value in {"xi_prior": xi_prior, **given}.items():
        if method == "lmoments" and value is not None:
            raise ValueError(f"L-moments take no {name}; use method='mle'")
    if xi is not None:
        xi = as_shape(xi)
        if xi_prior is not None:
            raise ValueError("xi fixes the shape, so xi_prior would have no effect; pass only one")
        if xi <= -1:
            raise ValueError(f"xi must be above -1, where the likelihood has a maximum, got {xi}")
        if xi >= 1 and method == "lmoments":
            raise ValueError(f"L-moments exist only for xi below 1, got {xi}; use method='mle'")
    prior = None if xi_prior is None else _as_prior(xi_prior)
    if loc_covariates is None and scale_covariates is None:
        return Model(method, xi, prior, *(Covariates.none(name, length) for name in given))
    tables = {name: as_table(name, value, length) for name, value in given.items()}
    usable = ~np.isnan(np.hstack([columns(table) for table in tables.values()])).any(axis=1)
    loc, scale = (Covariates.of(name, table, usable) for name, table in tables.items())
    return Model(method, xi, prior, loc, scale)


def fit(
    x: ArrayLike,
    axis: int = -1,
    *,
    method: Literal["mle", "lmoments"] = "mle",
    xi: float | None = None,
    xi_prior: tuple[float, float] | None = None,
    loc_covariates: ArrayLike | None = None,
    scale_covariates: ArrayLike | None = None,
    n_threads: int = 1,
) -> Fit:
    """Fit the GEV distribution to every series along an axis of x.

    NaN and masked values are left out. A series that cannot be fitted never raises: it has NaN
    estimates, and a `status` that says why.

    Parameters
    ----------
    x
        Maxima, of any real type and shape. For minima, pass -x.
    axis
        The axis along which each series runs.
    method
        "mle" for maximum likelihood, or "lmoments", which takes no prior or covariates.
    xi
        Holds the shape at this value, which must be above -1. 0 fits the Gumbel distribution.
        SciPy's c is -xi.
    xi_prior
        The mean and standard deviation of a normal penalty on the shape, for short records.
    loc_covariates, scale_covariates
        A value, or a row of values, for each observation, shared by all series. They act linearly
        on the location and on the log of the scale, and need no centring.
    n_threads
        How many threads to use, or -1 for every CPU. The result does not depend on it.

    Returns
    -------
    Fit
        The estimates, with methods for return levels, intervals and plots.

    Examples
    --------
    >>> from gevcore import gev
    >>> maxima = [41, 35, 52, 38, 47, 33, 64, 44, 39, 56, 36, 43, 78, 40, 49]
    >>> result = gev.fit(maxima)
    >>> print(f"{result.loc:.2f} {result.scale:.2f} {result.xi:.2f}")
    40.15 6.71 0.30
    >>> gev.fit([maxima, maxima], xi=0).loc.shape
    (2,)
    """
    threads = thread_count(n_threads)
    with _build.DefaultMode():
        values, mask = with_gaps("x", x)
        if values.ndim == 0:
            raise ValueError("x is a single number; pass a series of maxima")
        if isinstance(axis, bool) or not isinstance(axis, numbers.Integral):
            raise TypeError(f"axis must be one integer, got {axis!r}; to pool axes, reshape x")
        axis = normalize_axis_index(axis, values.ndim)
        model = as_model(values.shape[axis], method, xi, xi_prior, loc_covariates, scale_covariates)
        borrowed = values.size > _MOST_COPIED
        arrays = (
            array if borrowed else array.copy() for array in (values, mask) if array is not None
        )
        order = *range(axis), *range(axis + 1, values.ndim), axis
        series = Series(*(array.transpose(order) for array in arrays))
        return Fit(series, model, Solver(series, model).estimates(threads), borrowed)


fit.__module__ = "gevcore.gev"
