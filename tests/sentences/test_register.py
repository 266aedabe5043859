import math

import numpy as np
import pandas as pd
import pytest

import lsp_core as lsp
from lsp_core.sentences.register import RegisterModel, model_path, traits
from lsp_core.text.annotation import annotate_sentences
from lsp_core.text.conllu import parse_conllu
from lsp_core.text.languages.base import words

LANGUAGES = ["ar", "en", "es", "fr"]


def tagged(*sentences, lang="en"):
    """A corpus from sentences written as `form/TAG` or `form/TAG/lemma/feats`."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, tag, lemma, feats = [*word.split("/"), word.partition("/")[0], "_"][:4]
            lines.append("\t".join([str(number), form, lemma, tag, "_", feats, *"____"]))
        lines.append("")
    return parse_conllu([("test", "\n".join(lines))], lang)


def traits_of(corpus, token):
    return {names[of_token[token]] for names, of_token in traits(corpus)} - {""}


def test_the_traits_of_words():
    corpus = tagged("We/PRON said/VERB/say/Person=1 anisotropy/NOUN (/PUNCT MRI/PROPN", "THE/DET 0.05/NUM")
    assert [traits_of(corpus, token) for token in range(7)] == [
        {"tag:PRON", "word:we", "tags:PUNCT PRON"},
        {"tag:VERB", "zipf:5.5", "zipf:VERB 5", "length:4", "word:say", "verb:Person=1", "tags:PRON VERB"},
        {"tag:NOUN", "zipf:2.0", "zipf:NOUN 2", "length:10", "ending:NOUN opy", "tags:VERB NOUN"},
        {"shape:bracket"},
        {"tag:PROPN", "zipf:3.5", "shape:acronym", "aside:PROPN", "tags:PUNCT PROPN"},
        {"tag:DET", "word:the", "tags:PUNCT DET"},
        {"tag:NUM", "shape:precise", "tags:DET NUM"},
    ]


def test_log_odds_by_hand_and_after_saving(tmp_path):
    model = RegisterModel(pd.Series({"tag:NOUN": 1.0, "tags:NOUN NOUN": 0.5, "word:we": -3.0}), bias=-1.0)
    model.save(tmp_path / "model.npz")
    corpus = tagged("we/PRON like/VERB wind/NOUN farms/NOUN", "rotors/NOUN ./PUNCT")
    expected = [-1 + (-3 + 1 + 1 + 0.5) / 2, -1 + 1 / math.sqrt(2)]
    assert RegisterModel.load(tmp_path / "model.npz").log_odds(corpus) == pytest.approx(expected)
    lacking = [1, 4]
    assert model.probability(corpus) == pytest.approx(1 / (1 + np.exp(np.subtract(lacking, expected))))


def test_an_open_bracket_ends_with_its_sentence():
    corpus = tagged("(/PUNCT one/NUM", "two/NUM )/PUNCT", "[/PUNCT three/NUM ]/PUNCT four/NUM")
    assert ["aside:NUM" in traits_of(corpus, token) for token in (1, 2, 5, 7)] == [True, False, True, False]


@pytest.mark.parametrize(("lang", "fragment"), [("en", "Page 3 of 10"), ("en", "Introduction"), ("ar", "شكرا")])
def test_fragments_score_low(lang, fragment):
    assert lsp.specialization(annotate_sentences([fragment], lang)).item() < 0.5


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_cut_parts_the_samples_which_are_not_training_data(lang):
    scores = lsp.specialization(lsp.datasets.load_sample(lang))
    kept = (scores > 0.5).groupby(lsp.datasets.load_sample_sentences(lang)["label"]).mean()
    assert scores.between(0, 1).all()
    assert kept["SPE"] > 0.6
    assert kept["GEN"] < 0.3


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_score_depends_on_its_sentence_alone(lang):
    corpus = lsp.datasets.load_sample(lang)
    scores = lsp.specialization(corpus)
    assert scores.index.equals(corpus.sentences.index)
    chosen = np.random.default_rng(0).random(len(scores)) < 0.1
    assert list(lsp.specialization(corpus.select(chosen))) == list(scores[chosen])
    backwards = annotate_sentences(list(corpus.sentences["text"][chosen])[::-1], lang)
    assert list(lsp.specialization(backwards)) == pytest.approx(list(scores[chosen])[::-1])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_models_know_no_word_of_a_subject(lang):
    known = set(RegisterModel.load(model_path(lang)).weights.index)
    subjects = words("patients treatment wind pacientes economía méxico énergie vent الطاقة المياه")
    assert not known & {f"word:{word}" for word in subjects}


def test_empty_input():
    assert lsp.specialization(lsp.annotate([], "en")).empty
    assert lsp.specialization(annotate_sentences(["", "..."], "en")).tolist() == [0, 0]


def test_mistakes_name_the_way_out():
    with pytest.raises(lsp.InputError, match="not a list; use read_corpus or annotate"):
        lsp.specialization(["A sentence."])
    with pytest.raises(lsp.InputError, match="'de'; train a LinearClassifier"):
        lsp.specialization(tagged("Hallo/INTJ", lang="de"))
