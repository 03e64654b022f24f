"""Rewrite the stored references in tests/data/references.

Run this after a change to a definition, a region or a limit. It keeps the values that are still
valid, computes those that are missing, and drops those that no test reads.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from bench.accuracy import dense, derivatives, hosts, store, suite
from bench.accuracy.regions import regions_of
from bench.accuracy.store import StoredPoint
from gevcore._accuracy import quantities
from gevcore._accuracy.quantities import OTHERS, QUANTITIES

DTYPES = np.float64, np.float32
FUNCTIONS = [*dict.fromkeys(q.function for q in QUANTITIES.values()), OTHERS["pdf_slope"].function]
FUNCTIONS.append(store.SERIES)


def tested_points(function: str, dtype: Any) -> Iterator[StoredPoint]:
    for quantity in quantities.of(function):
        for points in (suite.against_mpmath, suite.worst_cases, suite.stored_minima):
            yield from points(quantity.name, dtype)
        for region in regions_of(quantity.name):
            yield from dense.sweep(quantity.name, region, dtype)
        if quantity.is_loss:
            yield from suite.last_scores(quantity.name, dtype)
    yield from hosts.tested_points(function, dtype)
    yield from derivatives.tested_points(function, dtype)


def ask_for_references(point: StoredPoint) -> None:
    """Read every value that judging a result at this point is likely to need."""
    if point.near_edge:
        for result in (point.info.min, point.info.max):
            point.error(result)
    elif not point.out_of_range:
        point.scale(point.limit.conditioned)


def rewrite_minima(functions: list[str], afresh: bool) -> None:
    old = dict(np.load(suite.MINIMA)) if suite.MINIMA.exists() else {}
    new = {}
    for name, quantity in QUANTITIES.items():
        for dtype in DTYPES:
            key = f"{name}, {dtype.__name__}"
            keep = key in old and not (afresh and quantity.function in functions)
            new[key] = old[key] if keep else suite.search_minima(name, dtype)
    np.savez_compressed(suite.MINIMA, **new)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.accuracy.rewrite", description=__doc__)
    parser.add_argument("--only", nargs="+", default=FUNCTIONS, choices=FUNCTIONS, metavar="NAME")
    parser.add_argument("--afresh", action="store_true", help="keep no value, and no minimum")
    options = parser.parse_args()
    rewrite_minima(options.only, options.afresh)
    for function in options.only:
        old = store.Table(function)
        with suppress(store.StoreError, FileNotFoundError):
            old.read()
        if options.afresh or not old.values:
            old.path.unlink(missing_ok=True)
        for dtype in DTYPES:
            for point in tested_points(function, dtype):
                ask_for_references(point)
        store.table(function).write()
        print(f"{function}: {len(store.table(function).used_values)} values", flush=True)


if __name__ == "__main__":
    main()
