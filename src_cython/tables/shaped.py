"""Generates fraction.h and loss.h, whose entries are polynomials in the order or the shape.

R(x) = exp(x) E_nu(x) has this continued fraction (the even part of DLMF 8.19.17):

    R = 1/(x + nu - nu J),   J = 1/(x + nu + 2 - 2 (nu + 1) G).

The tail G is interpolated by a rational function of x, which makes J a ratio of polynomials N/D.
The range of nu is cut into pieces of width 1, and the nodes stay fixed within a piece. Each
coefficient of N and D is a "column" of the table, and is stored as a polynomial in the distance of
nu from the middle of the piece.

That needs coefficients that are smooth in nu, which is why G is fitted. R and J are rational
functions of low degree at nu = 0 or -1, where a fit to either would degenerate. G is not.
"""

import math
from collections.abc import Callable
from functools import partial

from fitting import (
    chebyshev_nodes,
    fit_polynomial,
    levelled_nodes,
    monic_rational,
    relative_error,
    through,
)
from flint import arb, arb_poly
from header import EPSILON, Header

Weight = Callable[[float], float]

# The t at which the losses switch from the series to the rational function, for xi in [-2, -1),
# [-1, 0) and [0, 1). Each method gives one label's loss directly, and the other's by a subtraction.
# These values keep both subtractions from cancelling.
LOSS_CROSSOVERS = (1.1875, 1.0, 0.875)
# The x at which Gamma(a, x) switches. It is lower, because the series cancels more as x grows, and
# the error limit of Gamma(a, x) has no factor of the condition number to absorb that.
GAMMA_CROSSOVER = 0.25


def remainder(nu: arb, x: arb) -> arb:
    return (x.exp() * x.expint(nu)).mid()


def fraction(nu: arb, nodes: list[arb]) -> tuple[arb_poly, arb_poly]:
    """The polynomials N and D at one order nu. Both are monic."""

    def second_tail(x: arb) -> arb:
        first_tail = (x + nu - 1 / remainder(nu, x)) / nu
        return ((x + nu + 2 - 1 / first_tail) / (2 * (nu + 1))).mid()

    p, q = monic_rational(second_tail, nodes)
    return q, arb_poly([nu + 2, 1]) * q - p * (2 * (nu + 1))


def fraction_error(nu: arb, n: arb_poly, d: arb_poly, weight: Weight) -> Callable[[arb], float]:
    def error(x: arb) -> float:
        fit = 1 / (x + nu - nu * n(x) / d(x))
        return abs(float((fit / remainder(nu, x) - 1).mid())) * weight(float(x))

    return error


def piece(columns_at: Callable[[arb], list[arb]], middle: float, rows: int) -> list[list[arb]]:
    """Fit each column as a polynomial in the distance from the piece's middle."""
    offsets = chebyshev_nodes(-0.5, 0.5, rows)
    samples = [columns_at(middle + offset) for offset in offsets]
    return [through(offsets, column) for column in zip(*samples, strict=True)]


def by_row(columns: list[list[arb]]) -> list[arb]:
    return [value for row in zip(*columns, strict=True) for value in row]


def evaluated(columns: list[list[arb]], offset: float) -> list[arb]:
    return [arb_poly(column)(offset) for column in columns]


CHECKED_OFFSETS = (-0.5, -0.3, 0.0, 0.3, 0.5)


def fraction_piece(
    middle: float, interval: tuple[float, float], degree: int, rows: int, weight: Weight
) -> tuple[list[list[arb]], float]:
    """The columns of D and then N, without their leading 1s, and R's worst weighted error."""
    centre = arb(middle)
    nodes = levelled_nodes(
        lambda nodes: fraction_error(centre, *fraction(centre, nodes), weight),
        *interval,
        2 * degree - 3,
    )

    def columns_at(nu: arb) -> list[arb]:
        n, d = fraction(nu, nodes)
        return d.coeffs()[:-1] + n.coeffs()[:-1]

    columns, worst = piece(columns_at, middle, rows), 0.0
    low, high = interval
    for offset in CHECKED_OFFSETS:
        values = evaluated(columns, offset)
        n, d = arb_poly([*values[degree:], 1]), arb_poly([*values[:degree], 1])
        error = fraction_error(centre + offset, n, d, weight)
        worst = max(worst, *(error(arb(low * (high / low) ** (k / 99) ** 2)) for k in range(100)))
    return columns, worst


def add_gamma_fraction(header: Header, degree: int, rows: int, width: int, ctype: str) -> None:
    pieces = [
        fraction_piece(middle, (GAMMA_CROSSOVER, 1e4), degree, rows, lambda _: 1.0)
        for middle in (0.5, 1.5, 2.5)
    ]
    header.comment(
        "The coefficients of D and then N for Gamma(a, x), as shaped.py defines them. The table is "
        "indexed by the piece of nu in [0, 3], the power of nu - middle, and the coefficient. "
        f"R's relative error is {max(error for _, error in pieces) / EPSILON[ctype]:.2g} eps."
    )
    header.count("FRACTION_DEGREE", degree)
    header.count("FRACTION_ROWS", rows)
    header.comment("Each row is padded with zeros to a multiple of every module's LANES.")
    header.count("FRACTION_COLUMNS", width)
    zeros = [[arb(0)] * rows] * (width - (2 * degree - 1))
    header.array("FRACTION", [c for columns, _ in pieces for c in by_row(columns + zeros)], ctype)
    header.comment("The coefficients of D and then N at nu = 1, for Ei.")
    header.array("EI_FRACTION", evaluated(pieces[0][0], 0.5), ctype)


def gamma_fraction() -> Header:
    header = Header("fraction.h")
    header.scalar("GAMMA_CROSSOVER", GAMMA_CROSSOVER)
    for ctype, sizes in header.each_type((7, 7, 64), (14, 15, 32)):
        add_gamma_fraction(header, *sizes, ctype)
    return header


def series(xi: arb, t: arb) -> arb:
    """P(t): the sum from k = 2 of (-1)^(k + 1) t^(k - 2)/(k! (k - xi))."""
    return -sum((-t) ** (k - 2) / (arb.fac_ui(k) * (k - xi)) for k in range(2, 40))


def series_piece(
    middle: float, crossover: float, terms: int, rows: int
) -> tuple[list[list[arb]], float]:
    """The columns of 1/(1 - xi) - Omega(1) and then of P, and P's worst error."""

    def columns_at(xi: arb) -> list[arb]:
        constant = 1 / (1 - xi) - ((1 - xi).gamma() - 1) / xi
        return [constant, *fit_polynomial(partial(series, xi), 0, crossover, terms)]

    columns = piece(columns_at, middle, rows)
    return columns, max(
        relative_error(
            partial(series, arb(middle) + offset),
            arb_poly(evaluated(columns, offset)[1:]),
            chebyshev_nodes(0, crossover, 40),
        )
        for offset in CHECKED_OFFSETS
    )


def loss() -> Header:
    def weight(t: float) -> float:
        """1/(1 + kappa), since the loss's condition number is at least t log t."""
        return 1 / (1 + t * max(0.0, math.log(t)))

    header = Header("loss.h")
    header.comment("The t at which the series ends, for each piece of xi in [-2, 1].")
    header.array("LOSS_CROSSOVERS", LOSS_CROSSOVERS)
    for bits, ctype, terms, degree, rows in ((64, "double", 11, 9, 23), (32, "float", 6, 4, 12)):
        table, series_error, rational_error = [], 0.0, 0.0
        for index, crossover in enumerate(LOSS_CROSSOVERS):
            near, error = series_piece(index - 1.5, crossover, terms, rows)
            series_error = max(series_error, error / EPSILON[ctype])
            far, error = fraction_piece(index - 0.5, (crossover, 750), degree, rows, weight)
            rational_error = max(rational_error, error / EPSILON[ctype])
            table += by_row(near + far)
        header.comment(
            f"The coefficients of a float{bits} plan, indexed by the piece of xi, the power of "
            "xi - middle, and the column. The columns are 1/(1 - xi) - Omega(1), and then the "
            f"coefficients of P, D and N. P's relative error is {series_error:.2g} eps, and R's is "
            f"{rational_error:.2g} eps (1 + kappa), where kappa is the loss's condition number."
        )
        header.count(f"LOSS_SERIES_TERMS_{bits}", terms)
        header.count(f"LOSS_DEGREE_{bits}", degree)
        header.count(f"LOSS_ROWS_{bits}", rows)
        header.array(f"LOSS_TABLE_{bits}", table)
    return header
