"""Generates orders.h: the tables for the gamma family's derivatives in the order a."""

from collections.abc import Callable

from fitting import chebyshev_nodes
from fixed import add_polynomial
from flint import arb, arb_mat, arb_poly
from gamma import ETA_RANGE, add_uniform_sum, lambda_series, uniform_series
from header import EPSILON, Header
from shaped import GAMMA_CROSSOVER, remainder

# The x at which the continued fraction takes over from the table SURFACE.
SURFACE_END = 8


def gamma_bend(c: arb) -> arb:
    gamma = (2 + c).gamma()
    return (gamma * (2 + c).digamma() - (gamma - 1) / c) / c


def digamma(square: arb) -> arb:
    a = square.rsqrt()
    return (a.log() - a.digamma() - 0.5 / a) / square


def trigamma(square: arb) -> arb:
    a = square.rsqrt()
    return a * (a * a * arb(2).zeta(a) - a - 0.5)


def normal_moment(k: int) -> Callable[[arb], arb]:
    """(z + 3)^(k + 1) times the integral of t^k exp(-y t - t^2/2) over t > 0, with y = z sqrt 2."""

    def moment(v: arb) -> arb:
        z = 3 * (1 + v) / (1 - v)
        y = z * arb(2).sqrt()
        zeroth = (arb.pi() / 2).sqrt() * (z * z).exp() * z.erfc()
        first = 1 - y * zeroth
        return (z + 3) ** (k + 1) * (first if k == 1 else zeroth - y * first)

    return moment


def add_uniform_derivatives(header: Header) -> None:
    """With D = a d/da at fixed x, eta has the derivative D eta = -h, where h = (x/a - 1)/eta."""
    terms = 36
    h = arb_poly([arb(value) for value in lambda_series(terms + 1).coeffs()[1:]])

    def along(series: arb_poly) -> arb_poly:
        return arb_poly((h * series.derivative()).coeffs()[:terms])

    def step(series: list[arb_poly]) -> list[arb_poly]:
        return [-along(c) - c * (k + 0.5) for k, c in enumerate(series)]

    series = uniform_series(14, terms)
    for name, title, coefficients in (
        ("UNIFORM_SLOPE", "(D - 1/2) C, where D is a d/da at fixed x", step(series)),
        ("UNIFORM_BEND", "(D - 1/2)^2 C", step(step(series))),
        ("UNIFORM_DRIFT", "x dC/dx", [along(c) for c in series]),
    ):
        add_uniform_sum(header, name, f"{title}, laid out as UNIFORM is", coefficients)
    q = h - arb_poly([0, 0.5])
    add_polynomial(header, "ETA_SLOPE", "q = log(x/a)/eta in eta", q, ETA_RANGE, 14)
    add_polynomial(header, "ETA_BEND", "(D + 1/2) q in eta", q * 0.5 - along(q), ETA_RANGE, 13)


def chebyshev_basis(low: float, high: float, count: int) -> tuple[list[arb], arb_mat, arb_mat]:
    """The nodes, and the matrices from values to Chebyshev's coefficients, and on to powers."""
    nodes = chebyshev_nodes(low, high, count)
    variable = arb_poly([-arb(high) - low, 2]) * (1 / (arb(high) - low))
    basis = [arb_poly([1]), variable]
    while len(basis) < count:
        basis.append(2 * variable * basis[-1] - basis[-2])
    analysis = [[p(x) * (2 if k else 1) / count for x in nodes] for k, p in enumerate(basis)]
    return nodes, arb_mat(analysis), arb_mat([[p[k] for p in basis] for k in range(count)])


def add_surface(header: Header) -> None:
    """Fit a Chebyshev series in two variables, and keep the terms that its derivatives need."""

    def surface(a: arb, log_x: arb) -> arb:
        x = log_x.exp()
        return x * (x + 2) * (remainder(1 - a, x) - remainder(2 - a, x))

    ends = [round(float(arb(x).log()), 3) for x in (GAMMA_CROSSOVER / 1.001, SURFACE_END * 1.001)]
    orders, over_a, powers_of_a = chebyshev_basis(0, 1, 22)
    logs, over_x, powers_of_log = chebyshev_basis(*ends, 30)
    series = over_a * arb_mat([[surface(a, u) for u in logs] for a in orders]) * over_x.transpose()
    lengths = [0] * (len(orders) + 1)
    for i in reversed(range(len(orders))):
        # On [0, 1], this bounds both the i-th Chebyshev polynomial and its second derivative.
        weight = 1 + 4 * i**4 / 3
        large = [j for j in range(len(logs)) if abs(series[i, j]) * weight > EPSILON["double"] / 8]
        lengths[i] = max([lengths[i + 1], *(max(j + 1, 2) for j in large)])
        for j in range(lengths[i], len(logs)):
            series[i, j] = 0
    table = (powers_of_a * series * powers_of_log.transpose()).tolist()
    rows = [row[:length] for row, length in zip(table, lengths, strict=False) if length]

    def bend_error(a: float, u: arb) -> float:
        fit = arb_poly([arb_poly(row)(u) for row in rows]).derivative().derivative()(a)
        step = arb(2) ** -100
        low, middle, high = (surface(a + way * step, u) for way in (-1, 0, 1))
        return abs(float(fit * step**2 / (low - 2 * middle + high) - 1))

    error = max(
        bend_error(a, u) for a in (2.0**-20, 0.5, 0.999) for u in chebyshev_nodes(*ends, 12)
    )
    header.comment(
        f"x (x + 2) (R_a(x) - R_(a-1)(x)) for 0 <= a <= 1 and {GAMMA_CROSSOVER} <= x <= "
        f"{SURFACE_END}. Each power of a has a polynomial in log x, which begins at its entry of "
        "SURFACE_STARTS. The relative error of the second derivative in a is "
        f"{error / EPSILON['double']:.2g} eps."
    )
    header.scalar("SURFACE_END", SURFACE_END)
    header.count("SURFACE_ROWS", len(rows))
    header.array("SURFACE_STARTS", [sum(lengths[:i]) for i in range(len(rows) + 1)])
    header.array("SURFACE", [value for row in rows for value in row])


def box_cox_slope(z: arb) -> arb:
    return (z * z.exp() - z.expm1()) / z**2


def orders() -> Header:
    header = Header("orders.h")
    moment = "of exp(-sqrt(2) z t - t^2/2) over t > 0, in (z - 3)/(z + 3)"
    fits = [
        ("GAMMA_BEND", "d/dc of (Gamma(2 + c) - 1)/c", gamma_bend, (-0.5, 0.5), 20),
        ("DIGAMMA", "a^2 (log a - psi(a) - 1/(2a)) in 1/a^2", digamma, (0, 0.25), 16),
        ("TRIGAMMA", "a^3 (psi'(a) - 1/a - 1/(2a^2)) in 1/a^2", trigamma, (0, 0.25), 18),
        ("BOX_COX_SLOPE", "The derivative of expm1(z)/z", box_cox_slope, (-1, 1), 14),
        (
            "ERFC_SLOPE",
            f"(z + 3)^2 times the first moment {moment}",
            normal_moment(1),
            (-1.03, 1),
            26,
        ),
        (
            "ERFC_BEND",
            f"(z + 3)^3 times the second moment {moment}",
            normal_moment(2),
            (-1.03, 1),
            28,
        ),
    ]
    for fit in fits:
        add_polynomial(header, *fit)
    add_uniform_derivatives(header)
    add_surface(header)
    return header
