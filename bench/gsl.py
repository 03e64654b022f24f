"""GSL as a peer, if its development files are installed."""

import shutil
import sys
from collections.abc import Callable
from typing import Any

from bench import compiled


def functions() -> dict[str, Callable[..., Any]]:
    """GSL's forms of gevcore's functions, by name; none, with a notice, if GSL is absent."""
    if shutil.which("gsl-config") is None:
        print("GSL is skipped: install libgsl-dev to compare with it.", file=sys.stderr)
        return {}
    return compiled.over_arrays("gsl", ("gamma_upper", "gamma_p", "gamma_q", "ei"))
