"""Measures time and error. Contenders run in turn, so that a noisy machine slows them alike."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from gevcore._inputs import Array

ROUNDS = 5
# A sample repeats the call until it is this long, in seconds.
SHORTEST_SAMPLE = 0.004
# How many leading elements of a result are checked against mpmath.
CHECKED = 100
# Stands for any larger error, since JSON has no infinity.
NO_DIGITS = 1e100


@dataclass(frozen=True)
class Contender:
    """One way to do a job on `size` elements.

    `call` returns an array, a tuple of outputs, or a list of the results of several small calls.
    `exact(i, dtype)` is the accuracy contract's Point for element i of the first output.
    `code` says what kind of code a peer is; see Peer.
    """

    name: str
    call: Callable[[], Any]
    size: int
    exact: Callable[[int, Any], Any] | None = None
    code: str | None = None


@dataclass(frozen=True)
class Case:
    """One job on one input. The first contender is gevcore."""

    kernel: str
    setting: str
    contenders: Sequence[Contender]


def exact(name: str, *args: Any) -> Callable[[int, Any], Any]:
    """A Contender's `exact`, for the quantity of this name at these arguments."""
    return lambda i, dtype: _point(
        name, tuple(float(arg[i] if np.ndim(arg) else arg) for arg in args), dtype
    )


@cache
def _point(name: str, args: tuple[float, ...], dtype: Any) -> Any:
    from gevcore._accuracy.contract import MPMATH, Point

    return Point(MPMATH, name, args, dtype)


def _seconds(call: Callable[[], Any], repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return (time.perf_counter() - start) / repeats


def time_in_turn(contenders: Sequence[Contender], rounds: int = ROUNDS) -> list[list[float]]:
    """For each contender, its ns an element in each round."""
    for contender in contenders:
        contender.call()
    repeats = [1 + int(SHORTEST_SAMPLE / max(_seconds(c.call, 1), 1e-7)) for c in contenders]
    samples = [
        [
            1e9 * _seconds(c.call, count) / c.size
            for c, count in zip(contenders, repeats, strict=True)
        ]
        for _ in range(rounds)
    ]
    return [list(column) for column in zip(*samples, strict=True)]


def median_ratio(numerators: Sequence[float], denominators: Sequence[float]) -> float:
    return statistics.median(a / b for a, b in zip(numerators, denominators, strict=True))


def first_output(result: Any) -> Array:
    """The first output of a Contender's call, as a NumPy array."""
    if isinstance(result, list):
        return np.concatenate([first_output(part) for part in result])
    return np.asarray(result[0] if isinstance(result, tuple) else result)


def worst_errors(contender: Contender, checked: int = CHECKED) -> tuple[float | None, float | None]:
    """The largest relative error in the result's own epsilon, and in the contract's units."""
    if contender.exact is None or find_spec("mpmath") is None:
        return None, None
    values = first_output(contender.call())[:checked]
    pairs = [(contender.exact(i, values.dtype), x) for i, x in enumerate(values.tolist())]
    raw = [point.raw_error(x) for point, x in pairs]
    # The condition number is slow to find. It can only lower an error, so a point needs it only
    # while its raw error exceeds the worst so far.
    units = 0.0
    for i in np.argsort(raw)[::-1]:
        units = max(units, pairs[i][0].error(pairs[i][1], enough=units))
    return min(max(raw), NO_DIGITS), min(units, NO_DIGITS)


def measure(case: Case, rounds: int = ROUNDS, checked: int = CHECKED) -> list[dict[str, Any]]:
    """One row for each contender. Its `ratio` is its time divided by the first contender's."""
    with np.errstate(all="ignore"):
        times = time_in_turn(case.contenders, rounds)
        errors = [worst_errors(contender, checked) for contender in case.contenders]
    return [
        {
            "kernel": case.kernel,
            "setting": case.setting,
            "contender": contender.name,
            "code": contender.code,
            "size": contender.size,
            "median_ns": statistics.median(own),
            "min_ns": min(own),
            "max_ns": max(own),
            "ratio": median_ratio(own, times[0]),
            "worst_error_eps": raw,
            "worst_error_units": units,
        }
        for contender, own, (raw, units) in zip(case.contenders, times, errors, strict=True)
    ]
