import gc
import weakref

import pytest

import lsp_core as lsp
from tests.terms.tagged import WIND, row, tagged


@pytest.fixture(scope="module")
def corpus():
    return tagged(WIND)


def matches(corpus, phrase, **options):
    return lsp.concordance(corpus, phrase, **options)["match"].tolist()


def test_a_concordance_has_every_variant_in_reading_order(corpus):
    assert lsp.concordance(corpus, "wind turbine", width=12).to_numpy().tolist() == [
        [0, "", "Wind turbines", ""],
        [0, "A ", "wind turbine", " is a"],
        [0, "offshore ", "wind turbine", " depends on"],
        [1, "", "Wind turbines", " depend on"],
    ]


@pytest.mark.parametrize("typed", ["WIND TURBINES", " wind\u00a0 turbine\n", "wind tur\u00adbine"])
def test_a_term_may_be_typed_in_any_way(corpus, typed):
    assert len(matches(corpus, typed)) == 4


def test_a_phrase_need_not_be_a_candidate(corpus):
    assert matches(corpus, "depends on") == ["depends on", "depend on"]
    assert matches(corpus, "of a") == ["of a", "of a"]
    assert matches(corpus, "( TSR )") == ["( TSR )"]


def test_a_variant_that_the_text_lacks_finds_the_others(corpus):
    assert matches(corpus, "offshore wind turbines") == ["offshore wind turbine"]


@pytest.mark.parametrize("phrase", ["mill", "win", "rises . Wind", "turbines A", "solar panel", ".*", "\u200b"])
def test_no_match_cuts_a_word_or_crosses_a_sentence(corpus, phrase):
    found = lsp.concordance(corpus, phrase)
    assert found.empty
    assert list(found.columns) == ["document", "left", "match", "right"]


def test_a_noun_does_not_bring_the_verb_that_it_looks_like():
    corpus = tagged([["The leaves turn .", "It leaves/ the farm .", "The leaf is large .", "We leave the leaves ."]])
    assert matches(corpus, "leaf") == ["leaves", "leaf", "leaves"]
    assert matches(corpus, "leaves") == ["leaves", "leaves", "leaf", "leaves"]


def test_every_candidate_has_at_least_its_frequency_in_lines():
    for lang in ("es", "ar"):
        corpus = lsp.datasets.load_sample(lang, "specialized")
        for term in lsp.extract_terms(corpus, measure="frequency").drop_duplicates("term")[:3000:20].itertuples():
            assert len(lsp.concordance(corpus, term.term)) >= term.frequency, term.term


def test_clitics_contractions_and_wrapped_lines():
    arabic = lsp.annotate("يزداد تلوث الهواء في المدن. ترتبط الأمراض بتلوث الهواء في المدن الكبيرة.", lang="ar")
    assert matches(arabic, "تَلَوُّث الهواء") == ["تلوث الهواء"] * 2
    spanish = lsp.annotate("Sube la tasa de\ninterés del banco. Bajan las tasas de interés.", lang="es")
    assert matches(spanish, "tasa de intere\u0301s") == ["tasa de interés", "tasas de interés"]


def test_a_selection_quotes_only_its_own_sentences(corpus):
    selected = corpus.select(corpus.sentences["document"] == 1)
    assert lsp.concordance(selected, "wind turbine").to_numpy().tolist() == [
        [1, "", "Wind turbines", " depend on the wind ."]
    ]


def test_the_index_does_not_keep_its_corpus_alive():
    corpus = tagged(WIND)
    lsp.concordance(corpus, "rotor")
    watched = weakref.ref(corpus)
    del corpus
    gc.collect()
    assert watched() is None


@pytest.mark.parametrize("term", ["", "  ", None, ["rotor"]])
def test_no_phrase_is_refused(corpus, term):
    with pytest.raises(lsp.InputError, match="is no phrase"):
        lsp.concordance(corpus, term)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("acute heart failure ( HF ) rises", {"heart failure": "HF"}),
        ("HF ( heart failure ) rises", {"heart failure": "HF"}),
        ("atrial arrhythmia ( AA ; 3 ) rises", {"atrial arrhythmia": "AA"}),
        ("the wind turbines ( WTs ) turn", {"wind turbines": "WT"}),
        ("the electrocardiogram ( ECG ) rises", {"electrocardiogram": "ECG"}),
        ("the cost of energy ( COE ) rises", {"cost of energy": "COE"}),
        ("the rotor blade ( NREL ) rises", {}),
        ("the heart failure ( 2020 ) rises", {}),
        ("( HF ) rises", {}),
        ("قياس الطلب الكيميائي ( CD )", {"الطلب الكيميائي": "CD"}),
    ],
)
def test_acronyms(sentence, expected):
    corpus = tagged([[sentence]])
    terms = lsp.describe_terms(lsp.extract_terms(corpus, patterns="ADJ* NOUN+ (ADP NOUN)?"), corpus)
    assert dict(terms[terms["acronym"] != ""][["term", "acronym"]].to_numpy()) == expected


def test_the_example_is_a_whole_sentence_about_the_term(corpus):
    terms = lsp.describe_terms(lsp.extract_terms(corpus), corpus)
    assert row(terms, "wind turbine")["example"] == WIND[0][1]
    for term in terms.itertuples():
        assert any(variant.lower() in term.example.lower() for variant in term.variants)


def test_an_endless_sentence_gives_a_short_example():
    corpus = tagged([["the rotor and " * 200 + "the tower and " + "the rotor and " * 200 + "it"]])
    example = row(lsp.describe_terms(lsp.extract_terms(corpus), corpus), "tower")["example"]
    assert "the tower" in example
    assert len(example) < 400


def test_longer_terms_are_the_syntactic_variants_in_the_order_of_the_table(corpus):
    terms = lsp.describe_terms(lsp.extract_terms(corpus), corpus)
    for term in terms.itertuples():
        longer = [other.term for other in terms.itertuples() if f" {term.key} " in f" {other.key} " and other != term]
        assert term.longer_terms == longer[:8]
    assert row(terms, "wind turbine")["longer_terms"] == ["offshore wind turbine"]


def test_some_rows_are_described_as_in_the_whole_table(corpus):
    terms = lsp.extract_terms(corpus)
    some = lsp.describe_terms(terms[::-3], corpus)
    assert some.equals(lsp.describe_terms(terms, corpus)[::-3])
    assert some.attrs == terms.attrs
    assert "example" not in terms


@pytest.mark.parametrize("text", ["", "...", "The"])
def test_no_candidates(text):
    corpus = lsp.annotate(text, lang="en")
    described = lsp.describe_terms(lsp.extract_terms(corpus), corpus)
    assert list(described.columns[-3:]) == ["acronym", "example", "longer_terms"]
    assert lsp.concordance(corpus, "rotor blade").empty


def test_wrong_arguments_are_named(corpus):
    terms = lsp.extract_terms(corpus)
    with pytest.raises(lsp.InputError, match="terms is a Corpus"):
        lsp.describe_terms(corpus, terms)
    with pytest.raises(lsp.InputError, match="lacks key"):
        lsp.describe_terms(terms.drop(columns="key"), corpus)
    with pytest.raises(lsp.InputError, match="the corpus in 'es'"):
        lsp.describe_terms(terms, tagged(WIND, "es"))


def test_an_arabic_phrase_copied_with_its_preposition_finds_every_variant():
    corpus = lsp.annotate("هناك محطات للطاقة الشمسية. تعمل المحطة بالطاقة الشمسية. والطاقة الشمسية نظيفة.", "ar")
    assert [len(lsp.concordance(corpus, phrase)) for phrase in ("الطاقة الشمسية", "للطاقة الشمسية")] == [3, 3]
