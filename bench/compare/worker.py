"""Times jobs for `bench.compare`, in whichever gevcore is on the path.

It uses public names alone, so that it runs on any release. Each line of input is a job as JSON,
or empty to repeat the last; the answer is its time in ns an element.
"""

import importlib
import json
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

import gevcore

Array = np.ndarray[Any, Any]
Call = Callable[[], Any]
# A sample repeats the call for this long, in seconds.
SAMPLE = 0.004

VALUES: dict[str, Callable[[np.random.Generator, int], Array]] = {
    "N(-0.5, 1.5²)": lambda rng, n: rng.normal(-0.5, 1.5, n),
    "N(-2, 1)": lambda rng, n: rng.normal(-2, 1, n),
    "U(0, 1)": lambda rng, n: rng.uniform(1e-7, 1 - 1e-7, n),
    "U(-20, 1)": lambda rng, n: rng.uniform(-20, 1, n),
    "0.001 to 50": lambda rng, n: np.exp(rng.uniform(np.log(1e-3), np.log(50), n)),
    "-50 to -0.001": lambda rng, n: -VALUES["0.001 to 50"](rng, n),
    "10% positive": lambda rng, n: rng.random(n) < 0.1,
    "U(0.5, 20)": lambda rng, n: np.random.default_rng(n).uniform(0.5, 20, n),
    "½ to 5": lambda rng, n: np.random.default_rng(n).integers(1, 11, n) / 2,
    "1 + Poisson(3)": lambda rng, n: 1 + rng.poisson(3, n),
}


@cache
def values(name: str | float, n: int, dtype: str = "float64") -> Any:
    """An array by its name in VALUES, or "Gamma of" an order or such a name. A number is itself."""
    if not isinstance(name, str):
        return name
    # Filled in pieces, since freeing a large temporary would change how malloc treats the outputs.
    rng, array = np.random.default_rng(list(name.encode())), np.empty(n, dtype)
    for piece in np.array_split(array, 1 + n // 4096):
        if order := name.partition("Gamma of ")[2]:
            a = VALUES[order](rng, len(piece)) if order in VALUES else float(order)
            piece[:] = rng.gamma(a, size=len(piece))
        else:
            piece[:] = VALUES[name](rng, len(piece))
    return array


def outputs(count: int, n: int, dtype: str = "float64") -> tuple[Array, ...]:
    return tuple(np.ones(n, dtype) for _ in range(count))


def public(name: str) -> np.ufunc:
    return getattr(gevcore.special, name, None) or getattr(gevcore.gev, name)


def ufunc(n: int, name: str, args: list[Any], dtype: str, allocate: bool = False) -> Call:
    call = partial(public(name), *(values(arg, n, dtype) for arg in args))
    return call if allocate else partial(call, out=outputs(1, n, dtype))


def loss(
    n: int, name: str, xi: float, method: str, args: list[str], dtype: str, allocate: bool = False
) -> Call:
    bound = getattr(getattr(gevcore, name)(xi), method)
    call = partial(bound, *(values(arg, n, dtype) for arg in args))
    return call if allocate or method == "mean_loss" else partial(call, out=outputs(2, n, dtype))


def from_cython(n: int, name: str, args: list[Any]) -> Call:
    loops = importlib.import_module("bench_capi_calls")
    arrays = [np.full(n, values(arg, n), float) for arg in args]
    if name == "loss":
        return partial(loops.one_at_a_time, 0.25, *arrays, *outputs(1, n))
    return partial(loops.scalars, name, np.array(arrays), *outputs(1, n))


def from_numba(n: int, name: str, args: list[Any]) -> Call:
    import numba

    importlib.import_module("gevcore.integrations.numba")
    arrays = [np.full(n, values(arg, n), float) for arg in args]
    function = gevcore.FenchelYoungLoss(0.25) if name == "loss" else public(name)

    def unary(first: Array, out: Array) -> None:
        for i in range(len(out)):
            out[i] = function(first[i])

    def binary(first: Array, second: Array, out: Array) -> None:
        for i in range(len(out)):
            out[i] = function(first[i], second[i])

    def method(theta: Array, y: Array, out: Array) -> None:
        for i in range(len(out)):
            out[i] = function.loss(theta[i], y[i])

    loop = numba.njit(method if name == "loss" else unary if len(args) == 1 else binary)
    return partial(loop, *arrays, *outputs(1, n))


JOBS: dict[str, Callable[..., Call]] = {
    job.__name__: job for job in (ufunc, loss, from_cython, from_numba)
}


def seconds(call: Call) -> float:
    count, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SAMPLE or not count:
        call()
        count += 1
    return elapsed / count


def main() -> None:
    print(gevcore.__file__, flush=True)
    for line in sys.stdin:
        if line.strip():
            options = json.loads(line)
            call = JOBS[options.pop("job")](**options)
            call()
        print(1e9 * seconds(call) / options["n"], flush=True)


if __name__ == "__main__":
    main()
