"""Regenerate the C headers of constants, and their Cython declarations.

Usage: python src_cython/tables/generate.py [folder]
"""

import argparse
from pathlib import Path

import common
import fixed
import gamma
import orders
import shaped
from fitting import BITS
from flint import ctx
from header import NOTICE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    folder = parser.parse_args().folder
    ctx.prec, ctx.cap = BITS, 68
    headers = [
        fixed.elementary(),
        gamma.complete(),
        gamma.incomplete(),
        common.common(),
        orders.orders(),
        fixed.ei(),
        shaped.gamma_fraction(),
        shaped.loss(),
    ]
    for header in headers:
        (folder / header.name).write_text(header.text)
    declarations = "".join(header.declarations for header in headers)
    (folder / "declarations.pxi").write_text(f"# {NOTICE}\n{declarations}")


if __name__ == "__main__":
    main()
