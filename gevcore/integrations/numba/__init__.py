"""Importing this makes gevcore's ufuncs and losses work inside `numba.njit`.

Compiled code calls gevcore.capi by symbol name and holds no address, so `cache=True` works.

It has no names of its own: call `gevcore.special`, `gevcore.gev` and a loss's methods as usual.

Examples
--------
>>> import numba
>>> import gevcore.integrations.numba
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

# The name under which Numba's caches hold a loss's type.
_LossType = _losses._LossType
_LossType.__module__ = __name__
