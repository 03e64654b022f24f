"""Reduces a design with far more columns than rows to one that is about square.

A ridge penalty keeps the weights in the span of the centred rows. The pivoted Cholesky factor of
the rows' inner products holds their coordinates in an orthonormal basis of that span. So fitting
that factor in place of X, under the same penalty, gives the same model.
"""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dpstrf

from gevcore._linear.design import (
    BLOCK_SIZE,
    Coefficients,
    Design,
    Floats,
    matrix_product,
    transposed_product,
)

# A column whose spread is this many times the median is dominant: in the rows' inner products, the
# other columns would be lost to rounding beside it.
_DOMINANT = 100.0


class Span:
    """The reduced design, and the maps between its coefficients and those of X.

    With no penalty, any basis that can give the same scores will do. The rows are then
    standardised first, so that the result does not depend on the columns' units.
    """

    def __init__(self, design: Design, penalised: bool) -> None:
        self.X, factors = design.X, design.factors[:-1]
        self.scales = 1.0 * (factors > 0) if penalised else factors.copy()
        # Dominant columns are left out of the inner products, and join the reduced design whole.
        self.kept = np.zeros(0, np.intp)
        if penalised and factors.any():
            widest = np.flatnonzero(factors * _DOMINANT < np.median(factors[factors > 0]))
            widest = widest[factors[widest] > 0]
            self.kept = widest[np.argsort(factors[widest])[: design.rows]]
            self.scales[self.kept] = 0
        self.centre = design.centre

        factor, order, rank, _ = dpstrf(self._inner_products(design).T, lower=1, overwrite_a=1)
        factor = np.tril(factor[:, :rank])
        self.pivots, self.triangle = order[:rank] - 1, factor[:rank]
        # The column of zeros ensures that the design has a column even if X is constant.
        columns = factor[np.argsort(order)], self.X[:, self.kept], np.zeros(design.rows)
        self.design = Design(np.column_stack(columns), design.weights, design.fit_intercept)
        # Some coordinates are only rounding error on most rows. Standardising on those rows would
        # magnify that error, and only a penalty could then bound its coefficient.
        self.design.may_refocus = penalised

    def _inner_products(self, design: Design) -> Floats:
        products = np.zeros((design.rows, design.rows))
        step = max(BLOCK_SIZE // design.rows, 1024)
        for start in range(0, self.X.shape[1], step):
            columns = slice(start, start + step)
            block = self.X[:, columns] - self.centre[columns]
            if (self.scales[columns] != 1).any():
                block *= self.scales[columns]
            block[design.weights == 0] = 0
            products += block @ block.T
        return products

    def reduced(self, coef: Floats, intercept: float) -> Coefficients:
        """The coefficients on the reduced design that give the same scores as these do on X."""
        spanned = coef * (self.scales > 0)
        shift = self.centre @ spanned
        scores = matrix_product(self.X, spanned)[self.pivots] - shift
        weights = solve_triangular(self.triangle, scores, lower=True, check_finite=False)
        return np.r_[weights, coef[self.kept], 0], float(intercept + shift)

    def lifted(self, weights: Floats, intercept: float) -> Coefficients:
        """The inverse of `reduced`."""
        rank, mix = len(self.pivots), np.zeros(len(self.X))
        mix[self.pivots] = solve_triangular(
            self.triangle, weights[:rank], "T", lower=True, check_finite=False
        )
        coef = (transposed_product(self.X, mix) - mix.sum() * self.centre) * self.scales**2
        intercept -= float(self.centre @ coef)
        coef[self.kept] = weights[rank:-1]
        return coef, intercept
