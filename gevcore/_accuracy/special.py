"""The limits and the definitions of `gevcore.special`."""

from collections.abc import Callable
from typing import Any

import mpmath

from gevcore._accuracy.limit import Limit
from gevcore._accuracy.precision import INF, Number, Reference


def _order_in(low: float, high: float) -> Callable[[Any], bool]:
    return lambda point: low <= (point["a"] if "a" in point else 1 - point["nu"]) <= high


_UPPER = ("gamma_upper", "expint", "expint_scaled")
_LOWER = ("gamma_lower", "gamma_p", "gamma_q")
_IN_ORDER = ("gamma_p_da", "log_gamma_p_da", "log_gamma_q_da")

LIMITS = (
    Limit(("ei", "li"), 8, False),
    Limit(_UPPER, 8, False, "-500 ≤ a ≤ 170", _order_in(-500, 170)),
    Limit(_UPPER, 8, True, "any other a"),
    Limit(("log_gamma_upper",), 8, True, floor=1),
    Limit(_LOWER, 8, False, "a ≤ 170", _order_in(0, 170)),
    Limit(_LOWER, 8, True, "any other a"),
    Limit(("log_gamma_lower",), 16, True),
    Limit(("log_gamma_p", "log_gamma_q"), 8, True),
    Limit(("gamma_between",), 32, False, "-500 ≤ a ≤ 170", _order_in(-500, 170)),
    Limit(("gamma_between",), 16, True, "any other a"),
    Limit(("log_gamma_between",), 16, False, "-500 ≤ a ≤ 170", _order_in(-500, 170), floor=1),
    Limit(("log_gamma_between",), 16, True, "any other a", floor=1),
    Limit(("gamma_p_inverse", "gamma_q_inverse", "gamma_upper_inverse"), 8, True),
    Limit(_IN_ORDER, 16, True),
    Limit(("log_gamma_upper_da", "log_gamma_q_derivatives"), 32, True),
)

# The relative error of a central difference is about the square of this step.
_STEP = 2.0**-64


def _p_is_small(a: Number, x: Number) -> bool:
    """Chooses the tail to compute: P is below 0.8 where this is true, and Q elsewhere."""
    return bool(x < a and (a > 1 or x**a < 0.5))


class Special(Reference):
    # The last root that was found. It starts Newton's method at the next precision.
    _last_root: tuple[Any, Number] = (None, 0)

    def gamma_upper(self, a: Number, x: Number) -> Number:
        # mpmath's function takes seconds at tiny arguments, so it gets two short cuts. Arb gets
        # none, and so checks them.
        if self.m is mpmath and abs(a) < 2.0**-160:
            return mpmath.e1(x)
        if self.m is mpmath and x < (16 if abs(a) < 2.0**-16 else 2.0**-16) and a != int(a):
            return mpmath.gamma(a) - self._lower_series(a, x)
        return self.m.gammainc(a, x)

    def _lower_series(self, a: Number, x: Number) -> Number:
        return x**a * self.m.exp(-x) / a * self.m.hyp1f1(1, a + 1, x)

    def log_gamma_upper(self, a: Number, x: Number) -> Number:
        return self.m.log(self.gamma_upper(a, x))

    def expint(self, nu: Number, x: Number) -> Number:
        return self.gamma_upper(1 - nu, x) * x ** (nu - 1)

    def expint_scaled(self, nu: Number, x: Number) -> Number:
        return self.m.exp(x) * self.expint(nu, x)

    def gamma_lower(self, a: Number, x: Number) -> Number:
        if x > a + 1:
            return self.m.gamma(a) - self.gamma_upper(a, x)
        return self._lower_series(a, x)

    def log_gamma_lower(self, a: Number, x: Number) -> Number:
        return self.m.log(self.m.gamma(a)) + self.log_gamma_p(a, x)

    def gamma_p(self, a: Number, x: Number) -> Number:
        return self.gamma_lower(a, x) / self.m.gamma(a)

    def gamma_q(self, a: Number, x: Number) -> Number:
        return self.gamma_upper(a, x) / self.m.gamma(a)

    def log_gamma_p(self, a: Number, x: Number) -> Number:
        if _p_is_small(a, x):
            return self.m.log(self.gamma_p(a, x))
        return self.m.log1p(-self.gamma_q(a, x))

    def log_gamma_q(self, a: Number, x: Number) -> Number:
        if _p_is_small(a, x):
            return self.m.log1p(-self.gamma_p(a, x))
        return self.m.log(self.gamma_q(a, x))

    def gamma_between(self, a: Number, x0: Number, x1: Number) -> Number:
        if x0 == x1:
            return 0
        if x0 == 0:
            return self.m.gamma(a) if float(x1) == INF else self.gamma_lower(a, x1)
        if x1 < a:
            return self.gamma_lower(a, x1) - self.gamma_lower(a, x0)
        return self.gamma_upper(a, x0) - (0 if float(x1) == INF else self.gamma_upper(a, x1))

    def log_gamma_between(self, a: Number, x0: Number, x1: Number) -> Number:
        return -INF if x0 == x1 else self.m.log(abs(self.gamma_between(a, x0, x1)))

    def _root(self, lower: bool, a: Number, y: Number) -> Number:
        """The x at which the lower or upper integral is y, by Newton's method in log x.

        The integral's logarithm is concave in log x, so the method converges from any start.
        """
        m, key = self.m, (lower, float(a), float(self.m.log(y)))
        if self._last_root[0] == key:
            log_x = self._last_root[1]
        elif lower:
            log_x = m.log(a * y) / a
        elif a < -1 and m.log(-a * y) / a < 6:
            log_x = m.log(-a * y) / a
        else:
            log_x = m.log(1 + abs(m.log(y)) + (2 * a if a > 0 else 0))
        for _ in range(400):
            if log_x < -3000:
                return 0
            log_x = m.mpf(mpmath.mpf(log_x))  # drops the radius of Arb's ball
            x = m.exp(log_x)
            # A tiny y has raised the precision, which the tail does not need.
            with m.workprec(max(mpmath.mp.prec - 900, min(mpmath.mp.prec, 320))):
                tail = self.gamma_lower(a, x) if lower else self.gamma_upper(a, x)
            step = m.log(y / tail) * tail / m.exp(a * log_x - x)
            log_x += step if lower else -step
            if abs(float(step)) < 2.0**-70:
                self._last_root = key, log_x
                break
        return m.exp(log_x)

    def gamma_p_inverse(self, a: Number, p: Number) -> Number:
        if p == 0 or p == 1:
            return 0 if p == 0 else INF
        return self._root(p < 0.5, a, (p if p < 0.5 else 1 - p) * self.m.gamma(a))

    def gamma_q_inverse(self, a: Number, q: Number) -> Number:
        return (
            self._root(False, a, q * self.m.gamma(a))
            if 0 < q < 0.5
            else self.gamma_p_inverse(a, 1 - q)
        )

    def gamma_upper_inverse(self, a: Number, y: Number) -> Number:
        if y == 0:
            return INF
        return self.gamma_q_inverse(a, y / self.m.gamma(a)) if a > 0 else self._root(False, a, y)

    def log_gamma_upper_da(self, a: Number, x: Number) -> Number:
        ratio = self.gamma_upper(a + _STEP, x) / self.gamma_upper(a - _STEP, x)
        return self.m.log(ratio) / (2 * _STEP)

    def _da(self, function: Callable[..., Number], a: Number, x: Number) -> Number:
        step = a * _STEP
        return (function(a + step, x) - function(a - step, x)) / (2 * step)

    def gamma_p_da(self, a: Number, x: Number) -> Number:
        if _p_is_small(a, x):
            return self._da(self.gamma_p, a, x)
        return -self._da(self.gamma_q, a, x)

    def log_gamma_p_da(self, a: Number, x: Number) -> Number:
        return self.gamma_p_da(a, x) / self.gamma_p(a, x)

    def log_gamma_q_da(self, a: Number, x: Number) -> Number:
        return -self.gamma_p_da(a, x) / self.gamma_q(a, x)

    log_gamma_q_derivatives_value = log_gamma_q
    log_gamma_q_derivatives_d_a = log_gamma_q_da

    def log_gamma_q_derivatives_d_x(self, a: Number, x: Number) -> Number:
        return -(x**a) * self.m.exp(-x) / (x * self.gamma_upper(a, x))

    def log_gamma_q_derivatives_d_a_a(self, a: Number, x: Number) -> Number:
        step = (a if a < 1 else 1) * self.m.mpf(2) ** -48
        with self.m.workprec(mpmath.mp.prec + 96):
            low, middle, high = (self.log_gamma_q(a + way * step, x) for way in (-1, 0, 1))
            return (low - 2 * middle + high) / step**2

    def log_gamma_q_derivatives_d_a_x(self, a: Number, x: Number) -> Number:
        slope = self.log_gamma_q_derivatives_d_x(a, x)
        return slope * (self.m.log(x) - self.log_gamma_upper_da(a, x))

    def log_gamma_q_derivatives_d_x_x(self, a: Number, x: Number) -> Number:
        if a == 1:
            return 0
        slope = self.log_gamma_q_derivatives_d_x(a, x)
        return slope * ((a - 1) / x - 1 - slope)

    def ei(self, x: Number) -> Number:
        return self.m.ei(x)

    def li(self, x: Number) -> Number:
        return self.m.ei(self.m.log(x)) if x != 1 else -INF
