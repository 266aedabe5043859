"""CoNLL-U, the format of Universal Dependencies: text that is already cut and tagged."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lsp_core.errors import InputError
from lsp_core.text.cleaning import clean_letters
from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.joining import vocabulary_of
from lsp_core.text.languages import Language, get_language

COLUMNS = 10
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_OLD_TAGS = {"CONJ": "CCONJ"}


class Word(NamedTuple):
    """A syntactic word. `lemma` and `feats` are empty where the file has none."""

    form: str
    lemma: str
    tag: str
    feats: str


class Written(NamedTuple):
    """A token as it is written, and its words: Spanish `del` has two."""

    form: str
    space_after: bool
    words: list[Word]


@dataclass
class Sentence:
    """A sentence's tokens, and the name of the document that it opens, if it opens one."""

    tokens: list[Written] = field(default_factory=list)
    new_document: str | None = None


def parse_sentences(name: str, text: str) -> Iterator[Sentence]:
    """The sentences of one CoNLL-U file."""
    sentence, last_in_range = Sentence(), 0
    lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text.removeprefix("\ufeff")))
    for number, line in enumerate([*lines, ""], 1):
        if not line.strip():
            if sentence.tokens:
                yield sentence
                sentence, last_in_range = Sentence(), 0
        elif line.startswith("#"):
            if opening := _NEW_DOCUMENT.match(line):
                sentence.new_document = (opening[1] or "").strip()
        else:
            cells = [cell.strip() for cell in line.rstrip().split("\t")]
            place = _ID.fullmatch(cells[0])
            if len(cells) != COLUMNS or not place or not cells[1]:
                raise InputError(
                    f"{name}, line {number}, is not CoNLL-U: a word's line has {COLUMNS} columns parted by tabs, "
                    "the first its number and the second its form. Export the file again from the tagger."
                )
            if place[2] == ".":  # an empty node is not in the text
                continue
            if place[2] or int(place[1]) > last_in_range:
                sentence.tokens.append(Written(cells[1], "SpaceAfter=No" not in cells[9], []))
            if place[2]:
                last_in_range = int(place[3])
            elif sentence.tokens:
                sentence.tokens[-1].words.append(_word(cells, name, number))


def _word(cells: list[str], name: str, line: int) -> Word:
    form, lemma, tag, feats = cells[1], cells[2], _OLD_TAGS.get(cells[3], cells[3]), cells[5]
    if tag not in TAG:
        raise InputError(
            f"{name}, line {line}: {tag!r} in column 4 is not a Universal Dependencies tag such as NOUN. "
            "Tag the file with those, or give the plain text instead."
        )
    return Word(form, "" if lemma == "_" else lemma, tag, "" if feats == "_" else feats)


def parse_conllu(named_texts: Sequence[tuple[str, str]], lang: str) -> Corpus:
    """A corpus with the files' own sentences, tags and lemmas.

    A file is one document, or several where `# newdoc` says so. A document's text has one sentence a line. The words
    of one written token share its offsets.
    """
    language = get_language(lang)
    names: list[str] = []
    texts: list[list[str]] = []
    types: dict[Word, int] = {}
    sentences: list[tuple[int, int, int]] = []
    tokens: list[tuple[int, int, int, int]] = []
    for name, text in named_texts:
        names.append(name)
        texts.append([])
        place, part = 0, 1
        for sentence in parse_sentences(name, text):
            if sentence.new_document is not None and place:
                place, part = 0, part + 1
                names.append(f"{name}#{sentence.new_document or part}")
                texts.append([])
            start, pieces = place, []
            for written in sentence.tokens:
                end = place + len(written.form)
                tokens += [(len(sentences), place, end, types.setdefault(word, len(types))) for word in written.words]
                pieces.append(written.form + " " * written.space_after)
                place = end + written.space_after
            sentences.append((len(names) - 1, start, end))
            texts[-1].append("".join(pieces).rstrip(" "))
            place = end + 1
    vocabulary = vocabulary_of([_word_type(word, language) for word in types])
    columns = [*np.array(sentences, np.int32).reshape(-1, 3).T, *np.array(tokens, np.int32).reshape(-1, 4).T]
    return Corpus(lang, names, ["\n".join(lines) for lines in texts], vocabulary, *columns)


def _word_type(word: Word, language: Language) -> tuple[str, str, int, str]:
    form = clean_letters(word.form) or word.form
    return form, clean_letters(word.lemma) or language.lemma(form, word.tag), TAG[word.tag], word.feats
