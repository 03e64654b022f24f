"""Least-squares surrogates that are calibrated for two ranking losses.

A surrogate turns the labels y into a target for regression. Fit a model to `target(y)`, or train
it with `loss_gradient(u, y)`, where u is the model's prediction. `decode(u)` then ranks the items,
and `task_loss(y, positions)` gives the ranking loss. "Calibrated" means that decoding the mean
target gives a best ranking, under the condition that `is_calibrated_for` tests.

There are n queries of r items. The first axis is the query, and `positions[q, i]` is the place of
item i in the ranking of query q, counted from 0.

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

# This makes pickles name the public module, not the private ones.
MeanAveragePrecision.__module__ = PairwiseGraph.__module__ = PairwiseScores.__module__ = __name__
