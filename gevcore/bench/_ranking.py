"""The ranking cases, and their peers in NumPy."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from gevcore import ranking
from gevcore._inputs import Array
from gevcore.bench._inputs import Options
from gevcore.bench._measure import Case, Contender
from gevcore.bench._peers.peer import Peer


def plain_precision_surrogate(u: Array, y: Array) -> tuple[Array, Array]:
    rows, columns = np.tril_indices(y.shape[1])
    miss = u - y[:, rows] * y[:, columns] / np.maximum(y.sum(axis=1, keepdims=True), 1)
    return (miss**2).sum(axis=1), 2 * miss


def tuned_precision_surrogate(u: Array, y: Array) -> tuple[Array, Array]:
    """Allocates one array of floats, and reuses it for every step."""
    rows, columns = np.tril_indices(y.shape[1])
    both = np.take(y, rows, axis=1) & np.take(y, columns, axis=1)
    miss = both * (1 / np.maximum(y.sum(axis=1, keepdims=True), 1))
    np.subtract(u, miss, out=miss)
    return np.einsum("ij,ij->i", miss, miss), np.multiply(miss, 2, out=miss)


def ranking_cases(_: Options, peers: Sequence[Peer]) -> Iterator[Case]:
    """The sizes are fixed. An element is an item, or for `graph_decode` a pair of items."""
    rng, full = np.random.default_rng(0), ranking.MeanAveragePrecision()
    y, scores = rng.random((10_000, 100)) < 0.2, rng.random((10_000, 100))
    sort = ranking.PairwiseScores().decode
    contenders = [Contender("gevcore", partial(full.task_loss, y, sort(scores)), y.size)]
    # This peer and the plain NumPy one are slow, so they get only a part of the batch.
    contenders += [
        Contender(peer.name, peer.prepare(y[:50], scores[:50]), y[:50].size, code=peer.code)
        for peer in peers
        if peer.job == "map_task_loss"
    ]
    yield Case("map_task_loss", "10000x100", contenders)

    u = rng.random((10_000, 5050))
    ours = Contender("gevcore", partial(full.loss_gradient, u, y), y.size)
    plain = Contender(
        "NumPy, plain",
        partial(plain_precision_surrogate, u[:2000], y[:2000]),
        200_000,
        code="mixed",
    )
    tuned = Contender(
        "NumPy, in place", partial(tuned_precision_surrogate, u, y), y.size, code="mixed"
    )
    yield Case("map_loss_gradient", "10000x100", [ours, plain, tuned])

    for r in (100, 100_000):
        batch = scores.reshape(-1, r)[: 200_000 // r]
        task = partial(full.task_loss, batch > 0.8, sort(batch))
        yield Case("map_task_loss", f"r={r}", [Contender("gevcore", task, batch.size)])
        yield Case("sort", f"r={r}", [Contender("gevcore", partial(sort, batch), batch.size)])
    for r in (200, 2000):
        decode = partial(ranking.PairwiseGraph().decode, rng.random((1, r, r)))
        yield Case("graph_decode", f"r={r}", [Contender("gevcore", decode, r * r)])
