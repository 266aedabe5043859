"""Decision rules (da Cunha et al. 2011, section 4.2), mined and matched with bit sets."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from lsp_core.arrays import Bools, Floats, Ints, ranges
from lsp_core.errors import InputError, check_whole_number
from lsp_core.sentences.inputs import as_list, check_share, encode

MAX_RULES = 5_000_000
MAX_TRIED = 200_000_000
_BLOCK_WORDS = 2**17  # the bit sets that one step works on stay in the processor's cache
_WAY_OUT = "raise min_support, lower max_items, or remove sentences that nearly repeat each other"


class Transactions(NamedTuple):
    """Which sentence (row) holds which item (column). The items are in sorted order."""

    holds: csr_array
    items: np.ndarray


@dataclass(frozen=True, eq=False)
class Rules:
    """Rules, best first. A row of `members` indexes `items` in ascending order, and is filled out with -1."""

    items: np.ndarray
    members: Ints
    label: Ints
    count: Ints  # sentences that hold the items
    hits: Ints  # those of them that have the label
    sentences: int

    def select(self, rows: Ints) -> "Rules":
        """Some of the rules."""
        members = self.members.take(rows, axis=0)
        return Rules(self.items, members, self.label[rows], self.count[rows], self.hits[rows], self.sentences)

    def table(self, classes: np.ndarray) -> pd.DataFrame:
        """One row a rule: items, label, count, support, confidence."""
        sizes = _sizes(self.members)
        tuples = np.empty(len(sizes), object)
        for size in range(1, self.members.shape[1] + 1):
            rows = np.flatnonzero(sizes == size)
            columns = (self.items.take(column).tolist() for column in self.members.take(rows, axis=0).T[:size])
            tuples[rows] = np.fromiter(zip(*columns, strict=True), object, len(rows))
        shares = {"support": self.count / self.sentences, "confidence": self.hits / self.count}
        labels = pd.Series(classes).array.take(self.label)
        return pd.DataFrame({"items": tuples, "label": labels, "count": self.count.astype(np.int64), **shares})


def _sizes(members: Ints) -> Ints:
    return np.add.reduce(np.ascontiguousarray(members.T) >= 0, axis=0, dtype=np.int32)


def mine_rules(
    transactions: Iterable[Iterable[Hashable]],
    labels: ArrayLike,
    min_support: float = 0.005,
    min_confidence: float = 0.9,
    max_items: int = 5,
) -> pd.DataFrame:
    """Every rule "a sentence that holds these items has this label": exactly those that Apriori finds.

    Parameters
    ----------
    transactions
        The items of each sentence, such as a set of strings.
    labels
        The label of each sentence.
    min_support
        More than this share of all the sentences must hold a rule's items.
    min_confidence
        More than this share of those must have its label.
    max_items
        The most items in a rule.

    Returns
    -------
    pandas.DataFrame
        `items` (a sorted tuple), `label`, `count` (sentences that hold the items), `support` and `confidence`.
        Higher confidence comes first, then higher count, fewer items, and label and items in sorted order.

    Raises
    ------
    InputError
        Past 5 million rules, or 200 million sets of items tried.
    """
    check_thresholds(min_support, min_confidence, max_items)
    encoded = encode_transactions(transactions)
    classes, codes = encode("labels", labels, encoded.holds.shape[0])
    return find_rules(encoded, codes, min_support, min_confidence, max_items).table(classes)


def check_thresholds(min_support: float, min_confidence: float, max_items: int) -> None:
    """Refuse settings that define no rules."""
    check_share("min_support", min_support)
    check_share("min_confidence", min_confidence)
    check_whole_number("max_items", max_items, 1)


def encode_transactions(transactions: Iterable[Iterable[Hashable]]) -> Transactions:
    """Collections of items as a matrix."""
    rows = as_list("transactions", transactions)
    for number, row in enumerate(rows):
        if not isinstance(row, list | tuple | set | frozenset):
            if isinstance(row, str | bytes) or not isinstance(row, Iterable):
                raise InputError(f"Transaction {number} is {row!r:.40}; give a set or a list of items for each.")
            rows[number] = list(row)
    bounds = np.cumsum([0, *map(len, rows)])
    try:
        codes, distinct = pd.factorize(np.fromiter(chain.from_iterable(rows), object, bounds[-1]))
        order = np.array(sorted(range(len(distinct)), key=distinct.tolist().__getitem__), np.int64)
    except TypeError as error:
        raise InputError(f"The items cannot be sorted ({error}); make them all text or all numbers.") from error
    if (codes < 0).any():
        raise InputError(
            f"Transaction {np.searchsorted(bounds, codes.argmin(), 'right') - 1} has a missing item; drop it."
        )
    holds = csr_array((np.ones(len(codes), bool), np.argsort(order)[codes], bounds), shape=(len(rows), len(order)))
    return Transactions(holds, distinct[order])


_Found = tuple[Ints, Ints, Floats, Floats]  # members, label, count and hits of some rules of one size


class _Sets(NamedTuple):
    """Sets of items of one size. Siblings, which differ only in their last item, are neighbours."""

    members: Ints  # set x item
    bits: Ints  # set x word: the sentences that hold the set
    parent: Ints  # equal for siblings, and ascending


class _Search:
    """Walks the sets of items that may yet lead to a rule, and collects the rules."""

    def __init__(self, min_count: int, min_confidence: float, max_items: int, settings: str) -> None:
        self.min_count, self.min_confidence, self.max_items = min_count, min_confidence, max_items
        # Counts only fall as a set grows, so a set needs this many sentences of one label to be worth growing.
        self.min_hits = _least_above(min_confidence, min_count)
        self.settings = settings
        self.found: list[_Found] = []
        self.rules = self.tried = 0

    def promising(self, hits: Floats) -> Ints:
        """Which sets (columns) have enough sentences, given their count under each label (rows)."""
        self.tried += hits.shape[1]
        if self.tried > MAX_TRIED:
            raise InputError(f"{self.settings} leave more than {MAX_TRIED:,} sets of items to try; {_WAY_OUT}.")
        return np.flatnonzero((hits.max(axis=0) >= self.min_hits) & (hits.sum(axis=0) >= self.min_count))

    def collect(self, members: Ints, hits: Floats) -> None:
        """Keep the rules among some promising sets."""
        counts = hits.sum(axis=0, dtype=np.float64)
        cells = np.flatnonzero(hits / counts > self.min_confidence)
        labels, sets = np.divmod(cells, len(counts))
        self.rules += len(sets)
        if self.rules > MAX_RULES:
            raise InputError(f"{self.settings} give more than {MAX_RULES:,} rules; {_WAY_OUT}.")
        self.found.append((members.take(sets, axis=0), labels, counts[sets], hits.take(cells)))

    def grow(self, sets: _Sets, word_labels: Floats) -> None:
        """Join each set with each of its later siblings, and go on from the promising results."""
        if sets.members.shape[1] >= self.max_items:
            return
        later = np.searchsorted(sets.parent, sets.parent, "right") - np.arange(len(sets.parent)) - 1
        for block in _blocks(later, _BLOCK_WORDS // sets.bits.shape[1] + 1):
            left, right = np.repeat(block, later[block]), ranges(block + 1, later[block])
            bits = sets.bits.take(left, axis=0)
            bits &= sets.bits.take(right, axis=0)
            hits = _count(bits, word_labels)
            kept = self.promising(hits)
            left = left[kept]
            members = np.column_stack([sets.members.take(left, axis=0), sets.members[:, -1][right[kept]]])
            self.collect(members, hits.take(kept, axis=1))
            if members.shape[1] < self.max_items:
                self.grow(_Sets(members, bits.take(kept, axis=0), left), word_labels)


def _least_above(share: float, total: int) -> int:
    """The least count that is more than `share` of `total`."""
    near = max(int(share * total) - 1, 0)
    return next(count for count in range(near, total + 2) if count / total > share)


def _blocks(sizes: Ints, limit: int) -> Iterator[Ints]:
    """The rows of non-zero size, in runs whose sizes add up to about `limit`."""
    rows = np.flatnonzero(sizes)
    if len(rows):
        block = np.cumsum(sizes[rows]) // limit
        yield from np.split(rows, np.flatnonzero(np.diff(block)) + 1) if block[-1] else [rows]


def _count(bits: Ints, word_labels: Floats) -> Floats:
    """Label x set: how many sentences. A product adds up short rows much faster than `sum` does."""
    return word_labels @ np.bitwise_count(bits).astype(word_labels.dtype).T


def _pack(holds: Bools) -> Ints:
    """Rows of booleans, a multiple of 64 long, as rows of 64-bit words."""
    return np.packbits(np.ascontiguousarray(holds), axis=1).view(np.uint64)


def find_rules(
    transactions: Transactions,
    codes: Ints,
    min_support: float,
    min_confidence: float,
    max_items: int,
    min_count: int = 1,
) -> Rules:
    """The rules of `mine_rules` whose items occur at least `min_count` times; `codes` numbers the labels from 0."""
    total, labels = len(codes), int(codes.max(initial=0)) + 1
    settings = f"On {total:,} sentences, min_support={min_support} and max_items={max_items}"
    search = _Search(max(min_count, _least_above(min_support, max(total, 1))), min_confidence, max_items, settings)

    by_label = np.argsort(codes, kind="stable")
    codes, columns = codes[by_label], transactions.holds[by_label].tocsc()
    columns.sum_duplicates()
    one_hot: Floats = np.eye(labels, dtype=np.float32 if total < 2**24 else np.float64)
    hits = (columns.T @ one_hot[codes]).T
    # Rarest first: an item is joined only with commoner ones, inside its own few sentences.
    frequent = search.promising(hits)
    frequent = frequent[np.argsort(hits[:, frequent].sum(axis=0), kind="stable")].astype(np.int32)
    search.collect(frequent[:, None], hits[:, frequent])
    columns = columns[:, frequent]
    rows = columns.tocsr()

    for first in range(len(frequent) - 1 if max_items > 1 else 0):
        sentences = columns.indices[columns.indptr[first] : columns.indptr[first + 1]]
        others, bits, word_label = _project(rows, sentences, codes[sentences], first, search.min_hits)
        word_labels = one_hot[:, word_label]
        hits = _count(bits, word_labels)
        kept = search.promising(hits)
        kept = kept[np.argsort(hits[:, kept].sum(axis=0), kind="stable")]
        members = np.column_stack([np.full(len(kept), frequent[first]), frequent[others[kept]]])
        search.collect(members, hits[:, kept])
        search.grow(_Sets(members, bits[kept], np.zeros(len(kept), np.int64)), word_labels)
    return _in_order(search.found, transactions.items, total)


def _project(rows: csr_array, sentences: Ints, codes: Ints, first: int, least: int) -> tuple[Ints, Ints, Ints]:
    """The items after `first` that `least` of `sentences` hold, their bit sets there, and the label of each word.

    The sentences are in label order, and each label starts a new word.
    """
    sizes = np.bincount(codes)
    words = -(-sizes // 64)
    lengths = rows.indptr[sentences + 1] - rows.indptr[sentences]
    items = rows.indices.take(ranges(rows.indptr[sentences], lengths)).astype(np.intp, copy=False)
    common = np.bincount(items, minlength=rows.shape[1]) >= least
    common[: first + 1] = False
    others, width = np.flatnonzero(common), 64 * words.sum()
    holds = np.zeros((len(others) + 1, width), bool)  # row 0 takes the items that are not wanted
    row_start = np.cumsum(common) * common * width
    holds.ravel()[row_start[items] + np.repeat(ranges(64 * (np.cumsum(words) - words), sizes), lengths)] = True
    return others, _pack(holds[1:]), np.repeat(np.arange(len(words)), words)


def _in_order(found: list[_Found], items: np.ndarray, total: int) -> Rules:
    blocks, *columns = zip(*found, strict=True)
    label, count, hits = (np.concatenate(column).astype(np.int32) for column in columns)
    used = np.zeros(len(items), bool)
    members = np.full((len(label), max(block.shape[1] for block in blocks)), -1, np.int32)
    start = 0
    for block in blocks:
        members[start : start + len(block), : block.shape[1]] = np.sort(block, axis=1)
        used[block] = True
        start += len(block)
    members = np.append(np.cumsum(used) - 1, -1).astype(np.min_scalar_type(-used.sum() - 1))[members]
    sizes = _sizes(members)
    small = (column.astype(np.min_scalar_type(column.max(initial=0))) for column in (label, sizes, total - count))
    order = np.lexsort((*members.T[::-1], *small, -hits / count))
    return Rules(items[used], members, label, count, hits, total).select(order)


def first_matches(rules: Rules, transactions: Transactions) -> Ints:
    """For each sentence, the first rule whose items it holds, or -1."""
    column = pd.Index(transactions.items, dtype=object).get_indexer(pd.Index(rules.items, dtype=object))
    known = np.flatnonzero(column >= 0)
    holds = transactions.holds[:, column[known]]
    first = np.full(holds.shape[0], -1)
    for start in range(0, len(first), 4096):
        waiting = np.arange(start, min(start + 4096, len(first)))
        done = 0
        while len(waiting) and done < len(rules.label):
            # Item x sentence. The last row is all true, for the -1 that fills out a short rule.
            dense = np.zeros((len(rules.items) + 1, -(-len(waiting) // 64) * 64), bool)
            sentence, item = holds[waiting].nonzero()
            dense[known[item], sentence] = dense[-1] = True
            bits = _pack(dense)
            members = rules.members[done : done + 4 * _BLOCK_WORDS // bits.shape[1] + 1]
            matched = bits.take(members[:, 0], axis=0)
            for member in members.T[1:]:
                matched &= bits.take(member, axis=0)
            # A sentence's bit turns on, and stays on, at its first rule.
            so_far = np.bitwise_or.accumulate(matched, axis=0)
            so_far[1:] ^= so_far[:-1].copy()
            rule, word = np.nonzero(so_far)
            entry, bit = np.nonzero(np.unpackbits(so_far[rule, word].view(np.uint8)).reshape(-1, 64))
            first[waiting[64 * word[entry] + bit]] = done + rule[entry]
            waiting, done = waiting[first[waiting] < 0], done + len(members)
    return first
