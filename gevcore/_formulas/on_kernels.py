"""Says which kernel gives which derivative, for the functions that have no array form."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gevcore import _dispatch
from gevcore._catalogue import CATALOGUE, FUNCTIONS
from gevcore._formulas.link import Array
from gevcore._native._ufuncs import make_ufunc


class Source(NamedTuple):
    """A kernel that takes a function's own arguments, and the derivative that each output is."""

    symbol: str
    partials: tuple[str, ...]


def _sources(module: str, name: str) -> tuple[Source, ...]:
    keys = [(module, f"{name}_{end}") for end in ("at_fixed_order", "gradient", "derivatives")]
    rows = [CATALOGUE[key] for key in keys if key in CATALOGUE]
    value = Source(CATALOGUE[module, name].symbol, ("",))
    return (value, *(Source(row.symbol, row.partials) for row in rows))


# Each function's kernels, by its symbol, cheapest first.
SOURCES = {row.symbol: _sources(row.module, row.name) for row in FUNCTIONS if row.derivatives}
SOURCES["dual_entropy"] = (Source("dual_entropy", ("",)), Source("cdf", ("0",)))
SOURCES["entropy"] = (Source("entropy", ("",)), Source("ppf", ("0",)))


def offered(name: str) -> tuple[str, ...]:
    """The value and all the derivatives that a function's kernels give, lowest first."""
    partials = {each for source in SOURCES[name] for each in source.partials}
    return tuple(sorted(partials, key=lambda each: (len(each), each)))


def sources_of(name: str, wanted: Sequence[str]) -> list[Source]:
    """The cheapest kernel that gives all the wanted derivatives, or else each that gives some."""
    whole = [source for source in SOURCES[name] if set(wanted) <= set(source.partials)]
    return whole[:1] or [source for source in SOURCES[name] if set(wanted) & set(source.partials)]


@cache
def _ufunc(build: object, symbol: str) -> np.ufunc:
    return make_ufunc(build, symbol.encode(), b"")


def kernel_of(symbol: str) -> np.ufunc:
    return _ufunc(_dispatch.TABLE, symbol)


def by_kernels(name: str, wanted: Sequence[str], *arguments: Array) -> list[Array]:
    """Evaluate derivatives of one of SOURCES on NumPy arrays of one dtype."""
    known: dict[str, Array] = {}
    for symbol, partials in sources_of(name, wanted):
        results = kernel_of(symbol)(*arguments, order="C")
        known |= zip(partials, results if partials[1:] else [results], strict=True)
    return [np.asarray(known[each]) for each in wanted]
