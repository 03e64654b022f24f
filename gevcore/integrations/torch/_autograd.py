"""Gives PyTorch the analytic derivatives, under autograd, torch.func and torch.compile.

An operator hides the kernels from tracing, and an autograd.Function around it holds the rules
for both modes. Neither is enough alone: under torch.func.jvp a bare operator gives zeros, and
torch.compile cannot trace a Function that has a `jvp`, unless it is allowed in the graph whole.
"""

# Much of PyTorch's autograd has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

from gevcore._formulas.curves import VALUE, check_order, checked_shape

from . import _compat, _devices

# Defined by its schema, which is quicker to call than one made by torch.library.custom_op.
# Exported programs store this name and schema, and the names of the kinds.
_NAME = "gevcore::_derivatives"
torch.library.define(
    _NAME,
    "(Tensor theta, Tensor? y, Tensor? weight, str kind, float xi, int first, int count)"
    " -> Tensor[]",
    tags=[torch.Tag.pt2_compliant_tag],
)
operator = torch.ops.gevcore._derivatives.default


def _on_device(theta: Tensor, *arguments: Any) -> list[Tensor]:
    """`count` derivatives by element, from the order `first`."""
    y, weight, kind, xi, first, count = arguments
    return _devices.back_end(theta.device)(kind, xi, range(first, first + count), theta, y, weight)


def _shapes(theta: Tensor, *arguments: Any) -> list[Tensor]:
    return [theta.new_empty(theta.shape) for _ in range(arguments[-1])]


def _batched(info: Any, in_dims: tuple[int | None, ...], *arguments: Any) -> Any:
    def leading(tensor: Tensor | None, dim: int | None) -> Tensor | None:
        if tensor is None:
            return None
        if dim is None:
            return tensor.expand(info.batch_size, *tensor.shape)
        return tensor.movedim(dim, 0)

    outputs = _Derivatives.apply(*map(leading, arguments[:3], in_dims), *arguments[3:])
    return outputs, (0,) * len(outputs)


def _refuse_constants(target_varies: bool, weight_varies: bool) -> None:
    if target_varies:
        raise ValueError("the GEV losses have no derivative in target; pass target.detach()")
    if weight_varies:
        raise ValueError(
            "the GEV losses have no derivative in weight; pass weight.detach(), or multiply "
            'it into the result of reduction="none"'
        )


class _Derivatives(torch.autograd.Function):
    """The operator, with each output's slope taken from the next order.

    Training asks for the value and the gradient together. The gradient is then an output like
    any other, and not a cached constant, so differentiating it again gives the Hessian.
    """

    @staticmethod
    def forward(*arguments: Any) -> tuple[Tensor, ...]:
        with _compat.below_autograd():
            return tuple(operator(*arguments))

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, ...]) -> None:
        ctx.kind, ctx.xi, ctx.first, ctx.count = inputs[3:]
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*inputs[:3], *output[1:])
        ctx.save_for_forward(*inputs[:3], *output[1:])

    @staticmethod
    def backward(ctx: Any, *cotangents: Tensor | None) -> tuple[Tensor | None, ...]:
        _refuse_constants(*ctx.needs_input_grad[1:3])
        saved, total = ctx.saved_tensors, None
        for output, cotangent in enumerate(cotangents):
            if cotangent is not None:
                term = _slope(ctx, saved, output) * cotangent
                total = term if total is None else total + term
        return total, *[None] * 6

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> tuple[Tensor, ...]:
        _refuse_constants(tangents[1] is not None, tangents[2] is not None)
        # PyTorch turns forward mode off here, so an outer jvp would see a Hessian of zero.
        with _compat.set_forward_mode(True):
            theta, *rest = ctx.saved_tensors
            saved = forward_ad.unpack_dual(theta).primal, *rest
            return tuple(_slope(ctx, saved, output) * tangents[0] for output in range(ctx.count))

    vmap = staticmethod(_batched)


class _PlainDerivatives(torch.autograd.Function):
    """The same in the older style, which torch.func refuses, but which is quicker to call."""

    # Where torch.compile gives up on a caller, it would otherwise try to trace the kernels.
    @staticmethod
    @torch.compiler.disable
    def forward(ctx: Any, *arguments: Any) -> tuple[Tensor, ...]:
        outputs = _Derivatives.forward(*arguments)
        _Derivatives.setup_context(ctx, arguments, outputs)
        return outputs

    backward = staticmethod(_Derivatives.backward)
    jvp = staticmethod(_Derivatives.jvp)


torch.library.impl(_NAME, "default", _on_device)
torch.library.register_fake(_NAME, _shapes)
# torch.export keeps the operator and drops the Function, so the operator leads back to it.
torch.library.impl(_NAME, "Autograd", _PlainDerivatives.apply)


def _slope(ctx: Any, saved: tuple[Tensor, ...], output: int) -> Tensor:
    if output + 1 < ctx.count:
        return saved[3 + output]
    order = ctx.first + ctx.count
    check_order(order)
    slope: Tensor = _Derivatives.apply(*saved[:3], ctx.kind, ctx.xi, order, 1)[0]
    return slope


@torch.compiler.allow_in_graph
def evaluate(
    kind: str, xi: float, theta: Tensor, y: Tensor | None, weight: Tensor | None
) -> Tensor:
    """The differentiable value of each element."""
    # torch.compile makes a symbol of a number that has changed between calls.
    xi = checked_shape(kind, float(xi) if isinstance(xi, torch.SymFloat | torch.SymInt) else xi)
    recording = torch.is_grad_enabled()
    if recording:
        _refuse_constants(*(tensor is not None and tensor.requires_grad for tensor in (y, weight)))
    function: Any = _PlainDerivatives
    count = 2 if recording and theta.requires_grad else 1
    if _compat.in_func_transform():
        # Nested forward transforms would differentiate an early gradient once too often.
        function, count = _Derivatives, 1
    value: Tensor = function.apply(theta, y, weight, kind, xi, VALUE, count)[0]
    return value
