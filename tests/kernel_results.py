"""Each build's results, from this process or from the Python that KERNELS_PYTHON names.

With KERNELS_PYTHON set, an emulated processor computes only the results, and this process judges
them.
"""

import atexit
import os
import pickle
import subprocess
import sys
from functools import cache

from bench.accuracy.builds import BUILDS, evaluate


def _results_here(name, args):
    return {build: evaluate(build, name, *args) for build in BUILDS}


@cache
def _other_python():
    command = [os.environ["KERNELS_PYTHON"], __file__]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(process.communicate)
    return process


def results_by_build(name, args):
    if "KERNELS_PYTHON" not in os.environ:
        return _results_here(name, args)
    process = _other_python()
    pickle.dump((name, args), process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):
        pickle.dump(_results_here(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.flush()
