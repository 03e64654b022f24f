# The state of a group of fits. Each lane holds one series, and never sees another's numbers, so a
# result depends neither on the width nor on the series' place in the batch.

from libc.stdlib cimport free, malloc

cdef enum:
    # The parameters are these two, then the covariates' coefficients, and last the shape.
    LOC = 0
    LOG_SCALE = 1
    COEFFICIENTS = 2
    # In place of a status: the fit was put off, to run again beside other slow ones.
    POSTPONED = -9


cdef struct Solver:
    const FitBatch* batch
    int size  # the number of parameters
    bint patient  # whether no fit may be postponed
    Py_ssize_t rows
    Py_ssize_t[<int>LANES] series  # each lane's place in the batch

    real status
    real count
    real ties  # how many values equal the least
    # x = unit (centre + spread value), where the unit is a power of two.
    real unit
    real centre
    real spread
    real lowest_xi
    real highest_xi
    mask held  # where the shape waits for the other parameters to settle
    real least  # the objective at the estimate

    # By row. A missing value is +inf. Without covariates the two are one array.
    real* values
    real* ordered
    # By parameter.
    real* estimate
    real* point
    real* trial
    real* step
    real* proposal
    real* gradient
    real* level_slopes
    real* level_cross
    real* hessian  # the lower triangle of a square, and then its factors
    double* origin  # the covariates at which LOC and LOG_SCALE are the location and log scale


cdef Solver* new_solver(const FitBatch* batch, void** memory) noexcept nogil:
    # NULL if there is no memory. The caller frees `memory`.
    cdef int covariates = batch.loc_terms + batch.scale_terms
    cdef size_t size = 3 + covariates
    cdef size_t copies = 2 if covariates else 1
    cdef size_t reals = copies * batch.length + (9 + size) * size
    memory[0] = NULL
    if <size_t>batch.length < (<size_t>-1 >> 2) // sizeof(real):
        memory[0] = malloc(sizeof(Solver) + (reals + 1) * sizeof(real))
    if memory[0] == NULL:
        return NULL
    cdef Solver* s = <Solver*>(<char*>memory[0] + -<size_t>memory[0] % sizeof(real))
    s.batch = batch
    s.size = size
    s.values = <real*>(s + 1)
    s.ordered = s.values + (copies - 1) * batch.length
    s.estimate = s.ordered + batch.length
    s.point = s.estimate + size
    s.trial = s.point + size
    s.step = s.trial + size
    s.proposal = s.step + size
    s.gradient = s.proposal + size
    s.level_slopes = s.gradient + size
    s.level_cross = s.level_slopes + size
    s.hessian = s.level_cross + size
    s.origin = <double*>(s.hessian + size * size)
    return s


cdef inline number* lanes_of(const real* values) noexcept nogil:
    return <number*>values


cdef inline bint shape_is_free(const Solver* s) noexcept nogil:
    return s.batch.xi != s.batch.xi


cdef inline mask is_sound(const Solver* s) noexcept nogil:
    return s.status == <int>FIT_OK


cdef void mark(Solver* s, mask where, int status) noexcept nogil:
    s.status = choose(where, status, s.status)


cdef void copy_where(mask where, const real* source, real* target, int n) noexcept nogil:
    cdef int i
    for i in range(n):
        target[i] = choose(where, source[i], target[i])


cdef void clear(real* target, int n) noexcept nogil:
    memset(<void*>target, 0, n * sizeof(real))


cdef bint postpone(Solver* s, mask active, int passes, int usual) noexcept nogil:
    # A few slow lanes would make all the others wait.
    cdef real ones = choose(active, 1.0, 0.0)
    cdef double count = 0
    cdef int lane
    if s.patient or passes < usual:
        return False
    for lane in range(LANES):
        count += lanes_of(&ones)[lane]
    if 8 * count > <int>LANES:
        return False
    mark(s, active, POSTPONED)
    return True


cdef real plain_log(real x) noexcept nogil:
    return shared_log(x).high


cdef real standard_level(real y, real xi) noexcept nogil:
    # The quantile at which the Gumbel distribution's is y: expm1(xi y)/xi.
    return quantile_from(wide(-y, 0), xi)
