"""Makes gevcore's functions and losses work inside `numba.njit`.

Numba imports this module through an entry point before it first compiles anything, so you need not.
The module has no public names: call `gevcore.special`, `gevcore.gev` and a loss's methods as usual.

Compiled code calls libgevcore by symbol name and holds no address, so `cache=True` works.

Numba loses an exception that is raised inside `prange`. A call with a bad argument therefore
returns NaN there, where serial code raises ValueError.

Examples
--------
>>> import numba
>>> from gevcore import special
>>> @numba.njit
... def brighter_than(x, alpha):
...     return special.gamma_upper(alpha + 1, x)
>>> round(brighter_than(2.0, -1.25), 4)
0.0383
"""

from gevcore.integrations._host import require

require("numba", "numba")

from gevcore.integrations.numba import _fit, _functions, _losses  # noqa: F401

__all__: list[str] = []

# Numba's caches store the type of a loss under this module and name, so neither may change.
_LossType = _losses._LossType
_LossType.__module__ = __name__


def _init() -> None:
    """The `numba_extensions` entry point. Importing this module has already done the work."""
