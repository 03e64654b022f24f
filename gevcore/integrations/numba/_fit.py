"""The Numba overload of `gev.fit`, for one series with no covariates."""

from typing import Any, NamedTuple

import numpy as np
from numba import TypingError, extending, types

from gevcore import gev
from gevcore.integrations.numba._calls import CODES, REAL, external, is_absent, renamed
from gevcore.integrations.numba._errors import is_caller_parallel, refuse

_MLE, _LMOMENTS = CODES["METHOD_MLE"], CODES["METHOD_LMOMENTS"]
# The C function answers an unknown method with FIT_BAD_ARGUMENT.
_NO_METHOD = -1
_BAD_ARGUMENT, _NO_MEMORY = CODES["FIT_BAD_ARGUMENT"], CODES["FIT_NO_MEMORY"]

_FLOATS = types.CPointer(types.float64)
_fit = external(
    "fit",
    types.intc(
        *(types.intp, _FLOATS, types.intp, types.intc),
        *[types.float64] * 3,
        *[_FLOATS] * 3,
        types.CPointer(types.intp),
    ),
)


class Fit(NamedTuple):
    loc: float
    scale: float
    xi: float
    covariance: Any
    log_likelihood: float
    count: int  # type: ignore[assignment]
    status: int


@extending.register_jitable
def _fit_floats(x: Any, method: int, xi: float, mean: float, sd: float, parallel: bool) -> Fit:
    # The C function leaves these as they are if it refuses its arguments. Each is used after the
    # call, so Numba does not free it before.
    numbers, covariance, count = np.full(4, np.nan), np.full((3, 3), np.nan), np.zeros(1, np.intp)
    status = _fit(
        *(len(x), x.ctypes, 1, method, xi, mean, sd),
        *(numbers.ctypes, covariance.ctypes, numbers[3:].ctypes, count.ctypes),
    )
    if status == _BAD_ARGUMENT:
        refuse(
            "xi must be above -1, and below 1 for L-moments; xi_prior needs method='mle', no xi, "
            "a finite mean and a finite sd of at least 1e-6",
            parallel,
        )
    if status == _NO_MEMORY:
        raise MemoryError("no memory to fit this series")
    return Fit(numbers[0], numbers[1], numbers[2], covariance, numbers[3], count[0], status)


@extending.overload(gev.fit)
def _overload(x, axis=-1, method="mle", xi=None, xi_prior=None):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
    if not (isinstance(x, types.Array) and x.ndim == 1 and isinstance(x.dtype, REAL)):
        raise TypingError(
            f"in Numba, gev.fit takes one series as a real array of one axis, got {x}"
        )
    has_xi, has_prior = not is_absent(xi), not is_absent(xi_prior)
    parallel = is_caller_parallel()

    def fit(x, axis=-1, method="mle", xi=None, xi_prior=None):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
        code = _MLE if method == "mle" else _LMOMENTS if method == "lmoments" else _NO_METHOD
        if axis != -1 and axis != 0:
            refuse("axis is out of bounds for an array of one axis", parallel)
            code = _NO_METHOD
        if code == _NO_METHOD:
            refuse("method must be 'mle' or 'lmoments'", parallel)
        shape, mean, sd = np.nan, 0.0, np.inf
        if xi is not None:
            shape = np.float64(xi)
        if xi_prior is not None:
            first, second = xi_prior
            mean, sd = np.float64(first), np.float64(second)
        if (has_xi and np.isnan(shape)) or (has_prior and sd == np.inf):
            refuse("xi and xi_prior must be finite", parallel)
            code = _NO_METHOD
        return _fit_floats(x.astype(np.float64), code, shape, mean, sd, parallel)

    return renamed(fit, "fit" + "_parallel" * parallel)
