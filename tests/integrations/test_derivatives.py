"""The namespaces `special` and `gev` of both hosts: accuracy, limits, transforms and refusals."""

import inspect
import math
import pickle
from functools import partial

import numpy as np
import pytest

torch = pytest.importorskip("torch")
jax = pytest.importorskip("jax")

import jax.numpy as jnp  # noqa: E402
from scipy import special, stats  # noqa: E402
from torch import func  # noqa: E402

from bench.accuracy import derivatives  # noqa: E402
from bench.accuracy.store import StoredPoint  # noqa: E402
from gevcore._accuracy.contract import MPMATH  # noqa: E402
from gevcore._formulas.on_kernels import by_kernels, kernel_of  # noqa: E402
from gevcore._formulas.rules import ARRAY_FORMS, OFFERED, ROWS  # noqa: E402
from gevcore.integrations import jax as gj  # noqa: E402
from gevcore.integrations import torch as gt  # noqa: E402
from gevcore.integrations.torch import _devices  # noqa: E402

INF, NAN = math.inf, math.nan
ON_KERNELS = [name for name in ROWS if name not in ARRAY_FORMS]
assert_near = partial(np.testing.assert_allclose, rtol=1e-5, atol=0)


@pytest.fixture(params=["kernels", "array form"])
def torch_host(request, monkeypatch):
    if request.param == "array form":
        monkeypatch.setattr(_devices, "back_end", lambda device: _devices.by_array_form)
    return derivatives.by_torch


def partials(name, *columns, host=derivatives.by_torch):
    arrays = [np.array(column, float) for column in np.broadcast_arrays(*columns)]
    return dict(zip(OFFERED[name], host(name, *arrays), strict=True))


@pytest.mark.parametrize("name", ARRAY_FORMS)
def test_gev_in_pytorch_meets_the_contract(torch_host, name, dtype):
    assert derivatives.check(torch_host, name, derivatives.tested_inputs(name, dtype)) > 250


# XLA takes seconds to compile each function, so each is tested in one dtype.
@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        *[(name, np.float32) for name in ("cdf", "logsf", "pdf", "ppf")],
        *[(name, np.float64) for name in ("sf", "logcdf", "logpdf", "isf")],
    ],
)
def test_gev_in_jax_meets_the_contract(name, dtype):
    arguments = derivatives.tested_inputs(name, dtype)
    assert derivatives.check(derivatives.by_jax, name, arguments) > 250


@pytest.mark.parametrize("name", ON_KERNELS)
def test_rules_on_the_kernels_meet_the_contract(name):
    arguments = derivatives.tested_inputs(name, np.float64)
    assert len(arguments[0]) >= 40
    assert derivatives.check(derivatives.by_torch, name, arguments) > 70


@pytest.mark.parametrize("name", ["li", "expint", "log_gamma_between", "gamma_p_inverse"])
def test_both_hosts_share_the_rules(name, dtype):
    arguments = derivatives.inputs(name, dtype, 2)
    in_jax, in_torch = (
        host(name, *arguments) for host in (derivatives.by_jax, derivatives.by_torch)
    )
    tiny = np.finfo(dtype).tiny
    np.testing.assert_allclose(in_jax, in_torch, rtol=0, atol=tiny, equal_nan=False, strict=True)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        # A factor is out of range where the derivative is not.
        ("gamma_lower", (4.034464470835596, 5.682101777213117e-80)),
        ("gamma_p_da", (4.986375922677455e-116, 473.7791609105683)),
        ("log_gamma_p_da", (8.287138393801642e-17, 699.4513069692341)),
        ("ppf", np.float32([2.7109343527221406e-38, 51.01296615600586])),
        # The inverse is near 1, and its logarithm matters.
        ("gamma_upper_inverse", (-2045.7448665054599, 0.2417273600702341)),
        # The integrand is flat over a thousand binades.
        ("log_gamma_between", (1e-5, 1e-300, 30.0)),
        # The difference of two orders would cancel.
        ("expint_scaled", (2.5, 1e12)),
        # At x = a + sqrt(a) the condition number is least, and log x is near digamma(a).
        ("gamma_p_da", (6078.173116413762, 6156.12804501088)),
        ("gamma_p_da", (3159.3038610823437, 3102.5725237129914)),
        # The density feels the rounding of the inverse.
        ("gamma_p_inverse", (124097.8336631848, 0.35864124520570795)),
        # log s is nearly uniform, and its variance is a quarter of its mean square.
        ("log_gamma_upper_da", (-2.886083947840801e-09, 3.1608614083685383e-131)),
        # An argument is subnormal, or the moments of log s are far out of range.
        ("gamma_upper", (0.0835, 5e-324)),
        ("gamma_p", (5e-324, 1e-300)),
        ("log_gamma_between", (1e-200, 0.0, 3.0)),
        ("log_gamma_upper_da", (-3.5, 1e140)),
    ],
)
def test_hard_inputs(name, arguments):
    found = derivatives.errors(derivatives.by_torch, name, np.array(arguments)[:, None])
    assert len(found) > 1
    assert max(share for share, *_ in found) < 0.5


@pytest.mark.parametrize("name", ROWS)
def test_mpmath_agrees(name):
    """test_formulas.py holds the references of `special`'s second derivatives to mpmath."""
    args = (0.375, 0.625, 2.5)[: len(ROWS[name].arguments)]
    for each, result in list(partials(name, *args).items())[1:]:
        if len(each) == 1 or name in ARRAY_FORMS:
            assert StoredPoint(MPMATH, name, args, partial=each).error(result, enough=2) <= 32


@pytest.mark.parametrize("host", [derivatives.by_torch, derivatives.by_jax])
@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        (
            "gamma_p",
            (2.5, 1.7),
            {"00": 0.10987928786794805, "01": -0.05255295386704924, "11": -0.035835844001604056},
        ),
        ("gamma_lower", (100, 1), {"0": -3.7523557728963795e-05}),
        ("gamma_lower", (1e8, 1), {"0": -3.678794485290311e-17}),
        ("gamma_p_inverse", (1e20, 0.8), {"1": 35719143467.777756}),
    ],
)
def test_known_derivatives(host, name, arguments, expected):
    found = partials(name, *arguments, host=host)
    for each, value in expected.items():
        assert found[each] == pytest.approx(value, rel=32 * 2.0**-52, abs=0)


@pytest.mark.slow
def test_a_quantiles_mixed_derivative_does_not_overflow_early_in_jax():
    found = derivatives.errors(derivatives.by_jax, "isf", np.float32([[0.634848], [-11913]]))
    assert max(share for share, *_ in found) < 1
    assert 4e36 < found[4][2].nearest < 5e36


def test_the_check_fails_a_wrong_derivative():
    def nudged(*arguments):
        *rest, last = derivatives.by_torch(*arguments)
        return [*rest, last * (1 + 1e-12)]

    with pytest.raises(AssertionError, match=r"derivative '11' of logsf.* over 32"):
        derivatives.check(nudged, "logsf", [np.array([0.7]), np.array([0.1])])


@pytest.mark.parametrize(
    "spoilt", [range(6), [0], [2], [3]], ids=["all", "value", "first", "second"]
)
@pytest.mark.parametrize("wrong", [NAN, 0, INF])
def test_the_check_fails_a_host_that_gives_up_on_half_of_an_inverse(wrong, spoilt):
    def giving_up(*arguments):
        results = np.array(derivatives.by_torch(*arguments))
        results[spoilt, ::2] = wrong
        return results

    arguments = derivatives.tested_inputs("gamma_p_inverse", np.float64)
    with pytest.raises(AssertionError, match="gamma_p_inverse"):
        derivatives.check(giving_up, "gamma_p_inverse", arguments)


def test_the_check_bounds_the_points_that_have_no_reference():
    # The inverse underflows at the first order.
    arguments = [np.array([1e-4, 2]), np.array([0.25, 0.25])]
    with pytest.raises(AssertionError, match="only 5 of 10 derivatives"):
        derivatives.check(derivatives.by_torch, "gamma_p_inverse", arguments)

    def giving_up(*arguments):
        value, *rest = derivatives.by_torch(*arguments)
        return [value, *np.where(value == 0, NAN, rest)]

    with pytest.raises(AssertionError, match="is NaN"):
        derivatives.errors(giving_up, "gamma_p_inverse", arguments)


@pytest.mark.parametrize("name", ARRAY_FORMS[:6])
def test_beyond_the_support_every_derivative_is_zero(torch_host, name):
    theta, xi = [-2, -9, -INF, 2, 1e300, INF, 0.5], [0.5, 0.5, 0.5, -0.5, -0.5, -0.5, -2]
    value, *rest = partials(name, theta, xi, host=torch_host).values()
    np.testing.assert_array_equal(value, kernel_of(name)(theta, xi))
    np.testing.assert_array_equal(rest, 0)


@pytest.mark.parametrize("name", ARRAY_FORMS)
def test_nan_comes_only_from_outside_the_domain(torch_host, name):
    first = [0, 1, 1e-300] if name in ("ppf", "isf") else [-INF, INF, -1e300, 1e300, -1e5, 1e120]
    x, xi = np.meshgrid(first, [-3, -2, -1, -0.5, -1e-200, 0, 1e-200, 0.5, 3])
    found = partials(name, x, xi, host=torch_host)
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(found[""], kernel_of(name)(x, xi), rtol=1e-11, atol=1e-300)
    for each, result in found.items():
        assert not np.isnan(result).any(), (each, x[np.isnan(result)], xi[np.isnan(result)])
    bad = [(NAN, 0.1), (0.5, NAN), (0.5, INF), *[(1.5, 0.1), (-1, 0)] * (name in ("ppf", "isf"))]
    assert np.isnan(list(partials(name, *np.transpose(bad), host=torch_host).values())).all()


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("gamma_upper", (2, 0), (special.digamma(2), 0)),
        ("gamma_upper", (-1.5, INF), (0, 0)),
        ("log_gamma_upper", (1, 0), (special.digamma(1), -1)),
        ("log_gamma_upper", (-1, 0), (-INF, -INF)),
        ("log_gamma_q", (3, INF), (INF, -1)),
        ("gamma_lower", (2, INF), (special.digamma(2), 0)),
        ("gamma_lower", (2, 0), (0, 0)),
        ("gamma_p", (0.5, 0), (0, INF)),
        ("gamma_p", (1, 0), (0, 1)),
        ("gamma_q", (30, INF), (0, 0)),
        ("gamma_q", (INF, 3), (0, 0)),
        ("log_gamma_upper_da", (-2, 0), (0.25, INF)),
        ("log_gamma_p", (2, 0), (-INF, INF)),
        ("gamma_between", (2, 0, INF), (special.digamma(2), 0, 0)),
        ("gamma_between", (-1, 1, 1), (0, -1 / math.e, 1 / math.e)),
        ("log_gamma_between", (1, 0, INF), (special.digamma(1), -1, 0)),
        ("expint", (3, 0), (-0.25, -1)),
        ("expint_scaled", (3, 0), (-0.25, -0.5)),
        ("expint_scaled", (3, INF), (0, 0)),
        ("ei", (INF,), (INF,)),
        ("li", (0,), (0,)),
        ("gamma_p_inverse", (1, 0), (0, 1)),
        ("gamma_p_inverse", (1e-4, 0.5), (0, 0)),
        ("gamma_q_inverse", (2, 1), (0, -INF)),
        ("gamma_lower", (INF, 3), (INF, INF)),
        ("log_gamma_lower", (INF, 3), (math.log(3), INF)),
        ("log_gamma_between", (INF, 1, INF), (INF, 0, 1)),
        ("gamma_p_inverse", (INF, 0.5), (1, INF)),
        ("gamma_q_inverse", (INF, 0), (INF, -INF)),
        ("gamma_p_da", (0, INF), (0, 0)),
        ("log_gamma_p_da", (INF, 4), (0, 0.25)),
        ("log_gamma_upper_da", (-INF, 4), (0, 0.25)),
        ("gamma_p", (-1, 1), (NAN, NAN)),
        ("gamma_between", (1, 2, 1), (NAN, NAN, NAN)),
    ],
)
def test_limits_of_special(name, arguments, expected):
    found = [result for each, result in partials(name, *arguments).items() if len(each) == 1]
    np.testing.assert_allclose(found, expected, rtol=1e-14, atol=0)


@pytest.mark.parametrize("x", [0.5, 1.0, 3.0])
def test_limits_of_second_derivatives_at_order_zero(x):
    for name in ("gamma_p_da", "log_gamma_p_da"):
        assert partials(name, 0, x)["1"] == pytest.approx(math.exp(-x) / x, rel=1e-14, abs=0)
    assert partials("log_gamma_q_da", 0, x)["0"] == -INF


def test_a_gamma_sample_is_reparameterised():
    """The mean of a gamma sample is a, so its derivative in a is 1."""
    p = (torch.arange(20_000) + 0.5) / 20_000
    slope = func.grad(lambda a: gt.special.gamma_p_inverse(a, p).mean())(torch.tensor(2.5))
    assert slope == pytest.approx(1, rel=1e-4, abs=0)


A, X = np.array([[0.25], [0.75]], np.float32), np.array([0.3, 0.5, 0.9], np.float32)
SAMPLES = [("special", "gamma_q"), ("gev", "logsf")]


def summed_gradients(name):
    found = partials(name, A, X)
    return found["0"].sum(1, keepdims=True), found["1"].sum(0)


@pytest.mark.parametrize(("module", "name"), SAMPLES)
def test_pytorch_transforms(module, name):
    function, inputs = getattr(getattr(gt, module), name), (torch.tensor(A), torch.tensor(X))

    def total(*tensors):
        return function(*tensors).sum()

    def by_autograd(each):
        leaves = [tensor.clone().requires_grad_() for tensor in inputs]
        return torch.autograd.grad(each(*leaves), leaves)

    mapped = func.vmap(func.vmap(function, (None, 0)), (0, None))
    whole = torch.__version__ >= "2.8"  # 2.7 makes one graph of no function's jacfwd
    for gradients in (
        func.grad(total, (0, 1))(*inputs),
        func.jacfwd(total, (0, 1))(*inputs),
        torch.compile(func.jacfwd(total, (0, 1)), fullgraph=whole, backend="aot_eager")(*inputs),
        by_autograd(lambda *tensors: mapped(*tensors).sum()),
        by_autograd(torch.compile(total, fullgraph=True, backend="aot_eager")),
    ):
        for gradient, expected in zip(gradients, summed_gradients(name), strict=True):
            assert_near(gradient, expected)
    leaves = [tensor.double().requires_grad_() for tensor in inputs]
    assert torch.autograd.gradcheck(
        function, leaves, check_forward_ad=True, check_batched_grad=True
    )
    assert torch.autograd.gradgradcheck(function, leaves, check_fwd_over_rev=True)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("log_gamma_between", (-0.5, 0.25, 2.0)),
        ("gamma_between", (2.5, 0.25, 2.0)),
        ("gamma_q_inverse", (2.5, 0.25)),
        ("li", (3.0,)),
    ],
)
def test_hessians_in_every_mode(name, arguments):
    known, places = partials(name, *arguments), "012"[: len(arguments)]
    expected = [[known["".join(sorted(i + j))] for j in places] for i in places]
    x = torch.tensor(arguments, dtype=torch.float64)

    def in_torch(x):
        return getattr(gt.special, name)(*x)

    def in_jax(x):
        return getattr(gj.special, name)(*x)

    with jax.enable_x64():
        for found in (
            torch.autograd.functional.hessian(in_torch, x),
            func.hessian(in_torch)(x),
            jax.jit(jax.hessian(in_jax))(x.numpy()),
            jax.jit(jax.jacrev(jax.grad(in_jax)))(x.numpy()),
        ):
            np.testing.assert_allclose(found, expected, rtol=1e-15, atol=0)
    assert torch.autograd.gradgradcheck(in_torch, x.requires_grad_(), check_fwd_over_rev=True)


@pytest.mark.parametrize(("module", "name"), SAMPLES)
def test_jax_transforms(module, name):
    function = getattr(getattr(gj, module), name)
    for each in (function, jax.vmap(jax.vmap(function, (None, 0)), (0, None))):
        gradients = jax.jit(jax.grad(lambda *x, each=each: each(*x).sum(), (0, 1)))(A, X)
        for gradient, expected in zip(gradients, summed_gradients(name), strict=True):
            assert_near(gradient, expected)


def in_a_loop(function):
    return lambda xi: jax.lax.map(lambda theta: function(theta, xi), X).sum()


def test_second_derivatives_through_scan_keep_their_rules():
    # At xi = 0 a positive's loss is t, whose second derivative is t (theta^4/4 - 2 theta^3/3).
    expected = (np.exp(-X) * (X**4 / 4 - 2 * X**3 / 3)).sum()
    loss = in_a_loop(lambda theta, xi: gj.log_loss(theta, True, xi))
    assert_near(jax.jit(jax.hessian(loss))(0.0), expected)
    mapped = in_a_loop(lambda theta, xi: jax.vmap(gj.gev.logcdf, (0, None))(theta[None], xi))
    assert_near(jax.jit(jax.grad(jax.grad(mapped)))(0.0), -expected)
    found = jax.jit(jax.hessian(in_a_loop(gj.special.gamma_p)))(1.0)
    assert_near(found, partials("gamma_p", X, 1)["11"].sum())
    with pytest.raises(NotImplementedError, match="gamma_p_da has first derivatives"):
        jax.eval_shape(jax.hessian(in_a_loop(gj.special.gamma_p_da)), 1.0)


def test_a_long_broadcast_array_has_the_derivatives_of_its_rows():
    a, x = np.array([[0.5], [-1], [3]]), np.linspace(0.1, 9, 7001)
    _, in_a, in_x = by_kernels("gamma_p", ("", "0", "1"), a, x)
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(in_a, kernel_of("gamma_p_da")(a, x))
    np.testing.assert_allclose(in_x, stats.gamma.pdf(x, a), rtol=1e-13, atol=0)


@pytest.mark.parametrize("platform", ["cuda", "tpu"])
def test_gev_lowers_for_other_devices_with_no_callback(platform):
    traced = jax.jit(jax.grad(gj.gev.logpdf, (0, 1))).trace(0.5, 0.1)
    assert "custom_call" not in traced.lower(lowering_platforms=(platform,)).as_text()


@pytest.mark.parametrize(
    ("host", "modes", "number"),
    [
        (gt, (func.grad, func.jacfwd), torch.tensor(0.5)),
        (gj, (jax.grad, jax.jacfwd), jnp.float32(0.5)),
    ],
)
def test_a_derivative_that_is_not_offered_raises(host, modes, number):
    for d in modes:
        for attempt, message in [
            (
                d(d(lambda a: host.special.gamma_p_da(a, 1.0))),
                "gamma_p_da has first derivatives.* in a, a. Take a difference",
            ),
            (d(d(lambda p: host.gev.entropy(p, 0.1))), "entropy in p, p. Its first .* gev.ppf"),
            (d(lambda xi: host.gev.entropy(0.5, xi)), "entropy has no derivative in xi"),
            (d(d(d(lambda xi: host.gev.ppf(0.5, xi)))), "a third .* of ppf in xi, xi, xi"),
        ]:
            with pytest.raises(NotImplementedError, match=message):
                jax.eval_shape(attempt, number) if host is gj else attempt(number)


def test_dtypes_follow_the_hosts_sums():
    single, double = torch.ones(2), torch.ones(2, dtype=torch.float64)
    for arguments, dtype in [
        ((1, 2.0), torch.float32),
        ((single.long(), single.bfloat16()), torch.float32),
        ((double[0], single), torch.float32),
        ((double[0], 2), torch.float64),
        ((single, double), torch.float64),
    ]:
        assert gt.special.gamma_p(*arguments).dtype == gt.gev.sf(*arguments).dtype == dtype
    assert gt.special.gamma_p(single[:0], 1).shape == gt.gev.ppf(single[:0], 1).shape == (0,)
    assert gt.gev.cdf(single.to("meta"), double[0]).is_meta
    with jax.enable_x64():
        for arguments, dtype in [((1, 2), "f8"), ((X, 2.0), "f4"), ((X.astype("f2"), 1), "f4")]:
            assert gj.special.gamma_p(*arguments).dtype == dtype


def test_bad_arguments():
    x = torch.ones(2)
    for call, error, message in [
        (lambda: gt.special.gamma_p(x), TypeError, r"gamma_p\(a, x\) takes 2 arguments"),
        (lambda: gt.special.gamma_p([1, 2], x), TypeError, "a must be a tensor"),
        (lambda: gt.gev.cdf(x, x * 1j), TypeError, "xi is complex"),
        (lambda: gt.gev.cdf(x, x.to("meta")), ValueError, r"are on \['cpu', 'meta'\]"),
        (lambda: gt.gev.cdf(x, torch.ones(3)), RuntimeError, "must match the size"),
        (lambda: gj.special.ei(1j), TypeError, "x is complex"),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("host", [gt, gj])
def test_names_and_signatures_are_numpys(host):
    for row in ROWS.values():
        module = getattr(host, row.module)
        function = getattr(module, row.name)
        assert row.name in module.__all__
        assert tuple(inspect.signature(function).parameters) == row.arguments
        assert pickle.loads(pickle.dumps(function)) is function
