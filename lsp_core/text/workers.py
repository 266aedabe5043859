"""A pool of processes. It imports nothing heavy, so that a new worker is deaf to Ctrl-C before its slow imports."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """An executor whose workers are killed when the block ends."""
    # Unlike the standard pool, loky's needs no `if __name__ == "__main__"` in the user's script, and can be killed.
    import loky

    may_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork") if may_fork else None
    pool = loky.ProcessPoolExecutor(workers, context=context, initializer=_start_worker, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork inherits the parent's handler
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
