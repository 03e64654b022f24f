"""All that we use of Numba beyond `numba.extending`, `numba.types` and its errors."""

from typing import Any

from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typing.templates import infer_global, make_overload_template
from numba.np.numpy_support import as_dtype, from_dtype

__all__ = [
    "as_dtype",
    "cgutils",
    "from_dtype",
    "infer_global",
    "lower_constant",
    "make_overload_template",
    "struct_value",
]


def struct_value(proxy: Any) -> Any:
    """The LLVM value of a structure that was filled through a proxy."""
    return proxy._getvalue()
