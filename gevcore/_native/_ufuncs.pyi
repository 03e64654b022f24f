import numpy as np

FUNCTIONS: dict[str, tuple[int, int, int]]

def make_ufunc(table: object, name: bytes, doc: bytes) -> np.ufunc: ...
