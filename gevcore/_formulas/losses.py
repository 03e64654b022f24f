"""Each loss at the two hard labels, and the mix of those for any label and weight."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from gevcore._formulas.curves import CDF, LOSSES
from gevcore._formulas.distribution import DerivativeTerms, cdf, logcdf, logsf, of_score
from gevcore._formulas.link import Array, ScoreTerms, flushed, pick, polynomial
from gevcore._formulas.plans import Plan, shape_in

# A quantity at y = 0, and at y = 1.
Ends = tuple[Array, Array]


def _fenchel_young_values(link: ScoreTerms, plan: Plan, theta: Array) -> Ends:
    xp, t, nu, inverse_gap = link.xp, link.t, plan["nu"], plan["inverse_gap"]
    denominator = polynomial(t, plan["denominator"])
    remainder = denominator / ((t + nu) * denominator - nu * polynomial(t, plan["numerator"]))
    left_loss = xp.where(t > link.vanishing, 0.0, link.times_z(remainder) * link.below)
    zt = link.times_z(t)
    zt_less_one = zt - 1.0
    if (heavy := link.has_lower_end) is not False:
        # t underflows long before z t does, and z t - 1 cancels as xi nears 1.
        log_zt = link.u * -plan["gap"]
        zt = pick(xp, heavy, xp.exp(log_zt), zt)
        zt_less_one = pick(xp, heavy, xp.expm1(log_zt), zt_less_one)
    tail = t * polynomial(t, plan["series"])
    right_loss = (zt * tail + plan["constant"]) + (zt_less_one * inverse_gap + theta)
    left = t > plan["crossover"]
    return (
        xp.where(left, left_loss, right_loss),
        xp.where(left, left_loss + (plan["full_entropy"] - theta), zt * (tail + inverse_gap)),
    )


def _fenchel_young(link: DerivativeTerms, partial: str, plan: Plan) -> Ends:
    if not partial:
        return _fenchel_young_values(link, plan, link.theta)
    if partial == "0":
        return link.below, -link.above
    density = cdf(link, "0")
    return density, density


def _canonical(link: DerivativeTerms, partial: str, plan: Plan) -> Ends:
    if not partial:
        return _fenchel_young_values(link, plan, link.beyond(plan["edge"], link.theta))
    negative, positive = _fenchel_young(link, partial, plan)
    return link.beyond(0.0, negative), link.beyond(0.0, positive)


def _log(link: DerivativeTerms, partial: str, plan: Plan) -> Ends:
    negative, positive = -of_score(logsf, link, partial), -of_score(logcdf, link, partial)
    if partial != "0":
        return negative, positive
    # Where the loss is infinite, its gradient is the limit at the edge.
    return (
        link.beyond(link.by_end(0.0, math.inf), negative),
        link.beyond(link.by_end(-math.inf, 0.0), positive),
    )


# One for each loss in the catalogue.
FORMULAS = {"fenchel_young": _fenchel_young, "canonical": _canonical, "log": _log}


def _mix(xp: Any, y: Array, ends: Ends) -> Array:
    """A term whose factor is 0 is absent, even if it is infinite."""
    negative, positive = ends
    return xp.where(y < 1.0, (1.0 - y) * negative, 0.0) + xp.where(y > 0.0, y * positive, 0.0)


def _least_value(xp: Any, bits: int, plan: Plan, y: Array) -> Array:
    """The mixed loss at its minimiser F^-1(y). It is flat there, so a rough quantile serves."""
    u, xi = -xp.log(-xp.log(y)), plan["xi"]
    # The plan's edge, unlike -1/xi, is not rounded into the support, where it would have a loss.
    theta = pick(xp, abs(xi) > 2.0**-60, xp.expm1(u * xi) * -plan["edge"], u)
    return _mix(
        xp, y, _fenchel_young_values(ScoreTerms(xp, shape_in(plan), bits, theta), plan, theta)
    )


def rebalanced(xp: Any, y: Array, pos_weight: Array) -> tuple[Array, Array]:
    """The label and weight whose mix has pos_weight y on the positive end, and 1 - y on the other.

    A bad label stays bad, and a bad pos_weight gives a weight of NaN.
    """
    positive = xp.where((pos_weight >= 0.0) & (pos_weight < math.inf), pos_weight, math.nan) * y
    weight = positive + (1.0 - y)
    changes = (weight > 0.0) & (y > 0.0) & (y < 1.0)
    return xp.where(changes, positive / xp.where(changes, weight, 1.0), y), weight


def derivatives(
    xp: Any,
    kind: str,
    plan: Plan,
    bits: int,
    wanted: Sequence[str],
    theta: Array,
    y: Array = None,
    weight: Array = None,
    *,
    may_be_soft: bool = True,
    if_any: Callable[[Array, Callable[[], Array]], Array] = lambda _, compute: compute(),
) -> list[Array]:
    """These partial derivatives in (theta, xi). A bad label or weight gives NaN.

    All arrays are floats of `bits` bits. `if_any(mask, compute)` may skip the work of `compute`,
    and give any array, where no element of the mask is set.
    """
    link = DerivativeTerms(xp, shape_in(plan), bits, theta)
    if kind == CDF:
        return [cdf(link, partial) for partial in wanted]
    valid = (y >= 0.0) & (y <= 1.0)
    if weight is not None:
        valid = valid & (weight >= 0.0) & (weight < math.inf)
    results = []
    for partial in wanted:
        negative, positive = ends = FORMULAS[kind](link, partial, plan)
        result = _mix(xp, y, ends) if may_be_soft else xp.where(y > 0.0, positive, negative)
        if may_be_soft and not partial and LOSSES[kind].centred:
            soft = (y > 0.0) & (y < 1.0)
            excess = result - if_any(soft, lambda: _least_value(xp, bits, plan, y))
            result = xp.where(soft, xp.where(excess < 0.0, 0.0, excess), result)
        result = flushed(xp, result, bits)
        if weight is not None:
            result = xp.where(weight > 0.0, weight * result, 0.0)
        results.append(xp.where(valid, result, math.nan))
    return results
