"""The losses and the CDF as JAX operations, for one value of xi or an array of them."""

# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.custom_derivatives import SymbolicZero

from gevcore._formulas.curves import CDF, checked_shape, core_loss, core_plans
from gevcore._formulas.losses import derivatives
from gevcore._formulas.plans import column_of, plan_from, plan_of, table_of

from ._arrays import as_float, as_real, broadcast
from ._autodiff import differentiable
from ._callback import on_host
from ._operations import OPERATIONS


def _working_dtype(theta: jax.Array, y: jax.Array | None) -> Any:
    # A float64 label makes the arithmetic float64, since rounding it could lose 1 - y.
    return theta.dtype if y is None else jnp.promote_types(theta.dtype, y.dtype)


def _if_any(like: Any, mask: jax.Array, compute: Callable[[], jax.Array]) -> Any:
    """compute(), which the CPU skips if no element of the mask is set.

    Other devices always compute it. Memory limits their speed, and a branch would split the fused
    kernel in two.
    """

    def work() -> jax.Array:
        return broadcast(compute(), like)[0]

    def branch() -> Any:
        return jax.lax.cond(mask.any(), work, lambda: jnp.zeros_like(like))

    return jax.lax.platform_dependent(cpu=branch, default=work)


@differentiable
def _partials(call: tuple[str, Any], wanted: tuple[str, ...], *arrays: Any) -> list[jax.Array]:
    """`call` is (kind, xi). For an array of shapes xi is None, and `table` holds their plans."""
    (kind, xi), (theta, _, y, pos_weight, table) = call, arrays
    dtype = _working_dtype(theta, y)
    bits, soft = 8 * dtype.itemsize, y is not None and jnp.issubdtype(y.dtype, jnp.floating)
    if table is not None and table.shape[1:] == theta.shape:
        # JAX requires operands of equal shape to have equal sharding.
        table = [broadcast(row, theta)[0] for row in table]
    plan = plan_of(kind, xi, bits) if table is None else plan_from(kind, bits, table)
    inputs = [
        None if array is None else array.astype(dtype) for array in (theta, y, None, pos_weight)
    ]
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


def _table_of_any(kind: str, bits: int, shapes: Any) -> list[Any]:
    """The table of plans for a traced xi. A callback cannot raise, so a bad shape gives NaN."""

    def usable(xi: float) -> float:
        try:
            return core_loss(kind, xi).xi
        except ValueError:
            return np.nan

    shapes = np.asarray(shapes, np.float64)
    usable_shapes = np.reshape(list(map(usable, shapes.ravel().tolist())), shapes.shape)
    return [np.moveaxis(table_of(kind, usable_shapes, bits), 0, -1)]


def _table(kind: str, xi: Any, dtype: Any) -> Any:
    bits = 8 * dtype.itemsize
    if not any(isinstance(leaf, jax.core.Tracer) for leaf in jax.tree.leaves(xi)):
        # Use xi as the caller gave it, since JAX may round it to float32.
        shapes = np.asarray(xi, np.float64)
        core_plans(kind, shapes)
        return table_of(kind, shapes, bits)
    traced = jax.lax.stop_gradient(jnp.asarray(xi, float))
    shape = *traced.shape, column_of(kind, 0.0, bits).size
    [table] = on_host(partial(_table_of_any, kind, bits), 1, shape, dtype, traced)
    return jnp.moveaxis(table, -1, 0)


def is_array(xi: Any) -> bool:
    return isinstance(xi, jax.Array | list | tuple) or np.ndim(xi) > 0


def evaluate(
    kind: str, xi: Any, logits: Any, labels: Any = None, pos_weight: Any = None
) -> jax.Array:
    theta, y, shapes = as_float("logits", logits), None, None
    if is_array(xi):
        shapes = as_real("xi", xi)
        theta = broadcast(theta, shapes)[0]
    if kind != CDF:
        theta, y = broadcast(theta, _constant(as_real("labels", labels)))
    dtype = _working_dtype(theta, y)
    if y is not None and pos_weight is not None:
        theta, y, pos_weight = broadcast(theta, y, _constant(as_real("pos_weight", pos_weight)))
    xi, table = (
        (checked_shape(kind, xi), None) if shapes is None else (None, _table(kind, xi, dtype))
    )
    return _partials((kind, xi), ("",), theta, shapes, y, pos_weight, table)[0]
