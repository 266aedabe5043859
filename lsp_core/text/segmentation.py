"""Sentences and tokens. Each distinct chunk of text is cut once, and arrays copy the cuts to where it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd

from lsp_core.arrays import Ints, ranges
from lsp_core.text.boundaries import find_boundaries, is_abbreviation
from lsp_core.text.chunks import find_chunks
from lsp_core.text.cleaning import TATWEEL, clean_letters, is_unclean, written_spans
from lsp_core.text.hyphenation import mend_broken_words
from lsp_core.text.languages import Language, get_language

ADDRESS = r"""(?:[a-zA-Z]{2,8}://|www\.|doi:|mailto:|10\.\d{4,9}/)[^<>"«»]*[\w/]
    | \w[\w.+-]{0,63}+@\w+(?:[.-]\w+)*
    | \w[\w.-]{0,63}\.(?:com|org|net|edu|gov|int|info|eu|uk|html?|pdf|docx?|xlsx?|jpg)\b(?:/[^<>"«»]*[\w/])?"""
LETTERED_MARKER = r"\(?(?:[^\W\d_]|[ivx]{2,4})\) | (?:[a-z]|[ivx]{2,4})\."
_LETTERS = r"[^\W_]++(?:[\u0300-\u036f][^\W_]*+)*+"
_TOKEN = re.compile(
    rf"""[(),] | {ADDRESS}
    | (?:[A-Za-z]\.){{1,6}}[A-Za-z](?!\w)                # U.S, e.g
    | \d+(?:[.,]\d+)*(?=(?!(?:st|nd|rd|th|s|er?|re|es|ème|[oa])\b)[a-zµ]{{1,4}}\b(?!-))    # the number of 5mg
    | \d\d?(?::\d\d)?(?=[AaPp][Mm]\b)                    # the hour of 7:30PM
    | (?P<word>{_LETTERS}(?:(?:[-'_] | (?<=\d)[.,:/٫٬،](?=\d) | (?<=[A-Z])&(?=[A-Z]) | (?<=\D)–(?=\D)
        | /(?=[A-Z][A-Z\d]) | (?<=\b[A-Z])\+(?=[A-Za-z]\b)){_LETTERS})*
        (?:(?<=[a-zA-Z]\d)\+(?!\w) | (?<=[a-zA-Z])\+{{1,2}}(?!\w))?)       # 5-HT3, 2.5, R&D, AC/DC, I+D, Ca2+
    | ^[:;]-?[()DP]$ | °[CF]\b | [.!?]+ | (?P<mark>[-_=*+<>~\#$])(?P=mark)* | .""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN = re.compile(r"[A-Za-z][A-Za-z\d]*(?:-[A-Za-z\d]+)*|\d+(?:[.,-]\d+)*", re.ASCII)
_WHOLE_MARKER = re.compile(LETTERED_MARKER, re.VERBOSE)
_INSIDE, _LAST, _MARKER = _ROLES = range(3)  # of a chunk in its sentence

Span = tuple[int, int]


@dataclass(frozen=True)
class Segments:
    """Sentences and their tokens. `token_type` is a row of `written` (as in the text) and of `forms` (clean)."""

    written: list[str]
    forms: list[str]
    sentence_document: Ints
    token_sentence: Ints
    token_start: Ints
    token_end: Ints
    token_type: Ints

    def sentence_spans(self) -> tuple[Ints, Ints]:
        """Where each sentence starts and ends; 0 and 0 for one without tokens."""
        sizes = np.bincount(self.token_sentence, minlength=len(self.sentence_document))
        after = np.cumsum(sizes)
        spans = np.zeros((2, len(sizes)), np.int32)
        spans[:, sizes > 0] = self.token_start[(after - sizes)[sizes > 0]], self.token_end[after[sizes > 0] - 1]
        return spans[0], spans[1]


def clean_form(text: str, lang: str = "und") -> str:
    """A written slice as clean text on one line. With `lang`, a compound broken at its hyphen keeps it."""
    return " ".join(clean_letters(mend_broken_words(text, get_language(lang))).split())


def segment(texts: Sequence[str], language: Language, *, one_sentence_each: bool = False) -> Segments:
    """Cut texts into sentences and tokens. Clitics that only the tagger can tell stay on their word."""
    chunks = find_chunks([mend_broken_words(text, language) for text in texts])
    ends_sentence, is_marker = find_boundaries(chunks, language)
    has_stop = np.array(["." in chunk for chunk in chunks.distinct], bool)[chunks.type]
    role = np.where(is_marker, _MARKER, np.where(ends_sentence & has_stop, _LAST, _INSIDE))
    reading, readings = pd.factorize(chunks.type * np.int64(len(_ROLES)) + role)
    rows, roles = np.divmod(readings, len(_ROLES))
    written, sizes, pieces = _cut_chunks([chunks.distinct[row] for row in rows.tolist()], roles.tolist(), language)

    counts = sizes[reading]
    piece = ranges((np.cumsum(sizes) - sizes)[reading], counts)
    token_type, start, end = (column[piece] for column in pieces)
    origin = np.repeat(chunks.start, counts)
    if one_sentence_each:
        sentence, sentence_document = chunks.document[counts > 0], np.arange(len(texts), dtype=np.int32)
    else:
        opens = np.diff((np.cumsum(ends_sentence) - ends_sentence)[counts > 0], prepend=-1) > 0
        sentence, sentence_document = np.cumsum(opens) - 1, chunks.document[counts > 0][opens]
    token_sentence = np.repeat(sentence.astype(np.int32), counts[counts > 0])
    forms = [clean_letters(token) or "-" for token in written]  # a tatweel alone is a dash
    return Segments(written, forms, sentence_document, token_sentence, origin + start, origin + end, token_type)


def _cut_chunks(chunks: list[str], roles: list[int], language: Language) -> tuple[list[str], Ints, Ints]:
    """The distinct tokens; how many tokens each chunk has; and their rows, starts and ends, chunk after chunk."""
    parts = _word_parts(language)
    rows: dict[str, int] = {}
    sizes: list[int] = []
    pieces: list[int] = []
    for chunk, role in zip(chunks, roles, strict=True):
        # Most chunks are a plain word, compound or number, perhaps before one plain mark.
        word = chunk[:-1] if chunk[-1] in ",;:).،" else chunk
        if word.isalpha():
            is_plain = (word.isascii() or not is_unclean(word)) and not parts.match(word)
        else:
            is_plain = _PLAIN.fullmatch(word) is not None and not parts.search(word)
        if is_plain and word is chunk:
            sizes.append(1)
            pieces += rows.setdefault(chunk, len(rows)), 0, len(chunk)
            continue
        if is_plain and role != _MARKER and not (chunk[-1] == "." and _keeps_stop(chunk, role, language)):
            spans = [(0, len(word)), (len(word), len(chunk))]
        elif not chunk.strip(TATWEEL):
            spans = [(0, len(chunk))]
        else:
            spans = written_spans(chunk, _token_spans(clean_letters(chunk), role, language))
        sizes.append(len(spans))
        for start, end in spans:
            pieces += rows.setdefault(chunk[start:end], len(rows)), start, end
    return list(rows), np.array(sizes, np.int32), np.array(pieces, np.int32).reshape(-1, 3).T


def _token_spans(chunk: str, role: int, language: Language) -> list[Span]:
    if (role == _MARKER or chunk.startswith("(")) and _WHOLE_MARKER.fullmatch(chunk) and not chunk.isupper():
        return [(0, len(chunk))]
    spans: list[Span] = []
    for found in _TOKEN.finditer(chunk):
        start, end = found.span()
        if found["word"] and _word_parts(language).search(found[0]):
            edges = {edge for part in _word_parts(language).finditer(found[0]) for edge in part.span()}
            spans += pairwise(start + edge for edge in sorted(edges | {0, end - start}))
        elif found[0] == "." and spans and _keeps_stop(chunk[spans[-1][0] : end], role, language):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return spans


def _keeps_stop(word: str, role: int, language: Language) -> bool:
    """At the end of a sentence, "vitamin D." gives up its full stop; "U.S." never does."""
    return is_abbreviation(word, language) and (role != _LAST or word.count(".") > 1)


@cache
def _word_parts(language: Language) -> re.Pattern[str]:
    return re.compile(language.word_parts or "(?!)", re.VERBOSE | re.IGNORECASE)
