# The structs and function pointers through which the Python bindings call the core, which is the
# library libgevcore. This interface is private, and may change in any release.
#
# Each routine of the core sets the floating-point mode that the kernels need, and restores the
# caller's afterwards. It also chooses the module that suits the type and the size of the call.

from kernel_table cimport FLOAT32, Batch, FitBatch, Function, Kernels, Kind, LossPlan

cdef enum:
    # A loss on fewer elements than this uses the scalar module. core/apply.pxi has the rule for
    # the other functions.
    LEAST_FOR_VECTORS = 3
    # The most builds that one processor can run.
    MOST_BUILDS = 3

cdef enum:
    # Flags for the steps that run_loss can take.
    CHECK = 1
    EVALUATE = 2
    ACCUMULATE = 4

cdef enum:
    # evaluate_columns works on tiles of this many columns.
    TILE_COLUMNS = 16
    # Bytes from one row of its scratch memory to the next: a block of doubles and a cache line. The
    # extra line keeps the step from being a power of two, which would map all the rows to the same
    # cache sets.
    TILE_STEP = 8 * 256 + 64
    # Scores, labels, weights and three outputs.
    LOSS_OPERANDS = 6

cdef struct Core

cdef struct Build:
    # Four modules, among which the vector and the scalar ones give the same bits. In each pair,
    # index 0 is float64 and index 1 is float32.
    const Kernels* vector[2]
    const Kernels* scalar[2]
    const char* name
    const Core* core

cdef struct Plan:
    # What the C interface calls a gevcore_plan.
    LossPlan constants
    const Build* build

cdef struct Operands:
    # `data` and `steps` list the inputs and then the outputs, `count` in all. Steps are in bytes.
    Function function
    int inputs
    int count
    Py_ssize_t size
    char** data
    const Py_ssize_t* steps

cdef struct Matrices:
    # A loss's operands as C-contiguous matrices of one shape.
    Py_ssize_t rows
    Py_ssize_t columns
    char* data[<int>LOSS_OPERANDS]  # NULL for one that is absent
    int sizes[<int>LOSS_OPERANDS]  # of an element, in bytes
    char* scratch  # LOSS_OPERANDS * TILE_COLUMNS * TILE_STEP bytes, aligned to a cache line

cdef struct Layout:
    # Where the elements of a batch's operands lie, if the kernels cannot use them all in place. The
    # operands are the scores, labels, weights and three outputs. An output whose size is 4 beside
    # float64 scores gets the float64 result, rounded once.
    Py_ssize_t steps[<int>LOSS_OPERANDS]  # from one element to the next, in bytes
    int sizes[<int>LOSS_OPERANDS]  # of an element, in bytes
    char* rows[<int>LOSS_OPERANDS]  # room for `length` doubles, or NULL for one used in place
    Py_ssize_t length
    bint disposable  # whether the outputs may be partly written when a label or weight is bad

cdef struct Core:
    # The builds that this processor can run, fastest first.
    int build_count
    Build[<int>MOST_BUILDS] builds

    # Runs a function of the catalogue. With `one_by_one`, each result is written before the next
    # element is read.
    void (*apply)(
        const Build* build, bint single, bint one_by_one, const Operands* operands
    ) noexcept nogil

    # Returns false if xi is outside the loss's range.
    bint (*make_plan)(const Build* build, Plan* plan, Kind kind, double xi) noexcept nogil
    # Takes the steps that are flagged in `steps`. With CHECK, it returns the largest weight (1 if
    # there are none), or NaN for a bad label or weight, and then it skips the other steps.
    # ACCUMULATE is Kernels.accumulate. Together with CHECK, it ignores `scale` and uses
    # scale_for(the largest weight).
    double (*run_loss)(
        const Plan* plan, Batch* batch, int steps, double scale, double* sums
    ) noexcept nogil
    # The same, for operands with this layout, or contiguous ones if it is NULL. ACCUMULATE needs
    # rows as long as the batch.
    double (*run_strided)(
        const Plan* plan, Batch* batch, const Layout* layout, int steps, double scale, double* sums
    ) noexcept nogil
    # gevcore_evaluate, but with each result rounded to float32.
    int (*evaluate_rounded)(
        const Plan* plan, Py_ssize_t n, const double* theta, const double* y, const double* weight,
        float* losses, float* gradients, float* hessians,
    ) noexcept nogil
    # A power of two that brings the largest weight near 1.
    double (*scale_for)(double largest_weight) noexcept nogil
    # The weighted mean of the loss, from the sums of ACCUMULATE. It is NaN if they are not finite.
    double (*mean_of)(const double* sums) noexcept nogil
    # Evaluates each column with its own plan. `batch` holds the whole matrices, and is changed. If
    # a label or weight is bad, this returns false and writes nothing.
    bint (*evaluate_columns)(const Plan** plans, Batch* batch, const Matrices* m) noexcept nogil

    # These two are described in Kernels.
    bint (*fit_batch)(const Build* build, const FitBatch* batch) noexcept nogil
    void (*level_slope)(
        const Build* build, const double* gumbel, const double* xi, double* out, Py_ssize_t n
    ) noexcept nogil


cdef inline const Kernels* module_for(
    const Build* build, bint single, Py_ssize_t size
) noexcept nogil:
    return build.scalar[<int>single] if size < LEAST_FOR_VECTORS else build.vector[<int>single]


cdef inline const Kernels* kernels_for(const Build* build, Batch* batch) noexcept nogil:
    # The module that evaluates a loss on this batch. This also completes the batch for it.
    batch.minimise = module_for(build, False, batch.size).minimise
    return module_for(build, batch.score_type == FLOAT32, batch.size)
