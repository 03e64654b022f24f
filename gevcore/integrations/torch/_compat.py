"""PyTorch's private members. No other file uses one."""

import torch
from torch.autograd import forward_ad

below_autograd = torch._C._AutoDispatchBelowAutograd
in_func_transform = torch._C._are_functorch_transforms_active
set_forward_mode = forward_ad._set_fwd_grad_enabled
dispatch_modes = torch._C._len_torch_dispatch_stack
is_tracing = torch._C._is_tracing
validate_sample = torch.distributions.Distribution._validate_sample


def in_forward_mode() -> bool:
    return forward_ad._current_level >= 0


def in_functionalize() -> bool:
    """Whether the innermost torch.func transform is `functionalize`."""
    functorch = torch._C._functorch
    innermost = functorch.peek_interpreter_stack()
    return bool(innermost and innermost.key() == functorch.TransformType.Functionalize)
