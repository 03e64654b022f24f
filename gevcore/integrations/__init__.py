"""One module or package for each host library. None is loaded until you import it.

They are `jax`, `lightgbm`, `numba`, `sklearn`, `torch`, `xarray` and `xgboost`, and each has an
extra of its name that installs the host.
"""
