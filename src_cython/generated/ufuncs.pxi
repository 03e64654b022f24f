# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.

# Each function's number, inputs and outputs.
FUNCTIONS = {
    "gamma_upper": (kt.GAMMA_UPPER_ROW, 2, 1),
    "log_gamma_upper": (kt.LOG_GAMMA_UPPER_ROW, 2, 1),
    "expint": (kt.EXPINT_ROW, 2, 1),
    "expint_scaled": (kt.EXPINT_SCALED_ROW, 2, 1),
    "ei": (kt.EI_ROW, 1, 1),
    "li": (kt.LI_ROW, 1, 1),
    "cdf": (kt.CDF_ROW, 2, 1),
    "sf": (kt.SF_ROW, 2, 1),
    "logcdf": (kt.LOGCDF_ROW, 2, 1),
    "logsf": (kt.LOGSF_ROW, 2, 1),
    "pdf": (kt.PDF_ROW, 2, 1),
    "logpdf": (kt.LOGPDF_ROW, 2, 1),
    "dual_entropy": (kt.DUAL_ENTROPY_ROW, 2, 1),
    "ppf": (kt.PPF_ROW, 2, 1),
    "isf": (kt.ISF_ROW, 2, 1),
    "entropy": (kt.ENTROPY_ROW, 2, 1),
    "support": (kt.SUPPORT_ROW, 1, 2),
    "logpdf_derivatives": (kt.LOGPDF_DERIVATIVES_ROW, 2, 6),
}
