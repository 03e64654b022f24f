"""The standard generalised extreme value distribution, as NumPy ufuncs.

F(theta) = exp(-(1 + xi * theta)**(-1/xi)) where 1 + xi * theta > 0, for any finite shape xi.
SciPy's `genextreme` has c = -xi.
"""

from gevcore.gev import _ufuncs
from gevcore.gev._support import support
from gevcore.gev._ufuncs import *  # noqa: F403

__all__ = ["support"]
__all__ += _ufuncs.__all__
