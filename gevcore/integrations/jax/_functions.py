"""Evaluates `special` and `gev`: by the array form if there is one, or else by a callback."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp

from gevcore._formulas import on_kernels, rules

from ._arrays import as_real, broadcast
from ._autodiff import differentiable
from ._callback import on_host
from ._operations import OPERATIONS


@differentiable
def _partials(call: tuple[str], wanted: tuple[str, ...], *arrays: jax.Array) -> list[jax.Array]:
    [name], dtype = call, arrays[0].dtype
    if name in rules.ARRAY_FORMS:
        return rules.by_array_form(
            OPERATIONS, name, 8 * dtype.itemsize, wanted, *broadcast(*arrays)
        )
    shape = jnp.broadcast_shapes(*(array.shape for array in arrays))
    # Under vmap each array gets a new first axis, so all must have the same number of axes.
    aligned = [array[(None,) * (len(shape) - array.ndim)] for array in arrays]
    results = on_host(
        partial(on_kernels.by_kernels, name, wanted), len(wanted), shape, dtype, *aligned
    )
    return [broadcast(result, *arrays)[0] for result in results]


def evaluate(name: str, *arguments: Any) -> jax.Array:
    arrays = list(map(as_real, rules.ROWS[name].arguments, arguments))
    dtype = jnp.result_type(*arrays, float)
    return _partials((name,), ("",), *(array.astype(dtype) for array in arrays))[0]
