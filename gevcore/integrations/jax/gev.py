"""The functions of `gevcore.gev` on JAX arrays.

`cdf`, `sf`, `logcdf`, `logsf`, `pdf`, `logpdf`, `ppf` and `isf` run on any device. They need
|xi| <= 2**20, and have first and second derivatives in both arguments. `dual_entropy` and `entropy`
run on the CPU kernels. Their only derivative is the first, in their first argument.

Examples
--------
>>> import jax
>>> from gevcore.integrations.jax import gev
>>> print(f"{jax.grad(gev.logpdf, argnums=1)(1.0, 0.25):.4f}")
-0.5814
"""

from typing import TYPE_CHECKING

from gevcore._formulas.rules import ROWS
from gevcore.integrations._host import namespace

from ._functions import evaluate

__all__ = namespace(globals(), evaluate, ROWS.values())

if TYPE_CHECKING:
    from collections.abc import Callable

    import jax

    def __getattr__(name: str) -> Callable[..., jax.Array]: ...
