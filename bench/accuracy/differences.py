"""Reference values of derivatives, as central differences of the functions' definitions.

The roots that define the inverses in `special` are too rough for second differences.
"""

import math
from collections.abc import Callable

import mpmath

from gevcore._accuracy.precision import Number, Reference
from gevcore._accuracy.quantities import QUANTITIES


class Differences(Reference):
    """One partial derivative of each of another reference's functions.

    `partial` lists the arguments by position: "01" is the mixed second derivative.
    """

    def __init__(self, base: Reference, partial: str) -> None:
        super().__init__(base.m)
        self.base, self.partial = base, partial

    def __getattr__(self, name: str) -> Callable[..., Number]:
        def difference(places: str, args: list[Number]) -> Number:
            if not places:
                return getattr(self.base, name)(*args)
            k = int(places[0])
            ends = [[*args[:k], args[k] + way * steps[k], *args[k + 1 :]] for way in (1, -1)]
            high, low = (difference(places[1:], end) for end in ends)
            return (high - low) / (2 * steps[k])

        def derivative(*args: Number) -> Number:
            sizes = [math.frexp(float(x))[1] for x in args]
            digits = mpmath.mp.prec
            # A step in xi must be small beside 1/theta^2, even from xi = 0.
            shrink = 64 + digits // 8 + 2 * max(*sizes, 0) * (QUANTITIES[name].family == "gev")
            with self.m.workprec(digits + 2 * shrink), mpmath.workprec(digits + 2 * shrink):
                # A Python number is a constant, such as the value beyond the support.
                if isinstance(getattr(self.base, name)(*args), int | float):
                    return 0
                steps[:] = [self.m.mpf(2) ** (size - shrink) for size in sizes]
                return difference(self.partial, list(args))

        steps: list[Number] = []
        return derivative
