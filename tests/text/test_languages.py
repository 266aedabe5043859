import pytest
import wordfreq

from lsp_core.errors import InputError
from lsp_core.text.frequencies import zipf
from lsp_core.text.languages import LANGUAGES, get_language
from lsp_core.text.languages.arabic import light10

LEMMAS = {
    ("en", "NOUN"): """bearing bearings>bearing leaves>leaf studies>study masses>mass analyses>analysis species
        children>child criteria>criterion cardiomyocytes>cardiomyocyte beta-blockers>beta-blocker AIDS aids>aid ICDs>ICD
        FAILURES>failure Failures>failure mRNAs>mRNA CO2 pH status stenosis 1990s news uses>use viruses>virus""",
    ("en", "PROPN"): "Failures>Failure FAILURES>FAILURE Paris Wales AIDS SARS NGOs>NGO Siemens",
    ("en", "ADJ"): "reduced lower bearing",
    ("en", "VERB"): "leaves>leave bearing>bear reduced>reduce was>be phosphorylated>phosphorylate",
    ("es", "NOUN"): "cuenta cuentas>cuenta estado estados>estado intereses>interés países>país crisis análisis "
    "imágenes>imagen luces>luz política bienes>bien macroprudenciaciones>macroprudenciación",
    ("es", "ADJ"): "reducidas>reducido técnicas>técnico política>político reales>real monetarista agrícolas>agrícola",
    ("es", "VERB"): "cuenta>contar estado>estar suben>subir",
    ("es", "ADP"): "del>de al>a",
    ("es", "DET"): "las>el una>uno",
    ("fr", "NOUN"): "travaux>travail cours poids été éoliennes>éolienne réseaux>réseau anticorps prix données>donnée",
    (
        "fr",
        "ADJ",
    ): "réduites>réduit éoliennes>éolien rénaux>rénal actives>actif cardiaques>cardiaque randomisée>randomisé",
    ("fr", "PROPN"): "Etats>État ENERGIES>ÉNERGIE Paris CNRS",
    ("fr", "VERB"): "arrêtées>arrêter été>être réduit>réduire",
    ("fr", "ADP"): "du>de des>de d'>de aux>à",
    ("ar", "NOUN"): "الطاقة>طاقة شركات>شركة دورات>دورة غازات>غاز محركات>محرك مصادر>مصدر التزام الالتزام>التزام نترات "
    "البروتينات>بروتين تفاعلات>تفاعل تغييرات>تغيير صفات>صفة معدات كبريتات إجراء الأساس>أساس الدفع>دفع المدن>مدينة "
    "الأمراض>مرض كلورات حدود>حد حضانة اتساع ثوران التقاط",
    ("ar", "ADJ"): "الشمسية>شمسي الكيميائى>كيميائي بيئيا>بيئي",
}


@pytest.mark.parametrize(("lang", "tag"), LEMMAS)
def test_lemmas_fit_the_tag(lang, tag):
    expected = {pair.split(">")[0]: pair.split(">")[-1] for pair in LEMMAS[lang, tag].split()}
    assert {form: get_language(lang).lemma(form, tag) for form in expected} == expected


@pytest.mark.parametrize(
    ("word", "stem"),
    [
        ("والمحيطات", "محيط"),
        ("للطاقة", "طاق"),
        ("وقود", "قود"),
        ("ولد", "ولد"),
        ("الكيميائى", "كيميائ"),
        ("أَلْوَاح", "واح"),
    ],
)
def test_light10(word, stem):
    assert light10(word) == stem


def test_arabic_stem_keys_take_only_the_article_and_join_the_seats_of_hamza():
    stem = get_language("ar").stem
    assert stem("وقود") == stem("الوقود") == "وقود"
    assert stem("الهواء") == stem("الهوائي") == "هواء"


def test_light_stems():
    assert {get_language("es").stem(form) for form in ("Económico", "económicas")} == {"economic"}
    assert {get_language("en").stem(form) for form in ("rate", "rates", "rated")} == {"rat"}


def test_another_language_is_plain():
    german = get_language("de")
    assert (german.lemma("Häuser", "NOUN"), german.key_word("Straße"), german.has_models) == (
        "Häuser",
        "strasse",
        False,
    )


@pytest.mark.parametrize("code", ["English", "EN", "../en", "", None])
def test_what_is_no_code_is_refused(code):
    with pytest.raises(InputError, match="ar, en, es, fr"):
        get_language(code)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_zipf_agrees_with_wordfreq(lang):
    words = ["The", "turbine", "long-term", "inflación", "Énergie", "الطَّاقة", "xqzzy", "heart failure", ""]
    assert zipf(words, lang) == pytest.approx([wordfreq.zipf_frequency(word, lang) for word in words], abs=0.011)


def test_zipf_of_nothing_and_of_a_language_without_tables():
    assert zipf([], "en").shape == (0,)
    assert zipf(["word"], "xx").tolist() == [0]
