"""Holds the `special` and `gev` of PyTorch and JAX, and their derivatives, to the contract.

A derivative's reference is a central difference of the function's definition, so it shares no
formula with the hosts' rules. `python -m bench.accuracy.derivatives` prints the worst errors.
"""

import argparse
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from bench.accuracy.hosts import last_scores
from bench.accuracy.regions import regions_of
from bench.accuracy.regions.draw import Array, expm1
from bench.accuracy.store import StoredPoint
from gevcore._accuracy.balls import FLINT
from gevcore._formulas.link import WIDEST_SHAPE
from gevcore._formulas.rules import ARRAY_FORMS, OFFERED, ROWS

# The most regions that a function has. One with fewer gets more points in each.
REGION_COUNT = 11
# The greatest share of a check's derivatives that may have no reference.
MOST_UNJUDGED = 1 / 3

# A host takes a function's name and its arguments, and returns an array for each of OFFERED[name].
Host = Callable[..., Sequence[Array]]


@cache
def point(name: str, partial: str, args: tuple[float, ...], dtype: Any) -> StoredPoint:
    return StoredPoint(FLINT, name, args, dtype, partial)


def inputs(name: str, dtype: Any, n: int, seed: int = 0) -> list[Array]:
    """About n REGION_COUNT points. Those with a subnormal, which XLA reads as 0, are left out."""
    regions = regions_of(name)
    each = math.ceil(n * REGION_COUNT / len(regions))
    columns = np.hstack([region.points(name, seed, each, dtype) for region in regions])
    subnormal = (columns != 0) & (abs(columns) < np.finfo(dtype).tiny)
    too_wide = name in ARRAY_FORMS and abs(columns[-1]) > WIDEST_SHAPE
    return list(columns[:, ~(subnormal.any(axis=0) | too_wide)])


def where_a_ratio_is_flat(dtype: Any) -> list[Array]:
    """Scores and shapes at which kappa covers no error in u = -log t.

    There t/z^m hardly changes: next to the edge for xi = -1/m, and far to the left for xi near -1.
    """
    shapes = np.outer([-1, -1 / 2, -1 / 3], 1 + np.array([0, -3, 5]) * np.finfo(dtype).eps)
    shapes = shapes.ravel().astype(dtype)
    left = np.repeat(-1 - 1 / np.array([60, 500 if dtype == np.float64 else 40]), 6)
    u = np.tile(np.arange(-2, 4), 2) - left / (1 + left)
    theta = np.r_[last_scores(shapes, dtype).ravel(), expm1(u * left) / left]
    return [theta.astype(dtype), np.r_[np.tile(shapes, 6), left].astype(dtype)]


def tested_inputs(name: str, dtype: Any) -> list[Array]:
    """The inputs of the tests, whose references are stored."""
    columns = inputs(name, dtype, 8 if name in ARRAY_FORMS else 4)
    if name in ARRAY_FORMS and ROWS[name].arguments[0] == "theta":
        return list(np.hstack([columns, where_a_ratio_is_flat(dtype)]))
    return columns


def tested_points(name: str, dtype: Any) -> Iterator[StoredPoint]:
    """The rules of the functions without an array form work in float64, and are tested in it."""
    if name in ARRAY_FORMS or (name in ROWS and dtype == np.float64):
        for args in _rows(tested_inputs(name, dtype)):
            partials = [each for each in OFFERED[name] if _has_reference(name, each, args, dtype)]
            yield from (point(name, partial, args, dtype) for partial in partials)


def _rows(arguments: Sequence[Array]) -> list[tuple[float, ...]]:
    return list(map(tuple, np.transpose(arguments).tolist()))


def _has_reference(name: str, partial: str, args: tuple[float, ...], dtype: Any) -> bool:
    """A derivative has no central difference at a pole or an end, or where the value saturates."""
    if not partial:
        return True
    value = point(name, "", args, dtype)
    if name in ("ppf", "isf"):
        return 0 < args[0] < 1 and abs(value.exact) < math.inf
    if name in ARRAY_FORMS:
        return True
    variables = args[1:] if ROWS[name].module == "special" and len(args) > 1 else args[:1]
    if variables[-1] == 0 or len(set(variables)) < len(variables):
        return False
    if name == "li":
        return args[0] != 1
    if name.endswith("_inverse"):
        return float(value.info.tiny) <= value.nearest <= float(value.info.max)
    return 0 < abs(args[int(partial)]) < math.inf or partial == "0"


def errors(
    host: Host, name: str, arguments: Sequence[Array]
) -> list[tuple[float, str, StoredPoint]]:
    """The error of the value and of each derivative at each point, as a share of its limit.

    A derivative with no reference is left out, but it must not be NaN where the value is finite.
    """
    dtype, rows, found = arguments[0].dtype.type, _rows(arguments), []
    for partial, column in zip(OFFERED[name], host(name, *arguments), strict=True):
        if column.dtype != dtype:
            raise AssertionError(f"{name} gave {column.dtype} for {dtype}")
        for args, result in zip(rows, column.tolist(), strict=True):
            if _has_reference(name, partial, args, dtype):
                at = point(name, partial, args, dtype)
                found.append((at.error(result, enough=2) / at.limit.units, partial, at))
            elif math.isnan(result) and math.isfinite(point(name, "", args, dtype).nearest):
                raise AssertionError(f"derivative {partial!r} of {name}{args} is NaN")
    return found


def check(host: Host, name: str, arguments: Sequence[Array]) -> int:
    """How many results were judged. Raises if one is beyond its limit, or if too few were."""
    found = errors(host, name, arguments)
    for share, _, at in found:
        if share > 1:
            units = share * at.limit.units
            raise AssertionError(f"{at} is off by {units:.3g} units, over {at.limit}")
    judged = sum(bool(partial) for _, partial, _ in found)
    offered = len(arguments[0]) * (len(OFFERED[name]) - 1)
    if judged < (1 - MOST_UNJUDGED) * offered:
        raise AssertionError(f"only {judged} of {offered} derivatives of {name} have a reference")
    return len(found)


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
    parser.add_argument(
        "--points", type=int, default=20, help="in each region, or more if it has few"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--kernels", action="store_true", help="let PyTorch use the kernels for gev"
    )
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
