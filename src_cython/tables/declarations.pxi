# Written by generate.py. Do not edit.

cdef extern from "tables/elementary.h":
    const double LN2
    const double LN2_HIGH
    const double LN2_LOW
    const double* EXP_STEPS
    const double* EXP_STEP_ERRORS
    const double* LOG_STEPS
    const double* LOG_STEPS_HIGH
    const double* LOG_STEPS_LOW
    enum: EXP_TERMS
    const double* EXP
    enum: LOG_TERMS
    const double* LOG
    enum: BERNOULLI_TERMS
    const double* BERNOULLI

cdef extern from "tables/gamma.h":
    enum: GAMMA_TERMS
    const double* GAMMA
    enum: STIRLING_TERMS
    const double* STIRLING
    const double LOG_ROOT_TWO_PI_HIGH
    const double LOG_ROOT_TWO_PI_LOW
    const double ROOT_TWO_PI

cdef extern from "tables/incomplete.h":
    const double UNIFORM_START
    const double UNIFORM_WIDTH
    enum: TAYLOR_TERMS
    enum: SERIES_TERMS
    const double* TAYLOR
    const double* UNIFORM
    enum: UNIFORM_ROWS
    enum: UNIFORM_COLUMNS
    enum: ETA_TERMS
    const double* ETA
    enum: ERFC_TERMS
    const double* ERFC
    enum: NORMAL_TERMS
    const double* NORMAL
    enum: GAUSS_POINTS
    const double* GAUSS_NODES
    const double* GAUSS_WEIGHTS
    enum: PANEL_POINTS
    const double* PANEL_NODES
    const double* PANEL_WEIGHTS

cdef extern from "tables/common.h":
    enum: HALF_END
    enum: START_DEGREE
    enum: START_ROWS
    enum: START_COLUMNS
    const double* START
    const double* WHOLE_SERIES
    const double* HALF_SERIES
    const double* HALF_GAMMA

cdef extern from "tables/orders.h":
    enum: GAMMA_BEND_TERMS
    const double* GAMMA_BEND
    enum: DIGAMMA_TERMS
    const double* DIGAMMA
    enum: TRIGAMMA_TERMS
    const double* TRIGAMMA
    enum: BOX_COX_SLOPE_TERMS
    const double* BOX_COX_SLOPE
    enum: ERFC_SLOPE_TERMS
    const double* ERFC_SLOPE
    enum: ERFC_BEND_TERMS
    const double* ERFC_BEND
    const double* UNIFORM_SLOPE
    const double* UNIFORM_BEND
    const double* UNIFORM_DRIFT
    enum: ETA_SLOPE_TERMS
    const double* ETA_SLOPE
    enum: ETA_BEND_TERMS
    const double* ETA_BEND
    const double SURFACE_END
    enum: SURFACE_ROWS
    const double* SURFACE_STARTS
    const double* SURFACE

cdef extern from "tables/ei.h":
    const double EI_ROOT_HIGH
    const double EI_ROOT_LOW
    const double LI_ROOT_HIGH
    const double LI_ROOT_LOW
    const double LOG_EI_ROOT_HIGH
    const double LOG_EI_ROOT_LOW
    enum: EI_NEGATIVE_TERMS
    const double* EI_NEGATIVE
    enum: EI_SMALL_TERMS
    const double* EI_SMALL
    enum: EI_LARGE_TERMS
    const double* EI_LARGE

cdef extern from "tables/fraction.h":
    const double GAMMA_CROSSOVER
    enum: FRACTION_DEGREE
    enum: FRACTION_ROWS
    enum: FRACTION_COLUMNS
    const double* FRACTION
    const double* EI_FRACTION

cdef extern from "tables/loss.h":
    const double* LOSS_CROSSOVERS
    enum: LOSS_SERIES_TERMS_64
    enum: LOSS_DEGREE_64
    enum: LOSS_ROWS_64
    const double* LOSS_TABLE_64
    enum: LOSS_SERIES_TERMS_32
    enum: LOSS_DEGREE_32
    enum: LOSS_ROWS_32
    const double* LOSS_TABLE_32
