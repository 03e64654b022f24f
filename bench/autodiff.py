"""Times values and gradients in PyTorch on one CPU thread: a shape for each label, and `gamma_q`.

Run `python -m bench.autodiff`. bench.torch_cpu has the losses at one shape, and bench.jax_cpu JAX.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import numpy as np
import torch

from bench.jax_cpu import Calls
from bench.jax_cpu import step as jax_step
from bench.torch_cpu import XI, examples, seconds_in_turn
from gevcore import _dispatch
from gevcore.bench._processor import cpu_name
from gevcore.integrations import torch as gev_torch


def torch_step(function: Callable[..., Any], *leaves: torch.Tensor) -> Callable[[], object]:
    return lambda: torch.autograd.grad(function(*leaves), leaves)


def shapes_for_labels(rows: int) -> Calls:
    theta, y = (x.detach().view(rows, 100) for x in examples(100 * rows, torch.float32))
    losses = {
        "one shape": gev_torch.FenchelYoungLoss(XI),
        "100 shapes": gev_torch.FenchelYoungLoss(torch.linspace(-0.5, 0.5, 100)),
    }
    leaf = theta.requires_grad_()
    return {name: torch_step(partial(loss, target=y), leaf) for name, loss in losses.items()}


def gamma_q(dtype: Any) -> Calls:
    rng = np.random.default_rng(0)
    a = rng.uniform(0.1, 20, 2**16)
    arrays = a.astype(dtype), rng.gamma(a).clip(1e-30).astype(dtype)
    leaves = (torch.tensor(array, requires_grad=True) for array in arrays)
    return {
        "JAX's `gammaincc`": jax_step(jax.scipy.special.gammaincc, (0, 1), *arrays),
        "`gamma_q` in PyTorch": torch_step(
            lambda *x: gev_torch.special.gamma_q(*x).mean(), *leaves
        ),
    }


def main() -> None:
    # XLA starts one thread for each CPU that the process may use.
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    torch.set_num_threads(1)
    jax.config.update("jax_enable_x64", True)
    # The calls, the rounds, and the repeats in a round.
    groups = {
        "PyTorch, float32, 256 \u00d7 100": (partial(shapes_for_labels, 256), 100, 10),
        "PyTorch, float32, 4096 \u00d7 100": (partial(shapes_for_labels, 4096), 50, 3),
        "both gradients, float64, n = 2¹⁶": (partial(gamma_q, np.float64), 5, 1),
        "both gradients, float32, n = 2¹⁶": (partial(gamma_q, np.float32), 15, 1),
    }
    print(f"{cpu_name()}, {_dispatch.ISA}\n")
    print("| case | step | µs | speed |\n|---|---|--:|--:|")
    for title, (calls, rounds, repeats) in groups.items():
        times = seconds_in_turn(calls(), rounds, repeats=repeats)
        first = next(iter(times.values()))
        for row, (name, seconds) in enumerate(times.items()):
            cells = (
                "" if row else title,
                name,
                f"{1e6 * seconds:.0f}",
                f"{first / seconds:.2f}\u00d7",
            )
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
