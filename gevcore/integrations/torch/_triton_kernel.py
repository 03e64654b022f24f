"""The fused kernel for CUDA tensors: one pass, with no synchronisation."""

# Triton has no type stubs, and reads a kernel's annotations as its own types.
# mypy: disable-error-code="import-untyped, no-untyped-call"
# ruff: noqa: ANN001, ANN202

import hashlib
import linecache
from functools import lru_cache
from typing import Any

import torch
import triton
import triton.language as tl
from triton.language.extra import libdevice

from gevcore._formulas.triton_source import source

# With the default of four warps, a thread loads one 16-byte vector of each float32 input. Twice
# as much takes 167 registers a thread on sm_90, which leaves few warps to hide the loads.
BLOCK_SIZE = 512


@lru_cache(maxsize=256)
def formulas_for(*variant: Any) -> Any:
    """The Triton function for these arguments of `source`."""
    text = source(*variant)
    # Triton reads a function's source through `inspect`, which looks in linecache.
    name = f"<gevcore formulas {hashlib.sha256(text.encode()).hexdigest()}>"
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
    scope = {"__name__": __name__, "tl": tl, "libdevice": libdevice}
    exec(compile(text, name, "exec"), scope)
    return triton.jit(scope["formulas"])


@triton.jit  # type: ignore[untyped-decorator]
def kernel(  # type: ignore[no-untyped-def]
    scores,
    labels,
    weights,
    first_out,
    second_out,
    table,
    size,
    columns,
    one_shape: tl.constexpr,
    formulas: tl.constexpr,
    block_size: tl.constexpr,
):
    index = tl.program_id(0).to(tl.int64) * block_size + tl.arange(0, block_size)
    present = index < size
    theta = tl.load(scores + index, present, other=0)
    y = theta if labels is None else tl.load(labels + index, present, other=0)
    weight = theta if weights is None else tl.load(weights + index, present, other=0)
    plan = table if one_shape else table + index % columns
    first, second = formulas(theta, y, weight, plan, columns)
    tl.store(first_out + index, first, present)
    if second_out is not None:
        tl.store(second_out + index, second, present)


def launch(
    formulas: Any, table: torch.Tensor, count: int, theta: torch.Tensor, *others: Any
) -> list[torch.Tensor]:
    """One or two results of the formulas, as contiguous tensors of theta's dtype.

    The table has one column, or one for each place on the last axis.
    """
    outputs = [theta.new_empty(theta.shape) for _ in range(count)]
    inputs = [None if tensor is None else tensor.contiguous() for tensor in (theta, *others)]
    if size := theta.numel():
        tensors, columns = [*inputs, *[*outputs, None][:2], table], table.shape[1]
        with torch.cuda.device_of(theta):
            kernel[(triton.cdiv(size, BLOCK_SIZE),)](
                *tensors, size, columns, columns == 1, formulas, BLOCK_SIZE, enable_fp_fusion=True
            )
    return outputs
