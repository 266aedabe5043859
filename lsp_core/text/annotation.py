"""From strings to a `Corpus`: sentences, tokens, tags and lemmas."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import cast

import numpy as np
import pandas as pd

from lsp_core.arrays import Ints, ranges
from lsp_core.errors import InputError
from lsp_core.text.cleaning import written_spans
from lsp_core.text.corpus import TAG, TAGS, Corpus
from lsp_core.text.detection import choose_language
from lsp_core.text.joining import vocabulary_of
from lsp_core.text.languages import Language, get_tagged_language
from lsp_core.text.lemmas import name_lemma
from lsp_core.text.segmentation import Segments, segment
from lsp_core.text.spacy_docs import from_spacy, is_spacy_doc
from lsp_core.text.tagger import Clitics, Labels, Tagger, load_tagger

WordType = tuple[str, str, int, str]  # form, lemma, tag, feats


def annotate(texts: str | Iterable[str], lang: str | None = None, *, names: Iterable[str] | None = None) -> Corpus:
    """Cut texts into sentences and tokens, and give each token its tag and lemma.

    Parameters
    ----------
    texts
        One string for each document. A single string is one document. spaCy documents keep their own tags.
    lang
        "ar", "en", "es" or "fr". It is detected if left out, and checked against the texts if given.
    names
        A name for each document. The default is "text 1", "text 2" and so on.
    """
    documents = _as_list(texts)
    if documents and is_spacy_doc(documents[0]):
        return from_spacy(documents, lang, names=names)
    documents = _as_texts(documents)
    given = None if names is None else [names] if isinstance(names, str) else [str(name) for name in names]
    if given is not None and len(given) != len(documents):
        raise InputError(f"There are {len(given):,} names for {len(documents):,} texts; give one name for each text.")
    language = get_tagged_language(choose_language(documents, lang))
    return _tag(documents, given, segment(documents, language), language)


def annotate_as(texts: Iterable[str], lang: str, names: list[str] | None = None) -> Corpus:
    """Like `annotate`, with no check of the language: for one shard of a corpus whose language is settled."""
    documents, language = _as_texts(texts), get_tagged_language(lang)
    return _tag(documents, names, segment(documents, language), language)


def annotate_sentences(sentences: Iterable[str], lang: str) -> Corpus:
    """Like `annotate`, but each string is exactly one sentence, even if empty, and the language is not checked."""
    texts, language = _as_texts(sentences), get_tagged_language(lang)
    return _tag(texts, None, segment(texts, language, one_sentence_each=True), language)


def split_sentences(text: str, lang: str) -> list[str]:
    """The sentences of a text, as written (in NFC)."""
    (text,) = _as_texts([text])
    starts, ends = segment([text], get_tagged_language(lang)).sentence_spans()
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def _as_list(texts: str | Iterable[str]) -> list[str]:
    if isinstance(texts, pd.DataFrame | dict | bytes) or not isinstance(texts, Iterable):
        raise InputError(
            f"Cannot annotate a {type(texts).__name__}; give a string or a list of strings, such as one column of a "
            "table. For files, use read_corpus."
        )
    return [cast(str, texts)] if isinstance(texts, str) or is_spacy_doc(texts) else list(texts)


def _as_texts(texts: str | Iterable[str]) -> list[str]:
    listed = _as_list(texts)
    for number, text in enumerate(listed, 1):
        if not isinstance(text, str):
            raise InputError(
                f"Text {number} is {text!r:.60}, not a string. Drop missing values first; for files, use read_corpus."
            )
    return [unicodedata.normalize("NFC", text) for text in listed]


def _tag(texts: list[str], names: list[str] | None, segments: Segments, language: Language) -> Corpus:
    tagger = load_tagger(language)
    labels = tagger.tag(segments.forms, segments.token_type, segments.token_sentence)
    labels.tag[_letter_labels(labels, segments)] = TAG["NOUN"]

    # A reading is a written word with its labels. Each is cut and lemmatized once.
    columns = (segments.token_type, *labels, _modifies_name(labels, segments.token_sentence, language))
    shape = tuple(int(column.max(initial=0)) + 1 for column in columns)
    reading, readings = pd.factorize(np.ravel_multi_index(columns, shape))
    types, sizes, pieces = _read_words(np.unravel_index(readings, shape), segments, tagger)

    counts = sizes[reading]
    piece = ranges((np.cumsum(sizes) - sizes)[reading], counts)
    token_type, start, end = (column[piece] for column in pieces)
    origin = np.repeat(segments.token_start, counts)
    return Corpus(
        language.code,
        [f"text {number}" for number in range(1, len(texts) + 1)] if names is None else names,
        texts,
        vocabulary_of(types),
        segments.sentence_document,
        *segments.sentence_spans(),
        np.repeat(segments.token_sentence, counts),
        origin + start,
        origin + end,
        token_type,
    )


def _letter_labels(labels: Labels, segments: Segments) -> Ints:
    """The capitals that the tagger takes for small words, though they follow a noun in lower case: "vitamin A"."""
    forms, types = segments.forms, segments.token_type
    capitals = np.array([len(form) == 1 and form.isupper() for form in forms], bool)
    places = np.flatnonzero(capitals[types[1:]]) + 1
    fits = np.isin(labels.tag[places], [TAG["DET"], TAG["ADP"], TAG["CCONJ"]]) & (labels.tag[places - 1] == TAG["NOUN"])
    places = places[fits & (segments.token_sentence[places] == segments.token_sentence[places - 1])]
    return places[np.array([forms[row].islower() for row in types[places - 1].tolist()], bool)]


def _modifies_name(labels: Labels, token_sentence: Ints, language: Language) -> Ints:
    """1 for a capitalized word where an adjective would stand, as in "Política Monetaria"."""
    previous = np.roll(labels.tag, 1)
    follows_noun = (previous == TAG["NOUN"]) | (previous == TAG["PROPN"])
    follows_noun &= np.diff(token_sentence, prepend=-1) == 0
    return (follows_noun & (labels.tag == TAG["PROPN"]) & ("ADJ" in language.inflections)).astype(np.int8)


def _read_words(readings: Sequence[Ints], segments: Segments, tagger: Tagger) -> tuple[list[WordType], Ints, Ints]:
    """The distinct word types; how many words each reading has; and their rows, starts and ends, one after another."""
    language = tagger.language
    rows: dict[WordType, int] = {}
    sizes: list[int] = []
    pieces: list[int] = []
    for row, tag, feats, before, after, is_modifier in zip(*(column.tolist() for column in readings), strict=True):
        form, written = segments.forms[row], segments.written[row]
        if before or after:
            words, spans = _cut_clitics(form, TAGS[tag], tagger.before[before], tagger.after[after], language)
            for (part, part_tag), span in zip(words, written_spans(written, spans), strict=True):
                part_feats = tagger.feats[feats] if TAG[part_tag] == tag else ""
                word = part, language.lemma(part, part_tag), TAG[part_tag], part_feats
                pieces += rows.setdefault(word, len(rows)), *span
            sizes.append(len(words))
        else:
            lemma = name_lemma(language, form, "ADJ") if is_modifier else language.lemma(form, TAGS[tag])
            pieces += rows.setdefault((form, lemma, tag, tagger.feats[feats]), len(rows)), 0, len(written)
            sizes.append(1)
    return list(rows), np.array(sizes, np.int32), np.array(pieces, np.int32).reshape(-1, 3).T


def _cut_clitics(
    form: str, tag: str, before: Clitics, after: Clitics, language: Language
) -> tuple[Clitics, list[tuple[int, int]]]:
    """The words of a written word, each with its tag, and their spans in it."""
    start, end = ("".join(letters for letters, _ in clitics) for clitics in (before, after))
    host = form[len(start) : len(form) - len(end)]
    if not host:
        return _cut_clitics(form, tag, [], after, language) if before and after else ([(form, tag)], [(0, len(form))])
    words = [*before, (host, tag), *after]
    spans = list(pairwise(accumulate((len(letters) for letters, _ in words), initial=0)))
    words = [(form[first:last], word_tag) for (first, last), (_, word_tag) in zip(spans, words, strict=True)]
    words[len(before)] = (language.host_form(host, tag, start, end), tag)
    return words, spans
