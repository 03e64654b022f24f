"""Generates gamma.h and incomplete.h: the gamma family's tables that serve every order."""

from fitting import chebyshev_nodes, fit_polynomial
from fixed import add_polynomial
from flint import arb, arb_poly, fmpq, fmpq_series
from header import EPSILON, Header
from shaped import by_row, evaluated

# Temme's expansion is used for a >= UNIFORM_START and |x - a| <= UNIFORM_WIDTH (x + a).
UNIFORM_START, UNIFORM_WIDTH = 20, 0.3
# The range of the expansion's variable eta over that region.
ETA_RANGE = (-0.562, 0.691)
# The numbers of powers of 1/a and of eta in the expansion's tables.
UNIFORM_SIZES = {"float": (3, 7), "double": (8, 16)}


def gamma_slope(c: arb) -> arb:
    return ((2 + c).gamma() - 1) / c


def stirling(square: arb) -> arb:
    a = square.rsqrt()
    return a * (a.lgamma() - (a - 0.5) * a.log() + a - (2 * arb.pi()).log() / 2)


def complete() -> Header:
    header = Header("gamma.h")
    fits = [
        ("GAMMA", "(Gamma(2 + c) - 1)/c", gamma_slope, (-0.6, 0.5)),
        ("STIRLING", "a log(Gamma(a) over Stirling's formula) in 1/a^2", stirling, (0, 0.25)),
    ]
    for ctype, (bits, terms) in header.each_type((24, (11, 5)), (53, (22, 16))):
        for fit, count in zip(fits, terms, strict=True):
            add_polynomial(header, *fit, count, ctype)
        header.two_words("LOG_ROOT_TWO_PI", (2 * arb.pi()).log() / 2, bits)
    header.scalar("ROOT_TWO_PI", (2 * arb.pi()).sqrt())
    return header


def lambda_series(length: int) -> fmpq_series:
    """The Taylor series in eta of d = lambda - 1, where lambda = x/a."""
    # eta = d sqrt(2 (d - log(1 + d))/d^2); invert that series.
    ratio = fmpq_series([fmpq(2 * (-1) ** k, k + 2) for k in range(length)], prec=length)
    return (fmpq_series([0, 1], prec=length) * ratio.sqrt()).reversion()


def uniform_series(orders: int, terms: int) -> list[arb_poly]:
    """The Taylor series in eta of Temme's coefficients c_k(eta), by DLMF 8.12.8 and 8.12.9.

    The recurrence has a term in 1/(lambda - 1). Its coefficient is found here as the value that
    cancels the pole at eta = 0.
    """
    length = terms + 2 * orders + 2
    offset = lambda_series(length)
    quotient = (1 / fmpq_series(offset.coeffs()[1:], prec=length - 1)).coeffs()  # eta/d
    current, series = quotient[1:], []
    for _ in range(orders):
        series.append(arb_poly([arb(value) for value in current[:terms]]))
        current = [
            (k + 2) * current[k + 2] - current[1] * quotient[k + 1] for k in range(len(current) - 2)
        ]
    return series


def add_uniform_sum(
    header: Header, name: str, title: str, series: list[arb_poly], ctype: str = "double"
) -> None:
    """Write the sum of series[k](eta)/a^k as a polynomial in eta and 1/a."""
    top, (rows, columns) = 1 / UNIFORM_START, UNIFORM_SIZES[ctype]
    fits = [fit_polynomial(c, *ETA_RANGE, columns) for c in series]
    in_order = [arb_poly(list(column)) for column in zip(*fits, strict=True)]
    table = [fit_polynomial(column, 0, top, rows) for column in in_order]
    error = max(
        abs(float(arb_poly(evaluated(table, w))(eta) - arb_poly([c(eta) for c in series])(w)))
        for eta in chebyshev_nodes(*ETA_RANGE, 60)
        for w in (0, top / 3, top)
    )
    header.comment(f"{title}. Its absolute error is {error / EPSILON[ctype]:.2g} eps.")
    header.array(name, by_row(table), ctype)


def add_uniform(header: Header, ctype: str) -> None:
    title = (
        "The sum C of Temme's c_k(eta)/a^k (DLMF 8.12.8), with a row for each power of 1/a and a "
        "column for each power of eta"
    )
    add_uniform_sum(header, "UNIFORM", title, uniform_series(13, 34), ctype)
    header.count("UNIFORM_ROWS", UNIFORM_SIZES[ctype][0])
    header.count("UNIFORM_COLUMNS", UNIFORM_SIZES[ctype][1])


def atanh_tail(square: arb) -> arb:
    s = square.sqrt()
    return 2 * (s.atanh() - s) / s**3


def scaled_erfc(v: arb) -> arb:
    z = 3 * (1 + v) / (1 - v)
    return (z + 3) * (arb.pi() / 2).sqrt() * (z * z).exp() * z.erfc()


def normal_deficit(v: arb) -> arb:
    r = 1 / v**2
    return r - arb(2).sqrt() * (2 * (-r * r / 2).exp()).erfcinv()


def incomplete() -> Header:
    header = Header("incomplete.h")
    header.scalar("UNIFORM_START", UNIFORM_START)
    header.scalar("UNIFORM_WIDTH", UNIFORM_WIDTH)
    header.count("TAYLOR_TERMS", 19)
    fits = [
        ("ETA", "2 (atanh(s) - s)/s^3 in s^2", atanh_tail, (0, UNIFORM_WIDTH**2)),
        ("ERFC", "sqrt(pi/2) (z + 3) exp(z^2) erfc(z) in (z - 3)/(z + 3)", scaled_erfc, (-1.03, 1)),
    ]
    for ctype, (series, terms) in header.each_type((7, (4, 11)), (13, (10, 24))):
        header.comment("(-1)^k/k! from k = 0. For x <= 1/4, the first SERIES_TERMS are enough.")
        header.count("SERIES_TERMS", series)
        header.array("TAYLOR", [(-1) ** k / arb.fac_ui(k) for k in range(19)], ctype)
        add_uniform(header, ctype)
        for fit, count in zip(fits, terms, strict=True):
            add_polynomial(header, *fit, count, ctype)
    add_polynomial(
        header,
        "NORMAL",
        "For a starting value: r - z in 1/sqrt(r), where exp(-r^2/2) is the normal tail at z,",
        normal_deficit,
        (0.16, 0.922),
        6,
    )
    for name, points in (("GAUSS", 12), ("PANEL", 32)):
        rule = [arb.legendre_p_root(points, k, weight=True) for k in range(points)]
        header.comment("A Gauss-Legendre rule on [0, 1].")
        header.count(f"{name}_POINTS", points)
        header.array(f"{name}_NODES", [(1 + node) / 2 for node, _ in rule])
        header.array(f"{name}_WEIGHTS", [weight / 2 for _, weight in rule])
    return header
