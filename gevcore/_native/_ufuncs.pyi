import numpy as np

FUNCTIONS: dict[str, tuple[bytes, int, int, int]]

def make_ufunc(table: object, symbol: bytes, doc: bytes) -> np.ufunc: ...
