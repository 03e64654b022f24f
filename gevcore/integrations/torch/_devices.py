"""Evaluates a loss or the CDF on plain tensors, in the way that suits their device.

Scores are float32 or float64, and the other tensors have their shape. Results are contiguous.
"""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gevcore import gev
from gevcore._formulas.curves import CDF, HESSIAN, core_loss
from gevcore._formulas.losses import derivatives
from gevcore._native._plan import TASK_SIZE

BackEnd = Callable[[str, float, range, Tensor, Tensor | None, Tensor | None], list[Tensor]]
_METHODS = "loss", "gradient", "hessian"


def _widest(*tensors: Tensor | None) -> torch.dtype:
    # Rounding a float64 label would spoil 1 - y.
    wide = any(tensor is not None and tensor.dtype == torch.float64 for tensor in tensors)
    return torch.float64 if wide else torch.float32


def _may_be_soft(y: Tensor | None) -> bool:
    return y is not None and y.is_floating_point()


def _view(tensor: Tensor | None) -> Any:
    return None if tensor is None else tensor.numpy(force=True)


def by_core(
    kind: str, xi: float, orders: range, theta: Tensor, y: Tensor | None, weight: Tensor | None
) -> list[Tensor]:
    """The Cython kernels, on the tensors' own memory."""
    if kind == CDF and HESSIAN in orders:
        # The core has no derivative of the density.
        return by_array_form(kind, xi, orders, theta, y, weight)
    scores = _view(theta)
    # Page faults can cost as much as the kernel. They measured fewest with NumPy's allocator, and
    # with the value, which is freed first, allocated last.
    outputs = [np.empty(scores.shape, scores.dtype) for _ in orders][::-1]
    if kind == CDF:
        with np.errstate(all="ignore"):
            for order, output in zip(orders, outputs, strict=True):
                # The float64 loop, so that xi is not rounded to float32.
                (gev.cdf, gev.pdf)[order](scores, xi, out=output, dtype=np.float64)
    else:
        getattr(core_loss(kind, xi), "_".join(_METHODS[orders.start : orders.stop]))(
            scores,
            _view(y),
            _view(weight),
            out=outputs[0] if len(outputs) == 1 else tuple(outputs),
            n_threads=torch.get_num_threads() if theta.numel() > TASK_SIZE else 1,
        )
    return [torch.from_numpy(output) for output in outputs]


def by_array_form(
    kind: str, xi: float, orders: range, theta: Tensor, y: Tensor | None, weight: Tensor | None
) -> list[Tensor]:
    """PyTorch's own operations, one pass each."""
    dtype = _widest(theta, y, weight)
    inputs = [None if tensor is None else tensor.to(dtype) for tensor in (theta, y, weight)]
    results = derivatives(
        torch, kind, xi, 8 * dtype.itemsize, orders, *inputs, may_be_soft=_may_be_soft(y)
    )
    return [result.to(theta.dtype).contiguous() for result in results]


def by_triton(
    kind: str, xi: float, orders: range, theta: Tensor, y: Tensor | None, weight: Tensor | None
) -> list[Tensor]:
    """The array form, fused into one kernel."""
    from ._triton_kernel import formulas_for, launch

    bits = 8 * _widest(theta, y, weight).itemsize
    formulas = formulas_for(kind, xi, bits, orders, _may_be_soft(y), weight is not None)
    return launch(formulas, len(orders), theta, y, weight)


@cache
def back_end(device: torch.device) -> BackEnd:
    if device.type == "cpu":
        return by_core
    # Triton supports NVIDIA's cards from compute capability 8.0, and PyTorch lacks it on Windows.
    if device.type == "cuda" and find_spec("triton"):
        return by_triton if torch.cuda.get_device_capability(device) >= (8, 0) else by_array_form
    return by_array_form
