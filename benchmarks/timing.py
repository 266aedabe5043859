"""Time a function or a whole process, with the peak memory of all the processes involved."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any

import psutil

SECONDS_BETWEEN_SAMPLES = 0.02
SAMPLES_BETWEEN_SEARCHES = 10  # looking for new child processes costs far more than reading their memory


@dataclass(frozen=True)
class Timing:
    """The fastest of some runs, the highest memory of any, and what the last one returned."""

    seconds: float
    cpu_seconds: float
    peak_mb: float
    result: Any

    def row(self) -> dict[str, float]:
        """The figures, rounded for a table of results."""
        return {
            "seconds": round(self.seconds, 3),
            "CPU s": round(self.cpu_seconds, 2),
            "peak MB": round(self.peak_mb),
        }


def time_function(function: Callable[[], Any], repeats: int = 1) -> Timing:
    """Time `function()`. Its memory is what it and its child processes add to this process's."""
    return _measure(function, repeats, count_self=True)


def time_process(command: Sequence[str | os.PathLike[str]], repeats: int = 1) -> Timing:
    """Time a command from start to exit. The result is its standard output."""

    def run() -> str:
        finished = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if finished.returncode:
            raise RuntimeError(f"{command} exited with {finished.returncode}:\n{finished.stderr[-2000:]}")
        return finished.stdout

    return _measure(run, repeats, count_self=False)


def in_new_process(function: Callable[..., Timing], *arguments: Any) -> Timing:
    """Run a timing apart: this process holds freed memory and filled caches, which would hide what a job needs."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _measure(function: Callable[[], Any], repeats: int, count_self: bool) -> Timing:
    # Another process samples the memory: a thread could not run while compiled code holds the interpreter.
    command = [sys.executable, "-P", __file__, str(os.getpid()), str(int(count_self))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as watcher:
        watcher.stdout.readline()
        times = []
        for _ in range(repeats):
            result = None  # the last run's result must not count towards this one's memory
            started, cpu_started = time.perf_counter(), _cpu_seconds()
            result = function()
            times.append((time.perf_counter() - started, _cpu_seconds() - cpu_started))
        peak_bytes = int(watcher.communicate()[0])
    return Timing(*min(times), peak_bytes / 1e6, result)


def _cpu_seconds() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def _resident_bytes(processes: Sequence[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.Error):  # it has just ended
            total += process.memory_info().rss
    return total


def _watch(parent: psutil.Process, count_parent: bool) -> None:
    """Print an empty line when ready and, once standard input closes, the most memory that was added."""
    earlier = set(parent.children(recursive=True))
    watched = roots = [parent] if count_parent else []
    baseline = peak = _resident_bytes(roots)
    until_closed = threading.Thread(target=sys.stdin.read)
    until_closed.start()
    print(flush=True)
    samples = 0
    while until_closed.is_alive():
        until_closed.join(SECONDS_BETWEEN_SAMPLES)
        if not watched or samples % SAMPLES_BETWEEN_SEARCHES == 0:
            watched = [*roots, *set(parent.children(recursive=True)) - earlier]
        peak = max(peak, _resident_bytes(watched))
        samples += 1
    print(peak - baseline)


if __name__ == "__main__":
    _watch(psutil.Process(int(sys.argv[1])), count_parent=sys.argv[2] == "1")
