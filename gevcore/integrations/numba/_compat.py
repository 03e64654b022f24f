"""Numba's internals. Other files use only `numba.extending`, `numba.types` and its errors."""

from typing import Any

from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import infer_global, make_overload_template
from numba.np.numpy_support import as_dtype, from_dtype

__all__ = [
    "as_dtype",
    "caller_flags",
    "cgutils",
    "from_dtype",
    "infer_global",
    "lower_constant",
    "make_overload_template",
    "struct_value",
]


def caller_flags() -> Any:
    """Inside an overload, the compiler options of the function that makes the call, or None."""
    return ConfigStack.top_or_none()


def struct_value(proxy: Any) -> Any:
    """The LLVM value of a structure that was filled through a proxy."""
    return proxy._getvalue()
