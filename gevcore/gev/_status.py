"""How the fit of one series ended."""

from enum import IntEnum


class FitStatus(IntEnum):
    """The values of a fit's `status`. All but OK come with NaN estimates."""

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
