"""PyTorch's losses with a shape and a pos_weight for each label."""

import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch")

import pos_weight  # noqa: E402
from torch import func  # noqa: E402

from gevcore.integrations import torch as gt  # noqa: E402
from gevcore.integrations.torch import _devices  # noqa: E402

STORED = Path(__file__).parents[1] / "stored"
assert_near = partial(torch.testing.assert_close, rtol=1e-12, atol=1e-14)


def sample(*shape, dtype=torch.float64):
    """Scores, labels of which a third are soft, and shapes for the last axis."""
    torch.manual_seed(0)
    y = torch.rand(shape, dtype=dtype).mul(3).sub(1).clip(0, 1)
    return torch.randn(shape, dtype=dtype), y, torch.linspace(-0.25, 0.2, shape[-1]).double()


def three_orders(loss, theta, *arguments):
    theta = theta.clone().requires_grad_()
    results = [loss(theta, *arguments, reduction="none")]
    for _ in range(2):
        results += torch.autograd.grad(results[-1].sum(), theta, create_graph=True)
    return torch.stack(results).detach()


# The sizes leave a margin at each edge of a tile, and of a square within it.
@pytest.mark.parametrize("shape", [(1, 2), (3, 5), (259, 35), (2, 6, 16)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize("labels", [torch.bool, torch.int16, torch.int64, None])
def test_each_column_has_the_bits_of_its_own_loss(shape, dtype, labels):
    theta, y, xi = sample(*shape, dtype=dtype)
    y, weight = y.to(labels), None if labels is torch.bool else (4 * y).to(labels)
    together = three_orders(gt.fenchel_young_loss, theta, y, xi, weight)
    for k in range(shape[-1]):
        column = theta[..., k], y[..., k], xi[k].item(), None if weight is None else weight[..., k]
        assert torch.equal(together[..., k], three_orders(gt.fenchel_young_loss, *column))


def test_threads_do_not_change_the_result(monkeypatch):
    theta, y, xi = sample(3000, 100)
    results = []
    for threads in (1, 2):
        monkeypatch.setattr(torch, "get_num_threads", lambda threads=threads: threads)
        results.append(gt.log_loss(theta, y, xi, reduction="none"))
    assert torch.equal(*results)
    with pytest.raises(ValueError, match=r"y\[2999, 7\] is 2"):
        gt.log_loss(theta, y.index_put((torch.tensor(-1), torch.tensor(7)), y.new_tensor(2)), xi)


def test_shapes_in_any_container_and_along_any_axis():
    theta, y, xi = sample(4, 5, 3)
    expected = gt.canonical_loss(theta, y, xi, reduction="none")
    for shapes in (xi.tolist(), xi.numpy(), xi.view(1, 1, 3), xi.expand(4, 1, 3)):
        assert torch.equal(gt.CanonicalLoss(shapes, reduction="none")(theta, y), expected)
    channels = theta.movedim(2, 1), y.movedim(2, 1), xi[:, None]
    assert torch.equal(gt.canonical_loss(*channels, reduction="none"), expected.movedim(2, 1))
    assert gt.log_loss(theta, y, xi[0]) == gt.log_loss(theta, y, xi[0].item())
    assert gt.log_loss(theta[..., :0], y[..., :0], xi[:0], reduction="sum") == 0
    assert gt.log_loss(theta[:0], y[:0], xi, reduction="sum") == 0
    assert torch.equal(gt.cdf(theta, xi), gt.gev.cdf(theta, xi))


def test_a_changed_shape_is_seen_but_a_module_keeps_its_own():
    theta, y, xi = sample(4, 3)
    module, before = gt.LogLoss(xi).half(), gt.log_loss(theta, y, xi)
    assert gt.log_loss(theta, y, xi.mul_(0.5)) != before
    assert module(theta, y) == before


def test_vmap_over_shapes_and_compile():
    theta, y, xi = sample(4, 3)
    module = gt.FenchelYoungLoss(xi, pos_weight=torch.tensor([1.0, 2, 3]))
    losses = func.vmap(lambda xi: gt.fenchel_young_loss(theta, y, xi))(xi)
    expected = [gt.fenchel_young_loss(theta, y, shape) for shape in xi.tolist()]
    assert_near(losses, torch.stack(expected))
    compiled = torch.compile(module, fullgraph=True, backend="aot_eager")
    [gradient] = torch.autograd.grad(compiled(theta.requires_grad_(), y), theta)
    assert_near(gradient, func.grad(module)(theta, y))


def test_only_the_log_loss_has_derivatives_in_xi():
    theta, y, xi = sample(2, 3)
    inputs = theta.requires_grad_(), xi.requires_grad_()

    def loss(theta, xi):
        return gt.log_loss(theta, y, xi, 1 + y)

    assert torch.autograd.gradcheck(loss, inputs, check_forward_ad=True)
    assert torch.autograd.gradgradcheck(loss, inputs)
    for other in (gt.fenchel_young_loss, gt.canonical_loss):
        with pytest.raises(TypeError, match="do not compare shapes"):
            other(theta, y, xi)
        with pytest.raises(TypeError, match="do not compare shapes"):
            func.jacfwd(other, argnums=2)(theta.detach(), y, xi.detach())


def test_pos_weight_multiplies_the_positive_term_as_in_bce():
    theta, y, xi = sample(9, 3)
    factor, weight = torch.tensor([0, 1, 7.5]), torch.rand(9, 1)

    def weighted(theta, loss, reduction):
        return loss(theta, y, xi, weight, reduction, factor)

    for loss, orders in ((gt.log_loss, slice(3)), (gt.fenchel_young_loss, slice(1, 3))):
        negative, positive = (three_orders(loss, theta, 0 * y + end, xi, weight) for end in (0, 1))
        expected = factor * y * positive + (1 - y) * negative
        assert_near(three_orders(weighted, theta, loss)[orders], expected[orders])
    hard = y > 0.5
    assert_near(
        gt.FenchelYoungLoss(xi, pos_weight=factor)(theta, hard),
        gt.fenchel_young_loss(theta, hard, xi, torch.where(hard, factor, 1)),
    )


def test_a_huge_pos_weight_keeps_the_negative_term():
    theta = torch.tensor([20.0], requires_grad=True)
    weights = torch.tensor(1e7)
    gt.fenchel_young_loss(theta, torch.tensor([0.9]), 0, pos_weight=weights).backward()
    assert theta.grad.item() == pytest.approx(0.1 - 9e6 * np.exp(-20), rel=1e-6, abs=0)


@pytest.mark.parametrize("back_end", ["by_core", "by_array_form"])
@pos_weight.every_loss_and_dtype
def test_tiny_and_huge_pos_weights_against_mpmath(kind, dtype, back_end, monkeypatch):
    monkeypatch.setattr(_devices, "back_end", lambda device: getattr(_devices, back_end))
    for one_shape in (True, False):
        pos_weight.check(kind, dtype, pos_weight.by_torch(kind, dtype, one_shape))


def test_pos_weight_with_any_layout_and_a_weight(monkeypatch):
    """A hard label's result must not depend on whether another label is soft."""
    theta, y, xi = sample(4, 5, 3)
    weight, factor = torch.rand(5, 1).double(), torch.tensor([0, 1, 7.5])
    loss = partial(gt.fenchel_young_loss, reduction="none")
    mixed, hard = loss(theta, y, xi, weight, pos_weight=factor), y.frac() == 0
    assert_near(mixed, weight * loss(theta, y, xi, pos_weight=factor))
    assert torch.equal(mixed[hard], loss(theta, y.round(), xi, weight, pos_weight=factor)[hard])
    turned = theta.mT, y.mT, xi[:, None], weight.T
    assert torch.equal(loss(*turned, pos_weight=factor[:, None]), mixed.mT)
    soft = theta[0, 0, 0], y.new_tensor(0.3), 0.25
    assert_near(loss(*soft, pos_weight=factor[1]), loss(*soft))
    assert_near(loss(theta.float(), y, xi, weight, pos_weight=factor), mixed.float(), atol=1e-5)
    with pytest.raises(ValueError, match="weights must be finite"):
        loss(theta, torch.ones_like(y), xi, -weight, pos_weight=torch.zeros(3))
    monkeypatch.setattr(_devices, "back_end", lambda device: _devices.by_array_form)
    assert_near(loss(theta, y, xi, weight, pos_weight=factor), mixed)
    bad = loss(theta[0, 0], torch.zeros(3), 0, pos_weight=torch.tensor([-1, np.inf, np.nan]))
    assert bad.isnan().all()


def test_pos_weight_under_transforms():
    theta, y, xi = sample(2, 3)
    factors = torch.tensor([[0, 1, 7.5], [2, 2, 2]]).double()

    def loss(theta, xi, factor=factors[0]):
        return gt.log_loss(theta, y, xi, 1 + y, pos_weight=factor)

    expected = torch.stack([loss(theta, xi, factor) for factor in factors])
    assert_near(func.vmap(partial(loss, theta, xi))(factors), expected)
    module = gt.FenchelYoungLoss(0.25, pos_weight=factors[0])
    assert_near(torch.export.export(module, (theta, y)).module()(theta, y), module(theta, y))
    inputs = theta.requires_grad_(), xi.requires_grad_()
    assert torch.autograd.gradcheck(loss, inputs, check_forward_ad=True)
    assert torch.autograd.gradgradcheck(partial(loss, xi=0.125), theta)
    with pytest.raises(ValueError, match="or pos_weight"):
        func.jvp(partial(loss, theta, xi), (factors,), (factors,))


def frozen(values):
    return torch.nn.Parameter(values.clone(), requires_grad=False)


def test_a_frozen_shape_can_be_unfrozen():
    theta, y, xi = sample(4, 3)
    module = gt.LogLoss(shapes := frozen(xi))
    assert not module(theta, y).requires_grad
    module.requires_grad_()(theta, y).backward()
    assert_near(shapes.grad, func.grad(gt.log_loss, argnums=2)(theta, y, xi))
    assert not module.requires_grad_(False)(theta, y).requires_grad
    with torch.no_grad():
        module = gt.LogLoss(shapes := xi.half().requires_grad_())
    assert module.xi is shapes


def test_state_dicts_pass_between_frozen_and_trainable_modules():
    theta, y, xi = sample(4, 3)
    for source, target in ((frozen, torch.nn.Parameter), (torch.nn.Parameter, frozen)):
        module = pickle.loads(pickle.dumps(gt.LogLoss(target(0 * xi))))
        module.load_state_dict(gt.LogLoss(source(xi)).state_dict())
        assert module(theta, y) == gt.log_loss(theta, y, xi)
    with pytest.raises(RuntimeError, match=r'Missing key.*"xi"'):
        gt.LogLoss(torch.nn.Parameter(xi)).load_state_dict({})


@pytest.mark.parametrize("name", ["xi", "weight", "pos_weight"])
def test_unfreezing_what_has_no_derivative_is_an_error(name):
    theta, y, xi = sample(4, 3)
    module = gt.FenchelYoungLoss(**{"xi": 0.25, name: (parameter := frozen(xi.abs()))})
    assert list(module.state_dict()) == [name]
    assert module(theta, y) > 0
    parameter.requires_grad_()
    with pytest.raises((TypeError, ValueError), match=f"no derivative in (weight or )?{name}"):
        module(theta, y)


def test_what_the_second_release_stored_with_a_frozen_shape_loads():
    """The file has the module below in a ModuleList, its state_dict, and its loss at `sample`."""
    theta, y, xi = sample(4, 3)
    old, state, value = torch.load(STORED / "frozen-LogLoss-0.2.0.pt", weights_only=False)
    new = torch.nn.ModuleList([gt.LogLoss(frozen(xi), pos_weight=torch.ones(3))])
    new = pickle.loads(pickle.dumps(new))
    for modules in (old, new):
        modules.load_state_dict(state)
        assert_near(modules[0](theta, y), value)


@pytest.mark.skipif(torch.__version__ < "2.13", reason="PyTorch 2.13 wrote the file")
def test_a_program_exported_by_the_second_release_runs():
    """It is FenchelYoungLoss(0.25) with a pos_weight of (1, 2, 3)."""
    theta, y, _ = sample(4, 3)
    program = torch.export.load(STORED / "program-0.2.0.pt2").module()
    module = gt.FenchelYoungLoss(0.25, pos_weight=torch.tensor([1.0, 2, 3]))
    program(theta.requires_grad_(), y).backward()
    assert_near(theta.grad, func.grad(module)(theta, y))


def test_initial_bias_takes_arrays():
    rates, xi = torch.tensor([0.01, 0.1, 0.5]), [-0.5, 0, 0.5]
    bias = gt.initial_bias(rates, xi)
    assert bias.dtype == torch.float32
    torch.testing.assert_close(gt.cdf(bias, xi), rates, rtol=1e-5, atol=0)
    assert gt.initial_bias(rates.double(), 0.25).dtype == torch.float64
    assert gt.initial_bias(0.1, np.array(xi))[1] == pytest.approx(bias[1].item(), rel=1e-6, abs=0)
    assert type(gt.initial_bias(rates[:1], 0.25)) is float


def test_a_list_of_shapes_may_change_between_compiled_calls():
    def loss(shapes):
        return gt.log_loss(torch.ones(2), torch.ones(2), shapes)

    compiled = torch.compile(loss, fullgraph=True, backend="aot_eager")
    for xi in (0.125, 0.25, 0.5):
        expected = ((1 + xi) ** (-1 / xi) + np.exp(-1)) / 2
        assert compiled([xi, 0.0]).item() == pytest.approx(expected, rel=1e-6, abs=0)
