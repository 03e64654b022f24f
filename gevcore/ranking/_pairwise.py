"""The two surrogates for pairwise disagreement."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gevcore._inputs import Array
from gevcore._native import _ranking
from gevcore.ranking._distribution import as_probabilities, exceeds
from gevcore.ranking._mode import in_default_mode
from gevcore.ranking._queries import Queries, as_batch, as_scores, require_shape


def _as_weights(y: ArrayLike, name: str = "y") -> Array:
    """In a type that the kernels read, which for the usual ones takes no copy."""
    weights = as_batch(name, y, "(n, r, r)")
    if weights.dtype == np.bool_:
        weights = weights.view(np.uint8)
    kept = weights.dtype in (np.uint8, np.int64, np.float32)
    weights = np.require(weights, weights.dtype if kept else np.float64, ("C", "A"))
    if weights.size and not (weights.min() >= 0 and weights.max() < np.inf):
        good = (weights >= 0) & (weights < np.inf)
        Queries.of(weights).require(good, name, weights, "weights must be finite and >= 0")
    return weights


def _preferences(weights: Array, p: Array, rtol: float) -> Array:
    """Where E y_ij > E y_ji."""
    # Sums by einsum, here and below: a threaded BLAS has its own mode, and needs a large stack.
    mean = np.einsum("q,qij->ij", p, weights)
    return exceeds(mean, mean.T, rtol)


class _Pairwise:
    @in_default_mode
    def task_loss(self, y: ArrayLike, positions: ArrayLike) -> Array:
        """For each query, the sum of y[i, j] over pairs that have i placed after j."""
        weights, places = _as_weights(y), as_batch("positions", positions, "(n, r)")
        require_shape("positions", places, weights.shape[:2])
        losses = np.zeros(len(weights))
        _ranking.disagreement(weights, Queries.of(places).as_positions(places), losses)
        return losses


@dataclass(frozen=True)
class PairwiseScores(_Pairwise):
    """One score an item, for weights y of shape (n, r, r) where y[q, i, j] > 0 prefers i to j.

    The target is f(y), of shape (n, r); by default the sum over j of y_ij - y_ji. `f` is called
    once a batch, with a read-only float64 array.
    """

    f: Callable[[Array], ArrayLike] | None = None

    def __post_init__(self) -> None:
        if self.f is not None and not callable(self.f):
            raise TypeError(f"f must be a function from (n, r, r) to (n, r), got {self.f!r}")

    @in_default_mode
    def target(self, y: ArrayLike) -> Array:
        """What to regress on."""
        return self._target(_as_weights(y))

    @in_default_mode
    def loss_gradient(self, u: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Each query's squared distance from u to the target, and its gradient in u."""
        weights, scores = _as_weights(y), as_scores(as_batch("u", u, "(n, r)"))
        require_shape("u", scores, weights.shape[:2])
        Queries.of(scores).require_no_nan(scores)
        losses = np.empty(len(scores))
        if self.f is None:
            gradient = np.empty_like(scores)
            _ranking.score_surrogate(weights, gradient, scores, losses)
        else:
            gradient = self._target(weights).astype(scores.dtype, copy=False)
            _ranking.against_targets(scores, gradient, losses)
        return losses, gradient

    @in_default_mode
    def decode(self, u: ArrayLike) -> Array:
        """Positions by descending score, with ties to the lowest index."""
        scores = as_batch("u", u, "(n, r)")
        return Queries.of(scores).sort(scores)

    @in_default_mode
    def is_calibrated_for(
        self, labels: ArrayLike, probabilities: ArrayLike, rtol: float = 1e-12
    ) -> bool:
        """Whether E y_ij > E y_ji implies E f_i > E f_j. Values within `rtol` count as tied."""
        weights = _as_weights(labels, "labels")
        p, targets = as_probabilities(probabilities, len(weights), rtol), self._target(weights)
        # A mean score may have cancelled, so a tie is judged against the size of its terms.
        terms = np.abs(targets)
        if self.f is None:
            terms = np.abs(np.subtract(weights, weights.mT, dtype=np.float64)).sum(axis=2)
        mean, size = (np.einsum("q,qi->i", p, values) for values in (targets, terms))
        ordered = mean[:, None] - mean > rtol * np.maximum(size[:, None], size)
        return bool(ordered[_preferences(weights, p, rtol)].all())

    def _target(self, weights: Array) -> Array:
        target = np.empty(weights.shape[:2])
        if self.f is None:
            _ranking.score_surrogate(weights, target)
            return target
        view = weights.astype(np.float64, copy=False).view()
        view.flags.writeable = False
        mapped = as_batch("f(y)", self.f(view), "(n, r)")
        require_shape("f(y)", mapped, target.shape)
        Queries.of(mapped).require(np.isfinite(mapped), "f(y)", mapped, "targets must be finite")
        target[...] = mapped
        return target


@dataclass(frozen=True)
class PairwiseGraph(_Pairwise):
    """One score a pair: u has the shape (n, r, r) of the weights y. Diagonals are ignored."""

    @in_default_mode
    def target(self, y: ArrayLike) -> Array:
        """What to regress on: y, with a diagonal of 0."""
        weights = _as_weights(y)
        target = np.empty(weights.shape)
        _ranking.graph_surrogate(weights, target)
        return target

    @in_default_mode
    def loss_gradient(self, u: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Each query's squared distance from u to the target, and its gradient in u."""
        weights, scores = _as_weights(y), as_scores(as_batch("u", u, "(n, r, r)"))
        require_shape("u", scores, weights.shape)
        losses, gradient = np.zeros(len(scores)), np.empty_like(scores)
        _ranking.graph_surrogate(weights, gradient, scores, losses)
        if np.isnan(losses).any():
            self._require_no_nan(scores)
        return losses, gradient

    @in_default_mode
    def decode(self, u: ArrayLike) -> Array:
        """A topological order of the edges u_ij > u_ji, less the lightest while a cycle is left."""
        scores = as_scores(as_batch("u", u, "(n, r, r)"))
        self._require_no_nan(scores)
        positions = np.empty(scores.shape[:2], np.int64)
        _ranking.decode_graph(scores, positions)
        return positions

    @in_default_mode
    def is_calibrated_for(
        self, labels: ArrayLike, probabilities: ArrayLike, rtol: float = 1e-12
    ) -> bool:
        """Whether the graph of E y_ij > E y_ji has no cycle. Values within `rtol` count as tied."""
        weights = _as_weights(labels, "labels")
        edges = _preferences(weights, as_probabilities(probabilities, len(weights), rtol), rtol)
        return not _ranking.decode_graph(1.0 * edges[None], np.empty((1, len(edges)), np.int64))

    @staticmethod
    def _require_no_nan(scores: Array) -> None:
        good = (scores == scores) | np.eye(scores.shape[1], dtype=bool)
        Queries.of(scores).require(good, "u", scores, "a score off the diagonal cannot be NaN")
