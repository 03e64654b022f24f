"""Lets compiled code take a loss as an argument or a global, and call its methods."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import TypingError, extending, types

import gevcore
from gevcore._catalogue import LOSSES
from gevcore.integrations.numba._arrays import borrowed
from gevcore.integrations.numba._calls import (
    CODES,
    REAL,
    element,
    emit,
    external,
    is_absent,
    renamed,
)
from gevcore.integrations.numba._compat import cgutils, lower_constant, struct_value
from gevcore.integrations.numba._errors import is_caller_parallel, refuse, set_to_nan

_KINDS = {row.name: number for number, row in enumerate(LOSSES)}
_BAD_LABEL, _BAD_WEIGHT = CODES["BAD_LABEL"], CODES["BAD_WEIGHT"]
# Our own status, which the C interface never returns.
_BAD_SHAPE = -99

# The library does not export its form of gevcore_evaluate that has float32 outputs.
binding.add_symbol("gevcore_evaluate_rounded", gevcore.LogLoss(0)._plan.rounding_entry)


class _LossType(types.Type):
    """One Numba type serves all the losses, since a loss's plan records which kind it is."""

    def __init__(self) -> None:
        super().__init__(name="gevcore.Loss")


_LOSS = _LossType()
extending.typeof_impl.register(gevcore.Loss)(lambda value, context: _LOSS)


@extending.register_model(_LossType)
class _LossModel(extending.models.StructModel):
    def __init__(self, manager: Any, loss_type: Any) -> None:
        # The owner keeps the Python object, and so the plan, alive.
        owner = types.MemInfoPointer(types.voidptr)
        super().__init__(
            manager, loss_type, [("plan", types.uintp), ("xi", types.float64), ("owner", owner)]
        )


extending.make_attribute_wrapper(_LossType, "xi", "xi")
extending.make_attribute_wrapper(_LossType, "plan", "_address")


@extending.unbox(_LossType)
def _unbox(loss_type: Any, loss: Any, c: Any) -> Any:
    native = cgutils.create_struct_proxy(loss_type)(c.context, c.builder)
    plan = c.pyapi.object_getattr_string(loss, "_plan")
    address = c.pyapi.object_getattr_string(plan, "address")
    xi = c.pyapi.object_getattr_string(loss, "xi")
    native.plan = c.unbox(types.uintp, address).value
    native.xi = c.unbox(types.float64, xi).value
    native.owner = c.pyapi.nrt_meminfo_new_from_pyobject(cgutils.voidptr_t(None), plan)
    for reference in (plan, address, xi):
        c.pyapi.decref(reference)
    return extending.NativeValue(struct_value(native), is_error=c.pyapi.c_api_error())


@lower_constant(_LossType)
def _constant(context: Any, builder: Any, loss_type: Any, loss: gevcore.Loss) -> Any:
    """Compile a global loss as its kind and shape. The code makes the plan on first use."""
    word = context.get_value_type(types.uintp)
    slot = cgutils.add_global_variable(builder.module, word, "gevcore_plan")
    slot.linkage, slot.initializer = "internal", word(0)
    xi, size = ir.DoubleType()(loss.xi), word.width // 8
    with cgutils.if_unlikely(
        builder, cgutils.is_null(builder, builder.load_atomic(slot, "acquire", size))
    ):
        plan = emit(builder, "plan_new", word, [cgutils.int32_t(_KINDS[loss._kind]), xi])
        builder.store_atomic(plan, slot, "release", size)
    native = cgutils.create_struct_proxy(loss_type)(context, builder)
    native.plan, native.xi = builder.load_atomic(slot, "acquire", size), xi
    return struct_value(native)


def _precision(theta: Any, *others: Any) -> tuple[Any, Any, str]:
    """The NumPy type, the Numba type and the symbols' suffix to compute in.

    The C interface takes all its arrays in one type. That is float32 only if no label or weight
    is float64, since rounding those would change the result.
    """
    if element(theta) == types.float32 and types.float64 not in map(element, others):
        return np.float32, types.float32, "_f32"
    return np.float64, types.float64, ""


def _scalar_form(name: str, theta: Any, y: Any) -> Callable[..., Any]:
    (cast, real, suffix), result = _precision(theta, y), _precision(theta)[0]
    call = external(name + suffix, real(types.uintp, real, real))
    return renamed(lambda loss, theta, y: result(call(loss._address, cast(theta), cast(y))), name)


@extending.register_jitable
def _address(array: Any) -> Any:
    if array is None:
        return np.uintp(0)
    return np.uintp(array.ctypes.data)


@extending.register_jitable
def _has_shape(array: Any, shape: Any) -> bool:
    if array is None:
        return True
    return array.shape == shape  # type: ignore[no-any-return]


def _clean(array: Any, real: Any) -> Any:
    """The array as a C-contiguous one of this type, copied if need be. None stays None."""
    raise NotImplementedError


@extending.overload(_clean, strict=False)
def _clean_overload(array: Any, real: Any) -> Any:
    if is_absent(array) or (array.layout, array.dtype) == ("C", real.dtype):
        return lambda array, real: array
    return lambda array, real: np.ascontiguousarray(np.asarray(array, real))


@cache
def _batch_form(dtype: Any, suffix: str, parallel: bool) -> Any:
    """A compiled function that writes losses to a, gradients to b and Hessians to c.

    It skips an output that is None. It calls gevcore_evaluateSUFFIX, whose inputs have `dtype`.
    """
    call = external(f"evaluate{suffix}", types.intc(types.uintp, types.intp, *[types.uintp] * 6))

    def fill(plan: Any, theta: Any, y: Any, weight: Any, a: Any, b: Any, c: Any) -> Any:
        inputs = _clean(theta, dtype), _clean(y, dtype), _clean(weight, dtype)
        shape, status = theta.shape, _BAD_SHAPE
        fits = _has_shape(y, shape) & _has_shape(weight, shape)
        if fits & _has_shape(a, shape) & _has_shape(b, shape) & _has_shape(c, shape):
            sources = _address(inputs[0]), _address(inputs[1]), _address(inputs[2])
            status = call(plan, theta.size, *sources, _address(a), _address(b), _address(c))
        if status == _BAD_SHAPE:
            refuse("y, sample_weight and out must have theta's shape", parallel)
        elif status == _BAD_LABEL:
            refuse("labels must lie in [0, 1]; convert -1/+1 labels with (y + 1) / 2", parallel)
        elif status == _BAD_WEIGHT:
            refuse("weights must be finite and non-negative", parallel)
        elif status != 0:
            refuse("out partly overlaps an input or another output", parallel)
        if parallel and status != 0:
            set_to_nan(a)
            set_to_nan(b)
            set_to_nan(c)
        # Numba frees an array after its last use. Returning the copies keeps them alive until here.
        return inputs

    return extending.register_jitable(renamed(fill, "fill" + suffix + "_parallel" * parallel))


def _register_method(name: str) -> None:
    outputs = name.split("_")
    first, pair = ("loss", "gradient", "hessian").index(outputs[0]), len(outputs) == 2

    def implement(loss: Any, theta: Any, y: Any, sample_weight: Any, out: Any) -> Any:
        if isinstance(theta, REAL) and isinstance(y, REAL):
            if not (is_absent(sample_weight) and is_absent(out)):
                raise TypingError("sample_weight and out go with arrays, not with scalars")
            one, two = (
                extending.register_jitable(_scalar_form(outputs[k], theta, y)) for k in (0, -1)
            )
            if pair:
                return lambda loss, theta, y, sample_weight=None, out=None: (
                    one(loss, theta, y),
                    two(loss, theta, y),
                )
            return lambda loss, theta, y, sample_weight=None, out=None: one(loss, theta, y)

        for array in (theta, y) if is_absent(sample_weight) else (theta, y, sample_weight):
            if not (isinstance(array, types.Array) and isinstance(array.dtype, REAL)):
                raise TypingError("theta, y and sample_weight must all be arrays of real numbers")
        dtype, real, _ = _precision(theta)
        forms = [types.Array(each, theta.ndim, "C") for each in (real, types.float32)]
        if not is_absent(out):
            if out not in [types.UniTuple(form, 2) if pair else form for form in forms]:
                allowed = " or ".join(dict.fromkeys(map(str, forms)))
                raise TypingError(f"out must be {'a pair of ' * pair}{allowed}, got {out}")
            dtype = _precision(out[0] if pair else out)[0]
        working, _, suffix = _precision(theta, y, sample_weight)
        suffix = suffix if dtype is working else "_rounded"
        fill = _batch_form(working, suffix, is_caller_parallel())

        # Borrowing is safe, since the caller keeps the loss and the inputs alive during the call.
        def single(
            loss: Any, theta: Any, y: Any, sample_weight: Any = None, out: Any = None
        ) -> Any:
            result = np.empty(theta.shape, dtype) if out is None else out
            inputs = loss._address, borrowed(theta), borrowed(y), borrowed(sample_weight)
            if first == 0:
                fill(*inputs, borrowed(result), None, None)
            elif first == 1:
                fill(*inputs, None, borrowed(result), None)
            else:
                fill(*inputs, None, None, borrowed(result))
            return result

        def double(
            loss: Any, theta: Any, y: Any, sample_weight: Any = None, out: Any = None
        ) -> Any:
            a, b = (
                (np.empty(theta.shape, dtype), np.empty(theta.shape, dtype)) if out is None else out
            )
            inputs = loss._address, borrowed(theta), borrowed(y), borrowed(sample_weight)
            if first == 0:
                fill(*inputs, borrowed(a), borrowed(b), None)
            else:
                fill(*inputs, None, borrowed(a), borrowed(b))
            return a, b

        return double if pair else single

    def method(loss: Any, theta: Any, y: Any, sample_weight: Any = None, out: Any = None) -> Any:
        symbol = f"Loss.{name}" + "_parallel" * is_caller_parallel()
        return renamed(implement(loss, theta, y, sample_weight, out), symbol)

    extending.overload_method(_LossType, name, strict=False)(method)


for _name in ("loss", "gradient", "hessian", "loss_gradient", "gradient_hessian"):
    _register_method(_name)


def _through_link(name: str, function: np.ufunc, values: Any) -> Callable[..., Any]:
    """Apply cdf or ppf in float64, so that xi is not rounded, and return the values' type."""
    result = _precision(values)[0]
    if getattr(values, "ndim", 0) == 0:
        return renamed(lambda loss, values: result(function(values, loss.xi)), name)
    return renamed(lambda loss, values: np.asarray(function(values, loss.xi), result), name)


@extending.overload_method(_LossType, "probability", strict=False)
def _probability(loss: Any, theta: Any) -> Any:
    link = extending.register_jitable(_through_link("probability", gevcore.gev.cdf, theta))
    return lambda loss, theta: link(loss, theta)


@extending.register_jitable
def _narrow_score(p: Any, xi: float) -> Any:
    """The score of p in float32. An end of the support is rounded outward, never inward."""
    score = gevcore.gev.ppf(p, xi)
    rounded = np.float32(score)
    if (p == 0 or p == 1) and abs(rounded) < abs(score):
        return np.nextafter(rounded, np.float32(score * np.inf))
    return rounded


@extending.overload_method(_LossType, "score", strict=False)
def _score(loss: Any, p: Any) -> Any:
    link = extending.register_jitable(_through_link("score", gevcore.gev.ppf, p))

    def of_narrow_array(loss: Any, p: Any) -> Any:
        scores = link(loss, p)
        for index in np.ndindex(p.shape):
            if p[index] == 0 or p[index] == 1:
                scores[index] = _narrow_score(p[index], loss.xi)
        return scores

    if element(p) != types.float32:
        return lambda loss, p: link(loss, p)
    if getattr(p, "ndim", 0):
        return of_narrow_array
    return lambda loss, p: _narrow_score(np.asarray(p)[()], loss.xi)


@extending.overload_attribute(_LossType, "margins", strict=False)
def _margins(loss: Any) -> Any:
    def margins(loss: Any) -> Any:
        lower, upper = gevcore.gev.support(loss.xi)
        return abs(lower), upper

    return margins
