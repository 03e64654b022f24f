"""Turns arguments into JAX arrays that the formulas can combine."""

from typing import Any

import jax
import jax.numpy as jnp


def as_real(name: str, values: Any) -> jax.Array:
    """An array of bools, integers, float32 or float64."""
    array = jnp.asarray(values)
    if jnp.iscomplexobj(array):
        raise TypeError(f"{name} is complex ({array.dtype}); pass {name}.real if that is meant")
    narrow = jnp.issubdtype(array.dtype, jnp.floating) and array.dtype.itemsize < 4
    return array.astype(jnp.float32) if narrow else array


def as_float(name: str, values: Any) -> jax.Array:
    array = as_real(name, values)
    return array if jnp.issubdtype(array.dtype, jnp.floating) else array.astype(float)


def _typed_sharding(array: jax.Array) -> Any:
    """In a JAX without `typeof`, an array's type has no sharding."""
    return jax.typeof(array).sharding if hasattr(jax, "typeof") else None


def broadcast(*arrays: jax.Array) -> list[jax.Array]:
    """In the shape and the sharding of their sum, which jnp.broadcast_arrays does not give."""
    if len({(array.shape, _typed_sharding(array)) for array in arrays}) == 1:
        return list(arrays)
    shape = jnp.broadcast_shapes(*(array.shape for array in arrays))
    nothing = sum((jnp.zeros_like(array, bool) for array in arrays), jnp.zeros(shape, bool))
    return [jnp.where(nothing, jnp.zeros((), array.dtype), array) for array in arrays]
