"""Arbitrary shapes, strides, overlaps and bit patterns. These also run under the sanitizers."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_array_equal

from bench.accuracy.builds import BUILDS, ufunc
from gevcore._catalogue import FUNCTIONS

seeds = st.integers(0, 2**32)
shapes = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=9) | st.tuples(
    st.integers(250, 520)
)


def random_bits(rng, shape, dtype):
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(rng.bytes(size), dtype).reshape(shape)


def rearranged(rng, array):
    """The same values at other strides, and perhaps in the other byte order."""
    steps = rng.choice([1, 1, 2, -1, -3], array.ndim)
    dtype = array.dtype.newbyteorder(rng.choice(["<", "<", ">"]))
    space = np.zeros(np.abs(steps) * array.shape, dtype, rng.choice(["C", "F"]))
    view = space[(..., *(slice(None, None, step) for step in steps))]
    view[...] = array
    return view


@pytest.mark.parametrize("name", [row.symbol for row in FUNCTIONS])
@given(seed=seeds, shape=shapes)
def test_ufuncs_on_any_bits_and_layout(name, seed, shape):
    # Each example serves every dtype and build, since making it costs more than the kernels do.
    for dtype, build in itertools.product((np.float64, np.float32), BUILDS):
        rng, function = np.random.default_rng(seed), ufunc(build, name)
        args = [random_bits(rng, shape, dtype) for _ in range(function.nin)]
        expected = function(*args)
        out = tuple(rearranged(rng, np.zeros(shape, dtype)) for _ in range(function.nout))
        found = function(*(rearranged(rng, arg) for arg in args), out=out)
        assert_array_equal(found, expected, err_msg=build)


@given(seed=seeds, shape=shapes, xi=st.floats(-2, 0.99), label=st.sampled_from("?bhlefd"))
def test_losses_on_any_bits_and_layout(loss_type, dtype, build, seed, shape, xi, label):
    rng, loss = np.random.default_rng(seed), loss_type(xi)
    y = np.array(rng.choice([0, 1, 1, 0.25], shape)).astype(label)
    args = (random_bits(rng, shape, dtype), y, np.array(rng.random(shape)))
    out = tuple(rearranged(rng, np.zeros(shape, dtype)) for _ in range(2))
    loss.loss_gradient(*(rearranged(rng, arg) for arg in args), out=out)
    assert_array_equal(out, loss.loss_gradient(*args))
    assert_array_equal(np.isnan(out[0]), np.isnan(args[0]))


@given(seed=seeds, n=st.integers(1, 4), code=st.sampled_from("bhilefd"))
def test_any_bits_as_labels_are_refused_unless_in_range(loss_type, build, seed, n, code):
    y = random_bits(np.random.default_rng(seed), n, code)
    if ((y >= 0) & (y <= 1)).all():
        assert (loss_type(0).loss(np.zeros(n), y) >= 0).all()
    else:
        with pytest.raises(ValueError, match="labels must lie"):
            loss_type(0).loss(np.zeros(n), y)


views = st.tuples(st.integers(0, 12), st.sampled_from([1, 2, 3]), st.sampled_from([1, -1]))


@given(source=views, target=views, n=st.integers(1, 300))
def test_an_overlapping_output_is_refused_or_right(loss_type, source, target, n):
    memory, y, loss = np.linspace(-2, 2, 1000), np.ones(n), loss_type(0)
    theta, out = (memory[start::step][:n][::way] for start, step, way in (source, target))
    before, expected = memory.copy(), loss.loss(theta, y)
    if set(theta) & set(out) and list(theta) != list(out):
        with pytest.raises(ValueError, match="overlaps"):
            loss.loss(theta, y, out=out)
        assert_array_equal(memory, before)
    else:
        assert_array_equal(loss.loss(theta, y, out=out), expected)
