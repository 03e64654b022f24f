"""The ranking results do not depend on the caller's floating-point mode or stack size."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from small_stack import on_small_stack

from gevcore.ranking import MeanAveragePrecision, PairwiseGraph, PairwiseScores

TINY = float(np.finfo(float).tiny)
# The two weights are normal numbers, but their difference is subnormal.
CLOSE = np.array([[[0, TINY], [1.25 * TINY, 0]]])
CALLS = {
    "scores' target": lambda: PairwiseScores().target(CLOSE),
    "scores' gradient": lambda: PairwiseScores().loss_gradient([[1e-160, 0]], CLOSE)[1],
    "scores' condition": lambda: PairwiseScores(lambda y: y[:, 0] * 0).is_calibrated_for(
        CLOSE, [1]
    ),
    "graph's decoder": lambda: PairwiseGraph().decode(
        np.pad(CLOSE, [(0, 0), (0, 1), (0, 1)]) + CYCLE
    ),
    "graph's loss": lambda: PairwiseGraph().loss_gradient(1e-160 + CLOSE, CLOSE)[0],
    "precision's loss": lambda: MeanAveragePrecision().loss_gradient([[1e-160]], [[0]])[0],
}
# These edges form a cycle with the edge 1 -> 0 of CLOSE. The cycle's lightest edge is 2 -> 1.
CYCLE = np.array([[0, 0, 1], [0, 0, TINY], [0, 1.125 * TINY, 0]])


@pytest.mark.parametrize("name", CALLS)
def test_flush_to_zero_changes_nothing_and_is_left_on(name):
    torch = pytest.importorskip("torch")
    expected = CALLS[name]()
    assert torch.set_flush_denormal(True)
    try:
        found = CALLS[name]()
        with pytest.raises(ValueError, match="NaN"):
            PairwiseScores().decode([[np.nan]])
        still_flushes = TINY / 2 == 0
    finally:
        torch.set_flush_denormal(False)
    assert still_flushes
    assert_array_equal(found, expected)


SMALL_STACK = on_small_stack("""
import numpy as np
from gevcore.ranking import *

def call_everything():
    rng = np.random.default_rng(0)
    relevance, weights = rng.random((200, 120)) < 0.3, rng.random((4, 300, 300))
    for surrogate, y in [
        (MeanAveragePrecision(), relevance),
        (MeanAveragePrecision(diagonal=True), relevance),
        (PairwiseScores(), weights),
        (PairwiseGraph(), weights),
    ]:
        u = surrogate.loss_gradient(-surrogate.target(y), y)[1]
        surrogate.task_loss(y, surrogate.decode(u))
        surrogate.is_calibrated_for(y, np.full(len(y), 1 / len(y)))
    grades, group = rng.random(200_000), [200_000]
    positions = PairwiseScores().decode(PairwiseScores().target(grades, group=group), group=group)
    PairwiseScores().task_loss(grades, positions, group=group)
    return positions.max()
""")


def test_every_call_runs_in_a_small_stack(run_python):
    assert run_python("-c", SMALL_STACK, OPENBLAS_NUM_THREADS="2").stdout.strip() == "199999"
