"""The losses and the CDF as operations on whole arrays, for hosts that cannot call the kernels.

`xp` is jax.numpy, torch, or the recorder that writes the Triton kernel. The method is that of
src_cython/losses/, on the same plan, with the host's own exp and log. Every branch on xi is
taken in Python, and none on the data. The side that a `where` drops may be infinite or NaN, so
a host must never differentiate this code: it asks for the next order instead.
"""
