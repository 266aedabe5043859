import pickle

import pandas as pd
import pytest

import lsp_core as lsp
from lsp_core.terms.extraction import MEASURES
from tests.terms.tagged import WIND, row, tagged


@pytest.fixture(scope="module")
def corpus():
    return tagged(WIND)


@pytest.fixture(scope="module")
def terms(corpus):
    return lsp.extract_terms(corpus)


def extracted(text, lang="en"):
    return lsp.extract_terms(lsp.annotate(text, lang))


def test_a_row_by_hand(terms):
    expected = {"key": "wind turbine", "words": 2, "frequency": 4, "documents": 2, "pos": "NOUN NOUN"}
    documents = [["a wind turbine", "the wind turbines"], ["a wind turbine", "a wind turbine"]]
    found = row(lsp.extract_terms(tagged(documents)), "wind turbine")
    assert {name: found[name] for name in expected} == expected
    assert found["variants"] == ["wind turbine", "wind turbines"]
    assert terms["key"].is_unique and terms.index.tolist() == list(range(len(terms)))


@pytest.mark.parametrize("measure", MEASURES)
def test_the_chosen_measure_is_the_score_and_the_order(corpus, measure):
    terms = lsp.extract_terms(corpus, measure=measure)
    assert terms["score"].tolist() == terms[measure].tolist()
    assert terms["score"].round(9).is_monotonic_decreasing and terms["score"].notna().all()


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ({"min_words": 2}, "words >= 2"),
        ({"max_words": 1}, "words == 1"),
        ({"min_freq": 2}, "frequency >= 2"),
        ({"min_words": 2, "max_words": 2, "min_freq": 2}, "words == 2 and frequency >= 2"),
        ({"min_freq": 99}, "frequency >= 99"),
    ],
)
def test_filters_choose_rows_and_change_no_score(corpus, terms, options, chosen):
    pd.testing.assert_frame_equal(lsp.extract_terms(corpus, **options), terms.query(chosen).reset_index(drop=True))


@pytest.mark.parametrize("top", [0, 1, 9, 1_000])
def test_top_is_the_head_of_the_whole_table_even_among_ties(corpus, top):
    whole = lsp.extract_terms(corpus, measure="frequency")
    pd.testing.assert_frame_equal(lsp.extract_terms(corpus, measure="frequency", top=top), whole.head(top))


def test_known_marks_any_form_of_a_listed_term_and_changes_nothing_else(corpus, terms, tmp_path):
    listed = ["Rotor Blades", "tip speed ratio", "nacelle"]
    (tmp_path / "known.txt").write_text("\n".join(listed))
    for known in (listed, set(listed), pd.DataFrame({"term": listed}), tmp_path / "known.txt"):
        marked = lsp.extract_terms(corpus, known=known)
        assert set(marked["key"][marked["known"]]) == {"rotor blade", "tip speed ratio"}
        pd.testing.assert_frame_equal(marked.drop(columns="known"), terms)
    assert not lsp.extract_terms(corpus, known=[])["known"].any()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("measure", "best"), ("keys", "root"), ("context", "page"), ("llr_counts", "all"), ("min_words", 0),
        ("max_words", 0), ("min_freq", -1), ("top", -1), ("top", 2.5), ("top", True), ("reference", "news"),
    ],
)  # fmt: skip
def test_a_bad_option_is_named(corpus, name, value):
    with pytest.raises(lsp.InputError, match=name):
        lsp.extract_terms(corpus, **{name: value})


def test_text_in_place_of_a_corpus_and_numbers_in_place_of_terms(corpus):
    with pytest.raises(lsp.InputError, match="annotate"):
        lsp.extract_terms("heart failure")
    with pytest.raises(lsp.InputError, match="strings"):
        lsp.extract_terms(corpus, known=[1, 2])


@pytest.mark.parametrize("lang", ["en", "ar"])
@pytest.mark.parametrize("texts", [[], "", "turbine", "... !? --", "12 34"])
def test_no_candidates_give_an_empty_table_with_the_usual_columns(terms, texts, lang):
    corpus = lsp.annotate(texts, lang)
    empty = lsp.extract_terms(corpus)
    assert empty.empty and empty.dtypes.to_dict() == terms.dtypes.to_dict()
    assert lsp.extract_terms(corpus, context="window", keys="stem", known=["RADAR"])["known"].empty


def test_capitals_and_plurals_are_one_candidate_in_lower_case():
    terms = extracted("HEART FAILURE\n\nHeart Failure\n\nWe treat heart failures. Heart failure is common.")
    assert row(terms, "heart failure")["variants"] == ["heart failure", "heart failures"]
    assert row(terms, "heart failure")["frequency"] == 4


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Diuretics relieve congestion. They act fast.", "diuretics"),
        ("RENAL FUNCTION\n\nWe measured it twice.", "renal function"),
        ("BNP rises in most patients. We measured it.", "BNP"),
        ("We studied COVID-19 in the clinic.", "COVID-19"),
        ("B-type natriuretic peptide rises early.", "B-type natriuretic peptide"),
        ("The drug blocks the 5-HT3 receptor.", "5-HT3 receptor"),
        ("CO2 is a gas.", "CO2"),
        ("Doppler imaging is quick. We used Doppler imaging in all patients.", "Doppler imaging"),
        ("They wrote to the European Commission about it.", "European Commission"),
    ],
)
def test_a_term_has_the_capitals_that_a_reader_would_give_it(text, term):
    assert term in extracted(text)["term"].tolist()


@pytest.mark.parametrize(
    ("lang", "text", "term"),
    [
        ("es", "TASA DEL MERCADO\n\nLa tasa del mercado sube. Suben las tasas de mercado.", "tasa del mercado"),
        ("fr", "La ligne d'arbre tourne. On change la ligne d’arbre et les lignes d'arbre.", "ligne d'arbre"),
        ("ar", "يزداد تلوث الهواء في المدن. ترتبط الأمراض بتلوث الهواء. ندرس الضجيج وتلوث الهواء.", "تلوث الهواء"),
    ],
)
def test_contractions_and_clitics_are_spelled_as_written(lang, text, term):
    assert row(extracted(text, lang), term)["frequency"] == 3


def test_a_pickled_table_carries_no_text(terms):
    pickled = pickle.dumps(terms.head(3))
    assert b"is a machine with" not in pickled and b"Corpus" not in pickled
    pd.testing.assert_frame_equal(pickle.loads(pickled), terms.head(3))
    assert pickle.loads(pickled).attrs["lang"] == "en"
