"""Array types and the few index operations that the whole library shares."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Bools = NDArray[np.bool_]
Strings = NDArray[np.object_]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    ends = np.cumsum(lengths)
    return np.arange(ends[-1] if len(ends) else 0) + np.repeat(starts - (ends - lengths), lengths)


def flatten(groups: Iterable[Sequence[str]]) -> tuple[list[str], Ints]:
    """The groups' strings end to end, and the size of each. No group is kept, which spares the garbage collector."""
    flat: list[str] = []
    sizes = []
    for group in groups:
        flat += group
        sizes.append(len(group))
    return flat, np.array(sizes, np.int64)


def first_positions(codes: Ints, count: int) -> Ints:
    """Where each of the codes 0 to `count - 1` first stands."""
    first = np.zeros(count, np.int64)
    first[codes[::-1]] = np.arange(len(codes) - 1, -1, -1)
    return first


def in_row_order(values: ArrayLike) -> np.ndarray:
    """`values` as an array. A Series from a sorted table, whose index holds the row numbers, is put back in order."""
    if isinstance(values, pd.Series) and values.index.dtype.kind in "iu":
        ordered = values.sort_index()
        if ordered.index.equals(pd.RangeIndex(len(values))):
            return np.asarray(ordered)
    return np.asarray(values)
