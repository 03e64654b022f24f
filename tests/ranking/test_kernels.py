"""Compares each ranking kernel with its definition, written in plain Python."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import average_precision_score

from gevcore.ranking import MeanAveragePrecision, PairwiseGraph, PairwiseScores

FULL, DIAGONAL = MeanAveragePrecision(), MeanAveragePrecision(diagonal=True)
SURROGATES = [FULL, DIAGONAL, PairwiseScores(), PairwiseScores(lambda y: y.sum(2)), PairwiseGraph()]


def labels_and_target(surrogate, n, r):
    rng = np.random.default_rng(r)
    if isinstance(surrogate, MeanAveragePrecision):
        y = rng.random((n, r)) < rng.random((n, 1)) ** 2
        i, j = (np.arange(r),) * 2 if surrogate.diagonal else np.tril_indices(r)
        return y, y[:, i] * y[:, j] / np.maximum(y.sum(1, keepdims=True), 1)
    y = rng.integers(4, size=(n, r, r))
    if isinstance(surrogate, PairwiseGraph):
        return y, y * (1 - np.eye(r))
    return y, y.sum(2) - (y.sum(1) if surrogate.f is None else 0)


@pytest.mark.parametrize("surrogate", SURROGATES)
@pytest.mark.parametrize(("n", "r"), [(0, 3), (2, 0), (4, 1), (9, 21)])
def test_target_loss_and_gradient(surrogate, n, r, dtype):
    y, target = labels_and_target(surrogate, n, r)
    assert_array_equal(surrogate.target(y), target)
    u = np.random.default_rng(0).normal(size=target.shape).astype(dtype)
    miss = (u - target) * (1 - np.eye(r) if u.ndim == 3 else 1)
    losses, gradient = surrogate.loss_gradient(u, y)
    tolerance = 4 * np.finfo(dtype).eps
    assert gradient.dtype == dtype
    assert_allclose(gradient, 2 * miss, rtol=tolerance, atol=tolerance)
    assert_allclose(losses, (miss**2).sum(tuple(range(1, u.ndim))), rtol=tolerance)
    assert surrogate.task_loss(y, surrogate.decode(u)).shape == (n,)


@pytest.mark.parametrize("surrogate", SURROGATES)
def test_other_containers_and_layouts(surrogate):
    y, target = labels_and_target(surrogate, 5, 4)
    u = np.random.default_rng(0).normal(size=target.shape)
    positions = surrogate.decode(u)
    for form in (
        np.ndarray.tolist,
        np.asfortranarray,
        lambda a: a if a is u else a.astype(np.float32),
        lambda a: a if a is u else a.astype(np.uint8),
        lambda a: a.astype(">f8"),
        lambda a: np.repeat(a, 2, -1)[..., ::2],
        lambda a: pd.DataFrame(a) if a.ndim == 2 else a,
    ):
        assert_array_equal(surrogate.decode(form(u)), positions)
        assert_array_equal(
            surrogate.task_loss(form(y), form(positions)), surrogate.task_loss(y, positions)
        )
        for result, expected in zip(
            surrogate.loss_gradient(form(u), form(y)), surrogate.loss_gradient(u, y), strict=True
        ):
            assert_array_equal(result, expected)


def test_average_precision_agrees_with_scikit_learn():
    y, _ = labels_and_target(DIAGONAL, 60, 30)
    scores = np.random.default_rng(0).normal(size=y.shape)
    expected = [
        1 - average_precision_score(a, b) if a.any() else 1 for a, b in zip(y, scores, strict=True)
    ]
    assert_allclose(DIAGONAL.task_loss(y, DIAGONAL.decode(scores)), expected, atol=1e-15)


@pytest.mark.parametrize("r", [5, 16, 17, 57, 1000])
def test_sorts_are_descending_and_stable(r, dtype):
    rng = np.random.default_rng(0)
    tied = rng.choice([-np.inf, -1, -0.0, 0, 2, np.inf], (20, r))
    u = np.vstack([tied, rng.normal(size=(5, r)), np.arange(r), -np.arange(r)]).astype(dtype)
    expected = np.argsort(np.argsort(-u, axis=1, kind="stable"), axis=1)
    assert_array_equal(PairwiseScores().decode(u), expected)


@pytest.mark.parametrize(
    ("base", "hold"),
    [
        (2**53, np.array),
        (-(2**63), np.array),
        (2**63 - 10, lambda u: np.array(u, ">i8")),
        (2**63 - 2, lambda u: np.array(u, np.uint64)),
        (2**63 - 2, list),
        (2**70, list),
        (2**60, lambda u: pd.DataFrame(u, dtype="Int64") if np.ndim(u) == 2 else u),
    ],
)
def test_large_integers_do_not_tie(base, hold):
    def shifted(u):
        return hold((np.array(u, object) + base).tolist())

    for surrogate in (DIAGONAL, PairwiseScores()):
        assert surrogate.decode(shifted([[0, 1, 3, 1]])).tolist() == [[3, 1, 0, 2]]
    assert FULL.decode(shifted([[0, 5, 1]])).tolist() == [[1, 0]]
    u = np.random.default_rng(0).integers(9, size=(20, 4, 4))
    assert_array_equal(PairwiseGraph().decode(shifted(u)), [*map(decode_by_deleting, u)])


def test_integers_of_both_signs_and_their_widest_differences():
    low, high = np.iinfo(np.int64).min, np.iinfo(np.int64).max
    assert PairwiseScores().decode([[-1, low, high, 0]]).tolist() == [[2, 3, 0, 1]]
    # A cycle, whose edge 1 -> 2 is the lightest by 1.
    u = np.array([[[0, high, low], [low, 0, high - 1], [high, low, 0]]])
    assert PairwiseGraph().decode(u).tolist() == [[1, 2, 0]]


GROUP = [3, 0, 1, 40, 7, 2]


def assert_groups_match(surrogate, u, y, labels_of_one):
    """With flat arrays and `group`, each query gets the result that it would get on its own."""

    def results(u, y, **group):
        positions = surrogate.decode(u, **group)
        task = surrogate.task_loss(y, positions, **group)
        target = surrogate.target(y, **group)
        return target, *surrogate.loss_gradient(u, y, **group), positions, task

    queries = zip(*(np.split(v, np.cumsum(GROUP)[:-1]) for v in (u, y)), strict=True)
    alone = [results(scores[None], labels_of_one(labels)[None]) for scores, labels in queries]
    for whole, *parts in zip(results(u, y, group=GROUP), *alone, strict=True):
        assert_array_equal(whole, np.concatenate([part.ravel() for part in parts]), strict=True)
    assert all(result.size == 0 for result in results([], [], group=[]))


@pytest.mark.parametrize("offset", [0, -2.5, 1e15])
def test_grades_stand_for_the_weights_of_their_differences(offset, dtype):
    rng, n = np.random.default_rng(0), sum(GROUP)
    u, grades = rng.normal(size=n).astype(dtype), list(rng.integers(9, size=n) / 2 + offset)
    assert_groups_match(PairwiseScores(), u, grades, lambda g: np.maximum(g[:, None] - g, 0))


def test_a_long_query_of_grades_needs_no_pairs():
    r = 200_000
    worst = PairwiseScores().task_loss(np.arange(r), np.arange(r), group=[r])
    assert worst.tolist() == [(r**3 - r) // 6]


def test_groups_match_one_query_at_a_time():
    rng, n = np.random.default_rng(0), sum(GROUP)
    assert_groups_match(DIAGONAL, rng.normal(size=n), rng.integers(2, size=n), lambda y: y)


def decode_by_deleting(u):
    r = len(u)
    edges = sorted(
        (u[i, j] - u[j, i], i, j) for i in range(r) for j in range(r) if u[i, j] > u[j, i]
    )
    while True:
        order = []
        while free := set(range(r)) - set(order) - {j for _, i, j in edges if i not in order}:
            order.append(min(free))
        if len(order) == r:
            return np.argsort(order)
        del edges[0]


@pytest.mark.parametrize("r", [2, 3, 5, 12])
@pytest.mark.parametrize("levels", [2, 4, 1000])
def test_graph_decoder_matches_deleting_one_edge_at_a_time(r, levels):
    u = np.random.default_rng(r).integers(levels, size=(80, r, r)).astype(float)
    u[:, range(r), range(r)] = np.nan
    assert_array_equal(PairwiseGraph().decode(u), [decode_by_deleting(query) for query in u])
    assert np.isfinite(PairwiseGraph().loss_gradient(u, np.zeros_like(u))[0]).all()


def test_a_score_map_is_called_once_and_its_result_is_left_alone():
    calls, kept = [], np.ones((3, 2))
    PairwiseScores(lambda y: calls.append(y.shape) or kept).loss_gradient(
        np.zeros((3, 2)), np.ones((3, 2, 2))
    )
    assert calls == [(3, 2, 2)]
    assert (kept == 1).all()


def test_pickles_name_the_public_module():
    for surrogate in (DIAGONAL, PairwiseScores(), PairwiseGraph()):
        stored = pickle.dumps(surrogate, 0)
        assert b"gevcore.ranking\n" in stored
        assert pickle.loads(stored) == surrogate


Y, WEIGHTS, PLACES = np.eye(3), np.ones((3, 2, 2)), np.tile([0, 1, 2], (3, 1))


def spoiled(array, value):
    array = np.array(array, float)
    array[2].flat[1] = value
    return array


@pytest.mark.parametrize(
    ("call", "message"),
    [
        *[
            (lambda v=v: FULL.target(spoiled(Y, v)), "in query 2; relevance")
            for v in (2, 0.5, np.nan)
        ],
        *[
            (lambda v=v: FULL.task_loss(Y, spoiled(PLACES, v)), "in query 2.*permutation")
            for v in (0, 3, -1, 1.5, np.nan, np.inf)
        ],
        *[
            (lambda v=v: PairwiseGraph().target(spoiled(WEIGHTS, v)), "in query 2; weights")
            for v in (-1, np.nan, np.inf)
        ],
        (lambda: FULL.decode(spoiled(Y, np.nan)), "nan in query 2"),
        (lambda: DIAGONAL.loss_gradient(spoiled(Y, np.nan), Y), "nan in query 2"),
        (lambda: DIAGONAL.decode([0, 1, 2, np.nan], group=[3, 0, 1]), "nan in query 2"),
        (lambda: PairwiseGraph().decode(spoiled(WEIGHTS, np.nan)), "nan in query 2"),
        (lambda: PairwiseGraph().loss_gradient(spoiled(WEIGHTS, np.nan), WEIGHTS), "query 2"),
        (lambda: PairwiseScores().loss_gradient(spoiled(Y[:, :2], np.nan), WEIGHTS), "query 2"),
        (lambda: PairwiseScores(lambda y: y[:, 0, 0]).target(WEIGHTS), r"f\(y\) must have shape"),
        (lambda: PairwiseScores().task_loss(WEIGHTS, PLACES), "query 0 does not match"),
        (lambda: FULL.task_loss(Y, PLACES[:2]), "query 2 does not match"),
        (lambda: FULL.loss_gradient(Y, Y), r"needs \(3, 6\)"),
        (lambda: FULL.decode(np.ones((1, 4))), "diagonal=True"),
        (lambda: FULL.target([1, 0]), r"shape \(n, r\)"),
        (lambda: FULL.target([[1, 0], [1, 0], [1]]), r"\(1,\) in query 2"),
        (lambda: PairwiseGraph().target([[[0, 1], [0, 0]], [[0, 1], [0]]]), "query 1 of y"),
        (lambda: DIAGONAL.task_loss([1, 0, 1], [0, 1], group=[1, 2]), "query 1 does not fit"),
        (lambda: DIAGONAL.decode(Y, group=[3, 3, 3]), "flatten"),
        (lambda: FULL.target([1, 0], group=[2]), "diagonal=True"),
        (lambda: PairwiseGraph().target(np.ones((1, 2, 3))), "square"),
        (lambda: DIAGONAL.target([1, 0, 1], group=[1, 1, 2, 1]), "query 2 does not fit"),
        (lambda: DIAGONAL.target([1, 0, 1], group=[1, 1]), "add up to 2"),
        (lambda: DIAGONAL.target([1, 0, 1], group=[2, 2, -1]), "query 2 the size -1"),
        (lambda: PairwiseScores().target([1, 0, np.inf], group=[2, 1]), "query 1; grades"),
        (lambda: PairwiseScores().task_loss([1, 0], [0, 0], group=[2]), "permutation"),
        (lambda: PairwiseScores().task_loss([1, 0], [0], group=[2]), "query 0 does not fit"),
        (lambda: PairwiseScores().loss_gradient([0, np.nan], [1, 0], group=[1, 1]), "query 1"),
        (lambda: PairwiseScores(np.sum).target([1, 0], group=[2]), "cannot be used with group"),
        (lambda: FULL.is_calibrated_for(Y, [0.5, 0.5, 0.5]), "add up to 1.5"),
        (lambda: FULL.is_calibrated_for(Y, [1, 1, -1]), "label 2"),
        (lambda: FULL.is_calibrated_for(Y, [1]), "3 labels"),
    ],
)
def test_bad_input_names_the_query(call, message):
    with pytest.raises(ValueError, match=message):
        call()
