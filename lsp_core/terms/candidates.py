"""The candidates of a sum of counts: their key words, and which of them nests in which."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, Ints, Strings
from lsp_core.terms.counts import Counts
from lsp_core.terms.tally import PADDING, Prints, Tally, extend, fingerprints
from lsp_core.text.corpus import TAG


@dataclass(frozen=True)
class Words:
    """The key words, in sorted order. `of_piece` is each piece's word, or padding; its last entry pads too."""

    text: Strings
    prints: Prints
    count: Floats
    of_piece: Ints
    tokens: int  # all but punctuation

    def __len__(self) -> int:
        return len(self.text)


@dataclass(frozen=True)
class Nesting:
    """The candidates `outer`, all of one length, hold the candidates `inner` first at key words `start` to `stop`."""

    inner: Ints
    outer: Ints
    start: int
    stop: int
    outer_words: int


@dataclass(frozen=True)
class Candidates:
    """One row a candidate, in the order of `counts.candidates`."""

    counts: Counts
    words: Words
    keys: Ints  # key words, padded
    length: Ints
    frequency: Floats
    spelled: Ints  # the candidate of each spelling
    commonest: Ints  # the commonest spelling of each candidate
    nestings: list[Nesting]

    def __len__(self) -> int:
        return len(self.length)

    @cached_property
    def longer(self) -> Floats:
        """|T(a)|: how many candidates hold each one."""
        return self.sum_over_longer(np.ones(len(self)))

    def by_length(self) -> Iterator[tuple[Ints, Ints]]:
        """For each length from two up, the rows of that length and their keys."""
        return _by_length(self.keys, self.length)

    def sum_over_longer(self, values: Floats) -> Floats:
        """For each candidate a, the sum of `values` over T(a)."""
        total = np.zeros(len(self))
        for nesting in self.nestings:
            np.add.at(total, nesting.inner, values[nesting.outer])
        return total


def list_words(pieces: Tally) -> Words:
    """The key words that the pieces hold, with their counts under any tag."""
    key, count = pieces.traits["key"], pieces.sums["count"]
    text = np.array(sorted(set(key.tolist()) - {""}), dtype=object)
    of_piece = pd.Index(text, dtype=object).get_indexer(key)
    word_count = np.bincount(of_piece + 1, count, len(text) + 1)[1:].astype(float)
    tokens = int(count[pieces.traits["pos"] != TAG["PUNCT"]].sum())
    return Words(text, fingerprints(text), word_count, np.append(of_piece, PADDING).astype(np.int32), tokens)


def list_candidates(counts: Counts) -> Candidates:
    """Turn summed counts into candidates, ready to be measured."""
    words, size = list_words(counts.pieces), len(counts.candidates)
    index = pd.Index(counts.candidates.prints)
    spelled = index.get_indexer(counts.spellings.traits["candidate"]).astype(np.int32)

    # A spelling's count and row in one number, whose maximum names the commonest.
    ranked = np.zeros(size, np.int64)
    np.maximum.at(ranked, spelled, counts.spellings.sums["count"].astype(np.int64) << 32 | np.arange(len(spelled)))
    commonest = ranked.astype(np.int32)

    written = counts.spellings.traits["pieces"]
    keys, length = np.full((size, written.shape[1]), PADDING, np.int32, order="F"), np.zeros(size, np.int8)
    for pieces in written.T:
        word = words.of_piece[pieces[commonest]]
        rows = np.flatnonzero(word != PADDING)
        keys[rows, length[rows]] = word[rows]
        length[rows] += 1
    keys = keys[:, : length.max(initial=1)]

    nestings = [one for rows, key in _by_length(keys, length) for one in _find_nested(rows, words.prints[key], index)]
    frequency = counts.candidates.sums["frequency"].astype(float)
    return Candidates(counts, words, keys, length, frequency, spelled, commonest, nestings)


def _by_length(keys: Ints, length: Ints) -> Iterator[tuple[Ints, Ints]]:
    for size in range(2, keys.shape[1] + 1):
        rows = np.flatnonzero(length == size).astype(np.int32)
        yield rows, np.stack([keys[:, place][rows] for place in range(size)])


def _find_nested(rows: Ints, prints: Prints, index: pd.Index) -> Iterator[Nesting]:
    """`prints` has a line for each place in the key, and a column for each of `rows`."""
    size, runs = len(prints), prints
    for run_length in range(1, size):
        if run_length > 1:
            runs = extend(runs[:-1], prints[run_length - 1 :])
        for start, run in enumerate(runs):
            inner = index.get_indexer(run).astype(np.int32)
            found = (inner >= 0) & (runs[:start] != run).all(axis=0)
            outer = rows if found.all() else rows[found]
            yield Nesting(inner[found], outer, start, start + run_length, size)
