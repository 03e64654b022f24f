"""The result of gev.fit: its estimates, its return levels, and how it is pickled."""

import numbers
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from gevcore._inputs import Array
from gevcore._native import _build
from gevcore._threads import thread_count
from gevcore.gev import _levels, _summary
from gevcore.gev._covariates import Covariates, rowwise_matmul
from gevcore.gev._distribution import Distribution
from gevcore.gev._series import Series
from gevcore.gev._solver import Estimates, Model, Solver
from gevcore.gev._status import FitStatus

_FORMAT = 1


class Fit:
    """The result of `gev.fit`. Each array has the data's shape, without the axis that was fitted.

    With covariates, the location is `loc + covariates @ loc_coefficients`, and the scale is
    `scale * exp(covariates @ scale_coefficients)`.

    Examples
    --------
    >>> from gevcore import gev
    >>> result = gev.fit([41, 35, 52, 38, 47, 33, 64, 44, 39, 56, 36, 43, 78, 40, 49])
    >>> isinstance(result, gev.Fit), result.status.name
    (True, 'OK')
    >>> print(result.return_level([10, 50]).round(1))
    [61.6 89.5]
    >>> print("{:.0f} to {:.0f}".format(*result.return_level_interval(10, level=0.9)))
    52 to 98
    """

    __module__ = "gevcore.gev"

    def __init__(self, series: Series, model: Model, found: Estimates, borrowed: bool) -> None:
        self._series, self._model, self._found, self._borrowed = series, model, found, borrowed

    def _shaped(self, rows: Array) -> Any:
        """A read-only view of an array with a row for each series, in the shape of the batch."""
        view = rows.reshape(self._series.shape + rows.shape[1:])
        view.flags.writeable = False
        return view[()]

    def _data_changed(self) -> bool:
        """Whether the caller has changed a borrowed (uncopied) array. It refits to find out."""
        if not self._borrowed:
            return False
        return not Solver(self._series, self._model).estimates(1).has(self._found.parameters)

    @cached_property
    def _from_zero(self) -> tuple[Array, Array]:
        """The parameters and their covariance, converted from the solver's basis.

        The coefficients are then those of the user's own covariates, and loc and scale are the
        values where those covariates are 0.
        """
        model, (parameters, covariance, *_) = self._model, self._found
        if model.size == 3:
            return parameters, covariance
        # The conversion is linear if the scale is replaced by its logarithm.
        change, start = np.eye(model.size), 3
        with _build.DefaultMode(), np.errstate(all="ignore"):
            for moved, covariates in enumerate((model.loc, model.scale)):
                terms = slice(start, start := start + covariates.terms)
                change[terms, terms] = covariates.rotation.T
                change[terms, moved] = covariates.basis(np.zeros(covariates.terms))
            scale = parameters[:, 1]
            rescaled = bool(model.scale.terms)
            if rescaled:
                parameters, covariance = parameters.copy(), covariance.copy()
                parameters[:, 1] = np.log(scale)
                covariance[:, 1] /= scale[:, None]
                covariance[:, :, 1] /= scale[:, None]
            parameters = rowwise_matmul(parameters, change)
            covariance = rowwise_matmul(rowwise_matmul(covariance, change).swapaxes(1, 2), change)
            if rescaled:
                scale = parameters[:, 1] = np.exp(parameters[:, 1])
                covariance[:, 1] *= scale[:, None]
                covariance[:, :, 1] *= scale[:, None]
        for row, column in zip(*np.triu_indices(model.size, 1), strict=True):
            covariance[:, row, column] = covariance[:, column, row]
        return parameters, covariance

    @property
    def loc(self) -> Any:
        """The location, where any covariates are 0."""
        return self._shaped(self._from_zero[0][:, 0])

    @property
    def scale(self) -> Any:
        """The scale, where any covariates are 0."""
        return self._shaped(self._from_zero[0][:, 1])

    @property
    def xi(self) -> Any:
        """The shape, which is positive for a heavy tail. SciPy's c is -xi."""
        return self._shaped(self._found.parameters[:, 2])

    @property
    def loc_coefficients(self) -> Any:
        """The location's slopes, along a last axis."""
        return self._shaped(self._from_zero[0][:, 3 : 3 + self._model.loc.terms])

    @property
    def scale_coefficients(self) -> Any:
        """The slopes of the log of the scale, along a last axis."""
        return self._shaped(self._from_zero[0][:, 3 + self._model.loc.terms :])

    @property
    def covariance(self) -> Any:
        """The covariance matrix of loc, scale, xi and both kinds of coefficient, in that order.

        The matrix is on the last two axes. It is NaN for a fit by L-moments.
        """
        return self._shaped(self._from_zero[1])

    @property
    def log_likelihood(self) -> Any:
        """The log-likelihood at the estimate, without any prior's penalty."""
        return self._shaped(self._found.log_likelihood)

    @property
    def count(self) -> Any:
        """How many values were fitted, which leaves out NaN and masked ones."""
        return self._shaped(self._found.counts)

    @property
    def status(self) -> Any:
        """0 where the estimate was found, and else another value of `FitStatus`."""
        status = self._shaped(self._found.status)
        return status if self._series.shape else FitStatus(status)

    def _at_points(self, values: Array, points: _levels.Points) -> Any:
        return values.reshape(self._series.shape + points.shape)[()]

    def distribution(
        self, *, loc_covariates: ArrayLike | None = None, scale_covariates: ArrayLike | None = None
    ) -> Distribution:
        """The fitted distribution.

        If the fit has covariates, pass their values as `loc_covariates` and `scale_covariates`.
        """
        with _build.DefaultMode():
            points = _levels.Points.of(self._model, 2, loc_covariates, scale_covariates)
            parameters = _levels.parameters_at(self._model, self._found, points)
        return Distribution(*(self._at_points(values, points) for values in parameters))

    def return_level(
        self,
        period: ArrayLike,
        *,
        loc_covariates: ArrayLike | None = None,
        scale_covariates: ArrayLike | None = None,
    ) -> Any:
        """The level that one maximum exceeds with probability 1/period.

        Parameters
        ----------
        period
            Finite and above 1. With annual maxima it counts years. The periods broadcast with the
            covariates' values. In the result, their axes come after those of the series.
        loc_covariates, scale_covariates
            The values to evaluate at, for each kind of covariate that was fitted.
        """
        with _build.DefaultMode():
            points = _levels.Points.of(self._model, period, loc_covariates, scale_covariates)
            return self._at_points(_levels.levels(self._model, self._found, points), points)

    def return_level_interval(
        self,
        period: ArrayLike,
        level: float = 0.95,
        method: Literal["profile", "delta"] = "profile",
        *,
        loc_covariates: ArrayLike | None = None,
        scale_covariates: ArrayLike | None = None,
        n_threads: int = 1,
    ) -> tuple[Any, Any]:
        """The lower and upper ends of a confidence interval for a return level.

        The fit must have been by maximum likelihood.

        Parameters
        ----------
        period, loc_covariates, scale_covariates
            As in `return_level`.
        level
            The confidence: at least 0.001, and below 1.
        method
            "profile" inverts the likelihood ratio test. An end is infinite if the data do not bound
            the level on that side. "delta" is symmetric and quicker, but at long periods it
            contains the true level less often than it should.
        n_threads
            How many threads to use, or -1 for every CPU. The result does not depend on it.
        """
        threads, model, found = thread_count(n_threads), self._model, self._found
        if method not in ("profile", "delta"):
            raise ValueError(f"method must be 'profile' or 'delta', got {method!r}")
        if not (isinstance(level, numbers.Real) and 1e-3 <= level < 1):
            raise ValueError(f"level must lie between 0.001 and 1, like 0.95, got {level!r}")
        if model.method != "mle":
            raise ValueError("a fit by L-moments has no intervals; fit with method='mle'")
        with _build.DefaultMode():
            points = _levels.Points.of(model, period, loc_covariates, scale_covariates)
            deviate = _levels.normal_deviate(float(level))
            if method == "delta":
                low, high = _levels.delta_interval(model, found, points, deviate)
            else:
                expected = found.parameters if self._borrowed else None
                ends = Solver(self._series, model).profile(
                    deviate, points.gumbel, points.basis, expected, threads
                )
                ends[found.status != FitStatus.OK] = np.nan
                low, high = ends[..., 0], ends[..., 1]
        return self._at_points(low, points), self._at_points(high, points)

    def plot(
        self,
        level: float = 0.95,
        *,
        loc_covariates: ArrayLike | None = None,
        scale_covariates: ArrayLike | None = None,
        axes: Any = None,
    ) -> Any:
        """Draw one series' return levels and its quantile plot, and return Matplotlib's figure.

        Parameters
        ----------
        level
            The confidence of the profile interval.
        loc_covariates, scale_covariates
            One value of each covariate that was fitted. Each observation is shifted and scaled
            from the distribution at its own covariates to the distribution at these.
        axes
            A pair of Matplotlib axes to draw on. By default, new ones.
        """
        from gevcore.gev._plot import plot

        at = {"loc_covariates": loc_covariates, "scale_covariates": scale_covariates}
        return plot(self, level, at, axes)

    def __repr__(self) -> str:
        return _summary.summary(self._model, self._series.shape, self._found, *self._from_zero)

    def __copy__(self) -> "Fit":
        # The default copy goes through __getstate__ and __setstate__. It would forget that the
        # array is borrowed, and so would not notice later changes to it.
        return Fit(self._series, self._model, self._found, self._borrowed)

    def __getstate__(self) -> dict[str, Any]:
        model = self._model
        return {
            "format": _FORMAT,
            "values": self._series.values,
            "mask": self._series.mask,
            "method": model.method,
            "xi": model.xi,
            "xi_prior": model.xi_prior,
            "covariates": [tuple(model.loc), tuple(model.scale)],
            "estimates": tuple(self._found),
            "data_changed": self._data_changed(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] > _FORMAT:
            raise ValueError(
                f"this fit was stored in format {state['format']}, but this gevcore reads only up "
                f"to format {_FORMAT}; upgrade gevcore"
            )
        loc, scale = (Covariates(*fields) for fields in state["covariates"])
        self._series = Series(state["values"], state["mask"])
        self._model = Model(state["method"], state["xi"], state["xi_prior"], loc, scale)
        self._found = Estimates(*state["estimates"])
        # Data that were unchanged when pickled now belong to this object, and are not checked
        # again: another build may round the fit differently, which would look like a change. Data
        # that had changed stay marked as borrowed, so that the check still fails.
        self._borrowed = state.get("data_changed", False)
