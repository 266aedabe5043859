"""Text as the stretches between white space, so that later steps work once for each distinct one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from lsp_core.arrays import Ints

SPACE, TAB, LINE, PARAGRAPH = range(4)  # what stands after a chunk
WINDOW = 2**16  # characters held as arrays at once

_LAST_SPACE = 0x3000
_IS_SPACE = np.array([chr(code).isspace() for code in range(_LAST_SPACE + 2)])
_LINE_ENDS = np.zeros(_LAST_SPACE + 2, np.int8)
_LINE_ENDS[[ord(end) for end in "\n\r\v\f\x85\u2028"]] = 1
_LINE_ENDS[0x2029] = 2
_WORD_START = re.compile(r"\s\S")
_BETWEEN_DOCUMENTS = "\n\n"


@dataclass(frozen=True)
class Chunks:
    """The chunks of some documents, in order. `type` is a row of `distinct`; offsets are into the chunk's document."""

    distinct: list[str]
    type: Ints
    document: Ints
    start: Ints
    end: Ints
    gap: Ints

    def test(self, places: Ints, question: Callable[[str], int]) -> Ints:
        """A small whole number for the chunk at each place, asked once for each distinct chunk."""
        types = self.type[places]
        answers = np.zeros(len(self.distinct), np.int16)
        answers[types] = 1
        asked = np.flatnonzero(answers)
        answers[asked] = [question(self.distinct[row]) for row in asked.tolist()]
        return answers[types]


def find_chunks(texts: Sequence[str]) -> Chunks:
    """Cut texts at white space."""
    joined = _BETWEEN_DOCUMENTS.join([*texts, ""])
    rows: dict[str, int] = defaultdict(count().__next__)
    offsets = np.int32 if len(joined) < 2**31 else np.int64
    columns = [(np.zeros(0, np.int32), np.zeros(0, offsets), np.zeros(0, offsets), np.zeros(0, np.int8))]
    for offset, window in _windows(joined.replace("\r\n", " \n")):
        start, end, gap = _edges(window)
        types = np.fromiter(map(rows.__getitem__, window.split()), np.int32, len(start))
        columns.append((types, (start + offset).astype(offsets), (end + offset).astype(offsets), gap.astype(np.int8)))
    types, start, end, gap = map(np.concatenate, zip(*columns, strict=True))
    origins: Ints = np.cumsum([0] + [len(text) + len(_BETWEEN_DOCUMENTS) for text in texts], dtype=offsets)
    document = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(np.searchsorted(start, origins)))
    origin = origins[document]
    return Chunks(list(rows), types, document, start - origin, end - origin, gap)


def _windows(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while start < len(text):
        next_word = _WORD_START.search(text, start + WINDOW)
        end = next_word.end() - 1 if next_word else len(text)
        yield start, text[start:end]
        start = end


def _edges(window: str) -> tuple[Ints, Ints, Ints]:
    """Where the chunks of a window that ends in white space start and end, and the gap after each."""
    codes = np.frombuffer(window.encode("utf-32-le", "surrogatepass"), np.uint32)
    edges = np.flatnonzero(np.diff(_IS_SPACE.take(codes, mode="clip"), prepend=True))
    start, end = edges[::2], edges[1::2]
    odd = np.flatnonzero((codes < ord(" ")) | (codes == 0x85) | (codes | 1 == 0x2029))
    after = np.searchsorted(end, odd, side="right")  # 0 before the first chunk
    lines = np.bincount(after, _LINE_ENDS[codes[odd]], len(end) + 1)[1:]
    tabs = np.bincount(after, codes[odd] == ord("\t"), len(end) + 1)[1:]
    return start, end, np.select([lines > 1, lines > 0, tabs > 0], [PARAGRAPH, LINE, TAB], SPACE)
