"""One row for each function and each loss. `python src_cython/generate.py` writes the rest.

Rows only go at the end of their list, since the C table and the losses' numbers follow their
order. A new row's `since` is one above the C interface's last released version.
"""

from typing import NamedTuple


class Function(NamedTuple):
    """A ufunc, and its forms for C, Cython and Numba. Its kernel has the same name.

    A public one also has its domain and an example, in _help.py.
    """

    module: str
    name: str
    arguments: tuple[str, ...]
    since: int
    summary: str
    outputs: tuple[str, ...] = ("out",)
    # Whether float32 has a kernel of its own. If not, it is computed in float64 and rounded.
    single: bool = False


class Loss(NamedTuple):
    """A loss of (theta, y), with a value, a gradient and a Hessian. Its kernel is NAME_formula."""

    name: str
    class_name: str
    since: int
    # The shapes that it takes, as an expression in xi.
    shapes: str
    # Whether a soft label's value is measured from its minimum over theta, at F^-1(y).
    centred: bool


class Routines(NamedTuple):
    """Entries of the C interface that are written by hand, in bindings/capi.pyx."""

    since: int
    comment: str
    declarations: tuple[str, ...]


_ORDER, _SCORE, _PROBABILITY = ("a", "x"), ("theta", "xi"), ("p", "xi")

# fmt: off
FUNCTIONS = (
    Function("special", "gamma_upper", _ORDER, 1,
             "the integral of s**(a - 1) * exp(-s) from x to infinity, not regularised."),
    Function("special", "log_gamma_upper", _ORDER, 1,
             "log(gamma_upper(a, x)), finite even where that is out of range."),
    Function("special", "expint", ("nu", "x"), 1,
             "the integral of exp(-x * s) / s**nu from 1 to infinity, known as E_nu(x)."),
    Function("special", "expint_scaled", ("nu", "x"), 1,
             "exp(x) * expint(nu, x), which does not underflow for large x."),
    Function("special", "ei", ("x",), 1,
             "the principal value of the integral of exp(s) / s from -inf to x."),
    Function("special", "li", ("x",), 1, "the logarithmic integral ei(log(x))."),
    Function("gev", "cdf", _SCORE, 1,
             "the distribution function F = exp(-(1 + xi * theta)**(-1/xi)).", single=True),
    Function("gev", "sf", _SCORE, 1, "1 - cdf, accurate where it is small.", single=True),
    Function("gev", "logcdf", _SCORE, 1, "log(cdf).", single=True),
    Function("gev", "logsf", _SCORE, 1, "log(1 - cdf).", single=True),
    Function("gev", "pdf", _SCORE, 1, "the density, 0 from the support's edge on.", single=True),
    Function("gev", "logpdf", _SCORE, 1, "the density's logarithm.", single=True),
    Function("gev", "dual_entropy", _SCORE, 1, "the integral of cdf up to theta."),
    Function("gev", "ppf", _PROBABILITY, 1, "the theta at which cdf is p.", single=True),
    Function("gev", "isf", _PROBABILITY, 1, "the theta at which sf is p.", single=True),
    Function("gev", "entropy", _PROBABILITY, 1,
             "the integral of ppf from 0 to p.\n\n"
             "It generates the Fenchel-Young loss, and is not the distribution's Shannon entropy."),
    Function("gev", "logpdf_derivatives", _SCORE, 2,
             "logpdf, and its first and second derivatives in theta and xi.\n\n"
             "The outputs are the value, d_theta, d_xi, d_theta_theta, d_theta_xi and d_xi_xi.\n"
             "Beyond the support the value is -inf, and the derivatives are 0.",
             ("value", "d_theta", "d_xi", "d_theta_theta", "d_theta_xi", "d_xi_xi")),
    Function("special", "gamma_lower", _ORDER, 2,
             "the integral of s**(a - 1) * exp(-s) from 0 to x, not regularised."),
    Function("special", "log_gamma_lower", _ORDER, 2,
             "log(gamma_lower(a, x)), finite even where that is out of range."),
    Function("special", "gamma_p", _ORDER, 2,
             "gamma_lower(a, x) / gamma(a), the gamma distribution's CDF."),
    Function("special", "gamma_q", _ORDER, 2, "1 - gamma_p(a, x), accurate where it is small."),
    Function("special", "log_gamma_p", _ORDER, 2, "log(gamma_p(a, x)), accurate in both tails."),
    Function("special", "log_gamma_q", _ORDER, 2, "log(gamma_q(a, x)), accurate in both tails."),
    Function("special", "gamma_between", ("a", "x0", "x1"), 2,
             "the integral of s**(a - 1) * exp(-s) from x0 to x1, however close the limits."),
    Function("special", "log_gamma_between", ("a", "x0", "x1"), 2,
             "log(gamma_between(a, x0, x1)), finite even where that is out of range."),
    Function("special", "gamma_p_inverse", ("a", "p"), 2, "the x at which gamma_p(a, x) is p."),
    Function("special", "gamma_q_inverse", ("a", "q"), 2, "the x at which gamma_q(a, x) is q."),
    Function("special", "gamma_upper_inverse", ("a", "y"), 2,
             "the x at which gamma_upper(a, x) is y."),
    Function("special", "gamma_p_da", _ORDER, 2,
             "the derivative of gamma_p in a. That of gamma_q is its negative."),
    Function("special", "log_gamma_p_da", _ORDER, 2, "the derivative of log_gamma_p in a."),
    Function("special", "log_gamma_q_da", _ORDER, 2, "the derivative of log_gamma_q in a."),
    Function("special", "log_gamma_upper_da", _ORDER, 2, "the derivative of log_gamma_upper in a."),
)
# fmt: on

LOSSES = (
    Loss("fenchel_young", "FenchelYoungLoss", 1, "-2 <= xi < 1", centred=True),
    Loss("canonical", "CanonicalLoss", 1, "-2 <= xi < 1", centred=True),
    Loss("log", "LogLoss", 1, "-2 <= xi <= 2", centred=False),
)

# gev.support checks its shapes in Python, and so hides its ufunc.
SUPPORT = Function(
    "gev", "support", ("xi",), 1, "the ends, rounded outward.", ("lower", "upper"), single=True
)

_ELEMENT = "{0} {1}(const Plan* plan, {0} theta, {0} y)"
_BATCH = (
    "int {1}(const Plan* plan, Py_ssize_t n, const {0}* theta, const {0}* y, const {0}* weight, "
    "{0}* losses, {0}* gradients, {0}* hessians)"
)
_TYPES = (("double", ""), ("float", "_f32"))

ROUTINES = (
    Routines(
        1,
        "One loss at one shape. NULL for an unknown kind, a shape out of range, or no memory.",
        ("Plan* plan_new(int kind, double xi)", "void plan_free(Plan* plan)"),
    ),
    Routines(
        1,
        "One element. A bad label or a NULL plan gives NaN.",
        tuple(
            _ELEMENT.format(ctype, output + suffix)
            for ctype, suffix in _TYPES
            for output in ("loss", "gradient", "hessian")
        ),
    ),
    Routines(
        1,
        "n elements. The weights and any output may be NULL, and an output may be exactly an "
        "input. Nothing is written unless the result is OK.",
        tuple(_BATCH.format(ctype, "evaluate" + suffix) for ctype, suffix in _TYPES),
    ),
    Routines(
        2,
        "gevcore.gev.fit of one series with no covariates, which returns a FIT_ status. xi is NaN "
        "to estimate it, and prior_sd infinite for no prior. The outputs take 3, 9, 1 and 1 "
        "values, and any may be NULL. It allocates n doubles and a little more.",
        (
            "int fit(Py_ssize_t n, const double* x, Py_ssize_t x_step, int method, double xi, "
            "double prior_mean, double prior_sd, double* estimate, double* covariance, "
            "double* log_likelihood, Py_ssize_t* count)",
        ),
    ),
)

# The C interface's constants, besides a number for each loss: name, value and meaning.
CONSTANTS = (
    ("OK", 0, "the results are written"),
    ("BAD_LABEL", 1, "outside [0, 1], or NaN"),
    ("BAD_WEIGHT", 2, "negative, or not finite"),
    ("BAD_ARGUMENT", 3, "a NULL plan or input, a negative size, or arrays that overlap"),
    ("METHOD_MLE", 0, "fit by maximum likelihood"),
    ("METHOD_LMOMENTS", 1, "fit by L-moments"),
    ("FIT_OK", 0, "the estimate was found"),
    ("FIT_TOO_FEW", 1, "no more values than free parameters"),
    ("FIT_INFINITE", 2, "a value is infinite"),
    ("FIT_DEGENERATE", 3, "the values are constant, or so tied that the scale shrinks to 0"),
    ("FIT_NO_MAXIMUM", 4, "the likelihood has no maximum above xi = -1"),
    ("FIT_NOT_CONVERGED", 5, "the solver stopped short"),
    ("FIT_BAD_ARGUMENT", -1, "one that gevcore.gev.fit refuses; nothing is written"),
    ("FIT_NO_MEMORY", -2, "nothing is written"),
)
