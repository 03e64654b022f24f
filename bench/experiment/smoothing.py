"""Compares the classifier, with and without smoothing, to logistic regression on 15 data sets.

Run `python -m bench.experiment.smoothing`. docs/experiment.md has the protocol and the sources.
"""

import argparse
from itertools import product

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from bench.experiment import data
from gevcore.integrations.sklearn import GEVClassifierCV

FURTHER_SETS = (
    "abalone19",
    "cm1",
    "flaref",
    "pc1",
    "hypothyroid",
    "kc1",
    "page_blocks0",
    "satimage",
    "winequality_red_4",
)
FOLDS = 5
ALPHAS = np.array(GEVClassifierCV().alphas)


def held_out(X: np.ndarray, y: np.ndarray, seed: int) -> np.ndarray:
    """Each row's held-out probabilities: from logistic regression, ours, and ours smoothed."""
    probabilities = np.empty((3, len(y), 2))
    inner = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    for train, test in inner.split(X, y):
        scaler = StandardScaler().fit(X[train])
        logistic = GridSearchCV(
            LogisticRegression(solver="newton-cholesky", tol=1e-8),
            {"C": 1 / (ALPHAS * len(train))},
            scoring="neg_log_loss",
            cv=inner,
        )
        models = logistic, *(GEVClassifierCV(cv=inner, smoothing=s) for s in (0, "auto"))
        for row, model in zip(probabilities, models, strict=True):
            model.fit(scaler.transform(X[train]), y[train])
            row[test] = model.predict_proba(scaler.transform(X[test]))
    return probabilities


def ratios(probabilities: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The other models' unclipped log losses, then Brier scores, divided by the first model's."""
    right = np.where(y, probabilities[..., 1], probabilities[..., 0])
    with np.errstate(divide="ignore"):
        losses = np.array([-np.log(right), (1 - right) ** 2]).mean(axis=2)
    return np.ravel(losses[:, 1:] / losses[:, :1])


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.experiment.smoothing", description=__doc__)
    parser.add_argument("--repeats", type=int, default=1)
    repeats = range(parser.parse_args().repeats)
    sets = {name: data.load(name) for name in data.SOURCES}
    sets |= {name: data.load_prepared(name) for name in FURTHER_SETS}
    runs: dict[str, list[np.ndarray]] = {name: [] for name in sets}
    with threadpool_limits(1):
        for name, seed in tqdm(list(product(sets, repeats)), leave=False):
            runs[name].append(held_out(*sets[name], seed))

    print(
        "| set | rows | positives | log loss | log loss, smoothed "
        "| Brier score | Brier score, smoothed |"
    )
    print("|---" + "|--:" * 6 + "|")
    table = [
        ratios(np.hstack(runs[name]), np.tile(y, len(repeats))) for name, (_, y) in sets.items()
    ]
    titles = [f"{name} | {len(y):,} | {y.sum():,}" for name, (_, y) in sets.items()]
    means = np.exp(np.log(table).mean(axis=0))
    for title, row in zip([*titles, "geometric mean | |"], [*table, means], strict=True):
        print(f"| {title} | {' | '.join(f'{ratio:.3f}' for ratio in row)} |".replace("inf", "∞"))


if __name__ == "__main__":
    main()
