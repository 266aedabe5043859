from dataclasses import replace
from math import exp

import numpy as np
import pandas as pd
import pytest

import lsp_core as lsp
from lsp_core.storage import save_arrays
from lsp_core.terms import ranker
from lsp_core.terms.ranker import FORMAT_VERSION, Ranker, load_ranker
from tests.terms.tagged import WIND, tagged

EVIDENT_TERMS = {
    "en": ["heart failure", "ejection fraction"],
    "es": ["política monetaria", "inflación"],
    "fr": ["parc éolien", "rotor"],
    "ar": ["تلوث الهواء", "الطاقة الشمسية"],
}


def test_probability_by_hand():
    weights = [[0, 0], [2, 2], [[1, -1], [2, 0]], [0, 1], [1, -2], -1]
    small = Ranker(["a", "b"], 0.5, *(np.array(values, float) for values in weights))
    # Hidden units: (0, 1), (2, 0), and, once 9 is clipped to 2, (2, 0) again. So the log odds are -3, 1 and 1.
    # Those in favour are then tempered by the frequency: 1 / (1 + 2) and 18 / (18 + 2).
    expected = [1 / (1 + exp(-odds)) for odds in (-3, 1 / 3, 0.9)]
    found = small.probability(np.array([[0, 0], [1, 0.5], [9, 0]]), np.array([1.0, 1.0, 18.0]))
    assert found == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("lang", EVIDENT_TERMS)
def test_what_occurs_once_does_not_head_the_list(lang):
    assert lsp.extract_terms(lsp.datasets.load_sample(lang), top=15)["frequency"].min() > 1


def test_a_lettered_compound_does_not_make_a_name_of_the_word_before_it():
    text = "Plasma B-type natriuretic peptide was measured in all the patients. The plasma was frozen."
    assert "plasma B-type natriuretic peptide" in set(lsp.extract_terms(lsp.annotate(text, "en"))["term"])


@pytest.mark.parametrize("lang", EVIDENT_TERMS)
def test_the_shipped_ranker_puts_evident_terms_near_the_top(lang):
    terms = lsp.extract_terms(lsp.datasets.load_sample(lang, "specialized"))
    best = terms.head(len(terms) // 20)
    assert set(EVIDENT_TERMS[lang]) <= set(best["term"][best["is_term"]])
    assert terms["termhood"].between(0, 1).all() and terms["is_term"].mean() < 0.5
    assert terms["is_term"].tolist() == (terms["termhood"] >= load_ranker().cut).tolist()


def test_a_saved_ranker_gives_the_same_scores_and_its_own_cut(tmp_path):
    replace(load_ranker(), cut=0.0).save(tmp_path / "ranker")
    found = lsp.extract_terms(tagged(WIND), ranker=tmp_path / "ranker")
    pd.testing.assert_frame_equal(found, lsp.extract_terms(tagged(WIND)).assign(is_term=True))


def test_scores_do_not_depend_on_the_blocks(monkeypatch):
    whole = lsp.extract_terms(tagged(WIND), measure="frequency")
    monkeypatch.setattr(ranker, "_BLOCK_ROWS", 7)
    pd.testing.assert_frame_equal(lsp.extract_terms(tagged(WIND), measure="frequency"), whole, atol=1e-5)


def test_a_wrong_ranker_is_refused(tmp_path):
    corpus = tagged(WIND)
    corpus.save(tmp_path / "corpus")
    (tmp_path / "damaged").write_bytes(ranker.SHIPPED.read_bytes()[:200])
    save_arrays(tmp_path / "newer", "term ranker", FORMAT_VERSION + 1, {}, {})
    replace(load_ranker(), names=["length"]).save(tmp_path / "other")
    messages = {"corpus": "not a term ranker", "damaged": "is damaged", "newer": "upgrade", "other": "other features"}
    for name, message in (messages | {"missing": "Cannot open"}).items():
        with pytest.raises(lsp.InputError, match=message):
            lsp.extract_terms(corpus, ranker=tmp_path / name)
