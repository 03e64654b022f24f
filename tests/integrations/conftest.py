from importlib.util import find_spec

if find_spec("jax"):
    import jax.experimental

    # Its home before JAX 0.8.
    if not hasattr(jax, "enable_x64"):
        jax.enable_x64 = jax.experimental.enable_x64
