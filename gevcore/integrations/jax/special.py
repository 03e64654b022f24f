"""`gevcore.special` on JAX arrays.

Each function has a first derivative in every argument. Asking for a second derivative raises an
error. The functions run on the CPU kernels, so values on another device are copied there and back.

Examples
--------
>>> import jax
>>> from gevcore.integrations.jax import special
>>> print(f"{jax.grad(special.gamma_p)(2.5, 1.0):.4f}")
-0.1801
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
