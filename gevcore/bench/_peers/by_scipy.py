"""SciPy's peers. Its special functions are scalar loops."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from gevcore._inputs import Array
from gevcore.bench._peers.peer import Call, Peer, in_one_dtype


def scipy_gamma_upper(a: float, x: Array) -> Any:
    """SciPy has no order below 0. The usual workaround recurs downward from one that it has."""
    from scipy import special as sp

    if a > 0:
        # With a Python float for a, SciPy would compute in float64 whatever the dtype of x.
        return sp.gammaincc(np.result_type(x).type(a), x) * float(sp.gamma(a))
    return sp.exp1(x) if a == 0 else (scipy_gamma_upper(a + 1, x) - x**a * np.exp(-x)) / a


def scipy_loss_gradient(theta: Array, y: Array, xi: float) -> tuple[Array, Array]:
    """The Fenchel-Young loss and its gradient, as a user would write them with SciPy."""
    mean = (math.gamma(1 - xi) - 1) / xi if xi else np.euler_gamma
    t = np.maximum(1 + xi * theta, 0) ** (-1 / xi) if xi else np.exp(-theta)
    dual = np.where(t > 0, scipy_gamma_upper(-xi, t), theta - mean)
    return dual + y * (mean - theta), np.exp(-t) - y


def route(theta: Array, xi: float, y: Array) -> Call:
    return partial(scipy_loss_gradient, theta, y, xi)


def gamma_upper(a: float, x: Array) -> Call:
    return partial(scipy_gamma_upper, a, x)


def gamma_q(a: Any, x: Any) -> Call:
    from scipy.special import gammaincc

    # A single number stays a scalar, as gevcore gets it.
    args = (arg[()] for arg in in_one_dtype(a, x))
    return partial(gammaincc, *args, out=np.empty_like(a + x))


def gamma_q_at_one_half(_: float, x: Array) -> Call:
    from scipy.special import erfc

    out = np.empty_like(x)
    return lambda: erfc(np.sqrt(x, out), out)


def li(x: Array) -> Call:
    from scipy.special import expi

    out = np.empty_like(x)
    return lambda: expi(np.log(x, out), out)


def ei_below_zero(x: Array) -> Call:
    from scipy.special import exp1

    out = np.empty_like(x)
    return lambda: np.negative(exp1(np.negative(x, out), out), out)


def distribution(method: str, theta: Array, xi: float) -> Call:
    from scipy.stats import genextreme

    return partial(getattr(genextreme, method), theta, -xi)


def one_order(test: Callable[[float], bool]) -> Callable[..., bool]:
    """Accepts arguments (a, x) if a is a single number that passes the test."""
    return lambda a, _: np.ndim(a) == 0 and test(a)


PEERS = [
    Peer("fenchel_young_loss_gradient", "SciPy route", "scalar", route, slow=True),
    Peer("gamma_q", "SciPy gammaincc", "scalar", gamma_q, slow=True),
    Peer(
        "gamma_q",
        "SciPy erfc(sqrt x)",
        "scalar",
        gamma_q_at_one_half,
        one_order(lambda a: a == 0.5),
        slow=True,
    ),
    Peer("gamma_upper", "SciPy recurrence", "scalar", gamma_upper, one_order(lambda a: a <= 0)),
    Peer(
        "gamma_upper",
        "SciPy gammaincc",
        "scalar",
        gamma_upper,
        one_order(lambda a: a > 0),
        slow=True,
    ),
    Peer("li", "SciPy expi(log x)", "scalar", li),
    Peer("ei", "SciPy exp1", "scalar", ei_below_zero),
    Peer("cdf", "SciPy genextreme", "mixed", partial(distribution, "cdf")),
    Peer("logpdf", "SciPy genextreme", "mixed", partial(distribution, "logpdf"), slow=True),
]
