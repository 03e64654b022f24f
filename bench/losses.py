"""The losses' speed and memory, as Markdown tables: python -m bench.losses

It needs 5 GB of memory, and Cython.
"""

import resource
import statistics
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import gevcore
from bench import compiled
from bench.accuracy import builds
from gevcore import _dispatch
from gevcore.bench._inputs import Options, scores_and_labels
from gevcore.bench._measure import Contender, median_ratio, time_in_turn
from gevcore.bench._peers import by_scipy, by_sklearn
from gevcore.bench._processor import cpu_name

N, ROUNDS = Options.size, 21
LOSS = gevcore.FenchelYoungLoss(0.25)
LOGISTIC = "scikit-learn logistic (scalar)"


def arrays(size: int, dtype: Any = np.float64, rare: bool = False) -> tuple[Any, Any, Any]:
    theta, y = scores_and_labels(size, dtype, rare)
    return theta, y, (np.ones_like(theta), np.ones_like(theta))


def job(name: str, method: Callable[..., Any], data: tuple[Any, ...], **options: Any) -> Contender:
    theta, y, out = data
    return Contender(name, partial(method, theta, y, out=out, **options), len(theta))


def by_shape() -> Iterator[str]:
    data, narrow, short = arrays(N), arrays(N, np.float32), arrays(256)
    theta, y, _ = data
    columns: dict[str, list[str]] = {}
    for xi in Options.xi:
        loss = gevcore.FenchelYoungLoss(xi)
        entries = {
            "ours": job("", loss.loss_gradient, data),
            "logistic": Contender("", by_sklearn.logistic("loss_gradient", theta, y), N),
            "scipy": Contender("", by_scipy.route(theta, xi, y), N),
            "allocating": Contender("", partial(loss.loss_gradient, theta, y), N),
            "float32": job("", loss.loss_gradient, narrow),
            "hessian": job("", loss.gradient_hessian, data),
            "canonical": job("", gevcore.CanonicalLoss(xi).loss_gradient, data),
            "log": job("", gevcore.LogLoss(xi).loss_gradient, data),
            "log hessian": job("", gevcore.LogLoss(xi).gradient_hessian, data),
            "log float32": job("", gevcore.LogLoss(xi).loss_gradient, narrow),
            "short": job("", loss.loss_gradient, short),
            "short logistic": Contender("", by_sklearn.logistic("loss_gradient", *short[:2]), 256),
        }
        for build in _dispatch.AVAILABLE[1:]:
            entries[build] = job("", builds.loss(build, "fenchel_young", xi).loss_gradient, data)
        with np.errstate(all="ignore"):
            times = dict(zip(entries, time_in_turn(list(entries.values()), ROUNDS), strict=True))
        rows = {
            "`loss_gradient`, ns": ("ours",),
            "`loss_gradient` without `out`, ns": ("allocating",),
            "`loss_gradient` in float32, ns": ("float32",),
            f"{LOGISTIC} ÷ gevcore": ("logistic", "ours"),
            **{
                f"{LOGISTIC} ÷ the {build} build": ("logistic", build)
                for build in _dispatch.AVAILABLE[1:]
            },
            f"{LOGISTIC} ÷ gevcore, at n = 256": ("short logistic", "short"),
            "SciPy route (scalar) ÷ gevcore": ("scipy", "ours"),
            "float64 ÷ float32": ("ours", "float32"),
            "`loss_gradient` ÷ `gradient_hessian`": ("ours", "hessian"),
            "canonical ÷ Fenchel-Young": ("canonical", "ours"),
            "log ÷ Fenchel-Young": ("log", "ours"),
            "log ÷ Fenchel-Young, in float32": ("log float32", "float32"),
            "log ÷ Fenchel-Young, in `gradient_hessian`": ("log hessian", "hessian"),
        }
        for title, keys in rows.items():
            summary = median_ratio if len(keys) == 2 else statistics.median
            columns.setdefault(title, []).append(f"{summary(*(times[key] for key in keys)):.3g}")
    yield "| ξ | " + " | ".join(f"{xi:g}" for xi in Options.xi) + " |"
    yield "|---|" + "--:|" * len(Options.xi)
    yield from (f"| {title} | {' | '.join(cells)} |" for title, cells in columns.items())


def against(usual: Contender, *others: Contender, rounds: int = ROUNDS) -> Iterator[str]:
    base, *times = time_in_turn([usual, *others], rounds)
    for other, own in zip(others, times, strict=True):
        yield f"| {other.name} | {statistics.median(own):.3g} | {median_ratio(own, base):.2f} |"


def unusual_inputs() -> Iterator[str]:
    data = theta, y, out = arrays(N)
    usual = job("", LOSS.loss_gradient, data)
    yield "| `loss_gradient` at ξ = 0.25 | ns | ÷ the usual time |\n|---|--:|--:|"

    # Of all these extreme scores, dtypes and shapes, only the slowest gets a row.
    rows = []
    for dtype in (np.float64, np.float32):
        info, own = np.finfo(dtype), arrays(N, dtype)
        tiny, span = float(info.tiny), -float(np.log(info.tiny))
        for xi in (-0.25, 0.0, 0.25):
            loss = gevcore.FenchelYoungLoss(xi)
            scores = {"NaN": np.nan, "∞": np.inf, "subnormal": tiny / 8, "0": 0, "huge": info.max}
            scores |= {"-1000": -1000, "1000": 1000, "F subnormal": loss.score(tiny / 8)}
            scores |= {"1 - F subnormal": gevcore.gev.isf(tiny / 8, xi), "far tail": span / 2}
            with np.errstate(over="ignore"):
                jobs = [
                    job(
                        f"the slowest extreme score ({name}, {info.dtype}, ξ = {xi:g})",
                        loss.loss_gradient,
                        (np.full(N, value, dtype), *own[1:]),
                    )
                    for name, value in scores.items()
                ]
            rows += against(job("", loss.loss_gradient, own), *jobs, rounds=7)
    yield max(rows, key=lambda row: float(row.split("|")[-2]))

    loops, rng = compiled.load("capi_calls"), np.random.default_rng(0)
    yield from against(
        usual,
        job("scores from N(-2, 1)", LOSS.loss_gradient, arrays(N, rare=True)),
        job("bool labels", LOSS.loss_gradient, (theta, y > 0, out)),
        job("weights", LOSS.loss_gradient, data, sample_weight=rng.random(N)),
        job("soft labels", LOSS.loss_gradient, (theta, rng.random(N), out)),
        job("strided scores", LOSS.loss_gradient, (np.repeat(theta, 2)[::2], y, out)),
        Contender("`mean_loss`", partial(LOSS.mean_loss, theta, y), N),
        Contender(
            "from Cython, in calls of 256", partial(loops.in_batches, 0.25, theta, y, *out, 256), N
        ),
        Contender(
            "from Cython, scalar `loss`", partial(loops.one_at_a_time, 0.25, theta, y, out[0]), N
        ),
    )
    yield from against(usual, job("n = 10⁸", LOSS.loss_gradient, arrays(10**8)), rounds=7)


def extra_bytes(call: Callable[[], Any]) -> int:
    """The larger of Python's and NumPy's traced peak, and the growth of the process's own."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return max(peak, 1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before))


def fixed_costs() -> Iterator[str]:
    yield "| cost | measured |\n|---|--:|"
    new = Contender("`FenchelYoungLoss(xi)`", partial(gevcore.FenchelYoungLoss, 0.3), 1)
    [times] = time_in_turn([new], ROUNDS)
    yield f"| {new.name} | {statistics.median(times) / 1000:.2f} µs |"

    data = arrays(1 << 24)
    jobs = [job("", LOSS.loss_gradient, data, n_threads=count) for count in (1, 2)]
    yield f"| one thread ÷ two, n = 2²⁴ | {median_ratio(*time_in_turn(jobs, ROUNDS)):.2f} |"

    theta, out = np.full(10**8, 0.5), (np.ones(10**8), np.ones(10**8))
    labels = np.ones(10**8, np.int64)  # the worst of int64, bool and strided int16 is reported
    peak = max(
        extra_bytes(partial(method, theta, y))
        for y in (labels, labels.view(bool)[: 10**8], labels.view(np.int16)[::4])
        for method in (partial(LOSS.loss_gradient, out=out), LOSS.mean_loss)
    )
    yield f"| extra memory at n = 10⁸, with `out` or in `mean_loss` | {peak / 1e6:.2f} MB |"

    if _dispatch.ISA == "avx512":
        steps, (theta, _, out) = 10**5, arrays(N)
        rate = Contender(
            "one multiply-add, at peak",
            partial(compiled.load("multiply_add").run, steps, 0.5),
            96 * steps,
        )
        exp = Contender("`np.exp`", partial(np.exp, theta, out=out[0]), N)
        for contender, times in zip((rate, exp), time_in_turn([rate, exp], ROUNDS), strict=True):
            yield f"| {contender.name} | {statistics.median(times):.3g} ns an element |"


def main() -> None:
    print(f"{cpu_name()}, {_dispatch.ISA}\n")
    # Memory comes first, while the process's peak is still low.
    for table in (fixed_costs, by_shape, unusual_inputs):
        print(*table(), sep="\n", end="\n\n", flush=True)


if __name__ == "__main__":
    main()
