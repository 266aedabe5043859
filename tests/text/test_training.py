import numpy as np
import pytest

from lsp_core.text.conllu import parse_sentences
from lsp_core.text.corpus import TAGS
from lsp_core.text.languages import get_language
from lsp_core.text.tagger import tagger_from
from tests.text.test_conllu import conllu
from training.treebanks import Example, aligned_examples


def examples(lang, *rows):
    return aligned_examples(list(parse_sentences("x", conllu(*rows))), get_language(lang))[0]


def test_a_compound_that_the_treebank_cuts_is_one_example():
    rows = "1 well well ADV SpaceAfter=No", "2 - - PUNCT SpaceAfter=No", "3 known know VERB", "4 facts fact NOUN"
    assert examples("en", *rows) == [Example("well-known", "ADJ"), Example("facts", "NOUN")]


def test_clitics_become_labels_of_the_written_word():
    rows = "1-3 بقدرتها _ _", "1 ب _ ADP", "2 قدرة _ NOUN", "3 ها _ PRON", "4 سوريا _ X"
    assert examples("ar", *rows) == [
        Example("بقدرتها", "NOUN", before=(("ب", "ADP"),), after=(("ها", "PRON"),)),
        Example("سوريا", "PROPN"),
    ]


def test_a_trained_and_rounded_network_tags_by_context():
    pytest.importorskip("simplemma", reason="install the train extra")
    from training.tagger import train

    english = get_language("en")
    taught = ["the/DET drive/NOUN turns/VERB", "they/PRON drive/VERB the/DET turns/NOUN"]
    sentences = [[Example(*word.split("/")) for word in sentence.split()] for sentence in taught]
    evidence = np.zeros((len(english.lexicon.rows), 1))
    tagger = tagger_from(english, *train(english, sentences * 160, evidence, epochs=10))
    words = [word for sentence in sentences for word in sentence]
    labels = tagger.tag([word.form for word in words], np.arange(7), np.repeat([0, 1], [3, 4]))
    assert [TAGS[tag] for tag in labels.tag] == [word.tag for word in words]
