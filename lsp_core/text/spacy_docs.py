"""Documents that spaCy has tagged, as a `Corpus`. spaCy itself is never imported."""

import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np

from lsp_core.errors import InputError
from lsp_core.text.cleaning import clean_letters
from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.joining import vocabulary_of
from lsp_core.text.languages import Language, get_language

_COLUMNS = ["ORTH", "LEMMA", "POS", "MORPH", "SENT_START", "SPACY"]
_SENTENCE_ENDS = {".", "!", "?", "؟", "…"}


def is_spacy_doc(value: object) -> bool:
    return hasattr(value, "to_array") and hasattr(value, "vocab")


def from_spacy(docs: Any, lang: str | None = None, *, names: Iterable[str] | None = None) -> Corpus:
    """A corpus with spaCy's own tokens, tags, lemmas and sentences, in any language.

    Parameters
    ----------
    docs
        One `Doc` or many, such as `nlp.pipe(texts)`, from a pipeline that assigns parts of speech. Where it sets no
        sentences, they end at full stops and blank lines.
    lang
        The language's code. By default, the pipeline's.
    names
        A name for each document. The default is "text 1", "text 2" and so on.
    """
    texts: list[str] = []
    types: dict[tuple[int, ...], int] = {}  # spaCy's codes for a word type, and its row
    words: dict[tuple[str, str, int, str], int] = {}
    sentences: list[list[int]] = []
    tokens: list[int] = []
    for doc in [docs] if is_spacy_doc(docs) or not isinstance(docs, Iterable) else docs:
        _check(doc, len(texts) + 1)
        language = get_language(lang := lang or doc.lang_)
        rows = doc.to_array(_COLUMNS).tolist()
        spelled = {code: unicodedata.normalize("NFC", doc.vocab.strings[code]) for code in {row[0] for row in rows}}
        pieces = [spelled[row[0]] + " " * row[5] for row in rows]
        has_sentences, opens = doc.has_annotation("SENT_START"), True
        for place, (row, start) in enumerate(zip(rows, accumulate(map(len, pieces), initial=0), strict=False)):
            form = spelled[row[0]]
            opens |= row[4] == 1
            if form.isspace():
                opens |= form.count("\n") > 1
                continue
            if opens:
                sentences.append([len(texts), start, start])
            sentences[-1][2] = start + len(form)
            if (codes := tuple(row[:4])) not in types:
                types[codes] = words.setdefault(_word_type(doc[place], language), len(words))
            tokens += len(sentences) - 1, start, start + len(form), types[codes]
            opens = not has_sentences and form in _SENTENCE_ENDS
        texts.append("".join(pieces))
    named = [f"text {number}" for number in range(1, len(texts) + 1)] if names is None else list(map(str, names))
    if len(named) != len(texts):
        raise InputError(f"There are {len(named):,} names for {len(texts):,} documents; give one name for each.")
    if lang is None:
        raise InputError("There are no spaCy documents; give at least one. The result of nlp.pipe can be used once.")
    columns = [*np.array(sentences, np.int32).reshape(-1, 3).T, *np.array(tokens, np.int32).reshape(-1, 4).T]
    return Corpus(get_language(lang).code, named, texts, vocabulary_of(list(words)), *columns)


def _check(doc: Any, number: int) -> None:
    if not (is_spacy_doc(doc) and hasattr(doc, "has_annotation")):
        raise InputError(
            f"Item {number} is a {type(doc).__name__}, not a spaCy Doc; give nlp(text) or nlp.pipe(texts)."
        )
    if not doc.has_annotation("POS"):
        raise InputError(
            f"spaCy document {number} has no parts of speech. Use a trained pipeline, such as en_core_web_sm, or give "
            "the plain text to annotate."
        )


def _word_type(token: Any, language: Language) -> tuple[str, str, int, str]:
    def clean(text: str) -> str:
        return clean_letters(unicodedata.normalize("NFC", text))

    form, tag = clean(token.text) or token.text, token.pos_ if token.pos_ in TAG else "X"
    return form, clean(token.lemma_) or language.lemma(form, tag), TAG[tag], str(token.morph)
