"""Array types and the few index operations that the whole library shares."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Bools = NDArray[np.bool_]
Strings = NDArray[np.object_]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    ends = np.cumsum(lengths)
    return np.arange(ends[-1] if len(ends) else 0) + np.repeat(starts - (ends - lengths), lengths)


def first_positions(codes: Ints, count: int) -> Ints:
    """Where each of the codes 0 to `count - 1` first stands."""
    first = np.zeros(count, np.int64)
    first[codes[::-1]] = np.arange(len(codes) - 1, -1, -1)
    return first
