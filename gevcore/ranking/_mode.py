"""A decorator that runs a whole call in the default floating-point mode.

Another library may have set flush-to-zero, which would affect NumPy's conversions and comparisons
as well as the kernels.
"""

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
