"""One set of training rows, which can be fitted many times with different losses and penalties."""

import numpy as np
from numpy.typing import NDArray

from gevcore import Loss
from gevcore._linear.design import Coefficients, Design, Floats
from gevcore._linear.newton import MOST_DENSE_COLUMNS, Settings, Solution, minimise
from gevcore._linear.span import Span

# The reduced problem (see span.py) is standardised differently from X, so it is solved to a
# tolerance this many times tighter. Its solution then passes the test on X with no further step.
_SPARE = 100.0


class Problem:
    def __init__(self, design: Design, y: NDArray[np.bool_], offset: Floats | None) -> None:
        self.design, self.y, self.offset = design, y, offset
        self._spans: dict[bool, Span] = {}

    def solve(
        self, loss: Loss, alpha: float, tol: float, max_iter: int, guess: Coefficients | None = None
    ) -> Solution:
        """Minimise, starting from F^-1(base rate), or from the guess if its loss is lower."""
        design, settings = self.design, Settings(self.y, self.offset, loss, alpha)
        if design.is_sparse or design.columns <= max(MOST_DENSE_COLUMNS, 2 * design.rows):
            return minimise(design, settings, tol, max_iter, guess)
        if (penalised := alpha > 0) not in self._spans:
            self._spans[penalised] = Span(design, penalised)
        span = self._spans[penalised]
        guess = guess and span.reduced(*guess)
        first = minimise(span.design, settings, tol / _SPARE, max_iter, guess)
        # The tolerance is checked on X. If the reduction lost digits, further steps recover them.
        guess = span.lifted(first.coef, first.intercept)
        return minimise(design, settings, tol, max_iter, guess, first.n_iter)
