"""Additive counts. A row is named by a 64-bit fingerprint of its content, so shards add up with no shared index."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lsp_core.arrays import Ints, Strings

Prints = NDArray[np.uint64]

PADDING = -1
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def fingerprints(strings: Strings) -> Prints:
    """A fingerprint of each string, the same on every machine and in every process."""
    return pd.util.hash_array(strings, categorize=False)


def extend(prefix: Prints, item: Prints) -> Prints:
    """The fingerprint of a sequence, from those of its prefix and its last item. One item's is its own."""
    mixed = prefix * _MIXER
    mixed ^= mixed >> np.uint64(32)
    mixed *= _MIXER
    mixed += item
    return mixed


def run_prints(items: Prints, starts: Ints, lengths: Ints) -> Prints:
    """The fingerprint of `items[start : start + length]` for each pair."""
    prints = items[starts]
    growing = np.arange(len(starts))
    for offset in range(1, int(lengths.max(initial=0))):
        growing = growing[lengths[growing] > offset]
        prints[growing] = extend(prints[growing], items[starts[growing] + offset])
    return prints


def narrow(counts: np.ndarray) -> Ints:
    """Counts in the smallest type that holds them."""
    return counts.astype(np.min_scalar_type(int(counts.max(initial=0))))


@dataclass
class Tally:
    """Rows in fingerprint order. `sums` add up over shards; `traits` follow from what the row is."""

    prints: Prints
    sums: dict[str, np.ndarray]
    traits: dict[str, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.prints)


def distinct(prints: Prints) -> tuple[Prints, Ints, Ints]:
    """The distinct fingerprints in order, each input's row among them, and one input for each row."""
    unique, rows = np.unique(prints, return_inverse=True)
    example = np.empty(len(unique), np.int64)
    example[rows] = np.arange(len(rows))
    return unique, rows, example


def add_tallies(tallies: Sequence[Tally]) -> tuple[Tally, list[Ints]]:
    """The sum of the tallies, and where each one's rows went. Their columns are used up, to keep one copy in memory."""
    stacked = np.concatenate([tally.prints for tally in tallies])
    order = np.argsort(stacked, kind="stable")  # merges runs that are already sorted
    stacked = stacked[order]
    is_new = np.ones(len(stacked), bool)
    is_new[1:] = stacked[1:] != stacked[:-1]
    rows = np.empty(len(stacked), np.int64)
    rows[order] = np.cumsum(is_new) - 1
    total = Tally(stacked[is_new], {})
    places = np.split(rows, np.cumsum([len(tally) for tally in tallies])[:-1])
    del stacked, order

    for name in list(tallies[0].sums):
        parts = [tally.sums.pop(name) for tally in tallies]
        room = np.min_scalar_type(sum(int(part.max(initial=0)) for part in parts))
        summed = total.sums[name] = np.zeros(len(total), room)
        for part, place in zip(parts, places, strict=True):
            summed[place] += part
    for name in list(tallies[0].traits):
        parts = [tally.traits.pop(name) for tally in tallies]
        total.traits[name] = _gather_trait(parts, places, len(total))
    return total, list(places)


def _gather_trait(parts: Sequence[np.ndarray], places: Sequence[Ints], size: int) -> np.ndarray:
    if parts[0].ndim == 1:
        trait = np.empty(size, parts[0].dtype)
        for part, place in zip(parts, places, strict=True):
            trait[place] = part
        return trait
    trait = np.full((size, max(part.shape[1] for part in parts)), PADDING, parts[0].dtype)
    for part, place in zip(parts, places, strict=True):
        trait[place, : part.shape[1]] = part
    return trait
