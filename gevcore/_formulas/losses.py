"""The losses in array form.

Each formula gives a quantity at the hard labels y = 0 and y = 1, which we call its two ends. For
any other label the result is a weighted sum of the ends, the mix. The value of a centred loss (the
Fenchel-Young or canonical loss) then has the mix's minimum over all scores subtracted.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gevcore._formulas.curves import CDF, LOSSES
from gevcore._formulas.distribution import DerivativeTerms, cdf, logcdf, logsf, of_score
from gevcore._formulas.link import Array, ScoreTerms, flushed, pick, polynomial
from gevcore._formulas.plans import Plan, shape_in

# A quantity at y = 0 and at y = 1.
Ends = tuple[Array, Array]


def _fenchel_young_values(link: ScoreTerms, plan: Plan, theta: Array) -> Ends:
    xp, t, nu, inverse_gap = link.xp, link.t, plan["nu"], plan["inverse_gap"]
    denominator = polynomial(t, plan["denominator"])
    remainder = denominator / ((t + nu) * denominator - nu * polynomial(t, plan["numerator"]))
    left_loss = xp.where(t > link.vanishing, 0.0, link.times_z(remainder) * link.below)
    zt = link.times_z(t)
    zt_less_one = zt - 1.0
    if (heavy := link.has_lower_end) is not False:
        # For xi > 0 use log(z t): t underflows long before z t, and z t - 1 cancels near xi = 1.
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
    # Beyond the support, an infinite loss takes the gradient's limit at the edge, also infinite.
    return (
        link.beyond(link.by_end(0.0, math.inf), negative),
        link.beyond(link.by_end(-math.inf, 0.0), positive),
    )


# Each loss in the catalogue needs an entry here.
FORMULAS = {"fenchel_young": _fenchel_young, "canonical": _canonical, "log": _log}


def _mix(xp: Any, factors: Ends, ends: Ends) -> Array:
    """The sum of each end times its factor. A factor of 0 hides even an infinite end."""
    negative, positive = (
        xp.where(factor > 0.0, factor * end, 0.0) for factor, end in zip(factors, ends, strict=True)
    )
    return negative + positive


def class_factors(y: Array, weight: Array, pos_weight: Array) -> Ends:
    """The factors on the loss at y = 0 and at y = 1. `weight` may be None.

    They must stay apart. As a single label and a total weight, a large pos_weight would give a
    label that rounds to 1, and the negative term would be lost.
    """
    negative, positive = 1.0 - y, pos_weight * y
    return (negative, positive) if weight is None else (weight * negative, weight * positive)


def t_at_minimum(xp: Any, bits: int, factors: Ends) -> Array:
    """t = -log F where the mix with these factors is least, so that F/(1 - F) is their ratio.

    The ratio is clipped to the normal numbers, which keeps the score finite.
    """
    tiny = float(np.finfo(f"float{bits}").tiny)
    return xp.log1p(xp.clip(factors[0] / factors[1], tiny, 1 / tiny))


def score_at(xp: Any, plan: Plan, t: Array) -> Array:
    """The score at which -log F is t. A mix is flat at its minimum, so a few eps do no harm."""
    u, xi = -xp.log(t), plan["xi"]
    # -1/xi could round to a score inside the support. The plan's edge is rounded outward.
    return pick(xp, abs(xi) > 2.0**-60, xp.expm1(u * xi) * -plan["edge"], u)


def less_minimum(xp: Any, soft: Array, mix: Array, least: Array) -> Array:
    """A centred loss at a soft label is the mix less its least value, and is never negative."""
    excess = mix - least
    return xp.where(soft & (mix < math.inf), xp.where(excess < 0.0, 0.0, excess), mix)


def is_valid(y: Array, *weights: Array) -> Array:
    """Where the label is in [0, 1], and every weight but None is finite and non-negative."""
    valid = (y >= 0.0) & (y <= 1.0)
    for weight in weights:
        if weight is not None:
            valid = valid & (weight >= 0.0) & (weight < math.inf)
    return valid


def derivatives(
    xp: Any,
    kind: str,
    plan: Plan,
    bits: int,
    wanted: Sequence[str],
    theta: Array,
    y: Array = None,
    weight: Array = None,
    pos_weight: Array = None,
    *,
    may_be_soft: bool = True,
    if_any: Callable[[Array, Callable[[], Array]], Array] = lambda _, compute: compute(),
) -> list[Array]:
    """The `wanted` partial derivatives of a loss or the CDF. A bad label or weight gives NaN.

    Every array holds floats of `bits` bits. `if_any(mask, compute)` returns `compute()`, but if no
    element of the mask is set, it may skip that work and return any array.
    """
    link = DerivativeTerms(xp, shape_in(plan), bits, theta)
    if kind == CDF:
        return [cdf(link, partial) for partial in wanted]
    valid = is_valid(y, weight, pos_weight)
    # With a pos_weight the factors include the weight. Without one, it is applied last.
    balanced = pos_weight is not None
    factors = class_factors(y, weight, pos_weight) if balanced else (1.0 - y, y)

    def least_value() -> Array:
        best = score_at(xp, plan, t_at_minimum(xp, bits, factors) if balanced else -xp.log(y))
        terms = ScoreTerms(xp, shape_in(plan), bits, best)
        return _mix(xp, factors, _fenchel_young_values(terms, plan, best))

    results = []
    for partial in wanted:
        negative, positive = ends = FORMULAS[kind](link, partial, plan)
        if balanced:
            result = _mix(xp, factors, (flushed(xp, negative, bits), flushed(xp, positive, bits)))
        elif may_be_soft:
            result = _mix(xp, factors, ends)
        else:
            result = xp.where(y > 0.0, positive, negative)
        if may_be_soft and not partial and LOSSES[kind].centred:
            soft = (factors[0] > 0.0) & (factors[1] > 0.0)
            result = less_minimum(xp, soft, result, if_any(soft, least_value))
        if not balanced:
            result = flushed(xp, result, bits)
            if weight is not None:
                result = xp.where(weight > 0.0, weight * result, 0.0)
        results.append(xp.where(valid, result, math.nan))
    return results
