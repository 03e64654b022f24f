"""The GEV losses and CDF for PyTorch, used as `BCEWithLogitsLoss` and `sigmoid` are.

CPU tensors go to the Cython kernels, and CUDA tensors to one fused Triton kernel. First and
second derivatives are analytic. xi is a Python number.
"""

import numbers
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from gevcore._catalogue import Loss
from gevcore._formulas.curves import CDF, LOSSES, checked_shape
from gevcore._inputs import as_shape
from gevcore.gev import ppf
from gevcore.integrations._host import named, require

require("torch", "torch")

import torch
from torch import Tensor

from ._autograd import evaluate

__all__ = ["cdf", "initial_bias"]


def _refuse_tensor_shape(xi: object) -> None:
    if isinstance(xi, Tensor):
        raise TypeError(
            "xi must be a Python number, not a tensor: no gradient flows to it, so it cannot "
            "be learned; pass xi.item(), and choose it by a held-out Brier score"
        )


def _check_reduction(reduction: str) -> None:
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f'reduction must be "mean", "sum" or "none", got {reduction!r}')


def _as_real(name: str, tensor: Tensor) -> Tensor:
    """A tensor of bools, integers, float32 or float64."""
    if not isinstance(tensor, Tensor):
        raise TypeError(
            f"{name} must be a tensor, got {type(tensor).__name__}; pass torch.as_tensor({name})"
        )
    if tensor.is_complex():
        raise TypeError(f"{name} is complex ({tensor.dtype}); pass {name}.real if that is meant")
    return tensor.float() if tensor.is_floating_point() and tensor.dtype.itemsize < 4 else tensor


def _as_scores(input: Tensor) -> Tensor:
    theta = _as_real("input", input)
    return theta if theta.is_floating_point() else _as_real("input", theta * 1.0)


def _beside(theta: Tensor, name: str, tensor: Tensor) -> Tensor:
    tensor = _as_real(name, tensor)
    if tensor.device != theta.device:
        raise ValueError(
            f"{name} is on {tensor.device} but input is on {theta.device}; "
            f"pass {name}.to(input.device)"
        )
    return tensor


def _loss(
    kind: str, input: Tensor, target: Tensor, xi: float, weight: Tensor | None, reduction: str
) -> Tensor:
    _refuse_tensor_shape(xi)
    _check_reduction(reduction)
    theta = _as_scores(input)
    y = _beside(theta, "target", target)
    if y.shape != theta.shape:
        raise ValueError(
            f"target has shape {tuple(y.shape)} but input has shape {tuple(theta.shape)}; "
            "they are not broadcast, so match them with squeeze or view_as"
        )
    if weight is not None:
        weight = _beside(theta, "weight", weight)
        sizes = zip(reversed(weight.shape), reversed(theta.shape), strict=False)
        if weight.dim() > theta.dim() or any(own != 1 and own != full for own, full in sizes):
            raise ValueError(
                f"weight has shape {tuple(weight.shape)}, which does not broadcast to input's "
                f"{tuple(theta.shape)}; match them with view or unsqueeze"
            )
        weight = weight.expand_as(theta)
    losses: Tensor = evaluate(kind, xi, theta, y, weight)
    if reduction == "none":
        return losses
    # Unlike mean's, the backward pass of sum fills no array.
    return losses.sum() if reduction == "sum" else losses.sum() / losses.numel()


def cdf(input: Tensor, xi: float) -> Tensor:
    """F(input): the probability of a positive, in the place of the sigmoid."""
    _refuse_tensor_shape(xi)
    probability: Tensor = evaluate(CDF, xi, _as_scores(input), None, None)
    return probability


def initial_bias(base_rate: float | Tensor, xi: float) -> float:
    """The score whose probability is `base_rate`: the bias to give the last layer."""
    _refuse_tensor_shape(xi)
    rate = (
        base_rate.item() if isinstance(base_rate, Tensor) and base_rate.numel() == 1 else base_rate
    )
    if not isinstance(rate, numbers.Real):
        raise TypeError(
            f"base_rate must be one real number, got {base_rate!r}; for many, use gevcore.gev.ppf"
        )
    if not 0 < float(rate) < 1:
        raise ValueError(
            f"base_rate must lie strictly between 0 and 1, got {rate}; "
            "pass the share of positives in data that has both classes"
        )
    return float(ppf(float(rate), as_shape(xi)))


class _Loss(torch.nn.Module):
    _kind: ClassVar[str]
    weight: Tensor | None

    def __init__(self, xi: float, weight: Tensor | None = None, reduction: str = "mean") -> None:
        super().__init__()
        _refuse_tensor_shape(xi)
        _check_reduction(reduction)
        self.xi = checked_shape(self._kind, xi)
        self.reduction = reduction
        self.register_buffer("weight", weight)

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        return _loss(self._kind, input, target, self.xi, self.weight, self.reduction)

    def extra_repr(self) -> str:
        return f"xi={self.xi!r}, reduction={self.reduction!r}"


def _function(row: Loss) -> Callable[..., Tensor]:
    kind = row.name

    def loss(
        input: Tensor,
        target: Tensor,
        xi: float,
        weight: Tensor | None = None,
        reduction: str = "mean",
    ) -> Tensor:
        """`gevcore.{class_name}` on tensors, for {shapes}.

        input
            Raw scores. Half-precision scores are computed, and give results, in float32.
        target
            Labels in [0, 1], of input's shape: bool, integer or float.
        weight
            Finite, non-negative factors that broadcast to input's shape. 0 gives exactly 0.
        reduction
            "mean", which divides by the number of elements whatever the weights, "sum" or "none".

        A bad label or weight raises ValueError on the CPU, and gives NaN on other devices.
        """
        return _loss(kind, input, target, xi, weight, reduction)

    return named(loss, row)


for _name, _row in LOSSES.items():
    _doc = f"`{_name}_loss` as a module. `weight` is a buffer, and moves with it."
    globals()[f"{_name}_loss"] = _function(_row)
    globals()[_row.class_name] = type(_row.class_name, (_Loss,), {"_kind": _name, "__doc__": _doc})
    __all__ += [f"{_name}_loss", _row.class_name]

# Type checkers cannot follow that loop.
if TYPE_CHECKING:
    fenchel_young_loss = canonical_loss = log_loss = _function(_row)

    class FenchelYoungLoss(_Loss): ...

    class CanonicalLoss(_Loss): ...

    class LogLoss(_Loss): ...
