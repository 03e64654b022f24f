"""Return levels, and their confidence intervals by the delta method.

Each result is a matrix with a row for each series and a column for each point. A point is a return
period together with values of the covariates.
"""

import math
from typing import NamedTuple

import numpy as np

from gevcore import _dispatch
from gevcore._inputs import Array
from gevcore._native import _fit
from gevcore.gev._series import as_floats
from gevcore.gev._solver import Estimates, Model
from gevcore.gev._ufuncs import isf


class Points(NamedTuple):
    """The points at which to evaluate a fit, flattened from the broadcast shape `shape`.

    Each has a probability of exceedance, 1/period, and a row of covariates in the solver's basis.
    """

    shape: tuple[int, ...]
    probability: Array
    basis: Array

    @classmethod
    def of(cls, model: Model, period: object, loc: object, scale: object) -> "Points":
        periods = as_floats("period", period)
        if not (good := (periods > 1) & (periods < math.inf)).all():
            raise ValueError(
                f"a period must be finite and above 1, got {periods[~good][0]}; it counts blocks, "
                "so with annual maxima 100 gives the 100-year level"
            )
        bases = model.loc.at(loc), model.scale.at(scale)
        shapes = periods.shape, *(basis.shape[:-1] for basis in bases)
        try:
            shape = np.broadcast_shapes(*shapes)
        except ValueError:
            raise ValueError(
                f"the periods and the two kinds of covariate have shapes {shapes}, which do not "
                "broadcast; for every combination, give the periods an axis of their own"
            ) from None
        basis = np.concatenate([np.broadcast_to(b, (*shape, b.shape[-1])) for b in bases], axis=-1)
        basis = np.ascontiguousarray(basis.reshape(math.prod(shape), model.size - 3))
        return cls(shape, 1 / np.broadcast_to(periods, shape).ravel(), basis)

    @property
    def gumbel(self) -> Array:
        """The return level of the standard Gumbel distribution at each point."""
        return np.asarray(isf(self.probability, 0.0))


def parameters_at(model: Model, found: Estimates, points: Points) -> tuple[Array, Array, Array]:
    """The location, scale and shape of each series at each point."""
    shape = len(found.parameters), len(points.probability)
    loc, scale, xi = (np.broadcast_to(found.parameters[:, k, None], shape) for k in range(3))
    for j in range(model.size - 3):
        term = found.parameters[:, 3 + j, None] * points.basis[:, j]
        if j < model.loc.terms:
            loc = loc + term
        else:
            scale = scale * np.exp(term)
    return loc, scale, xi


def levels(model: Model, found: Estimates, points: Points) -> Array:
    loc, scale, xi = parameters_at(model, found, points)
    return np.asarray(loc + scale * isf(points.probability, xi))


def normal_deviate(level: float) -> float:
    """The z for which a standard normal Z has P(|Z| <= z) = level.

    Its square is the quantile of chi-squared with one degree of freedom.
    """
    # Imported here, because it takes longer to import than all of gevcore.gev.
    from statistics import NormalDist

    return -NormalDist().inv_cdf((1 - level) / 2)


def delta_interval(
    model: Model, found: Estimates, points: Points, deviate: float
) -> tuple[Array, Array]:
    loc, scale, xi = parameters_at(model, found, points)
    height, slope = scale * isf(points.probability, xi), np.empty(xi.size)
    gumbel = np.broadcast_to(points.gumbel, xi.shape)
    _fit.level_slope(_dispatch.TABLE, gumbel.ravel(), xi.ravel(), slope)
    gradient = [1.0, height / found.parameters[:, 1, None], scale * slope.reshape(xi.shape)]
    for j in range(model.size - 3):
        gradient.append(points.basis[:, j] * (1.0 if j < model.loc.terms else height))
    variance = sum(
        gradient[i] * found.covariance[:, i, j, None] * gradient[j]
        for i, j in np.ndindex(model.size, model.size)
    )
    reach = deviate * np.sqrt(variance)
    return loc + height - reach, loc + height + reach
