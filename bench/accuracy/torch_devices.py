"""Checks of labels, weights and layouts, for the PyTorch back ends that do not call the kernels."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from gevcore import FenchelYoungLoss
from gevcore.integrations.torch import fenchel_young_loss, log_loss


def _loss_and_gradient(
    theta: Tensor,
    y: Tensor,
    weight: Tensor | None = None,
    loss: Callable[..., Tensor] = fenchel_young_loss,
    xi: float | Tensor = 0.25,
) -> tuple[Tensor, Tensor]:
    theta = theta.detach().requires_grad_()
    value = loss(theta, y, xi, weight, "none")
    return value.detach().cpu(), torch.autograd.grad(value.sum(), theta)[0].cpu()


def _assert_like_core(theta: Tensor, y: Tensor, weight: Tensor | None = None) -> None:
    full = None if weight is None else weight.expand_as(theta).cpu()
    expected = FenchelYoungLoss(0.25).loss_gradient(theta.cpu(), y.cpu(), full)
    torch.testing.assert_close(
        _loss_and_gradient(theta, y, weight), [torch.as_tensor(part) for part in expected]
    )


def labels_of_any_type(device: str) -> None:
    theta = torch.linspace(-5, 5, 40, device=device)
    for dtype in (torch.bool, torch.uint8, torch.int64, torch.float16, torch.float64):
        _assert_like_core(theta, (torch.arange(40, device=device) % 3 == 0).to(dtype))


def float64_labels_keep_their_complement(device: str) -> None:
    theta = torch.tensor([1e9], device=device)
    y = torch.tensor([1 - 1e-9], dtype=torch.float64, device=device)
    value, gradient = _loss_and_gradient(theta, y)
    assert value.dtype == torch.float32
    assert math.isclose(gradient.item(), 1e-9, rel_tol=1e-6)


def any_layout_and_size(device: str) -> None:
    torch.manual_seed(0)
    theta, y = torch.randn(50, 90, device=device), torch.zeros(50, 90, device=device)
    # One soft label, so that the kernel's blocks take both of its branches.
    y[::2], y[40, 80] = 1, 0.3
    _assert_like_core(theta.T, y.T.contiguous(), torch.rand(50, device=device))
    _assert_like_core(theta[::2, 1::3], y[::2, 1::3])
    _assert_like_core(theta[40, 80], y[40, 80])
    _assert_like_core(theta[:0], y[:0])


def bad_labels_and_weights_give_nan(device: str) -> None:
    y = torch.tensor([1, -1, 2, math.nan, 1, 1, 1, 0], device=device)
    weight = torch.tensor([1, 1, 0, 1, -1, math.inf, math.nan, 2], device=device)
    for result in _loss_and_gradient(torch.zeros_like(y), y, weight):
        assert result.isnan().tolist() == [False, *[True] * 6, False]
    for result in _loss_and_gradient(torch.zeros_like(y[:3]), y[:3].long()):
        assert result.isnan().tolist() == [False, True, True]


def no_weight_hides_an_infinite_loss(device: str) -> None:
    theta = torch.tensor([-9, -9, math.nan], device=device)
    weight = torch.tensor([1.0, 0, 0], device=device)
    value, gradient = _loss_and_gradient(theta, torch.ones_like(theta), weight, log_loss)
    assert value.tolist() == [math.inf, 0, 0]
    assert gradient.tolist() == [-math.inf, 0, 0]


def a_shape_for_each_label(device: str) -> None:
    """Every branch on the shape, side by side, with soft labels and weights."""
    torch.manual_seed(0)
    shapes = torch.tensor([-2, -1, -0.3, -1e-40, 0, 1e-9, 0.4, 0.95], dtype=torch.float64)
    theta, weight = torch.randn(2, 3, 9, 8, dtype=torch.float64, device=device)
    y = torch.rand_like(theta).mul(3).sub(1).clip(0, 1)
    for loss in (fenchel_young_loss, log_loss):
        together = _loss_and_gradient(theta, y, weight.abs(), loss, shapes)
        for k, xi in enumerate(shapes.tolist()):
            alone = _loss_and_gradient(theta[..., k], y[..., k], weight[..., k].abs(), loss, xi)
            torch.testing.assert_close([x[..., k] for x in together], alone, rtol=1e-12, atol=1e-14)


CHECKS = [
    a_shape_for_each_label,
    labels_of_any_type,
    float64_labels_keep_their_complement,
    any_layout_and_size,
    bad_labels_and_weights_give_nan,
    no_weight_hides_an_infinite_loss,
]
