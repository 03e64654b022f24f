"""Evaluates `special` and `gev`: in the kernels, by the array form, or else through a callback."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp

from gevcore._catalogue import CATALOGUE
from gevcore._formulas import on_kernels, rules
from gevcore._formulas.link import WIDEST_SHAPE
from gevcore._formulas.on_kernels import Source

from ._arrays import as_real, broadcast
from ._callback import on_host
from ._ffi import Kernels
from ._operations import OPERATIONS
from ._primitive import LEAST_FOR_KERNELS, Wanted, value_of

# The elements that are worth a thread, which take some tens of microseconds.
_GEV_TASK, _SPECIAL_TASK = 2**15, 2**12

_DENSITY = Source("pdf", ("0",))
_LOGPDF = Source("logpdf_derivatives", CATALOGUE["gev", "logpdf_derivatives"].partials)


@dataclass(frozen=True)
class Function:
    """The Method of a row of the catalogue."""

    name: str
    dtype: Any

    @property
    def has_array_form(self) -> bool:
        return self.name in rules.ARRAY_FORMS

    def place(self, operand: int) -> int:
        return operand

    def anywhere(self, wanted: Wanted, *arrays: jax.Array) -> list[jax.Array]:
        floats = [array.astype(self.dtype) for array in arrays]
        if self.has_array_form:
            bits = 8 * self.dtype.itemsize
            return rules.by_array_form(OPERATIONS, self.name, bits, wanted, *broadcast(*floats))
        results = on_host(partial(on_kernels.by_kernels, self.name, wanted), len(wanted), *floats)
        return [broadcast(result, *floats)[0] for result in results]

    def sources(self, wanted: Wanted) -> list[Source]:
        """The kernels that give these derivatives, or none if the array form should."""
        if not self.has_array_form:
            return on_kernels.sources_of(self.name, wanted)
        value = [Source(self.name, ("",))] if "" in wanted else []
        if wanted == ("",):
            return value
        if self.name in ("cdf", "sf") and set(wanted) <= {"", "0"}:
            return [*value, _DENSITY]
        # This kernel always works in float64, so in float32 the array form is faster.
        return [_LOGPDF] if self.name == "logpdf" and self.dtype == jnp.float64 else []

    def suits_kernels(self, wanted: Wanted, size: int, types: Sequence[Any]) -> bool:
        return size >= LEAST_FOR_KERNELS[self.dtype.itemsize] and bool(self.sources(wanted))

    def in_kernels(self, kernels: Kernels, wanted: Wanted, *arrays: jax.Array) -> list[jax.Array]:
        floats = [array.astype(self.dtype) for array in arrays]
        if self.has_array_form:
            # The domain should not depend on which method runs.
            floats[1] = jnp.where(abs(floats[1]) <= WIDEST_SHAPE, floats[1], jnp.nan)
        # The handler repeats a single element itself.
        pairs = zip(floats, broadcast(*floats), strict=True)
        operands = [array if array.size == 1 else whole for array, whole in pairs]
        task_size = _GEV_TASK if self.has_array_form else _SPECIAL_TASK
        known: dict[str, jax.Array] = {}
        for symbol, partials in self.sources(wanted):
            outputs = [k for k, each in enumerate(partials) if each in wanted]
            results = kernels.call(symbol, outputs, task_size, *operands)
            known |= {partials[k]: result for k, result in results.items()}
        if self.name == "sf" and "0" in known:
            known["0"] = -known["0"]
        if self.name == "logpdf":
            # At an infinite score a derivative in xi is 0 here, where the kernel gives its limit.
            theta, xi = floats
            known |= {k: jnp.where(jnp.isinf(theta), 0 * xi, known[k]) for k in known if "1" in k}
        return [known[each] for each in wanted]


def evaluate(name: str, *arguments: Any) -> jax.Array:
    arrays = list(map(as_real, rules.ROWS[name].arguments, arguments))
    return value_of(Function(name, jnp.result_type(*arrays, float)), *arrays)
