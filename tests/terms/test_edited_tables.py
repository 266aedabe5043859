"""Tables of terms after ordinary work in pandas, and decisions after work in a spreadsheet."""

import pandas as pd
import pytest
from lxml import etree

import lsp_core as lsp


@pytest.fixture(scope="module")
def corpus():
    return lsp.datasets.load_sample("en")


@pytest.fixture
def terms(corpus):
    return lsp.extract_terms(corpus, top=20)


def test_a_review_keeps_the_tables_own_translations_unless_it_gives_one(terms, corpus, tmp_path):
    own = terms.head(3).assign(translation=["a", "b", None], note="mine")
    lsp.review(terms, corpus, tmp_path / "d.csv").accept(own["term"][0])
    review = lsp.review(own, corpus, tmp_path / "d.csv")
    review.edit(own["term"][1], translation="new")
    for table in review.terms, lsp.apply_decisions(own, tmp_path / "d.csv"):
        assert table["translation"].tolist() == ["a", "new", ""]
        assert table["note"].tolist() == ["mine"] * 3


def test_a_respelled_term_is_decided_by_its_new_name(terms, corpus, tmp_path):
    terms["term"] = terms["term"].replace("heart failure", "Heart Failure (chronic)")
    review = lsp.review(terms, corpus, tmp_path / "d.csv")
    review.accept("Heart Failure (chronic)")
    assert review.accepted[["term", "key"]].to_numpy().tolist() == [["Heart Failure (chronic)", "heart failure"]]
    assert len(review.terms) == len(terms)


def test_a_row_added_by_hand_is_named(terms, corpus):
    with pytest.raises(lsp.InputError, match="my term"):
        lsp.describe_terms(pd.concat([terms, pd.DataFrame({"term": ["my term"]})]), corpus)


def test_the_column_of_terms_alone_can_be_evaluated(terms):
    assert lsp.evaluate_terms(terms[["term"]], ["heart failures"], k=20)["hits"].tolist() == [1]


def test_tbx_has_the_language_of_a_merged_table_where_that_is_clear(terms, tmp_path):
    def language(table):
        lsp.write_terms(table, tmp_path / "t.tbx")
        return etree.parse(tmp_path / "t.tbx").xpath("string(/*/@xml:lang)")

    assert language(terms.merge(pd.DataFrame({"term": ["BNP"], "note": ["x"]}), how="left")) == "en"
    assert language(pd.DataFrame({"term": ["Herzinsuffizienz", "linke Herzkammer", "Blutdruck"]})) == "und"


def test_a_mask_from_a_sorted_table_selects_the_same_sentences(corpus):
    lengths = corpus.sentences["text"].str.len()
    chosen = corpus.select(lengths.sort_values() > 100)
    assert chosen.sentences["text"].tolist() == corpus.sentences["text"][lengths > 100].tolist()


def test_a_mask_from_a_sample_of_another_table_goes_by_place():
    sample = pd.DataFrame({"text": ["The rotor turns.", "We went home."], "keep": [True, False]}, index=[70, 3])
    assert lsp.annotate(sample["text"], "en").select(sample["keep"]).sentences["text"].tolist() == ["The rotor turns."]


def test_sorted_scores_draw_the_same_chart(corpus):
    scores = lsp.specialization(corpus)
    charts = [lsp.charts.specialization(corpus, one) for one in (scores, scores.sort_values())]
    pd.testing.assert_frame_equal(charts[0].data, charts[1].data)


def test_an_evaluation_can_be_drawn_as_it_comes(terms):
    scores = lsp.evaluate_terms(terms, ["heart failure"], k=[5, 10])
    assert lsp.charts.precision_at_k(scores).data["precision"].tolist() == [0.2, 0.1]


@pytest.mark.parametrize("encoding", ["cp1256", "cp1252"])
def test_arabic_translations_saved_as_plain_csv_are_refused(terms, corpus, tmp_path, encoding):
    path = tmp_path / "d.csv"
    lsp.review(terms, corpus, path, target_lang="ar").edit("heart failure", translation="قصور القلب")
    path.write_bytes(path.read_text("utf-8-sig").encode(encoding, "replace"))
    with pytest.raises(lsp.InputError, match="CSV UTF-8"):
        lsp.apply_decisions(terms, path)


def test_a_typed_row_takes_its_exact_spelling_and_may_not_contradict_another(tmp_path):
    corpus = lsp.annotate("They have AIDS and heart failure. These aids are cheap.", "en")
    terms, path = lsp.extract_terms(corpus), tmp_path / "d.csv"
    lsp.review(terms, corpus, path).accept("heart failure")
    path.write_bytes(path.read_bytes() + b"AIDS,accepted\r\n")
    decided = lsp.apply_decisions(terms, path).set_index("term")["status"]
    assert decided[["AIDS", "aids"]].tolist() == ["accepted", ""]
    path.write_bytes(path.read_bytes() + b"heart failure,rejected\r\n")
    with pytest.raises(lsp.InputError, match="rows 2 and 4 disagree about 'heart failure'"):
        lsp.apply_decisions(terms, path)
