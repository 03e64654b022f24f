"""The GEV of torch.distributions, against SciPy's."""

import math
import pickle

import numpy as np
import pytest
from scipy import stats

torch = pytest.importorskip("torch")

from torch.distributions import (  # noqa: E402
    Gumbel,
    TransformedDistribution,
    biject_to,
    transform_to,
)

from bench.accuracy import derivatives  # noqa: E402
from gevcore.integrations.torch import GEV  # noqa: E402

LOC, SCALE, XI = torch.tensor([[1, -2, 0.5], [2, 0.5, 1], [-0.4, 0, 0.3]], dtype=torch.float64)
OURS, SCIPY = GEV(LOC, SCALE, XI), stats.genextreme(-XI.numpy(), LOC.numpy(), SCALE.numpy())


def leaves():
    return [tensor.clone().requires_grad_() for tensor in (LOC, SCALE, XI)]


def test_agrees_with_scipy():
    x, p = torch.tensor([[-3, 0.3, 2, 9], [0, 0.1, 0.9, 1]], dtype=torch.float64)[..., None]
    for ours, theirs in [
        (OURS.log_prob(x), SCIPY.logpdf(x)),
        (OURS.cdf(x), SCIPY.cdf(x)),
        (OURS.icdf(p), SCIPY.ppf(p)),
        (OURS.mean, SCIPY.mean()),
        (OURS.variance, SCIPY.var()),
        (OURS.stddev, SCIPY.std()),
        (OURS.entropy(), SCIPY.entropy()),
        (OURS.support.check(x), SCIPY.logpdf(x) > -math.inf),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=1e-12)


def test_samples_follow_the_distribution_and_carry_gradients():
    torch.manual_seed(0)
    for column in SCIPY.cdf(OURS.sample([2000])).T:
        assert stats.kstest(column, "uniform").pvalue > 0.01

    def draw(*parameters):
        torch.manual_seed(0)
        return GEV(*parameters).rsample([4])

    assert torch.autograd.gradcheck(draw, leaves())


def test_frozen_parameters_are_kept_and_not_copied():
    parameters = [torch.nn.Parameter(tensor, requires_grad=False) for tensor in leaves()]
    distribution = GEV(*parameters)
    for parameter in parameters:
        parameter.requires_grad_()
    expected = torch.autograd.grad(GEV(*(fresh := leaves())).log_prob(LOC + 0.5).sum(), fresh)
    found = torch.autograd.grad(distribution.log_prob(LOC + 0.5).sum(), parameters)
    torch.testing.assert_close(found, expected, rtol=0, atol=0)


def test_a_uniform_draw_of_zero_gives_a_finite_sample(monkeypatch):
    monkeypatch.setattr(torch, "rand", torch.zeros)
    assert OURS.sample().isfinite().all()


def test_beyond_the_support_the_gradient_is_zero():
    parameters, x = leaves(), torch.tensor([9, -math.inf, -9])
    assert GEV(*parameters).log_prob(x).tolist() == [-math.inf] * 3
    for method in (GEV.log_prob, GEV.cdf):
        gradients = torch.autograd.grad(method(GEV(*parameters), x).sum(), parameters)
        assert not torch.stack(gradients).any()
    with pytest.raises(ValueError, match="within the support"):
        GEV(LOC, SCALE, XI, validate_args=True).expand([2, 3]).log_prob(x)


def test_shapes_arguments_and_pickling():
    wide = pickle.loads(pickle.dumps(OURS.expand([2, 3])))
    assert (wide.sample([5]).shape, OURS.batch_shape) == ((5, 2, 3), (3,))
    assert torch.distributions.Independent(wide, 1).log_prob(LOC).shape == (2,)
    assert GEV(0, 1, 0).log_prob(torch.tensor(0.0)) == -1
    with pytest.raises(ValueError, match="scale"):
        GEV(0.0, -1.0, 0.0, validate_args=True)


def test_an_integer_tensor_does_not_truncate_the_other_parameters():
    found = GEV(torch.tensor([10, 20]), 1.5, 0.25).log_prob(torch.tensor(21))
    np.testing.assert_allclose(found, stats.genextreme.logpdf(21, -0.25, [10, 20], 1.5), rtol=1e-5)


@pytest.mark.parametrize("registry", [biject_to, transform_to])
def test_the_registries_map_onto_the_support(registry, dtype):
    xi = np.array([-3, -1, -0.3, -1e-12, 0, 1e-12, 0.3, 3], dtype)
    distribution = GEV(0.7, 1.3, torch.tensor(xi))
    onto, u = registry(distribution.support), torch.linspace(-1.5, 2, 30)[:, None]
    x = onto(u := u.to(distribution.xi.dtype))
    assert x.shape == onto.forward_shape(u.shape)
    assert distribution.support.check(onto(15 * u)).all()
    tolerance = 512 * np.finfo(dtype).eps
    torch.testing.assert_close(onto.inv(x), u.expand_as(x), rtol=0, atol=tolerance)
    gumbel = TransformedDistribution(Gumbel(0 * distribution.xi, 1), onto)
    torch.testing.assert_close(gumbel.log_prob(x), distribution.log_prob(x), rtol=1e-4, atol=0)
    torch.testing.assert_close(gumbel.cdf(x), distribution.cdf(x), rtol=0, atol=tolerance)


def test_the_map_onto_the_support_is_smooth_through_a_shape_of_zero():
    def there(u, *parameters):
        return biject_to(GEV(*parameters).support)(u)

    def back(x, *parameters):
        return biject_to(GEV(*parameters).support).inv(x)

    u = torch.tensor([[-4], [0.0], [0.5], [4]], dtype=torch.float64)
    for function, first in [(there, u), (back, there(u, LOC, SCALE, XI))]:
        inputs = [first.clone().requires_grad_(), *leaves()]
        assert torch.autograd.gradcheck(function, inputs)
        assert torch.autograd.gradgradcheck(function, inputs)


def test_the_fused_log_prob_meets_the_contract(build, dtype):
    theta, xi = derivatives.tested_inputs("logpdf", dtype)
    inputs = [torch.tensor(x, requires_grad=True) for x in (theta, 0 * xi, 1 + 0 * xi, xi)]
    value = GEV(*inputs[1:]).log_prob(inputs[0])
    assert "Fused" in value.grad_fn.name()
    found = {
        "": value,
        **dict(zip("01", torch.autograd.grad(value.sum(), inputs[::3]), strict=True)),
    }
    for partial, results in found.items():
        for args, result in zip(np.c_[theta, xi].tolist(), results.tolist(), strict=True):
            point = derivatives.point("logpdf", partial, tuple(args), dtype)
            assert point.error(result, enough=2) <= point.limit.units, (point, result)


def test_the_fused_log_prob_agrees_with_the_general_one():
    x = torch.tensor([-9, -1.5, 0.3, 2, 9, math.inf, -math.inf, math.nan], dtype=torch.float64)

    def log_prob(*parameters):
        return GEV(*parameters).log_prob(x[:, None])

    def per_element(function):
        inputs = [tensor.expand(8, 3).clone().requires_grad_() for tensor in leaves()]
        value = function(*inputs)
        return value, *torch.autograd.grad(value, inputs, torch.full_like(value, 3))

    general = per_element(torch.func.functionalize(log_prob))
    assert "Fused" not in general[0].grad_fn.name()
    torch.testing.assert_close(per_element(log_prob), general, rtol=1e-14, atol=0, equal_nan=True)


def test_log_prob_has_second_derivatives_when_its_parameters_depend_on_each_other():
    def log_prob(x, loc, xi):
        return GEV(loc, loc.exp(), xi).log_prob(x)

    inputs = [tensor.clone().requires_grad_() for tensor in (LOC + 0.1, LOC, XI)]
    plain = torch.autograd.grad(log_prob(*inputs).sum(), inputs)
    again = torch.autograd.grad(log_prob(*inputs).sum(), inputs, create_graph=True)
    torch.testing.assert_close(plain, again, rtol=1e-13, atol=0)
    assert torch.autograd.gradcheck(log_prob, inputs, check_forward_ad=True)
    assert torch.autograd.gradgradcheck(log_prob, inputs)


@pytest.mark.parametrize("kind", ["inference tensors", "refilled buffers"])
def test_log_prob_does_not_hold_on_to_the_data_or_the_location(kind):
    def gradient(x, loc, refill):
        scale = torch.tensor(2.0, requires_grad=True)
        total = GEV(loc, scale, 0.1).log_prob(x).sum()
        if refill:
            x.add_(1), loc.add_(1)
        return torch.autograd.grad(total, scale)[0]

    with torch.inference_mode(kind == "inference tensors"):
        x, loc = torch.linspace(-1, 3, 9), torch.zeros(9)
    expected = gradient(torch.linspace(-1, 3, 9), torch.zeros(9), False)
    assert gradient(x, loc, kind == "refilled buffers") == expected
