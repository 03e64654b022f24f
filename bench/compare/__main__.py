"""Time this checkout and another built one in turn, and print Markdown tables."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import compiled
from bench.compare import rows
from gevcore import _dispatch
from gevcore.bench._processor import cpu_name

Worker = subprocess.Popen[str]


@contextmanager
def started(checkout: Path, build: str) -> Iterator[Worker]:
    path = os.pathsep.join(map(str, (checkout, compiled.BUILD)))
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("worker.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path, "GEVCORE_ISA": build},
        text=True,
    ) as worker:
        if Path(worker.stdout.readline().strip()).parent != checkout / "gevcore":
            sys.exit(f"{checkout} has no built gevcore that runs on {build}")
        yield worker


def least_times(workers: list[Worker], job: rows.Job, rounds: int) -> list[float]:
    """Each worker's least ns an element, over rounds that they take in turn."""

    def sample(worker: Worker, line: str) -> float:
        print(line, file=worker.stdin, flush=True)
        return float(worker.stdout.readline() or sys.exit(f"a worker failed at {job}"))

    lines = [json.dumps(job)] + [""] * (rounds - 1)
    samples = [[sample(worker, line) for worker in workers] for line in lines]
    return [min(column) for column in zip(*samples, strict=True)]


def print_row(title: str, cells: Iterable[Iterable[float]]) -> None:
    columns = (", ".join(f"{x:.3g}" for x in column) for column in zip(*cells, strict=True))
    print(f"| {title} | {' | '.join(columns)} |", flush=True)


def print_times(trees: list[Path], build: str, chosen: list[rows.Row], rounds: int) -> None:
    print("| case | other, ns | this, ns | other ÷ this |\n|---|--:|--:|--:|")
    with started(trees[0], build) as other, started(trees[1], build) as this:
        for title, jobs in chosen:
            times = [least_times([other, this], job, rounds) for job in jobs]
            print_row(title, [(old, new, old / new) for old, new in times])
    print()


def print_allocating(trees: list[Path], build: str, chosen: list[rows.Row], rounds: int) -> None:
    def ratio(checkout: Path, job: rows.Job) -> float:
        # The allocating call comes first, before other arrays change the allocator's state.
        with started(checkout, build) as worker:
            [without] = least_times([worker], job | {"allocate": True}, rounds)
            return without / least_times([worker], job, rounds)[0]

    print(f"In a fresh process for each n of {', '.join(map(str, rows.SIZES))}:\n")
    print("| time without `out` ÷ with | other | this |\n|---|--:|--:|")
    for title, jobs in chosen:
        print_row(title, [[ratio(checkout, job) for checkout in trees] for job in jobs])
    print()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.compare", description=__doc__)
    add = parser.add_argument
    add("other", type=Path, help="the root of another checkout, built in place")
    add("--build", nargs="+", choices=_dispatch.AVAILABLE, default=[_dispatch.ISA])
    add("--rows", nargs="+", default=[], metavar="REGEX", help="those whose title matches them all")
    add("--xi", nargs="+", type=float, default=[-0.25, 0.0, 0.25])
    add("--rounds", type=int, default=7)
    options = parser.parse_args()
    timed, allocating = (
        [row for row in table if all(re.search(pattern, row[0]) for pattern in options.rows)]
        for table in (rows.timed(options.xi), rows.allocating())
    )
    if not timed + allocating:
        parser.error(f"no row matches {options.rows}")
    if any(job["job"] == "from_cython" for _, jobs in timed for job in jobs):
        compiled.load("capi_calls")

    trees = [options.other.resolve(), compiled.ROOT.resolve()]
    for build in options.build:
        print(
            f"{cpu_name()}, {build}; one thread, the least of {options.rounds} rounds. "
            f"A list has a figure for each ξ of {', '.join(f'{xi:g}' for xi in options.xi)}, "
            "or for each order that the row names.\n"
        )
        for show, chosen in ((print_times, timed), (print_allocating, allocating)):
            if chosen:
                show(trees, build, chosen, options.rounds)


if __name__ == "__main__":
    main()
