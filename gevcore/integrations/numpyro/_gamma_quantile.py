"""The quantile of the truncated gamma law, and its derivatives.

Let T be a tail of the integral, upper or lower. The quantile x at q solves

    T(rate x) = (1 - q) T(rate low) + q T(rate high).

The right side adds positive terms, so it is accurate however narrow the interval. T is the smaller
of P and Q, or gamma_upper at an order that is not positive, and gevcore has the inverse of each.
Where the right side is out of range, Newton's method solves the equation's logarithm instead.
"""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from gevcore.integrations.jax import special

from ._gamma_law import Law

_MOST_STEPS = 32


def _by_inverses(a: Array, x0: Array, x1: Array, q: Array) -> tuple[Array, Array, Array]:
    """The solution in units of 1/rate, where it holds, and where T is the lower tail."""

    def target(tail: Callable[..., Array]) -> Array:
        return (1 - q) * tail(a, x0) + q * tail(a, x1)

    below, above, upper = map(target, (special.gamma_p, special.gamma_q, special.gamma_upper))
    lower = (a > 0) & (below < above)
    level = jnp.where(a > 0, jnp.minimum(below, above), upper)
    # Each inverse returns at once where it is given 0.
    x = jnp.select(
        [lower, a > 0],
        [
            special.gamma_p_inverse(a, jnp.where(lower, level, 0)),
            special.gamma_q_inverse(a, jnp.where((a > 0) & ~lower, level, 0)),
        ],
        special.gamma_upper_inverse(a, jnp.where(a > 0, 0, level)),
    )
    # A term of the sum that underflowed is negligible if the sum is above this bound.
    info = np.finfo(q.dtype)
    return x, (level > info.tiny / info.eps) & (level < jnp.inf), lower


def _by_newton(a: Array, x0: Array, x1: Array, q: Array, lower: Array, wanted: Array) -> Array:
    """log T is concave in log x, so Newton's method in log x converges from any start."""

    def log_tail(x: Array) -> Array:
        shares = [special.log_gamma_p(a, x), special.log_gamma_q(a, x)]
        return jnp.select([lower, a > 0], shares, special.log_gamma_upper(a, x))

    def step(state: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        x, moving, count = state
        level, slope = jax.jvp(log_tail, (x,), (x,))
        change = jnp.where(moving, (target - level) / slope, 0)
        x = jnp.clip(x * jnp.exp(change), x0, x1)
        # The error that is left is about the square of the change.
        return x, (change * change > np.finfo(q.dtype).eps / 64) & (x > 0), count + 1

    target = jnp.logaddexp(jnp.log1p(-q) + log_tail(x0), jnp.log(q) + log_tail(x1))
    start = jnp.broadcast_to(jnp.clip(a, x0, x1), q.shape), wanted, jnp.int32(0)
    return jax.lax.while_loop(lambda s: s[1].any() & (s[2] < _MOST_STEPS), step, start)[0]


@jax.custom_jvp
def quantile(law: Law, q: Array) -> Array:
    """q has the shape of the result."""
    a, x0, x1 = law.a, law.rate * law.low, law.rate * law.high
    x, holds, lower = _by_inverses(a, x0, x1, q)
    left = ~holds & law.is_proper & (q > 0) & (q < 1)
    x = jax.lax.cond(
        left.any(),
        lambda: jnp.where(left, _by_newton(a, x0, x1, q, lower, left), x),
        lambda: x,
    )
    x = jnp.clip(x / law.rate, law.low, law.high)
    x = jnp.where(q == 0, law.low, jnp.where(q == 1, law.high, x))
    return jnp.where(law.is_proper & (q >= 0) & (q <= 1), x, jnp.nan)


@quantile.defjvp
def _implicit(primals: tuple[Law, Array], tangents: tuple[Law, Array]) -> Any:
    """The change in x that keeps the CDF at q. It is found from the smaller of the two tails."""
    (law, q), (change, q_change) = primals, tangents
    x, upper = quantile(law, q), q > 0.5
    at_low, at_high = x == law.low, x == law.high

    def log_tail(law: Law) -> Array:
        inside = ~(at_low | at_high)
        low, high = jnp.where(inside & upper, x, law.low), jnp.where(inside & ~upper, x, law.high)
        return law.log_share(low, high)

    level, level_change = jax.jvp(log_tail, (law,), (change,))
    ordinary = (x > 0) & (x < jnp.inf)
    log_density = law.log_density(jnp.where(ordinary, x, law.peak))
    tail_over_density = jnp.exp(jnp.where(at_low | at_high, 0, level - log_density))
    moved = jnp.where(upper, 1, -1) * tail_over_density * level_change
    moved = jnp.where(at_low, change.low, jnp.where(at_high, change.high, moved))
    # The bound keeps a change of 0 in q from meeting an infinite factor.
    inverse_density = jnp.exp(jnp.minimum(-log_density, 0.999 * np.log(np.finfo(x.dtype).max)))
    return x, moved + jnp.where(ordinary, inverse_density, 0) * q_change
