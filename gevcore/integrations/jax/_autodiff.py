"""Gives JAX the analytic derivatives. To differentiate a result, it asks for the next order."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
from jax.custom_derivatives import SymbolicZero

from gevcore._formulas.rules import check, further

from ._opaque import opaque

# A function of (call, wanted, *arrays), which returns an array for each wanted partial derivative.
# `call` is a tuple of the function's name and any other static arguments.
Partials = Callable[..., list[jax.Array]]


def differentiable(partials: Partials) -> Partials:
    """`partials` under jit, with a JVP rule, from which JAX also derives reverse mode."""
    function = jax.custom_jvp(jax.jit(partials, static_argnums=(0, 1)), nondiff_argnums=(0, 1))

    @partial(function.defjvp, symbolic_zeros=True)
    def rule(call: tuple[Any, ...], wanted: tuple[str, ...], primals: Any, tangents: Any) -> Any:
        varying = [
            k for k, tangent in enumerate(tangents) if not isinstance(tangent, SymbolicZero | None)
        ]
        needed = tuple(
            dict.fromkeys([*wanted, *(further(each, k) for each in wanted for k in varying)])
        )
        check(call[0], needed)
        known = dict(zip(needed, opaque(partial(function, call, needed), *primals), strict=True))

        def tangent_of(each: str) -> Any:
            first, *rest = (known[further(each, k)] * tangents[k] for k in varying)
            return sum(rest, first).astype(known[each].dtype)

        return [known[each] for each in wanted], [tangent_of(each) for each in wanted]

    return function
