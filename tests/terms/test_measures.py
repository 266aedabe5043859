import random
from math import log2
from pathlib import Path

import pandas as pd
import pytest

import lsp_core as lsp
from tests.terms import literal

EXAMPLES = Path(__file__).parent / "examples"
TOKENS = [
    *[(word, "NOUN") for word in ("tasa", "banco", "interés", "real")] * 3,
    *[(word, "ADJ") for word in ("real", "central")] * 2,
    ("chile", "PROPN"), ("de", "ADP"), ("de", "ADP"), ("con", "ADP"), ("el", "DET"), ("uno", "DET"), ("su", "DET"),
    ("subir", "VERB"), (",", "PUNCT"),
]  # fmt: skip


def generated(seed):
    rng = random.Random(seed)
    return [[rng.choices(TOKENS, k=rng.randint(1, 15)) for _ in range(rng.randint(2, 6))] for _ in range(3)]


def test_the_worked_example_gives_its_table():
    terms = lsp.extract_terms(lsp.read_corpus(EXAMPLES / "economy.conllu", "es"), patterns="paper", measure="nlc_value")
    expected = pd.read_csv(EXAMPLES / "economy-scores.tsv", sep="\t")
    pd.testing.assert_frame_equal(terms[expected.columns], expected, check_dtype=False, atol=1e-6, rtol=0)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("patterns", literal.PATTERNS)
def test_every_measure_equals_its_literal_formula(patterns, seed):
    documents = generated(seed)
    options = {"context": ["variants", "window"][seed % 2], "llr_counts": ["occurrences", "candidates"][seed // 6]}
    terms = lsp.extract_terms(literal.corpus_of(documents), patterns=patterns, **options).set_index("key")
    for name, values in literal.measures(documents, literal.PATTERNS[patterns], **options).items():
        expected = {" ".join(key): value for key, value in values.items()}
        assert terms[name].to_dict() == pytest.approx(expected, abs=1e-9), name


@pytest.mark.parametrize("measure", ["frequency", "c_value", "llr", "nlc_value"])
def test_equal_scores_sort_by_frequency_then_key(measure):
    terms = lsp.extract_terms(literal.corpus_of(generated(1)), measure=measure)
    rows = list(zip(-terms[measure].round(9), -terms["frequency"], terms["key"], strict=True))
    assert rows == sorted(rows)
    assert terms["score"].tolist() == terms[measure].tolist()


def test_keyness_against_a_reference_corpus_by_hand():
    bank, central, rate, rises = ("banco", "NOUN"), ("central", "ADJ"), ("tasa", "NOUN"), ("subir", "VERB")
    corpus = literal.corpus_of([[[bank, central, rises, rate], [rate, rises, rate, rises]]])
    reference = literal.corpus_of([[[bank, central, *[rises] * 14]]])
    terms = lsp.extract_terms(corpus, reference=reference).set_index("key")
    assert terms["score"].tolist() == terms["keyness"].tolist()
    assert terms.loc["tasa", "keyness"] == pytest.approx(log2(1 + 3) * log2((3 / 8) / (0.5 / 16)))
    assert terms.loc["banco central", "keyness"] == pytest.approx(log2(1 + 1) * log2((1 / 8) / (1 / 16)))


def test_keyness_puts_a_technical_word_above_an_everyday_one_as_frequent():
    corpus = literal.corpus_of([[[("casa", "NOUN")], [("estanflación", "NOUN")]]])
    assert lsp.extract_terms(corpus, measure="keyness")["term"].tolist() == ["estanflación", "casa"]
