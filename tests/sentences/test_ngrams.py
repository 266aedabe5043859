from hypothesis import given
from hypothesis import strategies as st

from lsp_core.sentences import ngrams
from tests.sentences import literal

TEXTS = st.lists(st.text("ab c\nñب😀\0", max_size=20), max_size=6)


@given(TEXTS, st.integers(1, 15), st.integers(1, 3))
def test_counts_equal_the_literal_ones_in_order(texts, max_n, min_count):
    found, matrix = ngrams.count(ngrams.characters(texts), max_n, min_count=min_count)
    totals = literal.ngram_counts(texts, max_n)
    expected = sorted((gram for gram in totals if totals[gram] >= min_count), key=lambda gram: (len(gram), gram))
    assert found.strings() == expected
    assert matrix.toarray().tolist() == [
        [literal.ngram_counts([text], max_n)[gram] for gram in expected] for text in texts
    ]


@given(TEXTS, TEXTS, st.integers(1, 5))
def test_find_numbers_the_shared_ngrams(ours, theirs, max_n):
    known, others = (ngrams.count(ngrams.characters(texts), max_n)[0] for texts in (ours, theirs))
    number = {gram: row for row, gram in enumerate(known.strings())}
    assert known.find(others).tolist() == [number.get(gram, -1) for gram in others.strings()]


def test_batches_hold_every_text_once():
    texts = ["a" * size for size in (5, 500_000, 0, 90_000, 90_000, 90_000, 3)]
    runs = list(ngrams.batches(texts, 200_000))
    assert len(runs) > 2
    assert [text for run in runs for text in run] == texts
