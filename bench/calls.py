"""What a call costs besides its arithmetic, as Markdown tables: python -m bench.calls

Every figure is a speed: the other way's time divided by gevcore's. The two run in turn, and each
time is the least of several rounds. GEVCORE_ISA=avx2 times that build.
"""

import argparse
import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import starmap
from typing import Any

import numpy as np

import gevcore
from gevcore import _dispatch, gev, special
from gevcore.bench._inputs import scores_and_labels
from gevcore.bench._processor import cpu_name

DTYPES = (np.float64, np.float32)
LOSS = gevcore.FenchelYoungLoss(0.25)
METHODS = ("loss", "gradient", "hessian", "loss_gradient", "gradient_hessian")
ROUNDS = 7
# A round of short calls makes this many, each on other values.
CALLS = 64
LONGEST = 32
SHOWN = (1, 2, 4, 8, 16, 32)
# A call is slowest for its length just after it needs another group of lanes.
TIMED = (*range(1, 14), 16, 17, 24, 32)
Job = Callable[[], Any]
Table = Iterator[list[str]]


def speed(ours: Job, other: Job) -> float:
    least = [math.inf, math.inf]
    for _ in range(ROUNDS):
        for k, job in enumerate((ours, other)):
            start = time.perf_counter()
            job()
            least[k] = min(least[k], time.perf_counter() - start)
    return least[1] / least[0]


def each(function: Callable[..., Any], calls: list[Any]) -> Job:
    """A job that calls the function on each tuple of arguments, with no loop in Python."""
    return lambda: deque(starmap(function, calls), 0)


def scalars() -> Table:
    yield ["numbers, beside arrays of one element", *(f"`{name}`" for name in METHODS)]
    for args in ((0.3, 1.0), (0.3, True), (np.float32(0.3), np.int64(1)), (0.3, 1, 2.0)):
        arrays = [np.array([arg]) for arg in args]
        methods = [getattr(LOSS, name) for name in METHODS]
        speeds = [speed(each(f, [args] * CALLS), each(f, [arrays] * CALLS)) for f in methods]
        yield [f"`{args}`", *(f"{ratio:.2f}" for ratio in speeds)]


def columns() -> Table:
    def cells(name: str, copied: Callable[..., Any], y_too: bool) -> Iterator[str]:
        for n in sizes:
            theta, y = scores_and_labels(n, np.float64)
            table = np.column_stack([theta, y, y])
            calls = [(table[:, 0], table[:, 1] if y_too else y)] * max(20_000 // (n + 100), 1)
            method = getattr(LOSS, name)
            yield f"{speed(each(method, calls), each(partial(copied, method), calls)):.2f}"

    sizes = (10, 1000, 10_000, 100_000, 1_000_000)
    yield ["columns of an n by 3 array, beside copying them first", *(f"n = {n:,}" for n in sizes)]
    for name in ("loss", "loss_gradient", "mean_loss"):
        yield [f"`{name}`, the scores", *cells(name, lambda f, x, y: f(x.copy(), y), False)]
        both = cells(name, lambda f, x, y: f(x.copy(), y.copy()), True)
        yield [f"`{name}`, the scores and labels", *both]


def narrow() -> Table:
    def cell(n: int) -> str:
        data, wide, single = (
            scores_and_labels(n, np.float64),
            np.zeros((2, n)),
            np.zeros((2, n), "f"),
        )
        ours = partial(LOSS.gradient_hessian, *data, out=tuple(single))
        unrounded = partial(LOSS.gradient_hessian, *data, out=tuple(wide))
        return f"{speed(ours, lambda: (unrounded(), np.copyto(single, wide))):.2f}"

    sizes = (1000, 1_000_000)
    yield ["float32 `out`, beside float64 `out` and a copy", *(f"n = {n:,}" for n in sizes)]
    yield ["`gradient_hessian`", *map(cell, sizes)]


def threads() -> Table:
    x = np.random.default_rng(0).gamma(2.5, size=1 << 20)
    cases = (("special", special.gamma_q, (2.5, x)), ("gev", gev.logpdf, (x, 0.25)))
    yield ["two threads beside one, n = 2²⁰", *(f"`{f.__name__}`" for _, f, _ in cases)]
    speeds = [
        speed(partial(gevcore.threaded, f, *args, n_threads=2), partial(f, *args))
        for _, f, args in cases
    ]
    yield ["`threaded`", *(f"{ratio:.2f}" for ratio in speeds)]
    if find_spec("torch"):
        torch, speeds = import_module("torch"), []
        for module, f, args in cases:
            twin = getattr(import_module(f"gevcore.integrations.torch.{module}"), f.__name__)
            call = partial(twin, *(torch.from_numpy(arg) if arg is x else arg for arg in args))
            jobs = [lambda k=k, call=call: (torch.set_num_threads(k), call()) for k in (2, 1)]
            speeds.append(speed(*jobs))
        yield ["PyTorch", *(f"{ratio:.2f}" for ratio in speeds)]


def counterparts() -> Iterator[tuple[str, Any, Any, Any, Any]]:
    """A title, then our ufunc and its arguments, then SciPy's. Arrays have a row for each call."""
    peers = import_module("scipy.special")
    rng, shape = np.random.default_rng(0), (CALLS, LONGEST)
    orders = {f"{a:g}": a for a in (1.0, 2.0, 2.5, 3.7, 10.0, 100.0)}
    orders["1 to 10"] = 1.0 * rng.integers(1, 11, shape)
    orders["0.5 to 20"] = rng.uniform(0.5, 20, shape)
    for ours, name in (
        (special.gamma_p, "gammainc"),
        (special.gamma_q, "gammaincc"),
        (special.gamma_p_inverse, "gammaincinv"),
        (special.gamma_q_inverse, "gammainccinv"),
    ):
        for title, a in orders.items():
            args = a, rng.random(shape) if name.endswith("inv") else rng.gamma(a, size=shape)
            yield f"`{name}`, a = {title}", ours, args, getattr(peers, name), args
    x = np.exp(rng.uniform(math.log(1e-3), math.log(50), shape))
    signed = x * rng.choice([-1, 1], shape)
    yield "`expi`", special.ei, (signed,), peers.expi, (signed,)
    yield "`exp1`", special.expint, (1, x), peers.exp1, (x,)
    for n in (1, 2, 5):
        yield f"`expn`, n = {n}", special.expint, (n, x), peers.expn, (n, x)


def short_calls(args: Any, n: int, dtype: Any) -> list[Any]:
    return [
        tuple(arg[k, :n].astype(dtype) if np.ndim(arg) else arg for arg in args)
        for k in range(CALLS)
    ]


def few() -> Table:
    yield ["beside SciPy's", "dtype", *(f"n = {n}" for n in SHOWN), "least"]
    for title, ours, our_args, theirs, their_args in counterparts():
        for dtype in DTYPES:
            speeds = {
                n: speed(
                    each(ours, short_calls(our_args, n, dtype)),
                    each(theirs, short_calls(their_args, n, dtype)),
                )
                for n in TIMED
            }
            worst = min(speeds, key=speeds.__getitem__)
            cells = [f"{speeds[n]:.2f}" for n in SHOWN]
            yield [title, dtype.__name__, *cells, f"{speeds[worst]:.2f} at {worst}"]


TABLES = {table.__name__: table for table in (scalars, columns, narrow, threads, few)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.calls", description=__doc__)
    parser.add_argument("--table", nargs="+", choices=TABLES, default=TABLES, help="default: all")
    names = parser.parse_args().table
    # With this variable set, SciPy would wrap its ufuncs in slower Python functions.
    os.environ.pop("SCIPY_ARRAY_API", None)
    print(f"{cpu_name()}, {_dispatch.ISA} build")
    for name in names:
        rows = TABLES[name]()
        head = next(rows)
        print(f"\n| {' | '.join(head)} |\n|---|{'--:|' * (len(head) - 1)}")
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
