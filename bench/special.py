"""The special functions beside their peers, as Markdown tables: python -m bench.special

A second table gives the cost of derivatives beside that of the value. `--derivatives` prints it
alone, in a few seconds.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
from scipy import special as sp

from bench import boost, compiled, gsl
from gevcore import _dispatch, special
from gevcore._formulas.on_kernels import kernel_of
from gevcore.bench._cases import rivals
from gevcore.bench._inputs import Options, log_uniform
from gevcore.bench._measure import Contender, time_in_turn
from gevcore.bench._peers import by_jax, by_scipy
from gevcore.bench._processor import cpu_name

SIZE, ROUNDS = 1 << 15, 7
# JAX is slow, so it is timed on only this many of the elements.
JAX_SIZE = SIZE // 8
ORDERS: tuple[Any, ...] = (2.5, 3.7, 10, 12.2, 35.3, 1000, (0.1, 20), (20, 170))

Row = tuple[str, str, list[Contender]]


def orders(setting: Any) -> tuple[str, Any]:
    """A title, and one order or an array of them from a range."""
    if isinstance(setting, tuple):
        return "{} to {}".format(*setting), np.random.default_rng(1).uniform(*setting, SIZE)
    return f"{setting}", float(setting)


def near(a: Any) -> Any:
    return np.random.default_rng(0).gamma(a, size=SIZE)


def jax_gradient(a: Any, x: Any) -> Contender:
    def formula(jax: Any, a: Any, x: Any) -> tuple[Any]:
        return (jax.lax.igamma_grad_a(a, x),)

    args = (arg[:JAX_SIZE] for arg in np.broadcast_arrays(a, x))
    return Contender("JAX", by_jax.prepare(formula, *args), JAX_SIZE)


def rows() -> Iterator[Row]:
    loops, out = [*boost.peers(), *gsl.peers()], np.empty(SIZE)

    def row(name: str, title: str, args: tuple[Any, ...], scipy: Any = None) -> Row:
        found = [Contender("gevcore", partial(getattr(special, name), *args, out=out), SIZE)]
        if scipy:
            found.append(Contender("SciPy", partial(scipy, *args), SIZE))
        return f"`{name}`", title, [*found, *rivals(loops, name, args, None)]

    for name in ("gamma_q", "gamma_upper"):
        for title, a in map(orders, ORDERS):
            yield row(name, title, (a, near(a)), partial(sp.gammaincc, out=out))
    spread, p = log_uniform(Options(SIZE)), np.random.default_rng(0).random(SIZE)
    for title, a in map(orders, (-0.25, -2.5, -7.3, (-20, 1))):
        yield row("gamma_upper", title, (a, spread), not np.ndim(a) and by_scipy.scipy_gamma_upper)
    for name, scipy in (("gamma_p_inverse", sp.gammaincinv), ("gamma_q_inverse", sp.gammainccinv)):
        for title, a in map(orders, ORDERS):
            yield row(name, title, (a, p), partial(scipy, out=out))
    for title, a in map(orders, ORDERS):
        name, _, found = row("gamma_p_da", title, (a, near(a)))
        yield name, title, found + ([jax_gradient(a, near(a))] if find_spec("jax") else [])
    yield row("gamma_between", "-0.25", (-0.25, spread, 2 * spread))
    yield row("gamma_upper_inverse", "-0.25", (-0.25, special.gamma_upper(-0.25, spread)))
    for name, x, scipy in (("ei", -spread, by_scipy.ei_below_zero), ("li", p, by_scipy.li)):
        name, title, found = row(name, "", (x,))
        yield name, title, [*found, Contender("SciPy", scipy(x), SIZE)]
    for title, a in map(orders, ORDERS):
        found = [
            Contender(peer, compiled.prepare("scalar_gamma", loop, a, near(a)), SIZE)
            for peer, loop in (("gevcore", "from_gevcore"), ("SciPy", "from_scipy"))
        ]
        yield "scalar `gamma_q`", title, found


def print_derivatives() -> None:
    """The two gradients are private kernels, which PyTorch and JAX call."""
    names = ["log_gamma_q", "log_gamma_q_gradient", "log_gamma_q_derivatives"]
    names += ["gamma_q", "gamma_q_gradient"]
    outs = tuple(np.empty((6, SIZE)))
    print("A column with derivatives is the time ÷ that of the value alone.\n")
    print("| a | `log_gamma_q`, ns | with gradient | and Hessian | `gamma_q`, ns | with gradient |")
    print(f"|---|{'--:|' * 5}")
    for title, a in map(orders, (0.5, 1.5, *ORDERS)):
        calls = [partial(f, a, near(a), out=outs[: f.nout]) for f in map(kernel_of, names)]
        contenders = [Contender(name, call, SIZE) for name, call in zip(names, calls, strict=True)]
        log_q, first, second, q, gradient = map(min, time_in_turn(contenders, ROUNDS))
        row = f"{log_q:.1f} | {first / log_q:.1f} | {second / log_q:.1f} | {q:.1f}"
        print(f"| {title} | {row} | {gradient / q:.1f} |", flush=True)


def print_peers() -> None:
    peers = {"SciPy": "scalar", "Boost": "scalar", "GSL": "scalar", "JAX": "vector"}
    heads = " | ".join(f"{peer} ({code})" for peer, code in peers.items())
    print("A peer's column is its time ÷ gevcore's.\n")
    print(f"| function | a | gevcore, ns | {heads} |\n|---|---|{'--:|' * 5}")
    for name, title, contenders in rows():
        with np.errstate(all="ignore"):
            times = time_in_turn(contenders, ROUNDS)
        least = {c.name: min(own) for c, own in zip(contenders, times, strict=True)}
        ratios = [
            f"{least[peer] / least['gevcore']:.1f}" if peer in least else "" for peer in peers
        ]
        print(f"| {name} | {title} | {least['gevcore']:.1f} | {' | '.join(ratios)} |", flush=True)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.special", description=__doc__)
    parser.add_argument("--derivatives", action="store_true", help="leave out the peers")
    options = parser.parse_args()
    print(f"{cpu_name()}, {_dispatch.ISA}.\n")
    if not options.derivatives:
        print_peers()
    print_derivatives()


if __name__ == "__main__":
    main()
