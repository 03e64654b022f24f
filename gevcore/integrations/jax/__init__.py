"""gevcore for JAX: the losses by element, as in Optax, and the namespaces `special` and `gev`.

Each derivative has a formula of its own, and one that is not offered raises.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gevcore._catalogue import Loss
from gevcore._formulas.curves import CDF, LOSSES
from gevcore.integrations._host import named, require

require("jax", "jax")

import jax
from jax.typing import ArrayLike

from gevcore.integrations.jax import _losses, gev, special

__all__ = ["cdf", "gev", "special"]
__all__ += [f"{name}_loss" for name in LOSSES]


def cdf(logits: ArrayLike, xi: ArrayLike) -> jax.Array:
    """F(logits): the probability of a positive, in the place of the sigmoid."""
    return gev.cdf(logits, xi) if _losses.is_array(xi) else _losses.evaluate(CDF, xi, logits)


def _loss_function(row: Loss) -> Callable[..., jax.Array]:
    def loss(
        logits: ArrayLike, labels: ArrayLike, xi: ArrayLike, pos_weight: ArrayLike | None = None
    ) -> jax.Array:
        """Each element's `gevcore.{class_name}`, for {shapes}.

        The arrays broadcast, so xi and pos_weight, a factor on the positive class, may have a value
        for each label. A label outside [0, 1] gives NaN. Half-precision logits give float32.
        """
        return _losses.evaluate(row.name, xi, logits, labels, pos_weight)

    return named(loss, row)


globals().update({f"{name}_loss": _loss_function(row) for name, row in LOSSES.items()})
# Type checkers cannot follow that.
if TYPE_CHECKING:
    fenchel_young_loss = canonical_loss = log_loss = _loss_function(LOSSES["log"])
