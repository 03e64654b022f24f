"""scikit-learn's peers: the Cython loops behind its logistic regression and its boosting."""

from functools import partial

import numpy as np

from gevcore._inputs import Array
from gevcore.bench._peers.peer import Call, Peer


def logistic(method: str, theta: Array, y: Array, threads: int = 1) -> Call:
    from sklearn._loss.loss import HalfBinomialLoss

    outputs = {f"{name}_out": np.empty_like(theta) for name in method.split("_")}
    return partial(getattr(HalfBinomialLoss(), method), y, theta, n_threads=threads, **outputs)


def average_precisions(y: Array, scores: Array) -> Call:
    from sklearn.metrics import average_precision_score

    return lambda: list(map(average_precision_score, y, scores))


PEERS = [
    *(
        Peer(
            f"logistic_{method}",
            "scikit-learn logistic",
            "scalar",
            partial(logistic, method),
            threaded=True,
        )
        for method in ("loss_gradient", "gradient_hessian")
    ),
    Peer("map_task_loss", "scikit-learn loop", "mixed", average_precisions),
]
