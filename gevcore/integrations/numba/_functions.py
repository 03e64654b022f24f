"""Numba overloads of the catalogue's functions and `gev.support`, for scalars and arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import TypingError, extending, types

import gevcore
from gevcore._catalogue import FUNCTIONS, SUPPORT, Function
from gevcore.gev._support import ends
from gevcore.integrations.numba import _arrays, _calls
from gevcore.integrations.numba._calls import REAL, element, is_absent
from gevcore.integrations.numba._compat import (
    as_dtype,
    from_dtype,
    infer_global,
    make_overload_template,
)
from gevcore.integrations.numba._errors import is_caller_parallel, refuse, set_to_nan


def _define(name: str, inputs: list[str], body: list[str], **names: Any) -> Callable[..., Any]:
    """Build a function of the inputs and `out` from source, as Numba needs each argument named."""
    scope = {**vars(_arrays), **names, "__name__": __name__}
    scope |= {"refuse": refuse, "set_to_nan": set_to_nan}
    exec("\n    ".join([f"def {name}({', '.join(inputs)}, out=None):", *body]), scope)
    function: Callable[..., Any] = scope[name]
    return function


def _tuple(items: list[str]) -> str:
    return f"({', '.join(items)},)"


def _checked_outputs(row: Function, out: Any) -> dict[str, Any]:
    """The type of each array in `out`, keyed by its source expression, such as "out[0]"."""
    if isinstance(out, types.BaseTuple):
        outputs = {f"out[{k}]": array for k, array in enumerate(out)}
    else:
        outputs = {"out": out}
    if len(outputs) != len(row.outputs) or not all(
        isinstance(array, types.Array) and isinstance(array.dtype, types.Float) and array.mutable
        for array in outputs.values()
    ):
        raise TypingError(
            f"out must hold {len(row.outputs)} writable float array(s) for {row.name}, got {out}"
        )
    return outputs


def _array_body(
    row: Function, inputs: dict[str, Any], out: Any, real: Any, parallel: bool
) -> list[str]:
    """The source lines of an overload that has an array among its arguments."""
    given = {} if is_absent(out) else _checked_outputs(row, out)
    arrays = {name: kind for name, kind in (inputs | given).items() if element(kind) is not kind}
    ndim = max(kind.ndim for kind in arrays.values())
    if any(kind.ndim != ndim for kind in given.values()):
        raise TypingError(f"out must have {ndim} dimension(s), as the arguments do, got {out}")
    results = list(given) or ["np.empty(shape, real)"] * len(row.outputs)

    def require(condition: str, message: str) -> list[str]:
        nans = ", ".join(f"set_to_nan({result})" for result in results)
        lines = [f"if not {condition}:", f"    refuse({message!r}, {parallel})"]
        return [*lines, f"    return {nans}"] if parallel else lines

    body = ["shape = ()", "valid = True"]
    for name in arrays:
        body += [f"shape, agree = broadcast(shape, {name}.shape)", "valid &= agree"]
    body += require("valid", "the arguments' shapes cannot be broadcast together")
    for name in given:
        message = "out must have the shape that the arguments broadcast to"
        body += require(f"{name}.shape == shape", message)
    # The C function writes straight into `out` if its type and layout allow, or else into a copy.
    direct = given and all(kind == types.Array(real, ndim, "C") for kind in given.values())
    targets = list(given) if direct else ["np.empty(shape, real)"] * len(row.outputs)
    owned = [f"owned[{k}]" for k in range(len(targets))]
    # Borrowing is safe: the caller owns the arguments, and `owned` is used again after the call.
    body += [
        f"owned = {_tuple(targets)}",
        f"outputs = {_tuple([f'borrowed({name})' for name in owned])}",
        f"call({_tuple([f'operand(borrowed({name}), outputs)' for name in inputs])}, outputs)",
    ]
    if given and not direct:
        body += [f"copy_into({name}, {source})" for name, source in zip(given, owned, strict=True)]
        return [*body, f"return {', '.join(given)}"]
    return [*body, f"return {', '.join(owned)}"]


def _register(row: Function, ufunc: np.ufunc) -> None:
    names = [f"x{k + 1}" for k in range(ufunc.nin)] if ufunc.nin > 1 else ["x"]

    def implement(args: tuple[Any, ...], out: Any) -> Any:
        if not all(isinstance(element(arg), REAL) for arg in args):
            raise TypingError(f"{row.name} takes real numbers and arrays of them, got {args}")
        # The ufunc chooses the type as in NumPy, but Numba types a Python float as float64.
        dtypes = (*(as_dtype(element(arg)) for arg in args), *[None] * ufunc.nout)
        real = from_dtype(ufunc.resolve_dtypes(dtypes)[-1])
        suffix, inputs = "_f32" * (real == types.float32), dict(zip(names, args, strict=True))
        parallel = is_caller_parallel()
        if is_absent(out) and not any(getattr(arg, "ndim", 0) for arg in args):
            call = _calls.scalar_entry(row.symbol + suffix, ufunc.nout)
            values = [f"real({x}{'[()]' * hasattr(arg, 'ndim')})" for x, arg in inputs.items()]
            body = [f"return call({_tuple(values)})"]
        else:
            call = _calls.array_entry(f"{row.symbol}_array{suffix}")
            body = _array_body(row, inputs, out, real, parallel)
        return _define(row.symbol + "_parallel" * parallel, names, body, call=call, real=real)

    # With `overload(ufunc)`, Numba would rewrite a call on arrays as a slower loop of scalar calls.
    # It does that to every template whose key is a ufunc, so this key is a plain function.
    typer = _define(
        row.symbol, names, [f"return implement({_tuple(names)}, out)"], implement=implement
    )
    template = make_overload_template(typer, typer, {}, strict=False, inline="never")
    infer_global(ufunc, types.Function(template))


for _row in FUNCTIONS:
    _register(_row, getattr(getattr(gevcore, _row.module), _row.name))
_register(SUPPORT, ends)


@extending.overload(gevcore.gev.support, strict=False)
def _support(xi: Any) -> Any:
    if not isinstance(element(xi), REAL):
        raise TypingError(f"xi must be a real number or an array of them, got {xi}")

    parallel = is_caller_parallel()

    def of_array(xi: Any) -> Any:
        lower, upper = ends(xi)
        for index in np.ndindex(xi.shape):
            if not np.isfinite(xi[index]):
                refuse("xi must be finite", parallel)
                lower[index] = upper[index] = np.nan
        return lower, upper

    def of_scalar(xi: Any) -> Any:
        shape = np.float64(xi[()] if is_array else xi)
        if not np.isfinite(shape):
            refuse("xi must be finite", parallel)
            return np.nan, np.nan
        return ends(shape)

    is_array = isinstance(xi, types.Array)
    form = of_array if is_array and xi.ndim else of_scalar
    return _calls.renamed(form, "support" + "_parallel" * parallel)
