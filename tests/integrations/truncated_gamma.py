"""The truncated gamma law in Arb's arithmetic, and the laws that the tests try."""

import math
from itertools import product

from flint import arb, ctx

INF = math.inf
# (a, rate, low, high)
LAWS = [
    (2.5, 1.3, 0.4, 3),
    # The limits 0 and inf.
    (0.3, 2, 0, INF),
    (0.3, 2, 0, 0.7),
    (1, 0.5, 0, INF),
    (1.5, 3, 0, 40),
    (3.7, 0.01, 20, INF),
    # Power laws, with and without a cut-off within reach.
    (-0.25, 1, 0.01, INF),
    (0, 1e-3, 1e-3, INF),
    (1e-4, 1, 1e-5, 1e-3),
    (-1, 2, 1e-4, 5),
    (-2.5, 1e-6, 1, 1e3),
    (-9, 1, 1e-3, INF),
    # Narrow intervals.
    (2.5, 0.3, 1000, 1000.01),
    (-1.5, 0.7, 1e-3, 1.0001e-3),
    (0.5, 3, 1, 1 + 2**-20),
    (50, 1.1, 45, 45.001),
    # Tails whose mass underflows or overflows.
    (2.5, 3, 500, INF),
    (-0.5, 0.7, 1e5, 1.00002e5),
    (300, 1, 0, 2),
    (8, 1, 0, 1e-6),
    (1e4, 1, 1.6e4, INF),
    (1e4, 1, 0, 6e3),
    (-400, 1, 0.01, INF),
    # Large orders.
    (20, 1, 0, INF),
    (40, 1, 0, INF),
    (1e4, 3, 3300, 3400),
    (1e5, 1, 0, INF),
]


def lower(a, x):
    """By DLMF 8.7.1, for x < 1.1 a. Arb's own method needs thousands of bits at a large order."""
    total, term, k = arb(0), 1 / a, 0
    while term > total * arb(2) ** -ctx.prec:
        total, k = total + term, k + 1
        term *= x / (a + k)
    return x**a * (-x).exp() * total if x > 0 else arb(0)


def upper(a, x):
    if not x.is_finite():
        return arb(0)
    return a.gamma() - lower(a, x) if a > 0 and x < 1.1 * a else x.gamma_upper(a)


def log_mass(a, rate, low, high):
    x0, x1 = rate * low, rate * high
    mass = lower(a, x1) - lower(a, x0) if x1 < a else upper(a, x0) - upper(a, x1)
    return mass.log() - a * rate.log()


def log_prob(a, rate, low, high, x):
    return (a - 1) * x.log() - rate * x - log_mass(a, rate, low, high)


def cdf(a, rate, low, high, x):
    if x == low:
        return arb(0)
    return (log_mass(a, rate, low, x) - log_mass(a, rate, low, high)).exp()


def distance_to_quantile(a, rate, low, high, q, x):
    """Newton's step from x."""
    return (q - cdf(a, rate, low, high, x)) / log_prob(a, rate, low, high, x).exp()


def quantile(a, rate, low, high, q, near):
    for _ in range(4):
        near = (near + distance_to_quantile(a, rate, low, high, q, near)).mid()
    return near


def mean(a, *rest):
    return (log_mass(a + 1, *rest) - log_mass(a, *rest)).exp()


def variance(a, *rest):
    return mean(a, *rest) * (mean(a + 1, *rest) - mean(a, *rest))


def exactly(function, *arguments):
    """The function of floats as a float. The precision rises until the ball is narrow."""
    for bits in (256, 512, 1024):
        with ctx.workprec(bits):
            value = function(*map(arb, map(float, arguments)))
        if value.rel_accuracy_bits() > 60 or value.rad() < 1e-60:
            return float(value)
    raise AssertionError(f"no reference for {function.__name__}{arguments}")


def derivative(function, places, *arguments):
    """A partial derivative by central differences. It is 0 in a limit of 0 or inf."""
    if any(k > 1 and arguments[k] in (0, INF) for k in places):
        return 0.0

    def difference(*point):
        steps, total = [arb(2) ** -60 * (abs(float(point[k])) or 1) for k in places], 0
        for signs in product((1, -1), repeat=len(places)):
            moved = list(point)
            for k, sign, step in zip(places, signs, steps, strict=True):
                moved[k] += sign * step
            total += math.prod(signs) * function(*moved)
        return total / math.prod(2 * step for step in steps)

    return exactly(difference, *arguments)
