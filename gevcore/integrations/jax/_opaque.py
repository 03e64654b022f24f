"""A primitive that hides a call from JAX's partial evaluation, to protect its derivative rules.

Reverse mode through `lax.scan` replaces each `custom_jvp` in the loop by its body, and forgets the
rule. A second derivative would then differentiate the formula's own operations. That gives NaN
where the formula switches between methods, and 0 for xi, which it reads from a table of constants.
"""

# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any

import jax
from jax.extend.core import ClosedJaxpr, Primitive, jaxpr_as_fun
from jax.interpreters import ad, batching, mlir


def opaque(function: Callable[..., list[jax.Array]], *arguments: Any) -> Any:
    """Return function(*arguments). The function must not close over a tracer."""
    return _primitive.bind(*jax.tree.leaves(arguments), body=jax.make_jaxpr(function)(*arguments))


def _call(*arrays: Any, body: ClosedJaxpr) -> Any:
    return jaxpr_as_fun(body)(*arrays)


def _jvp(primals: Any, tangents: Any, *, body: ClosedJaxpr) -> Any:
    varying = {k: tangent for k, tangent in enumerate(tangents) if not isinstance(tangent, ad.Zero)}

    def along(moved: dict[int, Any]) -> Any:
        return _call(*(moved.get(k, primal) for k, primal in enumerate(primals)), body=body)

    return jax.jvp(along, [{k: primals[k] for k in varying}], [varying])


def _batched(arrays: Any, axes: Any, *, body: ClosedJaxpr) -> Any:
    results = opaque(jax.vmap(jaxpr_as_fun(body), tuple(axes)), *arrays)
    return results, [0] * len(results)


_primitive = Primitive("gevcore_opaque")
_primitive.multiple_results = True
_primitive.def_impl(_call)
_primitive.def_abstract_eval(lambda *types, body: body.out_avals)
mlir.register_lowering(_primitive, mlir.lower_fun(_call, multiple_results=True))
ad.primitive_jvps[_primitive] = _jvp
batching.primitive_batchers[_primitive] = _batched
