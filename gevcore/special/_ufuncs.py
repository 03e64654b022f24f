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
    "log_gamma_q_derivatives",
    "log_gamma_upper",
    "log_gamma_upper_da",
]

gamma_upper = ufunc("special", "gamma_upper")
log_gamma_upper = ufunc("special", "log_gamma_upper")
expint = ufunc("special", "expint")
expint_scaled = ufunc("special", "expint_scaled")
ei = ufunc("special", "ei")
li = ufunc("special", "li")
gamma_lower = ufunc("special", "gamma_lower")
log_gamma_lower = ufunc("special", "log_gamma_lower")
gamma_p = ufunc("special", "gamma_p")
gamma_q = ufunc("special", "gamma_q")
log_gamma_p = ufunc("special", "log_gamma_p")
log_gamma_q = ufunc("special", "log_gamma_q")
gamma_between = ufunc("special", "gamma_between")
log_gamma_between = ufunc("special", "log_gamma_between")
gamma_p_inverse = ufunc("special", "gamma_p_inverse")
gamma_q_inverse = ufunc("special", "gamma_q_inverse")
gamma_upper_inverse = ufunc("special", "gamma_upper_inverse")
gamma_p_da = ufunc("special", "gamma_p_da")
log_gamma_p_da = ufunc("special", "log_gamma_p_da")
log_gamma_q_da = ufunc("special", "log_gamma_q_da")
log_gamma_upper_da = ufunc("special", "log_gamma_upper_da")
log_gamma_q_derivatives = ufunc("special", "log_gamma_q_derivatives")
