"""The limits and the definitions of `gevcore.special`."""

from collections.abc import Callable
from typing import Any

from gevcore._accuracy.limit import Limit
from gevcore._accuracy.precision import INF, Number, Reference


def _order_in(low: float, high: float) -> Callable[[Any], bool]:
    return lambda point: low <= (point["a"] if "a" in point else 1 - point["nu"]) <= high


_UPPER = ("gamma_upper", "expint", "expint_scaled")

LIMITS = (
    Limit(("ei", "li"), 8, False),
    Limit(_UPPER, 8, False, "-500 ≤ a ≤ 1", _order_in(-500, 1)),
    Limit(_UPPER, 16, False, "1 < a ≤ 170", _order_in(1, 170)),
    Limit(_UPPER, 16, True, "any other a"),
    Limit(("log_gamma_upper",), 16, True, floor=1),
)


class Special(Reference):
    def gamma_upper(self, a: Number, x: Number) -> Number:
        return self.m.gammainc(a, x)

    def log_gamma_upper(self, a: Number, x: Number) -> Number:
        return self.m.log(self.gamma_upper(a, x))

    def expint(self, nu: Number, x: Number) -> Number:
        return self.gamma_upper(1 - nu, x) * x ** (nu - 1)

    def expint_scaled(self, nu: Number, x: Number) -> Number:
        return self.m.exp(x) * self.expint(nu, x)

    def ei(self, x: Number) -> Number:
        return self.m.ei(x)

    def li(self, x: Number) -> Number:
        return self.m.ei(self.m.log(x)) if x != 1 else -INF
