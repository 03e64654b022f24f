"""The jobs that are timed, and each installed peer's best way to do them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

import numpy as np

import gevcore
from gevcore import gev, ranking, special
from gevcore._inputs import Array
from gevcore._threads import thread_count
from gevcore.bench._measure import Case, Contender

# A slow peer gets only this many of the elements, to keep the run short.
SLOW_SIZE = 1 << 13


@dataclass(frozen=True)
class Options:
    size: int = 1 << 18
    dtype: str = "float64"
    xi: tuple[float, ...] = (-0.75, -0.25, 0.0, 0.25, 0.5)
    threads: int = 1


def scores_and_labels(size: int, dtype: Any, rare: bool = False) -> tuple[Array, Array]:
    """Scores from N(-0.5, 1.5^2), or from N(-2, 1) as a model of a rare event gives."""
    rng = np.random.default_rng(0)
    theta = rng.normal(-2, 1, size) if rare else rng.normal(-0.5, 1.5, size)
    return theta.astype(dtype), (rng.random(size) < 0.1).astype(dtype)


def score_settings(options: Options) -> Iterator[tuple[str, float, Array, Array]]:
    """A setting's title, with its shape, scores and labels."""
    for rare in (False, True):
        theta, y = scores_and_labels(options.size, options.dtype, rare)
        for xi in options.xi:
            yield f"xi={xi:g}" + ", rare" * rare, xi, theta, y


def log_uniform(options: Options) -> Array:
    """On [1e-3, 50]. The last factor keeps the logarithms from being nearly exact."""
    rng = np.random.default_rng(0)
    x = np.exp(rng.uniform(math.log(1e-3), math.log(50), options.size))
    return np.asarray(x * rng.uniform(1, 1 + 1e-9, options.size), options.dtype)


def exact(name: str, *args: Any) -> Callable[[int, Any], Any]:
    return lambda i, dtype: _point(
        name, tuple(float(arg[i] if np.ndim(arg) else arg) for arg in args), dtype
    )


@cache
def _point(name: str, args: tuple[float, ...], dtype: Any) -> Any:
    from gevcore._accuracy.contract import MPMATH, Point

    return Point(MPMATH, name, args, dtype)


def scipy_gamma_upper(a: float, x: Array) -> Any:
    """The usual workaround: recur downward from an order that SciPy takes."""
    from scipy import special as sp

    if a > 0:
        return sp.gammaincc(a, x) * float(sp.gamma(a))
    return sp.exp1(x) if a == 0 else (scipy_gamma_upper(a + 1, x) - x**a * np.exp(-x)) / a


def scipy_loss_gradient(theta: Array, y: Array, xi: float) -> tuple[Array, Array]:
    mean = (math.gamma(1 - xi) - 1) / xi if xi else np.euler_gamma
    t = np.maximum(1 + xi * theta, 0) ** (-1 / xi) if xi else np.exp(-theta)
    dual = np.where(t > 0, scipy_gamma_upper(-xi, t), theta - mean)
    return dual + y * (mean - theta), np.exp(-t) - y


def logistic(method: str, theta: Array, y: Array, threads: int) -> Iterator[Contender]:
    if find_spec("sklearn") is None:
        return
    from sklearn._loss.loss import HalfBinomialLoss

    outputs = {f"{name}_out": np.empty_like(theta) for name in method.split("_")}
    cores = thread_count(threads)
    call = partial(getattr(HalfBinomialLoss(), method), y, theta, n_threads=cores, **outputs)
    yield Contender(
        "scikit-learn logistic", call, len(y), exact(f"logistic_{method.split('_')[0]}", theta, y)
    )


def loss_cases(kernel: str, loss_type: Any, method: str, options: Options) -> Iterator[Case]:
    out = tuple(np.empty(options.size, options.dtype) for _ in range(2))
    for setting, xi, theta, y in score_settings(options):
        call = partial(getattr(loss_type(xi), method), theta, y, n_threads=options.threads)
        truth = exact(f"{loss_type._kind}_{method.split('_')[0]}", theta, xi, y)
        contenders = [Contender("gevcore", partial(call, out=out), len(y), truth)]
        contenders += logistic(method, theta, y, options.threads)
        if kernel == "loss_gradient":
            contenders.insert(1, Contender("gevcore, allocating", call, len(y), truth))
            if find_spec("scipy"):
                route = partial(scipy_loss_gradient, theta[:SLOW_SIZE], y[:SLOW_SIZE], xi)
                contenders.append(Contender("SciPy route", route, min(len(y), SLOW_SIZE), truth))
        yield Case(kernel, setting, contenders)


def ufunc_case(
    function: np.ufunc, setting: str, args: tuple[Any, ...], peers: dict[str, Callable[..., Any]]
) -> Case:
    values = max(args, key=np.ndim)
    # NumPy rounds a Python float to the array's dtype.
    truth = exact(function.__name__, *(np.asarray(arg, values.dtype) for arg in args))
    call = partial(function, *args, out=np.empty_like(values))
    contenders = [Contender("gevcore", call, len(values), truth)]
    for name, peer in peers.items():
        contenders.append(Contender(name, partial(peer, *args), len(values), truth))
    return Case(function.__name__, setting, contenders)


def scipy_peers(function: str, options: Options) -> dict[str, Callable[..., Any]]:
    if find_spec("scipy") is None:
        return {}
    from scipy import special as sp
    from scipy.stats import genextreme

    out = np.empty(options.size, options.dtype)
    peers: dict[str, dict[str, Callable[..., Any]]] = {
        "gamma_upper": {"SciPy recurrence": scipy_gamma_upper},
        "li": {"SciPy expi(log x)": lambda x: sp.expi(np.log(x, out=out), out=out)},
        "ei": {"SciPy exp1": lambda x: np.negative(sp.exp1(np.negative(x, out), out), out)},
        "cdf": {"SciPy genextreme": lambda theta, xi: genextreme.cdf(theta, -xi)},
    }
    return peers[function]


def gamma_arguments(options: Options) -> dict[str, tuple[Any, Array]]:
    orders = np.random.default_rng(1).uniform(-20, 1, options.size).astype(options.dtype)
    return {"a=-0.25": (-0.25, log_uniform(options)), "-20<a<1": (orders, log_uniform(options))}


def gamma_cases(options: Options) -> Iterator[Case]:
    for setting, args in gamma_arguments(options).items():
        peers = {} if np.ndim(args[0]) else scipy_peers("gamma_upper", options)
        yield ufunc_case(special.gamma_upper, setting, args, peers)


def li_cases(options: Options) -> Iterator[Case]:
    x = np.random.default_rng(0).uniform(1e-7, 1 - 1e-7, options.size).astype(options.dtype)
    yield ufunc_case(special.li, "0<x<1", (x,), scipy_peers("li", options))


def ei_cases(options: Options) -> Iterator[Case]:
    yield ufunc_case(special.ei, "x<0", (-log_uniform(options),), scipy_peers("ei", options))


def cdf_cases(options: Options) -> Iterator[Case]:
    for setting, xi, theta, _ in score_settings(options):
        yield ufunc_case(gev.cdf, setting, (theta, xi), scipy_peers("cdf", options))


def plain_precision_surrogate(u: Array, y: Array) -> tuple[Array, Array]:
    rows, columns = np.tril_indices(y.shape[1])
    miss = u - y[:, rows] * y[:, columns] / np.maximum(y.sum(axis=1, keepdims=True), 1)
    return (miss**2).sum(axis=1), 2 * miss


def tuned_precision_surrogate(u: Array, y: Array) -> tuple[Array, Array]:
    """With one array of floats made, and reused."""
    rows, columns = np.tril_indices(y.shape[1])
    both = np.take(y, rows, axis=1) & np.take(y, columns, axis=1)
    miss = both * (1 / np.maximum(y.sum(axis=1, keepdims=True), 1))
    np.subtract(u, miss, out=miss)
    return np.einsum("ij,ij->i", miss, miss), np.multiply(miss, 2, out=miss)


def ranking_cases(_: Options) -> Iterator[Case]:
    """At fixed sizes. An element is an item, or for the graph a pair."""
    rng, full = np.random.default_rng(0), ranking.MeanAveragePrecision()
    y, scores = rng.random((10_000, 100)) < 0.2, rng.random((10_000, 100))
    sort = ranking.PairwiseScores().decode
    contenders = [Contender("gevcore", partial(full.task_loss, y, sort(scores)), y.size)]
    if find_spec("sklearn"):
        from sklearn.metrics import average_precision_score

        def loop() -> list[float]:
            return list(map(average_precision_score, y[:50], scores[:50]))

        contenders.append(Contender("scikit-learn loop", loop, y[:50].size))
    yield Case("map_task_loss", "10000x100", contenders)

    u = rng.random((10_000, 5050))
    ours = Contender("gevcore", partial(full.loss_gradient, u, y), y.size)
    plain = Contender(
        "NumPy, plain", partial(plain_precision_surrogate, u[:2000], y[:2000]), 200_000
    )
    tuned = Contender("NumPy, in place", partial(tuned_precision_surrogate, u, y), y.size)
    yield Case("map_loss_gradient", "10000x100", [ours, plain, tuned])

    for r in (100, 100_000):
        batch = scores.reshape(-1, r)[: 200_000 // r]
        task = partial(full.task_loss, batch > 0.8, sort(batch))
        yield Case("map_task_loss", f"r={r}", [Contender("gevcore", task, batch.size)])
        yield Case("sort", f"r={r}", [Contender("gevcore", partial(sort, batch), batch.size)])
    for r in (200, 2000):
        decode = partial(ranking.PairwiseGraph().decode, rng.random((1, r, r)))
        yield Case("graph_decode", f"r={r}", [Contender("gevcore", decode, r * r)])


KERNELS: dict[str, Callable[[Options], Iterator[Case]]] = {
    kernel: partial(loss_cases, kernel, loss_type, method)
    for kernel, loss_type, method in (
        ("loss_gradient", gevcore.FenchelYoungLoss, "loss_gradient"),
        ("gradient_hessian", gevcore.FenchelYoungLoss, "gradient_hessian"),
        ("canonical_loss", gevcore.CanonicalLoss, "loss_gradient"),
        ("log_loss", gevcore.LogLoss, "loss_gradient"),
    )
}
KERNELS |= {"gamma_upper": gamma_cases, "li": li_cases, "ei": ei_cases, "cdf": cdf_cases}
KERNELS["ranking"] = ranking_cases
