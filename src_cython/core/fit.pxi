# Runs the GEV fit's kernels. kernel_table.pxd describes them.


cdef bint fit_batch(const Build* build, const kt.FitBatch* batch) noexcept nogil:
    # One group of lanes takes about as long as four series in the scalar module.
    cdef const kt.Kernels* kernels = build.scalar[0] if batch.series < 4 else build.vector[0]
    cdef float_mode saved
    enter_default_mode(&saved)
    cdef bint had_memory = kernels.fit_batch(batch)
    restore_mode(&saved)
    return had_memory


cdef void level_slope(
    const Build* build, const double* gumbel, const double* xi, double* out, Py_ssize_t n
) noexcept nogil:
    cdef float_mode saved
    cdef Py_ssize_t i
    enter_default_mode(&saved)
    for i in range(n):
        build.scalar[0].level_slope(&gumbel[i], &xi[i], &out[i], 1)
    restore_mode(&saved)
