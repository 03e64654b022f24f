"""The first derivatives of the functions that have no array form, and run on the CPU kernels.

A rule takes the function's value and its arguments, as NumPy arrays of float64. It returns, for
each argument, a callable that gives the derivative in that argument, so that only the derivatives
in use are computed.

The integrand is s^(a - 1) exp(-s). A tail's rate is the integrand at x divided by the tail's
integral. A share is a regularised tail, P or Q. A bend is a second derivative in a.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from gevcore import gev, special
from gevcore._formulas.integrand import Moments, density, density_da, integrand, moments
from gevcore._formulas.link import Array, product_or_zero

LazyGradient = tuple[Callable[[], Array], ...]
RULES: dict[str, Callable[..., LazyGradient]] = {}
# Smaller orders are raised to this one. The derivatives of P and log P in a have reached their
# limits here, and 1/a is still far from overflow.
_LEAST_ORDER = 2.0**-200


def _rule(function: Callable[..., LazyGradient]) -> Callable[..., LazyGradient]:
    RULES[function.__name__] = function
    return function


def _either(mask: Array, if_true: Any, if_false: Any, *arrays: Array) -> Array:
    """Like `where`, but each of the two functions is called only on the elements it serves."""
    mask, *parts = np.broadcast_arrays(mask, *arrays)
    if mask.all():
        return if_true(*parts)
    result = np.empty(mask.shape)
    for chosen, function in ((mask, if_true), (~mask, if_false)):
        if chosen.any():
            result[chosen] = function(*(part[chosen] for part in parts))
    return result


def _scaled(value: Array, factor: Array, logarithm: Any, *arguments: Array) -> Array:
    """value times factor. Where the value is out of range, logarithm(*arguments) gives its log."""

    def by_logarithm(value: Array, factor: Array, *arguments: Array) -> Array:
        level = logarithm(*arguments)
        size = np.where(level == -np.inf, 0.0, np.exp(level + np.log(abs(factor))))
        return np.copysign(size, factor)

    usual = (value >= np.finfo(float).tiny) & (value < np.inf)
    return _either(
        usual, lambda *parts: parts[0] * parts[1], by_logarithm, value, factor, *arguments
    )


def _upper(a: Array, x: Array) -> Moments:
    return moments(a, x, np.inf, x)


def _lower(a: Array, x: Array) -> Moments:
    return moments(a, 0.0, x, x)


def _rate(side: Callable[[Array, Array], Moments], a: Array, x: Array) -> Array:
    """The integrand at x, divided by its integral on one side of x."""
    # The density over P or Q is quick. Use quadrature where that share nears underflow, or a <= 0.
    share = (special.gamma_q if side is _upper else special.gamma_p)(a, x)
    return _either(
        (share > 2.0**-900) & (a > 0),
        lambda a, x, share: density(a, x) / share,
        lambda a, x, share: side(a, x).rate,
        *(a, x, share),
    )


def _rate_da(side: Moments, x: Array) -> Array:
    """The mixed derivative of a tail's logarithm in a and x. It is 1/x where the rate overflows."""
    return np.where(
        side.rate == np.inf, 1 / abs(x), product_or_zero(np, side.rate, abs(side.mean_log))
    )


def _digamma(a: Array) -> Array:
    return special.log_gamma_upper_da(a, 0.0)


def _trigamma(a: Array) -> Array:
    return _upper(a, 0.0).variance


@_rule
def gamma_upper(value: Array, a: Array, x: Array) -> LazyGradient:
    return (
        lambda: _scaled(value, special.log_gamma_upper_da(a, x), special.log_gamma_upper, a, x),
        lambda: -integrand(a, x),
    )


@_rule
def log_gamma_upper(value: Array, a: Array, x: Array) -> LazyGradient:
    return lambda: special.log_gamma_upper_da(a, x), lambda: -_rate(_upper, a, x)


@_rule
def gamma_lower(value: Array, a: Array, x: Array) -> LazyGradient:
    in_order = log_gamma_lower(None, a, x)[0]
    return lambda: _scaled(value, in_order(), special.log_gamma_lower, a, x), lambda: integrand(
        a, x
    )


@_rule
def log_gamma_lower(value: Array, a: Array, x: Array) -> LazyGradient:
    return (
        lambda: np.where(a == np.inf, np.log(x), special.log_gamma_p_da(a, x) + _digamma(a)),
        lambda: _rate(_lower, a, x),
    )


@_rule
def gamma_p(value: Array, a: Array, x: Array) -> LazyGradient:
    return lambda: special.gamma_p_da(a, x), lambda: density(a, x)


@_rule
def gamma_q(value: Array, a: Array, x: Array) -> LazyGradient:
    return lambda: -special.gamma_p_da(a, x), lambda: -density(a, x)


@_rule
def log_gamma_p(value: Array, a: Array, x: Array) -> LazyGradient:
    return lambda: special.log_gamma_p_da(a, x), lambda: _rate(_lower, a, x)


@_rule
def log_gamma_q(value: Array, a: Array, x: Array) -> LazyGradient:
    return lambda: special.log_gamma_q_da(a, x), lambda: -_rate(_upper, a, x)


@_rule
def gamma_between(value: Array, a: Array, x0: Array, x1: Array) -> LazyGradient:
    in_order = log_gamma_between(None, a, x0, x1)[0]
    return (
        lambda: _scaled(value, in_order(), special.log_gamma_between, a, x0, x1),
        lambda: -integrand(a, x0),
        lambda: integrand(a, x1),
    )


@_rule
def log_gamma_between(value: Array, a: Array, x0: Array, x1: Array) -> LazyGradient:
    at = partial(moments, a, x0, x1)
    return lambda: at(1.0).mean_log, lambda: -at(x0).rate, lambda: at(x1).rate


def _expint_in_order(value: Array, nu: Array, x: Array) -> Array:
    """dE/dnu, which is -E times the mean of log s under E's integrand. At x = 0 that mean is E."""
    return -product_or_zero(np, value, np.where(x == 0, value, _upper(1 - nu, x).mean_log))


def _order_below(function: Any, value: Array, nu: Array, x: Array, factor: Array) -> Array:
    """The function at order nu - 1. Where nu - 1 would be rounded, recur by DLMF 8.19.12."""
    return np.where(nu < 0.5, (factor + (1 - nu) * value) / x, function(nu - 1, x))


@_rule
def expint(value: Array, nu: Array, x: Array) -> LazyGradient:
    return (
        lambda: _expint_in_order(value, nu, x),
        lambda: -_order_below(special.expint, value, nu, x, np.exp(-x)),
    )


@_rule
def expint_scaled(value: Array, nu: Array, x: Array) -> LazyGradient:
    def in_x() -> Array:
        below = _order_below(special.expint_scaled, value, nu, x, 1.0)
        difference = np.where(x == 0, -value / (nu - 2), value - below)
        return _either(
            (below <= 1.25 * value) & (x > 0) & (value > 0) & (value < np.inf),
            lambda value, nu, x, _: -value * _upper(1 - nu, x).mean_growth,
            lambda *parts: parts[-1],
            *(value, nu, x, np.where(below == np.inf, -np.inf, difference)),
        )

    return lambda: _expint_in_order(value, nu, x), in_x


@_rule
def ei(value: Array, x: Array) -> LazyGradient:
    return (lambda: np.where(x == np.inf, x, np.exp(0.5 * x) / x * np.exp(0.5 * x)),)


@_rule
def li(value: Array, x: Array) -> LazyGradient:
    return (lambda: 1 / np.log(x),)


def _regularised_inverse(x: Array, a: Array, p: Array, q: Array, sign: int) -> LazyGradient:
    """Implicit derivatives of x, the inverse of P (sign 1) or of Q (sign -1).

    They come from the logarithm of the smaller tail, whose derivatives are less sensitive to the
    rounding of x than those of the tail itself.
    """
    lower = p < q

    @cache
    def rate() -> Array:
        sides = lambda a, x: _rate(_lower, a, x), lambda a, x: -_rate(_upper, a, x)
        return _either(lower, *sides, a, x)

    def in_a() -> Array:
        slope = -_either(lower, special.log_gamma_p_da, special.log_gamma_q_da, a, x) / rate()
        # At a large order x is a + O(sqrt(a)), unless the share is 0 or 1.
        slope = np.where(a == np.inf, np.where(q > 0, 1.0, np.inf), slope)
        return np.where(x == 0, 0.0, slope)

    def in_p() -> Array:
        # At a large order, the rate magnifies the rounding of x by sqrt(a). A Newton step finds
        # that rounding error, and `change` corrects for it.
        tail = np.minimum(p, q)
        miss = np.log(tail) - _either(lower, special.log_gamma_p, special.log_gamma_q, a, x)
        change = miss * ((a - x - 1) / (x * rate()) - 1)
        change = np.where((a > 8) & (abs(change) < 2.0**-10), change, 0.0)
        usual = (1 - change) / (tail * abs(rate()))
        return sign * np.where((x == 0) | (a == np.inf), 1 / density(a, x), usual)

    return in_a, in_p


@_rule
def gamma_p_inverse(x: Array, a: Array, p: Array) -> LazyGradient:
    return _regularised_inverse(x, a, p, 1 - p, 1)


@_rule
def gamma_q_inverse(x: Array, a: Array, q: Array) -> LazyGradient:
    return _regularised_inverse(x, a, 1 - q, q, -1)


@_rule
def gamma_upper_inverse(x: Array, a: Array, y: Array) -> LazyGradient:
    rate = cache(log_gamma_upper(None, a, x)[1])

    def in_order() -> Array:
        # At a very negative order, x is near 1 and `mean` is near log x. A Newton step restores the
        # digits of log x that were lost when x was rounded.
        step = (np.log(y) - special.log_gamma_upper(a, x)) / (x * rate())
        mean = special.log_gamma_upper_da(a, x) + np.where((a < -8) & np.isfinite(step), step, 0.0)
        return np.where(x == 0, 0.0, -mean / rate())

    return in_order, lambda: 1 / np.where(x == 0, -integrand(a, x), y * rate())


def _log_p_bend(a: Array, x: Array) -> Array:
    """The second derivative of log P in a, for x < a + 1.

    It is the variance of log s under the integrand, minus trigamma(a). Both have a pole at a = 0,
    and would cancel. The identity a gamma(a, x) = gamma(a + 1, x) + x^a exp(-x) avoids that: its
    right side is a mixture of the integrand at order a + 1 and a point mass at x, and we take the
    variance under that mixture, minus trigamma(a + 1).
    """
    spread = _lower(a + 1, x)
    share = 1 / (1 + spread.rate)
    mix = product_or_zero(np, share, spread.variance + (1 - share) * spread.mean_log**2)
    return mix - _trigamma(a + 1)


def _p_bend(a: Array, x: Array) -> Array:
    """The second derivative of P in a. It is found from P if x < a + 1, and otherwise from Q."""

    def by_p(a: Array, x: Array) -> Array:
        bend = _log_p_bend(a, x) + special.log_gamma_p_da(a, x) ** 2
        return _scaled(special.gamma_p(a, x), bend, special.log_gamma_p, a, x)

    def by_q(a: Array, x: Array) -> Array:
        # The mean of log s, minus digamma(a + 1). Each form is used where the other would cancel.
        gap = _either(
            a < 1,
            lambda a, x: special.log_gamma_upper_da(a, x) - _digamma(a + 1),
            lambda a, x: special.log_gamma_q_da(a, x) - 1 / a,
            *(a, x),
        )
        bend = a * (_upper(a, x).variance - _trigamma(a + 1) + gap * gap) + 2 * gap
        return -_scaled(special.gamma_q(a, x), bend / a, special.log_gamma_q, a, x)

    a = np.maximum(a, _LEAST_ORDER)
    return _either(x < a + 1, by_p, by_q, a, x)


@_rule
def gamma_p_da(value: Array, a: Array, x: Array) -> LazyGradient:
    return lambda: _p_bend(a, x), lambda: density_da(a, x)


@_rule
def log_gamma_p_da(value: Array, a: Array, x: Array) -> LazyGradient:
    def above(a: Array, x: Array, value: Array) -> Array:
        return _p_bend(a, x) / special.gamma_p(a, x) - value * value

    def in_x() -> Array:
        side = _lower(a, x)
        # At a tiny order the mean is near -1/a, and the rate alone may underflow.
        tiny = product_or_zero(np, integrand(a, x), -side.mean_log / special.gamma_lower(a, x))
        return np.where((a < 1) & (x > 1), tiny, _rate_da(side, x))

    a = np.maximum(a, _LEAST_ORDER)
    return lambda: _either(x < a + 1, lambda a, x, _: _log_p_bend(a, x), above, a, x, value), in_x


@_rule
def log_gamma_upper_da(value: Array, a: Array, x: Array) -> LazyGradient:
    side = cache(partial(_upper, a, x))
    return (
        # As x falls to 0 at a negative order, log(s/x) tends to an exponential variable.
        lambda: np.where((x == 0) & (a <= 0), 1 / (a * a), side().variance),
        lambda: _rate_da(side(), x),
    )


@_rule
def log_gamma_q_da(value: Array, a: Array, x: Array) -> LazyGradient:
    def below(a: Array, x: Array, value: Array) -> Array:
        return -_p_bend(a, x) / special.gamma_q(a, x) - value * value

    def above(a: Array, x: Array, value: Array) -> Array:
        return _upper(a, x).variance - _trigamma(a)

    in_x = log_gamma_upper_da(value, a, x)[1]
    return lambda: _either((x < a + 1) & (value < np.inf), below, above, a, x, value), in_x


# These two have no derivative in xi.


@_rule
def dual_entropy(value: Array, theta: Array, xi: Array) -> LazyGradient:
    return (lambda: gev.cdf(theta, xi),)


@_rule
def entropy(value: Array, p: Array, xi: Array) -> LazyGradient:
    return (lambda: gev.ppf(p, xi),)
