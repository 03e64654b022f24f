"""cdf, sf, pdf and their logarithms, with first and second derivatives in theta and xi.

cdf, sf, logcdf and logsf each have the form g(u). Write u_i and u_ij for the partial derivatives
of u, and call g''/g' the bend. By the chain rule, the first derivatives are g' u_i and the second
are g' (u_ij + bend u_i u_j).

Each derivative in theta brings a factor 1/z. The factors 1/z, t and F are applied last and
together, since each can overflow or underflow where their product does not.
"""

import math
from collections.abc import Callable
from functools import cached_property

from gevcore._formulas.link import (
    Array,
    ScoreTerms,
    exp_tail,
    limit_of_power,
    pick,
    product_or_zero,
)


class DerivativeTerms(ScoreTerms):
    """ScoreTerms, with the further terms that several derivatives share."""

    @cached_property
    def ratio(self) -> Array:
        """theta/z, the derivative of log z in xi."""
        return self.over_z(self.theta)

    @cached_property
    def _quotients(self) -> tuple[Array, Array]:
        """-u_xi/u^2 and u_xi_xi/u^3. They depend on log z alone, and are 1/2 and 2/3 at 0."""
        xp, log_z = self.xp, self.log_z
        small, third = abs(log_z) < 1.0, exp_tail(-log_z, 3, self.bits)
        # This is (theta/z)/u, in a form with no term that can overflow.
        mean = (1.0 - self.over_z(1.0)) / log_z
        second = xp.where(small, 0.5 - log_z * third, (1.0 - mean) / log_z)
        series = 2.0 * (second - third) - log_z * second * second
        return second, xp.where(small, series, (2.0 * second - mean * mean) / log_z)

    @cached_property
    def u_xi(self) -> Array:
        return -self._quotients[0] * self.u * self.u

    @cached_property
    def u_xi_xi(self) -> Array:
        return self._quotients[1] * self.u * self.u * self.u

    @cached_property
    def t_less_one(self) -> Array:
        return self.xp.expm1(-self.u)

    @cached_property
    def balance(self) -> Array:
        """t - 1 - xi, with no cancellation where t is near 1 or xi near -1."""
        return self.xp.where(self.t > 0.5, self.t_less_one - self.shape.xi, self.t - self.shape.nu)

    @cached_property
    def hazard(self) -> Array:
        """t/(1 - F)."""
        return self.xp.where(self.t < 2.0**-60, 1.0, self.t / self.above)

    @cached_property
    def excess(self) -> Array:
        """hazard - 1. That cancels at small t, so use hazard (exp(-t) - 1 + t)/t there."""
        series = self.t * exp_tail(-self.t, 2, self.bits)
        return self.xp.where(self.t < 1.0, self.hazard * series, self.hazard - 1.0)

    def less_xi(self, x: Array, slope: float) -> Array:
        """x - xi, for an x that tends to `slope` times t as t falls to 0.

        XLA flushes a subnormal t to 0, but beside a tiny xi such a t still matters. So in that case
        both terms are scaled up before the subtraction.
        """
        xp, xi, lift = self.xp, self.shape.xi, self.shape.lift
        if (tiny := lift > 1.0) is False:
            return x - xi
        lifted = (self.times_t(slope * lift, 0) - xi * lift) * 2.0**-64
        return pick(xp, tiny, xp.where(self.t < 2.0**-60, lifted, x - xi), x - xi)

    def by_flat_edge(self, there: Callable[[], Array], elsewhere: Array) -> Array:
        """`there()` near the edge if the shape has a flat ratio (see Shape), else `elsewhere`.

        In that region the usual form's terms in 1/z^2 cancel. `there` gives a form in which they
        are collected, by the identity theta/z = xi u_xi + u.
        """
        if (flat := self.shape.flat_power > 0.0) is False:
            return elsewhere
        return pick(self.xp, flat, self.xp.where(self.u > 4.0, there(), elsewhere), elsewhere)

    def chain(self, partial: str, bend: Callable[[], Array], less_xi: Callable[[], Array]) -> Array:
        """A derivative of g(u), divided by g', and without its factors of 1/z.

        `bend()` gives g''/g', and `less_xi()` gives that minus xi.
        """
        if len(partial) == 1:
            return 1.0 if partial == "0" else self.u_xi
        if partial == "00":
            return less_xi()
        factor = bend()
        term = pick(self.xp, factor == 0.0, 0.0, factor * self.u_xi)
        u, u_xi, inverse = self.u, self.u_xi, self.shape.inverse
        if partial == "01":
            return self.by_flat_edge(lambda: less_xi() * u_xi - u, term - self.ratio)
        return self.by_flat_edge(
            lambda: (less_xi() * u_xi - 2.0 * (u + inverse)) * u_xi - u * u * inverse,
            self.u_xi_xi + product_or_zero(self.xp, term, u_xi),
        )


def cdf(link: DerivativeTerms, partial: str) -> Array:
    if not partial:
        return link.below
    chain = link.chain(partial, lambda: link.t_less_one, lambda: link.balance)
    return link.times_below(link.times_t(chain, partial.count("0")))


def sf(link: DerivativeTerms, partial: str) -> Array:
    return -cdf(link, partial) if partial else link.above


def logcdf(link: DerivativeTerms, partial: str) -> Array:
    if not partial:
        return -link.t
    xp, (xi, nu, *_) = link.xp, link.shape
    result = link.times_t(link.chain(partial, lambda: -1.0, lambda: -nu), partial.count("0"))
    if "1" not in partial and link.has_upper_end is not False:
        # At theta = -inf, t and z are both infinite.
        limit = limit_of_power(xp, nu) if partial == "0" else -nu * limit_of_power(xp, nu + xi)
        far = xp.where(link.theta == -math.inf, limit, result)
        result = pick(xp, link.has_upper_end, far, result)
    return link.beyond(0.0, result)


def logsf(link: DerivativeTerms, partial: str) -> Array:
    xp = link.xp
    if not partial:
        log_above = xp.where(link.below < 0.5, xp.log1p(-link.below), xp.log(link.above))
        return xp.where(link.t < 2.0**-60, -link.u, log_above)
    chain = link.chain(partial, lambda: link.excess, lambda: link.less_xi(link.excess, 0.5))
    power = partial.count("0")
    slope = link.over_z(link.hazard, min(power, 1))
    return -link.times_below(slope * link.over_z(chain, power // 2))


def _log_density_slope(link: DerivativeTerms, partial: str) -> Array:
    """A derivative of log f, without its factor of 1/z for each derivative in theta."""
    xp, t, nu = link.xp, link.t, link.shape.nu
    if partial == "0":
        return link.balance
    if partial == "00":
        return -nu * link.less_xi(t, 1.0)
    # log f = -t - (1 + xi) u = -t - u - log z. The first form cancels at large xi, and the second
    # near xi = -1.
    u_xi, ratio, first_form = link.u_xi, link.ratio, abs(nu) < 0.5
    factor = xp.where(first_form, link.balance, link.t_less_one)
    if partial == "1":
        # Where the term in u^2 overflows, theta/z may too. The first sets the sign of the infinity.
        rest = xp.where(first_form, link.u, ratio)
        return factor * u_xi - xp.where(u_xi == -math.inf, 0.0, rest)
    term = product_or_zero(xp, t, u_xi)
    if partial == "01":
        return -factor * ratio - term - xp.where(first_form, 1.0, link.over_z(1.0))
    rest = xp.where(first_form, -2.0 * u_xi, ratio * ratio)
    result = factor * link.u_xi_xi - product_or_zero(xp, term, u_xi) + rest
    # Where the term in u^3 overflows, one in u^2 may too. The first sets the sign of the infinity.
    return xp.where(link.u_xi_xi == math.inf, factor * math.inf, result)


def logpdf(link: DerivativeTerms, partial: str) -> Array:
    xp, t = link.xp, link.t
    if not partial:
        vanishes = (t == math.inf) | (link.u == math.inf)
        return xp.where(vanishes, -math.inf, -t - link.shape.nu * link.u)
    usual = link.over_z(_log_density_slope(link, partial), partial.count("0"))
    # Far to the left log f is -t = log F. Use that function's derivatives, which survive t = inf.
    far = t > 2.0 ** (40 if link.bits == 32 else 80)
    return link.beyond(0.0, xp.where(far, logcdf(link, partial), usual))


def _collected_density_bend(link: DerivativeTerms, partial: str) -> Array:
    """A second derivative of f, divided by f and without its factors of 1/z.

    This form is for scores near the edge, at a shape that has a flat ratio (see Shape).
    """
    t, u, balance, shape = link.t, link.u, link.balance, link.shape
    bend = t * (t - 3.0 * shape.nu) + shape.nu * (1.0 + 2.0 * shape.xi)
    if partial == "00":
        return bend
    u_xi, rest, quotient = link.u_xi, 2.0 * balance * u + 1.0, balance * shape.inverse
    if partial == "01":
        return bend * u_xi - rest
    return (bend * u_xi - 2.0 * (rest + quotient)) * u_xi + u * u * (1.0 - quotient)


def pdf(link: DerivativeTerms, partial: str) -> Array:
    factor = _log_density_slope(link, partial) if partial else 1.0
    if len(partial) == 2:
        first, second = (_log_density_slope(link, place) for place in partial)
        factor = link.by_flat_edge(
            lambda: _collected_density_bend(link, partial), factor + first * second
        )
    return link.times_below(link.times_t(factor, 1 + partial.count("0")))


def of_score(
    formula: Callable[[DerivativeTerms, str], Array], link: DerivativeTerms, partial: str
) -> Array:
    """Apply one of this file's formulas. At an infinite score, each derivative in xi is 0."""
    result = formula(link, partial)
    if "1" not in partial:
        return result
    # Multiplying by xi keeps the result NaN where xi is NaN.
    return link.xp.where(abs(link.theta) == math.inf, link.shape.xi * 0.0, result)
