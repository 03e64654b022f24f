# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.

from gevcore._dispatch import ufunc

__all__ = [
    "ei",
    "expint",
    "expint_scaled",
    "gamma_upper",
    "li",
    "log_gamma_upper",
]

gamma_upper = ufunc("gamma_upper")
log_gamma_upper = ufunc("log_gamma_upper")
expint = ufunc("expint")
expint_scaled = ufunc("expint_scaled")
ei = ufunc("ei")
li = ufunc("li")
