"""Times values with gradients in JAX, under `jit` on one CPU thread, beside JAX's own functions.

Run `python -m bench.jax_cpu`, with NumPyro installed. Where the peer has several forms, the table
gives the fastest.
"""

import argparse
import math
import os
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from time import process_time
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.scipy.special import gammainc, gammaincc

from gevcore import _dispatch
from gevcore.bench._peers import by_jax
from gevcore.bench._processor import cpu_name
from gevcore.integrations import jax as gev_jax

XI = 0.25
Function = Callable[..., Any]
Calls = dict[str, Callable[[], object]]
# A title, the steps that one call takes, and the calls: gevcore's, and then the peer's forms.
Case = tuple[str, int, Calls]


def step(function: Function, varied: Any, *arrays: Any, steps: int = 1) -> Callable[[], object]:
    """Computes the function's mean and its gradient, once or at each step of a `lax.scan`."""
    once = jax.value_and_grad(lambda *x: function(*x).mean(), varied)

    def descend(carry: Any, _: None) -> Any:
        # Each step depends on the last, so that XLA cannot move any work out of the loop.
        value, gradients = once(*carry)
        moved = [x - 1e-9 * slope for x, slope in zip(carry, gradients, strict=False)]
        return [*moved, *carry[len(moved) :]], value

    def loop(*arrays: Any) -> Any:
        return jax.lax.scan(descend, list(arrays), length=steps)[::-1]

    compiled, on_device = jax.jit(once if steps == 1 else loop), jax.device_put(arrays)

    def call() -> object:
        results = compiled(*on_device)
        # One computation writes all the results. jax.block_until_ready would take longer.
        results[0].block_until_ready()
        return results

    return call


@jax.custom_jvp
def fused_logistic(theta: Any, y: Any) -> Any:
    return by_jax.logistic_loss_gradient(jax, theta, y)[0]


@fused_logistic.defjvp
def _(primals: Any, tangents: Any) -> Any:
    value, gradient = by_jax.logistic_loss_gradient(jax, *primals)
    return value, gradient * tangents[0]


LOGISTIC = {
    "logistic, by `softplus`": lambda x, y: jax.nn.softplus(x) - y * x,
    "logistic, by `log_sigmoid`": lambda x, y: -jax.nn.log_sigmoid((2 * y - 1) * x),
    "logistic, fused by hand": fused_logistic,
}


def losses(size: int, dtype: Any, steps: int = 1) -> Calls:
    rng = np.random.default_rng(0)
    arrays = rng.normal(size=size).astype(dtype), (rng.random(size) < 0.05).astype(dtype)
    functions = {"`fenchel_young_loss`": partial(gev_jax.fenchel_young_loss, xi=XI), **LOGISTIC}
    return {name: step(each, (0,), *arrays, steps=steps) for name, each in functions.items()}


def loss_cases(dtype: Any) -> Iterator[Case]:
    yield "loss, n = 256", 1, losses(256, dtype)
    yield "loss, n = 256, in `lax.scan`", 200, losses(256, dtype, 200)
    yield "loss, n = 2¹⁸", 1, losses(2**18, dtype)


def gamma_cases(dtype: Any) -> Iterator[Case]:
    logs = {
        "`log_gamma_q`": gev_jax.special.log_gamma_q,
        "`log(gammaincc)`": lambda a, x: jnp.log(gammaincc(a, x)),
    }
    for x in (1.0, 6.0):
        point = dtype(2.5), dtype(x)
        calls = {name: step(each, (0, 1), *point, steps=500) for name, each in logs.items()}
        yield f"log Q(2.5, {x:g}), in `lax.scan`", 500, calls
    for size in (100, 2**14):
        rng = np.random.default_rng(0)
        a = rng.uniform(0.1, 20, size)
        arrays = a.astype(dtype), rng.gamma(a).clip(1e-30).astype(dtype)
        shares = {"`gamma_q`": gev_jax.special.gamma_q, "`gammaincc`": gammaincc}
        for steps in (1, 20) if size == 100 else (1,):
            calls = {name: step(f, (0, 1), *arrays, steps=steps) for name, f in shares.items()}
            yield f"Q, n = {size}{', in `lax.scan`' * (steps > 1)}", steps, calls


def model_cases(dtype: Any) -> Iterator[Case]:
    """200 gamma lifetimes of which a third are censored, and 200 Poisson counts of at least 2."""
    import numpyro
    from numpyro.distributions import Gamma, LogNormal, Poisson
    from numpyro.infer.util import potential_energy

    rng = np.random.default_rng(0)
    lives, limits = rng.gamma(2.5, size=200), rng.uniform(1, 5, 200)
    seen, censored = lives[lives < limits].astype(dtype), limits[lives >= limits].astype(dtype)
    counts = rng.poisson(4, 400)
    counts = counts[counts >= 2][:200].astype(dtype)

    def energy(log_p: Function, log_q: Function, *logs: Any) -> Any:
        def model() -> None:
            shape, rate, mean = (numpyro.sample(name, LogNormal(dtype(0))) for name in "srm")
            numpyro.sample("seen", Gamma(shape, rate), obs=seen)
            numpyro.factor("censored", log_q(shape, rate * censored).sum())
            numpyro.sample("counts", Poisson(mean), obs=counts)
            numpyro.factor("truncated", -counts.size * log_p(2.0, mean))

        return potential_energy(model, (), {}, dict(zip("srm", logs, strict=True)))

    pairs = {
        "`log_gamma_p`, `log_gamma_q`": (gev_jax.special.log_gamma_p, gev_jax.special.log_gamma_q),
        "`jax.scipy`": [lambda a, x, f=f: jnp.log(f(a, x)) for f in (gammainc, gammaincc)],
    }
    start = np.log([2.5, 1, 4]).astype(dtype)
    calls = {k: step(partial(energy, *v), (0, 1, 2), *start, steps=20) for k, v in pairs.items()}
    yield "NumPyro model, in `lax.scan`", 20, calls


GROUPS = {"losses": loss_cases, "gamma": gamma_cases, "numpyro": model_cases}


def least_seconds(calls: Calls) -> dict[str, float]:
    """Each call's least processor time, over rounds that take the calls in turn."""
    timers = {name: timeit.Timer(call, timer=process_time) for name, call in calls.items()}
    repeats = {name: math.ceil(0.003 / min(timer.repeat(3, 1))) for name, timer in timers.items()}
    rounds = [[timers[name].timeit(n) / n for name, n in repeats.items()] for _ in range(20)]
    return dict(zip(calls, np.min(rounds, axis=0), strict=True))


def assert_agree(calls: Calls) -> None:
    for ours, theirs in zip(*(jax.tree.leaves(call()) for call in calls.values()), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=1e-4 * np.abs(theirs).max())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=GROUPS, nargs="+", default=GROUPS)
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    by_jax.load()
    print(f"{cpu_name()}, {_dispatch.ISA}, JAX {jax.__version__}\n")
    print("| case | dtype | gevcore, µs | peer | µs | speed |\n|---|---|--:|---|--:|--:|")
    for group in options.only:
        for dtype in (np.float32, np.float64):
            jax.config.update("jax_enable_x64", dtype is np.float64)
            for title, steps, calls in GROUPS[group](dtype):
                if group != "losses":
                    assert_agree(calls)
                times = {name: 1e6 * each / steps for name, each in least_seconds(calls).items()}
                (_, ours), *peers = times.items()
                peer, theirs = min(peers, key=lambda pair: pair[1])
                cells = title, dtype.__name__, f"{ours:.1f}", peer, f"{theirs:.1f}"
                print(f"| {' | '.join(cells)} | {theirs / ours:.2f}\u00d7 |", flush=True)
    empty = least_seconds({"": step(jnp.multiply, (0,), *np.ones((2, 1), np.float32))})[""]
    print(f"\nA call from Python with one multiplication to do takes {1e6 * empty:.1f} µs.")


if __name__ == "__main__":
    main()
