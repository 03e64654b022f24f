"""The incomplete gamma function at any real order, and its relatives, as NumPy ufuncs.

Each function gives NaN outside its domain, and its limit at an edge of the domain. None warns.

Examples
--------
>>> from gevcore import special
>>> print(special.gamma_upper([-1.2, 0, 2.5], 0.5).round(4))
[0.6876 0.5598 1.2796]
"""

from gevcore.special._ufuncs import *  # noqa: F403
from gevcore.special._ufuncs import __all__ as __all__
