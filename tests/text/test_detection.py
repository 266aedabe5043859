import pytest

import lsp_core as lsp
from lsp_core.text.detection import choose_language
from lsp_core.text.languages import LANGUAGES

PROSE = {
    "en": "The rotor turns the shaft, and the gearbox raises its speed so that it can drive a generator with ease.",
    "es": "El rotor mueve el eje, y la caja aumenta su velocidad para que los generadores funcionen con más fuerza.",
    "fr": "Le rotor entraîne un arbre, et la boîte augmente sa vitesse pour que les générateurs tournent dans le vent.",
    "ar": "يدير الدوار العمود، ثم يزيد صندوق التروس من سرعته إلى الحد الذي يكفي لتشغيل المولد في كل وقت.",
}
OTHERS = {
    "German": "Der Rotor dreht die Welle, und das Getriebe erhöht die Drehzahl, mit der sich ein Generator dreht.",
    "Portuguese": "A caixa aumenta a sua velocidade para que os geradores não parem com um vento fraco.",
    "Italian": "Il rotore muove un albero, e il cambio ne aumenta la velocità per il generatore, che non si ferma più.",
    "script": "Ротор вращает вал, а редуктор повышает его скорость, чтобы генератор работал.",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_prose_is_detected_and_another_language_is_refused(lang):
    assert choose_language([PROSE[lang]]) == choose_language([PROSE[lang]] * 500, lang) == lang
    for wrong in set(LANGUAGES) - {lang}:
        with pytest.raises(lsp.InputError, match=f"'{lang}'"):
            lsp.annotate(PROSE[lang], wrong)


@pytest.mark.parametrize("lang", [None, *LANGUAGES])
@pytest.mark.parametrize("name", OTHERS)
def test_a_language_that_we_lack_is_named(name, lang):
    with pytest.raises(lsp.InputError, match=f"{name}.* not supported"):
        lsp.annotate(OTHERS[name], lang)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "heart failure"),
        ("es", "tasa de interés"),
        ("fr", "insuffisance cardiaque"),
        ("ar", "غاز CO2"),
        ("en", "IL-2 mRNA in vitro, de novo NF-kappa B binding, et al. Vitamin A, E, D; type I, factor V, O antigen"),
    ],
)
def test_short_and_technical_text_raises_no_alarm(lang, text):
    assert choose_language([text]) == choose_language([text], lang) == lang


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sample_sentence_raises_an_alarm(lang):
    assert {choose_language([text], lang) for text in lsp.datasets.load_sample(lang).sentences["text"]} == {lang}


def test_a_language_without_a_tagger_is_refused():
    with pytest.raises(lsp.InputError, match=r"'de' is not supported.*CoNLL-U"):
        lsp.annotate("Haus", "de")
