"""What `LinearClassifier` sees in a sentence: the n-grams of four views of its words.

========  ===============================================  ==========================
spelling  each word's character 3- to 5-grams              "␣ta", "tas", "asas␣", ...
words     runs of 1 or 2 words, in lower case              las tasas
endings   runs of 1 to 3; all but the commonest words are  las -as -en
          cut to their last two letters or their capitals
rarity    the same, with how common the word is instead    las 4 4
========  ===============================================  ==========================
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import block_diag, csr_array, eye_array, hstack

from lsp_core.arrays import Bools, Ints, flatten, ranges
from lsp_core.sentences import ngrams
from lsp_core.sentences.ngrams import Ngrams
from lsp_core.text.cleaning import clean_letters
from lsp_core.text.frequencies import zipf
from lsp_core.threads import run_on_threads

SHORTEST_PIECE, LONGEST_PIECE = 3, 5
LONGEST_RUNS = {"words": 2, "endings": 3, "rarity": 3}
COMMONEST_ZIPF = 5.7  # one word in 2,000: little but function words

_END, _OPEN, _CLOSE = _MARKS = "\n", "\t", "\r"  # white space, which no word can be
_TOKEN = re.compile(r"\w+|\S")


class Tokens(NamedTuple):
    """Sentences end to end, each as an opening mark, its words and signs, a closing mark and `ngrams.END`."""

    symbols: Ints
    types: list[str]  # what each symbol stands for; the three marks come first
    views: list[list[str]]  # each type in each view of `LONGEST_RUNS`

    @property
    def is_word(self) -> Bools:
        return self.symbols >= len(_MARKS)


def tokenize(texts: Sequence[str], lang: str | None) -> Tokens:
    """Cut sentences into words and signs. With no language, every word is equally rare."""
    chunks = list(_MARKS)
    for text in texts:
        chunks.append(_OPEN)
        chunks += text.split()
        chunks += _CLOSE, _END
    # Cleaning and cutting are the slow part, so they see each distinct run between spaces once.
    number: dict[str, int] = defaultdict(count().__next__)
    chunk_at = np.fromiter(map(number.__getitem__, chunks), np.int64, len(chunks))
    parts, sizes = flatten([chunk] if chunk in _MARKS else _cut(chunk) for chunk in number)
    part_type, types = pd.factorize(np.array(parts, dtype=object))
    chunk_at = chunk_at[len(_MARKS) :]
    symbols = part_type[ranges((np.cumsum(sizes) - sizes)[chunk_at], sizes[chunk_at])]
    words = types.tolist()
    commonness = zipf(words, lang).tolist() if lang else [0.0] * len(words)
    views, _ = flatten(map(_views, words, commonness))
    return Tokens(symbols, words, [views[first :: len(LONGEST_RUNS)] for first in range(len(LONGEST_RUNS))])


def _cut(chunk: str) -> list[str]:
    if chunk.isascii() and chunk.isalnum():
        return [chunk]
    return _TOKEN.findall(clean_letters(unicodedata.normalize("NFC", chunk)))


def _views(word: str, commonness: float) -> tuple[str, str, str]:
    lower = word.lower()
    if word[0].isdigit():
        digits = "0" * min(len(word), 5)
        return lower, digits, digits
    if commonness >= COMMONEST_ZIPF or not word[0].isalpha():
        return lower, lower, lower
    capitals = "XX" if word.isupper() else "Xx" if word[0].isupper() else ""
    return lower, capitals or "-" + word[-2:], f"{capitals}#{int(commonness)}"


class Described(NamedTuple):
    """Sentences by features, as the product `holds @ stands_for`, which is never formed: it is ten times as large."""

    holds: csr_array  # sentence x unit, where a unit is a distinct word or run
    stands_for: csr_array  # unit x feature


@dataclass(frozen=True, eq=False)
class Features:
    """The n-grams that a model knows, numbered view after view."""

    pieces: Ngrams
    vocabularies: Sequence[pd.Index]  # of each view of `LONGEST_RUNS`; a symbol is a position in it
    runs: Sequence[Ngrams]

    @property
    def sizes(self) -> list[int]:
        """How many features each view has."""
        return [len(self.pieces), *map(len, self.runs)]

    @classmethod
    def learn(cls, tokens: Tokens) -> tuple["Features", Described]:
        """The pieces of all words and the runs seen twice, and the sentences in those terms."""
        vocabularies = [pd.Index(view, dtype=object).unique() for view in tokens.views]
        views = [partial(_held, symbols, n, min(n, 2)) for symbols, n in _symbols(tokens, vocabularies)]
        (pieces, spelling), *counted = run_on_threads(partial(_spell, tokens), *views)
        (_, *runs), holds = zip(*counted, strict=True)
        stands_for = block_diag([spelling, eye_array(sum(map(len, runs)), dtype=np.float32)], format="csr")
        return cls(pieces, vocabularies, runs), Described(hstack(holds, format="csr"), stands_for)

    def describe(self, tokens: Tokens) -> Described:
        """New sentences in terms of these features."""
        (_, *runs), holds = zip(*(_held(*view) for view in _symbols(tokens, self.vocabularies)), strict=True)
        pieces, spelling = _spell(tokens)
        known = [_matches(ours, theirs) for ours, theirs in zip(self.runs, runs, strict=True)]
        stands_for = block_diag([spelling @ _matches(self.pieces, pieces), *known], format="csr")
        return Described(hstack(holds, format="csr"), stands_for)

    def shares(self, tokens: Tokens) -> csr_array:
        """Word x unit of `describe`: each unit that a sentence holds, shared equally among the words that make it."""
        sentence, words = ngrams.sentence_of(tokens.symbols), np.flatnonzero(tokens.is_word)
        # The marks pass their share to the first and the last word. An empty sentence has neither.
        nearest = np.cumsum(tokens.is_word) - 1 + (tokens.symbols == _MARKS.index(_OPEN))
        worded = np.isin(sentence, sentence[words])
        blocks = []
        for view in _symbols(tokens, self.vocabularies):
            found, counts, places = ngrams.locate(*view)
            unit = np.repeat(np.arange(len(found)), counts)[worded[places]]
            places, lengths = places[worded[places]], found.lengths()[unit]
            pair = pd.factorize(sentence[places] * np.int64(len(found)) + unit)[0]
            share = 1 / (np.bincount(pair)[pair] * lengths)
            cells = nearest[ranges(places, lengths)], np.repeat(unit, lengths)
            blocks.append(csr_array((np.repeat(share, lengths), cells), shape=(len(words), len(found))))
        return hstack(blocks, format="csr")


def _symbols(tokens: Tokens, vocabularies: Sequence[pd.Index]) -> Iterator[tuple[Ints, int]]:
    """The sentences in each view, with its longest run."""
    yield tokens.symbols, 1
    for view, vocabulary, longest in zip(tokens.views, vocabularies, LONGEST_RUNS.values(), strict=True):
        symbol = vocabulary.get_indexer(pd.Index(view, dtype=object))
        yield np.where(symbol < 0, len(vocabulary), symbol)[tokens.symbols], longest


def _held(symbols: Ints, longest: int, min_count: int = 1) -> tuple[Ngrams, csr_array]:
    """The runs of one view, and which sentence holds which."""
    found, counts = ngrams.count(symbols, longest, min_count=min_count)
    return found, _binary(counts.tocsr())


def _spell(tokens: Tokens) -> tuple[Ngrams, csr_array]:
    """The pieces of the words, and which type (the 1-grams of `tokens.symbols`) holds which."""
    spaced = [f" {word} " for word in tokens.types[1:]] if len(tokens.symbols) else []
    pieces, holds = ngrams.count(ngrams.characters(spaced), LONGEST_PIECE)
    holds.data[: holds.indptr[np.count_nonzero(pieces.lengths() < SHORTEST_PIECE)]] = 0
    holds.eliminate_zeros()
    return pieces, _binary(holds.tocsr())


def _binary(counts: csr_array) -> csr_array:
    return csr_array((np.ones(counts.nnz, np.float32), counts.indices, counts.indptr), shape=counts.shape)


def _matches(ours: Ngrams, theirs: Ngrams) -> csr_array:
    """Theirs x ours: 1 where the two are the same n-gram."""
    found = ours.find(theirs)
    bounds = np.append(0, np.cumsum(found >= 0))
    return csr_array((np.ones(bounds[-1], np.float32), found[found >= 0], bounds), shape=(len(theirs), len(ours)))
