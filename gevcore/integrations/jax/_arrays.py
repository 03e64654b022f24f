"""Turns arguments into JAX arrays that the formulas can combine."""

from typing import Any

import jax
import jax.numpy as jnp


def as_real(name: str, values: Any) -> jax.Array:
    """The values as a real array, with half precision widened to float32."""
    array = jnp.asarray(values)
    if jnp.iscomplexobj(array):
        raise TypeError(f"{name} is complex ({array.dtype}); pass {name}.real if that is meant")
    narrow = jnp.issubdtype(array.dtype, jnp.floating) and array.dtype.itemsize < 4
    return array.astype(jnp.float32) if narrow else array


def as_float(name: str, values: Any) -> jax.Array:
    array = as_real(name, values)
    return array if jnp.issubdtype(array.dtype, jnp.floating) else array.astype(float)


def _typed_sharding(array: jax.Array) -> Any:
    """The sharding in the array's type, or None in a JAX so old that types have none."""
    return jax.typeof(array).sharding if hasattr(jax, "typeof") else None


def broadcast(*arrays: jax.Array) -> list[jax.Array]:
    """Give the arrays the shape and sharding of their sum. jnp.broadcast_arrays sets only shape."""
    if len({(array.shape, _typed_sharding(array)) for array in arrays}) == 1:
        return list(arrays)
    shape = jnp.broadcast_shapes(*(array.shape for array in arrays))
    nothing = sum((jnp.zeros_like(array, bool) for array in arrays), jnp.zeros(shape, bool))
    return [jnp.where(nothing, jnp.zeros((), array.dtype), array) for array in arrays]
