"""The GEV's support as a constraint, and the map onto it that `biject_to` returns."""

# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import math

import torch
from torch import Tensor
from torch.distributions import Transform, biject_to, constraints, transform_to

from gevcore._formulas import box_cox

from ._tensors import bits_of


class Support(constraints.interval):
    """An interval with an infinite end. PyTorch's own map onto an interval needs finite ones."""

    def __init__(self, loc: Tensor, scale: Tensor, xi: Tensor) -> None:
        self.loc, self.scale, self.xi = loc, scale, xi
        # These are the operations that OntoSupport ends with, so it cannot round past the edge.
        edge = loc + scale * (-1.0 / torch.where(xi == 0, 1, xi))
        super().__init__(edge.where(xi > 0, -math.inf), edge.where(xi < 0, math.inf))


@biject_to.register(Support)
@transform_to.register(Support)
class OntoSupport(Transform):
    """x = loc + scale expm1(xi u)/xi. If x has the GEV distribution, u has the standard Gumbel."""

    domain = constraints.real
    bijective = True
    sign = 1

    def __init__(self, support: Support, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.codomain = self.support = support

    def with_cache(self, cache_size: int = 1) -> "OntoSupport":
        return OntoSupport(self.support, cache_size)

    def _call(self, u: Tensor) -> Tensor:
        onto = self.support
        x: Tensor = onto.loc + onto.scale * box_cox.theta_of(torch, bits_of(u, onto.xi), u, onto.xi)
        return x

    def _inverse(self, x: Tensor) -> Tensor:
        onto = self.support
        u: Tensor = box_cox.u_of(torch, bits_of(x, onto.xi), (x - onto.loc) / onto.scale, onto.xi)
        return u

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        """PyTorch names the map's input x and its output y."""
        return self.support.scale.log() + self.support.xi * x

    def forward_shape(self, shape: torch.Size) -> torch.Size:
        whole: torch.Size = torch.broadcast_shapes(shape, self.support.xi.shape)
        return whole

    inverse_shape = forward_shape
