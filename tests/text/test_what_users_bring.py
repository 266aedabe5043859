"""Each kind of text that users bring, from the raw string to the table of terms."""

import gc
import sys
import textwrap
import tracemalloc
import unicodedata

import pytest

import lsp_core as lsp

ENGLISH = (
    "The patient's heart failure was classified after a long-term study of the left ventricular ejection fraction. "
    "Atrial fibrillation and significant inflammation raise the risk of chronic heart failure in the European Union, "
    "where beta blockers are the first treatment for a reduced ejection fraction."
)
FRENCH = "L'énergie éolienne réduit les émissions. La qualité de l'électricité dépend du réseau électrique."
ARABIC = "يؤدي تلوث الهواء إلى أمراض الجهاز التنفسي. تقلل الطاقة الشمسية من تلوث الهواء."


def terms(text, lang="en", **options):
    return lsp.extract_terms(lsp.annotate(text, lang), measure="frequency", **options)


def counts(text, lang="en", column="term"):
    return terms(text, lang).set_index(column)["frequency"].to_dict()


def keys_in(phrase, keys):
    """The key of the whole phrase, standing alone and in a sentence."""
    found = set()
    for text in (phrase, f"يدرس الباحثون {phrase} في المنطقة."):
        table = terms(f"{text}\n\nنعم", "ar", keys=keys)
        (key,) = table.loc[[phrase in variants for variants in table["variants"]], "key"]
        found.add(key)
    return found


def test_technical_words_are_whole_and_spelled_as_written():
    found = counts("In COVID-19, B-type natriuretic peptide rises with CO2. The drug blocks the 5-HT3 receptor.")
    assert {"COVID-19", "B-type natriuretic peptide", "CO2", "5-HT3 receptor"} <= set(found)


def test_no_candidate_is_or_ends_in_a_symbol_a_number_or_an_address():
    text = (
        "1. The risk fell by 12% (95% CI, p = 0.03) at 37°C ± 2.\n(b) See https://example.org/risk or write to "
        "ann@example.org for data & code.\niv) Risk * factor # 3 → outcome\n• Cost in $ or €"
    )
    found = counts(text)
    assert {"risk", "CI", "outcome"} <= set(found)
    for term in found:
        assert term[0].isalpha() and term[-1].isalpha() and "example" not in term and term not in ("b", "iv", "C")


@pytest.mark.parametrize(
    "written",
    [
        textwrap.fill(ENGLISH, 70),
        textwrap.fill(ENGLISH, 70).replace("\n", "\r\n"),
        ENGLISH.replace("fibrillation", "fibril-\nlation").replace("long-term", "long-\nterm"),
        ENGLISH.replace("ventricular", "ven\xadtric\xadular"),
        ENGLISH.replace("fi", "ﬁ").replace("fl", "ﬂ"),
        ENGLISH.replace("heart ", "heart\u00a0").replace("'", "’").replace("-", "\u2011"),
        "\ufeff" + ENGLISH.replace("failure", "\u200efail\u200bure\u200f"),
    ],
)
def test_typesetting_gives_the_terms_of_the_clean_text(written):
    assert counts(written) == counts(ENGLISH)


def test_decomposed_accents_and_curly_apostrophes():
    assert counts(unicodedata.normalize("NFD", FRENCH).replace("'", "’"), "fr") == counts(FRENCH, "fr")


def test_no_term_runs_from_a_heading_or_a_list_item_into_the_next():
    found = counts("Heart failure\nRisk factors\n- blood pressure\n- body weight\nPatients were weighed.")
    assert {term.lower() for term in found if " " in term} == {
        "heart failure",
        "risk factors",
        "blood pressure",
        "body weight",
    }


def test_case_and_number_make_one_candidate_and_names_keep_their_capitals():
    found = counts(
        "HEART FAILURE\n\nHeart Failure\n\nThe Heart Failures Group met in Paris. We saw heart failure and two "
        "heart failures. AIDS is not one of the hearing aids. An ICD is like other ICDs."
    )
    assert (found["heart failure"], found["Paris"], found["AIDS"], found["ICD"]) == (5, 1, 1, 2)


def test_a_capitalized_adjective_after_its_noun():
    found = counts("El Comité de Política Monetaria fija la política monetaria.\n\nPOLÍTICAS MONETARIAS", "es", "key")
    assert found["política monetario"] == 3


@pytest.mark.parametrize(
    "written",
    [
        ARABIC.replace("تلوث الهواء", "تَلَوُّثُ الْهَوَاءِ"),
        ARABIC.replace("الشمسية", "الشمـــسية"),
        ARABIC.replace("تلوث الهواء", "ﺗﻠﻮﺙ ﺍﻟﻬﻮﺍﺀ"),
        ARABIC.replace(" ", "\u200f "),
    ],
)
def test_arabic_marks_and_presentation_forms(written):
    assert counts(written, "ar", "key") == counts(ARABIC, "ar", "key")


def test_arabic_clitics_are_not_shown():
    found = counts("يزداد الضجيج وتلوث الهواء. يرتبط المرض بتلوث الهواء. هذه محطة للطاقة الشمسية.", "ar")
    assert (found["تلوث الهواء"], found["الطاقة الشمسية"]) == (2, 1)


def test_latin_words_inside_arabic():
    assert {"غاز CO2", "بروتوكول Kyoto"} <= set(counts("ينبعث غاز CO2 من المصانع. وقعت الدول بروتوكول Kyoto.", "ar"))


@pytest.mark.parametrize(
    ("first", "second", "keys"),
    [
        *[
            (*pair, keys)
            for keys in ("lemma", "stem")
            for pair in [
                ("التلوث الكيميائي", "التلوث الكيميائى"),
                ("تلوث المحيط", "تلوث المحيطات"),
                ("تلوث مياه", "تلوث المياه"),
            ]
        ],
        ("تلوث الهواء", "التلوث الهوائي", "stem"),
        ("برميل نفطي", "برميل من النفط", "stem"),
        ("نبات", "نباتات", "lemma"),
        ("حيوان", "حيوانات", "lemma"),
        ("خزان", "خزانات", "lemma"),
        ("مورد", "موارد", "lemma"),
        ("ألواح", "الألواح", "lemma"),
        ("التهاب", "الالتهاب", "lemma"),
    ],
)
def test_arabic_variants_share_a_key(first, second, keys):
    assert len(keys_in(first, keys) | keys_in(second, keys)) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("كربون", "كربونات"),
        ("كبريت", "كبريتات"),
        ("بروتين", "بروتون"),
        ("دورة المياه", "دور المياه"),
        ("حماية البيئة", "حماية من البيئة"),
        ("تلوث الهواء", "التلوث الهوائي"),
        ("برميل نفطي", "برميل من النفط"),
    ],
)
def test_arabic_lemma_keys_keep_different_terms_apart(first, second):
    assert keys_in(first, "lemma").isdisjoint(keys_in(second, "lemma"))


@pytest.mark.parametrize("text", ["", " \n", "turbine", "?! ... --", "and of it"])
def test_nothing_to_find_gives_an_empty_table(text):
    table = terms(text)
    assert table.empty
    assert table.columns.tolist() == terms(ENGLISH).columns.tolist()


def test_one_line_of_a_million_words():
    corpus = lsp.annotate("the rotor blade turns in the strong wind " * 125_000, "en")
    assert (len(corpus.sentence_start), len(corpus.token_type)) == (1, 1_000_000)
    assert lsp.extract_terms(corpus, measure="frequency").set_index("term").loc["rotor blade", "frequency"] == 125_000


def memory_of(job):
    """Bytes still held after the job, and at its peak."""
    tracemalloc.start()
    try:
        job()
        sys._clear_type_cache()  # the interpreter keeps the last few thousand attribute names that were looked up
        gc.collect()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def test_memory_grows_in_line_with_a_document():
    lsp.annotate(ENGLISH)
    small, large = (memory_of(lambda copies=copies: lsp.annotate(f"{ENGLISH}\n" * copies))[1] for copies in (500, 2000))
    assert large < 4 * small


def test_hundreds_of_calls_leave_nothing_behind():
    lsp.annotate(ENGLISH)
    held, _ = memory_of(lambda: all(lsp.annotate(f"The new{n} rotor{n} blades turn.", "en") for n in range(200)))
    assert held < 50_000


@pytest.mark.parametrize("unit", ["a", "a.", "a-", "1,", "-\n", "a-\n", "A/", "www.", "ـ", "’", "5a"])
def test_a_very_long_run_without_a_space(unit):
    assert len(lsp.annotate("word " + unit * 20_000, "en").token_type) >= 1
