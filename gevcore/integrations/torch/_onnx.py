"""Writes a function out as elementary operations while `torch.onnx.export` is at work.

ONNX has no operator for gevcore's kernels, so the exported model holds the array form instead.
"""

import math
import sys
from contextlib import nullcontext
from functools import partial
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from gevcore._formulas import losses, rules
from gevcore._formulas.curves import CDF, LOSSES
from gevcore._formulas.link import exp_tail
from gevcore._formulas.plans import plan_of

from . import _compat
from ._tensors import bits_of, same_rank


def is_exporting() -> bool:
    # PyTorch imports torch.onnx on first use, which is slow. PyTorch 2.7 sets its flag only in the
    # TorchScript exporter.
    return "torch.onnx" in sys.modules and torch.onnx.is_in_onnx_export()


# The exporter writes log1p(x) as log(1 + x) and expm1(x) as exp(x) - 1, which cancel near 0.
def _log1p(x: Tensor) -> Tensor:
    """The second factor makes up for the rounding of 1 + x."""
    z = 1.0 + x
    return torch.where((z == 1.0) | (x == math.inf), x, z.log() * (x / (z - 1.0)))


def _expm1(x: Tensor) -> Tensor:
    return torch.where(abs(x) < 1.0, x * exp_tail(x, 1, bits_of(x)), x.exp() - 1.0)


_OPERATIONS = SimpleNamespace(
    clip=torch.clip, exp=torch.exp, expm1=_expm1, log=torch.log, log1p=_log1p, where=torch.where
)


class _ExactConstants(TorchFunctionMode):
    """Replaces each Python float in an operation by a tensor of shape (1,).

    The exporter rounds a Python float to float32, even in a float64 model. Its optimiser also drops
    a factor within 1e-5 of 1 and a term within 1e-8 of 0, unless the constant has an axis.
    """

    def __init__(self, like: Tensor) -> None:
        self.full = partial(torch.full, (1,), dtype=like.dtype, device=like.device)
        self.single = like.dtype == torch.float32

    def constant(self, x: float) -> Tensor:
        # `torch.tensor` is exact, but is refused once a program has been captured.
        if self.single or not math.isfinite(x) or (abs(x) < 2**24 and x.is_integer()):
            return self.full(x)
        fraction, power = math.frexp(x)
        digits = self.full(int(fraction * 2**53), dtype=torch.int64).double()
        return digits * self.full(2.0).pow(self.full(power - 53))

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        exact = (self.constant(x) if isinstance(x, float) else x for x in args)
        return function(*exact, **(kwargs or {}))


def partials(name: str, listed: str, xi: float | None, *tensors: Any) -> list[Tensor]:
    """What the operator gevcore::_partials gives for these arguments."""
    if name not in rules.ARRAY_FORMS:
        title = f"{name}_loss" if name in LOSSES else name
        raise NotImplementedError(
            f"gevcore's {title} cannot be exported to ONNX; use torch.export. ONNX can hold these "
            f"functions of gev: {', '.join(rules.ARRAY_FORMS)}"
        )
    x, shapes, *_ = tensors
    wanted, bits = listed.split(","), bits_of(x)
    # A new first axis keeps the constants' axis out of the result's shape.
    inputs = [tensor[None] for tensor in (same_rank(x, shapes) if xi is None else [x])]
    # The TorchScript exporter has neither fault, and warns of each new tensor.
    with nullcontext() if _compat.is_tracing() else _ExactConstants(x):
        if xi is None:
            results = rules.by_array_form(_OPERATIONS, name, bits, wanted, *inputs)
        else:
            plan = plan_of(CDF, xi, bits)
            results = losses.derivatives(_OPERATIONS, CDF, plan, bits, wanted, *inputs)
    return [result[0].to(x.dtype) for result in results]
