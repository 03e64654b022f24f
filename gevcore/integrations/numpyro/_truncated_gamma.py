"""The truncated gamma distribution for NumPyro."""

from collections.abc import Callable
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike
from numpyro.distributions import constraints
from numpyro.distributions.transforms import biject_to
from numpyro.distributions.util import promote_shapes, validate_sample
from numpyro.util import not_jax_tracer

from ._base import ByQuantile, Interval, Onto, as_floats
from ._gamma_law import Law
from ._gamma_quantile import quantile

# Outside `jit`, JAX would compile each of their many operations separately.
_log_density: Callable[..., Array] = jax.jit(Law.log_density)
_cdf: Callable[..., Array] = jax.jit(Law.cdf)
_quantile: Callable[..., Array] = jax.jit(quantile)
_moments: Callable[..., tuple[Array, Array]] = jax.jit(Law.mean_and_variance)


class Limits(Interval):
    """An interval with a finite lower end."""


class OntoLimits(Onto):
    """x = low + (high - low) sigmoid(u), or low + exp(u) where high is infinite."""

    def _parts(self, value: ArrayLike) -> tuple[Array, Array, Array, Array]:
        """The value, the lower end, the width if it is finite and otherwise 1, and which it is."""
        value, low, high = as_floats(value, self.support.lower_bound, self.support.upper_bound)
        return value, low, jnp.where(high == jnp.inf, 1, high - low), high == jnp.inf

    def __call__(self, u: ArrayLike) -> Array:
        u, low, width, endless = self._parts(u)
        x = low + width * jnp.where(endless, jnp.exp(jnp.where(endless, u, 0)), jax.nn.sigmoid(u))
        return jnp.where(x > self.support.upper_bound, self.support.upper_bound, x)

    def _inverse(self, x: ArrayLike) -> Array:
        x, low, _, endless = self._parts(x)
        return jnp.log(x - low) - jnp.log(jnp.where(endless, 1, self.support.upper_bound - x))

    def log_abs_det_jacobian(self, u: ArrayLike, x: ArrayLike, intermediates: Any = None) -> Array:
        u, _, width, endless = self._parts(u)
        return jnp.where(endless, u, jnp.log(width) - jax.nn.softplus(u) - jax.nn.softplus(-u))


biject_to.register(Limits, OntoLimits)


class TruncatedGamma(ByQuantile):
    """The distribution with density proportional to x**(a - 1) * exp(-rate * x) on [low, high].

    The order may be negative, so this is also the Schechter function, with a = alpha + 1, and the
    power law x**-k with an exponential cut-off, with a = 1 - k.

    Parameters
    ----------
    a
        The order: any real number. All four parameters broadcast.
    rate
        The reciprocal of the scale: positive.
    low
        The lower limit. It may be 0 if a is positive, and must otherwise be positive.
    high
        The upper limit, which is above `low` and may be infinite.
    validate_args
        As in NumPyro's distributions. Bad parameters that are not checked give NaN.

    Examples
    --------
    >>> from gevcore.integrations.numpyro import TruncatedGamma
    >>> luminosity = TruncatedGamma(a=-0.25, rate=1.0, low=0.1)
    >>> print(f"{luminosity.cdf(1.0):.4f}")
    0.9194
    """

    __module__ = "gevcore.integrations.numpyro"
    arg_constraints: ClassVar = {
        "a": constraints.real,
        "rate": constraints.positive,
        "low": constraints.nonnegative,
        "high": constraints.positive,
    }
    reparametrized_params: ClassVar = list(arg_constraints)

    def __init__(
        self,
        a: ArrayLike,
        rate: ArrayLike = 1.0,
        low: ArrayLike = 0.0,
        high: ArrayLike = jnp.inf,
        *,
        validate_args: bool | None = None,
    ) -> None:
        self.a, self.rate, self.low, self.high = promote_shapes(a, rate, low, high)
        batch_shape = jnp.broadcast_shapes(*map(jnp.shape, (a, rate, low, high)))
        super().__init__(batch_shape, validate_args=validate_args)

    def validate_args(self, strict: bool = True) -> None:
        """Raise if a parameter is out of range, or, if `strict`, if one has no value to check."""
        super().validate_args(strict)
        with jax.ensure_compile_time_eval():
            rules = {
                "low < high": jnp.less(self.low, self.high).all(),
                "low > 0 where a <= 0": (jnp.greater(self.a, 0) | jnp.greater(self.low, 0)).all(),
            }
        for rule, holds in rules.items():
            if not_jax_tracer(holds) and not holds:
                raise ValueError(f"TruncatedGamma needs {rule}")

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> Limits:
        """The interval from `low` to `high`, as a constraint that `biject_to` accepts."""
        return Limits(self.low, self.high)

    def _law(self, *values: ArrayLike) -> tuple[Any, ...]:
        """The law and then the values, in one dtype."""
        arrays = self._parameters(*values)
        return Law(*jnp.broadcast_arrays(*arrays[:4])), *arrays[4:]

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log of the density at `value`, which is -inf outside the limits."""
        return _log_density(*self._law(value))

    def cdf(self, value: ArrayLike) -> Array:
        """The probability of a draw up to `value`."""
        return _cdf(*self._law(value))

    def icdf(self, q: ArrayLike) -> Array:
        """The quantile at the probability `q`, or NaN outside [0, 1]."""
        law, q = self._law(q)
        return _quantile(law, jnp.broadcast_arrays(q, law.a)[0])

    @property
    def mean(self) -> Array:
        """The mean, which is always finite."""
        return _moments(*self._law())[0]

    @property
    def variance(self) -> Array:
        """The variance, which is always finite."""
        return _moments(*self._law())[1]
