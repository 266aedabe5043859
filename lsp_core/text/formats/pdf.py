"""A PDF's text. PDFium gives letters and their places; lines are rebuilt here, and paragraphs in `pdf_layout`."""

import ctypes
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median_low

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsp_core.progress import progress
from lsp_core.text.formats.archives import check_pdf_expansion
from lsp_core.text.formats.pdf_layout import paragraphs
from lsp_core.text.formats.pdf_order import (
    RIGHT_TO_LEFT,
    Piece,
    in_visual_order,
    is_inked,
    logical_text,
    runs_from_right,
)
from lsp_core.text.formats.pdf_page import Line, Page
from lsp_core.text.formats.plain import ReadingWarning, Unreadable
from lsp_core.text.formats.typography import NOTE_LETTERS, NOTE_NUMBER, NOTED_WORD, is_note_number

MAX_PAGES = 20_000
# A word, or the part before or after what may be the number of a note: "failure12", "failure.3,4".
_NUMBER = rf"{NOTE_NUMBER}(?=[.,;:]?(?!\S))"
_WORD = re.compile(rf"\S{{0,60}}?(?:{NOTED_WORD})(?={_NUMBER})|{_NUMBER}|\S+")
_LETTER_MARK = re.compile(rf"{NOTE_LETTERS}(?=[.,;:]?$)")
_NOTE_MARKS = frozenset("0123456789٠١٢٣٤٥٦٧٨٩(),")
_NO_LETTER = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # PDFium's marks for it


def pdf_text(path: Path, sample: int | None = None) -> str:
    """The paragraphs in reading order, without running heads and page numbers; or those of `sample` pages."""
    check_pdf_expansion(data := path.read_bytes())
    pages = []
    pictures: dict[int, int] = {}  # the pages that are one image with little text, and how little
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise Unreadable(f"it has {len(document):,} pages, past the limit of {MAX_PAGES:,}; split it")
            step = max(len(document) // sample, 1) if sample else 1
            for number in progress(range(0, len(document), step), path.name, unit="page"):
                with closing(document[number]) as page:
                    pages.append(_Letters(page).page())
                    if (letters := sum(len(line.text) for line in pages[-1].lines)) < 200 and _is_picture(page):
                        pictures[number + 1] = letters
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise Unreadable("it is encrypted; open it with its password and save a copy without one") from error
        raise Unreadable("it is damaged, or is not a PDF; get or save it again") from error
    text = "\n\n".join(paragraphs(pages))
    scanned = [number for number, letters in pictures.items() if letters < 20]
    # A scan may bear the same stamp on each page; slides on a picture say something new.
    only_stamped = len(pictures) == len(pages) > 1 and len(set(re.sub(r"\d", "", text).split("\n\n"))) < len(pages)
    if not text or len(scanned) > len(pages) / 2 or only_stamped:
        raise Unreadable("it is scanned: its pages are pictures, with no text layer; run OCR on it first")
    if len(_NO_LETTER.findall(text)) > len(text) / 4:
        raise Unreadable("its fonts do not say which letters they draw; run OCR on it, or use the original document")
    if scanned and not sample:
        listed = ", ".join(map(str, scanned[:10])) + ", …" * (len(scanned) > 10)
        warnings.warn(f"{path} has scanned pages, which need OCR to be read: {listed}.", ReadingWarning, stacklevel=2)
    return _NO_LETTER.sub("", text)


def _is_picture(page: pdfium.PdfPage) -> bool:
    """Whether one image covers most of the page."""
    edges = [ctypes.c_float() for _ in range(4)]
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        raw.FPDFPageObj_GetBounds(image, *edges)
        left, bottom, right, top = (edge.value for edge in edges)
        if (right - left) * (top - bottom) > 0.6 * math.prod(page.get_size()):
            return True
    return False


class _Letters:
    """One page's letters, placed as if the page were turned so that most of its text runs level."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.owner = page.get_textpage()
        self.handle = self.owner.raw
        self.x, self.y, self.box, self.matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
        count = self.owner.count_chars()
        text = self.owner.get_text_range(errors="replace")
        if len(text) != count:  # places are asked for by index, so the two must be in step
            text = "".join(chr(min(raw.FPDFText_GetUnicode(self.handle, index), 0x10FFFF)) for index in range(count))
            text = re.sub("[\ud800-\udfff]", "\ufffd", text)
        self.text = text
        angles = [self.angle(index) for index in range(0, count, count // 15 + 1) if not text[index].isspace()]
        self.quarters = round(median_low(angles or [0]) / 90) % 4
        self.left, self.bottom, self.right, self.top = self.turned(*page.get_bbox())

    def turned(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float, float, float]:
        for _ in range(self.quarters):
            left, bottom, right, top = bottom, -right, top, -left
        return left, bottom, right, top

    def angle(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self.handle, index, self.matrix)
        return math.degrees(math.atan2(self.matrix.b, self.matrix.a))

    def size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self.handle, index, self.matrix)
        return max(abs(raw.FPDFText_GetFontSize(self.handle, index)) * math.hypot(self.matrix.c, self.matrix.d), 0.1)

    def is_bold(self, index: int) -> bool:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
        return bool(re.search(rb"(?i:bold|black|heavy)|BX|Medi$", name.value))

    def piece(self, text: str, first: int, last: int, spaced: bool) -> Piece:
        box = self.box
        raw.FPDFText_GetCharOrigin(self.handle, first, self.x, self.y)
        raw.FPDFText_GetLooseCharBox(self.handle, last, box)
        x, y, right = self.x.value, self.y.value, box.right
        if self.quarters:
            x, y, *_ = self.turned(x, y, x, y)
            right = self.turned(box.left, box.bottom, box.right, box.top)[2]
        return Piece(text, x, right, y, first, spaced)

    def words(self) -> Iterator[Piece]:
        # PDFium takes the line break out after a hyphen, so a word is cut there.
        start = 0
        for stretch in _LINE_END_HYPHEN.split(self.text):
            stretch += "-" * (start + len(stretch) < len(self.text))
            for word in _WORD.finditer(stretch):
                first = word.start()
                yield from self.cut(word[0], start + first, stretch[first - 1 : first] == " ")
            start += len(stretch)

    def cut(self, word: str, first: int, spaced: bool) -> list[Piece]:
        """A word as one piece or, where it ends in the raised letter of a note, as the word, the mark and the rest."""
        whole = self.piece(word, first, first + len(word) - 1, spaced)
        if not (mark := _LETTER_MARK.search(word, 1)):
            return [whole]
        if self.piece("", first + mark.start(), first, False).y - whole.y < 1:
            return [whole]
        spans = [(low, high) for low, high in pairwise([0, *mark.span(), len(word)]) if low < high]
        return [self.piece(word[low:high], first + low, first + high - 1, spaced and not low) for low, high in spans]

    def letters(self) -> Iterator[Piece]:
        for index, letter in enumerate(_LINE_END_HYPHEN.sub("-", self.text)):
            if letter not in "\r\n":
                yield self.piece(letter, index, index, False)

    def rows(self, pieces: Iterator[Piece]) -> Iterator[list[Piece]]:
        """Runs of pieces on one baseline, or raised or lowered from it. Spaces and vowel marks start no row."""
        row: list[Piece] = []
        level = None
        for piece in pieces:
            if (level is None or abs(piece.y - level.y) > 0.1) and is_inked(piece.text):
                if level and abs(piece.y - level.y) > 0.6 * max(self.size(piece.index), self.size(level.index)):
                    yield row
                    row = []
                level = piece
            row.append(piece)
        if level:
            yield row

    def page(self) -> Page:
        # PDFium's order is sound for left-to-right text only. Elsewhere each letter is put in place by its position.
        by_letter = len(RIGHT_TO_LEFT.findall(self.text))
        mostly = bool(by_letter) and by_letter > sum(map(str.isalpha, self.text)) / 3
        rows = []
        for row in self.rows(self.letters() if by_letter else self.words()):
            inked = [piece for piece in row if is_inked(piece.text)] if by_letter else row
            middle = max(inked[len(inked) // 2], inked[len(inked) // 3], key=lambda piece: self.size(piece.index))
            if 5 < (self.angle(middle.index) - 90 * self.quarters) % 360 < 355:
                continue  # a watermark, or a stamp along the margin
            size = self.size(middle.index)
            if mostly:  # without the numbers of notes
                row = [piece for piece in row if piece.y < middle.y + 0.2 * size or piece.text not in _NOTE_MARKS]
            bold = all(self.is_bold(piece.index) for piece in (middle, inked[0], inked[-1]))
            style = Line("", 0, 0, self.top - middle.y, round(size, 1), bold)
            rows.append((style, in_visual_order(row, size) if by_letter else _without_notes(row, size)))
        from_right = mostly and runs_from_right([row for _, row in rows])
        lines = [line for style, row in rows for line in self.lines(row, style, bool(by_letter), from_right)]
        return Page(lines, self.right - self.left, self.top - self.bottom)

    def lines(self, row: list[Piece], style: Line, by_letter: bool, from_right: bool) -> Iterator[Line]:
        """Distances are from the side where lines start, so that the layout need not know the direction."""
        cells = list(_cells(row, style.size))
        for cell in reversed(cells) if from_right else cells:
            if by_letter:
                text = logical_text(cell, from_right)
            else:
                text = "".join([" " + piece.text if piece.spaced else piece.text for piece in cell]).strip()
            if from_right:
                yield style._replace(text=text, start=self.right - cell[-1].right, end=self.right - cell[0].left)
            else:
                yield style._replace(text=text, start=cell[0].left - self.left, end=cell[-1].right - self.left)


def _without_notes(row: list[Piece], size: float) -> list[Piece]:
    """Drop the raised numbers of notes, and put back a space that PDFium gave as a line break."""
    kept = row[:1]
    for before, piece in pairwise(row):
        if not piece.spaced and piece.left - before.right > 0.15 * size:
            piece = piece._replace(spaced=True)
        is_note = piece.y - before.y > 0.2 * size and is_note_number(before.text, piece.text)
        kept.append(piece._replace(text="", spaced=False) if is_note else piece)
    return kept


def _cells(row: list[Piece], size: float) -> Iterator[list[Piece]]:
    """A row cut at gaps too wide for a space, as between a table's cells. Justified text has wide but even spaces."""
    gaps = {place: row[place].left - row[place - 1].right for place in range(1, len(row)) if row[place].spaced}
    widest = min(max(0.65 * size, 2.2 * median_low(gaps.values() or [0])), 5 * size)
    cuts = [0, *(place for place, gap in gaps.items() if gap > widest), len(row)]
    return (row[first:end] for first, end in pairwise(cuts) if first < end)
