"""Lists the derivatives of each function and loss, and evaluates those of the functions."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

import gevcore
from gevcore import gev
from gevcore._catalogue import FUNCTIONS
from gevcore._formulas import distribution
from gevcore._formulas.curves import LOSSES
from gevcore._formulas.integrand import WITH_GRADIENT
from gevcore._formulas.link import WIDEST_SHAPE, Array, flushed, shape_of
from gevcore._formulas.on_kernels import RULES
from gevcore._formulas.quantile import Quantile
from gevcore._native import _build

_OF_SCORE = ("cdf", "sf", "logcdf", "logsf", "pdf", "logpdf")
# These run on any device, and have second derivatives.
ARRAY_FORMS = (*_OF_SCORE, "ppf", "isf")
# The catalogue's functions that PyTorch and JAX do not offer, each with the reason.
LEFT_OUT = {"logpdf_derivatives": "differentiate logpdf instead"}
# A rule takes this many elements at a time, so its temporaries stay in the cache and cause no page
# faults.
_BLOCK = 8192

ROWS = {row.symbol: row for row in FUNCTIONS if row.symbol in (*ARRAY_FORMS, *RULES)}

_TWICE = ("", "0", "1", "00", "01", "11")
OFFERED = {
    **{name: ("", *"012"[: len(row.arguments)]) for name, row in ROWS.items()},
    **dict.fromkeys(("dual_entropy", "entropy"), ("", "0")),
    **dict.fromkeys(ARRAY_FORMS, _TWICE),
    # A loss's arguments are theta, xi, the label and the weights. A centred loss has no derivative
    # in xi, because each xi defines it by a different entropy, and the values are not comparable.
    **{name: ("", "0", "00") if row.centred else _TWICE for name, row in LOSSES.items()},
}


def further(partial: str, place: int) -> str:
    """The name of this derivative's derivative in the argument at `place`."""
    return "".join(sorted(partial + str(place)))


def check(name: str, wanted: Iterable[str]) -> None:
    """Raise unless the function or loss has all these derivatives."""
    for partial in wanted:
        if partial in OFFERED[name]:
            continue
        if len(partial) > 2:
            raise NotImplementedError(
                "gevcore gives first and second derivatives, but a third was asked for"
            )
        if name in LOSSES:
            raise TypeError(
                f"{name}_loss has no derivative in xi, so xi cannot be learned: each shape makes a "
                "different loss, and their values do not compare shapes. Detach xi or stop its "
                "gradient, and choose it by a held-out Brier score"
            )
        if len(partial) == 2:
            raise NotImplementedError(f"{name} has first derivatives, but a second was asked for")
        argument = ROWS[name].arguments[int(partial)]
        raise NotImplementedError(
            f"{name} has no derivative in {argument}; detach it, or stop its gradient"
        )


def by_array_form(
    xp: Any, name: str, bits: int, wanted: Sequence[str], x: Array, xi: Array
) -> list[Array]:
    """Evaluate one of ARRAY_FORMS. x and xi have `bits` bits, and the same number of axes."""
    xi = xp.where(abs(xi) <= WIDEST_SHAPE, xi, math.nan)
    if name in _OF_SCORE:
        formula, link = (
            getattr(distribution, name),
            distribution.DerivativeTerms(xp, shape_of(xp, xi, bits), bits, x),
        )
        results = [distribution.of_score(formula, link, partial) for partial in wanted]
    else:
        quantile = Quantile(xp, bits, x, xi, upper=name == "isf")
        results = [quantile.partial(partial) for partial in wanted]
    return [flushed(xp, result, bits) for result in results]


def kernel_of(name: str) -> np.ufunc:
    kernel: np.ufunc = getattr(getattr(gevcore, ROWS[name].module), ROWS[name].name)
    return kernel


def by_kernels(name: str, wanted: Sequence[str], *arguments: Array) -> list[Array]:
    """Evaluate one of RULES on NumPy arrays of one dtype. A NaN value has NaN derivatives."""
    if name in WITH_GRADIENT and "0" in wanted:
        known = dict(zip(OFFERED[name], WITH_GRADIENT[name](*arguments), strict=True))
        return [np.asarray(known[partial]) for partial in wanted]
    shape = np.broadcast_shapes(*(argument.shape for argument in arguments))
    results = [np.empty(shape, arguments[0].dtype) for _ in wanted]
    flat = [x.ravel() if x.size == 1 else np.broadcast_to(x, shape).ravel() for x in arguments]
    with _build.DefaultMode(), np.errstate(all="ignore"):
        for start in range(0, math.prod(shape), _BLOCK):
            block = slice(start, start + _BLOCK)
            wide = [np.asarray(x if x.size == 1 else x[block], np.float64) for x in flat]
            value = kernel_of(name)(*wide)
            slopes, undefined = RULES[name](value, *wide) if any(wanted) else (), np.isnan(value)
            for partial, result in zip(wanted, results, strict=True):
                part = result.reshape(-1)[block]
                part[...] = slopes[int(partial)]() if partial else value
                part[undefined] = math.nan
    return results


def in_kernels(name: str, wanted: Sequence[str], x: Array, xi: Array) -> dict[str, Array]:
    """The wanted derivatives of one of ARRAY_FORMS that a CPU kernel can give, by name."""
    known = {"": kernel_of(name)(x, xi)} if "" in wanted else {}
    if name == "logpdf" and any(wanted):
        known |= zip(_TWICE[1:], gev.logpdf_derivatives(x, xi)[1:], strict=True)
        if (infinite := np.isinf(x)).any():
            known |= {k: np.where(infinite, 0 * xi, known[k]) for k in _TWICE if "1" in k}
    if name in ("cdf", "sf") and "0" in wanted:
        known["0"] = gev.pdf(x, xi) if name == "cdf" else -gev.pdf(x, xi)
    return known
