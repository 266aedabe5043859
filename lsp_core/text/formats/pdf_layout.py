"""From a PDF's lines to paragraphs: a line goes on where the next word would not have fitted."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from lsp_core.text.formats.pdf_margins import without_furniture
from lsp_core.text.formats.pdf_page import CLOSED, Line, Page

_BULLET = re.compile(r"[•◦▪▫‣●○■□►➢✓*\uf000-\uf0ff]")
_PROSE_WIDTH = 12  # in font sizes: a narrower block is a list or a table's cell


Block = tuple[list[Line], float]


def paragraphs(pages: list[Page]) -> list[str]:
    """The paragraphs of a document, each whole across columns, pages, and the notes and captions between them."""
    pages = [page._replace(lines=_with_stretched_lines_whole(page.lines)) for page in pages]
    leading, body = _leading(pages), _body_size(pages)
    pages = without_furniture(pages, leading, body)
    found: list[list[str]] = []
    columns: dict[int, float] = {}
    unfinished: dict[tuple[float, bool], tuple[list[str], Line, float, int]] = {}  # by style: text, line, room, page
    for number, page in enumerate(pages):
        for block, edge in _blocks(page, leading, columns):
            style = (block[0].size, block[0].bold)
            text, last, room, last_page = unfinished.pop(style, ([], block[0], 0, number))
            moved_on = last_page == number - 1 or (last_page == number and block[0].y < last.y - 3 * last.size)
            if not (text and moved_on and _goes_on(last, room, block[0])):
                found.append(text := [])
            text.append(block[0].text)
            for line, following in pairwise(block):
                if not _goes_on(line, edge - line.end, following) or _is_indented(line, following):
                    found.append(text := [])
                text.append(following.text)
            last = block[-1]
            # A heading closes what came before it; smaller print, such as a note, does not.
            unfinished = {other: rest for other, rest in unfinished.items() if other[0] > last.size}
            is_prose = last.end - last.start > _PROSE_WIDTH * last.size and last.size < 1.1 * body and not last.bold
            if is_prose and not CLOSED.search(last.text):
                unfinished[style] = (text, last, edge - last.end, number)
    return [_joined(lines) for lines in found if any(lines)]


def _with_stretched_lines_whole(lines: list[Line]) -> list[Line]:
    """A few long words, justified, stand as far apart as cells. Unlike cells, they match the lines beside them."""
    rows = [list(row) for _, row in groupby(lines, key=lambda line: line.y)]
    whole: list[Line] = []
    for place, row in enumerate(rows):
        if len(row) > 1 and not any(" " in cell.text for cell in row):
            line = row[0]._replace(text=" ".join(cell.text for cell in row), end=row[-1].end)
            beside = [other[0] for other in rows[max(place - 1, 0) : place + 2] if len(other) == 1]
            if any(_is_same_column(line, other) for other in beside):
                row = [line]
        whole += row
    return whole


def _is_same_column(line: Line, other: Line) -> bool:
    apart = max(abs(line.start - other.start), abs(line.end - other.end))
    return line.size == other.size and apart < 0.2 * line.size and abs(line.y - other.y) < 1.6 * line.size


def _joined(lines: list[str]) -> str:
    """A break after a hyphen is kept for `mend_broken_words`, which knows whether the hyphen belongs to the word."""
    text = re.sub("\xad\n", "", "\n".join(lines))
    return re.sub(r"(?<!\w[-‐])\n", " ", text)


def _goes_on(line: Line, room: float, following: Line) -> bool:
    """Whether `line` ended only for want of room."""
    if _BULLET.match(following.text):
        return False
    if line.text.endswith(("-", "‐", "\xad")):
        return True
    letter = (following.end - following.start) / max(len(following.text), 1)
    return room < 1.3 * letter * len(following.text.partition(" ")[0]) + 1.5 * line.size


def _is_indented(line: Line, following: Line) -> bool:
    return following.start - line.start > 0.8 * line.size and bool(CLOSED.search(line.text))


def _body_size(pages: list[Page]) -> float:
    letters: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0.0)


def _leading(pages: list[Page]) -> dict[float, float]:
    """For each size of type, the usual step from a line to the next within a paragraph."""
    steps = defaultdict(list)
    for page in pages:
        for line, following in pairwise(page.lines):
            if line.size == following.size and 0.8 < (following.y - line.y) / line.size < 2.8:
                steps[line.size].append(following.y - line.y)
    sizes = {line.size for page in pages for line in page.lines}
    return {size: float(np.quantile(steps[size], 0.3)) if len(steps[size]) > 1 else 1.5 * size for size in sizes}


def _blocks(page: Page, leading: dict[float, float], columns: dict[int, float]) -> Iterator[Block]:
    """Runs of lines in one style, one below the other, each with the place where its lines had to end.

    `columns` remembers, from page to page, where the latest prose that started at each place ended.
    """
    blocks: list[list[Line]] = []
    for line in page.lines:
        last = blocks[-1][-1] if blocks else line
        alike = abs(line.size - last.size) < 0.08 * line.size and line.bold == last.bold
        # A long line that stops in mid-sentence goes on even where the spacing is wider than usual.
        is_open = last.end - last.start > 2 * _PROSE_WIDTH * last.size and not CLOSED.search(last.text)
        step = max(1.3 * leading[last.size], 3 * last.size * (is_open and not line.text[:1].isupper()))
        below = 0 < line.y - last.y < step and line.start < last.end and last.start < line.end
        if alike and below:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    if not blocks:
        return
    starts, ends, heights = np.array([(line.start, line.end, line.y) for line in page.lines]).T
    for block in blocks:
        size, end = block[0].size, max(line.end for line in block)
        start = min(line.start for line in block)
        width, column = end - start, round(start / size)
        full = sum(end - line.end < 0.15 * width for line in block)
        if width > _PROSE_WIDTH * size and full >= max(2, (len(block) - 1) / 3):
            columns[column] = end
            yield block, end
        elif abs(columns.get(column, np.inf) - end) < 0.15 * width:
            yield block, max(end, columns[column])
        else:  # its own lines do not show the edge: take the next column or cell, or else the page's margin
            beside = (starts > end) & (heights > block[0].y - 2 * size) & (heights < block[-1].y + 2 * size)
            margin = max(ends.max(), page.width - starts.min() - 2 * size)
            yield block, max(end, starts[beside].min(initial=margin + size) - size)
