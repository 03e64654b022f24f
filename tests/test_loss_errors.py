"""Given bad input, a loss raises an error that names the cause, and writes nothing."""

import numpy as np
import pandas as pd
import pytest

import gevcore

LOSS = gevcore.FenchelYoungLoss(0.25)
N = 300_000


def last_is(value, dtype=float):
    array = np.ones(N, dtype)
    array[-1] = value
    return array


BAD_INPUTS = [
    ("y", lambda: last_is(-1), ValueError, r"y\[299999\] is -1.0.*\(y \+ 1\) / 2"),
    *[("y", lambda c=c: last_is(-1, c), ValueError, r"is -1.*-1/\+1") for c in "bhilef"],
    ("y", lambda: last_is(2**32, np.int64), ValueError, "is 4294967296"),
    ("y", lambda: last_is(1 + 2.0**-52), ValueError, r"\[0, 1\].*1.0000000000000002"),
    ("y", lambda: last_is(-5e-324), ValueError, "-5e-324"),
    ("y", lambda: last_is(np.nan), ValueError, "is nan"),
    ("y", lambda: last_is(np.inf), ValueError, "is inf"),
    ("y", lambda: np.ones((N, 1)), ValueError, r"y has shape \(300000, 1\).*reshape"),
    ("y", lambda: 1, ValueError, r"y has shape \(\)"),
    ("y", lambda: ["yes", "no"], TypeError, "y must hold real numbers"),
    ("y", lambda: pd.array([True, None]), TypeError, "missing values"),
    ("y", lambda: [[1], [1, 0]], ValueError, "y is not an array"),
    ("sample_weight", lambda: last_is(-0.5), ValueError, r"sample_weight\[299999\] is -0.5"),
    ("sample_weight", lambda: last_is(-2, int), ValueError, "is -2"),
    ("sample_weight", lambda: last_is(np.inf, "f"), ValueError, "is inf"),
    ("sample_weight", lambda: last_is(np.nan), ValueError, "is nan"),
    ("sample_weight", lambda: np.ones(3), ValueError, "sample_weight has shape"),
    ("theta", lambda: np.ones(N, complex), TypeError, "theta is complex"),
    ("theta", lambda: np.ma.ones(N), TypeError, "theta is a masked array"),
    ("theta", lambda: [np.ma.ones(3)], TypeError, "theta is a masked array"),
    ("n_threads", lambda: 0, ValueError, "n_threads.*got 0"),
    ("n_threads", lambda: 1.0, TypeError, "n_threads must be an integer"),
]
if np.dtype(np.longdouble).itemsize > 8:
    BAD_INPUTS.append(("theta", lambda: np.ones(N, np.longdouble), TypeError, "long double"))


@pytest.mark.parametrize("n_threads", [1, 2])
@pytest.mark.parametrize(("name", "make", "error", "message"), BAD_INPUTS)
def test_bad_input(name, make, error, message, n_threads):
    arguments = {"theta": np.zeros(N), "y": np.ones(N), "n_threads": n_threads, name: make()}
    out = (np.full(N, 7.0), np.full(N, 7.0))
    with pytest.raises(error, match=message):
        LOSS.loss_gradient(**arguments, out=out)
    assert (np.array(out) == 7).all()
    with pytest.raises(error, match=message):
        LOSS.mean_loss(**arguments)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda memory, good: good, TypeError, "pair"),
        (lambda memory, good: (good,), TypeError, "pair.*length 1"),
        (lambda memory, good: (good, good), ValueError, "same array"),
        (lambda memory, good: (good, good[::-1]), ValueError, "overlap"),
        (lambda memory, good: (good, None), TypeError, r"out\[1\] must be a NumPy array"),
        (lambda memory, good: (good, memory[1:]), ValueError, "partly overlaps theta"),
        (lambda memory, good: (good, memory[7::-1]), ValueError, "partly overlaps theta"),
        (lambda memory, good: (good, np.zeros(8, "e")), TypeError, "dtype float16"),
        (lambda memory, good: (good, np.zeros(8, "i4")), TypeError, "dtype int32"),
        (lambda memory, good: (good, memory.view("f")[:8]), ValueError, "partly overlaps theta"),
        (lambda memory, good: (good, memory.view("f")[:16:2]), ValueError, "partly overlaps theta"),
        (lambda memory, good: (good, memory.view("f")[15::-2]), ValueError, "overlaps theta"),
        (lambda memory, good: (good, good.view("f")[8:]), ValueError, r"out\[1\] overlap"),
        (lambda memory, good: (good, np.zeros((8, 1))), ValueError, r"shape \(8, 1\)"),
        (lambda memory, good: (good, np.frombuffer(bytes(64))), ValueError, "read-only"),
        (
            lambda memory, good: (good, np.ndarray(8, float, bytearray(8), 0, 0)),
            ValueError,
            "itself",
        ),
    ],
)
def test_bad_out(make, error, message):
    memory, good = np.zeros(9), np.zeros(8)
    with pytest.raises(error, match=message):
        LOSS.loss_gradient(memory[:8], np.ones(8), out=make(memory, good))
    assert not memory.any()
    assert not good.any()


def test_float32_scores_have_no_float64_out():
    with pytest.raises(TypeError, match="dtype float64 but the result is float32"):
        LOSS.loss(np.zeros(3, "f"), np.ones(3), out=np.zeros(3))


@pytest.mark.parametrize("n", [5, 5000])
@pytest.mark.parametrize(("column", "message"), [(1, r"y\[\d+\] is -1"), (2, "weights must be")])
def test_a_bad_last_row_of_a_table_writes_nothing(n, column, message):
    table, narrow = np.ones((n, 4)), np.full(n, 7, "f")
    table[-1, column] = -1
    before = table.copy()
    for out in (None, table[:, 3], table[:, 0], narrow):
        with pytest.raises(ValueError, match=message):
            LOSS.loss(*table.T[:3], out=out)
    assert (table == before).all()
    assert (narrow == 7).all()


@pytest.mark.parametrize(
    ("args", "error", "message"),
    [
        ((0.3, 2), ValueError, "y is 2;"),
        ((0.3, np.int8(-1)), ValueError, r"y is -1;.*-1/\+1"),
        ((0.3, 2**64), ValueError, "y is 1.8"),
        ((0.3, np.float32("nan")), ValueError, "y is nan"),
        ((0.3, 1, -2), ValueError, "sample_weight is -2;"),
        ((0.3, 1, np.inf), ValueError, "sample_weight is inf"),
        ((0.3, np.ones(1)), ValueError, r"y has shape \(1,\)"),
        ((10**400, 1), ValueError, "theta is not an array of real"),
        ((0.3, np.timedelta64(1, "s")), TypeError, "y must hold real numbers"),
        ((0.3j, 1), TypeError, "theta is complex"),
    ],
)
def test_bad_numbers(args, error, message):
    for method in (LOSS.loss, LOSS.gradient_hessian, LOSS.mean_loss):
        with pytest.raises(error, match=message):
            method(*args)


def test_a_mean_over_no_weight():
    with pytest.raises(ValueError, match="sample_weight is all zero"):
        LOSS.mean_loss(np.ones(2), np.ones(2), np.zeros(2))
    with pytest.raises(ValueError, match="theta is empty"):
        LOSS.mean_loss([], [])


def test_bad_shapes(loss_type):
    for xi in (-2.001, 2.001, np.nan, np.inf):
        with pytest.raises(ValueError, match=f"xi.*{xi}"):
            loss_type(xi)
    for xi in ("0.5", None, [0.5], 0.5j):
        with pytest.raises(TypeError, match="xi must be one real number"):
            loss_type(xi)


def test_shape_one_and_the_base_type():
    for loss_type in (gevcore.FenchelYoungLoss, gevcore.CanonicalLoss):
        with pytest.raises(ValueError, match="a positive's loss is infinite"):
            loss_type(1)
    assert gevcore.LogLoss(2).xi == 2
    with pytest.raises(TypeError, match="base type"):
        gevcore.Loss(0)
