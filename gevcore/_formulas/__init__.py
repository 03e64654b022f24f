"""Every function and derivative that PyTorch and JAX offer, written once for both.

A partial derivative is named by the places of its arguments, in order: "" is the value, "1" the
derivative in the second argument, and "01" the mixed one. rules.py says which each function has.

The losses and the GEV distribution are operations on whole arrays, where `xp` is jax.numpy, torch,
or the recorder that writes the Triton kernel. The losses' method is that of src_cython/losses/, on
the same plan, with the host's own exp and log. Nothing branches on the data. The side that a
`where` drops may be infinite or NaN, so a host must never differentiate this code: it asks for the
next derivative instead.
"""
