"""The tables of docs/fitting.md, in Markdown: python -m bench.fit speed scaling maxima coverage

`speed` needs xclim and lmoments3. GEVCORE_ISA chooses the build.
"""

import argparse
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import optimize, stats

from gevcore import _dispatch, gev
from gevcore._inputs import Array
from gevcore.bench._measure import Contender, time_in_turn
from gevcore.bench._processor import cpu_name


def sample(series: int, length: int, seed: int = 0) -> Array:
    """Series like the annual maxima over a grid: the shape varies from one to the next."""
    rng = np.random.default_rng(seed)
    xi = rng.uniform(-0.3, 0.3, (series, 1))
    return gev.Distribution(30, 3, xi).sample((series, length), rng)


def speed() -> Iterator[str]:
    import xarray as xr
    from lmoments3 import distr
    from xclim.indices import stats as xclim

    x, years = sample(100_000, 60), np.arange(1965, 2025)
    fitted, few = gev.fit(x), xr.DataArray(x[:20], dims=("cell", "time"))
    rows: dict[str, tuple[int, Callable[[], Any]]] = {
        "`gev.fit`, with the covariance": (len(x), lambda: gev.fit(x).covariance),
        "with a trend in location": (len(x), lambda: gev.fit(x, loc_covariates=years).covariance),
        "by L-moments": (len(x), lambda: gev.fit(x, method="lmoments")),
        "a profile interval": (len(x), lambda: fitted.return_level_interval(100)),
        "a delta interval": (len(x), lambda: fitted.return_level_interval(100, method="delta")),
        "one call for each series": (200, lambda: [gev.fit(row) for row in x[:200]]),
        "`scipy.stats.genextreme.fit`": (20, lambda: [stats.genextreme.fit(r) for r in x[:20]]),
        "xclim, by likelihood": (20, lambda: xclim.fit(few, "genextreme").values),
        "lmoments3, by L-moments": (200, lambda: [distr.gev.lmom_fit(row) for row in x[:200]]),
    }
    contenders = [Contender(name, call, count) for name, (count, call) in rows.items()]
    with warnings.catch_warnings(action="ignore"):
        times = [min(own) for own in time_in_turn(contenders)]
    yield "| | µs a series | ÷ `gev.fit` |\n|---|--:|--:|"
    for name, time in zip(rows, times, strict=True):
        figures = time / 1e3, time / times[0]
        cells = (f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in figures)
        yield f"| {name} | {' | '.join(cells)} |"


def scaling() -> Iterator[str]:
    yield "| series | values in each | ms | MB beyond the result |\n|--:|--:|--:|--:|"
    shapes = (10**4, 60), (10**5, 60), (10**6, 60), (1024, 60), (1024, 600), (1024, 6000)
    samples = {shape: sample(*shape) for shape in (*shapes, (1, 10**5), (1, 10**6))}
    times = time_in_turn([Contender("", partial(gev.fit, x), 1) for x in samples.values()])
    for (shape, x), time in zip(samples.items(), map(min, times), strict=True):
        tracemalloc.start()
        result = gev.fit(x)
        held, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        del result
        # tracemalloc cannot see the solver's workspace, which has a double for each lane and value.
        workspace = 8 * shape[1] * (32 if shape[0] > 1 else 1)
        extra = (peak - held + workspace) / 1e6
        yield f"| {shape[0]:,} | {shape[1]:,} | {time / 1e6:,.1f} | {extra:.2f} |"


def log_likelihood(x: Array, loc: Any, scale: Any, xi: Any) -> Array:
    """The log-likelihood by the textbook formula, for series along the last axis."""
    with np.errstate(all="ignore"):
        log_z = np.log1p(xi * (x - loc) / scale)
        terms = -np.log(scale) - log_z - log_z / xi - np.exp(-log_z / xi)
    return np.where(np.isnan(x), 0, np.where(np.isnan(terms), -np.inf, terms)).sum(axis=-1)


def is_local_maximum(x: Array, result: gev.Fit) -> Array:
    """Whether every small step loses likelihood, along the covariance's axes and between them."""
    estimate = np.stack([result.loc, result.scale, result.xi], axis=-1)
    errors = np.sqrt(np.diagonal(result.covariance, axis1=-2, axis2=-1))
    correlation = result.covariance / errors[..., None] / errors[..., None, :]
    axes = errors[..., None] * np.linalg.cholesky(correlation)
    top = log_likelihood(x, *estimate.T[..., None])
    # The steps are short enough to expose an estimate that is off by 0.001 standard errors.
    steps = [2e-3 * (np.array(step) - 1) for step in np.ndindex(3, 3, 3) if step != (1, 1, 1)]
    moved = (log_likelihood(x, *(estimate + axes @ step).T[..., None]) for step in steps)
    return np.all([value < top for value in moved], axis=0) & np.isfinite(top)


def search(x: Array, rng: np.random.Generator, starts: int = 5) -> float:
    """The highest maximum inside -0.99 < xi < 5 that Nelder-Mead reaches from random starts."""
    spread = stats.iqr(x)
    z, best = (x - np.median(x)) / spread, -np.inf

    def cost(p: Array) -> float:
        return -float(log_likelihood(z, p[0], np.exp(p[1]), p[2])) if -1 < p[2] < 6 else np.inf

    for xi in np.linspace(-0.8, 2, starts) + rng.uniform(-0.1, 0.1, starts):
        start = np.array([*rng.normal(-0.3, 0.3, 2), xi])
        while not cost(start) < 1e4:
            start[1] += 0.3
        found = optimize.minimize(cost, start, method="Nelder-Mead", tol=1e-6)
        if found.success and -0.99 < found.x[2] < 5:
            best = max(best, -found.fun)
    return best - len(x) * np.log(spread)


def maxima() -> Iterator[str]:
    rng = np.random.default_rng(1)
    yield (
        "| values | samples | fitted | of those, not a maximum | `NO_MAXIMUM` | other | searched: "
        "fitted | higher maximum | searched: failed | maximum found |\n|---" + "|--:" * 9 + "|"
    )
    for low, high, count in ((15, 29, 8_000), (30, 59, 16_000), (60, 200, 76_000)):
        scale = 10 ** rng.uniform(-8, 8, (count, 1))
        loc = scale * rng.uniform(-1e3, 1e3, (count, 1))
        x = gev.Distribution(loc, scale, rng.uniform(-0.6, 1.5, (count, 1))).sample(
            (count, high), rng
        )
        x[np.arange(high) >= rng.integers(low, high + 1, (count, 1))] = np.nan
        result = gev.fit(x)
        good, none = result.status == 0, np.sum(result.status == gev.FitStatus.NO_MAXIMUM)
        parts = np.array_split(x[good], count // 200)
        false = sum(np.sum(~is_local_maximum(part, gev.fit(part))) for part in parts)
        cells = [count, good.sum(), false, none, count - good.sum() - none]
        ours = np.where(good, result.log_likelihood, -np.inf)
        for chosen in (np.flatnonzero(good)[:100], np.flatnonzero(~good)[:30]):
            found = [search(x[k][~np.isnan(x[k])], rng) for k in chosen]
            cells += [len(chosen), np.sum(found > ours[chosen] + 1e-6)]
        yield f"| {low} to {high} | {' | '.join(f'{cell:,}' for cell in cells)} |"


def coverage() -> Iterator[str]:
    shapes, rng = (-0.4, -0.2, 0, 0.1, 0.3, 0.5), np.random.default_rng(2)
    yield f"| values | interval | ξ = {' | '.join(map(str, shapes))} |"
    yield f"|--:|---{'|--:' * len(shapes)}|"
    for length in (30, 60):
        truth = gev.Distribution(0, 1, np.array(shapes)[:, None])
        result = gev.fit(truth.sample((length, len(shapes), 20_000), rng), axis=0)
        for method in ("profile", "delta"):
            low, high = result.return_level_interval(100, method=method)
            covered = (low <= truth.isf(0.01)) & (truth.isf(0.01) <= high)
            shares = covered.sum(axis=1) / np.sum(result.status == 0, axis=1)
            yield f"| {length} | {method} | {' | '.join(f'{share:.1%}' for share in shares)} |"


def main() -> None:
    tables = {table.__name__: table for table in (speed, scaling, maxima, coverage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=tables)
    names = parser.parse_args().tables
    print(f"{cpu_name()}, {_dispatch.ISA} build, one thread")
    for name in names:
        print()
        for line in tables[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
