"""Boost.Math as a peer, if its headers are installed."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from bench import compiled
from gevcore.bench._peers.peer import Call, Peer, in_float64, positive_order

NAMES = ("gamma_upper", "gamma_lower", "gamma_p", "gamma_q", "gamma_p_inverse", "gamma_q_inverse")


@cache
def functions() -> dict[str, Callable[..., Any]]:
    """Boost's functions, by gevcore's names. Without Boost it prints a notice and gives none."""
    probe = b"#include <boost/math/tools/config.hpp>"
    if subprocess.run(["c++", "-E", "-xc++", "-"], input=probe, capture_output=True).returncode:
        print("Boost is skipped: install libboost-math-dev to compare with it.", file=sys.stderr)
        return {}
    return compiled.over_arrays("boost", NAMES)


def prepare(name: str, *args: Any) -> Call:
    suffix = "_float32" if np.result_type(*args) == np.float32 else ""
    return compiled.prepare("boost", name + suffix, *args)


def peers() -> list[Peer]:
    """Boost has no negative order. Only its Q has a loop in float32 here."""

    def accepts(name: str, *args: Any) -> bool:
        return positive_order(*args) and (name == "gamma_q" or in_float64(*args))

    return [
        Peer(name, "Boost", "scalar", partial(prepare, name), partial(accepts, name))
        for name in functions()
    ]
