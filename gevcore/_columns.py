"""Evaluates a loss whose shape differs along the last axis, with a plan for each place."""

from collections.abc import Sequence

import numpy as np

from gevcore._inputs import Array, bad_value_error
from gevcore._native._plan import TASK_SIZE, Plan, evaluate_columns
from gevcore._threads import run_tasks


def _clean(array: Array, floating: bool) -> Array:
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
    """Fill contiguous outputs, from the one numbered `first`. No float is narrower than float32."""
    inputs = _clean(theta, True), _clean(y, False), None if weight is None else _clean(weight, True)
    arrays, width = (*inputs, *outputs), len(plans)
    # Whole blocks of the kernels' 256 rows.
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
