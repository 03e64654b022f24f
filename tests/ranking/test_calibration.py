"""Decoding the mean target gives a best ranking if `is_calibrated_for` holds, but else may not."""

from itertools import permutations

import numpy as np
import pytest

from gevcore.ranking import MeanAveragePrecision, PairwiseGraph, PairwiseScores


def risks(surrogate, labels, p, orders):
    """The expected task loss of each ranking, straight from the definitions."""
    if isinstance(surrogate, MeanAveragePrecision):
        alpha = np.einsum("m,mi,mj->ij", p / np.maximum(labels.sum(1), 1), labels, labels)
        later = np.maximum(orders[:, :, None], orders[:, None, :]) + 1
        return 1 - (np.tril(alpha) / later).sum((1, 2))
    return (np.tensordot(p, labels, 1) * (orders[:, :, None] > orders[:, None, :])).sum((1, 2))


def decoded_and_best(surrogate, labels, p):
    positions = surrogate.decode(np.tensordot(p, surrogate.target(labels), 1)[None])
    decoded = p @ surrogate.task_loss(labels, np.repeat(positions, len(p), 0))
    assert decoded == pytest.approx(risks(surrogate, labels, p, positions)[0], abs=1e-12)
    return decoded, risks(
        surrogate, labels, p, np.array(list(permutations(range(labels.shape[1]))))
    ).min()


def wins(y):
    return y.sum(axis=2)


@pytest.mark.parametrize("r", range(1, 7))
@pytest.mark.parametrize(
    "surrogate",
    [
        MeanAveragePrecision(),
        MeanAveragePrecision(diagonal=True),
        PairwiseScores(),
        PairwiseScores(wins),
        PairwiseGraph(),
    ],
    ids=["full", "diagonal", "scores", "own map", "graph"],
)
def test_decoding_the_mean_target_is_best(surrogate, r):
    rng, calibrated, tied = np.random.default_rng(r), 0, 0
    for _ in range(150):
        count = rng.integers(1, 4)
        p = rng.multinomial(8, np.ones(count) / count) / 8  # coarse, so that ties are common
        if isinstance(surrogate, MeanAveragePrecision):
            labels = rng.integers(2, size=(count, r))
        else:
            labels = rng.integers(3, size=(count, r, r)) * (rng.random((count, r, r)) < 1 / r)
        if surrogate.is_calibrated_for(labels, p):
            decoded, best = decoded_and_best(surrogate, labels, p)
            assert decoded == pytest.approx(best, abs=1e-12)
            mean = np.tensordot(p, surrogate.target(labels), 1)
            calibrated, tied = calibrated + 1, tied + (len(np.unique(mean)) < mean.size)
    assert calibrated >= 20
    assert tied >= 5 or r == 1


def graph(r, *edges):
    y = np.zeros((1, r, r))
    for i, j, weight in edges:
        y[0, i - 1, j - 1] = weight
    return y


@pytest.mark.parametrize(
    ("surrogate", "labels", "p", "losses"),
    [
        (MeanAveragePrecision(), [[0, 0, 1], [1, 1, 0]], [3 / 8, 5 / 8], (25 / 96, 24 / 96)),
        (PairwiseScores(), graph(3, (1, 2, 1), (2, 3, 3)), [1], (1, 0)),
        (
            PairwiseGraph(),
            graph(4, (1, 2, 4), (2, 3, 2), (2, 4, 3), (3, 1, 5), (4, 1, 5)),
            [1],
            (5, 4),
        ),
    ],
)
def test_counter_examples(surrogate, labels, p, losses):
    assert decoded_and_best(surrogate, np.array(labels), np.array(p)) == pytest.approx(
        losses, rel=1e-6, abs=0
    )
    assert surrogate.is_calibrated_for(labels, p) is False


def test_close_values_count_as_tied():
    cycle = graph(3, (1, 2, 1), (2, 3, 1), (3, 1, 0.1 + 0.2), (1, 3, 0.3))
    assert PairwiseGraph().is_calibrated_for(cycle, [1])
    assert not PairwiseGraph().is_calibrated_for(cycle, [1], rtol=0)
    barely = PairwiseScores(lambda y: [[0.1 + 0.2, 0.3]])
    assert not barely.is_calibrated_for(graph(2, (1, 2, 1)), [1])
    assert barely.is_calibrated_for(graph(2, (1, 2, 1)), [1], rtol=0)
