"""The JAX interface: accuracy, transforms and arguments."""

import math
import pickle
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from unittest import mock

import mpmath
import numpy as np
import pytest

jax = pytest.importorskip("jax")

import jax.numpy as jnp  # noqa: E402
import pos_weight  # noqa: E402
from jax.test_util import check_grads  # noqa: E402

import gevcore  # noqa: E402
from bench.accuracy import derivatives, hosts  # noqa: E402
from gevcore._catalogue import LOSSES  # noqa: E402
from gevcore._formulas.rules import ARRAY_FORMS  # noqa: E402
from gevcore.integrations import jax as gj  # noqa: E402
from gevcore.integrations.jax import _primitive  # noqa: E402
from gevcore.integrations.jax._operations import log1p  # noqa: E402

XI = 0.25
# The first score is outside the support.
THETA = np.array([-6, -1.5, -0.2, 0.4, 1.3, 7], np.float32)
Y = np.array([0, 1, 0.3, 0, 1, 0], np.float32)
CORE = gevcore.FenchelYoungLoss(XI)

assert_near = partial(np.testing.assert_allclose, rtol=2e-5, atol=1e-7)


@contextmanager
def least_for_kernels(size):
    jax.clear_caches()
    try:
        with mock.patch.dict(_primitive.LEAST_FOR_KERNELS, {4: size, 8: size}):
            yield
    finally:
        jax.clear_caches()


@pytest.fixture(autouse=True, scope="module")
def kernels_even_for_short_arrays():
    with least_for_kernels(0):
        yield


@pytest.fixture(params=["kernels", "array form"])
def route(request):
    """The array form is what other devices, exported programs and short arrays run."""
    with nullcontext() if request.param == "kernels" else least_for_kernels(math.inf):
        yield


def total(theta, y=Y):
    return gj.fenchel_young_loss(theta, y, XI).sum()


# Each case is a new compilation, so the gate runs three, each at one shape.
IN_GATE = {"fenchel_young": np.float32, "log": np.float64, "cdf": np.float32}


def slow_unless(in_gate, *values):
    return pytest.param(*values, marks=() if in_gate else pytest.mark.slow)


@pytest.mark.parametrize(
    "case",
    [
        slow_unless(case.dtype is IN_GATE.get(case.kind) and 0.1 < case.xi < 0.8, case)
        for case in hosts.cases(20)
    ],
    ids=str,
)
def test_contract_and_core(case, route):
    assert case.check(hosts.by_jax, subnormal_labels=False) <= 1


@cache
def with_traced_shape(kind):
    def orders(xi, theta, y):
        loss = partial(getattr(gj, f"{kind}_loss"), labels=y, xi=xi)
        gradient = jax.grad(lambda theta: loss(theta).sum())
        return loss(theta), *jax.jvp(gradient, [theta], [jnp.ones_like(theta)])

    return jax.jit(orders)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [row.name for row in LOSSES])
def test_a_traced_shape_meets_the_contract(kind, dtype, route):
    def back_end(kind, xi, theta, y):
        with jax.enable_x64():
            return [np.asarray(each) for each in with_traced_shape(kind)(xi, theta, y)]

    for xi in hosts.SHAPES[kind]:
        assert hosts.Case(kind, xi, dtype, 20).check(back_end, subnormal_labels=False) <= 1


@pytest.mark.slow
def test_a_plan_made_in_float32_meets_the_contract():
    def back_end(kind, xi, theta, y):
        return [np.asarray(each) for each in with_traced_shape(kind)(np.float32(xi), theta, y)]

    with least_for_kernels(math.inf):
        for xi in np.float32([-2, -1.01, -1, -0.37, -1e-3, 0, 0.31, 0.7, 1 - 2.0**-20]).tolist():
            case = hosts.Case("fenchel_young", xi, np.float32, 10)
            assert case.check(back_end, subnormal_labels=False) <= 1


@pytest.mark.slow
def test_logpdfs_gradient_in_float32_meets_the_contract():
    arguments = derivatives.tested_inputs("logpdf", np.float32)
    assert derivatives.check(derivatives.by_jax, "logpdf", arguments) > 250


@pytest.mark.slow
@pytest.mark.parametrize("name", ARRAY_FORMS)
def test_gev_by_the_array_form_meets_the_contract(name):
    dtype = np.float32 if name in ("sf", "logcdf", "ppf") else np.float64
    with least_for_kernels(math.inf):
        arguments = derivatives.tested_inputs(name, dtype)
        assert derivatives.check(derivatives.by_jax, name, arguments) > 250


@pytest.mark.parametrize("row", LOSSES, ids=lambda row: row.name)
def test_each_loss_has_its_function_under_its_public_name(row):
    function = getattr(gj, f"{row.name}_loss")
    assert function.__name__ in gj.__all__
    assert pickle.loads(pickle.dumps(function)) is function
    assert f"`gevcore.{row.class_name}`, for {row.shapes}" in function.__doc__
    assert_near(function(THETA, Y, XI), getattr(gevcore, row.class_name)(XI).loss(THETA, Y))


def test_log1p_where_xla_is_inaccurate():
    x = np.linspace(-0.9, 1.5, 20_000)
    expected = [float(mpmath.log1p(value)) for value in x]
    with jax.enable_x64():
        np.testing.assert_allclose(jax.jit(log1p)(x), expected, rtol=2 * 2.0**-52)


def test_a_confident_positive_is_not_clamped():
    value, gradient = jax.value_and_grad(gj.fenchel_young_loss)(1e4, 1, 0.5)
    assert (value, gradient) == pytest.approx((2 / 5001, -1 / 5001**2), rel=1e-5, abs=0)


def test_both_modes():
    assert_near(jax.grad(total)(THETA), CORE.gradient(THETA, Y))
    assert_near(jax.jvp(total, [THETA], [Y])[1], CORE.gradient(THETA, Y) @ Y)


@pytest.mark.parametrize("outer", [jax.jacfwd, jax.jacrev])
@pytest.mark.parametrize("inner", [jax.jacfwd, jax.jacrev])
def test_hessian_in_every_order(outer, inner):
    assert_near(jax.jit(outer(inner(total)))(THETA), np.diag(CORE.hessian(THETA, Y)))


@pytest.mark.slow
def test_cdf_against_finite_differences():
    with jax.enable_x64():
        check_grads(jax.jit(partial(gj.cdf, xi=-1.5)), [THETA.astype(np.float64)], order=2)


def test_a_third_derivative_is_an_error():
    with pytest.raises(NotImplementedError, match="first and second derivatives"):
        jax.make_jaxpr(jax.jacfwd(jax.hessian(total)))(THETA)


def test_vmap_scan_and_checkpoint():
    def scanned(theta):
        step = jax.checkpoint(lambda carry, pair: (carry + total(*pair), None))
        return jax.lax.scan(step, 0.0, (theta, Y))[0]

    assert_near(jax.vmap(jax.grad(total))(THETA, Y), CORE.gradient(THETA, Y))
    assert_near(jax.grad(scanned)(THETA), CORE.gradient(THETA, Y))
    assert_near(jax.jit(jax.hessian(scanned))(THETA), np.diag(CORE.hessian(THETA, Y)))


@pytest.mark.parametrize("platform", ["cuda", "tpu"])
def test_lowers_for_other_devices_with_no_callback(platform):
    traced = jax.jit(jax.value_and_grad(total)).trace(THETA)
    text = traced.lower(lowering_platforms=(platform,)).as_text()
    assert "stablehlo.exponential" in text
    assert "custom_call" not in text


@pytest.mark.parametrize(("xi", "scores"), [(0.5, [-2, -9, -math.inf]), (-0.5, [2, 9, math.inf])])
def test_cdf_has_zero_derivatives_outside_the_support(xi, scores):
    theta, gradient = jnp.array(scores), jax.grad(partial(gj.cdf, xi=xi))
    with jax.debug_nans():
        assert gj.cdf(theta, xi).tolist() == [xi < 0] * 3
        assert jax.vmap(gradient)(theta).tolist() == [0] * 3
        assert jax.vmap(jax.grad(gradient))(theta).tolist() == [0] * 3


@pytest.mark.parametrize("x64", [False, True])
def test_the_result_follows_the_logits_dtype(x64):
    with jax.enable_x64(x64):
        default = jnp.zeros(()).dtype
        for given, expected in [
            (jnp.bfloat16, np.float32),
            (np.float16, np.float32),
            (np.float32, np.float32),
            (np.float64, default),
            (np.int32, default),
        ]:
            shape = jax.eval_shape(total, THETA.astype(given), Y.astype(np.float64))
            assert shape.dtype == expected


def test_float64_shapes_do_not_widen_the_probability():
    with jax.enable_x64():
        assert gj.cdf(np.zeros(2, np.float32), np.array([0.1, 0.2])).dtype == np.float32


def test_half_logits_are_computed_in_float32():
    theta = jnp.array(-2, jnp.bfloat16)
    assert gj.cdf(theta, XI) == pytest.approx(math.exp(-16), rel=2e-5, abs=0)
    assert jax.grad(gj.cdf)(theta, XI).dtype == jnp.bfloat16


def test_float64_labels_keep_their_complement():
    with jax.enable_x64():
        gradient = jax.grad(total)(np.float32(1e9), np.float64(1 - 1e-9))
        assert gradient.item() == pytest.approx(1e-9, rel=1e-6, abs=0)


@pytest.mark.parametrize("labels", [Y > 0, (Y > 0).astype(np.int8), [0, 1, 1, 0, 1, 0]])
def test_hard_labels_of_any_type(labels):
    value, gradient = jax.value_and_grad(total)(THETA, labels)
    assert_near(value, CORE.loss(THETA, labels).sum())
    assert_near(gradient, CORE.gradient(THETA, labels))


def test_arrays_broadcast():
    assert_near(jax.grad(total)(np.float32(0.5)), CORE.gradient(0 * Y + 0.5, Y).sum())


def test_a_bad_label_gives_nan(route):
    y = np.array([0, -1, 2, math.nan, 1.001, 1], np.float32)
    for result in (gj.fenchel_young_loss(THETA, y, XI), jax.grad(total)(THETA, y)):
        assert np.isnan(result).tolist() == [False, *[True] * 4, False]


def test_no_derivative_is_silently_zero():
    with pytest.raises(ValueError, match="no derivative in the labels"):
        jax.grad(total, argnums=1)(THETA, Y)
    with pytest.raises(ValueError, match="or pos_weight"):
        jax.grad(gj.log_loss, argnums=3)(0.0, 1, XI, 2.0)
    with pytest.raises(TypeError, match="do not compare shapes"):
        jax.grad(gj.canonical_loss, argnums=2)(0.0, 1, XI)
    stopped = jax.grad(lambda theta: total(theta, jax.lax.stop_gradient(gj.cdf(theta, XI))))
    np.testing.assert_allclose(stopped(THETA), 0, atol=1e-6)


def test_xi_as_a_static_argument():
    assert jax.jit(gj.cdf, static_argnames="xi")(0.0, xi=np.float32(XI)) == pytest.approx(
        1 / math.e, rel=1e-6, abs=0
    )


SHAPES = np.array([-1.5, -0.25, 0, 1e-30, 0.25, 0.75], np.float32)


def by_label(method, theta=THETA, y=Y, loss=gevcore.FenchelYoungLoss):
    return [getattr(loss(xi), method)(*pair) for xi, *pair in zip(SHAPES, theta, y, strict=True)]


@pytest.mark.parametrize("traced", [False, True])
def test_a_shape_for_each_label(traced, route):
    def step(theta, xi):
        each = partial(gj.fenchel_young_loss, labels=Y, xi=xi if traced else SHAPES.tolist())
        return jax.jvp(each, [theta], [jnp.ones_like(theta)])

    results = jax.jit(step)(np.stack([THETA, -THETA]), SHAPES)
    for result, method in zip(results, ("loss", "gradient"), strict=True):
        assert_near(result, [by_label(method), by_label(method, -THETA)])


def test_vmap_over_shapes_gives_nan_for_one_out_of_range(route):
    shapes = np.float32([-2.5, np.nan, *SHAPES[2:5], 1])
    losses = jax.vmap(gj.fenchel_young_loss)(THETA, Y > 0, shapes)
    assert_near(losses, [np.nan, np.nan, *by_label("loss", y=Y > 0)[2:5], np.nan])


def test_the_log_loss_and_cdf_have_derivatives_in_xi():
    def both(theta, xi):
        return gj.log_loss(theta, Y[1:4], xi) + gj.cdf(theta, xi)

    with jax.enable_x64():
        arguments = [array[1:4].astype(np.float64) for array in (THETA, SHAPES)]
        check_grads(jax.jit(both), arguments, order=1, modes=["rev"], eps=1e-6)


def test_pos_weight():
    weighted = partial(gj.fenchel_young_loss, labels=Y, xi=XI, pos_weight=3)
    expected = 3 * Y * CORE.gradient(THETA, 0 * Y + 1) + (1 - Y) * CORE.gradient(THETA, 0 * Y)
    assert_near(jax.grad(lambda theta: weighted(theta).sum())(THETA), expected)


@pytest.mark.parametrize("kind", [bool, np.float32])
def test_pos_weight_at_hard_labels(kind):
    # The first loss is infinite, and a weight of 0 hides that.
    y, weights = np.array([1, 1, 1, 0, 0, 1], kind), np.float32([0, 2, 0.5, 3, -1, np.inf])
    expected = gevcore.LogLoss(XI).loss(THETA, y)[1:4] * [2, 0.5, 1]
    assert_near(gj.log_loss(THETA, y, XI, weights), [0, *expected, np.nan, np.nan])
    assert np.isnan(jax.jit(gj.log_loss)(THETA, y, 2.5, weights)).all()


@pos_weight.every_loss_and_dtype
def test_tiny_and_huge_pos_weights_against_mpmath(kind, dtype):
    def orders(theta, y, factor):
        def loss(theta):
            return getattr(gj, f"{kind}_loss")(theta, y, np.array(pos_weight.SHAPES), factor)

        gradient = jax.grad(lambda theta: loss(theta).sum())
        return loss(theta), *jax.jvp(gradient, [theta], [jnp.ones_like(theta)])

    with jax.enable_x64(dtype is np.float64):
        pos_weight.check(kind, dtype, jax.jit(orders)(*pos_weight.inputs(dtype)))


def test_python_numbers_stay_weakly_typed():
    half = jnp.ones(2, jnp.bfloat16)
    for result in (
        gj.special.gamma_q(1.0, 2.0),
        gj.special.gamma_q(1, 2),
        jax.grad(gj.special.gamma_q, 1)(1.0, 2.0),
        gj.gev.logpdf(1.0, XI),
        gj.cdf(1, XI),
        gj.fenchel_young_loss(1.0, True, XI),
    ):
        assert (half * result).dtype == jnp.bfloat16
    for result in (gj.special.gamma_q(np.float32(1), 2.0), gj.log_loss(1.0, np.float32(1), XI)):
        assert (half * result).dtype == jnp.float32


def test_debug_nans_without_jit(route):
    theta = THETA[:5]
    with jax.debug_nans(), jax.disable_jit():
        value, gradient = jax.value_and_grad(total)(theta, Y[:5])
        logs = gj.gev.logpdf(theta, XI)
        with pytest.raises(FloatingPointError):
            gj.fenchel_young_loss(theta, Y[:5] + 1, XI)
    assert_near([value, *gradient], [CORE.loss(theta, Y[:5]).sum(), *CORE.gradient(theta, Y[:5])])
    assert_near(logs, gevcore.gev.logpdf(theta, XI))


def test_float64_in_one_part_of_a_program(route):
    def inner(theta):
        with jax.enable_x64():
            return gj.fenchel_young_loss(theta.astype(np.float64), False, XI)

    theta = np.float32([-2.85, -3.2])
    expected = CORE.loss(theta.astype(np.float64), [0, 0])
    np.testing.assert_allclose(np.asarray(jax.jit(inner)(theta)), expected, rtol=1e-11)


def test_vmap_along_any_axis_of_arrays_of_any_rank():
    a, x = np.float32([[0.5, 1.5, 2.5], [3, 4, 5]]), np.float32([[1], [2], [3], [4]])
    expected = gevcore.special.gamma_p(a.T[:, None], x)
    np.testing.assert_array_equal(jax.vmap(gj.special.gamma_p, (1, None))(a, x), expected)
    theta, y = np.stack([THETA, -THETA], 1), np.stack([Y, 1 - Y])
    losses = jax.vmap(lambda y: gj.fenchel_young_loss(theta, y, [XI, XI]), 1)(y)
    assert_near(losses, CORE.loss(*np.broadcast_arrays(theta, y.T[:, None])))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: gj.canonical_loss(THETA, Y, 1), ValueError, "-2 <= xi < 1"),
        (lambda: gj.log_loss(THETA, Y, 2.5), ValueError, "-2 <= xi <= 2"),
        (lambda: gj.log_loss(THETA, Y, 3 * Y), ValueError, "xi is 3"),
        (lambda: gj.log_loss(THETA, Y, Y[:4]), ValueError, "Incompatible shapes"),
        (lambda: gj.cdf(THETA, math.inf), ValueError, "finite"),
        (lambda: gj.cdf(THETA * 1j, XI), TypeError, "logits is complex"),
        (lambda: gj.log_loss(THETA, Y[:4], XI), ValueError, "Incompatible shapes"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
