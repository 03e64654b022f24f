"""The incomplete gamma function at any real order, and its relatives, as NumPy ufuncs.

Each gives NaN outside its domain and the limit at its edges, and never warns.
"""

from gevcore.special._ufuncs import *  # noqa: F403
from gevcore.special._ufuncs import __all__ as __all__
