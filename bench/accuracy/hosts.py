"""Holds a PyTorch or JAX back end to the accuracy contract, and to the Cython core.

These back ends compile for each shape, so the regions' scores are drawn at a few fixed shapes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from bench.accuracy.regions import regions_of
from bench.accuracy.regions.draw import Array, Draw, log, probability
from bench.accuracy.regions.gev import score_at, score_regions
from bench.accuracy.store import StoredPoint
from gevcore import gev
from gevcore._accuracy import quantities
from gevcore._accuracy.balls import FLINT
from gevcore._accuracy.contract import Point
from gevcore._catalogue import LOSSES
from gevcore._formulas.curves import core_loss

# The public function for each kind.
FUNCTIONS = {row.name: f"{row.name}_loss" for row in LOSSES} | {"cdf": "cdf"}
# These reach every branch on xi, every piece of the losses' table, and the ends of each range.
SHAPES = {
    "fenchel_young": (-2.0, -1.0, -0.37, -3e-37, 0.0, 0.31, 1 - 2.0**-20),
    "canonical": (-1.3, -1e-40, 0.0, 0.7),
    "log": (-2.0, -1 - 1e-12, -1.0, -0.5, -0.37, 0.0, 3e-37, 0.31, 1.9),
    "cdf": (-4.7, -1.0, 0.0, 0.31, 170.3),
}

# The tests' scores from each region: at each of SHAPES, and with a shape for each score.
AT_ONE_SHAPE, WITH_OWN_SHAPE = 20, 15

# A back end takes (kind, xi, theta, y), and returns the value and its first two derivatives.
BackEnd = Callable[[str, float, Array, Array], Sequence[Array]]


def last_scores(xi: float | Array, dtype: Any) -> Array:
    """The edge and the five scores inside it, along a new first axis."""
    steps = 1 - np.arange(6) * float(np.finfo(dtype).epsneg)
    return np.divide.outer(-steps, np.float64(xi)).astype(dtype)


@dataclass(frozen=True)
class Case:
    """`n` scores from each region, for one function at one shape."""

    kind: str
    xi: float
    dtype: Any
    n: int

    def inputs(self) -> tuple[Array, Array]:
        """Scores and labels: hard labels in each region, soft labels, and the edge's scores."""
        d = Draw([self.n, *repr((self.kind, self.xi)).encode()], self.n, self.dtype)
        with np.errstate(all="ignore"):
            regions = score_regions(lambda d: d.pick(self.xi)).values()
            hard = np.concatenate([sample(d)[0] for sample in regions]).astype(self.dtype)
            soft = probability(d).astype(self.dtype)
            # A soft label's loss cancels most at its minimiser.
            minimiser = score_at(-log(soft), np.full(d.n, self.xi))
            scores = d.either(d.normal(0, 3), minimiser * (1 + d.small()))
            last = np.repeat(last_scores(self.xi, self.dtype), 2)
            theta = np.concatenate([hard, scores.astype(self.dtype), last])
        labels = d.rng.integers(2, size=hard.size), soft, np.arange(last.size) % 2
        y = np.concatenate(labels).astype(self.dtype)
        return np.where(np.isfinite(theta), theta, 1), y

    def limit_inputs(self) -> tuple[Array, Array]:
        """Infinite and NaN scores, and those on and past the margin, at each kind of label."""
        with np.errstate(all="ignore"):
            edge = gev.support(self.xi)[self.xi < 0]
            theta = np.array([-np.inf, np.inf, np.nan, edge, 3 * edge]).astype(self.dtype)
        return np.repeat(theta, 3), np.tile(np.array([0, 1, 0.25], self.dtype), theta.size)

    def core(self, theta: Array, y: Array) -> list[Array]:
        """The value and the derivatives that the core has: for cdf, only the first."""
        if self.kind == "cdf":
            with np.errstate(all="ignore"):
                wide = theta.astype(np.float64)
                return [f(wide, self.xi).astype(self.dtype) for f in (gev.cdf, gev.pdf)]
        loss = core_loss(self.kind, self.xi)
        return [loss.loss(theta, y), *loss.gradient_hessian(theta, y)]

    def all_inputs(self) -> Array:
        return np.concatenate([self.inputs(), self.limit_inputs()], axis=1)

    @property
    def names(self) -> list[str]:
        """The quantities that the value and its two derivatives are."""
        if self.kind == "cdf":
            return ["cdf", "pdf", "pdf_slope"]
        return [quantity.name for quantity in quantities.of(self.kind)]

    def points(self, name: str, theta: Array, y: Array) -> list[StoredPoint]:
        """One for each finite score."""
        rows = np.c_[theta, y][np.isfinite(theta)].tolist()
        count = 2 if self.kind == "cdf" else 3
        return [_point(name, (x, self.xi, label)[:count], self.dtype) for x, label in rows]

    def check(self, back_end: BackEnd, subnormal_labels: bool = True) -> float:
        """The worst error, as a share of its limit. Raises if the contract or the core differs.

        XLA reads a subnormal input as 0, so JAX is given no such label.
        """
        theta, y = self.all_inputs()
        if not subnormal_labels:
            y = np.where(y < np.finfo(self.dtype).tiny, 0, y)
        results, finite = back_end(self.kind, self.xi, theta, y), np.isfinite(theta)
        if wrong := {result.dtype for result in results} - {np.dtype(self.dtype)}:
            raise AssertionError(f"{self} gave {wrong}")
        self._compare_with_core(theta, y, results, self.limit_inputs()[0].size)
        if self.kind == "cdf":
            # The density's slope is 0 at an infinite score and NaN at NaN, as the density is.
            np.testing.assert_array_equal(results[2][~finite], self.core(theta, y)[1][~finite])
        return max(
            share_of_limit(point, result)
            for name, column in zip(self.names, results, strict=True)
            for point, result in zip(self.points(name, theta, y), column[finite], strict=True)
        )

    def _compare_with_core(
        self, theta: Array, y: Array, results: Sequence[Array], limit_count: int
    ) -> None:
        """Compares the last `limit_count` results, and those whose condition number is modest."""
        shared = (np.abs(theta) < 2) & (np.abs(1 + self.xi * np.clip(theta, -2, 2)) > 0.5)
        shared[-limit_count:] = True
        tolerance = 256 * float(np.finfo(self.dtype).eps)
        columns = [self.core(theta, labels) for labels in (y, 0 * y, 0 * y + 1)]
        for result, expected, negative, positive in zip(results, *columns, strict=False):
            with np.errstate(all="ignore"):
                size = np.nan_to_num((1 - y) * np.abs(negative) + y * np.abs(positive), posinf=0)
                # The log loss's Hessian has a root among these scores.
                floor = tolerance * (size + (np.abs(theta) < 2) * (expected != 0) / 32)
                close = np.isclose(result, expected, tolerance, floor, equal_nan=True)
            for k in np.flatnonzero(shared & ~close):
                raise AssertionError(
                    f"{self} gave {result[k]} at {theta[k]}, {y[k]}, and the core {expected[k]}"
                )


@cache
def _point(name: str, args: tuple[float, ...], dtype: Any) -> StoredPoint:
    return StoredPoint(FLINT, name, args, dtype)


def share_of_limit(point: Point, result: float) -> float:
    """The error over the contract's limit, or a bound on it if small. Raises above 1."""
    error = point.error(result, enough=2)
    if error > point.limit.units:
        raise AssertionError(
            f"{point.name}{point.args} in {np.dtype(point.dtype)} gave {result!r} for "
            f"{float(point.exact)!r}: {error:.3g} units, over {point.limit}"
        )
    return error / point.limit.units


def cases(n: int = AT_ONE_SHAPE) -> Iterator[Case]:
    for kind, shapes in SHAPES.items():
        for xi in shapes:
            yield from (Case(kind, xi, dtype, n) for dtype in (np.float32, np.float64))


def with_own_shapes(name: str, dtype: Any) -> list[StoredPoint]:
    """For one output of a loss, points from all its regions."""
    columns = np.hstack([r.points(name, 0, WITH_OWN_SHAPE, dtype) for r in regions_of(name)])
    return [_point(name, tuple(row), dtype) for row in columns.T.tolist()]


def tested_points(function: str, dtype: Any) -> Iterator[StoredPoint]:
    """The points of one function that the tests use, whose references are stored."""
    names = [quantity.name for quantity in quantities.of(function)] or [function]
    for name in names:
        for case in cases():
            if case.dtype == dtype and name in case.names:
                yield from case.points(name, *case.all_inputs())
        if function in SHAPES.keys() - {"cdf"}:
            yield from with_own_shapes(name, dtype)


def by_torch(kind: str, xi: float, theta: Array, y: Array, device: str = "cpu") -> list[Array]:
    """Through the public functions and autograd."""
    import torch

    from gevcore.integrations import torch as host

    scores = torch.tensor(theta, device=device, requires_grad=True)
    if kind == "cdf":
        results = [host.cdf(scores, xi)]
    else:
        function = getattr(host, FUNCTIONS[kind])
        results = [function(scores, torch.tensor(y, device=device), xi, reduction="none")]
    for _ in range(2):
        results += torch.autograd.grad(results[-1].sum(), scores, create_graph=True)
    return [result.numpy(force=True) for result in results]


def by_jax(kind: str, xi: float, theta: Array, y: Array) -> list[Array]:
    """Through the public functions, under jit, in reverse and then forward mode."""
    import jax

    from gevcore.integrations import jax as host

    def orders(theta: Any, y: Any) -> tuple[Any, ...]:
        def value(theta: Any) -> Any:
            return getattr(host, FUNCTIONS[kind])(theta, *([] if kind == "cdf" else [y]), xi)

        slope = jax.grad(lambda theta: value(theta).sum())
        return value(theta), *jax.jvp(slope, [theta], [jax.numpy.ones_like(theta)])

    with jax.enable_x64(theta.dtype == np.float64):
        return [np.asarray(result) for result in jax.jit(orders)(theta, y)]
