import pytest

from lsp_core.sentences.items import format_rule, sentence_items, word_items
from lsp_core.text.annotation import annotate_sentences
from lsp_core.text.languages import get_language


@pytest.mark.parametrize(
    ("word", "items"),
    [
        ("las el DET", "el A"),
        ("estas este DET", "este E"),
        ("y y CCONJ", "y C"),
        ("si si SCONJ", "si C"),
        ("ayer ayer ADV", "ayer D"),
        ("primera primero ADJ", "primero J"),
        ("suya suyo ADJ", "suyo J"),
        ("centésima centésimo ADJ NumType=Ord", "centésimo J"),
        ("Social Social ADJ", "social JQ"),
        ("Alitalia Alitalia PROPN", "Alitalia N4"),
        ("A A PROPN", '"A" N4'),
        ("tasas tasa NOUN", "tasa N5"),
        ("del de ADP", "de P"),
        ("que que PRON", "que R"),
        ("dos dos NUM", "dos X"),
        ("2.500 2.500 NUM", "num X"),
        ("3500 3500 NUM", "num X"),
        ("2008 2008 NUM", "num T X"),
        ("2007-2008 2007-2008 NOUN", "num T N5"),
        ("3/4/2011 3/4/2011 NUM", "num T X"),
        ("lunes lunes NOUN", "lunes N5 T"),
        ("sube subir VERB Number=Sing|Person=3", "subir V"),
        ("sido ser AUX VerbForm=Part", "ser V VC"),
        ("creo creer VERB Number=Sing|Person=1", "creer V V1S"),
        ("vemos ver VERB Number=Plur|Person=1", "ver V V1P"),
        ("tienes tener VERB Number=Sing|Person=2", "tener V V2"),
        (", , PUNCT", ""),
    ],
)
def test_table_4(word, items):
    form, lemma, pos, feats, *_ = [*word.split(), ""]
    assert word_items(form, lemma, pos, feats, get_language("es")) == items.split()


def test_the_verb_may_is_no_date():
    assert word_items("may", "may", "AUX", "", get_language("en")) == ["may", "V"]


def test_items_of_raw_sentences():
    corpus = annotate_sentences(["Aquí analizamos los precios de España.", "", "Los precios y los salarios."], "es")
    assert sentence_items(corpus) == [
        ("A", "D", "España", "N4", "N5", "P", "V", "V1P", "analizar", "aquí", "de", "el", "precio"),
        (),
        ("A", "C", "N5", "el", "precio", "salario", "y"),
    ]


def test_a_rule_prints_its_lemmas_first():
    assert format_rule(("JQ", "N4", "N5", "europea"), "SPE", 0.008, 1) == "SPE ← europea JQ N4 N5 (0.8, 100.0)"
