"""The losses on arrays as people hold them: any type, layout and length gives the same bits."""

import copy
import math
import pickle
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import gevcore
from gevcore import FenchelYoungLoss, _batch

LOSS = FenchelYoungLoss(0.25)


def sample(n, dtype=np.float64):
    rng = np.random.default_rng(n)
    return (
        rng.normal(0, 3, n).astype(dtype),
        1.0 * (rng.random(n) < 0.3),
        1.0 * rng.integers(4, size=n),
    )


def outputs(loss, *args, **options):
    return np.array([*loss.loss_gradient(*args, **options), loss.hessian(*args, **options)])


@pytest.mark.parametrize("xi", [-1.5, -1e-40, 0, 0.5])
def test_bits_do_not_depend_on_position_or_neighbours(loss_type, xi, dtype, build):
    loss, (theta, y, weights) = loss_type(xi), sample(700, dtype)
    theta[::50], theta[1::50], y[300:400:7] = np.nan, np.inf, 0.3
    whole = outputs(loss, theta, y, weights)
    alone = [outputs(loss, theta[k : k + 1], y[k : k + 1], weights[k : k + 1]) for k in range(700)]
    assert_array_equal(np.hstack(alone), whole)
    assert_array_equal(outputs(loss, theta[::-3], y[::-3], weights[::-3]), whole[:, ::-3])
    assert_array_equal(loss.loss(theta, y, weights), whole[0])
    assert_array_equal(loss.gradient(theta, y, weights), whole[1])
    assert_array_equal(loss.gradient_hessian(theta, y, weights), whole[1:])


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1)


FORMS = {
    "list": lambda a: a.tolist(),
    "series": lambda a: pd.Series(a, index=range(len(a), 0, -1)),
    "nullable": lambda a: pd.Series(a, dtype="Float64"),
    "objects": lambda a: a.astype(object),
    "swapped": lambda a: a.astype(">f8"),
    "strided": lambda a: np.repeat(a, 3)[::3],
    "reversed": lambda a: a[::-1].copy()[::-1],
    "unaligned and read-only": unaligned,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("position", range(3))
def test_other_containers_and_layouts(form, position):
    clean = sample(20_000)
    args = [FORMS[form](arg) if k == position else arg for k, arg in enumerate(clean)]
    assert_array_equal(outputs(LOSS, *args), outputs(LOSS, *clean))
    assert LOSS.mean_loss(*args) == LOSS.mean_loss(*clean)


@pytest.mark.parametrize("code", [*"?bBhHiIlLefd", ">i2", ">i8", ">f4"])
def test_any_type_of_label_or_weight(code, dtype):
    theta, y, weights = sample(1000, dtype)
    weights = weights.astype(code)
    result = outputs(LOSS, theta, y.astype(code), weights)
    assert result.dtype == dtype
    assert_array_equal(result, outputs(LOSS, theta, y, weights.astype(float)))


@pytest.mark.parametrize("code", "?bHlefd")
def test_the_scores_decide_the_result_type(code):
    theta, expected = np.array([0, 1], code), np.float32 if code in "ef" else np.float64
    for result in (LOSS.loss(theta, [0.5, 1]), LOSS.probability(theta), LOSS.score(theta)):
        assert result.dtype == expected
    assert_array_equal(LOSS.loss(theta, [0, 1]), LOSS.loss(theta.astype(expected), [0, 1]))


def test_shapes_scalars_and_empty_arrays():
    theta, y, _ = sample(24)
    expected = LOSS.loss(theta, y).reshape(2, 3, 4)
    theta, y = theta.reshape(2, 3, 4), y.reshape(2, 3, 4)
    assert_array_equal(LOSS.loss(theta, y), expected)
    assert_array_equal(LOSS.loss(theta.T, y.T), expected.T)
    assert_array_equal(LOSS.loss(np.asfortranarray(theta), y), expected)
    assert_array_equal(LOSS.loss(theta, np.broadcast_to(1, y.shape)), LOSS.loss(theta, y * 0 + 1))
    scalar = LOSS.loss(theta.item(0), y.item(0))
    assert type(scalar) is np.float64
    assert scalar == expected.item(0)
    assert LOSS.loss(np.empty((0, 3)), np.empty((0, 3), ">f2")).shape == (0, 3)


@pytest.fixture
def only_the_fast_path(monkeypatch):
    def refuse(*_):
        raise AssertionError("the call left the fast path")

    monkeypatch.setattr(_batch, "as_inputs", refuse)


NUMBER_TYPES = [float, int, bool, *(np.dtype(code).type for code in "?bBhHiIlLqQefd")]


@pytest.mark.parametrize("kind", NUMBER_TYPES)
@pytest.mark.parametrize("position", range(3))
def test_numbers_give_the_element_of_an_array(kind, position, loss_type, request):
    loss, args = loss_type(0.25), [np.float32(0.3), 0.7, 1.9]
    args[position] = kind([1.3, 1, 3][position])
    arrays = [np.array([arg]) for arg in args]
    expected, mean = outputs(loss, *arrays)[:, 0], loss.mean_loss(*arrays)
    request.getfixturevalue("only_the_fast_path")
    singles = loss.loss(*args), loss.gradient(*args), loss.hessian(*args)
    assert singles == tuple(expected)
    assert loss.loss_gradient(*args) == singles[:2]
    assert loss.gradient_hessian(*args) == singles[1:]
    assert {*map(type, singles + loss.loss_gradient(*args))} == {expected.dtype.type}
    assert loss.mean_loss(*args) == mean


def test_huge_integers_and_arrays_with_no_axis():
    for huge in (-(2**53) - 1, -(2**70), np.int64(-(2**63))):
        assert LOSS.loss(huge, 1) == LOSS.loss(float(huge), 1)
    assert LOSS.loss(0.3, 1, np.uint64(2**64 - 1)) == 2.0**64 * LOSS.loss(0.3, 1)
    assert type(LOSS.loss(np.array(0.3, "f"), np.array(1))) is np.float32
    out = np.zeros(())
    assert LOSS.loss(0.3, 1, out=out) is out
    assert out == LOSS.loss(0.3, 1)


VIEWS = {
    "column": lambda a: np.column_stack([a, a, a])[:, 1],
    "column with two axes": lambda a: np.column_stack([a, a])[:, 1:],
    "reversed": lambda a: np.repeat(a[::-1], 2)[::-2],
    "every other of a matrix": lambda a: np.repeat(a, 2).reshape(2, -1)[:, ::2],
    "Fortran's order": lambda a: a.reshape(2, -1).copy("F"),
}


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
@pytest.mark.parametrize("n", [2, 1000, 4098])
@pytest.mark.parametrize("labels", "?ifd")
def test_evenly_spaced_arrays_take_the_fast_path(view, n, labels, dtype, only_the_fast_path):
    theta, y, weights = sample(n, dtype)
    y[-1] = 0.5
    clean = theta, y.astype(labels), weights + 1
    args, expected = [view(array) for array in clean], LOSS.gradient_hessian(*clean)
    result = LOSS.gradient_hessian(*args)
    assert_array_equal(np.reshape(result, (2, n)), expected)
    assert result[0].flags.fnc == args[0].flags.fnc
    out = view(np.zeros_like(theta)), args[0]
    assert LOSS.mean_loss(*args) == LOSS.mean_loss(*clean)
    assert_array_equal(np.reshape(LOSS.gradient_hessian(*args, out=out), (2, n)), expected)


def test_columns_of_one_table_take_the_fast_path(only_the_fast_path):
    theta, y, _ = sample(3000)
    table = np.column_stack([theta, y, y, y])
    LOSS.loss_gradient(table[:, 0], table[:, 1], out=(table[:, 3], table[::-1, 2]))
    values, gradients = LOSS.loss_gradient(theta, y)
    assert_array_equal(table.T, [theta, y, gradients[::-1], values])
    assert_array_equal(LOSS.loss(theta, np.broadcast_to(1, y.shape)), LOSS.loss(theta, y * 0 + 1))


def test_unevenly_spaced_arrays():
    theta, y, _ = (array.reshape(30, 4) for array in sample(120))
    assert_array_equal(LOSS.loss(theta[:, :3], y[:, :3]), LOSS.loss(theta, y)[:, :3])
    assert_array_equal(LOSS.loss(theta.T, y.T.copy()), LOSS.loss(theta, y).T)


@pytest.mark.parametrize("n", [1, 777, 300_001])
@pytest.mark.parametrize(("form", "n_threads"), [("strided", 1), ("swapped", 1), ("list", 2)])
def test_float32_out_gets_the_float64_result_rounded_once(n, form, n_threads):
    theta, y, weights = sample(n)
    theta[0], y[0], weights = -1e300, 1, weights + 0.1
    with np.errstate(over="ignore"):
        expected = np.array(LOSS.loss_gradient(theta, y, weights)).astype("f")
    # The second output replaces the labels.
    out = np.zeros(2 * n, ">f4" if form == "swapped" else "f")[::2], y.astype("f")
    with np.errstate(all="raise"):
        LOSS.loss_gradient(FORMS[form](theta), out[1], weights, out=out, n_threads=n_threads)
    assert_array_equal(out, expected)


def test_float32_out_takes_the_fast_path(loss_type, build, only_the_fast_path):
    loss, (theta, y, _) = loss_type(0), sample(5000)
    gradient, hessian = loss.gradient_hessian(theta, y)
    out = loss.gradient_hessian(theta, y, out=(np.zeros(5000, "f"), np.zeros(5000)))
    assert_array_equal(out, [gradient.astype("f"), hessian])


@pytest.mark.parametrize("n_threads", [1, 2])
def test_float32_out_needs_no_long_temporary(n_threads):
    (theta, y, _), out = sample(400_000), tuple(np.zeros((2, 400_000), "f"))
    tracemalloc.start()
    try:
        LOSS.gradient_hessian(theta, y, out=out, n_threads=n_threads)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < theta.nbytes / 16


def test_memory_mapped_input_and_output(tmp_path):
    theta, y, _ = sample(100)
    np.save(tmp_path / "theta.npy", theta)
    out = np.lib.format.open_memmap(tmp_path / "out.npy", "w+", float, (100,))
    assert LOSS.loss(np.load(tmp_path / "theta.npy", mmap_mode="r"), y, out=out) is out
    assert_array_equal(out, LOSS.loss(theta, y))


@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize("targets", [(0, 1), (1, 0), (2, 0), (1, 2), (3, 0)])
def test_out_may_be_an_input(targets, step, dtype):
    arrays = [a.astype(dtype)[::step] for a in (*sample(40_000), np.zeros(40_000))]
    arrays[1][5] = 0.5
    expected = LOSS.loss_gradient(*arrays[:3])
    out = tuple(arrays[k] for k in targets)
    result = LOSS.loss_gradient(*arrays[:3], out=out)
    assert result[0] is out[0]
    assert result[1] is out[1]
    assert_array_equal(result, expected)


def test_out_may_be_interleaved_columns():
    theta, y, _ = sample(100)
    table = np.empty((100, 2))
    LOSS.loss_gradient(theta, y, out=(table[:, 0], table[:, 1]))
    assert_array_equal(table.T, LOSS.loss_gradient(theta, y))


def test_weights_multiply_and_zero_masks_anything(loss_type, dtype, build):
    loss, (theta, y, weights) = loss_type(0), sample(600, dtype)
    expected = (outputs(loss, theta, y) * weights).astype(dtype)
    theta[weights == 0] = np.resize([np.nan, np.inf, -np.inf], (weights == 0).sum())
    assert_array_equal(outputs(loss, theta, y, weights), expected)
    assert math.isfinite(loss.mean_loss(theta, y, weights))
    assert loss.loss([1.0], [-0.0], [-0.0]) == 0


@pytest.mark.parametrize("n", [1, 300, 140_000])
def test_mean_is_the_exact_mean_to_a_rounding(n, dtype, build):
    loss, (theta, y, weights) = FenchelYoungLoss(-0.25), sample(n, dtype)
    weights[0] = 2
    values = loss.loss(theta, y).astype(float)
    assert loss.mean_loss(theta, y) == math.fsum(values) / n
    assert loss.mean_loss(theta, y, weights) == math.fsum(values * weights) / weights.sum()


def test_mean_survives_extreme_weights_and_losses():
    theta, y, weights = sample(300)
    for scale in (2.0**1022, 2.0**-1074):
        assert LOSS.mean_loss(theta, y, weights * scale) == LOSS.mean_loss(theta, y, weights)
    assert LOSS.mean_loss(np.full(4, -1e308), np.ones(4)) == 1e308
    assert LOSS.mean_loss([-np.inf, 0], [1, 1], [1e-300, 1e300]) == np.inf
    spread = FenchelYoungLoss(-0.5).mean_loss([1e300, 10], [0, 1], [1e-200, 1e200])
    assert spread == pytest.approx(1e-100, rel=1e-15, abs=0)


def test_the_link_keeps_the_shape_in_float64():
    loss, theta = FenchelYoungLoss(0.1), np.float32([-3.5, 0, 2])
    assert_array_equal(loss.probability(theta), gevcore.gev.cdf(theta, np.float64(0.1)).astype("f"))


def test_a_loss_is_an_immutable_value(loss_type):
    loss = loss_type(xi=Fraction(1, 4))
    assert isinstance(loss, gevcore.Loss)
    assert repr(loss) == f"{loss_type.__name__}(xi=0.25)"
    twins = {
        loss,
        loss_type(np.float32(0.25)),
        pickle.loads(pickle.dumps(loss)),
        copy.deepcopy(loss),
    }
    assert twins == {loss}
    assert loss != loss_type(0.5)
    assert (loss == LOSS) == (loss_type is FenchelYoungLoss)
    for name in ("xi", "_plan", "other"):
        with pytest.raises(AttributeError):
            setattr(loss, name, 0.5)
    with pytest.raises(AttributeError):
        del loss._xi


def test_the_first_pickle_format_opens(loss_type):
    stored = f"cgevcore\n{loss_type.__name__}\np0\n(F0.25\ntp1\nRp2\n.".encode()
    assert pickle.loads(stored) == loss_type(0.25)
    assert pickle.dumps(loss_type(0.25), 0) == stored
