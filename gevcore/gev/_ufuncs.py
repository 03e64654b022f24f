# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.

from gevcore._dispatch import ufunc

__all__ = [
    "cdf",
    "dual_entropy",
    "entropy",
    "isf",
    "logcdf",
    "logpdf",
    "logpdf_derivatives",
    "logsf",
    "pdf",
    "ppf",
    "sf",
]

cdf = ufunc("gev", "cdf")
sf = ufunc("gev", "sf")
logcdf = ufunc("gev", "logcdf")
logsf = ufunc("gev", "logsf")
pdf = ufunc("gev", "pdf")
logpdf = ufunc("gev", "logpdf")
dual_entropy = ufunc("gev", "dual_entropy")
ppf = ufunc("gev", "ppf")
isf = ufunc("gev", "isf")
entropy = ufunc("gev", "entropy")
logpdf_derivatives = ufunc("gev", "logpdf_derivatives")
