"""GSL as a peer, if its development files are installed."""

import shutil
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from bench import compiled
from gevcore.bench._peers.peer import Peer, in_float64


@cache
def functions() -> dict[str, Callable[..., Any]]:
    """GSL's functions, by gevcore's names. Without GSL it prints a notice and gives none."""
    if shutil.which("gsl-config") is None:
        print("GSL is skipped: install libgsl-dev to compare with it.", file=sys.stderr)
        return {}
    return compiled.over_arrays("gsl", ("gamma_upper", "gamma_p", "gamma_q", "ei"))


def peers() -> list[Peer]:
    return [
        Peer(name, "GSL", "scalar", partial(compiled.prepare, "gsl", name), in_float64, slow=True)
        for name in functions()
    ]
