"""Compiled callers beside NumPy's, as Markdown tables: python -m bench.callers

It needs Cython and Numba. C and Cython call the same functions, so they share a column.
"""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numba
import numpy as np

import gevcore
import gevcore.integrations.numba
from bench import compiled
from bench.compare import rows
from bench.compare.worker import Array, outputs, public, values
from gevcore import _dispatch
from gevcore.bench._measure import Contender, time_in_turn
from gevcore.bench._processor import cpu_name

N, BATCH, XI, ROUNDS = rows.N, 256, 0.25, 15
LOSS = gevcore.FenchelYoungLoss(XI)
Calls = list[Callable[[], Any]]


def numba_batches(function: np.ufunc, args: list[Any]) -> Callable[..., None]:
    """A compiled loop over the one array among the arguments."""

    def unary(x: Array, out: Array) -> None:
        for i in range(0, N, BATCH):
            function(x[i : i + BATCH], out[i : i + BATCH])

    def of_order(a: float, x: Array, out: Array) -> None:
        for i in range(0, N, BATCH):
            function(a, x[i : i + BATCH], out[i : i + BATCH])

    def of_shape(theta: Array, xi: float, out: Array) -> None:
        for i in range(0, N, BATCH):
            function(theta[i : i + BATCH], xi, out[i : i + BATCH])

    return numba.njit(unary if len(args) == 1 else of_shape if np.ndim(args[0]) else of_order)


@numba.njit
def numba_loss(loss: Any, theta: Array, y: Array, losses: Array, gradients: Array) -> None:
    for i in range(0, N, BATCH):
        part = slice(i, i + BATCH)
        loss.loss_gradient(theta[part], y[part], out=(losses[part], gradients[part]))


def cases(dtype: str) -> Iterator[tuple[str, Calls]]:
    """For each function: one call from Python, and batches from Cython and from Numba."""
    loops, out = compiled.load("capi_calls"), outputs(2, N, dtype)
    inputs = rows.SPECIAL | {name: [firsts[0], XI] for name, firsts in rows.GEV.items()}
    for name, names in inputs.items():
        function = public(name)
        args = [np.asarray(values(arg, N, dtype), dtype)[()] for arg in names]
        ends = np.atleast_1d(args[0], args[-1])
        yield (
            name,
            [
                partial(function, *args, out[0]),
                partial(loops.arrays, name, function.nin, *ends, out[0], BATCH),
                partial(numba_batches(function, args), *args, out[0]),
            ],
        )
    data = values(rows.USUAL, N, dtype), values(rows.HARD, N, dtype)
    yield (
        "loss_gradient",
        [
            partial(LOSS.loss_gradient, *data, out=out),
            partial(loops.in_batches, XI, *data, *out, BATCH),
            partial(numba_loss, LOSS, *data, *out),
        ],
    )


def print_scalar_times() -> None:
    compiled.BUILD.mkdir(parents=True, exist_ok=True)
    program, source = compiled.BUILD / "scalar_calls", compiled.ROOT / "bench/loops/scalar_calls.c"
    config = [sys.executable, "-m", "gevcore.config", "--cflags", "--libs"]
    flags = shlex.split(subprocess.check_output(config, text=True))
    subprocess.run(["cc", "-O2", source, *flags, "-lm", "-o", program], check=True)
    print("| scalar call from C | ns |\n|---|--:|")
    for line in subprocess.check_output(program, text=True).splitlines():
        print("| `{}` | {} |".format(*line.split(";")))


def main() -> None:
    print(f"{cpu_name()}, {_dispatch.ISA}\n")
    print_scalar_times()
    print()
    print("| function | float64: C, Cython | Numba | float32: C, Cython | Numba |")
    print("|---|" + "--:|" * 4)
    for (name, wide), (_, narrow) in zip(cases("float64"), cases("float32"), strict=True):
        cells = []
        for calls in (wide, narrow):
            times = time_in_turn([Contender("", call, N) for call in calls], ROUNDS)
            whole, *others = map(min, times)
            cells += [f"{other / whole:.2f}" for other in others]
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
