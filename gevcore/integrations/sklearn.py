"""Linear classifiers under the GEV link, for scikit-learn."""

import math
import numbers
import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gevcore import Loss, gev
from gevcore._formulas.curves import LOSSES, core_loss
from gevcore._inputs import as_real_array, as_shape
from gevcore.integrations._host import require

require("sklearn", "sklearn")

from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import check_cv
from sklearn.utils import check_scalar
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import check_is_fitted, validate_data

from gevcore._labels import as_labels, as_weights, class_probabilities, find_classes
from gevcore._linear.design import Design, Floats, times
from gevcore._linear.newton import Solution, minimise

__all__ = ["GEVClassifier", "GEVClassifierCV"]

_DTYPES = (np.float64, np.float32)


def _make_loss(name: object, xi: float) -> Loss:
    if not isinstance(name, str) or name not in LOSSES:
        raise ValueError(f"loss must be one of {', '.join(map(repr, LOSSES))}, got {name!r}")
    return core_loss(name, as_shape(xi))


def _check_non_negative(name: str, value: float) -> None:
    check_scalar(value, name, numbers.Real)
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be finite and non-negative, got {value}")


def _as_grid(name: str, values: ArrayLike) -> Floats:
    grid = as_real_array(name, values).astype(np.float64)
    if grid.ndim != 1 or not grid.size:
        raise ValueError(f"{name} must list the values to try, as in [0.1, 0.5]; got {values!r}")
    return grid


def _has_both_classes(positive: NDArray[np.bool_], weights: Floats) -> bool:
    counted = weights > 0
    return bool((counted & positive).any() and (counted & ~positive).any())


class _LinearGEV(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The input checks and predictions that both classifiers share."""

    fit_intercept: bool
    tol: float
    max_iter: int

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags

    def _training_data(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[Any, NDArray[Any], NDArray[np.bool_], Floats]:
        """X, the two classes, which rows are of the second, and the weights. Stores nothing."""
        check_scalar(self.fit_intercept, "fit_intercept", (bool, np.bool_))
        check_scalar(self.max_iter, "max_iter", numbers.Integral, min_val=1)
        _check_non_negative("tol", self.tol)
        labels = as_labels(y)
        classes = find_classes(labels)
        # A blank estimator takes the feature names, so that a failed fit leaves this one whole.
        X, labels = validate_data(type(self)(), X, labels, accept_sparse="csr", dtype=_DTYPES)
        positive = labels == classes[1]
        weights = as_weights("X", 1 if sample_weight is None else sample_weight, len(labels))
        if not weights.any():
            raise ValueError("sample_weight is all zero; give some rows of each class a weight")
        # With a largest weight of 1, their sums neither overflow nor underflow.
        weights /= weights.max()
        if not _has_both_classes(positive, weights):
            raise ValueError("sample_weight leaves only one class; give rows of each a weight")
        if sparse.issparse(X):
            X = X.astype(np.float64, copy=False)
        return X, classes, positive, weights

    def _store(self, X: Any, classes: NDArray[Any], xi: float, solution: Solution) -> None:
        if not solution.gradient_norm <= self.tol:
            cure = "max_iter or alpha" if solution.n_iter == self.max_iter else "tol or alpha"
            warnings.warn(
                f"{type(self).__name__} stopped after {solution.n_iter} steps with a gradient of "
                f"{solution.gradient_norm:.1e}, above tol={self.tol}; raise {cure}",
                ConvergenceWarning,
                stacklevel=3,
            )
        validate_data(self, X, skip_check_array=True)
        self.classes_ = classes
        self.xi_ = xi
        self.coef_ = solution.coef[None, :]
        self.intercept_ = np.array([solution.intercept])
        self.n_iter_ = solution.n_iter

    def _theta(self, X: Any) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse=("csr", "csc"), dtype=_DTYPES, reset=False)
        theta = times(X, self.coef_[0])
        theta += self.intercept_[0]
        return theta

    def decision_function(self, X: Any) -> Floats:
        """Each row's score less the link's median: positive where `classes_[1]` is likelier."""
        theta = self._theta(X)
        theta -= gev.ppf(0.5, self.xi_)
        return theta

    def predict(self, X: Any) -> NDArray[Any]:
        """The likelier class of each row."""
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(np.intp)]

    def predict_proba(self, X: Any) -> Floats:
        """A column of probabilities for each of `classes_`. They can be exactly 0 or 1."""
        return class_probabilities(self._theta(X), self.xi_)

    def predict_log_proba(self, X: Any) -> Floats:
        """The logarithm of `predict_proba`. It can be -inf."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))


class GEVClassifier(_LinearGEV):
    """A linear model of two classes, in which `classes_[1]` has probability F(X @ w + b).

    F is the GEV distribution function. The fit minimises the weighted mean loss plus
    alpha * ||w||**2 / 2.

    Parameters
    ----------
    xi : float, default=0.0
        The link's shape: -2 <= xi < 1, or up to 2 for the log loss.
    loss : {"fenchel_young", "canonical", "log"}, default="fenchel_young"
        Only the first is convex at every shape. The others may end in a local minimum.
    alpha : float, default=1e-4
        The penalty's strength. The intercept is not penalised.
    fit_intercept : bool, default=True
        If False, b is 0.
    tol : float, default=1e-8
        The fit ends when no entry of the gradient exceeds this, with the features standardised.
    max_iter : int, default=500
        The most Newton steps.
    warm_start : bool, default=False
        Start from the last fit, if it does better on the new problem than the base rate does.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        The labels, sorted.
    coef_ : ndarray of shape (1, n_features)
        w.
    intercept_ : ndarray of shape (1,)
        b.
    xi_ : float
        The shape that was fitted, which predictions use.
    n_iter_ : int
        The Newton steps taken.
    n_features_in_, feature_names_in_
        As in every scikit-learn estimator.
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
    ) -> None:
        self.xi = xi
        self.loss = loss
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter
        self.warm_start = warm_start

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to dense, sparse or data-frame features, and any two labels."""
        loss = _make_loss(self.loss, self.xi)
        _check_non_negative("alpha", self.alpha)
        check_scalar(self.warm_start, "warm_start", (bool, np.bool_))
        features, classes, positive, weights = self._training_data(X, y, sample_weight)
        guess = None
        if self.warm_start and hasattr(self, "coef_"):
            if self.coef_.shape[1] != features.shape[1]:
                raise ValueError(
                    f"X has {features.shape[1]} features, but the warm start has "
                    f"{self.coef_.shape[1]}; set warm_start=False"
                )
            guess = self.coef_[0], self.intercept_[0]
        design = Design(features, weights, self.fit_intercept)
        solution = minimise(design, positive, loss, self.alpha, self.tol, self.max_iter, guess)
        self._store(X, classes, loss.xi, solution)
        return self


class GEVClassifierCV(_LinearGEV):
    """A `GEVClassifier` whose shape and penalty have the best cross-validated Brier score.

    Parameters
    ----------
    xis : sequence of float, default=(-1, -0.75, ..., 0.75)
        The shapes to try.
    alphas : sequence of float, default=(1e-1, 1e-2, 1e-3, 1e-4, 1e-5)
        The penalties to try. They are fitted from the strongest down, each starting from the last.
    cv : int, splitter or iterable of (train, test) indices, default=5
        An integer means that many stratified folds, not shuffled.
    n_jobs : int, default=None
        How many pairs of a fold and a shape to fit at once, as in joblib.
    loss, fit_intercept, tol, max_iter
        As in `GEVClassifier`.

    Attributes
    ----------
    xi_, alpha_ : float
        The pair with the lowest mean score. The model is then fitted with them to all the rows.
    xis_, alphas_ : ndarray
        The grids, in the order given.
    brier_scores_ : ndarray of shape (n_folds, n_xis, n_alphas)
        The weighted mean squared error of the held-out probabilities.
    classes_, coef_, intercept_, n_iter_, n_features_in_, feature_names_in_
        As in `GEVClassifier`.
    """

    def __init__(
        self,
        *,
        xis: ArrayLike = (-1.0, -0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75),
        alphas: ArrayLike = (1e-1, 1e-2, 1e-3, 1e-4, 1e-5),
        loss: str = "fenchel_young",
        cv: Any = 5,
        fit_intercept: bool = True,
        tol: float = 1e-8,
        max_iter: int = 500,
        n_jobs: int | None = None,
    ) -> None:
        self.xis = xis
        self.alphas = alphas
        self.loss = loss
        self.cv = cv
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter
        self.n_jobs = n_jobs

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Search the grid, then fit to all the rows. `groups` goes to the splitter."""
        xis, alphas = _as_grid("xis", self.xis), _as_grid("alphas", self.alphas)
        losses = [_make_loss(self.loss, xi) for xi in xis]
        for alpha in alphas:
            _check_non_negative("each of alphas", alpha)
        features, classes, positive, weights = self._training_data(X, y, sample_weight)
        folds = list(check_cv(self.cv, positive, classifier=True).split(features, positive, groups))
        _check_folds(folds, positive, weights)

        settings = self.fit_intercept, self.tol, self.max_iter
        paths = Parallel(n_jobs=self.n_jobs)(
            delayed(_score_path)((features, positive, weights), fold, loss, alphas, *settings)
            for fold in folds
            for loss in losses
        )
        scores, norms = (
            np.reshape(part, (len(folds), len(xis), -1)) for part in zip(*paths, strict=True)
        )
        if failures := np.count_nonzero(~(norms <= self.tol)):
            warnings.warn(
                f"{failures} of the {norms.size} fits on the folds stopped with a gradient above "
                f"tol={self.tol}; raise max_iter or tol, or drop the smallest of alphas",
                ConvergenceWarning,
                stacklevel=2,
            )

        row, column = np.unravel_index(scores.mean(axis=0).argmin(), scores.shape[1:])
        loss, alpha = losses[row], float(alphas[column])
        design = Design(features, weights, self.fit_intercept)
        solution = minimise(design, positive, loss, alpha, self.tol, self.max_iter)
        self._store(X, classes, loss.xi, solution)
        self.alpha_, self.xis_, self.alphas_, self.brier_scores_ = alpha, xis, alphas, scores
        return self


def _check_folds(folds: list[Any], positive: NDArray[np.bool_], weights: Floats) -> None:
    if not folds:
        raise ValueError("cv gave no folds; a generator runs out after one fit, so pass a list")
    for number, (train, test) in enumerate(folds):
        if not _has_both_classes(positive[train], weights[train]):
            raise ValueError(
                f"fold {number} trains on only one class; cross-validation needs at least two "
                "weighted rows of each class, in different folds"
            )
        if not weights[test].any():
            raise ValueError(f"fold {number} has no weight to test on; drop the rows of weight 0")


def _score_path(
    rows: Any, fold: Any, loss: Loss, alphas: Floats, fit_intercept: bool, tol: float, max_iter: int
) -> tuple[Floats, Floats]:
    """One fold's Brier score at each alpha, and the gradient at which each fit stopped."""
    (X, positive, weights), (train, test) = rows, fold
    design, held_out = Design(X[train], weights[train], fit_intercept), X[test]
    scores, norms = np.empty((2, len(alphas)))
    guess = None
    for index in np.argsort(-alphas):
        solution = minimise(design, positive[train], loss, alphas[index], tol, max_iter, guess)
        guess = solution.coef, solution.intercept
        p = loss.probability(times(held_out, solution.coef) + solution.intercept)
        scores[index] = np.average((p - positive[test]) ** 2, weights=weights[test])
        norms[index] = solution.gradient_norm
    return scores, norms
