import pytest

from lsp_core import InputError, extract_terms, from_spacy

spacy = pytest.importorskip("spacy", reason="install spaCy to test its documents")


def doc(tagged, lang="en", **options):
    words, pos = zip(*(word.rsplit("/", 1) for word in tagged.split(" ")), strict=True)
    return spacy.tokens.Doc(spacy.blank(lang).vocab, words=list(words), pos=list(pos), **options)


def test_tags_lemmas_and_sentences_are_spacys():
    options = {
        "lemmas": ["Herz", "schlagen", "gut"],
        "morphs": ["Number=Plur", "", ""],
        "sent_starts": [True, False, True],
    }
    corpus = from_spacy(doc("Herzen/NOUN schlagen/VERB Gut/ADJ", "de", **options), names=["a"])
    assert (corpus.lang, corpus.names) == ("de", ["a"])
    assert corpus.sentences["text"].tolist() == ["Herzen schlagen", "Gut"]
    assert corpus.tokens.iloc[0].tolist() == [0, 0, 0, 6, "Herzen", "Herz", "NOUN", "Number=Plur"]


def test_without_a_parser_sentences_end_at_stops_and_blank_lines():
    corpus = from_spacy(iter([doc("Drugs/NOUN \n\n/SPACE heart/NOUN \n/SPACE failures/NOUN ./PUNCT rate/NOUN")] * 2))
    assert corpus.tokens["sentence"].tolist() == [0, 1, 1, 1, 2, 3, 4, 4, 4, 5]
    assert extract_terms(corpus, min_words=2)[["key", "frequency"]].to_numpy().tolist() == [["heart failure", 2]]


def test_offsets_are_into_the_text_in_nfc():
    corpus = from_spacy(doc("e\u0301nergie/NOUN e\u0301olienne/ADJ", "fr"))
    assert [corpus.texts[0][row.start : row.end] for row in corpus.tokens.itertuples()] == ["énergie", "éolienne"]


def test_mistakes():
    with pytest.raises(InputError, match="no parts of speech"):
        from_spacy(spacy.blank("en")("heart failure"))
    with pytest.raises(InputError, match="not a spaCy Doc"):
        from_spacy(["heart failure"])
    with pytest.raises(InputError, match="no spaCy documents"):
        from_spacy([])
