"""More regions for the derivatives of `special`: orders and arguments of any size.

The references of the values cannot reach these, but those of taylor.py can.
"""

import numpy as np

from bench.accuracy.regions.draw import Array, Draw, Region, Sample, exp, log, probability

_OF_ANY_ORDER = ("gamma_upper", "log_gamma_upper", "log_gamma_upper_da")
_OF_POSITIVE_ORDER = (
    *("gamma_lower", "gamma_p", "gamma_q", "log_gamma_lower", "log_gamma_p", "log_gamma_q"),
    *("gamma_p_da", "log_gamma_p_da", "log_gamma_q_da"),
)


def _huge(d: Draw) -> Array:
    """Few are above 2^120, where the reference for an inverse can take a second."""
    usual = d.either(d.binades(13, 50), d.binades(13, 50), d.binades(50, 120))
    return np.where(d.uniform(0, 1) < 0.1, d.binades(120, 1000), usual)


def _any_size(d: Draw) -> Array:
    return d.either(d.binades(), d.binades(-60, 60), d.binades(-8, 8))


def _near_one(d: Draw, a: Array) -> Array:
    """An x for which x^a is in range."""
    return exp(d.uniform(-1, 1) * d.binades(-4, 9) / np.abs(a))


def _huge_order(d: Draw) -> tuple[Array, Array]:
    a = _huge(d)
    spread = d.sign() * d.binades(-3, 5) / np.sqrt(a)
    near = a * d.either(1 + spread, 1 + spread, d.near(1), d.binades(-3, 3))
    return a, d.either(near, near, near, _near_one(d, a), a * log(a), _any_size(d))


def _very_negative_order(d: Draw) -> tuple[Array, Array]:
    a = _huge(d)
    return -a, d.either(_near_one(d, a), a * d.binades(-6, 6), _any_size(d))


def _any_argument(d: Draw) -> tuple[Array, Array]:
    a = d.either(d.binades(high=0), d.binades(-8, 13), d.near(1, 2, 3), d.pick(1, 2, 3))
    return a, d.either(_any_size(d), d.near(1), d.uniform(0.8, 1.3) * d.span)


def _any_argument_at_negative_order(d: Draw) -> tuple[Array, Array]:
    a, x = _any_argument(d)
    return -a, x


def _in_nu(sample: Sample) -> Sample:
    def shifted(d: Draw) -> tuple[Array, Array]:
        a, x = sample(d)
        return 1 - a, x

    return shifted


def _interval(sample: Sample) -> Sample:
    """One limit is the sampler's x. The other is within a few widths of it, or anywhere."""

    def limits(d: Draw) -> tuple[Array, ...]:
        a, x = sample(d)
        width = 1 / (np.abs(x - a) + np.sqrt(x) + 1 / (2 + np.abs(log(x))))
        close = x * exp(d.sign() * width * d.binades(-8, 6))
        other = d.either(close, close, x * d.near(1), _any_size(d), d.pick(0, np.inf))
        other = np.where((other == x) | ((other < d.info.tiny) & (a < d.info.tiny)), np.inf, other)
        return a, np.minimum(x, other), np.maximum(x, other)

    return limits


_POSITIVE = {"a > 8192": _huge_order, "any x, a > 0": _any_argument}
_NEGATIVE = {"a < -8192": _very_negative_order, "any x, a < 0": _any_argument_at_negative_order}

REGIONS = (
    *(Region(_OF_POSITIVE_ORDER, *item) for item in _POSITIVE.items()),
    *(
        region
        for title, sample in (_POSITIVE | _NEGATIVE).items()
        for region in (
            Region(_OF_ANY_ORDER, title, sample),
            Region(("expint", "expint_scaled"), title, _in_nu(sample)),
            Region(("gamma_between", "log_gamma_between"), title, _interval(sample), ("x1",)),
        )
    ),
    Region(
        ("gamma_p_inverse", "gamma_q_inverse"),
        "a > 8192",
        lambda d: (_huge(d), d.either(probability(d), d.near(0.5))),
    ),
    Region(("gamma_upper_inverse",), "a > 256", lambda d: (d.binades(8, 24), _any_size(d))),
    Region(("gamma_upper_inverse",), "|a| > 8192", lambda d: (d.sign() * _huge(d), _any_size(d))),
)
