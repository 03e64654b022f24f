"""Fits polynomials and rational functions in 640-bit arithmetic, for the table generator."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from flint import arb, arb_mat, arb_poly

BITS = 640
Function = Callable[[arb], arb]


def chebyshev_nodes(low: float, high: float, count: int) -> list[arb]:
    """Chebyshev points of the first kind, which avoid the interval's ends."""
    middle, radius = (arb(high) + low) / 2, (arb(high) - low) / 2
    return [(middle - radius * (arb(2 * k + 1) / (2 * count)).cos_pi()).mid() for k in range(count)]


def through(nodes: Sequence[arb], values: Sequence[arb]) -> list[arb]:
    """The interpolating polynomial's coefficients, constant first, by Newton's form."""
    differences = list(values)
    for level in range(1, len(nodes)):
        for k in range(len(nodes) - 1, level - 1, -1):
            step = nodes[k] - nodes[k - level]
            differences[k] = ((differences[k] - differences[k - 1]) / step).mid()
    polynomial = arb_poly([])
    for node, difference in zip(reversed(nodes), reversed(differences), strict=True):
        polynomial = polynomial * arb_poly([-node, 1]) + difference
    return [polynomial[k].mid() for k in range(len(nodes))]


def fit_polynomial(function: Function, low: float, high: float, terms: int) -> list[arb]:
    """A near-minimax polynomial: the interpolant at Chebyshev points."""
    nodes = chebyshev_nodes(low, high, terms)
    return through(nodes, [function(node) for node in nodes])


def relative_error(function: Function, fit: Function, points: Sequence[arb]) -> float:
    """The fit's worst relative error at the points."""
    return max(abs(float((fit(x) / function(x) - 1).mid())) for x in points)


def monic_rational(function: Function, nodes: Sequence[arb]) -> tuple[arb_poly, arb_poly]:
    """The rational function P/Q that interpolates the function at 2n - 1 nodes.

    P and Q are monic, of degrees n - 1 and n.
    """
    degree = (len(nodes) + 1) // 2
    rows, right = [], []
    for x in nodes:
        value = function(x)
        powers = [x**k for k in range(degree + 1)]
        rows.append(powers[: degree - 1] + [-value * power for power in powers[:degree]])
        right.append([value * powers[degree] - powers[degree - 1]])
    solution = arb_mat(rows).solve(arb_mat(right), algorithm="approx").entries()
    return arb_poly([*solution[: degree - 1], 1]), arb_poly([*solution[degree - 1 :], 1])


def levelled_nodes(
    error_of: Callable[[list[arb]], Callable[[arb], float]], low: float, high: float, count: int
) -> list[arb]:
    """Interpolation nodes that make the peaks of the error about equally high, as in a minimax fit.

    The gaps between nodes are measured in log x. At each step a gap shrinks if its peak is above
    the mean, and grows if it is below. The nodes are rounded to 24 bits each time, so that the
    result does not depend on the last bit of the platform's libm.
    """

    def point(logarithm: float) -> arb:
        mantissa, exponent = math.frexp(math.exp(logarithm))
        return arb(math.ldexp(round(mantissa * 2**24), exponent - 24))

    gaps = [(k + 0.5) ** 1.5 for k in range(count + 1)]
    for _ in range(40):
        edges = [math.log(low)]
        for gap in gaps:
            edges.append(edges[-1] + gap * math.log(high / low) / math.fsum(gaps))
        nodes = [point(edge) for edge in edges[1:-1]]
        error = error_of(nodes)
        peaks = [error(point((left + right) / 2)) for left, right in pairwise(edges)]
        peaks[0] = error(arb(low))
        peaks[-1] = max(error(point(edges[-2] + (edges[-1] - edges[-2]) / k)) for k in (1, 2, 4, 8))
        mean = math.fsum(math.log(peak) for peak in peaks) / len(peaks)
        gaps = [
            gap * math.exp(max(-0.2, min(0.2, 0.07 * (mean - math.log(peak)))))
            for gap, peak in zip(gaps, peaks, strict=True)
        ]
    return nodes
