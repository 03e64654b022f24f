"""What `bench.compare` times. A row is a title and its jobs, which are `worker`'s arguments."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from gevcore._catalogue import FUNCTIONS, LOSSES

Job = dict[str, Any]
Row = tuple[str, list[Job]]

N, TAILS, SCALARS = 1 << 18, 1 << 14, 1 << 13
SIZES = [1 << power for power in range(15, 21)]
DTYPES = ("float64", "float32")
USUAL, RARE, HARD, UNIFORM = "N(-0.5, 1.5²)", "N(-2, 1)", "10% positive", "U(0, 1)"
POSITIVE = "0.001 to 50"

SPECIAL = {
    "gamma_upper": [-0.25, POSITIVE],
    "log_gamma_upper": [-0.25, POSITIVE],
    "expint": [1.25, POSITIVE],
    "expint_scaled": [1.25, POSITIVE],
    "ei": ["-50 to -0.001"],
    "li": [UNIFORM],
}
# The functions of the first release, which any other checkout has too.
GEV = {
    row.name: [USUAL, RARE] if row.arguments[0] == "theta" else [UNIFORM]
    for row in FUNCTIONS
    if row.module == "gev" and row.since == 1
}


def _call(name: str, args: Sequence[Any]) -> str:
    return f"`{name}`({', '.join(map(str, args))})"


def _ufunc(name: str, args: list[Any], dtype: str = "float64", n: int = N) -> Job:
    return {"job": "ufunc", "n": n, "name": name, "args": args, "dtype": dtype}


def _loss(name: str, xi: float, method: str, args: list[str], dtype: str, n: int = N) -> Job:
    return _ufunc(name, args, dtype, n) | {"job": "loss", "xi": xi, "method": method}


def _losses(shapes: Sequence[float]) -> Iterator[Row]:
    def row(name: str, method: str, args: list[str], dtype: str, note: str = "", n: int = N) -> Row:
        title = f"`{name}.{method}`, {args[0]}, {dtype}{note}"
        return title, [_loss(name, xi, method, args, dtype, n) for xi in shapes]

    names = [loss.class_name for loss in LOSSES if loss.since == 1]
    methods = ("loss_gradient", "gradient_hessian")
    for dtype, name, method, scores in product(DTYPES, names, methods, (USUAL, RARE)):
        yield row(name, method, [scores, HARD], dtype)
    for dtype, name, method in product(DTYPES, names, methods):
        yield row(name, method, [USUAL, UNIFORM], dtype, ", soft labels")
    yield row(names[0], methods[0], [USUAL, HARD, UNIFORM], "float64", ", weights")
    yield row(names[0], methods[0], [USUAL, HARD], "float64", ", n = 256", 256)
    yield row(names[0], methods[0], [USUAL, HARD], "float64", ", n = 1", 1)
    yield row(names[0], "mean_loss", [USUAL, HARD], "float64")


def _tails() -> Iterator[Row]:
    """The gamma family where statistics uses it. A row has a job for each of its orders."""
    kinds = {"whole and half": (1, 2.5, 10), "other": (0.3, 1.3, 3.7, 12.2, 35.3, 200.5)}
    kinds["varying"] = ("1 + Poisson(3)", "½ to 5", "U(0.5, 20)")
    names = "gamma_q", "gamma_p", "log_gamma_q", "log_gamma_p", "gamma_upper", "gamma_p_inverse"
    for dtype, name, (kind, orders) in product(DTYPES, (*names, "gamma_p_da"), kinds.items()):
        jobs = []
        for a in orders:
            x = UNIFORM if "inverse" in name else 3.0 if "Poisson" in str(a) else f"Gamma of {a}"
            jobs.append(_ufunc(name, [a, x], dtype, TAILS))
        yield f"`{name}`, {kind} orders ({'; '.join(map(str, orders))}), {dtype}", jobs


def timed(shapes: Sequence[float]) -> Iterator[Row]:
    """The rows that share one process for each checkout. A row may have a job for each shape."""
    yield from _losses(shapes)
    yield from _tails()
    others = [("gamma_upper", [a, POSITIVE]) for a in (1.5, -7.3, 10.0, "U(-20, 1)")]
    for name, args in (*SPECIAL.items(), *others):
        yield f"{_call(name, args)}, float64", [_ufunc(name, args)]
    for dtype, (name, inputs) in product(DTYPES, GEV.items()):
        for first in inputs:
            jobs = [_ufunc(name, [first, xi], dtype) for xi in shapes]
            yield f"`gev.{name}`, {first}, {dtype}", jobs
    scalars = SPECIAL | {name: [inputs[0], 0.25] for name, inputs in GEV.items()}
    scalars["loss"] = [USUAL, HARD]
    in_numba = ("gamma_upper", "li", "cdf", "logpdf", "ppf", "loss")
    for caller, names in (("Cython", scalars), ("Numba", in_numba)):
        for name in names:
            job = {"job": f"from_{caller.lower()}", "n": SCALARS, "name": name}
            yield f"scalar {_call(name, scalars[name])}, {caller}", [job | {"args": scalars[name]}]


def allocating() -> Iterator[Row]:
    """The rows that time allocation. Each has a job for each of SIZES, in a fresh process."""
    for dtype in DTYPES:
        jobs = [
            _loss("FenchelYoungLoss", 0.25, "loss_gradient", [USUAL, HARD], dtype, n) for n in SIZES
        ]
        yield f"allocating `loss_gradient`, {dtype}", jobs
    yield "allocating `gev.cdf`, float64", [_ufunc("cdf", [USUAL, 0.25], n=n) for n in SIZES]
