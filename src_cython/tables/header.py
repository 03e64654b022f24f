"""Writes constants as a C header of hex floats, with the Cython declarations to match.

The tables are in C because Cython cannot declare a constant array. The compiler must know that the
coefficients are constant in order to fold them into an unrolled loop.
"""

import struct
import textwrap
from collections.abc import Iterator, Sequence
from typing import TypeVar

from flint import arb

NOTICE = "Written by generate.py. Do not edit."
EPSILON = {"double": 2.0**-52, "float": 2.0**-23}
Settings = TypeVar("Settings")


def nearest(value: arb | float, ctype: str) -> float:
    number = float(arb(value).mid())
    return struct.unpack("f", struct.pack("f", number))[0] if ctype == "float" else number


def literal(value: arb | float, ctype: str) -> str:
    """The nearest value of the C type, as a hex float."""
    mantissa, exponent = nearest(value, ctype).hex().split("p")
    return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}{'f' if ctype == 'float' else ''}"


class Header:
    """One header's text, and its block of Cython declarations."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.text = f"/* {NOTICE} */\n"
        self.declarations = f'\ncdef extern from "tables/{name}":\n'

    def declare(self, declaration: str) -> None:
        if (line := f"    {declaration}\n") not in self.declarations:
            self.declarations += line

    def each_type(self, single: Settings, double: Settings) -> Iterator[tuple[str, Settings]]:
        """Yield each C type with its settings. What is added meanwhile serves that type alone."""
        self.text += "\n#if SINGLE\n"
        yield "float", single
        self.text += "\n#else\n"
        yield "double", double
        self.text += "\n#endif\n"

    def comment(self, text: str) -> None:
        self.text += "\n/* " + "\n   ".join(textwrap.wrap(text, 92)) + " */\n"

    def count(self, name: str, value: int) -> None:
        self.text += f"#define {name} {value}\n"
        self.declare(f"enum: {name}")

    def scalar(self, name: str, value: arb | float) -> None:
        self.text += f"static const double {name} = {literal(value, 'double')};\n"
        self.declare(f"const double {name}")

    def two_words(self, name: str, value: arb, bits: int = 53) -> None:
        """Add the value as NAME_HIGH, rounded to `bits` bits, and the remainder NAME_LOW."""
        scale = 2 ** (bits - 1 - int((abs(value).log() / arb(2).log()).floor().unique_fmpz()))
        high = (value * scale + 0.5).floor() / scale
        self.scalar(f"{name}_HIGH", high)
        self.scalar(f"{name}_LOW", value - high)

    def array(self, name: str, values: Sequence[arb | float], ctype: str = "double") -> None:
        body = textwrap.fill(
            ", ".join(literal(value, ctype) for value in values),
            100,
            initial_indent="    ",
            subsequent_indent="    ",
            break_on_hyphens=False,
        )
        self.text += f"static const {ctype} {name}[{len(values)}] = {{\n{body}\n}};\n"
        self.declare(f"const double* {name}")  # to Cython, a `number` is a double
