"""Times forward plus backward in PyTorch on one CPU thread, beside its logistic loss.

Run `python -m bench.torch_cpu`.
"""

import time
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gevcore import _dispatch
from gevcore.bench._processor import cpu_name
from gevcore.integrations.torch import canonical_loss, fenchel_young_loss, log_loss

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


def main() -> None:
    torch.set_num_threads(1)
    print(f"{cpu_name()}, {_dispatch.ISA}\n")
    settings = {
        "float32, n = 2¹⁸": (2**18, torch.float32),
        "float64, n = 2¹⁸": (2**18, torch.float64),
        "float32, n = 256": (256, torch.float32),
    }
    columns = [seconds_in_turn(training_steps(*examples(*s)), 100) for s in settings.values()]
    print(f"| loss | {' | '.join(settings)} |\n|---|{'--:|' * len(settings)}")
    for name in columns[0]:
        cells = [f"{1e6 * c[name]:.0f} µs ({c[PEER] / c[name]:.2f}\u00d7)" for c in columns]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
