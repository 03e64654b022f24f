# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.

from gevcore._dispatch import ufunc

__all__ = [
    "ei",
    "expint",
    "expint_scaled",
    "gamma_between",
    "gamma_lower",
    "gamma_p",
    "gamma_p_da",
    "gamma_p_inverse",
    "gamma_q",
    "gamma_q_inverse",
    "gamma_upper",
    "gamma_upper_inverse",
    "li",
    "log_gamma_between",
    "log_gamma_lower",
    "log_gamma_p",
    "log_gamma_p_da",
    "log_gamma_q",
    "log_gamma_q_da",
    "log_gamma_upper",
    "log_gamma_upper_da",
]

gamma_upper = ufunc("gamma_upper")
log_gamma_upper = ufunc("log_gamma_upper")
expint = ufunc("expint")
expint_scaled = ufunc("expint_scaled")
ei = ufunc("ei")
li = ufunc("li")
gamma_lower = ufunc("gamma_lower")
log_gamma_lower = ufunc("log_gamma_lower")
gamma_p = ufunc("gamma_p")
gamma_q = ufunc("gamma_q")
log_gamma_p = ufunc("log_gamma_p")
log_gamma_q = ufunc("log_gamma_q")
gamma_between = ufunc("gamma_between")
log_gamma_between = ufunc("log_gamma_between")
gamma_p_inverse = ufunc("gamma_p_inverse")
gamma_q_inverse = ufunc("gamma_q_inverse")
gamma_upper_inverse = ufunc("gamma_upper_inverse")
gamma_p_da = ufunc("gamma_p_da")
log_gamma_p_da = ufunc("log_gamma_p_da")
log_gamma_q_da = ufunc("log_gamma_q_da")
log_gamma_upper_da = ufunc("log_gamma_upper_da")
