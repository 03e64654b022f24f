"""Chooses, at import, the build of the kernels that this processor runs best.

A build is the kernels compiled for one instruction set (ISA), such as AVX2.
"""

import importlib
import importlib.util
import os
import platform
from contextlib import suppress
from functools import cache

import numpy as np

from gevcore import _dask
from gevcore._catalogue import CATALOGUE, FUNCTIONS

try:
    from gevcore._native import _build, _ufuncs
except ImportError as error:
    raise ImportError(
        "gevcore's compiled modules did not load. If this is a source checkout, build it with "
        "`python -m pip install -e .`, or leave the checkout's folder to use an installed copy."
    ) from error

# The builds, fastest first, with the x86-64 microarchitecture level that each needs.
_LEVELS = {"avx512": 4, "avx2": 3, "baseline": 0}

AVAILABLE = tuple(
    name
    for name, level in _LEVELS.items()
    if level <= _build.level() and importlib.util.find_spec(f"gevcore._native._{name}_64")
)


def load(isa: str) -> object:
    """Return a build's table of kernels. Raise ImportError if this machine cannot run it."""
    if isa not in AVAILABLE:
        cause = "cannot run on this machine" if isa in _LEVELS else "is not the name of a build"
        raise ImportError(
            f"GEVCORE_ISA={isa!r} {cause}. Unset it, or choose from {', '.join(AVAILABLE)}."
        )
    return _assemble(isa)


@cache
def _assemble(isa: str) -> object:
    # Calls on a few elements use a scalar module. To give the same bits as the vector module, it
    # must fuse multiplies and adds exactly when that one does.
    vector, scalar = (
        [importlib.import_module(f"gevcore._native._{lanes}_{bits}") for bits in (64, 32)]
        for lanes in (isa, "scalar" if isa == "baseline" else "fused")
    )
    return _build.assemble(vector, scalar)


ISA = os.environ.get("GEVCORE_ISA") or AVAILABLE[0]
TABLE = load(ISA)


def ufunc(module: str, name: str) -> np.ufunc:
    """Make the ufunc gevcore.MODULE.NAME from the chosen build. It pickles by that name."""
    row = CATALOGUE[module, name]
    function = _ufuncs.make_ufunc(TABLE, row.symbol.encode(), row.docstring().encode())
    # Before NumPy 2.2 a ufunc takes no attribute, and pickle finds its module by searching.
    with suppress(AttributeError):
        function.__module__ = f"gevcore.{module}"
    if function.nout > 1 and row in FUNCTIONS:
        _dask.register(function)
    return function


def show_config() -> None:
    """Print which build of the kernels runs, and which others this machine could run.

    A build is the kernels compiled for one instruction set. To choose another, set the environment
    variable GEVCORE_ISA before importing gevcore.

    Examples
    --------
    >>> import gevcore
    >>> gevcore.show_config()  # doctest: +ELLIPSIS
    build in use: ...
    builds available: ...baseline
    platform: ...
    """
    print(f"build in use: {ISA}")
    print(f"builds available: {', '.join(AVAILABLE)}")
    print(f"platform: {platform.platform()}")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}")
