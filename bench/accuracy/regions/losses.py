"""The regions of the losses. Each loss of the catalogue gets them all."""

import numpy as np

from bench.accuracy.regions.draw import Array, Draw, Region, Sample, log, probability
from bench.accuracy.regions.gev import score_at, score_regions
from gevcore._catalogue import LOSSES, Loss


def _loss_shape(d: Draw) -> Array:
    shape = d.either(d.uniform(-2, 2), d.uniform(-2, 1), d.near(-1, 0), d.pick(-2, -1, -0.5, 0, 2))
    return np.where(shape == 2, d.pick(2, 2 - 2.0**-52, 1.5), shape)


def _labelled(sample: Sample) -> Sample:
    return lambda d: (*sample(d), d.pick(0, 1))


def _near_minimum(d: Draw) -> tuple[Array, Array, Array]:
    y, xi = probability(d), d.uniform(-2, 1)
    return score_at(-log(y), xi) * (1 + 8 * d.small()), xi, y


def _within(loss: Loss, sample: Sample) -> Sample:
    """A shape that the loss does not take is lowered by 1, or else left out."""
    takes = np.vectorize(eval(f"lambda xi: {loss.shapes}"))

    def adapted(d: Draw) -> tuple[Array, Array, Array]:
        theta, xi, y = sample(d)
        return theta, np.select([takes(xi), takes(xi - 1)], [xi, xi - 1], np.nan), y

    return adapted


_SAMPLES = {title: _labelled(sample) for title, sample in score_regions(_loss_shape).items()} | {
    "soft labels": lambda d: (d.normal(0, 3), _loss_shape(d), probability(d)),
    "soft labels near their own score": _near_minimum,
}

REGIONS = tuple(
    Region((loss.name,), title, _within(loss, sample))
    for loss in LOSSES
    for title, sample in _SAMPLES.items()
)
