"""Converts arrays of any shape, layout and type to the flat form that the C interface takes."""

from typing import Any

import numpy as np
from numba import extending, types
from numpy.lib.stride_tricks import as_strided

from gevcore.integrations.numba._compat import struct_value


def broadcast(first: Any, second: Any) -> Any:
    """The shape that two shapes broadcast to, and whether they do broadcast.

    Where two lengths clash, the result has the larger. Numba's own np.broadcast_shapes would
    allocate memory, and would raise.
    """
    raise NotImplementedError


@extending.overload(broadcast, strict=False)
def _broadcast(first: Any, second: Any) -> Any:
    if len(first) == 0 or len(second) == 0:
        return lambda first, second: (first + second, True)

    def from_the_last_axis(first: Any, second: Any) -> Any:
        a, b = first[-1], second[-1]
        leading, agree = broadcast(first[:-1], second[:-1])
        if a == 1 or b == 1:
            return leading + (a * b,), agree  # noqa: RUF005
        return leading + (max(a, b),), agree and a == b  # noqa: RUF005

    return from_the_last_axis


@extending.intrinsic
def borrowed(_: Any, value: Any) -> Any:
    """The same array without reference counting. Its owner must stay alive while it is used.

    Each view of a counted array costs two atomic operations. Over one call, they can take as long
    as computing 50 elements. A value that is not an array is returned as it is.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if not isinstance(value, types.Array):
            return args[0]
        array = context.make_array(value)(context, builder, args[0])
        array.meminfo = array.meminfo.type(None)
        return struct_value(array)

    return value(value), generate


@extending.register_jitable
def copy_into(target: Any, source: Any) -> None:
    """Copy between arrays of equal shape. Numba's slice assignment takes seconds to compile."""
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
    """An argument in the outputs' type: a scalar, or a flat array as long as each output.

    An array is copied only if it has another type, if its elements are not evenly spaced in
    memory, or if an output overlaps it.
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
