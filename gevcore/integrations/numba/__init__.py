"""Importing this makes gevcore's ufuncs and losses work inside `numba.njit`.

Compiled code calls gevcore.capi by symbol name and holds no address, so `cache=True` works.
"""

from gevcore.integrations._host import require

require("numba", "numba")

from gevcore.integrations.numba import _fit, _functions, _losses  # noqa: F401

__all__: list[str] = []

# The name under which Numba's caches hold a loss's type.
_LossType = _losses._LossType
_LossType.__module__ = __name__
