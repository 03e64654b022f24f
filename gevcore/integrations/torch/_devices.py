"""Evaluates the functions and the losses on plain tensors, in the way that suits their device.

Results are contiguous, in the dtype of the first tensor, which is float32 or float64.
"""

# mypy: disable-error-code="no-untyped-call"

import warnings
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from gevcore import _batch, _columns, gev
from gevcore._formulas import rules
from gevcore._formulas.curves import CDF, LOSSES, checked_shape, core_loss, core_plans
from gevcore._formulas.losses import derivatives
from gevcore._formulas.plans import plan_from, plan_of, table_of
from gevcore._native._plan import TASK_SIZE

# One shape, or one for each place on the last axis.
Shapes = float | NDArray[Any]
Wanted = Sequence[str]
# For a loss or the CDF. The tensors are theta, y and the weight, all of one shape.
BackEnd = Callable[[str, Shapes, Wanted, Tensor, Tensor | None, Tensor | None], list[Tensor]]


def _bits(*tensors: Tensor | None) -> int:
    # Rounding a float64 label would spoil 1 - y.
    return 64 if any(x is not None and x.dtype == torch.float64 for x in tensors) else 32


def _may_be_soft(y: Tensor | None) -> bool:
    return y is not None and y.is_floating_point()


def _view(tensor: Tensor | None) -> Any:
    return None if tensor is None else tensor.numpy(force=True)


@lru_cache(maxsize=256)
def _stored_table(kind: str, shapes: bytes, bits: int, device: torch.device) -> Tensor:
    values = np.frombuffer(shapes)
    for xi in values.tolist():
        checked_shape(kind, xi)
    return torch.from_numpy(table_of(kind, values, bits)).to(device, non_blocking=True)


def _table(kind: str, xi: Shapes, bits: int, device: torch.device) -> Tensor:
    return _stored_table(kind, np.asarray(xi, np.float64).tobytes(), bits, device)


def by_core(
    kind: str, xi: Shapes, wanted: Wanted, theta: Tensor, y: Tensor | None, weight: Tensor | None
) -> list[Tensor]:
    """The Cython kernels, on the tensors' own memory."""
    if kind == CDF and "00" in wanted:
        # The core has no derivative of the density.
        return by_array_form(kind, xi, wanted, theta, y, weight)
    scores, first = _view(theta), len(wanted[0])
    # Page faults can cost as much as the kernel. They measured fewest with NumPy's allocator, and
    # with the value, which is freed first, allocated last.
    outputs = [np.empty(scores.shape, scores.dtype) for _ in wanted][::-1]
    threads = torch.get_num_threads() if scores.size > TASK_SIZE else 1
    if kind == CDF:
        with np.errstate(all="ignore"):
            for order, output in enumerate(outputs, first):
                # The float64 loop, so that xi is not rounded to float32.
                (gev.cdf, gev.pdf)[order](scores, xi, out=output, dtype=np.float64)
    elif isinstance(xi, float):
        out = outputs[0] if len(outputs) == 1 else tuple(outputs)
        plan = core_loss(kind, xi)._plan
        _batch.evaluate(plan, first, len(outputs), scores, _view(y), _view(weight), out, threads)
    else:
        plans = core_plans(kind, xi)
        _columns.evaluate(plans, first, scores, _view(y), _view(weight), outputs, threads)
    return [torch.from_numpy(output) for output in outputs]


def by_array_form(
    kind: str, xi: Shapes, wanted: Wanted, theta: Tensor, y: Tensor | None, weight: Tensor | None
) -> list[Tensor]:
    """PyTorch's own operations, one pass each."""
    bits = _bits(theta, y, weight)
    if isinstance(xi, float) and not any("1" in partial for partial in wanted):
        plan = plan_of(kind, xi, bits)
    else:
        plan = plan_from(kind, bits, _table(kind, xi, bits, theta.device))
    dtype = torch.float64 if bits == 64 else torch.float32
    inputs = [None if x is None else torch.atleast_1d(x.to(dtype)) for x in (theta, y, weight)]
    results = derivatives(torch, kind, plan, bits, wanted, *inputs, may_be_soft=_may_be_soft(y))
    return [result.to(theta.dtype).contiguous().view(theta.shape) for result in results]


def by_triton(
    kind: str, xi: Shapes, wanted: Wanted, theta: Tensor, y: Tensor | None, weight: Tensor | None
) -> list[Tensor]:
    """The array form, fused into one kernel that serves every shape."""
    from ._triton_kernel import formulas_for, launch

    bits = _bits(theta, y, weight)
    formulas = formulas_for(kind, bits, tuple(wanted), _may_be_soft(y), weight is not None)
    return launch(formulas, _table(kind, xi, bits, theta.device), len(wanted), theta, y, weight)


class TritonIfItRuns:
    """The fused kernel until it first fails, and from then on the array form."""

    failed = False

    def __call__(self, *arguments: Any) -> list[Tensor]:
        if self.failed:
            return by_array_form(*arguments)
        try:
            return by_triton(*arguments)
        except torch.OutOfMemoryError:
            raise
        except Exception as error:
            # If the arguments or the card are at fault, this raises too, and Triton is kept.
            results = by_array_form(*arguments)
            self.failed = True
            warnings.warn(
                "gevcore's fused kernel cannot run, so its losses will use PyTorch's own "
                "operations, which are slower. It needs a C compiler, and Triton 3.3 or later. "
                f"The error was {type(error).__name__}: {error}",
                RuntimeWarning,
                stacklevel=2,
            )
            return results


_FUSED = TritonIfItRuns()


@cache
def back_end(device: torch.device) -> BackEnd:
    if device.type == "cpu":
        return by_core
    # Triton supports NVIDIA's cards from compute capability 8.0, and PyTorch lacks it on Windows.
    if device.type == "cuda" and find_spec("triton"):
        return _FUSED if torch.cuda.get_device_capability(device) >= (8, 0) else by_array_form
    return by_array_form


def loss_partials(kind: str, wanted: Wanted, xi: Any, theta: Tensor, *others: Any) -> list[Tensor]:
    """For a loss or the CDF. The others are the shapes (if xi is None), y and the weight."""
    shapes, y, weight = others
    if shapes is not None:
        xi = _view(shapes)
        if not xi.size:
            return [theta.new_empty(theta.shape) for _ in wanted]
        if xi.size == 1:
            xi = checked_shape(kind, xi.item())
        elif xi.ndim > 1:
            return _with_shapes_last(kind, wanted, theta, *others)
    weight = None if weight is None else weight.expand_as(theta)
    if "1" not in wanted[-1]:
        return back_end(theta.device)(kind, xi, wanted, theta, y, weight)
    # Only the array form has derivatives in xi, and those are listed last.
    usual = [partial for partial in wanted if "1" not in partial]
    results = back_end(theta.device)(kind, xi, usual, theta, y, weight) if usual else []
    return results + by_array_form(kind, xi, wanted[len(usual) :], theta, y, weight)


def _with_shapes_last(kind: str, wanted: Wanted, theta: Any, *others: Any) -> list[Tensor]:
    """The axes along which the shape varies are moved to the end, and joined."""
    shapes, y, weight = others
    axes = [axis for axis in range(-shapes.dim(), 0) if shapes.shape[axis] != 1]
    ends = list(range(-len(axes), 0))
    moved = theta.movedim(axes, ends)
    theta, y, weight = (
        None if x is None else x.expand_as(theta).movedim(axes, ends).reshape(-1, shapes.numel())
        for x in (theta, y, weight)
    )
    results = loss_partials(kind, wanted, None, theta, shapes.flatten(), y, weight)
    return [result.view(moved.shape).movedim(ends, axes).contiguous() for result in results]


def gev_by_array_form(name: str, wanted: Wanted, x: Tensor, xi: Tensor) -> list[Tensor]:
    rank = max(x.dim(), xi.dim())
    x, xi = (tensor[(None,) * (rank - tensor.dim())] for tensor in (x, xi))
    results = rules.by_array_form(torch, name, 8 * x.itemsize, wanted, x, xi)
    return [result.to(x.dtype).contiguous() for result in results]


def gev_by_core(name: str, wanted: Wanted, x: Tensor, xi: Tensor) -> list[Tensor]:
    """What the kernels have, and the rest by the array form."""
    with np.errstate(all="ignore"):
        known = rules.in_kernels(name, wanted, _view(x), _view(xi))
    results = {k: torch.from_numpy(np.asarray(known[k])).contiguous() for k in wanted if k in known}
    if rest := [partial for partial in wanted if partial not in known]:
        results.update(zip(rest, gev_by_array_form(name, rest, x, xi), strict=True))
    return [results[partial] for partial in wanted]


def partials(name: str, listed: str, xi: float | None, *tensors: Any) -> list[Tensor]:
    """The operator itself."""
    wanted, first = listed.split(","), tensors[0]
    given = [tensor for tensor in tensors if tensor is not None]
    # Raises PyTorch's usual error if they do not broadcast.
    full = torch.broadcast_tensors(*given)[0]
    if name in LOSSES or xi is not None:
        _, shapes, y, weight = tensors
        y = None if y is None else y.expand_as(full)
        return loss_partials(name, wanted, xi, full, shapes, y, weight)
    if name in rules.ARRAY_FORMS:
        on_cpu = back_end(first.device) is by_core
        return (gev_by_core if on_cpu else gev_by_array_form)(name, wanted, *given)
    results = rules.by_kernels(name, wanted, *map(_view, given))
    return [torch.from_numpy(result).to(first.device) for result in results]
