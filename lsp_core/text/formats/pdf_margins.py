"""The top and bottom of a PDF's pages: running heads and page numbers go, and footnotes stay."""

import re
from collections import Counter
from itertools import pairwise

from lsp_core.text.formats.pdf_page import CLOSED, Line, Page

_PAGE_NUMBER = re.compile(r"\W*(\w{1,6}\.? )?#(\W+(\w{1,3} )?#)?\W*|[ivxlc]{1,6}")
_STUCK_NUMBER = re.compile(r"\A\d{1,3}(?=[A-ZÀ-Þ][a-zà-ÿ])")  # with no space before its note
_MARGIN = 0.2  # the share of a page, at top and bottom, where running heads may stand


def without_furniture(pages: list[Page], leading: dict[float, float], body: float) -> list[Page]:
    """The pages without running heads, page numbers, and the numbers that stick to their footnotes."""
    for rows_left in (1, 5):  # a second tier, such as a library's stamp below the footer, needs a real page above it
        pages = _without_running_heads(pages, leading, body, rows_left)
    return [page._replace(lines=[_unnumbered(line, body) for line in page.lines]) for page in pages]


def _unnumbered(line: Line, body: float) -> Line:
    return line._replace(text=_STUCK_NUMBER.sub("", line.text)) if line.size < body else line


def _without_running_heads(pages: list[Page], leading: dict[float, float], body: float, rows_left: int) -> list[Page]:
    """Drop what stands apart at the top or bottom of a page, if it is a page number or recurs at that height."""
    margins = [_margin_lines(page, leading.get(body, 0), body, rows_left) for page in pages]

    def slot(line: Line) -> tuple[int, float]:
        return round(line.y / 2), line.size

    def pattern(line: Line) -> str:
        return re.sub(r"\d+", "#", line.text)

    seen = Counter(key for lines in margins for key in {(slot(line), pattern(line)) for line in lines})

    def is_repeated(line: Line) -> bool:
        recurs = seen[slot(line), pattern(line)] >= (2 if len(pages) < 8 else 3)
        return recurs or bool(_PAGE_NUMBER.fullmatch(pattern(line)))

    def is_furniture(line: Line, page: Page) -> bool:
        at_edge = min(line.y, page.height - line.y) < 0.045 * page.height and line.size < body
        return at_edge or is_repeated(line)

    # What shares a row with furniture on many pages is furniture too, such as the title of the current section.
    taken = Counter(
        place for page, lines in zip(pages, margins, strict=True)
        for place in {slot(line) for line in lines if is_furniture(line, page)}
    )  # fmt: skip
    kept = []
    for page, lines in zip(pages, margins, strict=True):
        gone = {line for line in lines if is_furniture(line, page) or taken[slot(line)] > len(pages) / 2}
        gone -= {line for line in gone if not is_repeated(line) and _is_footnote(line, lines, page)}
        kept.append(page._replace(lines=[line for line in page.lines if line not in gone]))
    return kept


def _is_footnote(line: Line, margin: list[Line], page: Page) -> bool:
    """Unlike a running foot, a note ends as a sentence does, or stands just after its number."""
    numbers = (other for other in margin if other.y == line.y and other.text.rstrip(".)").isdigit())
    is_numbered = bool(_STUCK_NUMBER.match(line.text)) or any(
        0 < line.start - number.end < 3 * line.size for number in numbers
    )
    return line.y > page.height / 2 and (is_numbered or bool(CLOSED.search(line.text)))


def _margin_lines(page: Page, leading: float, body: float, rows_left: int) -> list[Line]:
    """The outermost rows, three at most, that a gap or a change to the body's type sets apart from the rest."""
    size_at = {round(line.y): line.size for line in page.lines}
    heights = sorted(size_at)
    apart: list[int] = []
    for rows in (heights, heights[::-1]):
        for count, (outer, inner) in enumerate(pairwise(rows[:4]), 1):
            if _MARGIN < outer / max(page.height, 1) < 1 - _MARGIN or len(rows) - len(apart) - count < rows_left:
                break
            if abs(inner - outer) > 1.3 * leading or size_at[outer] != size_at[inner] == body:
                apart += rows[:count]
                break
    return [line for line in page.lines if round(line.y) in apart]
