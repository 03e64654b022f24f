"""Counts the instructions for each element, on a processor that is not at hand.

`.ci/arm64` runs this under qemu, with a plugin that does the counting.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import special as sp

import gevcore
from gevcore import gev, special
from gevcore.bench._inputs import Options, log_uniform, scores_and_labels
from gevcore.bench._peers import by_sklearn

SIZE = 1 << 16
Call = Callable[[], Any]


def jobs(dtype: str) -> Iterator[tuple[str, str, Call]]:
    """A title, whose code it is, and the call."""
    theta, y = scores_and_labels(SIZE, dtype)
    for method in ("loss_gradient", "gradient_hessian"):
        ours = getattr(gevcore.FenchelYoungLoss(0.25), method)
        yield f"`{method}`", "gevcore", partial(ours, theta, y)
        yield "", "scikit-learn logistic", by_sklearn.logistic(method, theta, y)
    yield "`cdf`", "gevcore", partial(gev.cdf, theta, 0.25)
    yield "`logpdf`", "gevcore", partial(gev.logpdf, theta, 0.25)
    x = log_uniform(Options(SIZE, dtype))
    yield "`gamma_upper(-0.25, x)`", "gevcore", partial(special.gamma_upper, -0.25, x)
    yield "`ei(-x)`", "gevcore", partial(special.ei, -x)
    yield "", "SciPy's `exp1`", partial(sp.exp1, x)
    near = np.random.default_rng(0).gamma(10, size=SIZE).astype(dtype)
    yield "`gamma_q(10, x)`", "gevcore", partial(special.gamma_q, 10, near)
    yield "", "SciPy's `gammaincc`", partial(sp.gammaincc, 10, near)


def main() -> None:
    counter = np.memmap(os.environ["INSTRUCTION_COUNTER"], np.uint64, "r")

    def per_element(call: Call) -> str:
        call()
        before = int(counter[0])
        call()
        return f"{(int(counter[0]) - before) / SIZE:.0f}"

    print("| call | by | float64 | float32 |\n|---|---|--:|--:|")
    for (title, name, double), (*_, single) in zip(jobs("float64"), jobs("float32"), strict=True):
        print(f"| {title} | {name} | {per_element(double)} | {per_element(single)} |")


if __name__ == "__main__":
    main()
