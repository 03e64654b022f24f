"""The catalogue's functions: traced where they have an array form, and else by a callback."""

# mypy: disable-error-code="no-untyped-call"

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from gevcore._formulas import rules

from ._arrays import as_real, broadcast
from ._autodiff import differentiable
from ._operations import OPERATIONS


def _by_kernels(name: str, wanted: tuple[str, ...], *arrays: Any) -> list[Any]:
    return rules.by_kernels(name, wanted, *map(np.asarray, arrays))


@differentiable
def _partials(call: tuple[str], wanted: tuple[str, ...], *arrays: jax.Array) -> list[jax.Array]:
    [name], dtype = call, arrays[0].dtype
    if name in rules.ARRAY_FORMS:
        return rules.by_array_form(
            OPERATIONS, name, 8 * dtype.itemsize, wanted, *broadcast(*arrays)
        )
    shape = jnp.broadcast_shapes(*(array.shape for array in arrays))
    # Under vmap each gets a new first axis, so they need the same number.
    aligned = [array[(None,) * (len(shape) - array.ndim)] for array in arrays]
    results = jax.pure_callback(
        partial(_by_kernels, name, wanted),
        [jax.ShapeDtypeStruct(shape, dtype)] * len(wanted),
        *aligned,
        vmap_method="expand_dims",
    )
    return [broadcast(result, *arrays)[0] for result in results]


def evaluate(name: str, *arguments: Any) -> jax.Array:
    arrays = list(map(as_real, rules.ROWS[name].arguments, arguments))
    dtype = jnp.result_type(*arrays, float)
    return _partials((name,), ("",), *(array.astype(dtype) for array in arrays))[0]
