"""Checks that sharded arrays stay sharded. test_jax_ffi.py runs it with four CPU devices."""

import math
import re

import jax
import numpy as np
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

from gevcore.integrations import jax as gj
from gevcore.integrations.jax._compat import CAN_SPLIT

X = np.linspace(0.1, 2, 512 * 4, dtype=np.float32).reshape(512, 4)
XI, SCALE = np.linspace(-0.2, 0.4, 4), np.float32(0.25)
DEVICES = np.reshape(jax.devices(), (2, 2))


def terms(x, scale, special=True):
    labels = np.arange(x.size).reshape(x.shape) % 4 == 0
    total = gj.fenchel_young_loss(x, labels, 0.25) + gj.canonical_loss(x, x > 1, XI)
    total += gj.fenchel_young_loss(x, *jax.lax.stop_gradient((x / 2, scale))) + gj.gev.sf(x, XI)
    fixed = jax.lax.stop_gradient(x / 4)
    total += gj.log_loss(x, fixed, 0.25, pos_weight=3.0) + gj.canonical_loss(x, True, fixed)
    if special:
        total += gj.special.gamma_q(scale, x) + jax.vmap(gj.special.gamma_p, (None, 0))(XI + 1, x)
    return total


def with_gradients(function):
    return jax.jit(jax.value_and_grad(lambda *x: function(*x).sum(), (0, 1)))


def check(function, mesh, spec, special=True):
    """`function` must give the results of `terms`, from kernels that see only their own shards."""
    x = jax.device_put(X, NamedSharding(mesh, spec))
    compiled = with_gradients(function).lower(x, SCALE).compile()
    text, results = compiled.as_text(), compiled(x, SCALE)
    moves = re.findall(r".* (?:all-gather|all-to-all|collective-permute)\(.*|.*_callback.*", text)
    assert not moves, moves
    shapes = re.findall(r'= \(?f32\[([\d,]*)\].*custom_call_target="gevcore"', text)
    assert len(shapes) >= 6 * special
    assert all(math.prod(map(int, shape.split(","))) == X.size // 4 for shape in shapes), shapes
    assert results[1][0].sharding.is_equivalent_to(x.sharding, 2)
    for found, expected in zip(jax.tree.leaves(results), EXPECTED[special], strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-5)


def automatic():
    # An old JAX cannot divide a call of a kernel, and `special` has no other form.
    mesh = Mesh(DEVICES, ("d", "e"))
    check(lambda *x: terms(*x, CAN_SPLIT), mesh, P("d", "e"), CAN_SPLIT)


def explicit():
    if hasattr(jax, "set_mesh"):
        mesh = Mesh(DEVICES, ("d", "e"), axis_types=(jax.sharding.AxisType.Explicit,) * 2)
        with jax.set_mesh(mesh):
            check(terms, mesh, P(("d", "e")))


def shard_map():
    mesh, spec = Mesh(DEVICES, ("d", "e")), P(("d", "e"))
    if hasattr(jax, "shard_map"):
        mapped = jax.shard_map
    else:
        from jax.experimental.shard_map import shard_map as mapped
    check(mapped(terms, mesh=mesh, in_specs=(spec, P()), out_specs=spec), mesh, spec)


def mixed():
    """shard_map over one axis, with the other left to XLA."""
    if hasattr(jax, "shard_map"):
        mesh, specs = Mesh(DEVICES, ("d", "e")), {"in_specs": (P("d"), P()), "out_specs": P("d")}
        mapped = jax.shard_map(terms, mesh=mesh, axis_names={"d"}, **specs)
        check(mapped, mesh, P("d", "e"))


EXPECTED = {
    special: jax.device_get(
        jax.tree.leaves(with_gradients(lambda *x, special=special: terms(*x, special))(X, SCALE))
    )
    for special in {True, CAN_SPLIT}
}
for way in (automatic, explicit, shard_map, mixed):
    way()
