"""The GEV distribution for NumPyro."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike
from numpyro.distributions import constraints
from numpyro.distributions.transforms import biject_to
from numpyro.distributions.util import promote_shapes, validate_sample

from gevcore._formulas import box_cox, summaries
from gevcore.integrations.jax import gev

from ._base import ByQuantile, Interval, Onto, as_floats, bits_of

_OPERATIONS = SimpleNamespace(exp=jnp.exp, lgamma=jax.lax.lgamma, log=jnp.log, where=jnp.where)


class Support(Interval):
    def __init__(self, loc: Array, scale: Array, xi: Array) -> None:
        self.loc, self.scale, self.xi = loc, scale, xi
        edge = loc - scale / jnp.where(xi == 0, 1, xi)
        super().__init__(jnp.where(xi > 0, edge, -jnp.inf), jnp.where(xi < 0, edge, jnp.inf))

    def tree_flatten(self) -> Any:
        names = "lower_bound", "upper_bound", "loc", "scale", "xi"
        return tuple(getattr(self, name) for name in names), (names, {})


class OntoSupport(Onto):
    """x = loc + scale expm1(xi u)/xi. If x has the GEV distribution, u has the standard Gumbel."""

    support: Support

    def __call__(self, u: ArrayLike) -> Array:
        onto = self.support
        u, xi = as_floats(u, onto.xi)
        x = onto.loc + onto.scale * box_cox.theta_of(jnp, bits_of(u), u, xi)
        # Rounding may have put x just beyond the edge.
        x = jnp.where(x < onto.lower_bound, onto.lower_bound, x)
        return jnp.where(x > onto.upper_bound, onto.upper_bound, x)

    def _inverse(self, x: ArrayLike) -> Array:
        theta, xi = as_floats((x - self.support.loc) / self.support.scale, self.support.xi)
        u: Array = box_cox.u_of(jnp, bits_of(theta), theta, xi)
        return u

    def log_abs_det_jacobian(self, u: ArrayLike, x: ArrayLike, intermediates: Any = None) -> Array:
        slope = jnp.log(self.support.scale) + self.support.xi * u
        return jnp.broadcast_to(slope, self.forward_shape(jnp.shape(u)))


biject_to.register(Support, OntoSupport)


class GEV(ByQuantile):
    """The generalised extreme value distribution, whose CDF is gev.cdf((x - loc)/scale, xi).

    The support moves with the parameters, so during a fit a value may fall outside it. `log_prob`
    is then -inf, with a gradient of 0.

    Parameters
    ----------
    loc, scale
        The location, and the scale, which is positive. All three parameters broadcast.
    xi
        The shape, positive for a heavy tail, with |xi| <= 2**20. SciPy's `genextreme` has c = -xi.
    validate_args
        As in NumPyro's distributions.

    Examples
    --------
    >>> from gevcore.integrations.numpyro import GEV
    >>> floods = GEV(loc=3.87, scale=0.2, xi=-0.05)
    >>> print(f"the 100-year level is {floods.icdf(0.99):.2f}")
    the 100-year level is 4.69
    """

    __module__ = "gevcore.integrations.numpyro"
    arg_constraints: ClassVar = {
        "loc": constraints.real,
        "scale": constraints.positive,
        "xi": constraints.real,
    }
    reparametrized_params: ClassVar = list(arg_constraints)

    def __init__(
        self, loc: ArrayLike, scale: ArrayLike, xi: ArrayLike, *, validate_args: bool | None = None
    ) -> None:
        self.loc, self.scale, self.xi = promote_shapes(loc, scale, xi)
        batch_shape = jnp.broadcast_shapes(*map(jnp.shape, (loc, scale, xi)))
        super().__init__(batch_shape, validate_args=validate_args)

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> Support:
        """The interval on which the density is not 0, as a constraint that `biject_to` accepts."""
        return Support(*self._parameters())

    def _score(self, value: ArrayLike) -> tuple[Array, Array]:
        loc, scale, xi, x = self._parameters(value)
        # Keep an infinite value out of the arithmetic, or the gradients would be 0 times infinity.
        return jnp.where(jnp.isinf(x), x, (jnp.where(jnp.isinf(x), loc, x) - loc) / scale), xi

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log of the density at `value`, which is -inf outside the support."""
        standard = gev.logpdf(*self._score(value))
        return jnp.where(standard == -jnp.inf, standard, standard - jnp.log(self._parameters()[1]))

    def cdf(self, value: ArrayLike) -> Array:
        """The probability of a draw up to `value`."""
        return gev.cdf(*self._score(value))

    def icdf(self, q: ArrayLike) -> Array:
        """The quantile at the probability `q`, or NaN outside [0, 1]."""
        loc, scale, xi, q = self._parameters(q)
        return loc + scale * gev.ppf(q, xi)

    def _located(self, summary: Callable[..., Array]) -> Array:
        loc, scale, xi = self._parameters()
        return loc + scale * summary(_OPERATIONS, bits_of(xi), xi)

    @property
    def mean(self) -> Array:
        """The mean, which is infinite for xi >= 1."""
        return self._located(summaries.mean)

    @property
    def mode(self) -> Array:
        """The most likely value. For xi <= -1 it is the upper end of the support."""
        return self._located(summaries.mode)

    @property
    def variance(self) -> Array:
        """The variance, which is infinite for xi >= 1/2."""
        _, scale, xi = self._parameters()
        standard = summaries.variance(_OPERATIONS, bits_of(xi), xi)
        return jnp.broadcast_to(scale * (scale * standard), self.batch_shape)

    def entropy(self) -> Array:
        """The differential entropy, in nats."""
        _, scale, xi = self._parameters()
        return jnp.broadcast_to(jnp.log(scale) + jnp.euler_gamma * (xi + 1) + 1, self.batch_shape)
