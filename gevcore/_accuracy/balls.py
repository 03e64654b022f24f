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
        value = x.mid().gamma_upper(a.mid())
        # Arb's asymptotic series can stop short at the same midpoint for two precisions.
        if value.rel_accuracy_bits() < ctx.prec - 24:
            with ctx.workprec(2 * ctx.prec):
                value = x.mid().gamma_upper(a.mid())
        return value

    @staticmethod
    def hyp1f1(a: Any, b: Any, x: Any) -> Any:
        """For 0 < x <= b, term by term. Arb's own takes a second there, and may give no digits."""
        term = total = arb(1)
        k, least = 0, arb(2) ** -ctx.prec
        while term > least:
            term *= x * (a + k) / ((b + k) * (k + 1))
            total, k = total + term, k + 1
        return total


FLINT = Losses(_Flint())
