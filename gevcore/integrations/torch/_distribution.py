"""The GEV distribution for torch.distributions."""

# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import copy
from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import Tensor
from torch.distributions import Distribution, constraints
from torch.distributions.utils import broadcast_all

from gevcore._formulas import summaries

from . import _compat, gev
from ._log_prob import log_prob, standardised
from ._support import Support
from ._tensors import SYMBOLS, as_real, bits_of, from_number


def _as_parameters(*values: Any) -> Any:
    """broadcast_all, which gives each number the dtype and device of the first tensor."""
    # An integer tensor would truncate the numbers.
    values = tuple(
        x * 1.0 if isinstance(x, Tensor) and not x.is_floating_point() else x for x in values
    )
    tensors = [x for x in values if isinstance(x, Tensor)]
    like = (tensors[0].dtype, tensors[0].device) if tensors else (torch.get_default_dtype(), None)
    return broadcast_all(
        *(from_number(x, *like) if isinstance(x, (float, int, *SYMBOLS)) else x for x in values)
    )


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
    loc: Tensor
    scale: Tensor
    xi: Tensor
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
        self.loc, self.scale, self.xi = _as_parameters(loc, scale, xi)
        self._strict = bool(validate_args)
        # The checks branch on the parameters' values, which a compiler or an exporter lacks.
        if validate_args is None and torch.compiler.is_compiling():
            validate_args = False
        super().__init__(self.loc.shape, validate_args=validate_args)

    def expand(self, batch_shape: Any, _instance: Any = None) -> Self:
        """The same distribution, with its parameters broadcast to `batch_shape`."""
        new = copy.copy(self) if _instance is None else _instance
        loc, scale, xi = (tensor.expand(batch_shape) for tensor in (self.loc, self.scale, self.xi))
        GEV.__init__(new, loc, scale, xi, validate_args=self._strict)
        return new

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        """The interval on which the density is not 0, as a constraint that `biject_to` accepts."""
        return Support(self.loc, self.scale, self.xi)

    def _check_if_strict(self, value: Tensor) -> None:
        if self._strict:
            _compat.validate_sample(self, value)

    def log_prob(self, value: Tensor) -> Tensor:
        """The log of the density at `value`, which is -inf outside the support."""
        self._check_if_strict(value)
        return log_prob(value, self.loc, self.scale, self.xi)

    def cdf(self, value: Tensor) -> Tensor:
        """The probability of a draw up to `value`."""
        self._check_if_strict(value)
        return gev.cdf(standardised(value, self.loc, self.scale), self.xi)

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

    def _standard(self, summary: Callable[..., Tensor]) -> Tensor:
        return summary(torch, bits_of(self.xi), as_real("xi", self.xi))

    @property
    def mean(self) -> Tensor:
        """The mean, which is infinite for xi >= 1."""
        return self.loc + self.scale * self._standard(summaries.mean)

    @property
    def variance(self) -> Tensor:
        """The variance, which is infinite for xi >= 1/2."""
        return self.scale * (self.scale * self._standard(summaries.variance))

    @property
    def stddev(self) -> Tensor:
        """The standard deviation, which is infinite for xi >= 1/2."""
        return self.scale * self._standard(summaries.variance).sqrt()

    @property
    def mode(self) -> Tensor:
        """The most likely value. For xi <= -1 it is the upper end of the support."""
        return self.loc + self.scale * self._standard(summaries.mode)

    def entropy(self) -> Tensor:
        """The differential entropy, in nats."""
        entropy: Tensor = self.scale.log() + np.euler_gamma * (self.xi + 1) + 1
        return entropy
