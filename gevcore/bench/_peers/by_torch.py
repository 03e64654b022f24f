"""PyTorch's peers, on the CPU and without autograd.

`torch.compile` needs a C++ compiler, so only `python -m bench.peers`, in a clone, times it.
"""

from functools import cache, partial
from typing import Any

import numpy as np

from gevcore._inputs import Array
from gevcore.bench._peers.peer import Call, Peer, in_one_dtype, positive_order


@cache
def load() -> Any:
    """PyTorch, set to use one thread."""
    import torch

    torch.set_num_threads(1)
    return torch


def tensors(*args: Any) -> list[Any]:
    return [load().tensor(array) for array in in_one_dtype(*args)]


def logistic_loss_gradient(scores: Array, labels: Array) -> Call:
    """By `softplus`, which is faster than `binary_cross_entropy_with_logits`."""
    softplus, sigmoid = load().nn.functional.softplus, load().sigmoid
    theta, y, loss, gradient = tensors(scores, labels, scores, scores)
    return lambda: (
        # Above its threshold softplus returns theta. The default of 20 suits only float32.
        softplus(theta, threshold=40, out=loss).addcmul_(theta, y, value=-1),
        sigmoid(theta, out=gradient).sub_(y),
    )


def logistic_gradient_hessian(scores: Array, labels: Array) -> Call:
    torch = load()
    theta, y, gradient, p = tensors(scores, labels, scores, scores)

    def call() -> tuple[Any, Any]:
        torch.sigmoid(theta, out=p)
        return torch.sub(p, y, out=gradient), p.addcmul_(p, p, value=-1)

    return call


def gamma_q(a: Any, x: Any) -> Call:
    *args, out = tensors(a, x, np.empty_like(a + x))
    return partial(load().special.gammaincc, *args, out=out)


def gamma_upper(a: Any, x: Any) -> Call:
    q, (order, _) = gamma_q(a, x), tensors(a, x)
    return lambda: q().mul_(order.lgamma().exp_())


PEERS = [
    Peer("logistic_loss_gradient", "PyTorch logistic", "vector", logistic_loss_gradient),
    Peer("logistic_gradient_hessian", "PyTorch logistic", "vector", logistic_gradient_hessian),
    # PyTorch's vector type calls the scalar function for each of its elements.
    Peer("gamma_q", "PyTorch gammaincc", "scalar", gamma_q, slow=True),
    Peer("gamma_upper", "PyTorch gammaincc", "scalar", gamma_upper, positive_order, slow=True),
]
