"""One row of the contract's table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Limit:
    """A relative error of `units` eps, times 1 + kappa if `conditioned`.

    It applies to every output of `functions`, at each `contract.Point` for which `covers` is true.
    `where` describes those points in words. The first row that covers a point is its limit.
    """

    functions: tuple[str, ...]
    units: int
    conditioned: bool
    where: str = ""
    covers: Callable[[Any], bool] = lambda point: True
    # If not 0, the error is relative to max(floor, |result|).
    floor: int = 0
    # The table shows this, if it is given, in place of the functions' names.
    title: str = ""

    @property
    def scope(self) -> str:
        names = self.title or ", ".join(f"`{name}`" for name in self.functions)
        return f"{names}: {self.where}" if self.where else names

    def __str__(self) -> str:
        relative = f", relative to max({self.floor}, \\|result\\|)" if self.floor else ""
        return f"{self.units} ε" + "·(1 + κ)" * self.conditioned + relative
