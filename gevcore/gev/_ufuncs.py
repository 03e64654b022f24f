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

cdf = ufunc("cdf")
sf = ufunc("sf")
logcdf = ufunc("logcdf")
logsf = ufunc("logsf")
pdf = ufunc("pdf")
logpdf = ufunc("logpdf")
dual_entropy = ufunc("dual_entropy")
ppf = ufunc("ppf")
isf = ufunc("isf")
entropy = ufunc("entropy")
logpdf_derivatives = ufunc("logpdf_derivatives")
