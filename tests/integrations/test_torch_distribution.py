"""The GEV of torch.distributions, against SciPy's."""

import math
import pickle

import numpy as np
import pytest
from scipy import stats

torch = pytest.importorskip("torch")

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


def test_the_mean_is_named_where_it_has_no_derivative():
    mean = GEV(*leaves()).mean.sum()
    with pytest.raises(NotImplementedError, match=r"^GEV\.mean cannot be differentiated in xi"):
        mean.backward()
