import unicodedata

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lsp_core as lsp
from benchmarks.tagging import TEST_FILES, accuracies, compare
from lsp_core.text import tagger
from lsp_core.text.annotation import annotate_sentences
from lsp_core.text.languages import LANGUAGES
from training.treebanks import read_treebanks

PIECES = [*"aB1 .-\n'’ﬁ\xad\u200b\u0301(وبلهةَـﻻﷲİß\x00\t", "ال", "ها", "n't", "l'", "se", "the ", "-\n", "www.", "\r\n"]
odd_texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def tagged(text, lang):
    tokens = lsp.annotate(text, lang).tokens
    return " ".join(tokens["form"] + "/" + tokens["pos"])


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "en",
            "The yaw drive turns the nacelle.",
            "The/DET yaw/NOUN drive/NOUN turns/VERB the/DET nacelle/NOUN ./PUNCT",
        ),
        ("en", "left ventricular ejection fraction", "left/ADJ ventricular/ADJ ejection/NOUN fraction/NOUN"),
        ("en", "(a) 95% www.example.org", "(a)/X 95/NUM %/SYM www.example.org/X"),
        (
            "es",
            "La cuenta del banco debe cerrarse",
            "La/DET cuenta/NOUN del/ADP banco/NOUN debe/AUX cerrar/VERB se/PRON",
        ),
        ("fr", "L'axe du rotor tourne", "L'/DET axe/NOUN du/ADP rotor/NOUN tourne/VERB"),
        ("ar", "وبقدرتها على العمل", "و/CCONJ ب/ADP قدرة/NOUN ها/PRON على/ADP العمل/NOUN"),
    ],
)
def test_tags(lang, text, expected):
    assert tagged(text, lang) == expected


def test_verbs_have_the_features_that_the_decision_rules_need():
    tokens = lsp.annotate("Nosotros estimamos que el déficit ha crecido.", "es").tokens.set_index("form")
    assert {"Number=Plur", "Person=1"} < set(tokens.loc["estimamos", "feats"].split("|"))
    assert tokens.loc[["crecido", "déficit"], "feats"].tolist() == ["VerbForm=Part", ""]


def test_clitics_have_their_own_offsets_also_among_vowel_marks():
    text = "دعم لِلطَّاقة الشمسية"
    tokens = lsp.annotate(text, "ar").tokens[1:3]
    assert tokens["form"].tolist() == ["ل", "الطاقة"]
    written = unicodedata.normalize("NFC", text)
    assert [written[start:end] for start, end in zip(tokens["start"], tokens["end"], strict=True)] == [
        written[4:6],
        written[6:13],
    ]


@pytest.mark.parametrize("word", ["وقود", "بروتين", "كربون", "فحم", "لدائن", "لزوجة", "بوليمر", "فوسفات", "كلوريد"])
def test_an_arabic_word_keeps_a_first_letter_that_looks_like_a_clitic(word):
    for text in (word, f"يدرس الباحثون {word} المصنع."):
        assert word in lsp.annotate(text, "ar").tokens["form"].tolist()


@pytest.mark.parametrize("lang", LANGUAGES)
@given(texts=st.lists(odd_texts, max_size=4))
def test_any_text_gives_ordered_tokens_inside_their_sentences(lang, texts):
    corpus = annotate_sentences(texts, lang)
    assert corpus.sentence_document.tolist() == list(range(len(texts)))
    assert (corpus.token_start < corpus.token_end).all()
    assert (corpus.token_start >= corpus.sentence_start[corpus.token_sentence]).all()
    assert (corpus.token_end <= corpus.sentence_end[corpus.token_sentence]).all()
    assert corpus.tokens.sort_values(["sentence", "start"], kind="stable").index.is_monotonic_increasing
    assert all(corpus.vocabulary.form)
    assert all(corpus.vocabulary.lemma)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_document_is_analysed_alike_alone_among_others_and_in_any_blocks(lang, monkeypatch):
    texts = ["", "A heading\nand", *lsp.datasets.load_sample(lang).texts[:3], "\u200b", "1."]
    alone = pd.concat([lsp.annotate(text, lang).tokens for text in texts], ignore_index=True)
    for name, size in (("TYPES_AT_ONCE", 50), ("TOKENS_AT_ONCE", 101), ("ROWS_IN_CACHE", 17)):
        monkeypatch.setattr(tagger, name, size)
    columns = ["start", "end", "form", "lemma", "pos", "feats"]
    pd.testing.assert_frame_equal(lsp.annotate(texts, lang).tokens[columns], alone[columns])


def test_names_and_nothing():
    assert lsp.annotate(["a", "b"], "en", names=["x", "y"]).documents["name"].tolist() == ["x", "y"]
    assert repr(lsp.annotate([], "en")) == "Corpus (en): 0 documents, 0 sentences, 0 tokens"


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["a", None], {}, "Text 2 is None"),
        (b"bytes", {}, "Cannot annotate a bytes"),
        (pd.DataFrame({"text": ["a"]}), {}, "one column"),
        (["a"], {"names": ["x", "y"]}, "2 names for 1 texts"),
    ],
)
def test_bad_arguments(texts, options, message):
    with pytest.raises(lsp.InputError, match=message):
        lsp.annotate(texts, "en", **options)


@pytest.mark.parametrize(
    ("lang", "measure", "least"),
    [("en", "tags", 94), ("es", "tags", 95), ("fr", "tags", 96), ("ar", "coarse_tags", 95)],
)
def test_accuracy_from_raw_text(treebanks, lang, measure, least):
    assert accuracies(compare(read_treebanks([treebanks / TEST_FILES[lang]]), lang))[measure] >= least
