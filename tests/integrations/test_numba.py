"""The ufuncs and losses inside Numba's compiled code."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import gevcore
from gevcore import gev, special

numba = pytest.importorskip("numba")
pytest.importorskip("gevcore.integrations.numba")

rng = np.random.default_rng(0)
THETA, Y, WEIGHTS = rng.normal(0, 2, 600), rng.choice([0, 1, 0.25], 600), rng.integers(3, size=600)


@numba.njit
def every_ufunc(a, b):
    return (
        (special.gamma_upper(a, b), special.log_gamma_upper(a, b), special.expint(a, b)),
        (special.expint_scaled(a, b), special.ei(a), special.li(a)),
        (gev.cdf(a, b), gev.sf(a, b), gev.logcdf(a, b), gev.logsf(a, b), gev.pdf(a, b)),
        (gev.logpdf(a, b), gev.dual_entropy(a, b), gev.ppf(a, b), gev.isf(a, b), gev.entropy(a, b)),
    )


@pytest.mark.parametrize("args", [(0.3, 0.7), (np.float32(0.3), np.float32(0.7)), (0, 2)])
def test_ufuncs_on_scalars(args):
    assert every_ufunc(*args) == every_ufunc.py_func(*args)


@numba.njit
def every_method(loss, theta, y):
    single = loss.loss(theta, y), loss.gradient(theta, y), loss.hessian(theta, y)
    return single + loss.loss_gradient(theta, y) + loss.gradient_hessian(theta, y)


def test_a_loss_as_an_argument(loss_type, dtype):
    loss, theta = loss_type(0.25), THETA.astype(dtype)
    for args in ((theta[0], 1), (theta[::2], Y[::2] > 0)):
        assert_array_equal(every_method(loss, *args), every_method.py_func(loss, *args))
    assert every_method(loss, theta[::2], Y[::2] > 0)[0].dtype == dtype
    assert np.isnan(every_method(loss, theta[0], -1)).all()


@numba.njit
def into(loss, theta, y, weights, out):
    return loss.loss_gradient(theta, y, weights, out=out)


def test_weights_and_out():
    loss, out = gevcore.FenchelYoungLoss(-0.5), (np.empty(600), THETA.copy())
    into(loss, out[1], Y, WEIGHTS, out)
    assert_array_equal(out, loss.loss_gradient(THETA, Y, WEIGHTS))


def test_bad_batches_raise_and_write_nothing():
    loss, out = gevcore.FenchelYoungLoss(-0.5), (np.zeros(600), np.zeros(600))
    for args, message in [
        ((-Y, WEIGHTS, out), "labels"),
        ((Y, -WEIGHTS, out), "weights"),
        ((Y[1:], WEIGHTS, out), "shape"),
        ((Y, WEIGHTS, (out[0], out[0])), "overlaps"),
    ]:
        with pytest.raises(ValueError, match=message):
            into(loss, THETA, *args)
    with pytest.raises(numba.TypingError, match="out must be"):
        into(loss, THETA, Y, WEIGHTS, (out[0][::2], out[1][::2]))
    assert not np.any(out)


def test_cached_parallel_code_loads_in_a_new_process(run_python, tmp_path):
    (tmp_path / "cached.py").write_text("""
import numba, numpy as np, gevcore, gevcore.integrations.numba
FIXED = gevcore.LogLoss(-0.25)

@numba.njit(cache=True, parallel=True)
def rows(loss, theta):
    out = np.empty(len(theta))
    for i in numba.prange(len(theta)):
        out[i] = loss.loss(theta[i], 1) + FIXED.hessian(theta[i], 1)
        out[i] += gevcore.gev.cdf(theta[i], loss.xi)
    return out + FIXED.gradient(theta, theta > 0)

args = gevcore.FenchelYoungLoss(0.5), np.linspace(-3, 3, 99)
assert np.array_equal(rows(*args), rows.py_func(*args))
print(len(rows.stats.cache_hits))
""")
    assert [run_python("-Werror", "cached.py").stdout.strip() for _ in range(2)] == ["0", "1"]


def test_float64_labels_are_not_rounded_for_float32_scores():
    loss, theta, y = gevcore.FenchelYoungLoss(0), np.float32([20]), np.array([1 - 1e-8])
    for args in ((theta, y), (theta[0], y[0])):
        assert every_method(loss, *args)[1] == pytest.approx(1e-8 - np.exp(-20), rel=1e-6, abs=0)
    assert every_method(loss, theta, y)[1].dtype == np.float32


def test_no_flag_escapes_into_a_vectorised_function():
    function = numba.vectorize(["f8(f8)"])(lambda x: special.gamma_upper(0.0, x))
    with np.errstate(all="raise"):
        assert_array_equal(function([0.1, 2]), special.gamma_upper(0, [0.1, 2]))
