"""Makes a script that calls some code on a thread with a small stack."""

import os

import numpy as np

# The stack that the manual promises is enough. Before 2.3, NumPy needs 20 KiB more to call a ufunc.
_KIB = 64 if np.lib.NumpyVersion(np.__version__) >= "2.3.0" else 84
# Linux on arm64 allows no stack below 128 KiB.
_LEAST = os.sysconf("SC_THREAD_STACK_MIN") if os.name == "posix" else 0

_CALL = f"""
import concurrent.futures, threading
# Once here first: from Python 3.14 the parser needs more than that stack, for NumPy's late imports.
call_everything()
threading.stack_size({max(1024 * _KIB, _LEAST)})
print(concurrent.futures.ThreadPoolExecutor(1).submit(call_everything).result())
"""


def on_small_stack(code):
    """A script that runs the code's `call_everything()` on a small stack, and prints its result."""
    return code + _CALL
