"""References for the derivatives of `special`: each function's Taylor series, in Arb's balls.

One series of degree 3 in all arguments holds the value, every first and second derivative, and the
kappa of each. The precision doubles until the balls are narrow. Any order will do, up to 1e308.

The definitions rest on G, a tail's integral divided by x^a exp(-x). Where a and x are moderate, G
comes from Arb's incomplete gamma function. Elsewhere that is slow or gives no digits, and G is
integrated numerically. The inverses are differentiated implicitly.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

import mpmath
from flint import arb, arb_mat, arb_series, ctx

from gevcore._accuracy.balls import FLINT

Series = Any

# Arb's series have one variable t, so argument k of n moves by t^POWERS[n][k]. The products of up
# to three of these powers all differ, and are below any product of four, where the series is cut.
POWERS = {1: (1,), 2: (4, 5), 3: (13, 14, 17)}
ctx.cap = 4 * POWERS[3][0]
# The sign of log(s/x) in each tail.
UPPER, LOWER = 1, -1
# An inverse whose logarithm is below this counts as 0.
LEAST_LOG = -3000


def _starting_at(constant: Any, series: Series) -> Series:
    return arb_series([constant, *series.coeffs()[1:]], prec=series.prec)


def _polynomial(coefficients: Iterable[Any], x: Series) -> Series:
    """A polynomial in the move of x from its constant term."""
    move, total = _starting_at(0, x), 0
    for coefficient in reversed(list(coefficients)):
        total = total * move + coefficient
    return total


def _log_of_rest(log_share: Series) -> Series:
    """log(1 - share), from log(share)."""
    share = log_share.exp()
    return _starting_at((-share[0]).log1p(), (1 - share).log())


@cache
def _gauss_legendre(bits: int) -> list[tuple[Any, Any]]:
    """The rule on [0, 1] that G needs for this many bits."""
    n = 12 + bits // 2
    with ctx.workprec(bits + 32):
        rule = [arb.legendre_p_root(n, k, weight=True) for k in range(n)]
        return [(((1 + node) / 2).mid(), weight / 2) for node, weight in rule]


class Definitions:
    """The functions of `special`, on series. G is found to `bits` bits, and gets that radius."""

    def __init__(self, bits: int) -> None:
        self.bits, self.blur = bits, 1 + arb(0, 1) * arb(2) ** -bits

    def _by_quadrature(self, way: int, a: Series, x: Series) -> Series:
        """G is the integral of exp(a v - x expm1(v)) from v = 0, and falls away from there."""
        a0, x0, depth = a[0].mid(), x[0].mid(), 20 + 0.7 * self.bits
        span = way * depth / (abs(a0 - x0) + (x0 * depth / 2).sqrt())
        for _ in range(3):
            span = (span - (a0 * span - x0 * span.expm1() + depth) / (a0 - x0 * span.exp())).mid()
        in_a, in_x = [], []
        with ctx.workprec(self.bits + 32 + max(math.frexp(float(x0))[1], 0) // 2):
            for node, weight in _gauss_legendre(self.bits):
                v = span * node
                rise = v.expm1()
                weight, square = weight * ((a0 - x0) * v - x0 * (rise - v)).exp(), rise * rise
                in_a += [weight, weight * v, weight * v * v, weight * v**3]
                in_x += [1, rise, square, square * rise]
            n = len(in_a) // 4
            sums = arb_mat(n, 4, in_a).transpose() * arb_mat(n, 4, in_x) * (abs(span) * self.blur)
        terms = [
            [sums[i, j] / ((-1) ** j * math.factorial(i) * math.factorial(j)) for i in range(4 - j)]
            for j in range(4)
        ]
        return _polynomial([_polynomial(row, a) for row in terms], x)

    def _by_differences(self, way: int, a: Series, x: Series) -> Series:
        """The cubic through G at four close orders, and G's differential equation in x."""
        a0, x0, m = a[0].mid(), x[0].mid(), FLINT.m

        def at(a: Any) -> Any:
            if way == LOWER:
                return m.hyp1f1(1, a + 1, x0) / a
            return m.gammainc(a, x0) * (x0 - a * x0.log()).exp()

        # G changes by its own size over no less than 2^-12 in a.
        shrink = self.bits // 2 + 16
        h = arb(2) ** -shrink
        with ctx.workprec(self.bits + 3 * shrink + 64 + max(-math.frexp(float(a0))[1], 0)):
            g, f, e, d = (at(a0 + k * h) for k in (3, 1, -1, -3))
            cubic = [
                (9 * (e + f) - (d + g)) / 16,
                (27 * (f - e) - (g - d)) / (48 * h),
                ((d + g) - (e + f)) / (16 * h**2),
                ((g - d) - 3 * (f - e)) / (48 * h**3),
            ]
        # x G' = (x - a) G - way
        terms = [-way, _polynomial([term * self.blur for term in cubic], a)]
        for j in range(3):
            terms.append(((x0 - a - j) * terms[-1] + terms[-2]) / (x0 * (j + 1)))
        return _polynomial(terms[1:], x)

    def _log_g(self, way: int, a: Series, x: Series) -> Series:
        is_large = abs(a[0]) > 2 * self.bits or x[0] > 2 * self.bits
        return (self._by_quadrature if is_large else self._by_differences)(way, a, x).log()

    def _log_tail(self, way: int, a: Series, x: Series, regularised: bool = False) -> Series:
        """The smaller tail is computed, and the other is the rest of Gamma(a)."""
        if x[0] == (0 if way == UPPER else math.inf):
            return a.lgamma()
        small = LOWER if x[0] < a[0] and (a[0] > 1 or x[0] ** a[0] < 0.5) else UPPER
        tail = a * x.log() - x + self._log_g(small, a, x)
        if way == small:
            return tail - a.lgamma() if regularised else tail
        whole = a.lgamma()
        return _log_of_rest(tail - whole) + (0 if regularised else whole)

    def log_gamma_upper(self, a: Series, x: Series) -> Series:
        return self._log_tail(UPPER, a, x)

    def log_gamma_lower(self, a: Series, x: Series) -> Series:
        return self._log_tail(LOWER, a, x)

    def log_gamma_p(self, a: Series, x: Series) -> Series:
        return self._log_tail(LOWER, a, x, regularised=True)

    def log_gamma_q(self, a: Series, x: Series) -> Series:
        return self._log_tail(UPPER, a, x, regularised=True)

    def log_expint_scaled(self, nu: Series, x: Series) -> Series:
        if x[0] < 1 - nu[0]:
            return self.log_gamma_upper(1 - nu, x) - (1 - nu) * x.log() + x
        return self._log_g(UPPER, 1 - nu, x)

    def log_expint(self, nu: Series, x: Series) -> Series:
        return self.log_expint_scaled(nu, x) - x

    def _log_tails(self, a: Series, x0: Series, x1: Series) -> list[Series]:
        """The logarithms of one tail, or of two whose difference is the integral."""
        if x1[0] == math.inf:
            return [self.log_gamma_upper(a, x0)]
        if x0[0] == 0:
            return [self.log_gamma_lower(a, x1)]
        if x1[0] < a[0] and (a[0] > 1 or x1[0] ** a[0] < 0.5):
            return [self.log_gamma_lower(a, x) for x in (x1, x0)]
        return [self.log_gamma_upper(a, x) for x in (x0, x1)]

    def gamma_between(self, a: Series, x0: Series, x1: Series) -> Series:
        first, *others = self._log_tails(a, x0, x1)
        return first.exp() - sum(other.exp() for other in others)

    def log_gamma_between(self, a: Series, x0: Series, x1: Series) -> Series:
        first, *others = self._log_tails(a, x0, x1)
        return first + sum(_log_of_rest(other - first) for other in others)

    def _inverse(self, tail: Callable[..., Series], a: Series, level: Series, start: Any) -> Series:
        """The x at which tail(a, x) is `level`, by Newton's method in log x from `start`.

        A tail's logarithm is concave in log x, so the method converges from any start.
        """
        power, log_x = POWERS[2][1], start.mid()
        for _ in range(200):
            if log_x < LEAST_LOG:
                return 0 * a
            x = log_x.exp().mid()
            near = tail(a, _moving(x, power, a.prec))
            miss, slope = near[0] - level[0], near[power]
            # The error after a step is about the step's square, in the tail's own scale.
            if not abs(miss) * (1 + abs(near[2 * power] / slope**2)) > arb(2) ** (-self.bits // 2):
                break
            log_x = (log_x - miss / (slope * x)).mid()
        else:
            raise ArithmeticError("Newton's method did not converge")
        # As a polynomial in the move of x, `near` has coefficients that are series in a. Each of
        # these further steps makes the root right to one more degree.
        rows = [[near[i * POWERS[2][0] + j * power] for i in range(4 - j)] for j in range(4)]
        c0, c1, c2, c3 = (_polynomial(row, a) for row in rows)
        move = 0 * a
        for _ in range(5):
            move = (level - c0 - move * move * (c2 + move * c3)) / c1
        return x + move

    def _share_inverse(self, way: int, a: Series, share: Series) -> Series:
        if share[0] > 0.5:
            way, share = -way, 1 - share
        level, order = share.log(), a[0]
        if order > 1 - level[0]:
            start = order.log() + way * (-2 * (1.9 * share[0]).log() / order).sqrt()
        elif way == LOWER:
            start = (level[0] + (order + 1).lgamma()) / order
        else:
            start = (1 - level[0] + 2 * order).log()
        tail = self.log_gamma_q if way == UPPER else self.log_gamma_p
        return self._inverse(tail, a, level, start)

    def gamma_p_inverse(self, a: Series, p: Series) -> Series:
        return self._share_inverse(LOWER, a, p)

    def gamma_q_inverse(self, a: Series, q: Series) -> Series:
        return self._share_inverse(UPPER, a, q)

    def gamma_upper_inverse(self, a: Series, y: Series) -> Series:
        order, level = a[0], y.log()
        if order > 0 and level[0] > order.lgamma() - 0.5:
            return self._share_inverse(UPPER, a, y * a.rgamma())
        start = (1 + abs(level[0]) + (2 * order * (2 + order).log() if order > 0 else 0)).log()
        if order < -1:
            start = start.min((level[0] + (-order).log()) / order)
        return self._inverse(self.log_gamma_upper, a, level, start)

    def ei(self, x: Series) -> Series:
        return x.ei()

    def li(self, x: Series) -> Series:
        return x.li()


def _moving(x: Any, power: int, length: int) -> Series:
    return arb_series([x, *[0] * (power - 1), 1], prec=length)


@lru_cache(maxsize=64)
def _series(name: str, args: tuple[float, ...], bits: int) -> Series:
    powers, definitions = POWERS[len(args)], Definitions(bits)
    # Terms as large as a log x cancel, and so do their squares.
    with ctx.workprec(bits + 64 + 2 * max(0, *(math.frexp(x)[1] for x in args))):
        moving = [_moving(x, k, 4 * powers[0]) for x, k in zip(args, powers, strict=True)]
        if hasattr(definitions, name):
            return getattr(definitions, name)(*moving)
        return getattr(definitions, f"log_{name}")(*moving).exp()


def _derivative(series: Series, count: int, partial: str) -> Any:
    factor = math.prod(math.factorial(partial.count(k)) for k in set(partial))
    return series[sum(POWERS[count][int(k)] for k in partial)] * factor


class Taylor:
    """One derivative of each function, with the two methods of a `Reference`.

    `partial` lists the arguments by position: "01" is the mixed second derivative.
    """

    def __init__(self, partial: str) -> None:
        self.partial = partial

    def _with_condition(self, name: str, args: tuple[float, ...]) -> tuple[Any, Any]:
        """The derivative f to 2^-64 of itself or of the least normal number, and kappa |f|."""
        partial = "0" * name.endswith("_da") + self.partial
        for bits in (96, 192, 384, 768, 1536, 3072, 6144):
            series = _series(name.removesuffix("_da"), args, bits)
            with ctx.workprec(128):
                value, condition = _derivative(series, len(args), partial), arb(0)
                for k, x in enumerate(args):
                    if 0 < abs(x) < math.inf:
                        condition += abs(x * _derivative(series, len(args), f"{partial}{k}"))
                size = value.abs_lower() + 2.0**-1022
                if value.rad() < size * 2.0**-64 and condition.rad() < (size + condition) / 256:
                    return value, condition.abs_lower()
        raise ArithmeticError(f"derivative {partial!r} of {name}{args} did not converge")

    def value(self, name: str, *args: float) -> Any:
        with mpmath.workprec(128):
            return mpmath.mpf(self._with_condition(name, args)[0])

    def condition(self, name: str, *args: float, varied: Iterable[int]) -> Any:
        return mpmath.mpf(self._with_condition(name, args)[1])
