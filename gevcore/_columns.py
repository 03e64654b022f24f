"""Evaluates a loss that has its own shape xi, and so its own plan, in each column.

The columns are the indices of the last axis. The PyTorch integration calls this module.
"""

from collections.abc import Sequence

import numpy as np

from gevcore._inputs import Array, bad_value_error
from gevcore._native._plan import TASK_SIZE, Plan, evaluate_columns
from gevcore._threads import run_tasks


def _clean(array: Array, floating: bool) -> Array:
    """A contiguous array of a type that the kernels read. With `floating`, it holds floats."""
    readable = array.dtype.kind == "f" or not (floating or array.itemsize == 2)
    return np.ascontiguousarray(array, None if readable else np.float64)


def evaluate(
    plans: tuple[Plan, ...],
    first: int,
    theta: Array,
    y: Array,
    weight: Array | None,
    outputs: Sequence[Array],
    threads: int,
) -> None:
    """Fill the contiguous `outputs`, starting with number `first`: 0 value, 1 gradient, 2 Hessian.

    Every floating-point array must be float32 or float64.
    """
    inputs = _clean(theta, True), _clean(y, False), None if weight is None else _clean(weight, True)
    arrays, width = (*inputs, *outputs), len(plans)
    # Each task gets a multiple of 256 rows, which is the kernels' block size.
    rows = 256 * max(TASK_SIZE // (256 * width), 1)

    def evaluate_task(task: int) -> bool:
        part = slice(task * rows, (task + 1) * rows)
        pieces = [None if array is None else array.reshape(-1, width)[part] for array in arrays]
        return evaluate_columns(plans, first, *pieces)

    if threads == 1:
        good = evaluate_columns(plans, first, *arrays)
    else:
        good = all(run_tasks(evaluate_task, -(-theta.size // (rows * width)), threads))
    if not good:
        raise bad_value_error({"y": y} if weight is None else {"y": y, "sample_weight": weight})
