"""Trains linear models by Adam, as the paper does, but many at once and in float32.

There is one model for each setting (hyperparameters) and each sample (training rows). Arrays are
indexed by setting, then sample, then row or coefficient. All models of one sample see the same
batches. Each model stops on its own, and a setting is dropped once all its models have stopped.
"""

from itertools import groupby

import numpy as np
from scipy.special import expit, logit

from bench.experiment.methods import Sample, Setting
from gevcore import CanonicalLoss, FenchelYoungLoss, LogLoss, gev

LEARNING_RATES = (1e-1, 1e-3, 1e-5)
BATCH_SIZE = 256
MOST_EPOCHS = 3000
PATIENCE = 10
LEAST_GAIN = 1e-4
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8
# The log loss is infinite beyond the support. Like a clipped probability, a row costs at most
# -log(1e-7), and past that it has no gradient.
LARGEST_LOG_LOSS = 16.118

_GEV_LOSSES = {"fenchel_young": FenchelYoungLoss, "canonical": CanonicalLoss, "log": LogLoss}


def loss_gradient(
    loss: str, xis: list[float | None], scores: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each score's loss and derivative. `xis` has the shape for each index of the first axis."""
    if loss == "logistic":
        return np.logaddexp(0, np.where(y, -scores, scores)), expit(scores) - y
    if loss == "hinge":
        signs = np.where(y, 1, -1).astype(scores.dtype)
        values = np.maximum(1 - signs * scores, 0)
        return values, -signs * (values > 0)
    labels = np.broadcast_to(y, scores.shape).copy()
    values, slopes = np.empty_like(scores), np.empty_like(scores)
    start = 0
    for xi, run in groupby(xis):
        part = slice(start, start := start + len(list(run)))
        out = values[part], slopes[part]
        _GEV_LOSSES[loss](xi).loss_gradient(scores[part], labels[part], out=out)
    if loss == "log":
        slopes[values > LARGEST_LOG_LOSS] = 0
        np.minimum(values, LARGEST_LOG_LOSS, out=values)
    return values, slopes


def _start(loss: str, xi: float | None, rates: np.ndarray) -> np.ndarray:
    """The intercepts that predict each sample's weighted base rate."""
    if xi is not None:
        return gev.ppf(rates, xi)
    return logit(rates) if loss == "logistic" else np.zeros_like(rates)


def _padded(samples: list[Sample]) -> tuple[np.ndarray, np.ndarray]:
    """The samples' rows and weights, padded to one length. The padding has weight 0."""
    shape = len(samples), max(len(sample.rows) for sample in samples)
    rows, weights = np.zeros(shape, np.intp), np.zeros(shape, np.float32)
    for index, sample in enumerate(samples):
        rows[index, : len(sample.rows)], weights[index, : len(sample.rows)] = sample
    return rows, weights


def _batches(
    rows: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray]]:
    """The batches of one epoch. Padding comes last, so a short sample may miss the last batch."""
    if rows.shape[1] > BATCH_SIZE:
        order = np.argsort(rng.random(rows.shape) + (weights == 0), axis=1)
        rows, weights = (np.take_along_axis(array, order, 1) for array in (rows, weights))
    parts = (np.s_[:, start : start + BATCH_SIZE] for start in range(0, rows.shape[1], BATCH_SIZE))
    return [(rows[part], weights[part]) for part in parts]


def train(
    X: np.ndarray,
    y: np.ndarray,
    loss: str,
    samples: list[Sample],
    settings: list[Setting],
    rng: np.random.Generator,
) -> np.ndarray:
    """See `Solver`. An epoch's training loss is the mean over its batches, with the penalty."""
    X = np.column_stack([X, np.ones(len(X))]).astype(np.float32)
    all_rows, all_weights = _padded(samples)
    sizes = np.count_nonzero(all_weights, axis=1)
    rates = np.average(y[all_rows], axis=1, weights=all_weights)
    trained = np.zeros((len(settings), len(samples), X.shape[1]))
    trained[..., -1] = [_start(loss, setting.xi, rates) for setting in settings]

    live = np.arange(len(settings))
    models = trained.astype(np.float32)
    first, second = np.zeros_like(models), np.zeros_like(models)
    ridge = np.float32([[[s.alpha] * (X.shape[1] - 1) + [0]] for s in settings])
    learning_rates = np.float32([[s.learning_rate] for s in settings])
    best, stalled = np.full(models.shape[:2], np.inf), np.zeros(models.shape[:2], int)
    steps = np.zeros((len(samples), 1))

    for _ in range(MOST_EPOCHS):
        xis = [settings[index].xi for index in live]
        step_sizes = (learning_rates * (stalled < PATIENCE))[..., None]
        epoch_loss = np.zeros(best.shape)
        for rows, weights in _batches(all_rows, all_weights, rng):
            batch, counts = X[rows], np.count_nonzero(weights, axis=1)
            shares = (weights / np.maximum(counts, 1)[:, None]).astype(np.float32)[..., None]
            scores = np.empty((len(live), *rows.shape), np.float32)
            np.matmul(models.swapaxes(0, 1), batch.swapaxes(1, 2), out=scores.swapaxes(0, 1))
            values, slopes = loss_gradient(loss, xis, scores, y[rows])
            decay = ridge * models
            mean = (values.swapaxes(0, 1) @ shares)[..., 0].T + np.vecdot(decay, models) / 2
            epoch_loss += mean * counts / sizes
            gradient = (slopes.swapaxes(0, 1) @ (batch * shares)).swapaxes(0, 1) + decay

            stepping = np.float32(counts > 0)[:, None]
            steps += stepping
            first += stepping * (1 - BETA_1) * (gradient - first)
            second += stepping * (1 - BETA_2) * (gradient**2 - second)
            spread = np.sqrt(second / np.float32(1 - BETA_2**steps)) + EPSILON
            models -= step_sizes * np.float32(stepping / (1 - BETA_1**steps)) * first / spread

        gained = (epoch_loss < best * (1 - LEAST_GAIN)) & (stalled < PATIENCE)
        best, stalled = np.where(gained, epoch_loss, best), np.where(gained, 0, stalled + 1)
        trained[live] = models
        if not (running := (stalled < PATIENCE).any(axis=1)).all():
            state = live, models, first, second, ridge, learning_rates, best, stalled
            live, models, first, second, ridge, learning_rates, best, stalled = (
                array[running] for array in state
            )
        if not live.size:
            break
    return trained
