"""Checks a host's losses under tiny and huge values of pos_weight, against mpmath.

The result must be A l(theta, 1) + B l(theta, 0), where A = pos_weight y and B = 1 - y. The value of
a centred loss has that sum's minimum subtracted. As in the contract's rule for soft labels, the
error allowed is A times that allowed at y = 1, plus B times that allowed at y = 0.
"""

import itertools
from functools import cache

import mpmath
import numpy as np
import pytest

from gevcore._accuracy.contract import MPMATH, Point
from gevcore._catalogue import LOSSES

SHAPES = (-1.9, -0.37, 0.0, 0.31, 0.9)
SCORES = (-3, -0.4, 0.45, 2.5, 20, 1e4)
LABELS = (0, 1e-6, 0.9, 1 - 2.0**-20, 1)
POS_WEIGHTS = {
    np.float32: (0, 1e-30, 1e-7, 3, 1e7, 1e12, 1e24),
    np.float64: (0, 1e-250, 1e-17, 3, 1e7, 1e17, 1e40, 1e284),
}
# The gate runs one centred loss and the log loss, with one dtype each.
_IN_GATE = ("fenchel_young", np.float32), ("log", np.float64)
every_loss_and_dtype = pytest.mark.parametrize(
    ("kind", "dtype"),
    [
        pytest.param(*case, marks=() if case in _IN_GATE else pytest.mark.slow)
        for case in itertools.product([row.name for row in LOSSES], POS_WEIGHTS)
    ],
)


def inputs(dtype):
    """Every combination of a score, label and pos_weight, with the shapes along the last axis."""
    grids = np.meshgrid(SCORES, LABELS, POS_WEIGHTS[dtype], SHAPES, indexing="ij")
    return [grid.astype(dtype) for grid in grids[:3]]


@cache
def _at_hard_label(name, theta, xi, y, dtype):
    """The exact result, and the error that the contract allows."""
    point, info = Point(MPMATH, name, (theta, xi, y), dtype), np.finfo(dtype)
    if not mpmath.isfinite(point.exact) or abs(point.exact) > float(info.max):
        return mpmath.sign(point.exact) * mpmath.inf, 0
    allowed = point.limit.units * float(info.eps) * (abs(point.exact) + point.condition)
    return point.exact, allowed + abs(point.exact) * point.may_flush


@cache
def _minimum(negative, positive, xi):
    """The least value of the weighted Fenchel-Young loss, from the entropy's closed form."""
    with mpmath.workdps(90):
        xi, t = mpmath.mpf(xi or 1e-40), mpmath.log1p(negative / positive)
        whole, upper = mpmath.gamma(1 - xi), mpmath.gammainc(1 - xi, t)
        if t > 1:
            return (positive * whole - (negative + positive) * upper) / xi
        return ((negative + positive) * mpmath.gammainc(1 - xi, 0, t) - negative * whole) / xi


@cache
def _expected(kind, dtype):
    """The value, gradient and Hessian as floats, and the errors allowed in them."""
    theta, y, pos_weight = inputs(dtype)
    expected, allowed = np.zeros((2, 3, *theta.shape))
    with mpmath.workdps(90):
        for index in np.ndindex(theta.shape):
            score, xi, label = theta[index].item(), SHAPES[index[-1]], mpmath.mpf(y[index].item())
            factors = 1 - label, label * pos_weight[index].item()
            for order, output in enumerate(("loss", "gradient", "hessian")):
                total = limit = 0
                for end, factor in enumerate(factors):
                    if factor:
                        exact, error = _at_hard_label(f"{kind}_{output}", score, xi, end, dtype)
                        total, limit = total + factor * exact, limit + factor * error
                if output == "loss" and kind != "log" and all(factors):
                    total -= _minimum(*factors, xi)
                expected[order, *index], allowed[order, *index] = total, limit
    return expected, allowed + float(np.finfo(dtype).tiny)


def check(kind, dtype, results):
    """`results` are the value, gradient and Hessian at `inputs(dtype)`."""
    (expected, allowed), results = _expected(kind, dtype), np.array(results)
    assert results.dtype == dtype
    with np.errstate(all="ignore"):
        good = (abs(results - expected) <= allowed) | (results == expected.astype(dtype))
    wrong = [
        f"order {order} at theta, y, pos_weight = {[x[*index].item() for x in inputs(dtype)]} and "
        f"xi = {SHAPES[index[-1]]}: {results[order, *index]} for {expected[order, *index]}"
        for order, *index in np.argwhere(~good)[:10]
    ]
    assert not wrong, "\n".join([f"{(~good).sum()} results are wrong, such as:", *wrong])


def by_torch(kind, dtype, one_shape):
    """With a call for each shape, or with one call for all."""
    import torch

    from gevcore.integrations import torch as host

    def orders(theta, y, pos_weight, xi):
        theta = theta.clone().requires_grad_()
        results = [getattr(host, f"{kind}_loss")(theta, y, xi, None, "none", pos_weight)]
        for _ in range(2):
            results += torch.autograd.grad(results[-1].sum(), theta, create_graph=True)
        return torch.stack(results).numpy(force=True)

    tensors = list(map(torch.from_numpy, inputs(dtype)))
    if not one_shape:
        return orders(*tensors, SHAPES)
    return np.stack([orders(*(x[..., k] for x in tensors), xi) for k, xi in enumerate(SHAPES)], -1)
