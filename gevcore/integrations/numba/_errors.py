"""How compiled code reports a bad argument, given that Numba loses errors raised in `prange`.

When the body of a parallel loop raises, that thread skips its remaining iterations, and the
exception usually never reaches Python. Numba has no way to ask whether such a loop is running, but
it always releases the GIL for one. So there are three cases:

- The GIL is held. The code is serial, and we raise.
- The GIL is released, and the calling function releases it only for its parallel loops. We return
  NaN, and the loop goes on.
- The GIL is released for a reason that we cannot see: a function further up is either in a parallel
  loop or has `nogil=True`. We raise, and warn first in case the exception is lost.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types

from gevcore.integrations.numba._compat import caller_flags, cgutils

_WARNING = (
    "gevcore is raising a ValueError without the GIL. Inside prange, Numba loses that error and "
    "leaves results unwritten. The error is: %s"
)

_holds_gil = types.ExternalFunction("PyGILState_Check", types.intc())


@extending.intrinsic
def _warn(_: Any, message: Any) -> Any:
    """Issue a RuntimeWarning from any thread. `message` is an ASCII string constant."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        api = context.get_python_api(builder)
        kind = ir.FunctionType(cgutils.int32_t, [api.pyobj, api.py_ssize_t, api.cstring], True)
        warn = cgutils.get_or_insert_function(builder.module, kind, "PyErr_WarnFormat")
        template = context.insert_const_string(builder.module, _WARNING)
        text = cgutils.create_struct_proxy(types.unicode_type)(context, builder, args[0]).data
        state, category = api.gil_ensure(), api.get_c_object("PyExc_RuntimeWarning")
        failed = builder.call(warn, [category, api.py_ssize_t(1), template, text])
        # A filter may turn the warning into an exception, which would be lost too, so print that.
        with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, failed)):
            api.err_write_unraisable(api.get_null_object())
        api.gil_release(state)
        return context.get_dummy_value()

    return types.none(types.unicode_type), generate


def is_caller_parallel() -> bool:
    """Whether the function being compiled releases the GIL in parallel loops, and only there."""
    flags = caller_flags()
    return bool(flags and flags.auto_parallel.enabled and not flags.release_gil)


@extending.register_jitable
def refuse(message: str, parallel: bool) -> None:
    """Raise ValueError, except in a parallel loop, where the caller must go on to return NaN.

    `parallel` is what `is_caller_parallel` gave when the user's call was compiled.
    """
    if not _holds_gil():
        if parallel:
            return
        _warn(message)
    raise ValueError(message)


@extending.register_jitable
def set_to_nan(array: Any) -> Any:
    """Fill the array with NaN and return it. None is returned as it is."""
    if array is not None:
        for index in np.ndindex(array.shape):
            array[index] = np.nan
    return array
