"""JAX's operations, as the array form calls them."""

from types import SimpleNamespace

import jax
import jax.numpy as jnp

from gevcore._formulas.link import polynomial


def log1p(x: jax.Array) -> jax.Array:
    """XLA's own is off by over 100 eps near x = -0.41, in float64 on the CPU."""
    if x.dtype == jnp.float32:
        return jnp.log1p(x)
    # log(1 + x) = 2 atanh(s) (DLMF 4.6.4), with |s| < 0.18. Since 2 s = x - s x, the rounding of
    # s touches only a correction.
    s = x / (2 + x)
    tail = s * s * polynomial(s * s, [2 / k for k in range(3, 25, 2)])
    return jnp.where((x > -0.3) & (x < 0.42), x + s * (tail - x), jnp.log(1 + x))


OPERATIONS = SimpleNamespace(
    clip=jnp.clip, exp=jnp.exp, expm1=jnp.expm1, log=jnp.log, log1p=log1p, where=jnp.where
)
