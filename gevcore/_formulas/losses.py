"""Each loss at the two hard labels, and the mix of those for any label and weight."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from gevcore._formulas.curves import CDF, GRADIENT, LOSSES, VALUE, core_loss
from gevcore._formulas.link import Array, Link, cdf, polynomial

# A quantity at y = 0, and at y = 1.
Ends = tuple[Array, Array]


def _limit_of_power(exponent: float) -> float:
    return math.inf if exponent > 0 else float(exponent == 0)


def _fenchel_young_values(link: Link, plan: dict[str, Any], theta: Array) -> Ends:
    xp, xi, t = link.xp, link.xi, link.t
    nu, inverse_gap = 1 + xi, 1 / (1 - xi)
    denominator = polynomial(t, plan["denominator"])
    remainder = denominator / ((t + nu) * denominator - nu * polynomial(t, plan["numerator"]))
    left_loss = xp.where(t > link.vanishing, 0.0, link.times_z(remainder) * link.below)
    if xi > 0:
        # t underflows long before z t does, and z t - 1 cancels as xi nears 1.
        log_zt = link.u * (xi - 1)
        zt, zt_less_one = xp.exp(log_zt), xp.expm1(log_zt)
    else:
        zt = link.times_z(t)
        zt_less_one = zt - 1.0
    tail = t * polynomial(t, plan["series"])
    right_loss = (zt * tail + plan["constant"]) + (zt_less_one * inverse_gap + theta)
    left = t > plan["crossover"]
    return (
        xp.where(left, left_loss, right_loss),
        xp.where(left, left_loss + (plan["full_entropy"] - theta), zt * (tail + inverse_gap)),
    )


def _fenchel_young(link: Link, order: int, plan: dict[str, Any]) -> Ends:
    if order == VALUE:
        return _fenchel_young_values(link, plan, link.theta)
    if order == GRADIENT:
        return link.below, -link.above
    density = cdf(link, GRADIENT)
    return density, density


def _canonical(link: Link, order: int, plan: dict[str, Any]) -> Ends:
    if order == VALUE:
        edge = plan["edge"]
        if abs(edge) > float(link.info.max):
            edge = math.copysign(math.inf, edge)
        return _fenchel_young_values(link, plan, link.beyond(edge, link.theta))
    negative, positive = _fenchel_young(link, order, plan)
    return link.beyond(0.0, negative), link.beyond(0.0, positive)


def _log(link: Link, order: int, plan: dict[str, Any]) -> Ends:
    xp, xi, t = link.xp, link.xi, link.t
    negligible = t < 2.0**-60
    if order == VALUE:
        log_above = xp.where(link.below < 0.5, xp.log1p(-link.below), xp.log(link.above))
        return xp.where(negligible, link.u, -log_above), t

    def with_limit(far: float, positive: Array) -> Array:
        # At theta = -inf, t and z are both infinite.
        return xp.where(link.theta == -math.inf, far, positive) if xi < 0 else positive

    hazard = xp.where(negligible, 1.0, t / link.above)
    slope = link.over_z(hazard)
    if order == GRADIENT:
        positive = with_limit(-_limit_of_power(1 + xi), -link.rate())
        return (
            link.beyond(0.0 if xi > 0 else math.inf, link.times_below(slope)),
            link.beyond(-math.inf if xi > 0 else 0.0, positive),
        )
    # hazard - 1 cancels at small t. It is hazard (exp(-t) - 1 + t)/t, and Taylor's series of
    # that quotient is cut below eps/4 at t = 1.
    terms = range(2, 12 if link.bits == 32 else 20)
    series = t * polynomial(t, [(-1) ** k / math.factorial(k) for k in terms])
    excess = xp.where(t < 1.0, hazard * series, hazard - 1.0)
    positive = with_limit((1 + xi) * _limit_of_power(1 + 2 * xi), link.curvature(1 + xi))
    return link.times_below(slope * link.over_z(excess - xi)), link.beyond(0.0, positive)


# One for each loss in the catalogue.
FORMULAS = {"fenchel_young": _fenchel_young, "canonical": _canonical, "log": _log}


def _mix(xp: Any, y: Array, ends: Ends) -> Array:
    """A term whose factor is 0 is absent, even if it is infinite."""
    negative, positive = ends
    return xp.where(y < 1.0, (1.0 - y) * negative, 0.0) + xp.where(y > 0.0, y * positive, 0.0)


def _least_value(xp: Any, xi: float, bits: int, plan: dict[str, Any], y: Array) -> Array:
    """The mixed loss at its minimiser F^-1(y). It is flat there, so a rough quantile serves."""
    u = -xp.log(-xp.log(y))
    # The plan's edge, unlike -1/xi, is not rounded into the support, where it would have a loss.
    theta = xp.expm1(u * xi) * -plan["edge"] if abs(xi) > 2.0**-60 else u
    return _mix(xp, y, _fenchel_young_values(Link(xp, xi, bits, theta), plan, theta))


def derivatives(
    xp: Any,
    kind: str,
    xi: float,
    bits: int,
    orders: Sequence[int],
    theta: Array,
    y: Array = None,
    weight: Array = None,
    *,
    may_be_soft: bool = True,
    if_any: Callable[[Array, Callable[[], Array]], Array] = lambda _, compute: compute(),
) -> list[Array]:
    """The derivatives of these orders in theta. A bad label or weight gives NaN.

    All arrays are floats of `bits` bits. `if_any(mask, compute)` may skip the work of `compute`,
    and give any array, where no element of the mask is set.
    """
    link = Link(xp, xi, bits, theta)
    if kind == CDF:
        return [cdf(link, order) for order in orders]
    plan = core_loss(kind, xi)._plan.constants(bits)
    valid = (y >= 0.0) & (y <= 1.0)
    if weight is not None:
        valid = valid & (weight >= 0.0) & (weight < math.inf)
    results = []
    for order in orders:
        negative, positive = ends = FORMULAS[kind](link, order, plan)
        result = _mix(xp, y, ends) if may_be_soft else xp.where(y > 0.0, positive, negative)
        if may_be_soft and order == VALUE and LOSSES[kind].centred:
            soft = (y > 0.0) & (y < 1.0)
            excess = result - if_any(soft, lambda: _least_value(xp, xi, bits, plan, y))
            result = xp.where(soft, xp.where(excess < 0.0, 0.0, excess), result)
        # A result this small may have lost a term to underflow, and the contract lets it flush.
        result = xp.where(abs(result) < 2.0**23 * float(link.info.tiny), 0.0, result)
        if weight is not None:
            result = xp.where(weight > 0.0, weight * result, 0.0)
        results.append(xp.where(valid, result, math.nan))
    return results
