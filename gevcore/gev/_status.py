"""The status codes that say how the fit of one series ended."""

from enum import IntEnum


class FitStatus(IntEnum):
    """The values of a fit's `status`. All but OK come with NaN estimates.

    Attributes
    ----------
    OK
        The estimate was found.
    TOO_FEW
        There are no more values than free parameters.
    INFINITE
        A value is infinite.
    DEGENERATE
        The data are constant or heavily tied, or the covariates collinear.
    NO_MAXIMUM
        The likelihood has no maximum above xi = -1. Try `xi_prior`.
    NOT_CONVERGED
        The solver did not converge.

    Examples
    --------
    >>> from gevcore import gev
    >>> gev.fit([3.1, 4.2]).status is gev.FitStatus.TOO_FEW
    True
    """

    OK = 0
    TOO_FEW = 1
    INFINITE = 2
    DEGENERATE = 3
    NO_MAXIMUM = 4
    NOT_CONVERGED = 5


FitStatus.__module__ = "gevcore.gev"

MEANINGS = {
    FitStatus.OK: "fitted",
    FitStatus.TOO_FEW: "no more values than free parameters",
    FitStatus.INFINITE: "a value is infinite",
    FitStatus.DEGENERATE: "constant, heavily tied or collinear data",
    FitStatus.NO_MAXIMUM: "the likelihood has no maximum above xi = -1",
    FitStatus.NOT_CONVERGED: "the solver did not converge",
}
