"""From a classifier's raw scores to its outputs, under its positive class and its smoothing."""

import numbers
from typing import Any, NamedTuple, Self

import numpy as np

from gevcore import gev
from gevcore._inputs import Array


def check_smoothing(smoothing: object) -> None:
    is_weight = isinstance(smoothing, numbers.Real) and not isinstance(smoothing, bool)
    if not (0 <= smoothing <= 1 if is_weight else smoothing == "auto"):  # type: ignore[operator]
        raise ValueError(f"smoothing must be 'auto' or a weight in [0, 1], got {smoothing!r}")


class ClassifierLink(NamedTuple):
    """`classes_[positive]` has the probability (1 - smoothing) F(score) + smoothing base_rate."""

    xi: float
    positive: int = 1
    smoothing: float = 0.0
    base_rate: float = 0.0

    def smoothed(
        self, smoothing: Any, y: Array, sample_weight: Array | None, weights: Array | None
    ) -> Self:
        """With the smoothing asked for. `weights` are the fit's, class weights included.

        "auto" adds one imaginary positive to those seen. Sample weights count as repeats, but
        those scaled below 1 must not make the positives seem fewer than their rows.
        """
        if smoothing == 0:
            return self
        if smoothing == "auto":
            counts = y if sample_weight is None else sample_weight[y == 1]
            with np.errstate(over="ignore"):
                smoothing = 1 / (max(counts.sum(dtype=np.float64), np.count_nonzero(counts)) + 1)
        rate = np.average(y.astype(np.float64), weights=weights)
        return self._replace(smoothing=float(smoothing), base_rate=float(rate))

    def _mixed(self, function: np.ufunc, scores: Any, rate: float) -> Array:
        with np.errstate(all="ignore"):
            p = np.asarray(function(scores, self.xi, dtype=np.float64))
            if self.smoothing:
                p *= 1 - self.smoothing
                p += self.smoothing * rate
        return p

    def probability(self, scores: Any) -> Array:
        """That of the positive class, in float64."""
        return self._mixed(gev.cdf, scores, self.base_rate)

    def columns(self, scores: Any) -> Array:
        """The probabilities in the order of `classes_`, each accurate where it is small."""
        pair = self._mixed(gev.sf, scores, 1 - self.base_rate), self.probability(scores)
        return np.column_stack(pair if self.positive else pair[::-1])

    def decision(self, scores: Any) -> Array:
        """The score less the one at even odds, signed to be positive for `classes_[1]`."""
        even = 0.5 - self.smoothing * self.base_rate
        if 0 < even < 1 - self.smoothing:
            excess = np.asarray(scores, np.float64) - gev.ppf(even / (1 - self.smoothing), self.xi)
        else:
            # So much smoothing that no score gives even odds.
            excess = self.probability(scores) - 0.5
        return np.asarray(excess if self.positive else -excess)


class LinkMixin:
    """What the classifiers show of their link."""

    # For the pickles of 0.1.0, which lack these parameters.
    pos_label: Any = None
    smoothing: float | str = 0.0

    def _link(self) -> ClassifierLink:
        """The link as fitted. It raises `NotFittedError` before that."""
        raise NotImplementedError

    @property
    def pos_label_(self: Any) -> Any:
        """The label of the positive class."""
        positive = self._link().positive
        return self.classes_[positive]

    @property
    def smoothing_(self) -> float:
        """The weight of the base rate in each probability."""
        return self._link().smoothing

    @property
    def floor_(self) -> float:
        """The least probability of the positive class: `smoothing_` times the base rate."""
        return self.smoothing_ * self._link().base_rate
