"""What the loaders mend, on made-up text with the public sets' faults."""

import pytest

from lsp_core import InputError, datasets
from lsp_core.datasets.documents import is_on_environment, without_synonym
from lsp_core.datasets.sentences import even_typography, mask_names_and_numbers, usable_sentences, without_boilerplate
from lsp_core.datasets.term_lists import terms_in_cell


def test_the_glued_synonym_goes_with_its_note():
    assert without_synonym("ماء عذب. يجري في واد.نهر (مجرى) (المرادف العربي)") == "ماء عذب. يجري في واد."
    assert without_synonym("ماء يجري في واد (المرادف العربي)") == "ماء يجري في واد"
    assert without_synonym("ماء عذب.يجري في واد (نهر)") == "ماء عذب.يجري في واد (نهر)"


@pytest.mark.parametrize(
    ("cell", "terms"),
    [
        ("مضخة (ال...) يدوية، مضخة يد؛ طلمبة", ["مضخة يدوية", "مضخة يد", "طلمبة"]),
        ("weir ((w)) / dam (low; small); sill", ["weir", "dam", "sill"]),
        ("valve, safety (never closed", ["valve, safety"]),
        ("", []),
    ],
)
def test_a_cell_gives_its_terms_without_notes(cell, terms):
    assert terms_in_cell(cell) == terms


def test_the_keyword_rule_needs_three_hits():
    assert is_on_environment("يهدد التلوث البيئي المياه الجوفية")
    assert not is_on_environment("تحسنت البيئة الاستثمارية والمناخ الاقتصادي")


def test_boilerplate_goes_with_the_headline_it_links_to():
    article = "Uno.\nLee también...\nOtro titular\n\nDos.\nPUBLICIDAD\nAds by Teads\nLee también: más\nPUBLICIDAD cara."
    assert without_boilerplate(article).split() == ["Uno.", "Dos.", "PUBLICIDAD", "cara."]


def test_two_publishers_get_one_typography():
    thesis = "El “ﬁn”  subió 2.5 % \x96poco\x96 en el paı\u0301s.Luego,cayó en EE.UU."
    press = 'El "fin" subió 2,5% -poco- en el país. Luego, cayó en EE.UU.'
    assert even_typography(thesis) == even_typography(press) == press


def test_short_long_repeated_and_two_sided_sentences_are_dropped():
    rows = [
        ("a b c d", "SPE", "1"),
        (" a b  c d e ", "SPE", "1"),
        ("a b c d e", "SPE", "2"),
        ("on both of the sides", "SPE", "2"),
        ("on both of the sides", "GEN", "2"),
        ("w " * 120, "GEN", "3"),
        ("w " * 121, "GEN", "3"),
    ]
    assert usable_sentences(rows).to_numpy().tolist() == [["a b c d e", "SPE", "1"], ["w" + " w" * 119, "GEN", "3"]]


def test_masking_hides_names_and_numbers_and_nothing_else():
    sentences = ['"La deuda del Banco Central subió 3,5% en 2020".', "México exporta más que Chile, según el FMI.", ""]
    masked = ['"La deuda del X subió 0% en 0".', "X exporta más que X, según el X.", ""]
    assert mask_names_and_numbers(sentences, "es") == masked


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(InputError, match="economics-es, trials-es, reviews-en"):
        datasets.load_sentences("genia")
    with pytest.raises(InputError, match="ar, en, es, fr"):
        datasets.load_sample("de")
    with pytest.raises(InputError, match="specialized, general"):
        datasets.load_sample("es", "technical")


@pytest.mark.parametrize("lang", ["ar", "en", "es", "fr"])
def test_sample_sentences_line_up_with_the_sample_corpus(lang):
    corpus, labelled = datasets.load_sample(lang), datasets.load_sample_sentences(lang)
    assert list(labelled["text"]) == list(corpus.sentences["text"])
    assert list(labelled["document"]) == [corpus.names[row] for row in corpus.sentence_document]
    specialized = datasets.load_sample(lang, "specialized")
    assert list(labelled.loc[labelled["label"] == "SPE", "text"]) == list(specialized.sentences["text"])
    assert all((datasets.sample_folder(lang) / name).is_file() for name in corpus.names)
