"""The GEV distribution for torch.distributions."""

# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import copy
import math
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import Tensor
from torch.distributions import Distribution, constraints
from torch.distributions.utils import broadcast_all

from . import _compat, gev


def _is_integral(value: Tensor | float) -> bool:
    return isinstance(value, Tensor) and not value.is_floating_point()


class GEV(Distribution):
    """The generalised extreme value distribution, whose CDF is gev.cdf((x - loc)/scale, xi).

    The support moves with the parameters, so during a fit a value may fall outside it. `log_prob`
    is then -inf, with a gradient of 0.

    As with PyTorch's own distributions, the parameters are broadcast when the object is built.
    Build a new one after you freeze or unfreeze a parameter.

    Parameters
    ----------
    loc, scale
        The location, and the scale, which is positive. All three parameters broadcast.
    xi
        The shape, positive for a heavy tail. SciPy's `genextreme` has c = -xi.
    validate_args
        As in PyTorch's distributions, except that a value outside the support is an error only if
        you pass `True`.

    Examples
    --------
    >>> import torch
    >>> from gevcore.integrations.torch import GEV
    >>> floods = GEV(loc=3.87, scale=0.2, xi=-0.05)
    >>> floods.cdf(torch.tensor([4.0, 4.5]))
    tensor([0.5966, 0.9681])
    >>> floods.rsample([30]).shape
    torch.Size([30])
    """

    __module__ = "gevcore.integrations.torch"
    arg_constraints: ClassVar = {
        "loc": constraints.real,
        "scale": constraints.positive,
        "xi": constraints.real,
    }
    has_rsample = True

    def __init__(
        self,
        loc: Tensor | float,
        scale: Tensor | float,
        xi: Tensor | float,
        validate_args: bool | None = None,
    ) -> None:
        # broadcast_all casts numbers to the first tensor's dtype. An integer one would truncate.
        self.loc, self.scale, self.xi = broadcast_all(
            *(x * 1.0 if _is_integral(x) else x for x in (loc, scale, xi))
        )
        self._strict = bool(validate_args)
        super().__init__(self.loc.shape, validate_args=validate_args)

    def expand(self, batch_shape: Any, _instance: Any = None) -> Self:
        """The same distribution, with its parameters broadcast to `batch_shape`."""
        new = copy.copy(self) if _instance is None else _instance
        loc, scale, xi = (tensor.expand(batch_shape) for tensor in (self.loc, self.scale, self.xi))
        GEV.__init__(new, loc, scale, xi, validate_args=self._strict)
        return new

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        """The interval on which the density is not 0, as a constraint."""
        edge = self.loc - self.scale / torch.where(self.xi == 0, 1, self.xi)
        lower, upper = edge.where(self.xi > 0, -math.inf), edge.where(self.xi < 0, math.inf)
        return constraints.interval(lower, upper)

    def _score(self, value: Tensor) -> Tensor:
        if self._strict:
            _compat.validate_sample(self, value)
        # Keep an infinite value out of the arithmetic, or the gradients would be 0 times infinity.
        finite = ~torch.as_tensor(value).isinf()
        score = (torch.where(finite, value, self.loc) - self.loc) / self.scale
        return torch.where(finite, score, value)

    def log_prob(self, value: Tensor) -> Tensor:
        """The log of the density at `value`, which is -inf outside the support."""
        standard = gev.logpdf(self._score(value), self.xi)
        return torch.where(standard == -math.inf, standard, standard - self.scale.log())

    def cdf(self, value: Tensor) -> Tensor:
        """The probability of a draw up to `value`."""
        return gev.cdf(self._score(value), self.xi)

    def icdf(self, value: Tensor) -> Tensor:
        """The quantile at the probability `value`, or NaN outside [0, 1]."""
        quantile: Tensor = self.loc + self.scale * gev.ppf(value, self.xi)
        return quantile

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        """Draws of shape `sample_shape + batch_shape`, differentiable in the parameters."""
        dtype = torch.promote_types(self.loc.dtype, torch.float32)
        p = torch.rand((*sample_shape, *self.batch_shape), dtype=dtype, device=self.loc.device)
        # rand can give 0, whose quantile is the end of the support. Use half of rand's step there.
        return self.icdf(p.clamp(min=torch.finfo(dtype).eps / 4))

    @property
    def mean(self) -> Tensor:
        """The mean, which is infinite for xi >= 1. It has no derivative in xi."""
        mean: Tensor = self.loc + self.scale * gev.entropy(1.0, self.xi)
        return mean

    def entropy(self) -> Tensor:
        """The differential entropy, in nats."""
        entropy: Tensor = self.scale.log() + np.euler_gamma * (self.xi + 1) + 1
        return entropy
