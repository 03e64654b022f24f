"""Whether the ranking surrogates beat LightGBM's own objectives: python -m bench.ranking

Each figure is the mean average precision on held-out queries that have a relevant item.
With `--sort` it times the decoding of one long list instead.
"""

import argparse
import time
import timeit
import warnings
from collections.abc import Callable
from functools import partial

import lightgbm as lgb
import numpy as np
from sklearn.model_selection import train_test_split

from bench.experiment.data import load_prepared
from gevcore.ranking import MeanAveragePrecision, PairwiseScores

ITEMS, QUERIES, SEEDS = 20, 1000, 5
SETTINGS = {
    "n_estimators": 100,
    "learning_rate": 0.05,
    "num_leaves": 15,
    "n_jobs": 1,
    "verbose": -1,
}
MAP = MeanAveragePrecision(diagonal=True)

# Features and relevance, indexed by query and item.
Queries = tuple[np.ndarray, np.ndarray]


def from_rows(name: str, seed: int) -> list[Queries]:
    """Queries of rows drawn at random, from one half of a set to train and the other to test."""
    X, y = load_prepared(name)
    rng = np.random.default_rng(seed)
    halves = train_test_split(np.arange(len(y)), test_size=0.5, stratify=y, random_state=seed)
    return [(X[rows], y[rows]) for rows in (rng.choice(h, (QUERIES, ITEMS)) for h in halves)]


def two_meanings(seed: int) -> list[Queries]:
    """A query has one of two meanings. A few items suit the first, and all the others the second.

    The features are an item's side, and the chance of the first meaning.
    """
    rng = np.random.default_rng(seed)
    chance = rng.random((2, QUERIES, 1))
    few = rng.permuted(np.broadcast_to(np.arange(ITEMS) < 2, (2, QUERIES, ITEMS)), axis=2)
    relevant = few == (rng.random(chance.shape) < chance)
    return list(zip(np.stack(np.broadcast_arrays(few, chance), axis=3), relevant, strict=True))


TASKS: dict[str, Callable[[int], list[Queries]]] = {
    **{
        name: partial(from_rows, name)
        for name in ("satimage", "page_blocks0", "kc1", "hypothyroid")
    },
    "two meanings": two_meanings,
}


def precisions(train: Queries, test: Queries) -> list[float]:
    X, X_test = (features.reshape(QUERIES * ITEMS, -1) for features, _ in (train, test))
    y, group = 1.0 * train[1].ravel(), [ITEMS] * QUERIES
    targets = y, MAP.target(y, group=group), PairwiseScores().target(y, group=group)
    models = [lgb.LGBMRanker(**SETTINGS).fit(X, y, group=group)]
    models += [lgb.LGBMRegressor(**SETTINGS).fit(X, target) for target in targets]
    positions = (MAP.decode(model.predict(X_test).reshape(QUERIES, ITEMS)) for model in models)
    return [1 - MAP.task_loss(test[1], each)[test[1].any(axis=1)].mean() for each in positions]


def print_sort() -> None:
    u = np.random.default_rng(0).normal(size=(1, 10**7))
    calls = partial(MAP.decode, u), partial(np.argsort, u, kind="stable")
    rounds = [
        [timeit.timeit(f, timer=time.process_time, number=1) for f in calls] for _ in range(3)
    ]
    ours, peer = np.min(rounds, axis=0)
    print(f"decode {ours:.2f} s, stable argsort {peer:.2f} s, ratio {ours / peer:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.ranking", description=__doc__)
    parser.add_argument("--sort", action="store_true")
    if parser.parse_args().sort:
        return print_sort()
    warnings.filterwarnings("ignore", "X does not have valid feature names")
    print("| task | regression on labels | lambdarank | MAP target | pairwise target |")
    print("|---" + "|--:" * 4 + "|")
    for name, task in TASKS.items():
        runs = np.array([precisions(*task(seed)) for seed in range(SEEDS)])
        gains = runs[:, [0, 2, 3]] - runs[:, [1]]
        errors = gains.std(axis=0, ddof=1) / SEEDS**0.5
        cells = [f"{g:+.3f} ± {e:.3f}" for g, e in zip(gains.mean(axis=0), errors, strict=True)]
        print(f"| {name} | {runs[:, 1].mean():.3f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
