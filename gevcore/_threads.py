"""Runs numbered tasks on a shared pool of threads.

A forked child inherits the pool but none of its threads, so it gets a new pool.
"""

import numbers
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TypeVar

from gevcore._native._build import DefaultMode

T = TypeVar("T")

# The pool starts a thread only when it needs one. If more than this many are requested, the extra
# workers wait for a free thread.
_MOST_THREADS = 1024
_pool: ThreadPoolExecutor


def _replace_pool() -> None:
    global _pool
    _pool = ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="gevcore")


_replace_pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_replace_pool)


def thread_count(n_threads: int) -> int:
    if isinstance(n_threads, bool) or not isinstance(n_threads, numbers.Integral):
        raise TypeError(f"n_threads must be an integer, got {n_threads!r}; -1 uses every CPU")
    if n_threads == -1:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if n_threads < 1:
        raise ValueError(f"n_threads must be positive, or -1 for every CPU, got {n_threads}")
    return int(n_threads)


def run_tasks(task: Callable[[int], T], count: int, threads: int) -> list[T]:
    """Run task(0) to task(count - 1), and return their results in order.

    The calling thread is one of the workers. After an exception or Ctrl-C, no new task starts, and
    the exception is raised once the running tasks have finished.
    """
    threads = min(threads, count)
    if threads <= 1:
        with DefaultMode():
            return [task(index) for index in range(count)]

    # Each thread takes the next task when it is free, so a slow core does not hold the others up.
    results: dict[int, T] = {}
    indices, lock, stop = iter(range(count)), threading.Lock(), threading.Event()

    def take() -> int | None:
        with lock:
            return None if stop.is_set() else next(indices, None)

    def work() -> None:
        try:
            # A thread inherits its floating-point mode from the thread that started it.
            with DefaultMode():
                while (index := take()) is not None:
                    results[index] = task(index)
        finally:
            stop.set()

    futures = []
    try:
        # The pool refuses work after the main thread has ended. This thread then runs every task.
        with suppress(RuntimeError):
            for _ in range(threads - 1):
                futures.append(_pool.submit(work))
        work()
    finally:
        # Ctrl-C can also arrive while the threads are being started.
        stop.set()
        wait(futures)
    for future in futures:
        future.result()
    return [results[index] for index in range(count)]
