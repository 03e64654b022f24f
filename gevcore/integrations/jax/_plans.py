"""Makes a loss's plan inside a program, for a traced xi. It follows src_cython/losses/plan.pxi."""

# mypy: disable-error-code="no-untyped-call"

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from gevcore._formulas.curves import LOSSES
from gevcore._formulas.link import polynomial, shape_of
from gevcore._formulas.plans import Plan, plan_of
from gevcore._native._xla import plan_table


def in_range(kind: str, xi: jax.Array) -> jax.Array:
    least, _, _, relation, greatest = LOSSES[kind].shapes.split()
    below = xi < float(greatest) if relation == "<" else xi <= float(greatest)
    return (xi >= float(least)) & below


def _by_piece(xi: jax.Array, entries: Any) -> jax.Array:
    """The entry for xi in [-2, -1), [-1, 0) or [0, 1)."""
    low, middle, high = np.asarray(entries, xi.dtype)
    return jnp.where(xi >= 0, high, jnp.where(xi >= -1, middle, low))


def _centred_constants(kind: str, xi: jax.Array, bits: int) -> Plan:
    example, (crossovers, table) = plan_of(kind, 0.0, bits), plan_table(bits)
    terms, degree = len(example["series"]), len(example["denominator"]) - 1
    by_power = np.reshape(table, (3, -1, terms + 2 * degree)).swapaxes(0, 1)
    x = xi[..., None]
    columns = polynomial(x - _by_piece(x, [-1.5, -0.5, 0.5]), [_by_piece(x, k) for k in by_power])
    # The barrier stops a compiler from repeating the polynomials for every score.
    constant, *rest = jnp.moveaxis(jax.lax.optimization_barrier(columns), -1, 0)
    inverse_gap = 1 / (1 - xi)
    return {
        # The edge must not round to a score inside the support.
        "edge": -(1 + float(jnp.finfo(xi.dtype).eps)) / xi,
        "full_entropy": inverse_gap - constant,
        "crossover": _by_piece(xi, crossovers),
        "constant": constant,
        "series": tuple(rest[:terms]),
        "denominator": (*rest[terms : terms + degree], 1.0),
        "numerator": (*rest[terms + degree :], 1.0),
        "gap": 1 - xi,
        "inverse_gap": inverse_gap,
    }


def traced_plan(kind: str, xi: jax.Array, dtype: Any) -> Plan:
    """A plan of arrays of this dtype. It is meaningless for a shape that is out of range."""
    xi, bits = xi.astype(jnp.promote_types(xi.dtype, dtype)), 8 * dtype.itemsize
    plan: Plan = shape_of(jnp, xi, bits)._asdict()
    if LOSSES[kind].centred:
        plan |= _centred_constants(kind, xi, bits)
    narrowed: Plan = jax.tree.map(lambda entry: jnp.asarray(entry, dtype), plan)
    return narrowed
