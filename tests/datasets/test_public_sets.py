"""The loaders on the real files."""

from pathlib import Path

import pytest

from lsp_core import datasets
from lsp_core.datasets import sources
from lsp_core.datasets.documents import is_on_environment


@pytest.fixture
def offline(real_data, monkeypatch):
    monkeypatch.setattr(sources, "_download", lambda path: pytest.fail(f"LSP_DATA lacks {path}"))


def test_every_pinned_file_belongs_to_a_described_source():
    described = {address.removeprefix("https://github.com/") for address in datasets.describe()["source"]}
    assert described == {"/".join(path.split("/")[:2]) for path in sources.checksums()}


@pytest.mark.parametrize(
    ("name", "documents", "thousand_words"),
    [("acter-en-wind", 5, 52), ("acter-fr-htfl", 210, 47), ("acter-en-all", 341, 639), ("genia", 2000, 435)],
)
def test_corpus_sizes(offline, name, documents, thousand_words):
    table = datasets.load_documents(name)
    assert len(table) == table["name"].nunique() == documents
    assert round(sum(len(text.split()) for text in table["text"]) / 1000) == thousand_words


def test_the_definitions_have_lost_their_note(offline):
    texts = datasets.load_documents("environment-ar")["text"]
    assert len(texts) == 7012
    assert not texts.str.contains("المرادف العربي").any()


def test_the_news(offline):
    texts = datasets.load_documents("news-ar")["text"]
    assert len(texts) == texts.nunique() == 30_100
    assert sum(map(is_on_environment, texts)) == 385


@pytest.mark.parametrize(
    ("name", "size", "member"),
    [
        ("acter-en-corp", 1173, "abuse of functions"),
        ("acter-fr-wind", 968, "éolienne"),
        ("genia", 34_319, "(Ca2+)i"),
        ("unbis-ar", 7236, "التدابير المضادة"),
        ("unbis-es", 7206, "ABREVIATURAS"),
        ("gemet-en", 5498, "administrative body"),
        ("arabterm-ar", 16_687, "عاصفة ثلجية"),
    ],
)
def test_term_lists(offline, name, size, member):
    terms = datasets.load_terms(name)
    assert len(terms) == size
    assert member in terms


def test_the_dictionary_splits_cells_and_undoes_inversion(offline):
    dictionary = datasets.load_dictionary("arabterm-ar-en")
    assert dictionary["عاصفة ثلجية"][0] == "blizzard"
    assert dictionary["فَيَضان حاد الذروة"] == ["sharp-crested flood"]


@pytest.mark.parametrize(
    ("name", "specialized", "general"),
    [("economics-es", 6_800, 15_700), ("trials-es", 3_100, 3_600), ("reviews-en", 12_500, 8_500)],
)
def test_sentence_sets(offline, name, specialized, general):
    table = datasets.load_sentences(name)
    assert table["label"].value_counts().to_dict() == pytest.approx({"SPE": specialized, "GEN": general}, rel=0.06)
    assert table["text"].is_unique
    assert not table["text"].str.contains("Lee también|Ads by Teads|PUBLICIDAD|Resultados:").any()
    on_both_sides = (table.groupby("document")["label"].nunique() == 2).mean()
    assert on_both_sides == 0 if name == "economics-es" else on_both_sides > 0.5


def test_the_book_credits_every_source():
    page = (Path(__file__).parents[2] / "book" / "reference" / "data.md").read_text(encoding="utf-8")
    assert [address for address in datasets.describe()["source"] if f"({address})" not in page] == []
