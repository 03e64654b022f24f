"""Makes a script that calls some code on a thread with a small stack."""

# Linux on arm64 allows no stack below 128 KiB.
_CALL = """
import concurrent.futures, os, threading
threading.stack_size(max(1 << 16, os.sysconf("SC_THREAD_STACK_MIN") if os.name == "posix" else 0))
print(concurrent.futures.ThreadPoolExecutor(1).submit(call_everything).result())
"""


def on_small_stack(code):
    """It prints what the code's `call_everything()` gives in 64 KiB, or in the system's least."""
    return code + _CALL
