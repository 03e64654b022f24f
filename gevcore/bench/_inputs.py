"""The benchmark's options, and the seeded inputs that it times."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from gevcore import gev
from gevcore._inputs import Array


@dataclass(frozen=True)
class Options:
    size: int = 1 << 18
    dtype: str = "float64"
    xi: tuple[float, ...] = (-0.75, -0.25, 0.0, 0.25, 0.5)
    threads: int = 1


def scores_and_labels(size: int, dtype: Any, rare: bool = False) -> tuple[Array, Array]:
    """Scores from N(-0.5, 1.5^2), or if `rare` from N(-2, 1). A tenth of the labels are 1."""
    rng = np.random.default_rng(0)
    theta = rng.normal(-2, 1, size) if rare else rng.normal(-0.5, 1.5, size)
    return theta.astype(dtype), (rng.random(size) < 0.1).astype(dtype)


def score_settings(options: Options) -> Iterator[tuple[str, float, Array, Array]]:
    """Each setting's title, with its shape, scores and labels."""
    for rare in (False, True):
        theta, y = scores_and_labels(options.size, options.dtype, rare)
        for xi in options.xi:
            yield f"xi={xi:g}" + ", rare" * rare, xi, theta, y


def gev_sample(xi: float, options: Options) -> Array:
    """Values from the standard GEV distribution of this shape."""
    p = np.random.default_rng(0).uniform(1e-7, 1 - 1e-7, options.size)
    return np.asarray(gev.ppf(p, xi), options.dtype)


def log_uniform(options: Options) -> Array:
    """Log-uniform on [1e-3, 50]. The last factor keeps the logarithms from being nearly exact."""
    rng = np.random.default_rng(0)
    x = np.exp(rng.uniform(math.log(1e-3), math.log(50), options.size))
    return np.asarray(x * rng.uniform(1, 1 + 1e-9, options.size), options.dtype)


def gamma_sample(a: Any, options: Options) -> tuple[Any, Array]:
    """One order or an array of them, and x from the gamma distribution of each order."""
    x = np.random.default_rng(0).gamma(a, size=options.size).astype(options.dtype)
    return (a.astype(options.dtype) if np.ndim(a) else a), x


def tail_settings(options: Options) -> dict[str, tuple[Any, Any]]:
    """The arguments of Q(a, x) in its common uses.

    A chi-squared statistic s with d degrees of freedom has the p-value Q(d/2, s/2), and s/2 has
    the gamma distribution of order d/2. For a Poisson count of mean m, P(count <= k) = Q(k + 1, m).
    """
    rng, size = np.random.default_rng(1), options.size
    settings: dict[str, tuple[Any, Any]] = {
        f"chi2, {df} df": gamma_sample(df / 2, options) for df in (1, 4, 5)
    }
    settings["chi2, 1-10 df"] = gamma_sample(rng.integers(1, 11, size) / 2, options)
    counts = {mean: rng.poisson(mean, size).astype(options.dtype) for mean in (3.0, 100.0)}
    settings |= {f"Poisson({mean:g})": (k + 1, mean) for mean, k in counts.items()}
    settings["a=3.7"] = gamma_sample(3.7, options)
    return settings | {"0.5<a<20": gamma_sample(rng.uniform(0.5, 20, size), options)}
