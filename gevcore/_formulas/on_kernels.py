"""The first derivatives of the functions that run on the CPU's kernels alone.

A rule takes the function's value and its arguments, as NumPy arrays of float64. It returns, for
each argument, a callable that gives the derivative in it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from gevcore import gev, special
from gevcore._formulas.integrand import Integral, density, either, integrand
from gevcore._formulas.link import Array, times

Slopes = tuple[Callable[[], Array], ...]
RULES: dict[str, Callable[..., Slopes]] = {}


def _rule(function: Callable[..., Slopes]) -> Callable[..., Slopes]:
    RULES[function.__name__] = function
    return function


def _scaled(value: Array, factor: Array, logarithm: Any, *arguments: Array) -> Array:
    """value times factor, by way of logarithm(*arguments) where the value is out of range."""

    def by_logarithm(value: Array, factor: Array, *arguments: Array) -> Array:
        level = logarithm(*arguments)
        size = np.where(level == -np.inf, 0.0, np.exp(level + np.log(abs(factor))))
        return np.copysign(size, factor)

    usual = (value >= np.finfo(float).tiny) & (value < np.inf)
    return either(
        usual, lambda *parts: parts[0] * parts[1], by_logarithm, value, factor, *arguments
    )


def _upper(a: Array, x: Array) -> Integral:
    return Integral(a, x, np.inf)


def _lower(a: Array, x: Array) -> Integral:
    return Integral(a, 0.0, x)


def _rate(side: Callable[[Array, Array], Integral], a: Array, x: Array) -> Array:
    """The integrand at x, over its integral on one side of x."""
    # The density's error grows with its logarithm, so far tails take the slower quadrature.
    share = (special.gamma_q if side is _upper else special.gamma_p)(a, x)
    return either(
        share > 2.0**-8,
        lambda a, x, share: density(a, x) / share,
        lambda a, x, share: side(a, x).rate(x),
        *(a, x, share),
    )


def _digamma(a: Array) -> Array:
    return special.log_gamma_upper_da(a, 0.0)


def _trigamma(a: Array) -> Array:
    return _upper(a, 0.0).variance


@_rule
def gamma_upper(value: Array, a: Array, x: Array) -> Slopes:
    return (
        lambda: _scaled(value, special.log_gamma_upper_da(a, x), special.log_gamma_upper, a, x),
        lambda: -integrand(a, x),
    )


@_rule
def log_gamma_upper(value: Array, a: Array, x: Array) -> Slopes:
    return lambda: special.log_gamma_upper_da(a, x), lambda: -_rate(_upper, a, x)


@_rule
def gamma_lower(value: Array, a: Array, x: Array) -> Slopes:
    in_order = log_gamma_lower(None, a, x)[0]
    return lambda: _scaled(value, in_order(), special.log_gamma_lower, a, x), lambda: integrand(
        a, x
    )


@_rule
def log_gamma_lower(value: Array, a: Array, x: Array) -> Slopes:
    return lambda: special.log_gamma_p_da(a, x) + _digamma(a), lambda: _rate(_lower, a, x)


@_rule
def gamma_p(value: Array, a: Array, x: Array) -> Slopes:
    return lambda: special.gamma_p_da(a, x), lambda: density(a, x)


@_rule
def gamma_q(value: Array, a: Array, x: Array) -> Slopes:
    return lambda: -special.gamma_p_da(a, x), lambda: -density(a, x)


@_rule
def log_gamma_p(value: Array, a: Array, x: Array) -> Slopes:
    return lambda: special.log_gamma_p_da(a, x), lambda: _rate(_lower, a, x)


@_rule
def log_gamma_q(value: Array, a: Array, x: Array) -> Slopes:
    return lambda: special.log_gamma_q_da(a, x), lambda: -_rate(_upper, a, x)


@_rule
def gamma_between(value: Array, a: Array, x0: Array, x1: Array) -> Slopes:
    in_order = log_gamma_between(None, a, x0, x1)[0]
    return (
        lambda: _scaled(value, in_order(), special.log_gamma_between, a, x0, x1),
        lambda: -integrand(a, x0),
        lambda: integrand(a, x1),
    )


@_rule
def log_gamma_between(value: Array, a: Array, x0: Array, x1: Array) -> Slopes:
    integral = Integral(a, x0, x1)
    return lambda: integral.mean_log(1.0), lambda: -integral.rate(x0), lambda: integral.rate(x1)


def _expint_in_order(value: Array, nu: Array, x: Array) -> Array:
    """Minus the value times the mean of log s over its integrand. At x = 0 the two are equal."""
    return -times(np, value, np.where(x == 0, value, _upper(1 - nu, x).mean_log(x)))


def _order_below(function: Any, value: Array, nu: Array, x: Array, factor: Array) -> Array:
    """The function at order nu - 1: by its recurrence (DLMF 8.19.12) where nu - 1 is rounded."""
    return np.where(nu < 0.5, (factor + (1 - nu) * value) / x, function(nu - 1, x))


@_rule
def expint(value: Array, nu: Array, x: Array) -> Slopes:
    return (
        lambda: _expint_in_order(value, nu, x),
        lambda: -_order_below(special.expint, value, nu, x, np.exp(-x)),
    )


@_rule
def expint_scaled(value: Array, nu: Array, x: Array) -> Slopes:
    def in_x() -> Array:
        below = _order_below(special.expint_scaled, value, nu, x, 1.0)
        difference = np.where(x == 0, -value / (nu - 2), value - below)
        return either(
            (below <= 1.25 * value) & (x > 0) & (value > 0) & (value < np.inf),
            lambda value, nu, x, _: -value * _upper(1 - nu, x).mean_growth,
            lambda *parts: parts[-1],
            *(value, nu, x, np.where(below == np.inf, -np.inf, difference)),
        )

    return lambda: _expint_in_order(value, nu, x), in_x


@_rule
def ei(value: Array, x: Array) -> Slopes:
    return (lambda: np.where(x == np.inf, x, np.exp(0.5 * x) / x * np.exp(0.5 * x)),)


@_rule
def li(value: Array, x: Array) -> Slopes:
    return (lambda: 1 / np.log(x),)


def _implicit(x: Array, tail: Array, rate: Callable[[], Array], in_a: Any) -> Slopes:
    """The derivatives of the x at which a tail has some value: in a, and in that value.

    `rate` and `in_a` give those of the tail's logarithm in x and in a. Unlike those of the
    tail itself, they hardly feel the error in x.
    """
    rate = cache(rate)
    return lambda: np.where(x == 0, 0.0, -in_a() / rate()), lambda: 1 / (tail * rate())


def _regularised_inverse(x: Array, a: Array, p: Array, q: Array, sign: int) -> Slopes:
    lower = p < q

    def rate() -> Array:
        sides = lambda a, x: _rate(_lower, a, x), lambda a, x: -_rate(_upper, a, x)
        return either(lower, *sides, a, x)

    def log_tail_da() -> Array:
        return either(lower, special.log_gamma_p_da, special.log_gamma_q_da, a, x)

    in_a, in_p = _implicit(x, np.where(lower, p, -q), rate, log_tail_da)
    # At x = 0 the density is infinite, 1 or 0, as a is below, at or above 1.
    return in_a, lambda: sign * np.where(x == 0, 1 / integrand(a, 0.0), in_p())


@_rule
def gamma_p_inverse(x: Array, a: Array, p: Array) -> Slopes:
    return _regularised_inverse(x, a, p, 1 - p, 1)


@_rule
def gamma_q_inverse(x: Array, a: Array, q: Array) -> Slopes:
    return _regularised_inverse(x, a, 1 - q, q, -1)


@_rule
def gamma_upper_inverse(x: Array, a: Array, y: Array) -> Slopes:
    rate = cache(log_gamma_upper(None, a, x)[1])

    def in_order() -> Array:
        # At a very negative order this is near log x, and x near 1. Newton's step restores the
        # digits of log x that were lost when x was rounded.
        step = (np.log(y) - special.log_gamma_upper(a, x)) / (x * rate())
        return special.log_gamma_upper_da(a, x) + np.where((a < -8) & np.isfinite(step), step, 0.0)

    return _implicit(x, y, rate, in_order)


def _log_p_bend(a: Array, x: Array) -> Array:
    """The second derivative of log P in a, for x < a + 1.

    a gamma(a, x) = gamma(a + 1, x) + x^a exp(-x) is a mix of the next integrand with a point at x.
    The variance of that mix has no pole at a = 0 to cancel.
    """
    spread = _lower(a + 1, x)
    share = 1 / (1 + spread.rate(x))
    mix = times(np, share, spread.variance + (1 - share) * spread.mean_log(x) ** 2)
    return mix - _trigamma(a + 1)


def _divisor(a: Array) -> Array:
    """Gamma(a + 1) below a = 1, and a above."""
    return np.where(a < 1, special.gamma_upper(np.minimum(a, 1) + 1, 0.0), a)


def _p_bend(a: Array, x: Array) -> Array:
    """The second derivative of P in a, from the tail on x's side of a + 1."""

    def by_p(a: Array, x: Array) -> Array:
        bend = _log_p_bend(a, x) + special.log_gamma_p_da(a, x) ** 2
        return _scaled(special.gamma_p(a, x), bend, special.log_gamma_p, a, x)

    def by_q(a: Array, x: Array) -> Array:
        gap = special.log_gamma_upper_da(a, x) - _digamma(a + 1)
        bend = a * (_upper(a, x).variance - _trigamma(a + 1) + gap * gap) + 2 * gap
        # Q/a, which for a tiny order is in range where Q is not.
        share = either(a < 1, special.gamma_upper, special.gamma_q, a, x) / _divisor(a)
        return -_scaled(share, bend, lambda a, x: special.log_gamma_q(a, x) - np.log(a), a, x)

    return either(x < a + 1, by_p, by_q, a, x)


@_rule
def gamma_p_da(value: Array, a: Array, x: Array) -> Slopes:
    def in_x() -> Array:
        # The density times log x - digamma(a), with the pole at a = 0 cancelled.
        share = either(a < 1, integrand, density, a, x) / _divisor(a)
        factor = a * (np.log(x) - _digamma(a + 1)) + 1

        def log_share(a: Array, x: Array) -> Array:
            level = times(np, a - 1, np.log(x)) - x - special.log_gamma_upper(a + 1, 0.0)
            return np.where(x == np.inf, -np.inf, level)

        return _scaled(share, factor, log_share, a, x)

    return lambda: _p_bend(a, x), in_x


@_rule
def log_gamma_p_da(value: Array, a: Array, x: Array) -> Slopes:
    def above(a: Array, x: Array, value: Array) -> Array:
        return _p_bend(a, x) / special.gamma_p(a, x) - value * value

    def in_x() -> Array:
        integral = _lower(a, x)
        gap = -integral.mean_log(x)
        # At a tiny order the gap is near 1/a, and the rate alone may underflow.
        tiny = times(np, integrand(a, x), gap / special.gamma_lower(a, x))
        usual = np.where(x == 0, np.inf, times(np, integral.rate(x), gap))
        return np.where((a < 1) & (x > 1), tiny, usual)

    return lambda: either(x < a + 1, lambda a, x, _: _log_p_bend(a, x), above, a, x, value), in_x


@_rule
def log_gamma_upper_da(value: Array, a: Array, x: Array) -> Slopes:
    integral = _upper(a, x)
    return (
        lambda: integral.variance,
        lambda: np.where(
            value == -np.inf, np.inf, times(np, integral.rate(x), integral.mean_log(x))
        ),
    )


@_rule
def log_gamma_q_da(value: Array, a: Array, x: Array) -> Slopes:
    def below(a: Array, x: Array, value: Array) -> Array:
        return -_p_bend(a, x) / special.gamma_q(a, x) - value * value

    def above(a: Array, x: Array, value: Array) -> Array:
        return _upper(a, x).variance - _trigamma(a)

    in_x = log_gamma_upper_da(value, a, x)[1]
    return lambda: either(x < a + 1, below, above, a, x, value), in_x


# These two have no derivative in xi.


@_rule
def dual_entropy(value: Array, theta: Array, xi: Array) -> Slopes:
    return (lambda: gev.cdf(theta, xi),)


@_rule
def entropy(value: Array, p: Array, xi: Array) -> Slopes:
    return (lambda: gev.ppf(p, xi),)
