"""However the files are shared out, and whatever befalls a worker, the table is that of one process."""

import os
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pandas as pd
import pytest

import lsp_core as lsp
from lsp_core.text import streaming
from lsp_core.text.reading import ReadingWarning
from tests.commands import PATIENCE, run, start, succeed

SAMPLE = lsp.datasets.sample_folder("en")
SHARD_BYTES = 8_000


def long_sentences(corpus):
    return corpus.sentences["text"].str.len() > 80


def die_once(mark, corpus):
    if "specialized/drug-therapy.txt" in corpus.names and not mark.exists():
        mark.touch()
        os._exit(9)
    return long_sentences(corpus)


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(streaming, "SMALLEST_SHARD_BYTES", 1)
    monkeypatch.setattr(streaming, "LARGEST_SHARD_BYTES", SHARD_BYTES)


@pytest.fixture(scope="module")
def corpus():
    return lsp.read_corpus(SAMPLE)


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, timeout=PATIENCE, set_as_default=False) as client,
    ):
        yield client


# Grouped by kind, so that the pool can fork before Dask has started its threads.
@pytest.fixture(scope="module", params=["one core", "two cores", "dask"])
def workers(request):
    if request.param == "dask":
        return {"executor": request.getfixturevalue("client")}
    return {"jobs": 1 if request.param == "one core" else 2}


def assert_same(found, expected):
    assert len(expected) > 100
    pd.testing.assert_frame_equal(found, expected, check_exact=True)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(
    ("command", "jobs", "number"),
    [("terms", 1, signal.SIGINT), ("terms", 2, signal.SIGINT), ("sentences", 2, signal.SIGTERM)],
)
def test_ctrl_c_leaves_the_earlier_output_and_no_process(tmp_path, command, jobs, number):
    marks, output = tmp_path / "marks", tmp_path / "out" / "out.csv"
    marks.mkdir()
    output.parent.mkdir()
    output.write_text("earlier")
    # Each shard outlasts the test, so the command can end only by giving its shards up.
    stall = f"""
import os, pathlib, signal, time
from lsp_core.text import streaming
def stall(*_):
    pathlib.Path({str(marks)!r}, str(os.getpid())).touch()
    for _ in range({20 * PATIENCE}):
        time.sleep(0.1)
streaming._run_shard, streaming.SMALLEST_SHARD_BYTES = stall, 1
signal.signal(signal.SIGINT, signal.default_int_handler)
"""
    process = start(command, SAMPLE, "--jobs", jobs, "-o", output, before=stall, start_new_session=True)
    try:
        wait_until(lambda: len(list(marks.iterdir())) == jobs or process.poll() is not None)
        os.killpg(process.pid, number)
        assert process.communicate(timeout=PATIENCE) == (b"", b"")  # a stray process would hold the pipes open
        assert process.returncode == 130
        assert {path.name: path.read_text() for path in output.parent.iterdir()} == {"out.csv": "earlier"}
        for mark in marks.iterdir():
            with pytest.raises(ProcessLookupError):
                os.kill(int(mark.name), 0)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def test_shards_come_in_order_and_hold_each_file_once(corpus):
    shards = list(streaming.Source.find(SAMPLE).map(lambda shard: list(shard.names), jobs=1))
    assert len(shards) >= 4
    assert [name for names in shards for name in names] == list(corpus.names)


def test_a_worker_that_is_always_killed_ends_in_a_message(monkeypatch):
    monkeypatch.setattr(streaming, "MAX_RESTARTS", 0)
    with pytest.raises(lsp.InputError, match="keeps being killed"):
        lsp.extract_terms_from_files(SAMPLE, keep=lambda _: os._exit(9), jobs=2)


def test_workers_that_are_not_forked_give_the_same_table(corpus, monkeypatch):
    monkeypatch.setattr("lsp_core.text.workers.sys", SimpleNamespace(platform="win32"))
    found = lsp.extract_terms_from_files(SAMPLE, keep=lambda shard: long_sentences(shard), jobs=2)
    assert_same(found, lsp.extract_terms(corpus.select(long_sentences(corpus))))


def test_any_workers_give_the_table_of_one_corpus(corpus, workers):
    assert_same(lsp.extract_terms_from_files(SAMPLE, **workers), lsp.extract_terms(corpus))


def test_also_with_window_contexts_and_a_filter(corpus, workers):
    options = {"context": "window", "keys": "stem", "measure": "nlc_value"}
    expected = lsp.extract_terms(corpus.select(long_sentences(corpus)), **options)
    assert_same(lsp.extract_terms_from_files(SAMPLE, keep=long_sentences, **options, **workers), expected)


@pytest.mark.parametrize("lang", ["ar", "es", "fr"])
def test_also_in_other_languages_on_any_executor(lang):
    folder = lsp.datasets.sample_folder(lang) / "specialized"
    with ThreadPoolExecutor(2) as pool:
        found = lsp.extract_terms_from_files(folder, executor=pool)
    assert_same(found, lsp.extract_terms(lsp.read_corpus(folder)))


def test_also_when_some_shards_keep_nothing(corpus):
    def one_document(shard):
        return (shard.documents["name"] == "specialized/drug-therapy.txt").to_numpy()[shard.sentence_document]

    expected = lsp.extract_terms(corpus.select(one_document(corpus)), context="window")
    assert_same(lsp.extract_terms_from_files(SAMPLE, keep=one_document, context="window", jobs=1), expected)


def test_also_when_a_worker_is_killed_part_way(corpus, workers, tmp_path):
    if workers == {"jobs": 1}:
        (tmp_path / "died").touch()  # there is no worker to kill
    found = lsp.extract_terms_from_files(SAMPLE, keep=partial(die_once, tmp_path / "died"), **workers)
    assert (tmp_path / "died").exists()
    assert_same(found, lsp.extract_terms(corpus.select(long_sentences(corpus))))


def test_an_unreadable_file_in_a_worker_is_named_and_can_be_skipped(corpus, workers, tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "texts")
    (folder / "specialized" / "damaged.pdf").write_bytes(b"%PDF-1.4 and no more" * 1_000)  # a shard of its own
    with pytest.raises(lsp.InputError, match=r"damaged\.pdf.*skip_unreadable"):
        lsp.extract_terms_from_files(folder, **workers)
    with pytest.warns(ReadingWarning, match=r"damaged\.pdf.*Skipped 1 of 11"):
        found = lsp.extract_terms_from_files(folder, skip_unreadable=True, **workers)
    assert_same(found, lsp.extract_terms(corpus))


@pytest.mark.parametrize("options", [{"jobs": 0}, {"jobs": 1.5}, {"executor": "dask"}, {"measure": "best"}])
def test_a_bad_option_is_named(options):
    with pytest.raises(lsp.InputError, match=next(iter(options))):
        lsp.extract_terms_from_files(SAMPLE, **options)


@pytest.mark.parametrize("command", ["terms", "sentences"])
def test_a_command_writes_the_same_file_on_a_cluster(client, command, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLE)  # the workers' working folder is another
    succeed(command, ".", "--scheduler", client.scheduler.address, "-o", tmp_path / "cluster.csv")
    monkeypatch.setattr(streaming, "SMALLEST_SHARD_BYTES", 2**30)
    succeed(command, ".", "-o", tmp_path / "whole.csv")
    assert (tmp_path / "cluster.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_a_scheduler_that_does_not_answer_gets_one_line(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("lsp_core.cli.SCHEDULER_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        outcome = run("terms", SAMPLE, "--scheduler", address)
    assert outcome.code == 1 and outcome.err.count("\n") == 1 and address in outcome.err
