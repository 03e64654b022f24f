"""Calls from compiled code to libgevcore, by symbol name."""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import binding, ir
from numba import extending, types

from gevcore import capi
from gevcore._catalogue import CONSTANTS
from gevcore._dispatch import address_of
from gevcore.integrations.numba._compat import cgutils

REAL = (types.Boolean, types.Integer, types.Float)
CODES = {name: value for name, value, _ in CONSTANTS}

# Code loaded from a cache crashes if it calls an unregistered symbol, so register them all now.
for _name in vars(capi)["_NAMES"]:
    binding.add_symbol(f"gevcore_{_name}", address_of(_name))


def external(name: str, signature: Any) -> Any:
    return types.ExternalFunction(f"gevcore_{name}", signature)


def emit(builder: Any, name: str, result: Any, args: list[Any]) -> Any:
    """Write an LLVM call to one of libgevcore's functions, and return its result."""
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"gevcore_{name}")
    return builder.call(function, args)


def renamed(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    """Give a closure a symbol of its own.

    Numba tells closures apart by a counter that restarts in each process. Once they are loaded
    from caches, two closures with the same name and argument types could be mistaken for each
    other.
    """
    function.__qualname__ = name
    return function


def is_absent(argument: Any) -> bool:
    return argument is None or isinstance(argument, types.NoneType | types.Omitted)


def element(argument: Any) -> Any:
    """An array's element type, or a scalar's type."""
    return argument.dtype if isinstance(argument, types.Array) else argument


@cache
def scalar_entry(name: str, outputs: int) -> Any:
    """An intrinsic `call(inputs)` for one of the C interface's scalar functions.

    `inputs` is a tuple of floats of one type. Several outputs are returned as a tuple.
    """

    @extending.intrinsic
    def call(_: Any, inputs: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = cgutils.unpack_tuple(builder, args[0])
            if outputs == 1:
                return emit(builder, name, values[0].type, values)
            slots = [cgutils.alloca_once(builder, values[0].type) for _ in range(outputs)]
            emit(builder, name, ir.VoidType(), values + slots)
            return cgutils.pack_array(builder, [builder.load(slot) for slot in slots])

        real = inputs[0]
        return (real if outputs == 1 else types.UniTuple(real, outputs))(inputs), generate

    return call


@cache
def array_entry(name: str) -> Any:
    """An intrinsic `call(inputs, outputs)` for one of the C interface's array functions.

    Both arguments are tuples, and everything in them has the same float type. An input is a scalar
    or a one-dimensional array. The outputs are C-contiguous.
    """

    @extending.intrinsic
    def call(_: Any, inputs: Any, outputs: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            sources, targets = (cgutils.unpack_tuple(builder, arg) for arg in args)
            targets = [context.make_array(outputs[0])(context, builder, out) for out in targets]
            count = targets[0].nitems
            values, size = [count], count.type(outputs[0].dtype.bitwidth // 8)
            for kind, source in zip(inputs, sources, strict=True):
                if isinstance(kind, types.Array):
                    array = context.make_array(kind)(context, builder, source)
                    stride = builder.extract_value(array.strides, 0)
                    values += array.data, builder.sdiv(stride, size)
                else:
                    values += cgutils.alloca_once_value(builder, source), count.type(0)
            emit(builder, name, ir.VoidType(), values + [target.data for target in targets])
            return context.get_dummy_value()

        return types.none(inputs, outputs), generate

    return call
