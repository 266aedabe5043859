import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lsp_core as lsp
from lsp_core.terms.patterns import MAX_ATOMS, MAX_BROAD_WORDS, MAX_PATTERN_LENGTH, MAX_TOKENS
from tests.terms.tagged import tagged

SENTENCE = "the large offshore turbine of a farm rises"
WORDS = {"A": "large", "N": "rotor", "V": "turn"}


def found(patterns, *sentences):
    terms = lsp.extract_terms(tagged([list(sentences)]), patterns=patterns)
    return dict(zip(terms["term"], terms["frequency"], strict=True))


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ("NOUN", {"turbine", "farm"}),
        ("ADJ* NOUN+", {"turbine", "farm", "offshore turbine", "large offshore turbine"}),
        ("adj noun", {"offshore turbine"}),
        ("ADJ{2} NOUN", {"large offshore turbine"}),
        ('NOUN "of" ARTICLE? NOUN', {"turbine of a farm"}),
        ("NOUN 'OF' DET NOUN", {"turbine of a farm"}),
        ('NOUN "rise"', {"farm rises"}),
        (["ADJ NOUN", "VERB"], {"offshore turbine", "rises"}),
        ("paper", {"offshore turbine", "large offshore turbine", "turbine of a farm"}),
        (["paper", "VERB"], {"offshore turbine", "large offshore turbine", "turbine of a farm", "rises"}),
        ("NUM NOUN", set()),
        ("ARTICLE", set()),
    ],
)
def test_matches_by_hand(patterns, expected):
    assert set(found(patterns, SENTENCE)) == expected


@given(
    st.lists(st.text("ANV", min_size=2, max_size=14), min_size=1, max_size=3),
    st.sampled_from(["A*N+", "(A|N){1,2}N", "N(VN)*", "N|NAV", "A?N{2,}V?", "(N|NA)(V|AN)?"]),
)
def test_matches_are_every_span_that_a_regular_expression_accepts(sentences, expression):
    expected = {}
    for tags in sentences:
        for start in range(len(tags)):
            for end in range(start + 1, min(start + MAX_TOKENS, len(tags)) + 1):
                if re.fullmatch(expression, tags[start:end]):
                    term = " ".join(map(WORDS.get, tags[start:end]))
                    expected[term] = expected.get(term, 0) + 1
    patterns = expression.translate(str.maketrans({"A": " ADJ ", "N": " NOUN ", "V": " VERB "}))
    assert found(patterns, *(" ".join(map(WORDS.get, tags)) for tags in sentences)) == expected


def test_no_match_crosses_a_sentence_or_punctuation():
    assert found("NOUN NOUN", "wind farm", "rotor blade , tower") == {"wind farm": 1, "rotor blade": 1}


def test_symbols_and_addresses_are_no_nouns():
    assert set(found("NOUN+", "rotor % tower me@example.org CO2 https://example.org 3.5")) == {"rotor", "tower", "CO2"}


@pytest.mark.parametrize(("patterns", "most"), [("broad", MAX_BROAD_WORDS), ("NOUN+", MAX_TOKENS)])
def test_the_longest_match(patterns, most):
    assert max(len(term.split()) for term in found(patterns, " ".join(["rotor"] * 20))) == most


@pytest.mark.parametrize(
    ("patterns", "message"),
    [
        *[(patterns, "no pattern") for patterns in ("", "*", [], None, 3, ["NOUN", 3])],
        *[(patterns, "not known") for patterns in ("NOUNS", "wide", "NOUN.", "[NOUN]", 'NOUN "of', "NOUN{999}")],
        *[(patterns, "malformed") for patterns in ("(NOUN", "NOUN)", "+NOUN", "NOUN+?", "(?NOUN)", "NOUN{3,1}")],
        pytest.param("(" * 900 + "NOUN" + ")" * 900, "inside one another", id="brackets in brackets"),
        pytest.param("(" * 19 + "NOUN" + ")+" * 19, "inside one another", id="pluses of pluses"),
        pytest.param("NOUN " * MAX_PATTERN_LENGTH, "2,000 characters", id="long"),
        pytest.param("|".join(f'"w{n}"' for n in range(MAX_ATOMS + 1)), "60 different atoms", id="many atoms"),
        pytest.param("((NOUN{99}){99}){99}", "inside one another", id="repeats of repeats"),
    ],
)
def test_a_bad_pattern_is_refused(patterns, message):
    with pytest.raises(lsp.InputError, match=message):
        found(patterns, SENTENCE)


@pytest.mark.parametrize(
    ("lang", "text", "term"),
    [
        ("en", "They had hepatitis A and vitamin A deficiency.", "vitamin A deficiency"),
        ("en", "We used in vitro fertilization.", "in vitro fertilization"),
        ("es", "La vitamina A es necesaria.", "vitamina A"),
        ("es", "La diabetes tipo 2 es común.", "diabetes tipo 2"),
        ("es", "El gasto en I+D es clave.", "gasto en I+D"),
        ("fr", "Il traite le diabète de type 2 chez les adultes.", "diabète de type 2"),
    ],
)
def test_terms_with_a_letter_a_number_or_latin_are_candidates(lang, text, term):
    assert term in set(lsp.extract_terms(lsp.annotate(text, lang))["term"])


def test_french_oe_is_one_spelling_with_its_ligature():
    terms = lsp.extract_terms(lsp.annotate("Le cœur bat. Les coeurs battent. Il écoute le coeur.", "fr"))
    assert terms.set_index("key")["frequency"]["coeur"] == 3
