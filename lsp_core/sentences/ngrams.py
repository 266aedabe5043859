"""N-grams, counted level by level: an n-gram is a shorter one and one more symbol."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from lsp_core.arrays import Bools, Ints
from lsp_core.errors import InputError

MAX_N = 15
END = 0  # the symbol that follows each sentence, and that no n-gram holds
_SYMBOL_BITS = 28
_SYMBOL_MASK = (1 << _SYMBOL_BITS) - 1


def normalize(text: str) -> str:
    """NFC, lower case and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def characters(texts: Sequence[str]) -> Ints:
    """The texts end to end as symbols: each code point plus one, and `END` after each text."""
    symbols = np.frombuffer("\n".join([*texts, ""]).encode("utf-32-le", "surrogatepass"), np.int32) + 1
    symbols[np.cumsum([len(text) + 1 for text in texts], dtype=np.int64) - 1] = END
    return symbols


def batches(texts: Sequence[str], size: int) -> Iterator[Sequence[str]]:
    """Runs of texts, at least one, of about `size` characters each."""
    batch_of = np.cumsum([len(text) + 1 for text in texts]) // size
    starts = [0, *(np.flatnonzero(np.diff(batch_of)) + 1).tolist()]
    return (texts[start:end] for start, end in zip(starts, [*starts[1:], len(texts)], strict=True))


@dataclass(frozen=True, eq=False)
class Ngrams:
    """A set of n-grams that holds each one's prefix, numbered from 0: shorter first, then by symbols.

    A key packs the prefix's number plus one (0 for none) with the last symbol, so the keys ascend.
    """

    keys: Ints

    def __len__(self) -> int:
        return len(self.keys)

    def levels(self) -> Iterator[slice]:
        """The numbers of the 1-grams, of the 2-grams, and so on."""
        start = 0
        while (end := int(np.searchsorted(self.keys, (start + 1) << _SYMBOL_BITS))) > start:
            yield slice(start, end)
            start = end

    def lengths(self) -> Ints:
        """The n of each n-gram."""
        sizes = [level.stop - level.start for level in self.levels()]
        return np.repeat(np.arange(1, len(sizes) + 1), np.array(sizes, np.int64))

    def last_symbols(self) -> Ints:
        """The symbol that ends each n-gram."""
        return self.keys & _SYMBOL_MASK

    def select(self, kept: Bools) -> "Ngrams":
        """The n-grams where `kept` is true, which it must also be for their prefixes."""
        return Ngrams(_renumber(self.keys[kept], np.append(0, np.cumsum(kept))))

    def find(self, others: "Ngrams") -> Ints:
        """The number here of each of `others`, or -1."""
        found = np.zeros(len(others) + 1, np.int64)  # numbers plus one; -1 marks a miss, which no key extends
        padded = np.append(self.keys, np.iinfo(np.int64).max)
        for level in others.levels():
            wanted = _renumber(others.keys[level], found)
            place = np.searchsorted(padded, wanted)
            found[1:][level] = np.where(padded[place] == wanted, place + 1, -1)
        return np.maximum(found[1:] - 1, -1)

    def strings(self) -> list[str]:
        """Character n-grams, spelled out."""
        spelled = [""]
        for key in self.keys.tolist():
            spelled.append(spelled[key >> _SYMBOL_BITS] + chr((key & _SYMBOL_MASK) - 1))
        return spelled[1:]


def _renumber(keys: Ints, prefix_numbers: Ints) -> Ints:
    return prefix_numbers[keys >> _SYMBOL_BITS] << _SYMBOL_BITS | keys & _SYMBOL_MASK


class Level(NamedTuple):
    """The n-grams of one length: their keys and counts, and where they start, n-gram by n-gram in reading order."""

    keys: Ints
    counts: Ints
    places: Ints


def grow(symbols: Ints, max_n: int, *, min_count: int = 1, best: int | None = None) -> Iterator[Level]:
    """The n-grams seen `min_count` times, a level at a time, less some that cannot be among the `best` commonest.

    An n-gram is never commoner than its prefix, so what one level drops the next never sees.
    """
    present = np.bincount(symbols, minlength=1) > 0
    alphabet = np.flatnonzero(present)
    letters = (np.cumsum(present) - 1).astype(np.min_scalar_type(len(alphabet)))[symbols]
    letter_bits, place_bits = len(alphabet).bit_length(), len(symbols).bit_length()
    places, counts = np.arange(len(symbols)), np.array([len(symbols)])
    first_prefix, top_counts = 0, np.zeros(0, np.int64)
    for offset in range(max_n):
        if len(counts).bit_length() + letter_bits + place_bits > 63:
            raise InputError(f"{len(symbols):,} characters are too many to count at once; train on a sample.")
        # Sorting (prefix, next letter, place) as one integer is several times faster than an argsort or a hash.
        packed = np.repeat(np.arange(len(counts)) << letter_bits, counts)
        packed |= letters[offset:][places]
        packed <<= place_bits
        packed |= places
        packed.sort()
        places = packed & ((1 << place_bits) - 1)
        packed >>= place_bits
        starts = np.flatnonzero(_changes(packed))
        prefix, symbol = packed[starts] >> letter_bits, alphabet[packed[starts] & ((1 << letter_bits) - 1)]
        found = np.diff(starts, append=len(packed))
        kept = (found >= min_count) & (symbol != END)
        keys = ((prefix + first_prefix) << _SYMBOL_BITS | symbol)[kept]
        first_prefix += len(counts)
        places, counts = places[np.repeat(kept, found)], found[kept]
        yield Level(keys, counts, places)
        if best is not None:
            top_counts = np.sort(np.append(top_counts, counts))[-best:]
            if len(top_counts) == best:
                min_count = top_counts[0] + 1  # a longer n-gram loses a tie


def _changes(values: Ints) -> Bools:
    changes = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes


def commonest(symbols: Ints, max_n: int, size: int) -> tuple[Ngrams, Ints]:
    """The first `size` n-grams (higher count, then shorter, then by symbols) and their counts."""
    levels = [(level.keys, level.counts) for level in grow(symbols, max_n, best=size)]
    keys, counts = map(np.concatenate, zip(*levels, strict=True))
    kept = np.zeros(len(keys), bool)
    kept[np.argsort(-counts, kind="stable")[:size]] = True
    return Ngrams(keys).select(kept), counts[kept]


def locate(symbols: Ints, max_n: int, *, min_count: int = 1) -> tuple[Ngrams, Ints, Ints]:
    """The n-grams seen `min_count` times, the count of each, and the places where they start, n-gram by n-gram."""
    keys, counts, places = map(np.concatenate, zip(*grow(symbols, max_n, min_count=min_count), strict=True))
    return Ngrams(keys), counts, places


def sentence_of(symbols: Ints) -> Ints:
    """The number of the sentence at each place."""
    ends = np.flatnonzero(symbols == END)
    return np.repeat(np.arange(len(ends), dtype=np.int32), np.diff(ends, prepend=-1))


def count(symbols: Ints, max_n: int, *, min_count: int = 1) -> tuple[Ngrams, csc_array]:
    """The n-grams seen `min_count` times, and how often each sentence (row) holds each (column)."""
    found, counts, places = locate(symbols, max_n, min_count=min_count)
    bounds = np.append(0, np.cumsum(counts)).astype(np.int32 if len(places) < 2**31 else np.int64)
    shape = np.count_nonzero(symbols == END), len(found)
    matrix = csc_array((np.ones(len(places), np.int32), sentence_of(symbols)[places], bounds), shape=shape)
    matrix.sum_duplicates()
    return found, matrix
