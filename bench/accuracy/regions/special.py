"""The regions of `gevcore.special`."""

import numpy as np

from bench.accuracy.regions.draw import Array, Draw, Region, Sample, probability


def _representable(d: Draw, a: Array) -> tuple[Array, Array]:
    """x for which x^a is in range."""
    return a, d.uniform(1, 1.001) * np.exp(d.uniform(-1, 1) * np.minimum(d.span / np.abs(a), 6))


def _around_order(d: Draw, a: Array) -> tuple[Array, Array]:
    ratio = d.either(d.near(0.75, 1, 1.25), 1 + d.uniform(-0.7, 4) / np.sqrt(a), d.uniform(0.1, 3))
    return a, a * ratio


def _family(title: str, sample: Sample) -> tuple[Region, Region]:
    """One sampler of (a, x), for the functions of a and for those of nu = 1 - a."""

    def in_nu(d: Draw) -> tuple[Array, Array]:
        # Some are moved by a rounding, so that 1 - nu is not exact.
        (a, x), k = sample(d), np.arange(d.n)
        nu = 1 - a * (1 + d.info.eps) ** (k % 2)
        return np.where(k % 4 == 3, np.nextafter(nu, 0), nu), x

    return (
        Region(("gamma_upper", "log_gamma_upper"), title, sample),
        Region(("expint", "expint_scaled"), title, in_nu),
    )


EI_ROOT, LI_ROOT = 0.3725074107813666, 1.451369234883381

REGIONS = (
    *_family("-2 ≤ a ≤ 1", lambda d: (d.uniform(-2, 1), d.binades(-10, 6))),
    *_family("1 < a ≤ 2", lambda d: (d.uniform(1, 2), d.binades(-10, 6))),
    *_family(
        "seams of -2 ≤ a ≤ 1",
        lambda d: (
            d.either(d.near(-2, -1.6, -1, -0.6, 0, 0.5), d.uniform(-2, 1)),
            d.either(d.near(0.25), d.uniform(0.15, 0.5)),
        ),
    ),
    *_family(
        "any x, -3 ≤ a ≤ 1",
        lambda d: (
            d.either(d.uniform(-3, 1), d.sign() * d.binades(high=-3), d.pick(-2, -1, 0, 1)),
            d.either(d.binades(), d.uniform(0.5, 1) * d.span),
        ),
    ),
    *_family("-20 < a < -1", lambda d: (d.uniform(-20, -1), d.binades(-10, 6))),
    *_family(
        "a at and near -1 to -30",
        lambda d: (
            d.either(d.near(*range(-30, 0)), d.pick(*range(-30, 0)), d.uniform(-4, -2)),
            d.either(d.binades(-30, 6), d.near(0.25, 3), d.uniform(1, 4)),
        ),
    ),
    *_family("-500 ≤ a ≤ -20", lambda d: _representable(d, d.uniform(-499, -20))),
    *_family(
        "2 < a ≤ 170",
        lambda d: (d.either(d.near(2, 2.5, 24), d.uniform(2, 170)), d.binades(-10, 11)),
    ),
    *_family(
        "2 < a ≤ 170, x near a",
        lambda d: _around_order(d, d.either(d.uniform(2, 30), d.uniform(30, 170))),
    ),
    *_family(
        "170 < a < 8192",
        lambda d: _around_order(d, d.either(d.binades(8, 13), d.near(1000), d.uniform(170, 180))),
    ),
    *_family("-4096 < a < -512", lambda d: _representable(d, -d.binades(9, 12))),
    Region(("ei",), "x < 0", lambda d: (-d.either(d.binades(-10, 10), d.near(0.25), d.binades()),)),
    Region(("ei",), "x > 0", lambda d: (d.either(d.binades(-6, 10), d.binades(high=0)),)),
    Region(
        ("ei",),
        "root and seams",
        lambda d: (d.near(EI_ROOT, 0.71 * EI_ROOT, 1.41 * EI_ROOT, 4, 8, 16, 32, 64, 716),),
    ),
    Region(("li",), "x < 1", lambda d: (probability(d),)),
    Region(("li",), "x > 1", lambda d: (d.either(d.binades(0), d.binades(0, 7)),)),
    Region(
        ("li",),
        "root and seams",
        lambda d: (d.near(LI_ROOT, 0.99 * LI_ROOT, 1.01 * LI_ROOT, 1, *np.exp([4, 8, 64])),),
    ),
)
