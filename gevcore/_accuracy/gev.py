"""The limits and the definitions of `gevcore.gev`."""

from collections.abc import Callable

from gevcore._accuracy.limit import Limit
from gevcore._accuracy.precision import INF, Number
from gevcore._accuracy.special import Special

OF_SCORE = ("cdf", "sf", "logcdf", "logsf", "pdf", "logpdf", "dual_entropy")
OF_PROBABILITY = ("ppf", "isf", "entropy")

_DISTRIBUTION = ("cdf", "sf", "logcdf", "logsf", "pdf", "logpdf", "ppf", "isf")
_TITLE = ", ".join(f"`{name}`" for name in _DISTRIBUTION)
_WITH_SLOPE = (*_DISTRIBUTION, "pdf_slope")

LIMITS = (
    Limit(_WITH_SLOPE, 4, True, "-5 ≤ ξ ≤ 5", lambda point: abs(point["xi"]) <= 5, title=_TITLE),
    Limit(_WITH_SLOPE, 8, True, "any other ξ", title=_TITLE),
    Limit(("entropy", "dual_entropy", "logpdf_derivatives"), 8, True),
)


class Gev(Special):
    def _in_t(
        self, theta: Number, xi: Number, inside: Callable[..., Number], below: float, above: Number
    ) -> Number:
        """inside(t, z) on the support, with z = 1 + xi theta and t = z^(-1/xi).

        Beyond the support the value is `below` or `above`.
        """
        z = 1 + xi * theta
        if z <= 0:
            return below if xi > 0 else above
        return inside(self.m.exp(-self.m.log1p(xi * theta) / xi if xi != 0 else -theta), z)

    def _decay(self, t: Number) -> Number:
        return self.m.exp(-t) if t < 1e5 else 0

    def _rise(self, t: Number) -> Number:
        return -self.m.expm1(-t) if t < 1e5 else 1

    def cdf(self, theta: Number, xi: Number) -> Number:
        return self._in_t(theta, xi, lambda t, z: self._decay(t), 0, 1)

    def sf(self, theta: Number, xi: Number) -> Number:
        return self._in_t(theta, xi, lambda t, z: self._rise(t), 1, 0)

    def logcdf(self, theta: Number, xi: Number) -> Number:
        return self._in_t(theta, xi, lambda t, z: -t, -INF, 0)

    def logsf(self, theta: Number, xi: Number) -> Number:
        def inside(t: Number, _: Number) -> Number:
            if t < 1:
                # For so small a t, 1 - F is t to any precision, and Arb's expm1 keeps few digits.
                return self.m.log(self._rise(t) if t > self.m.mpf(2) ** -20000 else t)
            return self.m.log1p(-self._decay(t)) if t < 1e5 else 0

        return self._in_t(theta, xi, inside, 0, -INF)

    def pdf(self, theta: Number, xi: Number) -> Number:
        return self._in_t(theta, xi, lambda t, z: self._decay(t) * t / z if t < 1e5 else 0, 0, 0)

    def pdf_slope(self, theta: Number, xi: Number) -> Number:
        def inside(t: Number, z: Number) -> Number:
            return self._decay(t) * t * (t - (1 + xi)) / z**2 if t < 1e5 else 0

        return self._in_t(theta, xi, inside, 0, 0)

    def logpdf(self, theta: Number, xi: Number) -> Number:
        return self._in_t(theta, xi, lambda t, z: self.m.log(t / z) - t, -INF, -INF)

    logpdf_derivatives_value = logpdf

    def _in_u(self, theta: Number, xi: Number, inside: Callable[..., Number]) -> Number:
        """inside(t, z, u, du/dxi, d2u/dxi2) on the support, with u = -log t. It is 0 beyond."""
        w = xi * theta
        if 1 + w <= 0:
            return 0
        if abs(w) < 1e-30:
            # Four terms of each series, which are right to 1e-120.
            u = theta * (1 - w / 2 + w**2 / 3 - w**3 / 4)
            first = -(theta**2) * (30 - 40 * w + 45 * w**2 - 48 * w**3) / 60
            second = theta**3 * (20 - 45 * w + 72 * w**2 - 100 * w**3) / 30
        else:
            u = self.m.log1p(w) / xi
            first = (theta / (1 + w) - u) / xi
            second = -((theta / (1 + w)) ** 2 + 2 * first) / xi
        # Beyond these bounds t overflows or vanishes in any result.
        t = self.m.exp(self.m.mpf(10**5) if u < -(10**5) else -u) if u < 10**5 else 0
        return inside(t, 1 + w, u, first, second)

    def logpdf_derivatives_d_theta(self, theta: Number, xi: Number) -> Number:
        return self._in_u(theta, xi, lambda t, z, *_: (t - 1 - xi) / z)

    def logpdf_derivatives_d_xi(self, theta: Number, xi: Number) -> Number:
        return self._in_u(theta, xi, lambda t, z, u, first, _: (t - 1 - xi) * first - u)

    def logpdf_derivatives_d_theta_theta(self, theta: Number, xi: Number) -> Number:
        return self._in_u(theta, xi, lambda t, z, *_: (1 + xi) * (xi - t) / z**2)

    def logpdf_derivatives_d_theta_xi(self, theta: Number, xi: Number) -> Number:
        return self._in_u(
            theta, xi, lambda t, z, u, first, _: ((1 + xi - t) * theta / z - 1 - t * first) / z
        )

    def logpdf_derivatives_d_xi_xi(self, theta: Number, xi: Number) -> Number:
        return self._in_u(
            theta,
            xi,
            lambda t, z, u, first, second: (t - 1 - xi) * second - 2 * first - t * first**2,
        )

    def _full_entropy(self, xi: Number) -> Number:
        if xi >= 1:
            return INF
        if xi == 0:
            return +self.m.euler
        return (self.m.gamma(1 - xi) - 1) / xi

    def _far_positive_loss(self, t: Number, z: Number, xi: Number) -> Number:
        """The integral of 1 - F from theta on, to a relative error of t."""
        return z * t / (1 - xi)

    def dual_entropy(self, theta: Number, xi: Number) -> Number:
        if xi < 0 and 1 + xi * theta <= 0:
            return theta - self._full_entropy(xi)

        def inside(t: Number, z: Number) -> Number:
            if t < 1e-40 and -2.5 < xi < 0.5:
                return theta - self._full_entropy(xi) + self._far_positive_loss(t, z, xi)
            decay = t + xi * self.m.log(t if xi > 0 else t + 1)
            return self.gamma_upper(-xi, t) if t < 1e5 and decay < 900 else 0

        return self._in_t(theta, xi, inside, 0, None)

    def _quantile(self, t: Number, xi: Number) -> Number:
        if xi == 0:
            return -self.m.log(t)
        power = -xi * self.m.log(t)
        if power > 1e5:
            return INF if xi > 0 else -INF
        return (self.m.expm1(power) if power > -1e5 else -1) / xi

    def ppf(self, p: Number, xi: Number) -> Number:
        return self._quantile(-self.m.log(p), xi)

    def isf(self, p: Number, xi: Number) -> Number:
        return self._quantile(-self.m.log1p(-p), xi)

    def entropy(self, p: Number, xi: Number) -> Number:
        if p == 0 or p == 1:
            return self._full_entropy(xi) if p == 1 else 0
        t = -self.m.log(p)
        if xi == 0:
            return -p * self.m.log(t) + self.m.ei(-t)
        return (self.gamma_upper(1 - xi, t) - p) / xi
