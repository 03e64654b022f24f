"""gevcore inside other libraries, with one module for each.

The modules are `jax`, `lightgbm`, `numba`, `numpyro`, `sklearn`, `torch`, `xarray` and `xgboost`.
For each, the pip extra of the same name installs the library. Importing gevcore loads none of them.
"""
