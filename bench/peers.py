"""gevcore beside all its peers on common inputs, as Markdown tables: python -m bench.peers

It adds the peers that need a compiler to those of `python -m gevcore.bench`.
"""

import argparse
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bench import boost, gsl, libmvec, torch_compiled
from gevcore import _dispatch, gev
from gevcore.bench import _cases as cases
from gevcore.bench import _inputs as inputs
from gevcore.bench._measure import Case, measure
from gevcore.bench._peers import LIBRARIES, installed
from gevcore.bench._peers.peer import SLOW_SIZE
from gevcore.bench._processor import cpu_name
from gevcore.bench._report import left_out

DTYPES = ("float64", "float32")
ROUNDS, CHECKED = 11, 300
# The rows of a table: a title and a case for each.
Rows = Iterator[tuple[str, Case]]
# The rows that `measure` gives for one case, by contender.
Measured = dict[str, dict[str, Any]]


def losses(dtype: str) -> Rows:
    peers = [*libmvec.peers(), *torch_compiled.peers(), *installed()]
    theta, y = inputs.scores_and_labels(inputs.Options.size, dtype)
    for title, kernel, xi in (
        ("`loss_gradient`, ξ = 0.25", "loss_gradient", 0.25),
        ("`loss_gradient`, ξ = 0", "loss_gradient", 0.0),
        ("`loss_gradient`, ξ = -0.25", "loss_gradient", -0.25),
        ("`LogLoss.loss_gradient`, ξ = 0.25", "log_loss", 0.25),
        ("`gradient_hessian`, ξ = 0.25", "gradient_hessian", 0.25),
    ):
        yield title, cases.loss_case(kernel, "", xi, theta, y, peers)


def q(dtype: str) -> Rows:
    # At this size even the slow peers get all the elements.
    options = inputs.Options(SLOW_SIZE, dtype)
    for case in cases.gamma_q_cases(options, [*boost.peers(), *gsl.peers(), *installed()]):
        yield case.setting.replace("chi2", "χ²").replace("<", " < ").replace("=", " = "), case


def distribution(dtype: str) -> Rows:
    peers, options = [*libmvec.peers(), *installed()], inputs.Options(dtype=dtype)
    for function, xi in itertools.product((gev.logpdf, gev.cdf), (0.25, 0.0, -0.25)):
        case = cases.ufunc_case(function, "", (inputs.gev_sample(xi, options), xi), peers)
        yield f"`{function.__name__}`, ξ = {xi:g}", case


def small_losses(dtype: str) -> Rows:
    for case in cases.small_loss_cases(
        inputs.Options(dtype=dtype), [*libmvec.peers(), *installed()]
    ):
        yield case.setting.replace("=", " = "), case


def small_q(dtype: str) -> Rows:
    for case in cases.small_q_cases(inputs.Options(dtype=dtype), [*boost.peers(), *installed()]):
        yield case.setting.replace("=", " = "), case


TABLES: dict[str, Callable[[str], Rows]] = {
    table.__name__: table for table in (losses, q, small_losses, small_q, distribution)
}


def figure(value: float, digits: int = 3) -> str:
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,g}" if rounded < 1e6 else f"{rounded:.0e}"


def time_cell(row: dict[str, Any]) -> str:
    """gevcore's time, or a peer's time divided by it. A peer that is faster is in bold."""
    if row["code"] is None:
        return figure(row["median_ns"])
    ratio = figure(row["ratio"], 2)
    return f"**{ratio}**" if row["ratio"] < 0.995 else ratio


def markdown(groups: dict[str, dict[str, Measured]]) -> Iterator[str]:
    """A row for each dtype and title, and a column for each contender."""

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    def worst(cases: Iterable[Measured], name: str, key: str) -> str:
        errors = [case[name][key] for case in cases if name in case]
        return figure(max(errors), 2) if errors else ""

    every = [case for group in groups.values() for case in group.values()]
    heads = {name: f"{name} ({row['code']})" for case in every for name, row in case.items()}
    heads |= {"gevcore": "gevcore, ns", "gevcore, allocating": "without `out`, ns"}
    yield line(["dtype", "case", *heads.values()])
    yield "|---|---|" + "--:|" * len(heads)
    for dtype, group in groups.items():
        for title, case in group.items():
            yield line(
                [dtype, title, *(time_cell(case[name]) if name in case else "" for name in heads)]
            )
        for title, key in (("ε", "worst_error_eps"), ("units", "worst_error_units")):
            yield line(
                [
                    dtype,
                    f"*worst error, {title}*",
                    *(worst(group.values(), name, key) for name in heads),
                ]
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.peers", description=__doc__)
    add = parser.add_argument
    add("--table", nargs="+", choices=TABLES, default=list(TABLES), help="default: all")
    add("--dtype", nargs="+", choices=DTYPES, default=DTYPES, help="default: both")
    add("--quick", action="store_true", help="a trial: one round, and the errors of 5 elements")
    args = parser.parse_args()
    effort = (1, 5) if args.quick else (ROUNDS, CHECKED)
    for note in left_out(LIBRARIES):
        print(note, file=sys.stderr)
    print(f"{cpu_name()}, {_dispatch.ISA} build, one thread")
    for name in args.table:
        groups = {
            dtype: {
                title: {row["contender"]: row for row in measure(case, *effort)}
                for title, case in TABLES[name](dtype)
            }
            for dtype in args.dtype
        }
        print(f"\n## {name}\n", *markdown(groups), sep="\n", flush=True)


if __name__ == "__main__":
    main()
