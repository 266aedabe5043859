"""Array work on all cores. NumPy and pandas release the interpreter's lock, so threads share it without copies."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 4  # memory grows with each, and the lock soon limits the gain


def core_count() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_on_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`function` of each item, in order."""
    listed = list(items)
    if len(listed) <= 1:
        return [function(item) for item in listed]
    pool = ThreadPoolExecutor(min(core_count(), MAX_THREADS))
    try:
        return list(pool.map(function, listed))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for the rest


def run_on_threads(*tasks: Callable[[], Result]) -> list[Result]:
    """The result of each task, in order."""
    return map_on_threads(lambda task: task(), tasks)
