"""Formats a fit as text, for its repr: a table of the estimates, and any warnings."""

import numpy as np

from gevcore._inputs import Array
from gevcore.gev._solver import Estimates, Model
from gevcore.gev._status import MEANINGS, FitStatus


def parameter_names(model: Model) -> list[str]:
    slopes = [f"loc_coefficients[{j}]" for j in range(model.loc.terms)]
    slopes += [f"scale_coefficients[{j}]" for j in range(model.scale.terms)]
    return ["loc", "scale", "xi", *slopes]


def _table(names: list[str], columns: dict[str, Array]) -> list[str]:
    width = max(map(len, names))
    lines = [" " * width + "".join(f"{title:>14}" for title in columns)]
    for name, *values in zip(names, *columns.values(), strict=True):
        lines.append(f"{name:{width}}" + "".join(f"{value:14.6g}" for value in values))
    return lines


def summary(
    model: Model, shape: tuple[int, ...], found: Estimates, parameters: Array, covariance: Array
) -> str:
    by_likelihood, good = model.method == "mle", found.status == FitStatus.OK
    title = "GEV fit by " + ("maximum likelihood" if by_likelihood else "L-moments")
    title += (
        f" of {len(good):,} series, shape {shape}" if shape else f" of {found.counts[0]} values"
    )
    if model.xi is not None:
        title += f", with xi fixed at {model.xi:g}"
    if model.xi_prior is not None:
        title += ", with a prior on xi of mean {:g} and sd {:g}".format(*model.xi_prior)

    lines, names = [title], parameter_names(model)
    if good.any() and shape:
        spread = np.quantile(parameters[good], [0.05, 0.5, 0.95], axis=0, method="nearest")
        lines += _table(names, dict(zip(("5%", "median", "95%"), spread, strict=True)))
    elif good.any():
        errors = {"std. error": np.sqrt(covariance[0].diagonal())} if by_likelihood else {}
        lines += _table(names, {"estimate": parameters[0], **errors})
        lines.append(f"log-likelihood {found.log_likelihood[0]:.6f}")
    for status, meaning in MEANINGS.items():
        count = np.count_nonzero(found.status == status)
        if count and (shape or status):
            lines.append(f"{count:,} " * bool(shape) + f"{status.name}: {meaning}")

    if len(good) > 1 and (found.status == FitStatus.TOO_FEW).all():
        lines.append("do the observations lie along `axis`?")
    if good.any() and model.size > 3:
        lines.append("loc and scale are those where the covariates are 0")
    if by_likelihood and (count := np.count_nonzero(parameters[:, 2] <= -0.5)):
        where = f" in {count:,} series" if shape else ""
        lines.append(f"xi <= -0.5{where}, where standard errors and intervals do not hold")
    if count := np.count_nonzero(found.log_likelihood == -np.inf):
        where = f" in {count:,} series" if shape else ""
        lines.append(f"some data lie outside the fitted support{where}")
    return "\n".join(lines)
