"""Helpers for `is_calibrated_for`: checking a distribution over labels, and judging ties."""

import numpy as np

from gevcore._inputs import Array, as_real_array


def as_probabilities(probabilities: object, count: int, rtol: float) -> Array:
    if not 0 <= rtol < 1:
        raise ValueError(f"rtol must lie in [0, 1), got {rtol}")
    p = as_real_array("probabilities", probabilities).astype(np.float64)
    if p.shape != (count,):
        raise ValueError(f"probabilities has shape {p.shape}, but there are {count} labels")
    if not (p >= 0).all():
        label = int((p >= 0).argmin())
        raise ValueError(f"probabilities must be >= 0, but label {label} has {p[label]}")
    # Loose enough for probabilities that were rounded to float32.
    if not abs(p.sum() - 1) <= 1e-6:
        raise ValueError(f"probabilities add up to {p.sum()}, not 1; divide them by their sum")
    return p


def exceeds(a: Array, b: Array, rtol: float) -> Array:
    """Whether a > b by more than rtol times the larger. Both must be non-negative."""
    return np.asarray(a - b > rtol * np.maximum(a, b))
