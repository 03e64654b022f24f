"""Shields a whole call, NumPy's conversions included, from a caller's flush-to-zero mode."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from gevcore._native._build import DefaultMode

P = ParamSpec("P")
T = TypeVar("T")


def in_default_mode(function: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(function)
    def shielded(*args: P.args, **kwargs: P.kwargs) -> T:
        with DefaultMode():
            return function(*args, **kwargs)

    return shielded
