"""The linear classifier, for one given shape and penalty."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_scalar

from ._base import LinearGEV, check_non_negative, make_loss


class GEVClassifier(LinearGEV):
    """A linear model of two classes, in which the positive one has probability F(X @ w + b).

    F is the GEV distribution function. The fit minimises the weighted mean loss plus
    alpha * ||w||**2 / 2.

    Parameters
    ----------
    xi : float, default=0.0
        The link's shape: -2 <= xi < 1, or up to 2 for the log loss.
    loss : {"fenchel_young", "canonical", "log"}, default="fenchel_young"
        Only "fenchel_young" is convex at every shape. The others may end in a local minimum.
    alpha : float, default=1e-4
        The penalty's strength. The intercept is not penalised.
    fit_intercept : bool, default=True
        If False, b is 0.
    tol : float, default=1e-8
        The fit ends when no entry of the gradient exceeds this, with the features standardised.
    max_iter : int, default=500
        The greatest number of Newton steps.
    warm_start : bool, default=False
        Start from the last fit, if its loss on the new data is below that of the base rate.
    pos_label : label, default=None
        The positive class, which should be the rare one. By default, the label that sorts last.
    smoothing : float or "auto", default=0.0
        The weight s in the probability (1 - s) F + s * base rate. "auto" is 1 / (positives + 1).
    class_weight : dict or "balanced", default=None
        A factor for each label, which multiplies the sample weights. The probabilities then
        describe the reweighted data.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        The labels, sorted.
    coef_ : ndarray of shape (1, n_features)
        The weights w.
    intercept_ : ndarray of shape (1,)
        The intercept b.
    xi_ : float
        The shape that was fitted, which predictions use.
    pos_label_ : label
        The positive class.
    smoothing_, floor_ : float
        The smoothing weight s, and the least probability of the positive class, s * base rate.
    n_iter_ : int
        The Newton steps taken.
    n_features_in_, feature_names_in_
        As in every scikit-learn estimator.

    Examples
    --------
    >>> import numpy as np
    >>> from gevcore.integrations.sklearn import GEVClassifier
    >>> X = np.repeat([[0.0], [1.0]], 100, axis=0)
    >>> y = np.r_[np.arange(100) < 5, np.arange(100) < 20]  # rates of 5% and 20%
    >>> model = GEVClassifier(xi=0.25).fit(X, y)
    >>> print(model.predict_proba([[0.0], [1.0]])[:, 1].round(2))
    [0.05 0.2 ]
    """

    def __init__(
        self,
        xi: float = 0.0,
        loss: str = "fenchel_young",
        alpha: float = 1e-4,
        fit_intercept: bool = True,
        *,
        tol: float = 1e-8,
        max_iter: int = 500,
        warm_start: bool = False,
        pos_label: Any = None,
        smoothing: float | str = 0.0,
        class_weight: Any = None,
    ) -> None:
        self.xi = xi
        self.loss = loss
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter
        self.warm_start = warm_start
        self.pos_label = pos_label
        self.smoothing = smoothing
        self.class_weight = class_weight

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        offset: ArrayLike | None = None,
    ) -> Self:
        """Fit the model, and return it.

        Parameters
        ----------
        X
            Finite features, a row for each example: dense, sparse or a data frame.
        y
            Any two labels.
        sample_weight
            A finite, non-negative weight for each row's loss.
        offset
            One finite number, or one for each row, that is added to the scores. It is not stored,
            so pass it again when you predict.
        """
        loss = make_loss(self.loss, self.xi)
        check_non_negative("alpha", self.alpha)
        check_scalar(self.warm_start, "warm_start", (bool, np.bool_))
        rows = self._rows(X, y, sample_weight, offset)
        guess = None
        if self.warm_start and hasattr(self, "coef_"):
            if self.coef_.shape[1] != rows.X.shape[1]:
                raise ValueError(
                    f"X has {rows.X.shape[1]} features, but the warm start has "
                    f"{self.coef_.shape[1]}; set warm_start=False"
                )
            guess = self.coef_[0], self.intercept_[0]
        problem, link = rows.problem(self)
        solution = problem.solve(loss, self.alpha, self.tol, self.max_iter, guess)
        self._warn_unless_converged(solution)
        self._store(X, rows.classes, link._replace(xi=loss.xi), solution)
        return self
