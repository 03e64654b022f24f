"""The fused kernel with no GPU: run by Triton's interpreter, and compiled for an H100."""

import multiprocessing
import re
import struct
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import pytest

torch = pytest.importorskip("torch")
triton = pytest.importorskip("triton")

import triton_worker  # noqa: E402
from triton.backends.compiler import GPUTarget  # noqa: E402

from bench.accuracy import hosts  # noqa: E402
from bench.accuracy.torch_devices import CHECKS  # noqa: E402
from gevcore.integrations.torch import _devices, _triton_kernel  # noqa: E402


@pytest.fixture(scope="module")
def interpreted():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), triton_worker.start) as pool:
        yield lambda function, *arguments: pool.submit(function, *arguments).result()


@pytest.mark.parametrize("case", list(hosts.cases(20)), ids=str)
def test_contract_and_core(interpreted, case):
    assert case.check(lambda *arguments: interpreted(hosts.by_torch, *arguments)) <= 1


@pytest.mark.parametrize("check", CHECKS)
def test_device_behaviour(interpreted, check):
    interpreted(check, "cpu")


@pytest.fixture
def compiled(monkeypatch, tmp_path):
    """Launches are compiled for an H100, and land in this list in place of running."""
    card = SimpleNamespace(
        get_current_device=lambda: "no card",
        get_current_stream=lambda device: 0,
        get_current_target=lambda: GPUTarget("cuda", 90, 32),
    )
    kernels, run = [], _triton_kernel.kernel.run

    def compile_only(*arguments, warmup, **options):
        kernels.append(run(*arguments, warmup=True, **options))

    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(triton.runtime.driver, "_active", card)
    monkeypatch.setattr(_triton_kernel.kernel, "run", compile_only)
    return kernels


@pytest.mark.parametrize(
    ("kind", "xi", "orders", "dtypes"),
    [
        ("fenchel_young", 0.5, range(2), (torch.float32, torch.float32, None)),
        ("fenchel_young", 0.25, range(2), (torch.float32, torch.float32, None)),
        ("canonical", -1e-30, range(2), (torch.float64, torch.float64, torch.float32)),
        ("log", -1.5, range(2, 3), (torch.float32, torch.bool, torch.int64)),
        ("cdf", 0.0, range(2), (torch.float32, None, None)),
    ],
)
def test_compiles_for_sm_90(compiled, kind, xi, orders, dtypes):
    tensors = [dtype and torch.zeros(4096, dtype=dtype) for dtype in dtypes]
    _devices.by_triton(kind, xi, orders, *tensors)
    [kernel] = compiled
    assert kernel.asm["cubin"]
    ptx = kernel.asm["ptx"]
    assert re.search(r"ld\.global\.v(4\.b32|2\.b64)", ptx)
    assert "div.full" not in ptx
    if kind == "fenchel_young":
        # Each shape has its own kernel, with its own constants.
        assert f"0f{struct.pack('>f', 1 / (1 - xi)).hex().upper()}" in ptx
