"""What the autodiff hosts differentiate: a loss or the CDF, at one shape."""

from functools import lru_cache

from gevcore import _catalogue, _losses
from gevcore._inputs import as_shape
from gevcore._losses import Loss

CDF = "cdf"
VALUE, GRADIENT, HESSIAN = range(3)

# The accuracy of the array form is tested up to here.
_WIDEST_CDF_SHAPE = 256

LOSSES = {row.name: row for row in _catalogue.LOSSES}


@lru_cache(maxsize=256)
def core_loss(kind: str, xi: float) -> Loss:
    loss: Loss = getattr(_losses, LOSSES[kind].class_name)(xi)
    return loss


def checked_shape(kind: str, xi: object) -> float:
    """The shape as a Python float, if it is in the range that this kind allows."""
    xi = as_shape(xi)
    if kind != CDF:
        return core_loss(kind, xi).xi
    if abs(xi) > _WIDEST_CDF_SHAPE:
        raise ValueError(
            f"xi is {xi}, but cdf needs |xi| <= {_WIDEST_CDF_SHAPE}; "
            "gevcore.gev.cdf takes any shape, with no derivatives"
        )
    return xi


def check_order(order: int) -> None:
    if order > HESSIAN:
        raise NotImplementedError(
            "gevcore gives first and second derivatives, but a third was asked for"
        )
