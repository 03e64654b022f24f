"""A call that JAX cannot take apart, so that the rules within it outlive partial evaluation.

Reverse mode through `lax.scan` replaces a `custom_jvp` in the loop by its body. The next derivative
would then be that of the formula's own operations, which is NaN at a seam, and 0 through a plan.
"""

# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any

import jax
from jax.extend.core import ClosedJaxpr, Primitive, jaxpr_as_fun
from jax.interpreters import ad, batching, mlir


def opaque(function: Callable[..., list[jax.Array]], *arguments: Any) -> Any:
    """function(*arguments), where the function closes over no tracer."""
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
