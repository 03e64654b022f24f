"""Time gevcore's kernels beside the peers that are installed."""

import argparse
import dataclasses
import json
import os
import sys
from importlib.util import find_spec

import gevcore
from gevcore import _dispatch, _threads
from gevcore.bench._cases import KERNELS, Options
from gevcore.bench._measure import cpu_name, measure
from gevcore.bench._report import HEADER, LEGEND, line

# Later formats only add keys.
FORMAT_VERSION = 1


def _parse() -> tuple[list[str], Options, bool]:
    parser = argparse.ArgumentParser(prog="python -m gevcore.bench", description=__doc__)
    add = parser.add_argument
    add("--kernel", nargs="+", action="extend", choices=KERNELS, help="default: all")
    add("--size", type=int, default=Options.size, help="elements a call; ranking has its own sizes")
    add("--dtype", choices=["float64", "float32"], default=Options.dtype)
    add("--xi", nargs="+", action="extend", type=float, help=f"shapes; default: {Options.xi}")
    add("--threads", type=int, default=1, help="for the losses; -1 uses every CPU")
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
    return kernels, options, args.json


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:40}\r", end="", file=sys.stderr, flush=True)


def _run() -> None:
    kernels, options, as_json = _parse()
    if not as_json:
        print(f"CPU: {cpu_name()}; build in use: {_dispatch.ISA}")
        print(f"{options.dtype}, n = {options.size}, threads = {options.threads}\n\n{HEADER}")
    rows = []
    for done, kernel in enumerate(kernels):
        status = f"[{done + 1}/{len(kernels)}] {kernel}"
        _progress(status)
        for case in KERNELS[kernel](options):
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
    print(LEGEND)
    if missing := [name for name in ("scipy", "sklearn", "mpmath") if find_spec(name) is None]:
        print(f"Skipped, as not installed: {', '.join(missing)}. The `bench` extra has them.")
    if "gamma_upper" in kernels:
        print("GSL is skipped here; `python -m bench.special`, in a clone, times it.")


def main() -> None:
    try:
        _run()
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all that it wants. Python flushes again at exit, which must not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
