# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.

cdef enum Function:
    GAMMA_UPPER_ROW
    LOG_GAMMA_UPPER_ROW
    EXPINT_ROW
    EXPINT_SCALED_ROW
    EI_ROW
    LI_ROW
    CDF_ROW
    SF_ROW
    LOGCDF_ROW
    LOGSF_ROW
    PDF_ROW
    LOGPDF_ROW
    DUAL_ENTROPY_ROW
    PPF_ROW
    ISF_ROW
    ENTROPY_ROW
    SUPPORT_ROW
    LOGPDF_DERIVATIVES_ROW
    FUNCTION_COUNT

cdef enum Kind:
    FENCHEL_YOUNG_LOSS
    CANONICAL_LOSS
    LOG_LOSS
    KIND_COUNT

cdef enum:
    MOST_OPERANDS = 8
