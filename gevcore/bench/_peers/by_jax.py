"""JAX's peers, under `jit`.

XLA compiles them to vector code, except that JAX 0.10 takes each float64 logarithm from the C
library's scalar function. Reusing the outputs through `donate_argnums` was no faster.
"""

import os
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

from gevcore.bench._peers.peer import Call, Peer, in_one_dtype, positive_order


@cache
def load() -> Any:
    """JAX, set to use one CPU thread and to keep float64. Call it before JAX computes anything."""
    # XLA takes the size of its pool of threads from this variable.
    os.environ["PJRT_NPROC"] = "1"
    jax = import_module("jax")
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_enable_x64", True)
    # Otherwise each call is handed to a second thread, which is slower when we wait for it.
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    return jax


@cache
def jitted(formula: Callable[..., Any]) -> Any:
    return load().jit(partial(formula, load()))


def prepare(formula: Callable[..., Any], *args: Any) -> Call:
    function, arrays = jitted(formula), load().device_put(in_one_dtype(*args))

    def call() -> Any:
        outputs = function(*arrays)
        # One computation writes all the outputs. jax.block_until_ready would take longer.
        outputs[0].block_until_ready()
        return outputs

    return call


def logistic_loss_gradient(jax: Any, theta: Any, y: Any) -> tuple[Any, Any]:
    """The loss and the gradient share one exponential."""
    xp = jax.numpy
    e = xp.exp(-abs(theta))
    return xp.log1p(e) + theta * ((theta > 0) - y), xp.where(theta > 0, 1, e) / (1 + e) - y


def logistic_gradient_hessian(jax: Any, theta: Any, y: Any) -> tuple[Any, Any]:
    p = jax.nn.sigmoid(theta)
    return p - y, p * (1 - p)


def gamma_q(jax: Any, a: Any, x: Any) -> tuple[Any]:
    return (jax.scipy.special.gammaincc(a, x),)


def gamma_upper(jax: Any, a: Any, x: Any) -> tuple[Any]:
    return (jax.scipy.special.gammaincc(a, x) * jax.numpy.exp(jax.lax.lgamma(a)),)


def gumbel_variate(xp: Any, theta: Any, xi: Any) -> Any:
    """u = log(1 + xi theta)/xi, which is infinite outside the support."""
    return xp.where(xi == 0, theta, xp.log1p(xp.maximum(xi * theta, -1)) / xi)


def cdf(jax: Any, theta: Any, xi: Any) -> tuple[Any]:
    xp = jax.numpy
    return (xp.exp(-xp.exp(-gumbel_variate(xp, theta, xi))),)


def logpdf(jax: Any, theta: Any, xi: Any) -> tuple[Any]:
    """The textbook formula, which holds inside the support."""
    u = gumbel_variate(jax.numpy, theta, xi)
    return (-(1 + xi) * u - jax.numpy.exp(-u),)


def peer(formula: Callable[..., Any], name: str, **options: Any) -> Peer:
    return Peer(formula.__name__, name, "vector", partial(prepare, formula), **options)


PEERS = [
    peer(logistic_loss_gradient, "JAX logistic"),
    peer(logistic_gradient_hessian, "JAX logistic"),
    peer(gamma_q, "JAX gammaincc", slow=True),
    peer(gamma_upper, "JAX gammaincc", accepts=positive_order, slow=True),
    peer(cdf, "JAX formula"),
    peer(logpdf, "JAX formula"),
]
