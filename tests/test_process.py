"""The kernels leave the caller's floating-point mode alone, ignore it, and fit a small stack."""

import ctypes
import platform
import subprocess
import sysconfig

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from small_stack import on_small_stack

from bench.accuracy.builds import ufunc
from gevcore import _catalogue, gev, special

X86 = platform.machine() == "x86_64"
on_x86 = pytest.mark.skipif(not X86, reason="reads x86's denormal flag")
# For the floating-point control register: the mask of its exception flags, the bits of two modes,
# and C code that reads and writes it.
if X86:
    FLAGS, FLUSH_TO_ZERO, ROUND_DOWN = 0x3F, 0x8040, 0x2000
    ACCESS = """#include <xmmintrin.h>
    int get(void) { return _mm_getcsr(); }
    void set(int mode) { _mm_setcsr(mode); }
    """
else:
    FLAGS, FLUSH_TO_ZERO, ROUND_DOWN = 0, 1 << 24, 2 << 22
    ACCESS = """
    int get(void) { long mode; __asm__ volatile("mrs %0, fpcr" : "=r"(mode)); return mode; }
    void set(int mode) { __asm__ volatile("msr fpcr, %0" : : "r"((long)mode)); }
    """


@pytest.fixture(scope="module")
def register(tmp_path_factory):
    """A small C library that reads and sets this thread's control register, as any library may."""
    if platform.machine() not in ("x86_64", "aarch64", "arm64"):
        pytest.skip("needs x86-64 or arm64, and a compiler like gcc")
    folder = tmp_path_factory.mktemp("mode")
    (folder / "mode.c").write_text(ACCESS)
    compiler = sysconfig.get_config_var("CC").split()
    subprocess.run(
        [*compiler, "-shared", "-fPIC", "mode.c", "-o", "mode.so"], cwd=folder, check=True
    )
    return ctypes.CDLL(str(folder / "mode.so"))


@pytest.fixture(params=[FLUSH_TO_ZERO, ROUND_DOWN])
def in_other_mode(register, request):
    def call(function):
        usual = register.get()
        register.set(usual | request.param)
        try:
            return function()
        finally:
            left = register.get()
            register.set(usual)
            assert left & ~FLAGS == (usual | request.param) & ~FLAGS

    return call


def normal_numbers(rng, n, dtype):
    info = np.finfo(dtype)
    powers = rng.choice([info.minexp, info.maxexp - 9, -9, 0, 3], n) + rng.integers(9, size=n)
    return np.ldexp(rng.uniform(1, 1.99, n) * rng.choice([-1, 1, 1], n), powers).astype(dtype)


@pytest.mark.parametrize("row", _catalogue.FUNCTIONS, ids=lambda row: row.name)
def test_functions_ignore_the_callers_mode(row, dtype, build, in_other_mode):
    rng, function = np.random.default_rng(0), ufunc(build, row.symbol)
    args = [normal_numbers(rng, 2000, dtype) for _ in row.arguments]
    assert_array_equal(in_other_mode(lambda: function(*args)), function(*args))


def test_values_that_flushing_spoilt(in_other_mode):
    assert in_other_mode(lambda: special.log_gamma_upper(1.0, 1e308)) == -1e308
    expected = pytest.approx(3678794411.714422, rel=1e-15, abs=0)
    assert in_other_mode(lambda: gev.dual_entropy(1e10, 1e308)) == expected


@pytest.mark.parametrize("n_threads", [1, 2])
def test_losses_ignore_the_callers_mode(loss_type, dtype, n_threads, in_other_mode):
    rng, n, loss = np.random.default_rng(0), 300_000, loss_type(0.25)
    theta, y = rng.uniform(-3.5, 9, n).astype(dtype), rng.choice([0, 1, 1, 0.25], n)
    weights = np.abs(normal_numbers(rng, n, dtype))
    wide, tiny = theta.astype(float), np.float32(1e-40)

    def results():
        return [
            loss.loss_gradient(theta, y, weights, n_threads=n_threads),
            loss.mean_loss(theta, y, weights, n_threads=n_threads),
            loss.mean_loss(theta[:99], y[:99], weights[:99]),
            loss.probability(theta),
            loss.gradient(wide, y, out=np.empty(n, np.float32), n_threads=n_threads),
            loss.loss(1.5, 0, tiny),
            loss.loss(1.5, 0, 2**53 + 3),
        ]

    for got, expected in zip(in_other_mode(results), results(), strict=True):
        assert_array_equal(got, expected)


def test_long_double_still_works_after_any_call(dtype, build):
    rng, one = np.random.default_rng(0), np.longdouble(1)
    for row in _catalogue.FUNCTIONS:
        ufunc(build, row.symbol)(*(normal_numbers(rng, 2000, dtype) for _ in row.arguments))
        assert one + one == 2, row.name


def subnormal_scores(loss, theta, y):
    """Evaluate in 200 parts. Return the first score of each part that met a subnormal number."""
    parts = zip(np.array_split(theta, 200), np.array_split(y, 200), strict=True)
    return [scores[0] for scores, labels in parts if loss._plan.meets_subnormal(scores, labels)]


@on_x86
@pytest.mark.parametrize("xi", [-2, -1.3, -1, -0.75, -0.25, -0.02, 0, 1e-6, 0.05, 0.25, 0.5, 0.9])
def test_losses_make_no_subnormal_number(loss_type, xi, dtype, build):
    rng, info, loss = np.random.default_rng(0), np.finfo(dtype), loss_type(xi)
    span = -np.log(float(info.tiny))
    log_t = np.r_[
        np.linspace(-2.2 * span, 2.2 * span, 9000), np.log(np.linspace(1, 2 * span, 4000))
    ]
    with np.errstate(over="ignore"):
        tails = np.expm1(-xi * log_t) / xi if xi else -log_t
        sizes = np.ldexp(rng.uniform(1, 2, 4000), rng.integers(info.minexp, info.maxexp, 4000))
        theta = np.r_[rng.normal(-2, 1, 4000), tails, sizes, -sizes, 0, np.inf, -np.inf]
        theta = np.sort(theta.astype(dtype))
    assert subnormal_scores(loss, theta, rng.random(len(theta)) < 0.5) == []


@on_x86
def test_the_flag_shows_a_subnormal_number(loss_type, dtype):
    theta = np.full(400, np.finfo(dtype).smallest_subnormal)
    assert subnormal_scores(loss_type(0.25), theta, theta > 0)


def test_every_call_runs_in_a_small_stack(build, run_python):
    script = """
import numpy as np, gevcore
from gevcore._catalogue import FUNCTIONS, LOSSES

def call_everything():
    rng = np.random.default_rng(0)
    for dtype in (np.float32, np.float64):
        values = rng.choice([-1e30, -30, -1.5, 0, 1e-30, 0.1, 0.9, 1, 3, 50, 2000, 1e30], (3, 999))
        values, y = values.astype(dtype), rng.random(999)
        for row in FUNCTIONS:
            function = getattr(getattr(gevcore, row.module), row.name)
            function(*values[: function.nin])
        for row in LOSSES:
            loss = getattr(gevcore, row.class_name)(0.25)
            for method in (loss.loss_gradient, loss.gradient_hessian, loss.mean_loss):
                method(values[0], y, y)
                method(values[0, ::2], y[::2], y[::2])
    return "done"
"""
    assert run_python("-c", on_small_stack(script), GEVCORE_ISA=build).stdout.strip() == "done"
