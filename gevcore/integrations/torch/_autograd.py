"""Gives PyTorch the analytic derivatives, under autograd, torch.func and torch.compile.

A custom operator hides the kernels from tracing. An autograd.Function around it holds the rules
for forward and reverse mode. Both are needed: under torch.func.jvp an operator alone gives zeros,
and torch.compile cannot trace into a Function that has a `jvp`. So the public functions are marked
`allow_in_graph`, which makes the compiler record each call whole.
"""

# Much of PyTorch's autograd has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

from gevcore._formulas.curves import LOSSES
from gevcore._formulas.rules import OFFERED, check, further

from . import _compat, _devices, _onnx

# An operator defined by its schema is quicker to call than a torch.library.custom_op. Exported
# programs store the operators' names and arguments, and the names of the functions and losses. So
# none of these may change, and a new argument needs a default.
#
# `wanted` lists partial derivatives, separated by commas: ",0,1" is the value and two first
# derivatives. A loss's tensors are theta, xi, y, weight and pos_weight. For a loss or the CDF, the
# number `xi` may replace the second tensor. Given both, the CDF treats that tensor as the number:
# it is checked, and is not rounded to theta's dtype.
_NAME = "gevcore::_partials"
torch.library.define(
    _NAME,
    "(str name, str wanted, float? xi, Tensor first, Tensor? second, Tensor? third, Tensor? fourth,"
    " Tensor? fifth=None) -> Tensor[]",
    tags=[torch.Tag.pt2_compliant_tag],
)
operator = torch.ops.gevcore._partials.default

# Programs exported by version 0.1.0 call this operator.
_FIRST_NAME = "gevcore::_derivatives"
torch.library.define(
    _FIRST_NAME,
    "(Tensor theta, Tensor? y, Tensor? weight, str kind, float xi, int first, int count)"
    " -> Tensor[]",
    tags=[torch.Tag.pt2_compliant_tag],
)


@torch.library.impl(_FIRST_NAME, "CompositeImplicitAutograd")
def _by_order(theta: Tensor, *arguments: Any) -> Any:
    y, weight, kind, xi, first, count = arguments
    wanted = ",".join("0" * order for order in range(first, first + count))
    return operator(kind, wanted, xi, theta, None, y, weight)


def _shapes(name: str, wanted: str, xi: float | None, *tensors: Any) -> list[Tensor]:
    shape = torch.broadcast_shapes(*(tensor.shape for tensor in tensors if tensor is not None))
    return [tensors[0].new_empty(shape) for _ in wanted.split(",")]


def _batched(info: Any, in_dims: tuple[int | None, ...], *arguments: Any) -> Any:
    pairs = list(zip(arguments[3:], in_dims[3:], strict=True))
    rank = max(tensor.dim() - (dim is not None) for tensor, dim in pairs if tensor is not None)

    def leading(tensor: Any, dim: int | None) -> Any:
        if dim is None:
            return tensor
        return tensor.movedim(dim, 0)[(slice(None), *[None] * (rank + 1 - tensor.dim()))]

    outputs = _apply(*arguments[:3], *(leading(*pair) for pair in pairs))
    return outputs, (0,) * len(outputs)


def check_places(name: str, places: Iterable[int]) -> None:
    """Raise unless the function has a first derivative in the argument at each of these places."""
    for place in places:
        if name in LOSSES and place == 2:
            raise ValueError("the GEV losses have no derivative in target; pass target.detach()")
        if name in LOSSES and place > 2:
            raise ValueError(
                "the GEV losses have no derivative in weight or pos_weight; pass weight.detach(), "
                'or multiply it into the result of reduction="none"'
            )
        check(name, [str(place)])


def _slopes(
    ctx: Any, saved: tuple[Any, ...], outputs: Iterable[str], places: list[int]
) -> dict[str, Tensor]:
    """The derivatives of these outputs in the arguments at these places, and any already saved."""
    known = dict(zip(ctx.wanted[1:], saved[ctx.count :], strict=True))
    if missing := sorted({further(each, k) for each in outputs for k in places} - known.keys()):
        check_places(ctx.function, places)
        check(ctx.function, missing)
        results = _apply(ctx.function, ",".join(missing), ctx.xi, *saved[: ctx.count])
        known.update(zip(missing, results, strict=True))
    return known


def _total(terms: Iterable[Tensor]) -> Tensor:
    first, *rest = terms
    return sum(rest, first)


class _Partials(torch.autograd.Function):
    """The operator made differentiable: it is called again for the derivatives of its outputs.

    Training asks for the value and the gradient in one call. The gradient is saved as an output,
    not as a constant, so differentiating it again gives the Hessian.
    """

    @staticmethod
    def forward(*arguments: Any) -> tuple[Tensor, ...]:
        with _compat.below_autograd():
            return tuple(operator(*arguments))

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, ...]) -> None:
        ctx.function, ctx.wanted, ctx.xi = inputs[0], inputs[1].split(","), inputs[2]
        ctx.count = len(inputs) - 3
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*inputs[3:], *output[1:])
        ctx.save_for_forward(*inputs[3:], *output[1:])

    @staticmethod
    def backward(ctx: Any, *cotangents: Tensor | None) -> tuple[Tensor | None, ...]:
        # Autograd itself sums a gradient over the axes along which its argument was broadcast.
        places = [k for k, needed in enumerate(ctx.needs_input_grad[3:]) if needed]
        given = {each: c for each, c in zip(ctx.wanted, cotangents, strict=True) if c is not None}
        slopes = _slopes(ctx, ctx.saved_tensors, given, places)
        gradients: list[Tensor | None] = [None] * (3 + ctx.count)
        for k in places if given else ():
            gradients[3 + k] = _total(slopes[further(each, k)] * c for each, c in given.items())
        return tuple(gradients)

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> tuple[Tensor, ...]:
        given = {k: tangent for k, tangent in enumerate(tangents[3:]) if tangent is not None}
        # PyTorch turns forward mode off here. Left off, an outer jvp would see a Hessian of zero.
        with _compat.set_forward_mode(True):
            saved = ctx.saved_tensors
            # Forward mode has only level 0. Name it: torch.compile enters it unknown to forward_ad.
            inputs = [
                None if x is None else forward_ad.unpack_dual(x, level=0).primal
                for x in saved[: ctx.count]
            ]
            slopes = _slopes(ctx, (*inputs, *saved[ctx.count :]), ctx.wanted, list(given))
            return tuple(
                _total(slopes[further(each, k)] * t for k, t in given.items()).to(saved[0].dtype)
                for each in ctx.wanted
            )

    vmap = staticmethod(_batched)


class _PlainPartials(torch.autograd.Function):
    """_Partials without `setup_context`. It is quicker to call, but torch.func refuses it."""

    # When torch.compile falls back to running a caller eagerly, it would try to trace the kernels.
    @staticmethod
    @torch.compiler.disable
    def forward(ctx: Any, *arguments: Any) -> tuple[Tensor, ...]:
        outputs = _Partials.forward(*arguments)
        _Partials.setup_context(ctx, arguments, outputs)
        return outputs

    backward = staticmethod(_Partials.backward)
    jvp = staticmethod(_Partials.jvp)


@torch.compiler.disable
def _under_autograd(*arguments: Any) -> Any:
    """torch.export keeps the operator and drops the Function, so the operator must call it."""
    return (_onnx.partials if _onnx.is_exporting() else _PlainPartials.apply)(*arguments)


torch.library.impl(_NAME, "default", _devices.partials)
torch.library.register_fake(_NAME, _shapes)
torch.library.impl(_NAME, "Autograd", _under_autograd)


def _apply(*arguments: Any) -> Any:
    if not _compat.in_func_transform():
        return _PlainPartials.apply(*arguments)
    # torch.func.functionalize refuses every Function, but it accepts the operator.
    return (
        tuple(operator(*arguments)) if _compat.in_functionalize() else _Partials.apply(*arguments)
    )


def derivative(name: str, partial: str, xi: float | None, *tensors: Tensor | None) -> Tensor:
    """The value or one partial derivative, as a tensor that can be differentiated again."""
    tensors += (None,) * (4 - len(tensors))
    if _onnx.is_exporting():
        return _onnx.partials(name, partial, xi, *tensors)[0]
    if _compat.is_tracing():
        traced: Tensor = operator(name, partial, xi, *tensors)[0]
        return traced
    wanted = [partial]
    # Compute the gradient with the value if backward will need it. Forward mode and torch.func
    # would differentiate that gradient as well, and so ask for one order too many.
    if torch.is_grad_enabled() and not (
        partial or _compat.in_func_transform() or _compat.in_forward_mode()
    ):
        places = (str(k) for k, x in enumerate(tensors) if x is not None and x.requires_grad)
        wanted += [place for place in places if place in OFFERED[name]]
    result: Tensor = _apply(name, ",".join(wanted), xi, *tensors)[0]
    return result
