"""Every private member of PyTorch that we touch."""

import torch
from torch.autograd import forward_ad

below_autograd = torch._C._AutoDispatchBelowAutograd
in_func_transform = torch._C._are_functorch_transforms_active
set_forward_mode = forward_ad._set_fwd_grad_enabled
