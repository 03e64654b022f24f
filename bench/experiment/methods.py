"""The eight methods, and the cross-validation that they share, for either solver."""

import time
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.preprocessing import StandardScaler

from gevcore import gev

XIS = (-1.0, -0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75)
ALPHAS = (1e-1, 1e-3, 1e-5)
FOLDS = 5
UNDERSAMPLED_MODELS = 10


class Remedy(Enum):
    """What a method does beyond minimising its loss: calibration, or balancing the classes."""

    NONE = auto()
    PLATT = auto()
    ISOTONIC = auto()
    WEIGHT = auto()
    UNDERSAMPLE = auto()


class Method(NamedTuple):
    loss: str
    remedy: Remedy = Remedy.NONE

    @property
    def xis(self) -> tuple[float | None, ...]:
        return (None,) if self.loss in ("logistic", "hinge") else XIS


METHODS = {
    "GEV Fenchel-Young": Method("fenchel_young"),
    "GEV canonical": Method("canonical"),
    "GEV log": Method("log"),
    "logistic": Method("logistic"),
    "hinge + Platt": Method("hinge", Remedy.PLATT),
    "logistic + isotonic": Method("logistic", Remedy.ISOTONIC),
    "logistic, weighted": Method("logistic", Remedy.WEIGHT),
    "logistic, undersampled": Method("logistic", Remedy.UNDERSAMPLE),
}


class Setting(NamedTuple):
    xi: float | None
    alpha: float
    learning_rate: float | None


class Sample(NamedTuple):
    """The rows on which one linear model is trained, and their weights, whose mean is 1."""

    rows: np.ndarray
    weights: np.ndarray


class Solver(Protocol):
    LEARNING_RATES: tuple[float | None, ...]

    def train(
        self,
        X: np.ndarray,
        y: np.ndarray,
        loss: str,
        samples: list[Sample],
        settings: list[Setting],
        rng: np.random.Generator,
    ) -> np.ndarray:
        """Train a model for each setting and sample.

        The result is indexed by setting, sample and coefficient, with the intercept last.
        """


class Outcome(NamedTuple):
    probabilities: list[float]
    threshold: float
    xi: float | None
    alpha: float | None
    learning_rate: float | None
    search_seconds: float
    fit_seconds: float


class _GivenScores(ClassifierMixin, BaseEstimator):
    """Hands scores that are already computed to scikit-learn's calibrators."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return X[:, 0]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X[:, 0] > 0


def divide(
    remedy: Remedy, y: np.ndarray, rows: np.ndarray, rng: np.random.Generator
) -> tuple[list[Sample], np.ndarray]:
    """The samples that a method trains on, and the rows that it keeps for calibration."""
    kept, subsets = rows[:0], [rows]
    if remedy in (Remedy.PLATT, Remedy.ISOTONIC):
        seed = rng.integers(2**32)
        subsets[0], kept = train_test_split(
            rows, test_size=0.5, stratify=y[rows], random_state=seed
        )
    elif remedy is Remedy.UNDERSAMPLE:
        positives, negatives = rows[y[rows]], rows[~y[rows]]
        subsets = [
            np.append(positives, rng.choice(negatives, len(positives), replace=False))
            for _ in range(UNDERSAMPLED_MODELS)
        ]
    weights = np.where(y, 1 / y[rows].mean() - 1 if remedy is Remedy.WEIGHT else 1.0, 1.0)
    return [Sample(subset, weights[subset] / weights[subset].mean()) for subset in subsets], kept


def _predictor(
    remedy: Remedy, xi: float | None, models: np.ndarray, X_kept: np.ndarray, y_kept: np.ndarray
) -> Callable[[np.ndarray], np.ndarray]:
    """A function from features to probabilities, for one method's models of one training set."""

    def scores(X: np.ndarray) -> np.ndarray:
        return X @ models[:, :-1].T + models[:, -1]

    if xi is not None:
        return lambda X: gev.cdf(scores(X)[:, 0], xi)
    if not len(y_kept):
        return lambda X: expit(scores(X)).mean(axis=1)
    every_row = np.arange(len(y_kept))
    calibrator = CalibratedClassifierCV(
        _GivenScores(),
        method="sigmoid" if remedy is Remedy.PLATT else "isotonic",
        cv=[(every_row, every_row)],
    ).fit(scores(X_kept), y_kept)
    return lambda X: calibrator.predict_proba(scores(X))[:, 1]


def best_threshold(y: np.ndarray, probabilities: np.ndarray) -> float:
    """The threshold t at which `probabilities >= t` has the highest F-measure."""
    precision, recall, thresholds = precision_recall_curve(y, probabilities)
    f_measure = 2 * precision * recall / np.maximum(precision + recall, np.finfo(float).tiny)
    return float(thresholds[f_measure[:-1].argmax()])


def run_method(
    method: Method, solver: Solver, X: np.ndarray, y: np.ndarray, X_test: np.ndarray, seed: int
) -> Outcome:
    """Choose a setting and a threshold on the training rows, refit, and predict the test rows."""
    rng = np.random.default_rng(seed)
    scaler = StandardScaler().fit(X)
    X = scaler.transform(X)

    def fit(training_sets: list[np.ndarray], settings: list[Setting]) -> list[list[Callable]]:
        """A predictor for each setting and training set, from one call of the solver."""
        parts = [divide(method.remedy, y, rows, rng) for rows in training_sets]
        samples = [sample for samples, _ in parts for sample in samples]
        models = solver.train(X, y, method.loss, samples, settings, rng)
        return [
            [
                _predictor(method.remedy, setting.xi, members, X[kept], y[kept])
                for members, (_, kept) in zip(np.split(of_setting, len(parts)), parts, strict=True)
            ]
            for setting, of_setting in zip(settings, models, strict=True)
        ]

    started = time.process_time()
    grid = [Setting(xi, a, r) for xi in method.xis for a in ALPHAS for r in solver.LEARNING_RATES]
    folds = list(StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(X, y))
    held_out = np.empty((len(grid), len(y)))
    for row, predictors in zip(held_out, fit([train for train, _ in folds], grid), strict=True):
        for predict, (_, validation) in zip(predictors, folds, strict=True):
            row[validation] = predict(X[validation])
    best = np.square(held_out - y).mean(axis=1).argmin()
    threshold = best_threshold(y, held_out[best])

    searched = time.process_time()
    [[predict]] = fit([np.arange(len(y))], [grid[best]])
    seconds = searched - started, time.process_time() - searched
    return Outcome(predict(scaler.transform(X_test)).tolist(), threshold, *grid[best], *seconds)


def run_split(X: np.ndarray, y: np.ndarray, solver: Solver, seed: int) -> dict:
    """Every method on one stratified 80/20 split, in a form that JSON can hold."""
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.2, stratify=y, random_state=seed)
    outcomes = {
        name: run_method(method, solver, X, y, X_test, seed) for name, method in METHODS.items()
    }
    rate = float(y.mean())
    outcomes["base rate"] = Outcome([rate] * len(y_test), rate, None, None, None, 0.0, 0.0)
    return {
        "labels": y_test.tolist(),
        "methods": {name: outcome._asdict() for name, outcome in outcomes.items()},
    }
