"""Builds the benchmarks' own Cython loops, on first use."""

import importlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from gevcore.bench._peers.peer import Call, in_one_dtype

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build" / "bench"


@cache
def load(name: str) -> ModuleType:
    """bench/loops/NAME.pyx, compiled."""
    BUILD.mkdir(parents=True, exist_ok=True)
    source = shutil.copy2(ROOT / "bench" / "loops" / f"{name}.pyx", BUILD / f"bench_{name}.pyx")
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "-3iq", source]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    sys.path.append(str(BUILD))
    return importlib.import_module(f"bench_{name}")


def prepare(name: str, function: str, *args: Any) -> Call:
    """A call of one loop of this file. The arguments are broadcast and the output made first."""
    arrays = [np.broadcast_to(arg, np.broadcast(*args).shape) for arg in in_one_dtype(*args)]
    loop, out = getattr(load(name), function), np.empty(arrays[0].shape, arrays[0].dtype)

    def call() -> Any:
        loop(*arrays, out)
        return out

    return call


def over_arrays(name: str, functions: Iterable[str]) -> dict[str, Callable[..., Any]]:
    """These loops of one file, as functions of float64 arrays."""

    def call(function: str, *args: Any) -> Any:
        return prepare(name, function, *args)()

    load(name)
    return {function: partial(call, function) for function in functions}
