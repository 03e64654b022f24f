"""Brings arrays of any shape, layout and type into the form that the array entry points take."""

from typing import Any

import numpy as np
from numba import extending, types
from numpy.lib.stride_tricks import as_strided

from gevcore.integrations.numba._compat import struct_value


def broadcast(first: Any, second: Any) -> Any:
    """np.broadcast_shapes, whose compiled form allocates."""
    raise NotImplementedError


@extending.overload(broadcast, strict=False)
def _broadcast(first: Any, second: Any) -> Any:
    if len(first) == 0 or len(second) == 0:
        return lambda first, second: first + second

    def from_the_last_axis(first: Any, second: Any) -> Any:
        a, b = first[-1], second[-1]
        if a != b and a != 1 and b != 1:
            raise ValueError("the arguments' shapes cannot be broadcast together")
        return broadcast(first[:-1], second[:-1]) + (b if a == 1 else a,)  # noqa: RUF005

    return from_the_last_axis


@extending.intrinsic
def borrowed(_: Any, value: Any) -> Any:
    """The value, with no claim on its memory: whoever owns it must outlive its use.

    Each view of an array that has a claim costs two atomic operations, which add up to as much
    as 50 elements of a short call.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if not isinstance(value, types.Array):
            return args[0]
        array = context.make_array(value)(context, builder, args[0])
        array.meminfo = array.meminfo.type(None)
        return struct_value(array)

    return value(value), generate


@extending.register_jitable
def require_shape(out: Any, shape: Any) -> None:
    if out.shape != shape:
        raise ValueError("out must have the shape that the arguments broadcast to")


@extending.register_jitable
def copy_into(target: Any, source: Any) -> None:
    """For arrays of one shape. Numba's slice assignment takes seconds to compile."""
    for index in np.ndindex(target.shape):
        target[index] = source[index]


@extending.register_jitable
def _flat_copy(array: Any, like: Any) -> Any:
    copy = np.empty_like(like)
    copy_into(copy, np.broadcast_to(array, like.shape))
    return as_strided(copy, (copy.size,), (copy.itemsize,))


@extending.register_jitable
def _is_clobbered(array: Any, stride: int, out: Any) -> bool:
    """Whether writing to `out` can change an element of the flat `array` before it is read."""
    first, start = np.intp(array.ctypes.data), np.intp(out.ctypes.data)
    last = first + stride * (out.size - 1)
    if first == start and stride == out.itemsize:
        return False
    return bool(min(first, last) < start + out.nbytes and start < max(first, last) + out.itemsize)


def operand(value: Any, outputs: Any) -> Any:
    """A scalar of the outputs' type, or an array of one axis with an element for each of theirs.

    An array is copied only if no one stride reaches its elements, or the outputs overlap it.
    """
    raise NotImplementedError


@extending.overload(operand, strict=False, jit_options={"forceinline": True})
def _operand(value: Any, outputs: Any) -> Any:
    real = outputs[0].dtype
    itemsize = real.bitwidth // 8
    if not isinstance(value, types.Array):
        return lambda value, outputs: real(value)
    if value.ndim == 0:
        return lambda value, outputs: real(value[()])

    def converted(value: Any, outputs: Any) -> Any:
        return _flat_copy(value, outputs[0])

    def viewed(value: Any, outputs: Any) -> Any:
        count = outputs[0].size
        stride = 0 if value.size == 1 else value.strides[0] if value.ndim == 1 else value.itemsize
        usable = value.size == 1 or (
            value.size == count and (value.ndim == 1 or value.flags.c_contiguous)
        )
        for out in outputs:
            usable &= stride % itemsize == 0 and not _is_clobbered(value, stride, out)
        if usable:
            return as_strided(value, (count,), (stride,))
        return _flat_copy(value, outputs[0])

    return viewed if value.dtype == real and value.aligned else converted
