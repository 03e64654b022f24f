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
        return x.mid().gamma_upper(a.mid())


FLINT = Losses(_Flint())
