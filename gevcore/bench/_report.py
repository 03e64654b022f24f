"""The benchmark's table, and the notes under it."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any

HEADER = (
    f"{'kernel':18}{'setting':16}{'contender':22}{'code':7}{'ns/element':>10} {'(min-max)':20}"
    f"{'time ratio':>10}{'worst eps':>10}{'in units':>10}"
)
LEGEND = """
"time ratio" is the row's time divided by gevcore's, so below 1 the row is faster.
"gevcore" writes into `out`, as do the peers that can. "allocating" is the call without `out`.
gevcore's losses and functions are vector code. "code" says what a peer is: "scalar" takes one
element at a time, "vector" uses vector instructions, and "mixed" chains NumPy operations of both
kinds. Only the losses of gevcore and scikit-learn follow --threads; the rest use one thread.
Scores are from N(-0.5, 1.5^2), or from N(-2, 1) where "rare". For gamma_q and logpdf, values are
drawn from the distribution itself. "df" is degrees of freedom, and "n=4" is 4 elements a call.
"worst eps" is the largest relative error, in machine epsilons. "in units" is in the units of the
accuracy contract, which for the losses, cdf and logpdf are eps (1 + the condition number).

The peers that need a compiler are not shown: Boost.Math, GSL, torch.compile, and C loops over
glibc's vector exp and log1p, which can be faster than gevcore. In a clone,
`python -m bench.peers` times them."""

# For each library that the benchmark can use: its usual name, and the extra that installs it.
EXTRAS = {
    "sklearn": ("scikit-learn", "bench"),
    "scipy": ("SciPy", "bench"),
    "jax": ("JAX", "jax"),
    "torch": ("PyTorch", "torch"),
    "mpmath": ("mpmath, which measures the errors,", "bench"),
}


def line(row: dict[str, Any]) -> str:
    spread = f"({row['min_ns']:.2f}-{row['max_ns']:.2f})"
    errors = row["worst_error_eps"], row["worst_error_units"]
    return (
        f"{row['kernel']:18}{row['setting']:16}{row['contender']:22}{row['code'] or '':7}"
        f"{row['median_ns']:10.2f} {spread:20}{row['ratio']:10.2f}"
    ) + "".join(f"{error:10.3g}" for error in errors if error is not None)


def left_out(libraries: Iterable[str]) -> Iterator[str]:
    """A line for each library that the run would have used, had it been installed."""
    for library in (*libraries, "mpmath"):
        if find_spec(library) is None:
            name, extra = EXTRAS[library]
            yield f"{name} is skipped, as it is not installed. gevcore's `{extra}` extra has it."
