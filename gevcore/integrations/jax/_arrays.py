"""Turns arguments into JAX arrays that the formulas can combine."""

import operator
from functools import reduce
from typing import Any

import jax
import jax.numpy as jnp

from ._compat import typed_sharding


def is_float(array: Any) -> bool:
    return jnp.issubdtype(array.dtype, jnp.floating)


def as_real(name: str, values: Any) -> jax.Array:
    """The values as a real array, with half precision widened to float32."""
    array = jnp.asarray(values)
    if jnp.iscomplexobj(array):
        raise TypeError(f"{name} is complex ({array.dtype}); pass {name}.real if that is meant")
    return array.astype(jnp.float32) if is_float(array) and array.dtype.itemsize < 4 else array


def as_float(name: str, values: Any) -> jax.Array:
    array = as_real(name, values)
    if is_float(array):
        return array
    # astype would make a Python integer strongly typed.
    return array * 1.0 if array.weak_type else array.astype(float)


def broadcast(*arrays: jax.Array) -> list[jax.Array]:
    """Give the arrays the shape and sharding of their sum. jnp.broadcast_arrays sets only shape."""
    if len({(array.shape, typed_sharding(array)) for array in arrays}) == 1:
        return list(arrays)
    shape = jnp.broadcast_shapes(*(array.shape for array in arrays))
    nothing = sum((jnp.zeros_like(array, bool) for array in arrays), jnp.zeros(shape, bool))
    return [jnp.where(nothing, jnp.zeros((), array.dtype), array) for array in arrays]


def result_type(types: Any, dtype: Any) -> Any:
    """The abstract type of a result of this dtype, computed element by element from these types.

    It is weakly typed if their sum would be, as a Python number is.
    """

    def combined(*arrays: jax.Array) -> jax.Array:
        jnp.broadcast_shapes(*(array.shape for array in arrays))  # for its clearer error
        return reduce(operator.or_, (array > array for array in arrays))

    weak = any(each.weak_type for each in types) and all(
        each.weak_type for each in types if is_float(each)
    )
    return jax.make_jaxpr(combined)(*types).out_avals[0].update(dtype=dtype, weak_type=weak)
