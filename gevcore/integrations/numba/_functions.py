"""The catalogue's functions, and `gev.support`, on scalars and on arrays."""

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


def _define(name: str, inputs: list[str], body: list[str], **names: Any) -> Callable[..., Any]:
    """A function of the inputs and `out`. Numba needs each arity spelt out."""
    scope = {**vars(_arrays), **names, "__name__": __name__}
    exec("\n    ".join([f"def {name}({', '.join(inputs)}, out=None):", *body]), scope)
    function: Callable[..., Any] = scope[name]
    return function


def _tuple(items: list[str]) -> str:
    return f"({', '.join(items)},)"


def _checked_outputs(row: Function, out: Any) -> dict[str, Any]:
    """The type of each array in `out`, by the expression that gives it."""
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


def _array_body(row: Function, inputs: dict[str, Any], out: Any, real: Any) -> list[str]:
    given = {} if is_absent(out) else _checked_outputs(row, out)
    arrays = {name: kind for name, kind in (inputs | given).items() if element(kind) is not kind}
    ndim = max(kind.ndim for kind in arrays.values())
    if any(kind.ndim != ndim for kind in given.values()):
        raise TypingError(f"out must have {ndim} dimension(s), as the arguments do, got {out}")
    body = ["shape = ()", *(f"shape = broadcast(shape, {name}.shape)" for name in arrays)]
    body += [f"require_shape({name}, shape)" for name in given]
    # The entry point writes straight into `out` if it can, and else into new arrays.
    direct = given and all(kind == types.Array(real, ndim, "C") for kind in given.values())
    targets = list(given) if direct else ["np.empty(shape, real)"] * len(row.outputs)
    owned = [f"owned[{k}]" for k in range(len(targets))]
    # The caller owns the arguments, and `owned` is used again after the call.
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
        # The ufunc's own promotion, but Numba makes a Python float a float64.
        dtypes = (*(as_dtype(element(arg)) for arg in args), *[None] * ufunc.nout)
        real = from_dtype(ufunc.resolve_dtypes(dtypes)[-1])
        suffix, inputs = "_f32" * (real == types.float32), dict(zip(names, args, strict=True))
        if is_absent(out) and not any(getattr(arg, "ndim", 0) for arg in args):
            call = _calls.scalar_entry(row.symbol + suffix, ufunc.nout)
            values = [f"real({x}{'[()]' * hasattr(arg, 'ndim')})" for x, arg in inputs.items()]
            body = [f"return call({_tuple(values)})"]
        else:
            call = _calls.array_entry(f"{row.symbol}_array{suffix}")
            body = _array_body(row, inputs, out, real)
        return _define(row.symbol, names, body, call=call, real=real)

    # `overload(ufunc)` would let Numba rewrite a call on arrays as a loop of scalar calls, as it
    # does for whatever is keyed by a ufunc. So the key is a plain function.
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

    def of_array(xi: Any) -> Any:
        for value in xi.flat:
            if not np.isfinite(value):
                raise ValueError("xi must be finite")
        return ends(xi)

    def of_scalar(xi: Any) -> Any:
        if not np.isfinite(xi):
            raise ValueError("xi must be finite")
        return ends(np.float64(xi))

    if not isinstance(xi, types.Array):
        return of_scalar
    return of_array if xi.ndim else lambda xi: gevcore.gev.support(xi[()])
