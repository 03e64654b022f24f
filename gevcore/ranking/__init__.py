"""Least-squares surrogates that are calibrated for two ranking losses.

Regress on `target(y)`, or train with `loss_gradient(u, y)`; then `decode(u)` ranks the items and
`task_loss(y, positions)` scores the ranking. The first axis is the query, and `positions[q, i]`
is item i's place, from 0.

Source: Ramaswamy, Agarwal and Tewari, "Convex Calibrated Surrogates for Low-Rank Loss Matrices
with Applications to Subset Ranking Losses", NIPS 2013.

Examples
--------
>>> from gevcore import ranking
>>> ranking.PairwiseScores().decode([[0.1, 0.9, 0.5]]).tolist()
[[2, 0, 1]]
"""

from gevcore.ranking._pairwise import PairwiseGraph, PairwiseScores
from gevcore.ranking._precision import MeanAveragePrecision

__all__ = ["MeanAveragePrecision", "PairwiseGraph", "PairwiseScores"]

# Pickles then name this module, and not the private ones.
MeanAveragePrecision.__module__ = PairwiseGraph.__module__ = PairwiseScores.__module__ = __name__
