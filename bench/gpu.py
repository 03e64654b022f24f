"""Checks PyTorch and JAX on an NVIDIA card, and then times them in float32.

Run `python -m bench.gpu`, with the CUDA builds of both. A failed check raises.
`--device cpu --size 65536` tries the script without a card. PyTorch's own operations then take the
place of the fused kernel.
"""

import argparse
import itertools
import os
from functools import partial

import jax
import numpy as np
import torch
from tqdm import tqdm

from bench import jax_cpu
from bench.accuracy import derivatives, hosts, torch_devices
from bench.torch_cpu import PEER, XI, examples, seconds_in_turn, training_steps
from gevcore._formulas.rules import ARRAY_FORMS
from gevcore.integrations import torch as gev_torch
from gevcore.integrations.torch import _devices

COPY = "a device copy of the kernel's bytes"
KERNEL = "the Fenchel-Young kernel: loss and gradient"
LOGISTIC = "the fastest logistic loss"


def check_accuracy(device: str, points: int) -> None:
    for name, back_end in [
        ("PyTorch", partial(hosts.by_torch, device=device)),
        ("JAX", hosts.by_jax),
    ]:
        worst = max(
            case.check(back_end, subnormal_labels=name != "JAX")
            for case in tqdm(list(hosts.cases(points)), name, leave=False)
        )
        print(f"{name}: every error is within {worst:.0%} of the contract's limit")


def check_gev(device: str, points: int) -> None:
    by_torch = partial(derivatives.by_torch, device=device)
    for title, host in [("PyTorch", by_torch), ("JAX", derivatives.by_jax)]:
        for name, dtype in itertools.product(ARRAY_FORMS, (np.float32, np.float64)):
            derivatives.check(host, name, derivatives.inputs(name, dtype, points))
        print(f"{title}: gev and its derivatives meet the contract")


def check_cuda() -> None:
    back_end = _devices.back_end(torch.device("cuda"))
    if not isinstance(back_end, _devices.TritonIfItRuns) or back_end.failed:
        raise SystemExit("the fused kernel needs Triton, and compute capability 8.0 or more")
    for check in torch_devices.CHECKS:
        check("cuda")
    theta, y = examples(4096, torch.float32, "cuda")
    module = gev_torch.FenchelYoungLoss(XI)

    def step(loss: torch.nn.Module) -> tuple[torch.Tensor, ...]:
        with torch.autocast("cuda"):
            value = loss(theta, y)
        return value, *torch.autograd.grad(value, theta)

    torch.testing.assert_close(step(torch.compile(module, fullgraph=True)), step(module))
    torch.cuda.set_sync_debug_mode("error")
    step(module)
    torch.cuda.set_sync_debug_mode("default")
    print("PyTorch: labels, weights, layouts and torch.compile pass, with no synchronisation")


def time_torch(device: str, size: int) -> dict[str, float]:
    theta, y = examples(size, torch.float32, device)
    source, copy = torch.ones(2, size, device=device), torch.empty(2, size, device=device)
    kernel = _devices.back_end(theta.device)
    calls = {
        COPY: partial(copy.copy_, source),
        KERNEL: partial(kernel, "fenchel_young", XI, ("", "0"), theta.detach(), y, None),
        **training_steps(theta, y),
    }
    return seconds_in_turn(calls, 20, getattr(torch, device).synchronize)


def time_jax(size: int) -> dict[str, float]:
    times = seconds_in_turn(jax_cpu.losses(size, np.float32), 20)
    fastest = min(times.pop(name) for name in jax_cpu.LOGISTIC)
    return {LOGISTIC: fastest, **times}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument("--size", type=int, default=2**26, help="elements to time")
    parser.add_argument("--points", type=int, default=40, help="points to check in each region")
    options = parser.parse_args()
    if options.device == "cuda" and not torch.cuda.is_available():
        raise SystemExit("PyTorch finds no CUDA card; install its CUDA build on a machine with one")
    if options.device == "cpu":
        _devices.back_end = lambda device: _devices.by_array_form
    # Otherwise JAX takes most of the card's memory, which PyTorch needs too.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    jax.config.update("jax_default_device", card := jax.devices(options.device)[0])
    print(f"{card.device_kind}, PyTorch {torch.__version__}, JAX {jax.__version__}")
    check_accuracy(options.device, options.points)
    check_gev(options.device, options.points)
    if options.device == "cuda":
        check_cuda()

    times = {
        "PyTorch": time_torch(options.device, options.size),
        "JAX": time_jax(options.size),
    }
    print("\n| host | step | ms | ratio |\n|---|---|--:|---|")
    for host, column in times.items():
        for name, seconds in column.items():
            baseline = COPY if name in (COPY, KERNEL) else LOGISTIC if host == "JAX" else PEER
            ratio = f"{seconds / column[baseline]:.2f} times {baseline}"
            print(f"| {host} | {name} | {1e3 * seconds:.3f} | {ratio} |")


if __name__ == "__main__":
    main()
