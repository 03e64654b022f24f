"""Holds the hosts' `special` and `gev`, and every derivative of them, to the contract.

The reference is a central difference of the function's own definition, in as many digits as it
needs, so it shares no formula with the rules. `python -m bench.accuracy.derivatives` prints the
worst errors.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import mpmath
import numpy as np

from bench.accuracy.regions import REGIONS
from bench.accuracy.regions.draw import Array
from gevcore._accuracy.balls import FLINT
from gevcore._accuracy.contract import Point
from gevcore._accuracy.limit import Limit
from gevcore._accuracy.precision import Number, Reference
from gevcore._formulas.link import WIDEST_SHAPE
from gevcore._formulas.rules import ARRAY_FORMS, OFFERED, ROWS

LIMIT = Limit((), 32, True)

# (name, *arguments) to an array for each of OFFERED[name].
Host = Callable[..., Sequence[Array]]


class Differences(Reference):
    """One partial derivative of each of another reference's functions."""

    def __init__(self, base: Reference, partial: str) -> None:
        super().__init__(base.m)
        self.base, self.partial = base, partial

    def __getattr__(self, name: str) -> Callable[..., Number]:
        def difference(places: str, args: list[Number]) -> Number:
            if not places:
                return getattr(self.base, name)(*args)
            k = int(places[0])
            ends = [[*args[:k], args[k] + way * steps[k], *args[k + 1 :]] for way in (1, -1)]
            high, low = (difference(places[1:], end) for end in ends)
            return (high - low) / (2 * steps[k])

        def derivative(*args: Number) -> Number:
            sizes = [math.frexp(float(x))[1] for x in args]
            digits = mpmath.mp.prec
            # A step in xi must be small beside 1/theta^2, even from 0.
            shrink = 64 + digits // 8 + 2 * max(*sizes, 0) * (name in ARRAY_FORMS)
            with self.m.workprec(digits + 2 * shrink), mpmath.workprec(digits + 2 * shrink):
                # A Python number is a constant, such as the value from the support's edge on.
                if isinstance(getattr(self.base, name)(*args), int | float):
                    return 0
                steps[:] = [self.m.mpf(2) ** (size - shrink) for size in sizes]
                return difference(self.partial, list(args))

        steps: list[Number] = []
        return derivative


@dataclass
class DerivativePoint(Point):
    @cached_property
    def limit(self) -> Limit:
        return LIMIT


@cache
def point(name: str, partial: str, args: tuple[float, ...], dtype: Any) -> Point:
    if not partial:
        return Point(FLINT, name, args, dtype)
    return DerivativePoint(Differences(FLINT, partial), name, args, dtype)


def inputs(name: str, dtype: Any, n: int, seed: int = 0) -> list[Array]:
    """n points from each of the function's regions, without those that XLA would read as 0."""
    regions = [region for region in REGIONS if name in region.functions]
    columns = np.concatenate([region.points(name, seed, n, dtype) for region in regions], axis=1)
    subnormal = (columns != 0) & (abs(columns) < np.finfo(dtype).tiny)
    too_wide = name in ARRAY_FORMS and abs(columns[-1]) > WIDEST_SHAPE
    return list(columns[:, ~(subnormal.any(axis=0) | too_wide)])


def errors(host: Host, name: str, arguments: Sequence[Array]) -> list[tuple[float, str, Point]]:
    """Each partial derivative's error at each point, as a share of its limit."""
    dtype, found = arguments[0].dtype.type, []
    points = list(map(tuple, np.transpose(arguments).tolist()))
    results = host(name, *arguments)
    for partial, column in zip(OFFERED[name], results, strict=True):
        if column.dtype != dtype:
            raise AssertionError(f"{name} gave {column.dtype} for {dtype}")
        for args, value, result in zip(points, results[0], column, strict=True):
            if _is_judged(name, partial, args, value):
                at = point(name, partial, args, dtype)
                found.append((at.error(result, enough=2) / at.limit.units, partial, at))
    return found


def check(host: Host, name: str, arguments: Sequence[Array]) -> int:
    """How many results were judged. Raises if one is beyond its limit."""
    found = errors(host, name, arguments)
    for share, partial, at in found:
        if share > 1:
            raise AssertionError(
                f"derivative {partial!r} of {name}{at.args} in {np.dtype(at.dtype)} is off by "
                f"{share * at.limit.units:.3g} units, over {at.limit}"
            )
    return len(found)


def _is_judged(name: str, partial: str, args: tuple[float, ...], value: float) -> bool:
    """Not the kernels' own values, nor poles and ends, which have no central difference."""
    if name in ("ppf", "isf"):
        # Far beyond overflow, the reference is infinite too.
        return 0 < args[0] < 1 and mpmath.isfinite(point(name, "", args, type(value)).exact)
    if name in ARRAY_FORMS:
        return True
    variables = args[1:] if ROWS[name].module == "special" and len(args) > 1 else args[:1]
    if not partial or 0 in variables[-1:] or len(set(variables)) < len(variables):
        return False
    if name == "li":
        return args[0] != 1
    if name.endswith("_inverse"):
        return bool(np.finfo(type(value)).tiny <= value < math.inf)
    return 0 < abs(args[int(partial)]) < math.inf or partial == "0"


def by_torch(name: str, *arguments: Array, device: str = "cpu") -> list[Array]:
    """Through the public functions, in reverse mode."""
    import torch

    from gevcore.integrations import torch as host

    tensors = [
        torch.tensor(argument, device=device, requires_grad=str(k) in OFFERED[name])
        for k, argument in enumerate(arguments)
    ]
    results = {"": getattr(getattr(host, ROWS[name].module), ROWS[name].name)(*tensors)}
    for partial in OFFERED[name][1:]:
        total, tensor = results[partial[:-1]].sum(), tensors[int(partial[-1])]
        [results[partial]] = torch.autograd.grad(total, tensor, create_graph=True)
    return [result.numpy(force=True) for result in results.values()]


def by_jax(name: str, *arguments: Array) -> list[Array]:
    """Through the public functions, under jit, in forward mode."""
    import jax

    from gevcore.integrations import jax as host

    def derivative(partial: str, *arrays: Any) -> Any:
        if not partial:
            return getattr(getattr(host, ROWS[name].module), ROWS[name].name)(*arrays)
        k = int(partial[0])

        def along(x: Any) -> Any:
            return derivative(partial[1:], *arrays[:k], x, *arrays[k + 1 :])

        return jax.jvp(along, [arrays[k]], [jax.numpy.ones_like(arrays[k])])[1]

    with jax.enable_x64(arguments[0].dtype == np.float64):
        compiled = jax.jit(lambda *arrays: [derivative(each, *arrays) for each in OFFERED[name]])
        return [np.asarray(result) for result in compiled(*arguments)]


def main() -> None:
    from gevcore.integrations.torch import _devices

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=list(ROWS), choices=list(ROWS), metavar="NAME")
    parser.add_argument("--host", choices=["torch", "jax"], default="torch")
    parser.add_argument("--points", type=int, default=20, help="in each region")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kernels", action="store_true", help="where PyTorch uses them for gev")
    options = parser.parse_args()
    if not options.kernels:
        _devices.back_end = lambda device: _devices.by_array_form
    host = {"torch": by_torch, "jax": by_jax}[options.host]
    print("| function | dtype | worst, in ε·(1 + κ) | derivative | input |\n|---|---|--:|---|---|")
    for name in options.only:
        for dtype in (np.float64, np.float32):
            found = errors(host, name, inputs(name, dtype, options.points, options.seed))
            share, partial, at = max(found, key=lambda row: row[0])
            places = ", ".join(ROWS[name].arguments[int(k)] for k in partial) or "value"
            # Errors of up to 2 units are only bounded.
            worst = f"{units:.3g}" if (units := share * at.limit.units) > 2 else "≤ 2"
            print(f"| `{name}` | {dtype.__name__} | {worst} | {places} | `{at.args}` |", flush=True)


if __name__ == "__main__":
    main()
