"""Turns a classifier's raw scores into probabilities and decisions."""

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
    """The GEV link of a fitted classifier, with its choice of positive class and its smoothing.

    `classes_[positive]` has the probability (1 - smoothing) F(score) + smoothing base_rate.
    """

    xi: float
    positive: int = 1
    smoothing: float = 0.0
    base_rate: float = 0.0

    def smoothed(
        self, smoothing: Any, y: Array, sample_weight: Array | None, weights: Array | None
    ) -> Self:
        """This link with the given smoothing, towards the base rate of the training rows.

        The base rate uses `weights`, which include the class weights. "auto" means
        1 / (positives + 1), where the positives are counted by `sample_weight`. The count is never
        below the number of positive rows that have weight, since weights may be scaled to be small.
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
        """The probability of the positive class, in float64."""
        return self._mixed(gev.cdf, scores, self.base_rate)

    def columns(self, scores: Any) -> Array:
        """Both probabilities, in the order of `classes_`. Each is accurate even when tiny."""
        pair = self._mixed(gev.sf, scores, 1 - self.base_rate), self.probability(scores)
        return np.column_stack(pair if self.positive else pair[::-1])

    def decision(self, scores: Any) -> Array:
        """The distance from the score of even odds, positive where `classes_[1]` is likelier."""
        even = 0.5 - self.smoothing * self.base_rate
        if 0 < even < 1 - self.smoothing:
            excess = np.asarray(scores, np.float64) - gev.ppf(even / (1 - self.smoothing), self.xi)
        else:
            # The smoothing is so strong that no score gives even odds.
            excess = self.probability(scores) - 0.5
        return np.asarray(excess if self.positive else -excess)


class LinkMixin:
    """The fitted attributes that every classifier derives from its link."""

    # Defaults for classifiers that gevcore 0.1.0 pickled, which lack these parameters.
    pos_label: Any = None
    smoothing: float | str = 0.0

    def _link(self) -> ClassifierLink:
        """The fitted link. Before `fit`, this raises `NotFittedError`."""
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
