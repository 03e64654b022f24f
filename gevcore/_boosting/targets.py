"""A booster's training labels and weights, with a weight for each class multiplied in."""

from typing import NamedTuple, Self

import numpy as np

from gevcore._inputs import Array, bad_value_error


class Targets(NamedTuple):
    """The labels `y` in [0, 1], and each row's whole weight. None means a weight of 1 for all.

    A soft label y is y of a positive and 1 - y of a negative, and class weights scale these two
    parts differently. `parts` then holds the weights of the negative and of the positive parts,
    which replace `y`. One equivalent label would not do: under a large positive weight it is so
    near 1 that rounding it loses the negative part.
    """

    y: Array
    weights: Array | None
    parts: tuple[Array, Array] | None = None

    def scaled(self, negative: Array | np.number, positive: Array | np.number) -> Self:
        """These targets with each class's weight multiplied by one factor, or one for each row."""
        y, weights, parts = self
        if parts is None:
            is_positive = y == 1
            if (is_positive | (y == 0)).all():
                factors = np.where(is_positive, positive, negative)
                return type(self)(y, factors if weights is None else factors * weights)
            shares = _as_shares(y)
            parts = shares if weights is None else (shares[0] * weights, shares[1] * weights)
        parts = parts[0] * negative, parts[1] * positive
        return type(self)(y, parts[0] + parts[1], parts)

    def scale_positives(self, factor: float) -> Self:
        """Apply `scale_pos_weight`, which both hosts ignore under a custom objective."""
        if factor == 1:
            return self
        # The hosts hold weights in float32.
        if not 0 < factor <= float(np.finfo(np.float32).max):
            raise ValueError(f"scale_pos_weight must be positive and finite, got {factor}")
        return self.scaled(np.float32(1), np.float32(factor))

    def imbalance(self) -> float:
        """The number of negatives for each positive. As in LightGBM, it ignores the weights."""
        negatives, positives = (float(shares.sum()) for shares in _as_shares(self.y))
        return (negatives or 1) / (positives or 1)


def _as_shares(y: Array) -> tuple[Array, Array]:
    """How much of each row is a negative, and how much a positive, in float64."""
    if not ((y >= 0) & (y <= 1)).all():
        raise bad_value_error({"y": y})
    positive = y.astype(np.float64)
    return 1 - positive, positive
