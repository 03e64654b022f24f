"""The second reference: python-flint's ball arithmetic, under mpmath's names."""

from typing import Any

from flint import arb, ctx

from gevcore._accuracy.losses import Losses


class _Flint:
    workprec = staticmethod(ctx.workprec)

    def __getattr__(self, name: str) -> Any:
        """The functions that both libraries name alike, such as exp, log1p, gamma and ei."""
        return getattr(arb, name)

    @property
    def euler(self) -> Any:
        return arb.const_euler()

    @staticmethod
    def mpf(value: Any) -> Any:
        return arb(value)

    @staticmethod
    def gammainc(a: Any, x: Any) -> Any:
        """Gamma(a, x), with the precision raised until the ball is as narrow as was asked.

        A wide ball could have the same wrong midpoint at two precisions. Arb's series loses bits
        next to a pole of Gamma(a) and to the factor exp(x). Where it loses half of them, Arb
        integrates numerically, which takes up to seconds. So the first precision allows for both.
        """
        a, x = a.mid(), x.mid()
        from_pole = abs(a - min(round(float(a)), 0))
        lost = -int(float(from_pole.log_base(2))) if 0 < from_pole < 1 else 0
        lost += int(1.5 * float(x)) if x < ctx.prec + lost else 0
        for factor in (1, 2, 4, 8):
            with ctx.workprec(factor * (max(ctx.prec, lost) + lost + 32)):
                value = x.gamma_upper(a)
            if value.rel_accuracy_bits() >= ctx.prec - 24:
                break
        return value

    @staticmethod
    def hyp1f1(a: Any, b: Any, x: Any) -> Any:
        """Sums the series, for 0 < x <= b. There Arb's function is slow and may give no digits."""
        term = total = arb(1)
        k, least = 0, arb(2) ** -ctx.prec
        while term > least:
            term *= x * (a + k) / ((b + k) * (k + 1))
            total, k = total + term, k + 1
        return total


FLINT = Losses(_Flint())
