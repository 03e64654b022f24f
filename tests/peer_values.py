"""Checks that a peer (another library's function in the benchmark) computes what it claims to."""

import mpmath as mp
import numpy as np

# The error allowed, in eps. A peer need not be accurate, but a wrong function would be far worse.
LIMIT = 300
COPIES = 7
THETA = np.array([-1.9, -0.6, 0.0, 0.3, 1.7, 3.5])
SCORES = np.array([-30, -2.5, 0.0, 0.3, 4.0, 21.0]), np.array([0, 1, 1, 0.3, 1, 0])
X = np.array([0.01, 0.4, 1.1, 2.0, 5.5, 9.0])
ORDERS = np.array([0.5, 1, 2.5, 3, 4.5, 10])


def sigmoid(theta):
    return 1 / (1 + mp.exp(-theta))


def t(theta, xi):
    return (1 + xi * theta) ** (-1 / xi) if xi else mp.exp(-theta)


def fenchel_young(theta, xi, y):
    mean = (mp.gamma(1 - xi) - 1) / xi if xi else mp.euler
    return mp.gammainc(-xi, t(theta, xi)) + y * (mean - theta), mp.exp(-t(theta, xi)) - y


SHAPES = [(THETA, xi) for xi in (-0.25, 0.0, 0.25)]
# For each job: its outputs in mpmath, and the arguments to try.
JOBS = {
    "logistic_loss_gradient": (
        lambda theta, y: (mp.log1p(mp.exp(theta)) - y * theta, sigmoid(theta) - y),
        [SCORES],
    ),
    "logistic_gradient_hessian": (
        lambda theta, y: (sigmoid(theta) - y, sigmoid(theta) * sigmoid(-theta)),
        [SCORES],
    ),
    "fenchel_young_loss_gradient": (fenchel_young, [(*s, np.arange(6) % 2) for s in SHAPES]),
    "gamma_q": (
        lambda a, x: [mp.gammainc(a, x, regularized=True)],
        [(0.5, X), (2.0, X), (ORDERS, 3.0)],
    ),
    "gamma_upper": (lambda a, x: [mp.gammainc(a, x)], [(2.5, X), (-0.25, X), (-ORDERS, X)]),
    "li": (lambda x: [mp.li(x)], [(X / 10,)]),
    "ei": (lambda x: [mp.ei(x)], [(-X,)]),
    "cdf": (lambda theta, xi: [mp.exp(-t(theta, xi))], SHAPES),
    "logpdf": (lambda theta, xi: [(1 + xi) * mp.log(t(theta, xi)) - t(theta, xi)], SHAPES),
}


def check(peer, dtype):
    reference, trials = JOBS[peer.job]
    trials = [[arg.astype(dtype) if np.ndim(arg) else arg for arg in args] for args in trials]
    accepted = [args for args in trials if peer.accepts(*args)]
    assert accepted, peer
    for args in accepted:
        # Enough copies that a vector loop runs, and not only its scalar remainder.
        call = peer.prepare(*(np.tile(arg, COPIES) if np.ndim(arg) else arg for arg in args))
        # Check the second call's result, which is wrong if the first call overwrote its inputs.
        call()
        result = call()
        outputs = np.array([np.asarray(x) for x in (result if type(result) is tuple else [result])])
        with mp.workdps(30):
            exact = [reference(*(mp.mpf(float(x)) for x in row)) for row in np.broadcast(*args)]
        # genextreme returns float64 for any input.
        assert outputs.dtype == dtype or peer.name == "SciPy genextreme", peer
        limit = LIMIT * np.finfo(dtype).eps
        np.testing.assert_allclose(
            outputs.T, np.array(exact * COPIES, float), limit, limit, err_msg=str(peer)
        )
