"""Boost.Math as a peer, if its headers are installed."""

import subprocess
import sys
from collections.abc import Callable
from typing import Any

from bench import compiled

NAMES = ("gamma_upper", "gamma_lower", "gamma_p", "gamma_q", "gamma_p_inverse", "gamma_q_inverse")


def functions() -> dict[str, Callable[..., Any]]:
    """Boost's forms of gevcore's functions, by name; none, with a notice, if Boost is absent."""
    probe = b"#include <boost/math/tools/config.hpp>"
    if subprocess.run(["c++", "-E", "-xc++", "-"], input=probe, capture_output=True).returncode:
        print("Boost is skipped: install libboost-math-dev to compare with it.", file=sys.stderr)
        return {}
    return compiled.over_arrays("boost", NAMES)
