"""Runs the compiled GEV fit over every series, split into tasks that threads can share."""

import math
from typing import NamedTuple

import numpy as np

from gevcore import _dispatch
from gevcore._inputs import Array
from gevcore._native import _fit
from gevcore._threads import run_tasks
from gevcore.gev._covariates import Covariates
from gevcore.gev._series import Series

# A task holds about _TASK_VALUES values, which take a few milliseconds to fit. Its number of series
# is a multiple of _GROUP, which is a multiple of the number of lanes in every build.
_TASK_VALUES, _GROUP = 1 << 17, 32
# A series longer than this is a task by itself, which bounds a task's memory and the wait after
# Ctrl-C.
_LONGEST_IN_GROUPS = 1 << 18

DATA_CHANGED = (
    "the data have changed since they were fitted; a large array is not copied, so fit it again, "
    "or fit a copy"
)


class Model(NamedTuple):
    """The checked options of a fit."""

    method: str
    xi: float | None
    xi_prior: tuple[float, float] | None
    loc: Covariates
    scale: Covariates

    @property
    def size(self) -> int:
        """The number of parameters: loc, scale, xi, and a coefficient for each covariate."""
        return 3 + self.loc.terms + self.scale.terms


class Estimates(NamedTuple):
    """The solver's results, with a row for each series.

    The parameters refer to the covariates in the solver's basis; see Covariates.
    """

    parameters: Array
    covariance: Array
    log_likelihood: Array
    counts: Array
    status: Array

    @classmethod
    def empty(cls, count: int, size: int) -> "Estimates":
        floats = np.empty((count, size)), np.empty((count, size, size)), np.empty(count)
        return cls(*floats, np.empty(count, np.int64), np.empty(count, np.int8))

    def has(self, parameters: Array) -> bool:
        return np.array_equal(self.parameters, parameters, equal_nan=True)


def _part(starts: range, index: int) -> slice:
    return slice(starts[index], min(starts[index] + starts.step, starts.stop))


class Solver:
    """Fits one model to a batch of series."""

    def __init__(self, series: Series, model: Model) -> None:
        self.series, self.model = series, model
        self.settings = (
            model.method == "lmoments",
            math.nan if model.xi is None else model.xi,
            *(model.xi_prior or (0.0, math.inf)),
        )
        self.basis, self.gaps = model.loc.table, None
        if model.size > 3:
            basis = np.hstack([model.loc.basis(), model.scale.basis()])
            gaps = np.isnan(basis).any(axis=1)
            self.basis = np.ascontiguousarray(np.nan_to_num(basis))
            self.gaps = gaps if gaps.any() else None

    def _starts(self, work: int) -> range:
        """The index of each task's first series. `work` is a series' cost, counted in fits."""
        length = self.series.length
        size = _GROUP * max(1, _TASK_VALUES // (_GROUP * work * max(length, 1)))
        return range(0, self.series.count, 1 if length > _LONGEST_IN_GROUPS else size)

    def _solve(
        self,
        part: slice,
        results: tuple[Array, ...],
        intervals: tuple[float, Array, Array, Array] | None = None,
    ) -> None:
        rows = self.series.rows(part.start, part.stop)
        if self.gaps is not None:
            rows = np.where(self.gaps, np.nan, rows)
        terms = self.model.loc.terms
        _fit.fit(_dispatch.TABLE, rows, self.settings, self.basis, terms, results, intervals)

    def estimates(self, threads: int) -> Estimates:
        found, starts = Estimates.empty(self.series.count, self.model.size), self._starts(1)

        def task(index: int) -> None:
            part = _part(starts, index)
            self._solve(part, tuple(array[part] for array in found))

        run_tasks(task, len(starts), threads)
        return found

    def profile(
        self, deviate: float, gumbel: Array, origins: Array, expected: Array | None, threads: int
    ) -> Array:
        """The ends of profile intervals, indexed by series, return level, and lower or upper end.

        Each level is given by its Gumbel quantile and its row of covariates in `origins`. The
        kernel first fits each series again. If it does not reproduce the `expected` parameters, the
        caller has changed the data, and this raises.
        """
        ends, starts = (
            np.empty((self.series.count, len(gumbel), 2)),
            self._starts(4 * len(gumbel) + 1),
        )
        # The levels are split among tasks too, so that Ctrl-C never has long to wait.
        step = max(1, _TASK_VALUES // max(self.series.length, 1) // _GROUP)
        runs = [slice(start, start + step) for start in range(0, len(gumbel), step)]

        def task(index: int) -> None:
            part, run = _part(starts, index // len(runs)), runs[index % len(runs)]
            found, some = Estimates.empty(len(ends[part]), self.model.size), ends[part, run].copy()
            self._solve(part, found, (deviate, gumbel[run], origins[run], some))
            ends[part, run] = some
            if expected is not None and not found.has(expected[part]):
                raise RuntimeError(DATA_CHANGED)

        run_tasks(task, len(starts) * len(runs), threads)
        return ends
