"""Loads the core, which is the library libgevcore, and finds the builds that it can run here.

A build is the kernels compiled for one instruction set (ISA), such as AVX2.
"""

import ctypes
import os
import platform
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np

from gevcore import _dask
from gevcore._catalogue import CATALOGUE, FUNCTIONS

_FILES = {"darwin": "libgevcore.dylib", "win32": "gevcore.dll"}
LIBRARY = Path(__file__).absolute().parent / "lib" / _FILES.get(sys.platform, "libgevcore.so")

try:
    from gevcore._native import _build, _ufuncs

    # The bindings rely on private structs of this very copy. If they were linked with it by name,
    # the loader might give them another release's.
    _library = ctypes.CDLL(str(LIBRARY))
except (ImportError, OSError) as error:
    raise ImportError(
        "gevcore's compiled modules did not load. If this is a source checkout, build it with "
        "`python -m pip install -e .`, or leave the checkout's folder to use an installed copy."
    ) from error


def address_of(name: str) -> int:
    """The address of the library's function gevcore_NAME."""
    return ctypes.cast(_library[f"gevcore_{name}"], ctypes.c_void_p).value or 0


_BUILDS = _build.builds(address_of("plan_new"), address_of("plan_free"))
AVAILABLE = tuple(_BUILDS)


def load(isa: str) -> object:
    """Return a build's table of kernels. Raise ImportError if this machine cannot run it."""
    if isa not in AVAILABLE:
        known = isa in ("avx512", "avx2", "baseline")
        cause = "cannot run on this machine" if known else "is not the name of a build"
        raise ImportError(
            f"GEVCORE_ISA={isa!r} {cause}. Unset it, or choose from {', '.join(AVAILABLE)}."
        )
    return _BUILDS[isa]


# The library makes the same choice for its own functions.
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
