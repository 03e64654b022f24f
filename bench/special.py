"""The special functions beside their peers, as Markdown tables: python -m bench.special"""

from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
from scipy import special as sp

from bench import boost, compiled, gsl
from gevcore import _dispatch, special
from gevcore.bench import _cases as cases
from gevcore.bench._measure import Contender, cpu_name, time_in_turn

SIZE, ROUNDS = 1 << 15, 7
# The peers that are slowest by far get the first elements alone.
SLOW_SIZE = SIZE // 8
ORDERS: tuple[Any, ...] = (2.5, 10, 100, 1000, (0.1, 20), (20, 170))

Row = tuple[str, str, list[Contender]]


def orders(setting: Any) -> tuple[str, Any]:
    """A title, and one order or an array of them from a range."""
    if isinstance(setting, tuple):
        return "{} to {}".format(*setting), np.random.default_rng(1).uniform(*setting, SIZE)
    return f"{setting}", float(setting)


def near(a: Any) -> Any:
    return np.random.default_rng(0).gamma(a, size=SIZE)


def jax_gradient(a: Any, x: Any) -> Contender:
    import jax

    jax.config.update("jax_enable_x64", True)
    args = [jax.numpy.asarray(arg[:SLOW_SIZE]) for arg in np.broadcast_arrays(a, x)]
    function = jax.jit(jax.lax.igamma_grad_a)
    return Contender("JAX", lambda: function(*args).block_until_ready(), SLOW_SIZE)


def rows() -> Iterator[Row]:
    loops, out = {"Boost": boost.functions(), "GSL": gsl.functions()}, np.empty(SIZE)

    def row(name: str, title: str, args: tuple[Any, ...], scipy: Any = None) -> Row:
        found = [Contender("gevcore", partial(getattr(special, name), *args, out=out), SIZE)]
        if scipy:
            found.append(Contender("SciPy", partial(scipy, *args), SIZE))
        for peer, functions in loops.items():
            # Boost has no negative order.
            if name in functions and (peer == "GSL" or np.min(args[0]) > 0):
                size = SLOW_SIZE if peer == "GSL" else SIZE
                first = [arg[:size] if np.ndim(arg) else arg for arg in args]
                found.append(Contender(peer, partial(functions[name], *first), size))
        return f"`{name}`", title, found

    for name in ("gamma_q", "gamma_upper"):
        for title, a in map(orders, ORDERS):
            yield row(name, title, (a, near(a)), partial(sp.gammaincc, out=out))
    options = cases.Options(size=SIZE)
    spread, p = cases.log_uniform(options), np.random.default_rng(0).random(SIZE)
    for title, a in map(orders, (-0.25, -2.5, -7.3, (-20, 1))):
        yield row("gamma_upper", title, (a, spread), not np.ndim(a) and cases.scipy_gamma_upper)
    for name, scipy in (("gamma_p_inverse", sp.gammaincinv), ("gamma_q_inverse", sp.gammainccinv)):
        for title, a in map(orders, ORDERS):
            yield row(name, title, (a, p), partial(scipy, out=out))
    for title, a in map(orders, ORDERS):
        name, _, found = row("gamma_p_da", title, (a, near(a)))
        yield name, title, found + ([jax_gradient(a, near(a))] if find_spec("jax") else [])
    yield row("gamma_between", "-0.25", (-0.25, spread, 2 * spread))
    yield row("gamma_upper_inverse", "-0.25", (-0.25, special.gamma_upper(-0.25, spread)))
    for name, x in (("ei", -spread), ("li", p)):
        yield row(name, "", (x,), *cases.scipy_peers(name, options).values())
    scalars = compiled.over_arrays("scalar_gamma", ("from_gevcore", "from_scipy"))
    for title, a in map(orders, ORDERS):
        calls = zip(("gevcore", "SciPy"), scalars.values(), strict=True)
        found = [Contender(peer, partial(call, a, near(a)), SIZE) for peer, call in calls]
        yield "scalar `gamma_q`", title, found


def main() -> None:
    peers = ("SciPy", "Boost", "GSL", "JAX")
    print(f"{cpu_name()}, {_dispatch.ISA}. A peer's column is its time ÷ gevcore's.\n")
    print(f"| function | a | gevcore, ns | {' | '.join(peers)} |\n|---|---|{'--:|' * 5}")
    for name, title, contenders in rows():
        with np.errstate(all="ignore"):
            times = time_in_turn(contenders, ROUNDS)
        least = {c.name: min(own) for c, own in zip(contenders, times, strict=True)}
        ratios = [
            f"{least[peer] / least['gevcore']:.1f}" if peer in least else "" for peer in peers
        ]
        print(f"| {name} | {title} | {least['gevcore']:.1f} | {' | '.join(ratios)} |", flush=True)


if __name__ == "__main__":
    main()
