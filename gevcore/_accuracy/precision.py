"""Evaluates a closed form in as many digits as it turns out to need.

The formulas are the textbook ones, which cancel badly; the precision doubles until two results
agree.
"""

import math
from collections.abc import Iterable
from typing import Any

import mpmath

Number = Any
INF = math.inf


class Reference:
    """A base for definitions over mpmath, or a library with the same function names.

    A subclass has a method for each quantity. If a method returns a Python int or float, that is
    either exact or stands for a value far out of range.
    """

    def __init__(self, library: Any) -> None:
        self.m = library

    def value(self, name: str, *args: Number) -> Number:
        """The named function as an mpmath number, to 100 bits or better."""
        previous = None
        # Extra bits let 1 + x keep all of a tiny x; without them two wrong results could agree.
        # They come in three sizes, since mpmath sets up its gamma function anew at each precision.
        lost = max(-math.frexp(float(x))[1] for x in args)
        extra = 0 if lost < 16 else 160 if lost < 160 else 1100
        for bits in (144, 192, 384, 768, 1536, 3072, 6144, 12288):
            with self.m.workprec(bits + extra), mpmath.workprec(bits + extra):
                result = getattr(self, name)(*map(self.m.mpf, args))
                if isinstance(result, int | float):
                    return mpmath.mpf(result)
                result = mpmath.mpf(result)
                if previous is not None and abs(result - previous) < abs(result) / 2**100:
                    return result
                if bits > 3072 and abs(result) + abs(previous or 0) < mpmath.ldexp(1, -1200):
                    return mpmath.mpf(0)
                previous = result
        raise ArithmeticError(f"the reference for {name}{args} did not converge")

    def condition(self, name: str, *args: Number, varied: Iterable[int]) -> Number:
        """The sum of |x df/dx| over the arguments at these places: kappa |f|."""
        centre, total = self.value(name, *args), mpmath.mpf(0)
        with mpmath.workprec(192):
            for k in varied:
                if args[k] != 0 and mpmath.isfinite(args[k]):
                    x = mpmath.mpf(args[k]) * (1 - mpmath.ldexp(1, -75))
                    total += abs(self.value(name, *args[:k], x, *args[k + 1 :]) - centre) * 2**75
        return total
