"""The benchmark's peers in JAX and PyTorch compute what they claim to, on one thread.

Each test has a process of its own, because the peers change their library's global settings.
"""

import os
from importlib.util import find_spec
from pathlib import Path

import pytest

needs_jax = pytest.mark.skipif(not find_spec("jax"), reason="JAX is not installed")
needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
TESTS = Path(__file__).parents[1]

PRELUDE = """
import numpy as np
import peer_values
from gevcore.bench._peers import by_jax, by_torch

def check(peers, *dtypes):
    assert peers
    for peer in peers:
        for dtype in dtypes:
            peer_values.check(peer, dtype)
"""


@pytest.fixture
def run(run_python):
    """Runs code in an environment that asks each library for two threads."""
    threads = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "PJRT_NPROC"], "2")
    path = os.pathsep.join(map(str, (TESTS.parent, TESTS)))
    return lambda code: run_python("-c", PRELUDE + code, PYTHONPATH=path, **threads)


@needs_jax
def test_jax(run):
    run("""
check([peer for peer in by_jax.PEERS if peer.job != "gamma_upper"], np.float64)
# With more than one thread, XLA splits a long loop into partitions.
scores = np.ones(1 << 20)
program = by_jax.jitted(by_jax.logistic_loss_gradient).lower(scores, scores).compile().as_text()
assert "exponential" in program and 'outer_dimension_partitions":["' not in program
""")


@needs_jax
@pytest.mark.slow
def test_every_jax_peer_in_both_dtypes(run):
    run("check(by_jax.PEERS, np.float64, np.float32)")


@needs_torch
def test_torch(run):
    run("""
check(by_torch.PEERS, np.float64, np.float32)
import torch
assert torch.get_num_threads() == 1
""")


@needs_torch
@pytest.mark.slow
def test_torch_compile(run):
    run("""
from bench import torch_compiled
check(torch_compiled.peers(), np.float64, np.float32)
""")
