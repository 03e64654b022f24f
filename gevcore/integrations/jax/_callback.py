"""Calls NumPy code from a JAX program.

JAX rounds a callback's float64 arrays to float32 unless x64 is enabled in the thread that runs the
callback, and a `with jax.enable_x64()` block does not affect other threads. So arrays are passed in
both directions as raw 32-bit words.
"""

# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any

import jax
import numpy as np
from jax.lax import bitcast_convert_type


def on_host(
    function: Callable[..., list[Any]], count: int, shape: tuple[int, ...], dtype: Any, *arrays: Any
) -> list[jax.Array]:
    """Call a NumPy function of float arrays, which returns `count` arrays of this shape and dtype.

    Under vmap, every argument and result has an extra first axis.
    """
    dtypes, wide = [array.dtype for array in arrays], dtype.itemsize == 8

    def call(*words: Any) -> list[Any]:
        floats = (
            np.asarray(each, order="C").view(kind).reshape(each.shape[: each.ndim - (kind == "f8")])
            for each, kind in zip(words, dtypes, strict=True)
        )
        results = [np.asarray(result, dtype, order="C") for result in function(*floats)]
        return [(result[..., None] if wide else result).view(np.uint32) for result in results]

    results = jax.pure_callback(
        call,
        [jax.ShapeDtypeStruct((*shape, 2) if wide else shape, np.uint32)] * count,
        *(bitcast_convert_type(array, np.uint32) for array in arrays),
        vmap_method="expand_dims",
    )
    return [bitcast_convert_type(result, dtype) for result in results]
