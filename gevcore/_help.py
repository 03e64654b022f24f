"""The docstrings of the catalogue's functions and losses, for NumPy and for the hosts."""

from gevcore._catalogue import Function, Loss

_A = "The order: any real number."
_A_POSITIVE = "The order: a >= 0."
_X = "x >= 0, or inf."
_XI = "The shape: any finite number, positive for a heavy tail. SciPy's c is -xi."
_SHARE = "A probability, in [0, 1]."

_UPPER, _LOWER = (_A, _X), (_A_POSITIVE, _X)
_BETWEEN = _A, "The lower limit: x0 >= 0.", "The upper limit: x1 >= x0, or inf."
_SCORE = "(x - loc) / scale: any real number. The support is 1 + xi * theta > 0.", _XI
_QUANTILE = _SHARE, _XI

# Each argument's domain, an example's arguments, and its value to five digits, from mpmath or Arb.
_PUBLIC = {
    "gamma_upper": (_UPPER, "-0.25, 2", "0.038298"),
    "log_gamma_upper": (_UPPER, "-500, 1000", "-4461.2"),
    "expint": (_UPPER, "2.5, 1", "0.12649"),
    "expint_scaled": (_UPPER, "1, 1000", "0.000999"),
    "ei": (("Any real number.",), "1", "1.8951"),
    "li": ((_X,), "1000", "177.61"),
    "gamma_lower": (_LOWER, "2.5, 1", "0.20054"),
    "log_gamma_lower": (_LOWER, "500, 400", "2591.1"),
    "gamma_p": (_LOWER, "2.5, 1", "0.15085"),
    "gamma_q": (_LOWER, "2.5, 50", "5.2851e-20"),
    "log_gamma_p": (_LOWER, "500, 1", "-2612.3"),
    "log_gamma_q": (_LOWER, "6, 1000", "-970.24"),
    "gamma_between": (_BETWEEN, "-0.25, 0.5, 2", "0.53297"),
    "log_gamma_between": (_BETWEEN, "-0.25, 1000, 1001", "-1009.1"),
    "gamma_p_inverse": ((_A_POSITIVE, _SHARE), "2.5, 0.5", "2.1757"),
    "gamma_q_inverse": ((_A_POSITIVE, _SHARE), "2.5, 1e-20", "51.714"),
    "gamma_upper_inverse": ((_A, "y >= 0, and y <= gamma(a) if a > 0."), "-0.25, 1", "0.30331"),
    "gamma_p_da": (_LOWER, "2.5, 1", "-0.1801"),
    "log_gamma_p_da": (_LOWER, "2.5, 1", "-1.1939"),
    "log_gamma_q_da": (_LOWER, "2.5, 1", "0.2121"),
    "log_gamma_upper_da": (_UPPER, "-0.25, 2", "0.97044"),
    "cdf": (_SCORE, "1, 0.25", "0.66392"),
    "sf": (_SCORE, "1000, 0.25", "2.5194e-10"),
    "logcdf": (_SCORE, "-3, 0.25", "-256"),
    "logsf": (_SCORE, "1000, 0.25", "-22.102"),
    "pdf": (_SCORE, "1, 0.25", "0.21755"),
    "logpdf": (_SCORE, "1, 0.25", "-1.5253"),
    "dual_entropy": (_SCORE, "1, 0.25", "0.72592"),
    "ppf": (_QUANTILE, "0.99, 0.25", "8.6332"),
    "isf": (_QUANTILE, "1e-9, 0.25", "707.31"),
    "entropy": (_QUANTILE, "0.5, 0.25", "-0.17227"),
    "logpdf_derivatives": (
        _SCORE,
        "1, 0.25",
        "-1.5253 -0.67232 -0.58138 -0.12768 -0.14081 0.34627",
    ),
}

# The losses of a positive at the scores -3 and 2, with xi = 0.5, from mpmath.
_LOSSES = {"fenchel_young": "4.5449 0.9603", "canonical": "3.5449 0.9603", "log": "inf 0.2500"}

_UFUNC = "A NumPy ufunc for float32 and float64, so a further positional argument is `out`."


def docstring(row: Function, package: str = "gevcore", nature: str = _UFUNC) -> str:
    """The help of `package`'s form of a function, whose `nature` is a sentence or two."""
    summary = f"{row.name}({', '.join(row.arguments)}): {row.summary}"
    if row.name not in _PUBLIC:
        return summary
    domains, arguments, value = _PUBLIC[row.name]
    call = f"{row.module}.{row.name}({arguments})"
    shown = f'f"{{{call}:.5g}}"' if len(row.outputs) == 1 else f'*(f"{{v:.5g}}" for v in {call})'
    lines = [summary, "", nature, "Outside its domain it gives NaN.", "", "Parameters", "-" * 10]
    lines += [f"{name}\n    {text}" for name, text in zip(row.arguments, domains, strict=True)]
    lines += ["", "Examples", "-" * 8, f">>> from {package} import {row.module}"]
    return "\n".join([*lines, f">>> print({shown})", value, ""])


def loss_docstring(template: str | None, row: Loss) -> str | None:
    """A host's one docstring for all losses, with the row's fields and its example's values."""
    return template and template.format(**row._asdict(), values=_LOSSES[row.name])
