"""The loops of loops/libmvec.c as peers. They need gcc, and glibc's vector `exp` and `log1p`."""

import ctypes
import re
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from gevcore import _dispatch
from gevcore.bench._peers.peer import Call, Peer, in_one_dtype

SOURCE = Path(__file__).parent / "loops" / "libmvec.c"
# For each build of gevcore, the flags that give the loops vectors of the same width.
FLAGS = {
    "baseline": [],
    "avx2": ["-march=x86-64-v3"],
    "avx512": ["-march=x86-64-v4", "-mprefer-vector-width=512"],
}
C_TYPES = {"float64": "double", "float32": "float"}
# Each loop's name in a table, and its number of outputs.
LOOPS = {
    "logistic_loss_gradient": ("C loop logistic", 2),
    "logistic_gradient_hessian": ("C loop logistic", 2),
    "cdf": ("C loop formula", 1),
    "logpdf": ("C loop formula", 1),
}


def compile_loops(folder: Path, build: str, dtype: str) -> Path:
    """A shared library of the loops.

    Only the compiler gets -ffast-math. Given to the linker, it would add code that makes the whole
    process flush subnormal numbers to zero.
    """
    code, library = folder / "loops.o", folder / "loops.so"
    flags = ["-O3", "-ffast-math", "-fPIC", f"-Dreal={C_TYPES[dtype]}", *FLAGS[build]]
    subprocess.run(["gcc", *flags, "-c", SOURCE, "-o", code], check=True)
    # glibc's linker script for -lm includes libmvec.
    subprocess.run(["gcc", "-shared", code, "-lm", "-o", library], check=True)
    return library


def vector_functions(library: Path) -> set[str]:
    """The vector functions that a library calls. _ZGVdN4v_exp, for one, has 4 lanes of AVX2."""
    return set(re.findall(r"_ZGV\w+", library.read_text("latin-1")))


@cache
def load(build: str, dtype: str) -> ctypes.CDLL | None:
    """The loops, or None if the compiler left `log1p` scalar."""
    with tempfile.TemporaryDirectory() as folder:
        library = compile_loops(Path(folder), build, dtype)
        is_vector = any("log1p" in name for name in vector_functions(library))
        return ctypes.CDLL(library) if is_vector else None


def prepare(build: str, job: str, *args: Any) -> Call:
    theta, _ = inputs = in_one_dtype(*args)
    outputs = tuple(np.empty_like(theta) for _ in range(LOOPS[job][1]))
    # Each pointer keeps its array alive.
    pointers = [array.ctypes.data_as(ctypes.c_void_p) for array in (*inputs, *outputs)]
    loop = partial(load(build, theta.dtype.name)[job], ctypes.c_size_t(len(theta)), *pointers)

    def call() -> tuple[Any, ...]:
        loop()
        return outputs

    return call


def peers(build: str = _dispatch.ISA) -> list[Peer]:
    """The loops, with the vector width of this build of gevcore."""
    if not all(load(build, dtype) for dtype in C_TYPES):
        print("The C loops are skipped: they need the vector log1p of glibc 2.35.", file=sys.stderr)
        return []
    return [
        Peer(job, name, "vector", partial(prepare, build, job)) for job, (name, _) in LOOPS.items()
    ]
