"""Times contenders in turn, so that a noisy machine slows them alike."""

import platform
import re
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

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

    `exact(i, dtype)` is the contract's Point for element i of what `call` returns, or of its
    first part.
    """

    name: str
    call: Callable[[], Any]
    size: int
    exact: Callable[[int, Any], Any] | None = None


@dataclass(frozen=True)
class Case:
    """gevcore, and then its peers."""

    kernel: str
    setting: str
    contenders: Sequence[Contender]


def cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return found[1] if found else platform.processor() or platform.machine()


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


def worst_errors(contender: Contender) -> tuple[float | None, float | None]:
    """The largest relative error in the result's own epsilon, and in the contract's units."""
    if contender.exact is None or find_spec("mpmath") is None:
        return None, None
    result = contender.call()
    values = (result[0] if isinstance(result, tuple) else result)[:CHECKED]
    pairs = [(contender.exact(i, values.dtype), x) for i, x in enumerate(values.tolist())]
    raw = [point.raw_error(x) for point, x in pairs]
    # kappa is slow to find, and is not needed once the raw errors fall below the worst so far.
    units = 0.0
    for i in np.argsort(raw)[::-1]:
        units = max(units, pairs[i][0].error(pairs[i][1], enough=units))
    return min(max(raw), NO_DIGITS), min(units, NO_DIGITS)


def measure(case: Case) -> list[dict[str, Any]]:
    """One row a contender. `ratio` is its time over the first contender's."""
    with np.errstate(all="ignore"):
        times = time_in_turn(case.contenders)
        errors = [worst_errors(contender) for contender in case.contenders]
    return [
        {
            "kernel": case.kernel,
            "setting": case.setting,
            "contender": contender.name,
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
