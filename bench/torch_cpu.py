"""Times forward plus backward in PyTorch on one CPU thread, beside the usual alternatives.

Run `python -m bench.torch_cpu`, or add `losses` or `log_prob` for one of the two tables.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gevcore import _dispatch
from gevcore.bench._processor import cpu_name
from gevcore.integrations.torch import GEV, canonical_loss, fenchel_young_loss, log_loss

XI = 0.25
PEER = "`binary_cross_entropy_with_logits`"


def seconds_in_turn(
    calls: dict[str, Callable[[], object]],
    rounds: int,
    wait: Callable[[], object] = lambda: None,
    repeats: int = 10,
) -> dict[str, float]:
    """Each call's least time, over rounds that take the calls in turn, `repeats` of each."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            call()
            wait()
            start = time.perf_counter()
            for _ in range(repeats):
                call()
            wait()
            times[name].append((time.perf_counter() - start) / repeats)
    return {name: min(column) for name, column in times.items()}


def examples(size: int, dtype: torch.dtype, device: str = "cpu") -> tuple[Tensor, Tensor]:
    """Standard normal scores, and float labels of which 5% are positive."""
    torch.manual_seed(0)
    theta = torch.randn(size, dtype=dtype, device=device, requires_grad=True)
    return theta, (torch.rand(size, device=device) < 0.05).to(dtype)


def training_steps(theta: Tensor, y: Tensor) -> dict[str, Callable[[], object]]:
    """Forward plus backward of each mean loss."""

    def step(loss: Callable[[Tensor, Tensor], Tensor]) -> None:
        theta.grad = None
        loss(theta, y).backward()

    losses = {
        PEER: binary_cross_entropy_with_logits,
        f"{PEER} under `torch.compile`": torch.compile(
            lambda theta, y: binary_cross_entropy_with_logits(theta, y), dynamic=False
        ),
        **{
            f"`{loss.__name__}`": partial(loss, xi=XI)
            for loss in (fenchel_young_loss, canonical_loss, log_loss)
        },
    }
    return {name: partial(step, loss) for name, loss in losses.items()}


def plain_log_prob(x: Tensor, loc: Tensor, scale: Tensor, xi: Tensor) -> Tensor:
    """The textbook formula in its quickest form. It is NaN at xi = 0 and outside the support."""
    log_z = torch.log1p(xi * ((x - loc) / scale))
    log_t = log_z / -xi
    return log_t - log_t.exp() - log_z - scale.log()


def likelihood_steps(dtype: torch.dtype, shared: bool) -> dict[str, Callable[[], object]]:
    """Forward plus backward of a sum over 2^16 values, with one set of parameters or one each."""
    torch.manual_seed(0)
    parameters = [
        (centre + 0.1 * torch.rand(() if shared else 2**16, dtype=dtype)).requires_grad_()
        for centre in (1.0, 2.0, XI)
    ]
    x = GEV(*parameters).sample([2**16] if shared else [])

    def step(log_prob: Callable[..., Tensor]) -> None:
        torch.autograd.grad(log_prob(x, *parameters).sum(), parameters)

    def ours(x: Tensor, *parameters: Tensor, validate_args: bool | None = None) -> Tensor:
        return GEV(*parameters, validate_args=validate_args).log_prob(x)

    return {
        "the plain formula": partial(step, plain_log_prob),
        "`GEV(…).log_prob`": partial(step, ours),
        "`GEV(…, validate_args=False).log_prob`": partial(step, partial(ours, validate_args=False)),
    }


def print_table(title: str, columns: dict[str, dict[str, float]]) -> None:
    """Each time, and its speed relative to the first row."""
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    peer, *_ = names = next(iter(columns.values()))
    for name in names:
        cells = [
            f"{1e6 * c[name]:.0f} µs ({c[peer] / c[name]:.2f}\u00d7)" for c in columns.values()
        ]
        print(f"| {name} | {' | '.join(cells)} |")


def time_log_prob() -> None:
    columns = {
        f"float{dtype.itemsize * 8}, {kind}": seconds_in_turn(likelihood_steps(dtype, shared), 40)
        for kind, shared in (("shared", True), ("one each", False))
        for dtype in (torch.float32, torch.float64)
    }
    print_table("log density", columns)


def time_losses() -> None:
    settings = {
        "float32, n = 2¹⁸": (2**18, torch.float32),
        "float64, n = 2¹⁸": (2**18, torch.float64),
        "float32, n = 256": (256, torch.float32),
    }
    steps = {title: training_steps(*examples(*setting)) for title, setting in settings.items()}
    print_table("loss", {title: seconds_in_turn(calls, 100) for title, calls in steps.items()})


def main() -> None:
    tables = {"losses": time_losses, "log_prob": time_log_prob}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", choices=tables)
    chosen = parser.parse_args().table
    torch.set_num_threads(1)
    print(f"{cpu_name()}, {_dispatch.ISA}")
    for name in [chosen] if chosen else tables:
        tables[name]()


if __name__ == "__main__":
    main()
