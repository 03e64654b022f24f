"""GEVClassifier against LogisticRegression on a million rows: python -m bench.linear_fit

Both minimise a mean loss plus ALPHA * ||w||**2 / 2 on one thread, until no entry of the gradient
exceeds GRADIENT. This script computes that gradient itself, from the fitted probabilities.
"""

import argparse
import time
import tracemalloc
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from gevcore import gev
from gevcore.integrations.sklearn import GEVClassifier

ALPHA, GRADIENT, XI, BASE_RATE = 1e-4, 1e-6, 0.25, 0.02
DENSE_COLUMNS, SPARSE_COLUMNS, ENTRIES_PER_ROW = 50, 100_000, 20
REPEATS = 3
WIDE = ((250, 20_000, np.float64), (250, 20_000, np.float32), (250, 200_000, np.float32))
# The fastest of these is reported. On the sparse X, newton-cholesky's Hessian would take 80 GB.
DENSE_SOLVERS, SPARSE_SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky"), ("lbfgs", "newton-cg")


def independent(rng: np.random.Generator, rows: int) -> np.ndarray:
    return rng.standard_normal((rows, DENSE_COLUMNS))


def correlated(rng: np.random.Generator, rows: int) -> np.ndarray:
    """Unit variances, and a correlation of 0.9 between neighbouring columns."""
    lags = np.abs(np.subtract.outer(*[np.arange(DENSE_COLUMNS)] * 2))
    return independent(rng, rows) @ np.linalg.cholesky(0.9**lags).T


def indicators(columns: np.ndarray) -> sparse.csr_array:
    starts = np.arange(0, columns.size + 1, ENTRIES_PER_ROW, dtype=np.int32)
    shape = (len(starts) - 1, SPARSE_COLUMNS)
    X = sparse.csr_array((np.ones(columns.size), columns.astype(np.int32), starts), shape)
    X.sum_duplicates()
    return X


def uniform(rng: np.random.Generator, rows: int) -> sparse.csr_array:
    return indicators(rng.integers(SPARSE_COLUMNS, size=rows * ENTRIES_PER_ROW))


def zipf(rng: np.random.Generator, rows: int) -> sparse.csr_array:
    """Column k is used in proportion to 1/k, as words are."""
    return indicators(SPARSE_COLUMNS ** rng.random(rows * ENTRIES_PER_ROW) - 1)


CASES = {
    "dense, independent": (independent, DENSE_SOLVERS),
    "dense, correlated": (correlated, DENSE_SOLVERS),
    "sparse, uniform": (uniform, SPARSE_SOLVERS),
    "sparse, Zipf": (zipf, SPARSE_SOLVERS),
}


def draw_labels(rng: np.random.Generator, X: Any) -> np.ndarray:
    """The positives are the rows with the highest score, after noise from the link is added."""
    signal = X @ rng.standard_normal(X.shape[1])
    latent = 0.4 * signal / signal.std() - gev.ppf(rng.random(X.shape[0]), XI)
    return latent > np.quantile(latent, 1 - BASE_RATE)


def gradient_norm(model: Any, X: Any, y: np.ndarray) -> float:
    """The derivative of both losses in the score is the probability minus the label."""
    residuals = (model.predict_proba(X)[:, 1] - y) / len(y)
    return max(np.abs(X.T @ residuals + ALPHA * model.coef_[0]).max(), abs(residuals.sum()))


def seconds(model: Any, X: Any, y: np.ndarray) -> float:
    start = time.process_time()
    model.fit(X, y)
    return time.process_time() - start


def loosen(model: Any, X: Any, y: np.ndarray, first_tol: float) -> float:
    """Set the largest tol, in steps of ten, that reaches GRADIENT, and return that fit's time."""
    for tol in first_tol / 10.0 ** np.arange(6):
        taken = seconds(model.set_params(tol=tol), X, y)
        if gradient_norm(model, X, y) <= GRADIENT:
            return taken
    raise RuntimeError(f"{model} does not reach a gradient of {GRADIENT}")


def peak_bytes(model: Any, X: Any, y: np.ndarray) -> int:
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def table_row(name: str, rows: int) -> str:
    features, solvers = CASES[name]
    rng = np.random.default_rng(0)
    X = features(rng, rows)
    y = draw_labels(rng, X)
    tenth = X[: rows // 10], y[: rows // 10]
    # Our tol is on standardised features, and theirs is on the gradient measured here.
    ours, ours_on_tenth = GEVClassifier(XI, alpha=ALPHA), GEVClassifier(XI, alpha=ALPHA)
    loosen(ours, X, y, 100 * GRADIENT)
    loosen(ours_on_tenth, *tenth, 100 * GRADIENT)
    peers = [LogisticRegression(C=1 / (ALPHA * rows), solver=s, max_iter=1000) for s in solvers]
    peer = min(peers, key=lambda model: loosen(model, X, y, GRADIENT))
    fits = [(ours, X, y), (peer, X, y), (ours_on_tenth, *tenth)]
    our_time, peer_time, tenth_time = np.min(
        [[seconds(*fit) for fit in fits] for _ in range(REPEATS)], axis=0
    )
    size = X.data.nbytes + X.indices.nbytes if sparse.issparse(X) else X.nbytes
    return (
        f"| {name} | {our_time:.2f} | {peer_time:.2f} ({peer.solver}) "
        f"| {our_time / peer_time:.2f} | {our_time / tenth_time:.1f} "
        f"| {peak_bytes(ours, X, y) / 1e6:.0f} | {size / 1e6:.0f} |"
    )


def wide_row(rows: int, columns: int, dtype: type) -> str:
    """One row of the wide table. Each model has its default penalty and a tolerance of 1e-8."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((rows, columns), dtype)
    y = X[:, :10].sum(axis=1) > 4
    models = GEVClassifier(XI), LogisticRegression(tol=1e-8)
    ours, peer = np.min([[seconds(m, X, y) for m in models] for _ in range(REPEATS)], axis=0)
    return (
        f"| {rows} \N{MULTIPLICATION SIGN} {columns:,}, {X.dtype} | {ours:.2f} | {peer:.2f} "
        f"| {ours / peer:.2f} | {peak_bytes(models[0], X, y) / 1e6:.0f} | {X.nbytes / 1e6:.0f} |"
    )


def print_wide() -> None:
    print("| X | GEVClassifier, s | LogisticRegression, s | ratio | peak memory, MB | X, MB |")
    with threadpool_limits(1):
        print("|---" + "|--:" * 5 + "|", *(wide_row(*case) for case in WIDE), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--wide", action="store_true", help="far more columns than rows instead")
    options = parser.parse_args()
    if options.wide:
        return print_wide()
    rows = options.rows
    with threadpool_limits(1):
        lines = [table_row(name, rows) for name in tqdm(CASES, leave=False)]
    print(
        "| X | GEVClassifier, s | LogisticRegression, s | ratio "
        "| growth in time from a tenth of the rows | peak memory of the fit, MB | X, MB |",
        "|---|--:|--:|--:|--:|--:|--:|",
        *lines,
        sep="\n",
    )


if __name__ == "__main__":
    main()
