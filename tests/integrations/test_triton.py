"""The fused kernel with no GPU: run by Triton's interpreter, and compiled for an H100."""

import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

torch = pytest.importorskip("torch")
triton = pytest.importorskip("triton")

import pos_weight  # noqa: E402
import triton_worker  # noqa: E402
from triton.backends.compiler import GPUTarget  # noqa: E402

from bench.accuracy import hosts  # noqa: E402
from bench.accuracy.torch_devices import CHECKS, a_shape_for_each_label  # noqa: E402
from gevcore.integrations.torch import _devices, _triton_kernel  # noqa: E402

SLOW = pytest.mark.slow


@pytest.fixture(scope="module")
def interpreted():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), triton_worker.start) as pool:
        yield lambda function, *arguments: pool.submit(function, *arguments).result()


# One kernel serves every shape, so the gate runs only the first shape of each function.
@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[SLOW] * (case.xi != hosts.SHAPES[case.kind][0]))
        for case in hosts.cases(20)
    ],
    ids=str,
)
def test_contract_and_core(interpreted, case):
    assert case.check(lambda *arguments: interpreted(hosts.by_torch, *arguments)) <= 1


@pos_weight.every_loss_and_dtype
def test_tiny_and_huge_pos_weights_against_mpmath(interpreted, kind, dtype):
    pos_weight.check(kind, dtype, interpreted(pos_weight.by_torch, kind, dtype, False))


# The test above has a shape for each label too.
@pytest.mark.parametrize(
    "check",
    [pytest.param(check, marks=[SLOW] * (check is a_shape_for_each_label)) for check in CHECKS],
)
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
    # Triton 3.3 has no property in front of it.
    active = "_active" if hasattr(triton.runtime.driver, "_active") else "active"
    monkeypatch.setattr(triton.runtime.driver, active, card)
    monkeypatch.setattr(_triton_kernel.kernel, "run", compile_only)
    return kernels


@pytest.mark.parametrize(
    ("kind", "xi", "wanted", "dtypes"),
    [
        pytest.param(
            "fenchel_young", 0.5, ["", "0"], (torch.float32, torch.float32, None), marks=SLOW
        ),
        pytest.param(
            "canonical",
            -1e-30,
            ["", "0"],
            (torch.float64, torch.float64, torch.float32),
            marks=SLOW,
        ),
        ("fenchel_young", 0.5, ["", "0"], (torch.float32,) * 4),
        ("fenchel_young", np.linspace(-1, 0.5, 8), ["", "0"], (torch.float32, torch.bool, None)),
        ("log", -1.5, ["00"], (torch.float64, torch.float64, None)),
        pytest.param("log", -1.5, ["00"], (torch.float32, torch.bool, torch.int64), marks=SLOW),
        ("cdf", 0.0, ["", "0"], (torch.float32, None, None)),
    ],
)
def test_compiles_for_sm_90(compiled, kind, xi, wanted, dtypes):
    tensors = [dtype and torch.zeros(512, 8, dtype=dtype) for dtype in dtypes]
    _devices.by_triton(kind, xi, wanted, *tensors)
    [kernel] = compiled
    assert kernel.asm["cubin"]
    ptx = kernel.asm["ptx"]
    assert re.search(r"ld\.global\.v(4\.b32|2\.b64)", ptx)
    assert "div.full" not in ptx


def test_a_new_shape_does_not_compile_again(compiled):
    for xi in (0.25, 0.0, -1e-40, -1.7, 0.9):
        _devices.by_triton("fenchel_young", xi, [""], torch.zeros(64), torch.zeros(64) > 0, None)
    assert len(compiled) == 5
    assert all(kernel is compiled[0] for kernel in compiled)


def test_where_triton_cannot_run_the_array_form_does_with_one_warning():
    """Triton has no driver for CPU tensors, so this launch fails as one with no compiler would."""
    back_end = _devices.TritonIfItRuns()
    arguments = "log", 0.25, ["", "0"], torch.linspace(-1, 1, 5), torch.ones(5), None
    with pytest.raises(ValueError, match="xi is 3"):
        back_end("log", np.full(5, 3.0), *arguments[2:])
    with pytest.warns(RuntimeWarning, match="fused kernel cannot run") as caught:
        results = [back_end(*arguments) for _ in range(2)]
    assert len(caught) == 1
    torch.testing.assert_close(results, [_devices.by_core(*arguments)] * 2, rtol=1e-5, atol=0)
