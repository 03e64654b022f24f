"""Lets Dask arrays stay lazy in the functions that have several outputs.

Dask applies any ufunc with one output by block. For a ufunc with more, it calls the function of
the same name in its module `dask.array.ufunc`, and raises TypeError if there is none. It has no
registry or entry point for other packages' ufuncs, so we add our names to that module once the
user has imported it. Importing gevcore does not import Dask.
"""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

_DASK_UFUNCS = "dask.array.ufunc"
_lazy_forms: dict[str, Callable[..., tuple[Any, ...]]] = {}


def is_lazy(value: Any) -> bool:
    """Whether the value is a Dask collection, or an xarray object that holds one."""
    return hasattr(value, "__dask_graph__") and value.__dask_graph__() is not None


def by_block(function: Callable[..., Any], *inputs: Any) -> tuple[Any, ...]:
    """The outputs of an elementwise function, as Dask arrays."""
    da = import_module("dask.array")
    dtypes = [output.dtype for output in function(*map(_emptied, inputs))]
    signature = "->".join(",".join("()" for _ in side) for side in (inputs, dtypes))
    arrays = map(da.asarray, inputs)
    # With no core dimension, `allow_rechunk` only aligns the inputs' chunks.
    return tuple(
        da.apply_gufunc(function, signature, *arrays, output_dtypes=dtypes, allow_rechunk=True)
    )


def _emptied(value: Any) -> Any:
    """An argument that gives the same result dtype as this one, and costs nothing to evaluate."""
    da = import_module("dask.array")
    return value if np.isscalar(value) else np.empty(0, da.asarray(value).dtype)


def _call_lazily(function: np.ufunc, *inputs: Any, **options: Any) -> tuple[Any, ...]:
    if refused := sorted(options.keys() & {"out", "where"}):
        raise TypeError(f"{function.__name__} takes no {refused[0]}= with a Dask array")
    # Dask turns a Python float into a float64 array, which would widen a float32 result.
    dtype = function(*map(_emptied, inputs), **options)[0].dtype
    return by_block(partial(function, dtype=dtype), *inputs)


def register(function: np.ufunc) -> None:
    """Make Dask find this ufunc, whether Dask is imported before gevcore or after."""
    _lazy_forms[function.__name__] = partial(_call_lazily, function)
    _add_names()
    if _ImportWatcher not in sys.meta_path:
        sys.meta_path.insert(0, _ImportWatcher)


def _add_names() -> None:
    if module := sys.modules.get(_DASK_UFUNCS):
        for name, lazy_form in _lazy_forms.items():
            vars(module).setdefault(name, lazy_form)


class _ImportWatcher:
    """A finder that finds nothing, and so changes no import. It only notices Dask's arrival.

    `dask.array` imports more of its modules after `dask.array.ufunc`, and each one comes by here.
    """

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name.startswith("dask."):
            _add_names()
