"""What the two distributions share: sampling by the quantile, and a support with infinite ends."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike
from numpyro.distributions import Distribution, constraints
from numpyro.distributions.transforms import Transform, biject_to


def as_floats(*values: ArrayLike) -> list[Array]:
    """The values in the dtype of their sum, which is widened to at least float32."""
    arrays = [jnp.asarray(value) for value in values]
    dtype = jnp.promote_types(jnp.result_type(*arrays, float), jnp.float32)
    return [array.astype(dtype) for array in arrays]


def bits_of(array: Array) -> int:
    return 8 * array.dtype.itemsize


class ByQuantile(Distribution):
    """A distribution that samples by applying `icdf` to uniform draws."""

    def _parameters(self, *others: ArrayLike) -> list[Array]:
        """The parameters and then the other values, all in one dtype."""
        return as_floats(*(getattr(self, name) for name in self.arg_constraints), *others)

    def sample(self, key: Array, sample_shape: tuple[int, ...] = ()) -> Array:
        """Draws from the random `key`, of shape `sample_shape + batch_shape`.

        They are differentiable in the parameters.
        """
        dtype = self._parameters()[0].dtype
        uniform = jax.random.uniform(key, (*sample_shape, *self.batch_shape), dtype)
        # The draws are multiples of eps, and 0 is among them. Move each to the middle of its cell.
        draws: Array = self.icdf(uniform + np.finfo(dtype).eps / 2)
        return draws


class Interval(constraints.interval):
    """An interval whose ends may be infinite, or traced. NumPyro's own map needs finite ends."""

    def __call__(self, x: ArrayLike) -> Array:
        return jnp.greater_equal(x, self.lower_bound) & jnp.less_equal(x, self.upper_bound)

    def feasible_like(self, prototype: ArrayLike) -> Array:
        return jnp.broadcast_to(biject_to(self)(0.0), jnp.shape(prototype))


class Onto(Transform):
    """A rising map from the real line onto an Interval."""

    sign = 1

    def __init__(self, support: Interval) -> None:
        self.support = support

    @property
    def codomain(self) -> Interval:
        return self.support

    def forward_shape(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return jnp.broadcast_shapes(shape, *map(jnp.shape, jax.tree.leaves(self.support)))

    inverse_shape = forward_shape

    def tree_flatten(self) -> Any:
        return (self.support,), (("support",), {})
