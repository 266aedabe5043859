"""Run a job on files a shard at a time: in this process, on all cores, or on any executor, Dask's included."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from typing import Any, TypeVar

import numpy as np

from lsp_core.errors import InputError, check_whole_number
from lsp_core.progress import progress
from lsp_core.text.corpus import Corpus
from lsp_core.text.files import InputFile, Paths, find_files
from lsp_core.text.reading import read_files, report_unreadable, settle_language
from lsp_core.text.workers import process_pool
from lsp_core.threads import core_count, using_cores

Result = TypeVar("Result")
Shard = Sequence[InputFile]

LARGEST_SHARD_BYTES = 8 * 2**20  # the more text, the more often a word type repeats, and its work is done once
SMALLEST_SHARD_BYTES = 2**19  # less is done before a worker has started
MAX_RESTARTS = 2


@dataclass(frozen=True)
class Source:
    """Files, their language, and how to read them."""

    files: Sequence[InputFile]
    lang: str
    skip_unreadable: bool = False
    column: str | None = None

    @classmethod
    def find(
        cls, paths: Paths, lang: str | None = None, *, skip_unreadable: bool = False, column: str | None = None
    ) -> "Source":
        files = find_files(paths, column)
        return cls(files, settle_language(files, lang, column=column), skip_unreadable, column)

    @property
    def paths(self) -> list[str]:
        return [str(file.path.absolute()) for file in self.files]

    def read(self) -> Corpus:
        """All the files as one corpus."""
        return read_files(self.files, self.lang, skip_unreadable=self.skip_unreadable, column=self.column)

    def map(self, job: Callable[[Corpus], Result], jobs: int | None = None, executor: Any = None) -> Generator[Result]:
        """The result of `job` on each shard's corpus, in order. Only a few shards are in memory at a time."""
        if hasattr(executor, "get_executor"):  # a Dask client
            jobs, executor = jobs or sum(executor.nthreads().values()) or None, executor.get_executor(pure=False)
        workers = core_count() if jobs is None else jobs
        check_whole_number("jobs", workers, 1)
        if not (executor is None or isinstance(executor, Executor)):
            raise InputError(f"executor={executor!r} is neither a Dask Client nor a concurrent.futures Executor.")

        run = partial(_run_shard, job, self.lang, self.column)
        task = partial(run, 1)  # the workers together fill the cores
        if executor is not None:
            # A worker elsewhere has another working folder.
            shards = _shards([file._replace(path=file.path.absolute()) for file in self.files], workers)
            results = _in_order(executor, task, shards, workers)
        else:
            shards = _shards(self.files, workers)
            workers = min(workers, len(shards))
            results = (run(jobs, shard) for shard in shards) if workers == 1 else _on_cores(task, shards, workers)

        failures: list[str] = []
        try:
            for result, unreadable in progress(results, "Working", unit="shard", total=len(shards)):
                failures += unreadable
                if not self.skip_unreadable:
                    report_unreadable(failures, False, len(self.files))
                yield result
        finally:
            results.close()
        report_unreadable(failures, self.skip_unreadable, len(self.files))


def _shards(files: Sequence[InputFile], workers: int) -> list[Shard]:
    """Runs of whole files of about equal size: small enough for memory, and enough to keep the workers busy."""
    sizes = np.array([file.size for file in files])
    total = max(int(sizes.sum()), 1)
    rounds = -(-total // (LARGEST_SHARD_BYTES * workers))
    count = max(1, min(rounds * workers, total // SMALLEST_SHARD_BYTES))
    numbers = np.minimum((np.cumsum(sizes) - sizes // 2) * count // total, count - 1).tolist()
    return [[file for _, file in run] for _, run in groupby(zip(numbers, files, strict=True), lambda pair: pair[0])]


def _run_shard(
    job: Callable[[Corpus], Result], lang: str, column: str | None, cores: int | None, shard: Shard
) -> tuple[Result, list[str]]:
    unreadable: list[str] = []
    with using_cores(cores):
        return job(read_files(shard, lang, column=column, unreadable=unreadable)), unreadable


def _in_order(
    executor: Executor, task: Callable[[Shard], Result], shards: Iterable[Shard], workers: int
) -> Generator[Result]:
    """`Executor.map`, without submitting so far ahead that results pile up."""
    waiting = iter(shards)
    running: deque[Future[Result]] = deque(executor.submit(task, shard) for shard in islice(waiting, 2 * workers))
    try:
        while running:
            result = running.popleft().result()
            running.extend(executor.submit(task, shard) for shard in islice(waiting, 1))
            yield result
    finally:
        for future in running:
            future.cancel()


def _on_cores(task: Callable[[Shard], Result], shards: Sequence[Shard], workers: int) -> Generator[Result]:
    done = 0
    for _ in range(MAX_RESTARTS + 1):
        try:
            with process_pool(workers) as pool:
                for result in _in_order(pool, task, shards[done:], workers):
                    done += 1
                    yield result
            return
        except BrokenExecutor:
            continue
    raise InputError(f"A worker keeps being killed near {shards[done][0].path}, likely for memory; try fewer jobs.")
