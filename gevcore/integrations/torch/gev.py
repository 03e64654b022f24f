"""`gevcore.gev` on tensors, with first and second derivatives in both arguments."""

from typing import TYPE_CHECKING

from gevcore._formulas.rules import ROWS
from gevcore.integrations._host import namespace

from ._functions import evaluate

__all__ = namespace(globals(), evaluate, ROWS.values())

if TYPE_CHECKING:
    from collections.abc import Callable

    from torch import Tensor

    def __getattr__(name: str) -> Callable[..., Tensor]: ...
