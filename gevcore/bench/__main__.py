"""Time gevcore's kernels beside the peers that are installed."""

import argparse
import dataclasses
import json
import os
import sys

import gevcore
from gevcore import _dispatch, _threads
from gevcore.bench._cases import KERNELS
from gevcore.bench._inputs import Options
from gevcore.bench._measure import measure
from gevcore.bench._peers import LIBRARIES, installed
from gevcore.bench._processor import cpu_name
from gevcore.bench._report import HEADER, LEGEND, left_out, line

# Later formats only add keys.
FORMAT_VERSION = 1


def _parse() -> tuple[list[str], list[str], Options, bool]:
    parser = argparse.ArgumentParser(prog="python -m gevcore.bench", description=__doc__)
    add = parser.add_argument
    add("--kernel", nargs="+", action="extend", choices=KERNELS, help="default: all")
    add(
        "--peers",
        nargs="*",
        choices=LIBRARIES,
        default=list(LIBRARIES),
        help="default: all that are installed",
    )
    add(
        "--size",
        type=int,
        default=Options.size,
        help="elements in a call, except for small_calls and ranking",
    )
    add("--dtype", choices=["float64", "float32"], default=Options.dtype)
    add("--xi", nargs="+", action="extend", type=float, help=f"shapes; default: {Options.xi}")
    add(
        "--threads",
        type=int,
        default=1,
        help="for the losses of gevcore and scikit-learn; -1 uses every CPU",
    )
    add("--json", action="store_true", help="print JSON in place of the table")
    args = parser.parse_args()
    kernels = args.kernel or list(KERNELS)
    options = Options(args.size, args.dtype, tuple(args.xi or Options.xi), args.threads)
    if options.size < 1:
        parser.error(f"--size must be positive, got {options.size}")
    try:
        _threads.thread_count(options.threads)
        for xi in options.xi:
            if {"loss_gradient", "gradient_hessian", "canonical_loss"} & set(kernels):
                gevcore.FenchelYoungLoss(xi)
            (gevcore.LogLoss if "log_loss" in kernels else gevcore.gev.support)(xi)
    except ValueError as error:
        parser.error(str(error))
    return kernels, args.peers, options, args.json


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:40}\r", end="", file=sys.stderr, flush=True)


def _run() -> None:
    kernels, libraries, options, as_json = _parse()
    peers = installed(libraries)
    if not as_json:
        print(f"CPU: {cpu_name()}; build in use: {_dispatch.ISA}")
        print(f"{options.dtype}, n = {options.size}, threads = {options.threads}\n\n{HEADER}")
    rows = []
    for done, kernel in enumerate(kernels):
        status = f"[{done + 1}/{len(kernels)}] {kernel}"
        _progress(status)
        for case in KERNELS[kernel](options, peers):
            rows += (new := measure(case))
            _progress("")
            if not as_json:
                print(*map(line, new), sep="\n", flush=True)
            _progress(status)
    _progress("")
    if as_json:
        about = {"format_version": FORMAT_VERSION, "gevcore": gevcore.__version__}
        about |= {"cpu": cpu_name(), "build": _dispatch.ISA, "options": dataclasses.asdict(options)}
        print(json.dumps({**about, "results": rows}, indent=1))
        return
    print(LEGEND, *left_out(libraries), sep="\n")


def main() -> None:
    try:
        _run()
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has left. Python flushes again at exit, which must not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
