"""The losses and the CDF, traced from the plan of one shape or from a table of several."""

# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.custom_derivatives import SymbolicZero

from gevcore._formulas.curves import CDF, checked_shape, core_loss, core_plans
from gevcore._formulas.losses import derivatives, rebalanced
from gevcore._formulas.plans import column_of, plan_from, plan_of, table_of

from ._arrays import as_real, broadcast
from ._autodiff import differentiable
from ._operations import OPERATIONS


def _working_dtype(theta: jax.Array, y: jax.Array | None) -> Any:
    # Rounding a float64 label would spoil 1 - y.
    return theta.dtype if y is None else jnp.promote_types(theta.dtype, y.dtype)


def _if_any(like: Any, mask: jax.Array, compute: Callable[[], jax.Array]) -> Any:
    """A branch on the CPU. Elsewhere memory sets the pace, and a branch would split the kernel."""

    def work() -> jax.Array:
        return broadcast(compute(), like)[0]

    def branch() -> Any:
        return jax.lax.cond(mask.any(), work, lambda: jnp.zeros_like(like))

    return jax.lax.platform_dependent(cpu=branch, default=work)


@differentiable
def _partials(call: tuple[str, Any], wanted: tuple[str, ...], *arrays: Any) -> list[jax.Array]:
    """`call` has the kind and the shape, or None if there is a table of plans."""
    (kind, xi), (theta, _, y, weight, table) = call, arrays
    dtype = _working_dtype(theta, y)
    bits, soft = 8 * dtype.itemsize, y is not None and jnp.issubdtype(y.dtype, jnp.floating)
    if table is not None and table.shape[1:] == theta.shape:
        # Arrays of one shape must have one sharding.
        table = [broadcast(row, theta)[0] for row in table]
    plan = plan_of(kind, xi, bits) if table is None else plan_from(kind, bits, table)
    inputs = [None if array is None else array.astype(dtype) for array in (theta, y, weight)]
    results = derivatives(
        OPERATIONS,
        kind,
        plan,
        bits,
        wanted,
        *inputs,
        may_be_soft=soft,
        if_any=partial(_if_any, inputs[0]),
    )
    return [jnp.asarray(result, theta.dtype) for result in results]


@jax.custom_jvp
def _constant(labels: jax.Array) -> jax.Array:
    return labels


@partial(_constant.defjvp, symbolic_zeros=True)
def _refuse(primals: Any, tangents: Any) -> Any:
    if isinstance(tangents[0], SymbolicZero):
        return primals[0], tangents[0]
    raise ValueError(
        "the GEV losses have no derivative in the labels or pos_weight; "
        "pass them through jax.lax.stop_gradient"
    )


def _table_of_any(kind: str, bits: int, shapes: Any) -> Any:
    """A traced shape cannot raise an error, so one out of range counts as NaN."""

    def usable(xi: float) -> float:
        try:
            return core_loss(kind, xi).xi
        except ValueError:
            return np.nan

    shapes = np.asarray(shapes, np.float64)
    usable_shapes = np.reshape(list(map(usable, shapes.ravel().tolist())), shapes.shape)
    return np.moveaxis(table_of(kind, usable_shapes, bits), 0, -1)


def _table(kind: str, xi: Any, dtype: Any) -> Any:
    bits = 8 * dtype.itemsize
    if not any(isinstance(leaf, jax.core.Tracer) for leaf in jax.tree.leaves(xi)):
        # From xi as it was given, which JAX might have rounded to float32.
        shapes = np.asarray(xi, np.float64)
        core_plans(kind, shapes)
        return table_of(kind, shapes, bits)
    traced = jax.lax.stop_gradient(jnp.asarray(xi))
    result = jax.ShapeDtypeStruct((*traced.shape, column_of(kind, 0.0, bits).size), dtype)
    table = jax.pure_callback(
        partial(_table_of_any, kind, bits), result, traced, vmap_method="expand_dims"
    )
    return jnp.moveaxis(table, -1, 0)


def is_array(xi: Any) -> bool:
    return isinstance(xi, jax.Array | list | tuple) or np.ndim(xi) > 0


def evaluate(
    kind: str, xi: Any, logits: Any, labels: Any = None, pos_weight: Any = None
) -> jax.Array:
    theta, y, weight, shapes = as_real("logits", logits), None, None, None
    if not jnp.issubdtype(theta.dtype, jnp.floating):
        theta = theta.astype(float)
    if is_array(xi):
        shapes = as_real("xi", xi)
        theta = broadcast(theta, shapes)[0]
    if kind != CDF:
        theta, y = broadcast(theta, _constant(as_real("labels", labels)))
    dtype = _working_dtype(theta, y)
    if y is not None and pos_weight is not None:
        theta, y, factor = broadcast(theta, y, _constant(as_real("pos_weight", pos_weight)))
        soft, weight = rebalanced(jnp, y.astype(dtype), factor.astype(dtype))
        y = soft if jnp.issubdtype(y.dtype, jnp.floating) else y
    xi, table = (
        (checked_shape(kind, xi), None) if shapes is None else (None, _table(kind, xi, dtype))
    )
    return _partials((kind, xi), ("",), theta, shapes, y, weight, table)[0]
