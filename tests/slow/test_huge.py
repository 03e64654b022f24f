"""Arrays of over 2^31 elements. This file needs 11 GB of memory, so it runs only when named."""

import numpy as np
import pytest

from gevcore import FenchelYoungLoss, gev

N = 2**31 + 1000


def test_more_than_two_billion_elements():
    loss, theta, y = FenchelYoungLoss(0.25), np.zeros(N, np.float32), np.zeros(N, np.uint8)
    theta[-1], y[-1] = 2, 2
    with pytest.raises(ValueError, match=rf"y\[{N - 1}\] is 2"):
        loss.loss(theta, y, out=theta)
    y[-1] = 1
    usual, last = map(float, loss.loss(theta[-2:], y[-2:]))
    mean = loss.mean_loss(theta, y, n_threads=2)
    assert mean == pytest.approx((usual * (N - 1) + last) / N, rel=1e-15, abs=0)
    loss.loss(theta, y, out=theta)
    assert (theta[:-1].min(), theta[:-1].max(), theta[-1]) == (usual, usual, last)
    expected = gev.cdf(theta[-2:], 0.25)
    gev.cdf(theta, 0.25, out=theta)
    assert (theta[:-1].min(), theta[:-1].max(), theta[-1]) == (expected[0], *expected)
