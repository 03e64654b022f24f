from typing import Any

from numpy.typing import NDArray

def fit(
    table: object,
    x: NDArray[Any],
    settings: tuple[bool, float, float, float],
    basis: NDArray[Any],
    loc_terms: int,
    results: tuple[NDArray[Any], ...],
    intervals: tuple[float, NDArray[Any], NDArray[Any], NDArray[Any]] | None = None,
) -> None: ...
def level_slope(
    table: object, gumbel: NDArray[Any], xi: NDArray[Any], out: NDArray[Any]
) -> None: ...
