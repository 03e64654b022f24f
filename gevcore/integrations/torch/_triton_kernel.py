"""The fused kernel for CUDA tensors. It makes one pass, and the CPU does not wait for it."""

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

# With Triton's default of four warps, each thread then loads one 16-byte vector of each float32
# input. A block twice this size needs 167 registers a thread on sm_90, which leaves too few warps
# running to hide the time that loads take.
BLOCK_SIZE = 512


@lru_cache(maxsize=256)
def formulas_for(*variant: Any) -> Any:
    """The function that `triton_source.source(*variant)` writes, as a Triton function."""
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
    pos_weights,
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
    pos_weight = theta if pos_weights is None else tl.load(pos_weights + index, present, other=0)
    plan = table if one_shape else table + index % columns
    first, second = formulas(theta, y, weight, pos_weight, plan, columns)
    tl.store(first_out + index, first, present)
    if second_out is not None:
        tl.store(second_out + index, second, present)


def launch(
    formulas: Any, table: torch.Tensor, count: int, theta: torch.Tensor, *others: Any
) -> list[torch.Tensor]:
    """Run the kernel, and return `count` (1 or 2) contiguous tensors of theta's dtype.

    `others` are the labels, weights and pos_weights, any of which may be None. The table of plans
    has one column, or one for each index along theta's last axis.
    """
    outputs = [theta.new_empty(theta.shape) for _ in range(count)]
    inputs = [None if x is None else x.expand_as(theta).contiguous() for x in (theta, *others)]
    if size := theta.numel():
        tensors, columns = [*inputs, *[*outputs, None][:2], table], table.shape[1]
        with torch.cuda.device_of(theta):
            kernel[(triton.cdiv(size, BLOCK_SIZE),)](
                *tensors, size, columns, columns == 1, formulas, BLOCK_SIZE, enable_fp_fusion=True
            )
    return outputs
