"""Calls NumPy code from a JAX program, for a device that cannot run the kernels.

JAX rounds a callback's float64 arrays to float32 unless x64 is enabled in the thread that runs the
callback, and a `with jax.enable_x64()` block does not affect other threads. So arrays are passed in
both directions as raw 32-bit words.
"""

# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.lax import bitcast_convert_type


def on_host(function: Callable[..., list[Any]], count: int, *arrays: jax.Array) -> list[jax.Array]:
    """Call a NumPy function of arrays of one float dtype, which returns `count` like their sum."""
    dtype, shapes = arrays[0].dtype, [array.shape for array in arrays]
    shape, wide = jnp.broadcast_shapes(*shapes), dtype.itemsize == 8

    def call(*words: Any) -> list[Any]:
        floats = [np.asarray(each, order="C").view(dtype) for each in words]
        results = function(*(each[..., 0] if wide else each for each in floats))
        results = [np.asarray(result, dtype, order="C") for result in results]
        return [(result[..., None] if wide else result).view(np.uint32) for result in results]

    results = jax.pure_callback(
        call,
        [jax.ShapeDtypeStruct((*shape, 2) if wide else shape, np.uint32)] * count,
        *(bitcast_convert_type(array, np.uint32) for array in arrays),
    )
    return [bitcast_convert_type(result, dtype) for result in results]
