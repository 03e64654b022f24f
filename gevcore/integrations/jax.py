"""The GEV losses and CDF for JAX, by element, as in Optax.

They are traced from the loss's plan, with no host callback. Each derivative, up to the second,
has a formula of its own. xi is a Python number, and each new value is compiled afresh.
"""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from gevcore._catalogue import Loss
from gevcore._formulas.curves import CDF, LOSSES, VALUE, check_order, checked_shape
from gevcore._formulas.link import polynomial
from gevcore._formulas.losses import derivatives
from gevcore.integrations._host import named, require

require("jax", "jax")

import jax
import jax.numpy as jnp
from jax.custom_derivatives import SymbolicZero
from jax.typing import ArrayLike

__all__ = ["cdf", *(f"{name}_loss" for name in LOSSES)]


def _log1p(x: jax.Array) -> jax.Array:
    """XLA's own is off by over 100 eps near x = -0.41, in float64 on the CPU."""
    if x.dtype == jnp.float32:
        return jnp.log1p(x)
    # log(1 + x) = 2 atanh(s) (DLMF 4.6.4), with |s| < 0.18. Since 2 s = x - s x, the rounding of
    # s touches only a correction.
    s = x / (2 + x)
    tail = s * s * polynomial(s * s, [2 / k for k in range(3, 25, 2)])
    return jnp.where((x > -0.3) & (x < 0.42), x + s * (tail - x), jnp.log(1 + x))


_OPERATIONS = SimpleNamespace(
    clip=jnp.clip, exp=jnp.exp, expm1=jnp.expm1, log=jnp.log, log1p=_log1p, where=jnp.where
)


@partial(jax.custom_jvp, nondiff_argnums=(0, 1, 2))
@partial(jax.jit, static_argnums=(0, 1, 2))
def _derivative(
    kind: str, xi: float, order: int, logits: jax.Array, labels: jax.Array | None
) -> jax.Array:
    check_order(order)
    dtype, may_be_soft = logits.dtype, False
    if labels is not None and jnp.issubdtype(labels.dtype, jnp.floating):
        # Rounding a float64 label would spoil 1 - y.
        dtype, may_be_soft = jnp.promote_types(dtype, labels.dtype), True
    theta, y = logits.astype(dtype), None if labels is None else labels.astype(dtype)
    [result] = derivatives(
        _OPERATIONS, kind, xi, 8 * dtype.itemsize, [order], theta, y, may_be_soft=may_be_soft
    )
    return jnp.asarray(result, logits.dtype)


def _derivative_jvp(kind: str, xi: float, order: int, primals: Any, tangents: Any) -> Any:
    logits_tangent, labels_tangent = tangents
    if not isinstance(labels_tangent, SymbolicZero | None):
        raise ValueError(
            "the GEV losses have no derivative in the labels; pass jax.lax.stop_gradient(labels)"
        )
    slope = _derivative(kind, xi, order + 1, *primals)
    return _derivative(kind, xi, order, *primals), slope * logits_tangent


_derivative.defjvp(_derivative_jvp, symbolic_zeros=True)


def _as_real(name: str, values: Any) -> jax.Array:
    """An array of bools, integers, float32 or float64."""
    array = jnp.asarray(values)
    if jnp.iscomplexobj(array):
        raise TypeError(f"{name} is complex ({array.dtype}); pass {name}.real if that is meant")
    narrow = jnp.issubdtype(array.dtype, jnp.floating) and array.dtype.itemsize < 4
    return array.astype(jnp.float32) if narrow else array


def _evaluate(kind: str, xi: float, logits: ArrayLike, labels: ArrayLike | None) -> jax.Array:
    if isinstance(xi, jax.Array):
        raise TypeError(
            "xi must be a Python number, not a JAX array: it cannot be traced or learned. "
            'Close over it, or use jax.jit(..., static_argnames="xi")'
        )
    xi = checked_shape(kind, xi)
    theta, y = _as_real("logits", logits), None
    if not jnp.issubdtype(theta.dtype, jnp.floating):
        theta = theta.astype(float)
    if kind != CDF:
        y = _as_real("labels", labels)
        theta, y = jnp.broadcast_arrays(theta, y)
    value: jax.Array = _derivative(kind, xi, VALUE, theta, y)
    return value


def cdf(logits: ArrayLike, xi: float) -> jax.Array:
    """F(logits): the probability of a positive, in the place of the sigmoid."""
    return _evaluate(CDF, xi, logits, None)


def _loss_function(row: Loss) -> Callable[..., jax.Array]:
    def loss(logits: ArrayLike, labels: ArrayLike, xi: float) -> jax.Array:
        """Each element's `gevcore.{class_name}`, for {shapes}.

        The arrays broadcast. A label outside [0, 1] gives NaN. Half-precision logits give float32.
        """
        return _evaluate(row.name, xi, logits, labels)

    return named(loss, row)


globals().update({f"{name}_loss": _loss_function(row) for name, row in LOSSES.items()})
# Type checkers cannot follow that.
if TYPE_CHECKING:
    fenchel_young_loss = canonical_loss = log_loss = _loss_function(LOSSES["log"])
