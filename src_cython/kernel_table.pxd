# What the modules of kernels offer to the bindings. Private: it may change in any release.

from libc.stdint cimport int64_t

include "generated/enums.pxi"

cdef enum:
    # The most elements in one call of a block function, and a multiple of every module's LANES.
    # A block's rows stay in the first-level cache.
    BLOCK = 256
    # Fewer elements than this go one lane at a time.
    LEAST_FOR_VECTORS = 3
    PLAN_COEFFICIENTS = 32
    PLAN_CONSTANTS = 56

cdef enum Output:
    VALUE
    GRADIENT
    HESSIAN
    OUTPUT_COUNT

cdef enum Storage:
    FLOAT64
    FLOAT32
    BOOL
    UINT8
    INT32
    INT64

cdef enum Labels:
    HARD_LABELS
    SOFT_LABELS
    BAD_LABELS

cdef struct LossPlan:
    Kind kind
    double xi
    double edge  # -1/xi, rounded away from the support
    double full_entropy  # Omega(1)
    double crossover  # the t at which the series hands over to the fraction
    # losses/constants.pxi names the entries.
    double[PLAN_CONSTANTS] constants64
    float[PLAN_CONSTANTS] constants32

cdef struct Minima:
    # For each soft label, a centred loss's least value, the score that gives it, and a bound on
    # that score's error once rounded to `epsilon`.
    double[BLOCK] value
    double[BLOCK] score
    double[BLOCK] doubt

ctypedef void (*Minimiser)(
    const LossPlan* plan, const double* labels, double epsilon, Minima* minima, Py_ssize_t n
) noexcept nogil

cdef struct Batch:
    # Contiguous, aligned, native arrays. An output has the scores' type, or is NULL.
    Py_ssize_t size
    const void* scores
    Storage score_type
    const void* labels
    Storage label_type
    bint may_be_soft
    const void* weights  # or NULL
    Storage weight_type
    void* outputs[3]
    Minimiser minimise  # from the float64 module of the same width

cdef enum FitStatus:
    # As in the catalogue's constants.
    FIT_OK
    FIT_TOO_FEW
    FIT_INFINITE
    FIT_DEGENERATE
    FIT_NO_MAXIMUM
    FIT_NOT_CONVERGED

cdef struct FitBatch:
    bint by_moments
    double xi  # NaN if it is to be estimated
    double prior_mean
    double prior_sd  # infinite for no prior
    int loc_terms
    int scale_terms
    const double* basis  # a row of both kinds of covariate for each value; centred, and about 1

    const double* x
    Py_ssize_t series
    Py_ssize_t length
    Py_ssize_t series_step  # in elements
    Py_ssize_t step

    # For each series. The parameters are loc, scale, xi and the coefficients.
    double* estimates
    double* covariance
    double* log_likelihood
    int64_t* count
    signed char* status

    # Profile intervals, if any. Each level has a Gumbel quantile and a row of covariates.
    Py_ssize_t levels
    double root_deviance
    const double* gumbel
    const double* origins
    double* ends  # by series, level and side

# A function's inputs and then its outputs, each a row of n of the module's numbers. n is a positive
# multiple of its lanes, up to BLOCK. An output may be exactly an input.
ctypedef void (*BlockFunction)(void** rows, Py_ssize_t n) noexcept nogil

cdef struct Kernels:
    # One module: one instruction set, one type and one width. What it lacks is NULL.
    int lanes
    BlockFunction[<int>FUNCTION_COUNT] functions
    void (*fill)(void* row, Py_ssize_t n) noexcept nogil  # with its first element

    # Floating-point labels and weights are checked by the module of their type.
    Labels (*check_labels)(const void* labels, Storage type, Py_ssize_t n) noexcept nogil
    # The largest weight, or NaN if one is negative or not finite.
    double (*check_weights)(const void* weights, Py_ssize_t n) noexcept nogil
    void (*evaluate)(const LossPlan* plan, const Batch* batch) noexcept nogil
    # Sums of scale * weight * loss and of scale * weight, each as two words.
    void (*accumulate)(
        const LossPlan* plan, const Batch* batch, double scale, double* sums
    ) noexcept nogil

    # Of one lane.
    void (*evaluate_element)(
        const LossPlan* plan, Minimiser minimise, Output output, const void* theta,
        const void* y, void* result,
    ) noexcept nogil

    # Of float64.
    Minimiser minimise
    # False if xi is out of the loss's range.
    bint (*make_plan)(LossPlan* plan, Kind kind, double xi) noexcept nogil
    # False if there is no memory.
    bint (*fit_batch)(const FitBatch* batch) noexcept nogil
    void (*level_slope)(
        const double* gumbel, const double* xi, double* out, Py_ssize_t n
    ) noexcept nogil

cdef struct Build:
    # Four modules that give the same bits at both widths, each pair indexed by "is float32".
    const Kernels* vector[2]
    const Kernels* scalar[2]


cdef inline const Kernels* module_for(
    const Build* build, bint single, Py_ssize_t size
) noexcept nogil:
    return build.scalar[<int>single] if size < LEAST_FOR_VECTORS else build.vector[<int>single]
