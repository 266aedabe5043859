from threading import get_ident

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import lsp_core as lsp
from lsp_core import threads
from lsp_core.text import tagger
from lsp_core.threads import map_on_threads, using_cores


@pytest.fixture(autouse=True)
def four_cores(monkeypatch):
    monkeypatch.setattr(threads, "core_count", lambda: 4)


def test_one_core_means_the_calling_thread_until_the_block_ends():
    with using_cores(1):
        assert set(map_on_threads(lambda _: get_ident(), range(9))) == {get_ident()}
    assert get_ident() not in map_on_threads(lambda _: get_ident(), range(9))


def test_blas_keeps_to_one_thread_and_gets_its_own_number_back():
    def blas_threads(_=None):
        return [library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"]

    before = blas_threads()
    assert all(min(counts, default=1) == 1 for counts in map_on_threads(blas_threads, range(3)))
    assert blas_threads() == before


def test_blocks_tagged_on_threads_give_the_tags_of_one_block(monkeypatch):
    whole = lsp.datasets.load_sample("es")
    monkeypatch.setattr(tagger, "TOKENS_AT_ONCE", 500)
    assert np.array_equal(lsp.annotate(whole.texts, "es").tokens["pos"], whole.tokens["pos"])
