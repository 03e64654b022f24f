"""Checks the tensors that the functions are given."""

import torch
from torch import Tensor


def as_real(name: str, tensor: Tensor) -> Tensor:
    """Check that this is an ordinary real tensor, and widen half precision to float32."""
    if not isinstance(tensor, Tensor):
        raise TypeError(
            f"{name} must be a tensor, got {type(tensor).__name__}; pass torch.as_tensor({name})"
        )
    if tensor.is_nested:
        raise TypeError(f"{name} is a nested tensor, which is not supported; pass {name}.values()")
    if type(tensor).__name__ == "DTensor":
        raise TypeError(
            f"{name} is a DTensor, which is not supported; pass {name}.to_local(), or wrap the "
            "call in torch.distributed.tensor.experimental.local_map"
        )
    dtype = tensor.dtype
    if dtype.is_complex:
        raise TypeError(f"{name} is complex ({dtype}); pass {name}.real if that is meant")
    return tensor.float() if dtype.is_floating_point and dtype.itemsize < 4 else tensor


def as_float(name: str, tensor: Tensor) -> Tensor:
    tensor = as_real(name, tensor)
    return tensor if tensor.is_floating_point() else as_real(name, tensor * 1.0)


def is_symbolic(*arguments: object) -> bool:
    """Whether torch.fx.symbolic_trace is tracing the call, which should then become one node."""
    return torch.fx.Proxy in map(type, arguments)
