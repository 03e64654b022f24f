"""Generates common.h, the tables for the orders that people use most."""

from flint import arb, arb_poly
from header import EPSILON, Header
from shaped import by_row, evaluated, fraction_error, fraction_piece

# half_orders.pxi serves the multiples of 1/2 up to HALF_END.
HALF_END = 32


def start_weight(b: float, x: float) -> float:
    """How much of an error in R at the order b remains at b + 2. Less remains at higher orders."""
    return b * (b + 1) / (x * x + (b + 1) * (x + b))


def add_start(header: Header, degree: int, rows: int, ctype: str) -> None:
    columns, _ = fraction_piece(0.5, (1.85, 680), degree, rows, lambda x: start_weight(0.5, x))
    worst = 0.0
    for b in (k / 10 for k in range(1, 11)):
        values = evaluated(columns, 0.5 - b)
        n, d = arb_poly([*values[degree:], 1]), arb_poly([*values[:degree], 1])
        error = fraction_error(1 - arb(b), n, d, lambda x, b=b: start_weight(b, x))
        worst = max(worst, *(error(arb((b + 1.75) * 250 ** (k / 99) ** 2)) for k in range(100)))
    header.comment(
        "The coefficients of D and then N, as shaped.py defines them, at an order 0 < b <= 1 and "
        "for x >= b + 7/4. There is a row for each power of 1/2 - b. The error that they cause at "
        f"the orders from b + 2 up is {worst / EPSILON[ctype]:.2g} eps."
    )
    header.count("START_DEGREE", degree)
    header.count("START_ROWS", rows)
    header.count("START_COLUMNS", len(columns))
    header.array("START", by_row(columns), ctype)


def add_half_orders(header: Header, terms: int, ctype: str) -> None:
    header.comment("16^j/Gamma(j + 1) and 16^j/Gamma(j + 3/2), from j = 0.")
    for name, offset in (("WHOLE_SERIES", 1), ("HALF_SERIES", 1.5)):
        header.array(name, [arb(16) ** j / arb(j + offset).gamma() for j in range(terms)], ctype)
    header.comment("Gamma(k/2), from k = 1.")
    header.array("HALF_GAMMA", [arb(k / 2).gamma() for k in range(1, 2 * HALF_END + 1)], ctype)


def common() -> Header:
    header = Header("common.h")
    header.count("HALF_END", HALF_END)
    for ctype, (degree, rows, terms) in header.each_type((4, 4, 76), (7, 9, 104)):
        add_start(header, degree, rows, ctype)
        add_half_orders(header, terms, ctype)
    return header
