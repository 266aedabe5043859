import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsp_core.text import chunks
from lsp_core.text.annotation import split_sentences
from lsp_core.text.languages import get_language
from lsp_core.text.segmentation import clean_form, segment


def forms(text, lang="en"):
    segments = segment([text], get_language(lang))
    return [segments.forms[row] for row in segments.token_type]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "COVID-19, 5-HT3, CO2, NF-kappa (IL-2)", "COVID-19 , 5-HT3 , CO2 , NF-kappa ( IL-2 )"),
        ("en", "Ca2+ and CD4+ in R&D; G0/G1, mg/kg", "Ca2+ and CD4+ in R&D ; G0/G1 , mg / kg"),
        ("en", "95% of 5mg at 37°C, the 2nd, 7:30PM", "95 % of 5 mg at 37 °C , the 2nd , 7:30 PM"),
        ("en", "renin–angiotensin—a system", "renin–angiotensin — a system"),
        ("en", "It isn’t Ann's; we cannot.", "It is n't Ann 's ; we can not ."),
        (
            "en",
            "See (https://example.org/a?b=1), ann@example.org.",
            "See ( https://example.org/a?b=1 ) , ann@example.org .",
        ),
        ("en", "E. coli needs vitamin D. The U.S. too", "E. coli needs vitamin D . The U.S. too"),
        ("en", "ﬁl\xadter zero\u200bwidth \u200e ok", "filter zerowidth ok"),
        ("es", "¿Subió un 3,5 % o 2.500 €?", "¿ Subió un 3,5 % o 2.500 € ?"),
        ("fr", "L’énergie est-elle qu'aujourd'hui", "L' énergie est -elle qu' aujourd'hui"),
        ("ar", "تَلَوُّث الهـــواء، ﺍﻟﻤﻴﺎﻩ ـ وCO2 و20", "تلوث الهواء ، المياه - و CO2 و 20"),
    ],
)
def test_tokens(lang, text, expected):
    assert forms(text, lang) == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("heart fail-\nure", "heart failure"),
        ("heart fail-\r\n  ure", "heart failure"),
        ("heart fail\xad\nure", "heart failure"),
        ("HEART FAIL-\nURE", "HEART FAILURE"),
        ("with-\nout", "without"),
        ("long-\nterm follow-\nup", "long-term follow-up"),
        ("COVID-\n19 and B-\ntype", "COVID-19 and B-type"),
        ("state-of-\nthe-art", "state-of-the-art"),
        ("cardioverter-\ndefibrillator", "cardioverter-defibrillator"),
        ("pre-\nand post-war", "pre - and post-war"),
        ("wind-\nfarm or windfarm", "windfarm or windfarm"),
        ("off-\nshore or off-shore", "off-shore or off-shore"),
    ],
)
def test_a_broken_word_is_mended_and_a_compound_keeps_its_hyphen(text, expected):
    assert forms(text) == expected.split()


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("en", ["See Fig. 2 of Lee et al. (2020), e.g. Table 3.5.", "It rose!", "Why?", "Dr. J. Lee knows."]),
        ("en", ['He said "stop."', "They sell nuts, bolts, etc.", "The rest is in No. 4."]),
        ("en", ["The cells divided.", "p53 was absent.", "It weighs 3 oz. or less."]),
        ("es", ["El Sr. Pérez llevó 2.500 euros a EE. UU. en mayo.", "¿Por qué?", "¡Nadie lo sabe!"]),
        ("fr", ["M. Roy a dit : « Il pleut. »", "Voir p. 4, c.-à-d. la fig. 2."]),
        ("ar", ["ما سبب التلوث؟", "قال د. أحمد إنه 3.5 فقط.", "انتهى!"]),
    ],
)
def test_sentences_on_one_line(lang, sentences):
    assert split_sentences(" ".join(sentences), lang) == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ["Heart failure", "Blood pressure was measured twice."]),
        ("en", ["Treatment of chronic heart failure in elderly patients", "Beta blockers reduce mortality."]),
        ("en", ["We measured:", "- heart rate", "- blood pressure", "1. body weight", "b) waist size"]),
        ("en", ["heart rate", "blood pressure", "body weight"]),
        ("en", ["We measured these:", "heart rate", "blood pressure", "body weight", "All were normal."]),
        ("ar", ["تلوث الهواء", "مصادر الطاقة", "تزداد الانبعاثات كل عام."]),
    ],
)
def test_headings_and_list_items_stand_alone(lang, lines, line_end):
    assert split_sentences(line_end.join(lines), lang) == lines


@pytest.mark.parametrize("width", [40, 55, 70, 100])
@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        (
            "en",
            "Last year the European Central Bank bought 40 kinds of bonds, and long rates fell across the euro area.",
        ),
        ("ar", "يؤدي حرق الوقود الأحفوري إلى زيادة تركيز غازات الدفيئة في الغلاف الجوي وارتفاع درجة حرارة سطح الأرض."),
    ],
)
def test_wrapped_lines_join(lang, sentence, width):
    wrapped = textwrap.fill(" ".join([sentence] * 6), width)
    assert [clean_form(one) for one in split_sentences(wrapped, lang)] == [sentence] * 6


@pytest.mark.parametrize(
    ("heading", "opening"),
    [
        ("Wind Energy Systems and Their Integration in the European Grid", "Rotor blades"),
        ("How wind energy systems are integrated into the European power grid", "The blades"),
    ],
)
def test_a_long_heading_in_wrapped_text(heading, opening):
    body = textwrap.fill(f"{opening} turn the wind into torque{', which is passed on through the gearbox' * 4}.", 70)
    assert split_sentences(f"{heading}\n{body}", "en") == [heading, body]


def test_a_blank_line_always_ends_a_sentence():
    assert split_sentences("the rate of\n \nchange", "en") == ["the rate of", "change"]


def test_clean_form():
    assert clean_form("ﬁl-\nter\u00a0 Ann’s long-\nterm", "en") == "filter Ann's long-term"


@given(st.lists(st.text("ab .\n\r\t\u00a0\u2028", max_size=30), max_size=4))
def test_chunks_are_those_of_split_whatever_the_window(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunks, "WINDOW", 7)
        found = chunks.find_chunks(texts)
    slices = [texts[d][start:end] for d, start, end in zip(found.document, found.start, found.end, strict=True)]
    assert slices == [found.distinct[row] for row in found.type] == " ".join(texts).split()
    assert found.gap.tolist() == chunks.find_chunks(texts).gap.tolist()
