"""Runs in a process of its own, since Triton chooses its interpreter when it is imported."""

import os

import numpy as np


def start():
    """Sends CPU tensors through the fused kernel, under the interpreter."""
    os.environ["TRITON_INTERPRET"] = "1"
    import triton.language as tl
    from triton.language.extra import libdevice
    from triton.runtime.interpreter import TensorHandle

    from gevcore.integrations.torch import _devices

    # The interpreter cannot call NVIDIA's library, so NumPy's functions stand in for it.
    def stand_in(function):
        return lambda x: tl.tensor(TensorHandle(function(x.handle.data), x.handle.dtype), x.type)

    for name in ("exp", "expm1", "log", "log1p"):
        setattr(libdevice, name, stand_in(getattr(np, name)))
    np.seterr(all="ignore")
    _devices.back_end = lambda device: _devices.by_triton
