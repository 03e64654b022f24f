"""The namespace `xp` that the array form uses in JAX."""

from types import SimpleNamespace

import jax
import jax.numpy as jnp

from gevcore._formulas.link import polynomial


def log1p(x: jax.Array) -> jax.Array:
    """log(1 + x). In float64 on the CPU, XLA's log1p is off by over 100 eps near x = -0.41."""
    if x.dtype == jnp.float32:
        return jnp.log1p(x)
    # log(1 + x) = 2 atanh(s) (DLMF 4.6.4), with |s| < 0.25. Since 2 s = x - s x, the rounding
    # error of s affects only a small correction to x. Beyond that range the logarithm is about 1/2
    # or more in size, so it loses less than 1 eps to the rounding of 1 + x.
    s = x / (2 + x)
    tail = s * s * polynomial(s * s, [2 / k for k in range(3, 27, 2)])
    return jnp.where((x > -0.39) & (x < 0.65), x + s * (tail - x), jnp.log(1 + x))


OPERATIONS = SimpleNamespace(
    clip=jnp.clip, exp=jnp.exp, expm1=jnp.expm1, log=jnp.log, log1p=log1p, where=jnp.where
)
