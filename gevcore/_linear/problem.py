"""One set of rows to fit, under any loss and penalty."""

import numpy as np
from numpy.typing import NDArray

from gevcore import Loss
from gevcore._linear.design import Coefficients, Design, Floats
from gevcore._linear.newton import MOST_DENSE_COLUMNS, Settings, Solution, minimise
from gevcore._linear.span import Span

# The span has its own standardisation. This much to spare leaves no step to take on X itself.
_SPARE = 100.0


class Problem:
    def __init__(self, design: Design, y: NDArray[np.bool_], offset: Floats | None) -> None:
        self.design, self.y, self.offset = design, y, offset
        self._spans: dict[bool, Span] = {}

    def solve(
        self, loss: Loss, alpha: float, tol: float, max_iter: int, guess: Coefficients | None = None
    ) -> Solution:
        """Minimise from the base rate's quantile, or from a guess that does better than it."""
        design, settings = self.design, Settings(self.y, self.offset, loss, alpha)
        if design.is_sparse or design.columns <= max(MOST_DENSE_COLUMNS, 2 * design.rows):
            return minimise(design, settings, tol, max_iter, guess)
        if (penalised := alpha > 0) not in self._spans:
            self._spans[penalised] = Span(design, penalised)
        span = self._spans[penalised]
        guess = guess and span.reduced(*guess)
        first = minimise(span.design, settings, tol / _SPARE, max_iter, guess)
        # The tolerance is checked on X, and any digits that the span lost are made up there.
        guess = span.lifted(first.coef, first.intercept)
        return minimise(design, settings, tol, max_iter, guess, first.n_iter)
