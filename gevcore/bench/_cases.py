"""The cases that are timed. Each sets gevcore beside the peers that can do the same job."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import gevcore
from gevcore import gev, special
from gevcore._inputs import Array
from gevcore._threads import thread_count
from gevcore.bench import _inputs as inputs
from gevcore.bench._inputs import Options
from gevcore.bench._measure import Case, Contender, exact
from gevcore.bench._peers.peer import SLOW_SIZE, Peer, in_one_dtype
from gevcore.bench._ranking import ranking_cases

Peers = Sequence[Peer]
# The kernels that are losses: the class and the method of each.
LOSSES: dict[str, tuple[Any, str]] = {
    "loss_gradient": (gevcore.FenchelYoungLoss, "loss_gradient"),
    "gradient_hessian": (gevcore.FenchelYoungLoss, "gradient_hessian"),
    "canonical_loss": (gevcore.CanonicalLoss, "loss_gradient"),
    "log_loss": (gevcore.LogLoss, "loss_gradient"),
}
SMALL_SIZES = (1, 4, 16, 256)
# A small case makes this many calls, each on other values, so that no one value sets the time.
SMALL_CALLS = 64
SMALL_TOTAL = SMALL_CALLS * max(SMALL_SIZES)


def sliced(args: Sequence[Any], part: slice) -> list[Any]:
    return [arg[part] if np.ndim(arg) else arg for arg in args]


def rivals(
    peers: Peers, job: str, args: Sequence[Any], truth: Any, threads: int = 1
) -> Iterator[Contender]:
    """Each peer that can do this job on these arguments."""
    for peer in peers:
        if peer.job == job and peer.accepts(*args):
            own = sliced(args, slice(SLOW_SIZE if peer.slow else None))
            keywords = {"threads": thread_count(threads)} if peer.threaded else {}
            size = max(map(np.size, own))
            yield Contender(peer.name, peer.prepare(*own, **keywords), size, truth, peer.code)


def loss_case(
    kernel: str, setting: str, xi: float, theta: Array, y: Array, peers: Peers, threads: int = 1
) -> Case:
    """One of our losses beside the logistic loss, and beside any peer that has the same loss."""
    loss_type, method = LOSSES[kernel]
    first = method.split("_")[0]
    call = partial(getattr(loss_type(xi), method), theta, y, n_threads=threads)
    truth = exact(f"{loss_type._kind}_{first}", theta, xi, y)
    out = np.empty_like(theta), np.empty_like(theta)
    contenders = [
        Contender("gevcore", partial(call, out=out), len(y), truth),
        Contender("gevcore, allocating", call, len(y), truth),
        *rivals(
            peers, f"logistic_{method}", (theta, y), exact(f"logistic_{first}", theta, y), threads
        ),
        *rivals(peers, f"{loss_type._kind}_{method}", (theta, xi, y), truth),
    ]
    return Case(kernel, setting, contenders)


def ufunc_case(function: np.ufunc, setting: str, args: Sequence[Any], peers: Peers) -> Case:
    name, out = function.__name__, np.empty_like(max(args, key=np.ndim))
    truth = exact(name, *in_one_dtype(*args))
    contenders = [
        Contender("gevcore", partial(function, *args, out=out), len(out), truth),
        Contender("gevcore, allocating", partial(function, *args), len(out), truth),
        *rivals(peers, name, args, truth),
    ]
    return Case(name, setting, contenders)


def in_small_calls(make_case: Callable[[list[Any]], Case], args: Sequence[Any], size: int) -> Case:
    """A case in which each contender makes SMALL_CALLS calls of `size` elements.

    Each contender keeps the `exact` of the whole, since its results are joined in order.
    """
    total = SMALL_CALLS * size
    whole = make_case(sliced(args, slice(total)))
    parts = [make_case(sliced(args, slice(k, k + size))) for k in range(0, total, size)]

    def joined(index: int) -> Contender:
        calls = [part.contenders[index].call for part in parts]
        return replace(whole.contenders[index], call=lambda: [call() for call in calls], size=total)

    return Case(whole.kernel, f"n={size}", list(map(joined, range(len(whole.contenders)))))


def small_loss_cases(options: Options, peers: Peers) -> Iterator[Case]:
    """The Fenchel-Young loss at xi = 0.25, on one thread."""

    def make_case(args: list[Any]) -> Case:
        return loss_case("loss_gradient", "", 0.25, args[0], args[1], peers)

    args = inputs.scores_and_labels(SMALL_TOTAL, options.dtype)
    return (in_small_calls(make_case, args, size) for size in SMALL_SIZES)


def small_q_cases(options: Options, peers: Peers) -> Iterator[Case]:
    """Chi-squared with 4 degrees of freedom."""
    make_case = partial(ufunc_case, special.gamma_q, "", peers=peers)
    args = inputs.gamma_sample(2.0, replace(options, size=SMALL_TOTAL))
    return (in_small_calls(make_case, args, size) for size in SMALL_SIZES)


def small_cases(options: Options, peers: Peers) -> Iterator[Case]:
    yield from small_loss_cases(options, peers)
    yield from small_q_cases(options, peers)


def loss_cases(kernel: str, options: Options, peers: Peers) -> Iterator[Case]:
    for setting in inputs.score_settings(options):
        yield loss_case(kernel, *setting, peers, options.threads)


def gamma_q_cases(options: Options, peers: Peers) -> Iterator[Case]:
    for setting, args in inputs.tail_settings(options).items():
        yield ufunc_case(special.gamma_q, setting, args, peers)


def gamma_upper_cases(options: Options, peers: Peers) -> Iterator[Case]:
    x = inputs.log_uniform(options)
    orders = np.random.default_rng(1).uniform(-20, 1, options.size).astype(options.dtype)
    yield ufunc_case(special.gamma_upper, "a=-0.25", (-0.25, x), peers)
    yield ufunc_case(special.gamma_upper, "-20<a<1", (orders, x), peers)
    yield ufunc_case(special.gamma_upper, "a=2.5", inputs.gamma_sample(2.5, options), peers)


def li_cases(options: Options, peers: Peers) -> Iterator[Case]:
    x = np.random.default_rng(0).uniform(1e-7, 1 - 1e-7, options.size).astype(options.dtype)
    yield ufunc_case(special.li, "0<x<1", (x,), peers)


def ei_cases(options: Options, peers: Peers) -> Iterator[Case]:
    yield ufunc_case(special.ei, "x<0", (-inputs.log_uniform(options),), peers)


def cdf_cases(options: Options, peers: Peers) -> Iterator[Case]:
    for setting, xi, theta, _ in inputs.score_settings(options):
        yield ufunc_case(gev.cdf, setting, (theta, xi), peers)


def logpdf_cases(options: Options, peers: Peers) -> Iterator[Case]:
    for xi in options.xi:
        yield ufunc_case(gev.logpdf, f"xi={xi:g}", (inputs.gev_sample(xi, options), xi), peers)


KERNELS: dict[str, Callable[[Options, Peers], Iterator[Case]]] = {
    **{kernel: partial(loss_cases, kernel) for kernel in LOSSES},
    "gamma_q": gamma_q_cases,
    "gamma_upper": gamma_upper_cases,
    "li": li_cases,
    "ei": ei_cases,
    "cdf": cdf_cases,
    "logpdf": logpdf_cases,
    "small_calls": small_cases,
    "ranking": ranking_cases,
}
