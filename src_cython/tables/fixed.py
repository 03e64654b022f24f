"""Generates elementary.h and ei.h, whose constants do not depend on an order or a shape."""

from fitting import Function, chebyshev_nodes, fit_polynomial, relative_error
from flint import arb, arb_poly
from header import EPSILON, Header, nearest


def add_polynomial(
    header: Header,
    name: str,
    formula: str,
    function: Function,
    interval: tuple[float, float],
    terms: int,
    ctype: str = "double",
) -> None:
    """Fit a polynomial, and add it to the header with a comment that gives its error."""
    coefficients = fit_polynomial(function, *interval, terms)
    error = relative_error(function, arb_poly(coefficients), chebyshev_nodes(*interval, 200))
    header.comment(
        f"{formula} on [{interval[0]:g}, {interval[1]:g}], constant first. "
        f"Relative error {error / EPSILON[ctype]:.2g} eps."
    )
    header.count(f"{name}_TERMS", terms)
    header.array(name, coefficients, ctype)


def exp_tail(r: arb) -> arb:
    return arb(0.5) if abs(r) < 1e-50 else (r.expm1() - r) / r**2


def log_tail(square: arb) -> arb:
    s = square.sqrt()
    return (2 * (s / 2).atanh() - s) / s**3


def bernoulli_tail(square: arb) -> arb:
    t = square.sqrt()
    return (t / -(-t).expm1() - 1 - t / 2) / square


def elementary() -> Header:
    """The constants of exp, log and the log loss, under the same names for float32 and float64."""
    header, log2 = Header("elementary.h"), arb(2).log()
    header.scalar("LN2", log2)
    for ctype, (bits, terms) in header.each_type((12, (3, 2, 5)), (39, (6, 4, 10))):
        header.comment("log 2 in two words. (k + j/8) LN2_HIGH is exact for every exponent k.")
        header.two_words("LN2", log2, bits)

        powers = [arb(2) ** (arb(j) / 8) for j in range(8)]
        stored = [arb(nearest(power, ctype)) for power in powers]
        header.comment(
            "The bits of 2^(j/8), with j subtracted from the top three bits of the mantissa. "
            "from_steps adds j back when it shifts n into the exponent."
        )
        moved = [power - arb(j) / 8 for j, power in enumerate(stored)]
        header.array("EXP_STEPS", [(1 + x) / 2 if x < 1 else x for x in moved], ctype)
        header.comment("The relative error of each 2^(j/8), once rounded.")
        errors = [power / rounded - 1 for power, rounded in zip(powers, stored, strict=True)]
        header.array("EXP_STEP_ERRORS", errors, ctype)

        logs = [(1 + arb(j) / 8).log() - j * log2 / 8 for j in range(8)]
        highs = [(value * 2 ** (bits + 3) + 0.5).floor() / 2 ** (bits + 3) for value in logs]
        header.comment("log(1 + j/8) - (j/8) log 2: in one word, and then split as log 2 is.")
        header.array("LOG_STEPS", logs, ctype)
        header.array("LOG_STEPS_HIGH", highs, ctype)
        header.array("LOG_STEPS_LOW", [a - b for a, b in zip(logs, highs, strict=True)], ctype)

        fits = [
            ("EXP", "(exp(r) - 1 - r)/r^2", exp_tail, (-0.04333, 0.04333)),
            ("LOG", "(2 atanh(s/2) - s)/s^3 in s^2", log_tail, (0, 0.003674)),
            ("BERNOULLI", "(t/(1 - exp(-t)) - 1 - t/2)/t^2 in t^2", bernoulli_tail, (0, 4)),
        ]
        for fit, count in zip(fits, terms, strict=True):
            add_polynomial(header, *fit, count, ctype)
    return header


def add_large_ei(header: Header, terms: int, ctype: str) -> None:
    worst = 0.0
    table = [arb(0)] * (8 * terms)
    for octave in range(5):
        # The last piece runs on to infinity, which is v = -3.
        interval = (-3 if octave == 4 else -1, 1)

        def scaled(v: arb, start: int = 4 << octave) -> arb:
            x = 4 * start / (v + 3)
            return x * (-x).exp() * x.ei()

        piece = fit_polynomial(scaled, *interval, terms)
        worst = max(worst, relative_error(scaled, arb_poly(piece), chebyshev_nodes(*interval, 100)))
        table[1 + octave :: 8] = piece
    header.comment(
        "x exp(-x) Ei(x) as polynomials in v = 4 start/x - 3, on pieces that start at 4, 8, 16, 32 "
        "and 64. Each row of eight is one power of v, indexed by the last three bits of the "
        "start's biased exponent. "
        f"Relative error {worst / EPSILON[ctype]:.2g} eps."
    )
    header.count("EI_LARGE_TERMS", terms)
    header.array("EI_LARGE", table, ctype)


def ei() -> Header:
    """The roots of Ei and li, and the polynomials of special/ei.pxi."""
    header = Header("ei.h")
    root = arb(0.3725)
    for _ in range(8):
        root = (root - root.ei() * root / root.exp()).mid()
    fits = [
        ("EI_NEGATIVE", "Ei(-x) - log(x)", lambda x: (-x).ei() - x.log(), (0, 0.25)),
        (
            "EI_SMALL",
            "(Ei(x) - log(x/root))/(x - root)",
            lambda x: (x.ei() - (x / root).log()) / (x - root),
            (0, 4),
        ),
    ]
    for ctype, (bits, terms, large) in header.each_type((24, (5, 11), 11), (53, (9, 18), 22)):
        header.comment("The roots of Ei and of li.")
        header.two_words("EI_ROOT", root, bits)
        header.two_words("LI_ROOT", root.exp(), bits)
        header.two_words("LOG_EI_ROOT", root.log(), bits)
        for fit, count in zip(fits, terms, strict=True):
            add_polynomial(header, *fit, count, ctype)
        add_large_ei(header, large, ctype)
    return header
