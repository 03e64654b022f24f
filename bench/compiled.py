"""Builds the benchmarks' own Cython loops, on first use."""

import importlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build" / "bench"


def load(name: str) -> ModuleType:
    """bench/loops/NAME.pyx, compiled."""
    BUILD.mkdir(parents=True, exist_ok=True)
    source = shutil.copy2(ROOT / "bench" / "loops" / f"{name}.pyx", BUILD / f"bench_{name}.pyx")
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "-3iq", source]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    sys.path.append(str(BUILD))
    return importlib.import_module(f"bench_{name}")


def over_arrays(name: str, functions: Iterable[str]) -> dict[str, Callable[..., Any]]:
    """These loops of one file, as functions that broadcast to their last argument's length."""

    def call(loop: Callable[..., None], *args: Any) -> Any:
        out = np.empty(len(args[-1]))
        loop(*(np.broadcast_to(arg, out.shape) for arg in args), out)
        return out

    loops = load(name)
    return {function: partial(call, getattr(loops, function)) for function in functions}
