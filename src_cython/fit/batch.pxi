# Fits a batch of series, a group at a time, and writes the results in the data's own units.


cdef void write_result(
    const Solver* s, double* target, Py_ssize_t stride, real values
) noexcept nogil:
    cdef int lane
    values = choose(is_sound(s), values, NAN)
    for lane in range(LANES):
        target[s.series[lane] * stride] = lanes_of(&values)[lane]


cdef inline int published(const Solver* s, int i) noexcept nogil:
    # In a result the shape comes before the coefficients.
    return 2 if i == s.size - 1 else i + (i >= COEFFICIENTS)


cdef inline real in_units(const Solver* s, real x) noexcept nogil:
    return muladd(s.spread, x, s.centre) * s.unit


cdef void write_estimate(Solver* s) noexcept nogil:
    cdef const FitBatch* batch = s.batch
    cdef int i, j, size = s.size
    cdef real value, width = s.spread * s.unit
    cdef real* rates = s.level_slopes  # of each published parameter in the solver's
    for i in range(size):
        rates[i] = 1
        if i < COEFFICIENTS + batch.loc_terms:
            rates[i] = width
    rates[<int>LOG_SCALE] = plain_exp(s.estimate[<int>LOG_SCALE]) * s.spread * s.unit
    for i in range(size):
        value = s.estimate[i] * rates[i]
        if i == LOC:
            value = in_units(s, s.estimate[i])
        elif i == LOG_SCALE:
            value = rates[i]
        write_result(s, batch.estimates + published(s, i), size, value)

    # Where the variances would leave the range of a double, 0 or inf would pass for an answer.
    cdef mask in_range = (rates[<int>LOG_SCALE] > 1e-145) & (rates[<int>LOG_SCALE] < 1e145)
    cdef real undefined = choose(in_range, NAN if batch.by_moments else 0.0, NAN)
    for i in range(size):
        clear(s.step, size)
        s.step[i] = -1
        free_descent(s, s.step, s.step)
        for j in range(i + 1):
            value = s.step[j] * rates[i] * rates[j] + undefined
            write_result(
                s, batch.covariance + published(s, i) * size + published(s, j), size * size, value
            )
            write_result(
                s, batch.covariance + published(s, j) * size + published(s, i), size * size, value
            )

    value = penalty(s, s.estimate[size - 1]) - s.least
    write_result(
        s, batch.log_likelihood, 1, value - s.count * (plain_log(s.spread) + plain_log(s.unit))
    )


cdef void fit_group(Solver* s) noexcept nogil:
    cdef const FitBatch* batch = s.batch
    cdef int j, lane, side, covariates = s.size - 3
    cdef Py_ssize_t k
    cdef real end
    memset(s.origin, 0, covariates * sizeof(double))
    read_series(s)
    if any_of(is_sound(s)):
        standardise(s)
        if batch.by_moments:
            estimate_by_moments(s)
        else:
            estimate_by_likelihood(s)
    else:
        # As over the sea in a grid of land temperatures. Only NaN will be written.
        memset(<void*>s.estimate, 0, <char*>s.origin - <char*>s.estimate)
        s.centre = s.spread = s.least = 1
    write_estimate(s)
    for k in range(batch.levels):
        for j in range(covariates):
            s.origin[j] = batch.origins[k * covariates + j]
        for side in range(2):
            end = NAN
            if any_of(is_sound(s)):
                end = in_units(s, interval_end(s, batch.gumbel[k], 2 * side - 1))
            write_result(s, batch.ends + 2 * k + side, 2 * batch.levels, end)
    for lane in range(LANES):
        batch.count[s.series[lane]] = <int64_t>lanes_of(&s.count)[lane]
        batch.status[s.series[lane]] = <signed char>lanes_of(&s.status)[lane]


cdef void fit_series(Solver* s, const Py_ssize_t* series, int count, bint patient) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        s.series[lane] = series[min(lane, count - 1)]
    s.patient = patient
    fit_group(s)


cdef bint fit_batch(const FitBatch* batch) noexcept nogil:
    # A postponed fit starts again, and so takes the same steps as it would have.
    cdef void* memory
    cdef Solver* s = new_solver(batch, &memory)
    cdef Py_ssize_t[<int>LANES] group, postponed
    cdef Py_ssize_t first = 0
    cdef int lane, count, waiting = 0
    if s == NULL:
        return False
    while first < batch.series:
        count = <int>min(batch.series - first, <Py_ssize_t>LANES)
        for lane in range(count):
            group[lane] = first + lane
        fit_series(s, group, count, LANES == 1 or batch.series <= LANES)
        for lane in range(count):
            if batch.status[first + lane] == POSTPONED:
                postponed[waiting] = first + lane
                waiting += 1
                if waiting == LANES:
                    fit_series(s, postponed, waiting, True)
                    waiting = 0
        first += count
    if waiting:
        fit_series(s, postponed, waiting, True)
    free(memory)
    return True
