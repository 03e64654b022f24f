"""What the benchmark needs to know about another library's function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gevcore._inputs import Array

Call = Callable[[], Any]
# To keep the run short, a slow peer is timed on this many elements at most.
SLOW_SIZE = 1 << 13


@dataclass(frozen=True)
class Peer:
    """Another library's fastest way to compute `job`.

    `job` is the name of one of gevcore's ufuncs, and has its arguments. Or it is one of
    "logistic_loss_gradient" and "logistic_gradient_hessian", of (theta, y), or
    "fenchel_young_loss_gradient", of (theta, xi, y), or "map_task_loss", of (y, scores).

    `code` is "scalar" if the peer works on one element at a time, "vector" if it uses vector
    instructions, and "mixed" if it is a chain of NumPy operations of both kinds.

    `prepare(*args)` returns the call to time. It copies the arguments to the library's own arrays
    and allocates the outputs, so that neither is timed.
    """

    job: str
    name: str
    code: str
    prepare: Callable[..., Call]
    accepts: Callable[..., bool] = lambda *_: True
    slow: bool = False
    # Whether `prepare` takes the keyword `threads`. Every other peer uses one thread.
    threaded: bool = False


def positive_order(a: Any, _: Any) -> bool:
    return bool(np.min(a) > 0)


def in_float64(*args: Any) -> bool:
    return bool(np.result_type(*args) == np.float64)


def in_one_dtype(*args: Any) -> list[Array]:
    """The arguments as arrays, with any Python float rounded to the others' dtype."""
    return [np.asarray(arg, np.result_type(*args)) for arg in args]
