"""Array work on all cores. NumPy and pandas release the interpreter's lock, so threads share it without copies."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from lsp_core.errors import check_whole_number

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 4  # memory grows with each, and the lock soon limits the gain

_allowed_cores: ContextVar[int | None] = ContextVar("allowed_cores", default=None)


def core_count() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def using_cores(count: int | None) -> Iterator[None]:
    """Inside the block, `map_on_threads` uses at most this many cores. None means all."""
    if count is not None:
        check_whole_number("jobs", count, 1)
    token = _allowed_cores.set(count)
    try:
        yield
    finally:
        _allowed_cores.reset(token)


def thread_count() -> int:
    """How many threads `map_on_threads` would use here."""
    return min(core_count(), _allowed_cores.get() or MAX_THREADS, MAX_THREADS)


def map_on_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`function` of each item, in order."""
    listed = list(items)
    threads = min(len(listed), thread_count())
    with _blas(len(sys.modules)).limit(limits=1):  # its own threads would compete with ours, and with other workers
        if threads <= 1:
            return [function(item) for item in listed]
        pool = ThreadPoolExecutor(threads)
        try:
            return list(pool.map(function, listed))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for the rest


def run_on_threads(*tasks: Callable[[], Result]) -> list[Result]:
    """The result of each task, in order."""
    return map_on_threads(lambda task: task(), tasks)


@lru_cache(maxsize=1)
def _blas(module_count: int) -> ThreadpoolController:
    """The search takes milliseconds, so it is repeated only after an import, which may bring SciPy's own BLAS."""
    return ThreadpoolController().select(user_api="blas")
