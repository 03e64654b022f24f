"""Damped Newton steps for a linear model under a GEV loss and a ridge penalty.

The steps are taken in the standardised coordinates of `Design`, so the damping, the
preconditioner and the tolerance do not depend on the features' units or origins.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator, cg

from gevcore import LogLoss, Loss
from gevcore._linear.design import Coefficients, Design, Floats

# The Hessian is formed and factored up to this many columns; conjugate gradients take over beyond.
MOST_DENSE_COLUMNS = 1000
_MOST_SPARSE_COLUMNS = 100
# On tall data the Hessian is estimated from a sample of the rows. With m rows for each column its
# relative error is about 1/sqrt(m), and each step shrinks the fit's error by about that factor.
_SAMPLED_ROWS_PER_COLUMN = 500
# This multiple of the gradient's norm is added to the Hessian's diagonal. It bounds the step where
# the loss is flat or columns are collinear, and fades fast enough to keep convergence quadratic.
_DAMPING = 1e-3
# A line search ends where the slope has fallen to this fraction of its first value.
_FLAT_ENOUGH = 0.1
_MOST_TRIALS = 60
# A relative change in the objective below this is rounding error, so the line search goes by the
# slope instead.
_ROUNDING = 1e-12
# The widths over which `_Objective.corner` smooths the log loss. The problem is solved at each
# width in turn, starting from the solution at the width before.
_CORNER_WIDTHS = (1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6)
# The unweighted residual below which `_unfitted` may count a row as fitted.
_FITTED = 1e-3


class Settings(NamedTuple):
    """The problem apart from its design matrix. The offset is added to each row's score."""

    y: NDArray[np.bool_]
    offset: Floats | None
    loss: Loss
    alpha: float


class Solution(NamedTuple):
    coef: Floats
    intercept: float
    n_iter: int
    gradient_norm: float


class _State(NamedTuple):
    point: Floats
    scores: Floats
    value: float
    residuals: Floats


class _Objective:
    """The weighted mean loss plus the penalty, as a function of a point and its scores."""

    def __init__(self, design: Design, settings: Settings) -> None:
        self.design, self.y, self.loss = design, settings.y, settings.loss
        self.ridge = np.append(settings.alpha * design.factors[:-1] ** 2, 0.0)
        self.corner_width = 0.0

    def corner(self, scores: Floats) -> tuple[NDArray[np.intp], Floats, Floats]:
        """The positives whose log loss is smoothed, their gaps to the edge, and their curvatures.

        A positive's log loss is z**(-1/xi), where z = 1 + xi * theta. For xi < -1/2 its curvature
        is infinite at the support's upper edge, z = 0, and for xi <= -1 it has a corner there. A
        minimum often lies on such a corner, and the gradient does not vanish near it. So within
        `corner_width` of the edge the loss is replaced by a parabola, which joins it with the
        same value and slope.
        """
        edge, width = self.loss.margins[1], self.corner_width
        rows = np.flatnonzero(self.y & (scores > edge - width))
        curvature = -self.loss.gradient(edge - width, True) / width * self.design.weights[rows]
        return rows, np.maximum(edge - scores[rows], 0), curvature

    def at(self, point: Floats, scores: Floats) -> _State:
        weights = self.design.weights
        losses, residuals = self.loss.loss_gradient(scores, self.y, weights)
        if width := self.corner_width:
            rows, gaps, curvature = self.corner(scores)
            at_joint = self.loss.loss(self.loss.margins[1] - width, True) * weights[rows]
            losses[rows] = at_joint + curvature * (gaps**2 - width**2) / 2
            residuals[rows] = -curvature * gaps
        return _State(point, scores, float(losses.sum() + self.ridge @ point**2 / 2), residuals)

    def gradient(self, state: _State) -> Floats:
        gradient = self.design.transposed_product(state.residuals)
        gradient += self.ridge * state.point
        return gradient

    def curvatures(self, scores: Floats) -> Floats:
        """Each row's second derivative. The log loss can have negative ones, which become 0."""
        curvatures = self.loss.hessian(scores, self.y, self.design.weights)
        if self.corner_width:
            rows, gaps, curvature = self.corner(scores)
            curvatures[rows] = curvature * (gaps > 0)
        return np.maximum(curvatures, 0, out=curvatures)


def _sample(curvatures: Floats, count: int) -> tuple[NDArray[np.intp], Floats]:
    """At most `count` rows from which to estimate the Hessian, and the weight of each.

    This is systematic sampling: the rows lie at even steps of the curvatures' cumulative sum.
    """
    if np.count_nonzero(curvatures > 0) <= count:
        rows = np.flatnonzero(curvatures)
        return rows, curvatures[rows]
    running = np.cumsum(curvatures)
    share = running[-1] / count
    picks = np.searchsorted(running, (np.arange(count) + 0.5) * share)
    rows, repeats = np.unique(picks, return_counts=True)
    return rows, repeats * share


def _direction(objective: _Objective, state: _State, gradient: Floats, sample_size: int) -> Floats:
    """Solves the damped Newton equations."""
    design = objective.design
    curvatures = objective.curvatures(state.scores)
    norm, total = float(np.linalg.norm(gradient)), curvatures.sum()
    diagonal = objective.ridge + _DAMPING * norm + 1e-14 * total
    if design.columns <= (_MOST_SPARSE_COLUMNS if design.is_sparse else MOST_DENSE_COLUMNS):
        hessian = design.gram(*_sample(curvatures, sample_size))
        hessian.flat[:: design.columns + 1] += diagonal
        try:
            return np.asarray(np.linalg.solve(hessian, -gradient))
        except np.linalg.LinAlgError:
            # One row is so huge that the other rows and the damping were lost to rounding, and
            # the matrix is singular. Its diagonal still gives a direction of descent.
            return np.asarray(-gradient / hessian.diagonal())

    def hessian_product(vector: Floats) -> Floats:
        scores = design.scores_at(vector)
        scores *= curvatures
        return np.asarray(design.transposed_product(scores) + diagonal * vector)

    # The columns have unit variance, so the Hessian's diagonal is near `total + diagonal`.
    shape = (design.columns, design.columns)
    direction, _ = cg(
        LinearOperator(shape, hessian_product, dtype=np.float64),
        -gradient,
        rtol=min(0.3, math.sqrt(norm)),
        maxiter=250,
        M=LinearOperator(shape, lambda vector: vector / (total + diagonal), dtype=np.float64),
    )
    return np.asarray(direction)


def _line_search(
    objective: _Objective, start: _State, direction: Floats, first_slope: float
) -> _State:
    """A state near a minimum along the direction, or `start` if nothing lower is found.

    The scores move along a line too, so a trial costs one kernel call and no pass over X.
    An infinite loss counts as a step too long.
    """
    shift = objective.design.scores_at(direction)
    best, step = start, 1.0
    low, low_slope, high, high_slope = 0.0, first_slope, math.inf, math.nan
    for _ in range(_MOST_TRIALS):
        scores = step * shift
        scores += start.scores
        trial = objective.at(start.point + step * direction, scores)
        slope = float(trial.residuals @ shift + (objective.ridge * trial.point) @ direction)
        no_higher = trial.value <= best.value * (1 + _ROUNDING)
        if no_higher and abs(slope) <= -_FLAT_ENOUGH * first_slope:
            return trial
        if no_higher and slope < 0:
            best, low, low_slope = trial, step, slope
        else:
            high, high_slope = step, slope
        # The next trial is at the zero of the slope's secant, kept clear of the steps tried.
        if high == math.inf:
            fall = 1 - low_slope / first_slope
            step = low / min(max(fall, 0.25), 0.7)
        else:
            fraction = low_slope / (low_slope - high_slope) if 0 < high_slope < math.inf else 0.5
            step = low + (high - low) * min(max(fraction, 0.25), 0.75)
    return best


def _descend(
    objective: _Objective, state: _State, tol: float, max_iter: int
) -> tuple[_State, int, float]:
    """The last state, the steps taken, and the gradient's largest entry."""
    sample_size = _SAMPLED_ROWS_PER_COLUMN * objective.design.columns
    steps, last_norm = 0, math.inf
    while True:
        gradient = objective.gradient(state)
        norm = float(np.abs(gradient).max())
        if norm <= tol or steps == max_iter:
            return state, steps, norm
        # Slow progress may mean that the sample misses rows that matter, such as a rare category.
        if norm > last_norm / 2:
            sample_size = min(4 * sample_size, objective.design.rows)
        direction = _direction(objective, state, gradient, sample_size)
        slope = float(gradient @ direction)
        moved = _line_search(objective, state, direction, slope) if slope < 0 else state
        if np.array_equal(moved.point, state.point):
            return state, steps, norm
        state, steps, last_norm = moved, steps + 1, norm


def _start(objective: _Objective, offset: Floats | None, guess: Coefficients | None) -> _State:
    """The first state: the constant score F^-1(base rate), or the guess if its loss is lower."""
    design = objective.design
    # The rate is kept off 0 and 1, whose quantiles are infinite or on the edge of the support.
    rate = np.clip(design.weights.sum(where=objective.y), 1e-300, 1 - 1e-7)
    quantile, shifts = float(objective.loss.score(rate)), [0.0]
    if offset is not None:
        # The intercept cancels the mean offset, the least or the greatest. One of the last two
        # puts every score on the side of the support's edge where the log loss is finite.
        counted = offset[design.weights > 0]
        shifts = [design.weights @ offset, counted.min(), counted.max()]
    models = [(np.zeros(design.columns - 1), quantile - shift) for shift in shifts]

    def state_of(model: Coefficients) -> _State:
        scores = design.scores_at(point := design.to_point(*model))
        return objective.at(point, scores if offset is None else scores + offset)

    state = min(map(state_of, [*models, guess] if guess else models), key=lambda each: each.value)
    if not math.isfinite(state.value):
        raise ValueError(
            "offset gives a row an infinite loss at the start; "
            "use fit_intercept=True, a smaller offset, or loss='fenchel_young'"
        )
    return state


def _unfitted(residuals: Floats, weights: Floats, tol: float) -> NDArray[np.bool_]:
    """Which rows are not yet fitted. A fitted row's residual is small, and below half the mean.

    "Small" must allow for a row that makes up a column's whole spread: the solver stops when that
    row's unweighted residual is about tol / sqrt(weight).
    """
    sizes = np.abs(residuals)
    small = np.maximum(_FITTED * weights, 10 * tol * np.sqrt(weights))
    return np.asarray(sizes > np.minimum(small, sizes.sum() / 2 * weights))


def minimise(
    design: Design,
    settings: Settings,
    tol: float,
    max_iter: int,
    guess: Coefficients | None = None,
    n_iter: int | None = None,
) -> Solution:
    """Minimise the objective on this design.

    To continue from a solution on another design, pass it as `guess` and its steps as `n_iter`.
    """
    objective, loss = _Objective(design, settings), settings.loss
    widths = _CORNER_WIDTHS if isinstance(loss, LogLoss) and loss.xi < -0.5 else (0.0,)
    widths, n_iter = (widths, 0) if n_iter is None else (widths[-1:], n_iter)
    with np.errstate(over="ignore", invalid="ignore", under="ignore"):
        state = _start(objective, settings.offset, guess)
        for width in widths:
            if width:
                objective.corner_width = width
                state = objective.at(state.point, state.scores)
            state, steps, norm = _descend(objective, state, tol, max_iter - n_iter)
            n_iter += steps
        model = design.to_model(state.point)
        unfitted = _unfitted(state.residuals, design.weights, tol)
        if norm <= tol and (narrower := design.refocused(unfitted)):
            return minimise(narrower, settings, tol, max_iter, model, n_iter)
    return Solution(*model, n_iter, norm)
