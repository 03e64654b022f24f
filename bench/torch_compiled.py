"""The logistic loss under `torch.compile` as a peer, if PyTorch is installed."""

from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

from gevcore.bench._peers import by_torch
from gevcore.bench._peers.peer import Call, Peer


def logistic_loss_gradient(theta: Any, y: Any) -> tuple[Any, Any]:
    """The loss and the gradient share one exponential."""
    e, negative = (-theta.abs()).exp(), theta <= 0
    return e.log1p() + theta * (-y).where(negative, 1 - y), e.where(negative, 1) / (1 + e) - y


def logistic_gradient_hessian(theta: Any, y: Any) -> tuple[Any, Any]:
    p = theta.sigmoid()
    return p - y, p * (1 - p)


@cache
def compiled(formula: Callable[..., Any]) -> Callable[..., Any]:
    # Compiling in this process leaves no workers behind to disturb the timing.
    options = {"compile_threads": 1}
    return by_torch.load().compile(formula, fullgraph=True, dynamic=False, options=options)


def prepare(formula: Callable[..., Any], *args: Any) -> Call:
    return partial(compiled(formula), *by_torch.tensors(*args))


def peers() -> list[Peer]:
    formulas = (logistic_loss_gradient, logistic_gradient_hessian) if find_spec("torch") else ()
    return [
        Peer(f.__name__, "torch.compile logistic", "vector", partial(prepare, f)) for f in formulas
    ]
