"""The public loss classes. Each holds a compiled plan, and gevcore._batch evaluates it."""

import math
from typing import Any, ClassVar, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gevcore import _dispatch, gev
from gevcore._batch import evaluate, mean
from gevcore._catalogue import LOSSES
from gevcore._inputs import as_real_array, as_shape, result_dtype
from gevcore._native._build import DefaultMode
from gevcore._native._plan import Plan

Values = NDArray[np.floating[Any]]
Pair = tuple[Values, Values]

_VALUE, _GRADIENT, _HESSIAN = range(3)


class Loss:
    """The base class of the losses for the GEV link.

    The link turns a model's raw score theta into the probability F(theta), where F is `gev.cdf`.
    A loss is immutable, picklable and safe to share between threads.

    Parameters
    ----------
    xi
        The link's shape, in the range that the subclass gives.

    Examples
    --------
    >>> import gevcore
    >>> loss = gevcore.FenchelYoungLoss(0.25)
    >>> isinstance(loss, gevcore.Loss)
    True
    >>> print(loss.probability([-1, 0, 1]).round(4))
    [0.0424 0.3679 0.6639]
    >>> print(f"{loss.mean_loss([-1, 0, 1], [0, 0, 1]):.4f}")
    0.2774
    """

    __slots__ = ("__weakref__", "_plan", "_xi")
    __module__ = "gevcore"
    _kind: ClassVar[str]
    _plan: Plan
    _xi: float

    def __new__(cls, xi: float) -> Self:
        if not hasattr(cls, "_kind"):
            raise TypeError("Loss is a base type; use FenchelYoungLoss, CanonicalLoss or LogLoss")
        xi = as_shape(xi)
        try:
            plan = Plan(_dispatch.TABLE, cls._kind, xi)
        except ValueError:
            row = next(row for row in LOSSES if row.name == cls._kind)
            infinite = xi >= 1 and row.centred
            reason = " (for xi >= 1 a positive's loss is infinite)" if infinite else ""
            raise ValueError(
                f"xi is {xi}, but {cls.__name__} needs {row.shapes}{reason}; choose one in range"
            ) from None
        self = object.__new__(cls)
        object.__setattr__(self, "_plan", plan)
        object.__setattr__(self, "_xi", xi)
        return self

    @property
    def xi(self) -> float:
        """The link's shape, as a float."""
        return self._xi

    @property
    def margins(self) -> tuple[float, float]:
        """How far a score must lie from 0 before a negative, or a positive, has no loss.

        A negative example's loss is 0 for theta <= -margins[0], and a positive example's for
        theta >= margins[1]. The margin is inf for a class whose loss never reaches 0.
        """
        lower, upper = gev.support(self._xi)
        return math.fabs(lower), upper

    def loss(
        self,
        theta: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        out: Values | None = None,
        n_threads: int = 1,
    ) -> Values:
        """The loss of each element, times its weight.

        Parameters
        ----------
        theta
            Raw scores. float32 and float16 give float32 results, and other types give float64.
        y
            Labels in [0, 1], of theta's shape: bool, integer or float.
        sample_weight
            Finite, non-negative factors of theta's shape. A weight of 0 gives exactly 0.
        out
            The array to write to. It may be one of the inputs, but may not partly overlap one.
            It has the result's type, or is float32, and then gets the float64 result rounded once.
        n_threads
            How many threads to use, or -1 for every usable CPU. Results do not depend on it.
        """
        result: Values = evaluate(self._plan, _VALUE, 1, theta, y, sample_weight, out, n_threads)
        return result

    def gradient(
        self,
        theta: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        out: Values | None = None,
        n_threads: int = 1,
    ) -> Values:
        """Each element's derivative in the score, times its weight.

        `theta`, `y`, `sample_weight`, `out` and `n_threads` are as in `loss`.
        """
        result: Values = evaluate(self._plan, _GRADIENT, 1, theta, y, sample_weight, out, n_threads)
        return result

    def hessian(
        self,
        theta: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        out: Values | None = None,
        n_threads: int = 1,
    ) -> Values:
        """Each element's second derivative in the score, times its weight.

        `theta`, `y`, `sample_weight`, `out` and `n_threads` are as in `loss`.
        """
        result: Values = evaluate(self._plan, _HESSIAN, 1, theta, y, sample_weight, out, n_threads)
        return result

    def loss_gradient(
        self,
        theta: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        out: Pair | None = None,
        n_threads: int = 1,
    ) -> Pair:
        """The pair of `loss` and `gradient`, from one pass. `out` is a pair too.

        `theta`, `y`, `sample_weight` and `n_threads` are as in `loss`.
        """
        result: Pair = evaluate(self._plan, _VALUE, 2, theta, y, sample_weight, out, n_threads)
        return result

    def gradient_hessian(
        self,
        theta: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        out: Pair | None = None,
        n_threads: int = 1,
    ) -> Pair:
        """The pair of `gradient` and `hessian`, from one pass. `out` is a pair too.

        `theta`, `y`, `sample_weight` and `n_threads` are as in `loss`.
        """
        result: Pair = evaluate(self._plan, _GRADIENT, 2, theta, y, sample_weight, out, n_threads)
        return result

    def mean_loss(
        self,
        theta: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        n_threads: int = 1,
    ) -> float:
        """The weighted mean of the loss, as a float. It makes no array of losses.

        The sum is kept in twice the precision of float64. `theta`, `y`, `sample_weight` and
        `n_threads` are as in `loss`. At least one weight must be above 0.
        """
        return mean(self._plan, theta, y, sample_weight, n_threads)

    def probability(self, theta: ArrayLike) -> Values:
        """The probability F(theta) of the positive class, at each raw score `theta`."""
        return self._link(gev.cdf, "theta", theta)

    def score(self, p: ArrayLike) -> Values:
        """The score that gives each probability `p`, or NaN outside [0, 1]."""
        return self._link(gev.ppf, "p", p)

    def _link(self, function: np.ufunc, name: str, values: ArrayLike) -> Values:
        # Always use the ufunc's float64 loop, so that xi is not rounded to float32.
        array = as_real_array(name, values)
        result = np.empty_like(array, result_dtype(array))
        with np.errstate(all="ignore"), DefaultMode():
            function(array, self._xi, out=result, dtype=np.float64)
            if function is gev.ppf and result.dtype == np.float32:
                # p = 0 and p = 1 give the ends of the support. If rounding to float32 has moved an
                # end inside the support, step it outward again.
                for p, end in enumerate(gev.support(self._xi)):
                    rounded = np.float32(end)
                    if abs(float(rounded)) < abs(end):
                        result[array == p] = np.nextafter(rounded, np.float32(end * math.inf))
        return result if result.ndim else result[()]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable; make a new one")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable; make a new one")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Loss):
            return NotImplemented
        return type(other) is type(self) and other._xi == self._xi

    def __hash__(self) -> int:
        return hash((type(self), self._xi))

    def __reduce__(self) -> tuple[type[Self], tuple[float]]:
        return type(self), (self._xi,)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(xi={self._xi!r})"


class FenchelYoungLoss(Loss):
    """The convex loss whose gradient is F(theta) - y, where F is `gev.cdf`.

    Parameters
    ----------
    xi
        The link's shape: -2 <= xi < 1.

    Examples
    --------
    >>> import gevcore
    >>> loss = gevcore.FenchelYoungLoss(xi=0.5)
    >>> values, gradients = loss.loss_gradient([-6.0, 0.0, 2.0], [1, 0, 1])
    >>> print(values.round(4), gradients.round(4))
    [7.5449 0.1781 0.9603] [-1.      0.3679 -0.2212]
    """

    __slots__ = ()
    __module__ = "gevcore"
    _kind = "fenchel_young"


class CanonicalLoss(Loss):
    """The Fenchel-Young loss at the score clipped to the support.

    It is constant outside the support, and so it is not convex.

    Parameters
    ----------
    xi
        The link's shape: -2 <= xi < 1.

    Examples
    --------
    >>> import gevcore
    >>> print(gevcore.CanonicalLoss(xi=0.5).loss([-6.0, -2.0, 2.0], [1, 1, 1]).round(4))
    [3.5449 3.5449 0.9603]
    """

    __slots__ = ()
    __module__ = "gevcore"
    _kind = "canonical"


class LogLoss(Loss):
    """The negative log-likelihood -y log F(theta) - (1 - y) log(1 - F(theta)), for F = `gev.cdf`.

    It is infinite where the score is outside the support and so gives the label a probability of 0.
    Its Hessian can be negative.

    Parameters
    ----------
    xi
        The link's shape: -2 <= xi <= 2.

    Examples
    --------
    >>> import gevcore
    >>> print(gevcore.LogLoss(xi=0.5).loss([-6.0, 0.0, 2.0], [1, 0, 1]).round(4))
    [   inf 0.4587 0.25  ]
    """

    __slots__ = ()
    __module__ = "gevcore"
    _kind = "log"
