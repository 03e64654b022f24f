"""The tables that do not depend on an order or shape."""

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
    """The same names in both types, of which a module sees its own."""
    header, log2 = Header("elementary.h"), arb(2).log()
    header.scalar("LN2", log2)
    for ctype, directive, bits, terms in (
        ("float", "#if SINGLE", 12, (3, 2, 5)),
        ("double", "#else", 39, (6, 4, 10)),
    ):
        header.text += f"\n{directive}\n"
        header.comment("The high word's product with any exponent plus j/8 is exact.")
        header.two_words("LN2", log2, bits)

        powers = [arb(2) ** (arb(j) / 8) for j in range(8)]
        stored = [arb(nearest(power, ctype)) for power in powers]
        header.comment("2^(j/8), with j/8 taken from its bits, where the exponent's shift adds it.")
        moved = [power - arb(j) / 8 for j, power in enumerate(stored)]
        header.array("EXP_STEPS", [(1 + x) / 2 if x < 1 else x for x in moved], ctype)
        header.comment("The relative errors of those powers.")
        errors = [power / rounded - 1 for power, rounded in zip(powers, stored, strict=True)]
        header.array("EXP_STEP_ERRORS", errors, ctype)

        logs = [(1 + arb(j) / 8).log() - j * log2 / 8 for j in range(8)]
        highs = [(value * 2 ** (bits + 3) + 0.5).floor() / 2 ** (bits + 3) for value in logs]
        header.comment("log(1 + j/8) - j/8 log 2, and the same in two words to match log 2's.")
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
    header.text += "\n#endif\n"
    return header


def ei() -> Header:
    header = Header("ei.h")
    root = arb(0.3725)
    for _ in range(8):
        root = (root - root.ei() * root / root.exp()).mid()
    header.comment("The roots of Ei and of li.")
    header.two_words("EI_ROOT", root)
    header.two_words("LI_ROOT", root.exp())
    header.two_words("LOG_EI_ROOT", root.log())
    add_polynomial(
        header, "EI_NEGATIVE", "Ei(-x) - log(x)", lambda x: (-x).ei() - x.log(), (0, 0.25), 9
    )
    add_polynomial(
        header,
        "EI_SMALL",
        "(Ei(x) - log(x/root))/(x - root)",
        lambda x: (x.ei() - (x / root).log()) / (x - root),
        (0, 4),
        18,
    )

    terms, worst = 22, 0.0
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
        "x exp(-x) Ei(x) in v = 4 start/x - 3, on pieces that start at 4, 8, 16, 32 and 64: by "
        "power of v, and then by the last three bits of the start's exponent. "
        f"Relative error {worst / EPSILON['double']:.2g} eps."
    )
    header.count("EI_LARGE_TERMS", terms)
    header.array("EI_LARGE", table)
    return header
