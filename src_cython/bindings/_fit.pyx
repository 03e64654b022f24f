"""Calls the GEV fit's kernels on NumPy arrays.

Nothing here checks its arguments; gevcore.gev has already done so. `table` is the capsule that
holds the build.
"""

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t

cimport kernel_table as kt
from core_table cimport Build


def fit(
    table, const double[:, :] x, settings, const double[:, ::1] basis, int loc_terms, results,
    intervals=None,
):
    """Fit each row of x, and write to the arrays in `results`. x must have at least one row.

    FitBatch in kernel_table.pxd describes the arguments. To get profile intervals as well, pass as
    `intervals` the square root of the deviance, each level's Gumbel quantile, each level's
    covariates, and the array that receives the ends.
    """
    cdef const Build* build = <Build*>PyCapsule_GetPointer(table, "gevcore.build")
    cdef double[:, ::1] estimates
    cdef double[:, :, ::1] covariance, ends
    cdef double[::1] log_likelihood
    cdef int64_t[::1] count
    cdef signed char[::1] status
    cdef const double[::1] gumbel
    cdef const double[:, ::1] origins
    cdef kt.FitBatch batch
    batch.by_moments, batch.xi, batch.prior_mean, batch.prior_sd = settings
    batch.loc_terms, batch.scale_terms = loc_terms, basis.shape[1] - loc_terms
    batch.basis = &basis[0, 0]
    batch.x, batch.series, batch.length = &x[0, 0], x.shape[0], x.shape[1]
    batch.series_step, batch.step = x.strides[0] // 8, x.strides[1] // 8
    estimates, covariance, log_likelihood, count, status = results
    batch.estimates, batch.covariance = &estimates[0, 0], &covariance[0, 0, 0]
    batch.log_likelihood, batch.count, batch.status = &log_likelihood[0], &count[0], &status[0]
    batch.levels = 0
    if intervals is not None:
        batch.root_deviance, gumbel, origins, ends = intervals
        batch.levels, batch.gumbel = gumbel.shape[0], &gumbel[0]
        batch.origins, batch.ends = &origins[0, 0], &ends[0, 0, 0]

    cdef bint had_memory
    with nogil:
        had_memory = build.core.fit_batch(build, &batch)
    if not had_memory:
        raise MemoryError(f"no memory to fit series of {batch.length} values")


def level_slope(table, const double[::1] gumbel, const double[::1] xi, double[::1] out):
    """Write the derivative in xi of the standard GEV quantile, given the Gumbel quantile."""
    cdef const Build* build = <Build*>PyCapsule_GetPointer(table, "gevcore.build")
    with nogil:
        build.core.level_slope(build, &gumbel[0], &xi[0], &out[0], out.shape[0])
