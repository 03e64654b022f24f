"""Evaluates a loss on arrays of any layout, on one thread or many.

Most calls on one thread need only the plan's fast path. For the others, this module cuts the input
into "clean" pieces: C-contiguous, aligned, in native byte order and of a type that the kernels
read. No long array is copied whole; one that is not clean passes through the buffers of NumPy's
iterator. All labels and weights are checked before anything is written.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gevcore._inputs import Array, as_inputs, as_outputs, bad_value_error, result_dtype
from gevcore._native._build import DefaultMode
from gevcore._native._plan import TASK_SIZE, Plan
from gevcore._threads import run_tasks, thread_count

# The length of an iterator's buffers. A thread has one for each array, so at most five.
_BUFFER_SIZE = 8192

# A piece holds the scores, the labels, the weights or None, and then any outputs.
Piece = tuple[Any, ...]


def _label_dtype(y: Array) -> np.dtype[Any]:
    """The type in which the kernels read these labels. They read no type of two bytes."""
    return np.dtype(np.float32) if y.itemsize == 2 else y.dtype.newbyteorder("=")


def _input_dtypes(inputs: dict[str, Array]) -> list[np.dtype[Any]]:
    theta, y, *weights = inputs.values()
    return [result_dtype(theta), _label_dtype(y), *map(result_dtype, weights)]


def _is_column(array: Array) -> bool:
    return array.ndim == 1 and array.strides[0] % array.itemsize == 0


def _for_fast_path(inputs: dict[str, Array]) -> tuple[Array, Array, Array | None]:
    """The scores, labels and weights or None. Short arrays are converted for the fast path."""
    arrays: list[Any] = list(inputs.values())
    if arrays[0].size <= _BUFFER_SIZE:
        order: Any = "F" if arrays[0].flags.fnc else "C"
        with DefaultMode():
            pairs = zip(arrays, _input_dtypes(inputs), strict=True)
            arrays = [np.asarray(array, dtype, order) for array, dtype in pairs]
    return arrays[0], arrays[1], arrays[2] if arrays[2:] else None


class _Pieces:
    """Cuts several arrays of one shape into tasks of TASK_SIZE elements, and those into pieces."""

    def __init__(self, inputs: dict[str, Array], outputs: Sequence[Array] = ()) -> None:
        theta, y, *weights = inputs.values()
        # NumPy 2.2's buffered iterator gives wrong values for some zero-dimensional arrays.
        self.arrays = [np.atleast_1d(np.asarray(array)) for array in (theta, y, *weights, *outputs)]
        self.input_count = len(inputs)
        self.dtypes = [*_input_dtypes(inputs), *map(result_dtype, outputs)]
        self.size = theta.size
        self.tasks = -(-self.size // TASK_SIZE)
        if all(array.flags.f_contiguous for array in self.arrays):
            self.arrays = [array.T for array in self.arrays]
        # The plan reads a column itself. But it cannot always tell that one misses an output.
        self.sliceable = all(
            (array.flags.c_contiguous or (not outputs and _is_column(array)))
            and array.flags.aligned
            and array.dtype == dtype
            for array, dtype in zip(self.arrays, self.dtypes, strict=True)
        )

    def _piece(self, arrays: Sequence[Array]) -> Piece:
        return tuple(arrays) if self.input_count == 3 else (*arrays[:2], None, *arrays[2:])

    def of_task(self, task: int) -> Iterator[Piece]:
        start, stop = task * TASK_SIZE, min((task + 1) * TASK_SIZE, self.size)
        if self.sliceable:
            yield self._piece([array.reshape(-1)[start:stop] for array in self.arrays])
            return
        modes: list[Any] = [
            ["readonly" if k < self.input_count else "writeonly", "contig", "aligned"]
            for k in range(len(self.arrays))
        ]
        with np.nditer(
            self.arrays,
            ["external_loop", "buffered", "ranged", "delay_bufalloc"],
            modes,
            self.dtypes,
            casting="same_kind",
            buffersize=_BUFFER_SIZE,
        ) as iterator:
            iterator.iterrange = (start, stop)  # type: ignore[misc]
            for arrays in iterator:
                yield self._piece(arrays)


def _check(plan: Plan, inputs: dict[str, Array], threads: int) -> tuple[float, bool]:
    """Raise for a bad label or weight. Return the largest weight, and whether any label is soft."""
    pieces = _Pieces(inputs)

    def check_task(task: int) -> tuple[float, bool]:
        found = [plan.check_piece(*piece) for piece in pieces.of_task(task)]
        if any(math.isnan(largest) for largest, _ in found):
            raise bad_value_error(inputs)
        return max(largest for largest, _ in found), any(soft for _, soft in found)

    found = run_tasks(check_task, pieces.tasks, threads)
    return max((largest for largest, _ in found), default=0.0), any(soft for _, soft in found)


def evaluate(
    plan: Plan,
    first: int,
    count: int,
    theta: object,
    y: object,
    sample_weight: object,
    out: object,
    n_threads: int,
) -> Any:
    """Return `count` outputs, starting with number `first`: 0 value, 1 gradient, 2 Hessian."""
    if type(n_threads) is int and n_threads == 1:
        result = plan.try_evaluate(first, count, theta, y, sample_weight, out)
        if result is not None:
            return result
    threads = thread_count(n_threads)
    inputs = as_inputs(theta, y, sample_weight)
    outputs = as_outputs(out, count, inputs)
    target = outputs[0] if count == 1 else tuple(outputs)
    in_one_call = threads == 1 or inputs["theta"].size <= TASK_SIZE
    if not in_one_call or plan.try_evaluate(first, count, *_for_fast_path(inputs), target) is None:
        _, soft = _check(plan, inputs, threads)
        pieces = _Pieces(inputs, outputs)

        def evaluate_task(task: int) -> None:
            for piece in pieces.of_task(task):
                plan.evaluate_piece(first, soft, *piece)

        run_tasks(evaluate_task, pieces.tasks, threads)
    if out is None and outputs[0].ndim == 0:
        outputs = [output[()] for output in outputs]
    return outputs[0] if count == 1 else tuple(outputs)


def mean(plan: Plan, theta: object, y: object, sample_weight: object, n_threads: int) -> float:
    """The weighted mean loss."""
    if type(n_threads) is int and n_threads == 1:
        result = plan.try_mean(theta, y, sample_weight)
        if result is not None:
            return result
    threads = thread_count(n_threads)
    inputs = as_inputs(theta, y, sample_weight)
    if (result := plan.try_mean(*_for_fast_path(inputs))) is not None:
        return result
    largest, soft = _check(plan, inputs, threads)
    if largest == 0:
        cause = "sample_weight is all zero" if inputs["theta"].size else "theta is empty"
        raise ValueError(f"a mean needs some weight, but {cause}; give an example a weight above 0")
    pieces = _Pieces(inputs)

    def scaled_mean(scale: float) -> float:
        def sum_task(task: int) -> list[float]:
            return _fold([plan.sum_piece(scale, soft, *piece) for piece in pieces.of_task(task)])

        loss, _, mass, _ = _fold(run_tasks(sum_task, pieces.tasks, threads))
        return loss / mass

    # A sum of huge losses can overflow although their mean does not. If so, sum them again with the
    # weights scaled down by more than the number of elements.
    with DefaultMode():
        scale = plan.scale_for(largest)
        result = scaled_mean(scale)
        if result == math.inf:
            result = scaled_mean(max(scale / (2 << pieces.size.bit_length()), 5e-324))
    return result


def _fold(sums: list[list[float]]) -> list[float]:
    """Add up rows of four numbers: the high and low words of a loss's sum, then of a weight's.

    The result is one such row, so each total keeps about twice the precision of a float.
    """
    folded = []
    for column in (0, 2):
        words = [word for row in sums for word in row[column : column + 2]]
        rough = sum(words)
        folded += [rough, 0.0]
        if math.isfinite(2 * rough):
            high = math.fsum(words)
            folded[-2:] = high, math.fsum([*words, -high])
    return folded
