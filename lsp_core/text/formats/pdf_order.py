"""Right-to-left lines of a PDF, from the places of their letters back to the order in which they were typed."""

import re
import unicodedata
from bisect import bisect_right
from typing import NamedTuple

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\u0750-\u077f\ufb1d-\ufdff\ufe70-\ufefc]")
_LIGATURES = {unicodedata.normalize("NFKC", chr(code)) for code in (*range(0xFC00, 0xFDFC), *range(0xFEF5, 0xFEFD))}
_BRACKETS = {bracket: pair for pair in ("()", "[]", "{}", "«»") for bracket in pair}
# The stroke that stretches a justified word is often stored as some other character.
_STRETCH = re.compile(
    rf"(?<={RIGHT_TO_LEFT.pattern})(?![-/.,:;!?()\[\]\"])([\0-\x1f!-~])\1*(?={RIGHT_TO_LEFT.pattern})"
)
_BRACKET = re.compile(f"[{re.escape(''.join(_BRACKETS))}]")
_SPACE = 0.15  # of the font's size
# Over one class a glyph (L left-to-right letter, R right-to-left letter, N digit, % sign, "," separator, "-" other):
_LEFT_TO_RIGHT_RUN = re.compile(r"(?:N+-?)?L(?:[^R]*L)?(?:[-,]?N)*|N+(?:,N+)*")
_RIGHT_TO_LEFT_RUN = re.compile(r"(?:\A[^LR]*)?R(?:[^L]*R)?")


class Piece(NamedTuple):
    """A word or a glyph: its text, extent, baseline, index on the page, and whether a space stands to its left."""

    text: str
    left: float
    right: float
    y: float
    index: int  # type: ignore[assignment]
    spaced: bool


def is_inked(text: str) -> bool:
    """Whether a piece takes up a place of its own, as a space and a vowel mark do not."""
    return not (text.isspace() or unicodedata.combining(text[0]))


def runs_from_right(rows: list[list[Piece]]) -> bool:
    """Right-to-left text is often typed into left-to-right paragraphs. Their full stops then stand at the right."""
    at_right = sum(row[-1].text == "." and _class(row[-2].text) == "R" for row in rows if len(row) > 1)
    return 4 * at_right <= sum(row[0].text == "." for row in rows)


def in_visual_order(row: list[Piece], size: float) -> list[Piece]:
    """A row's letters as glyphs from left to right. A ligature is one glyph; a vowel mark joins the glyph under it."""
    groups: list[list[Piece]] = []
    for letter in row:
        if is_inked(letter.text):
            if groups and abs(letter.left - groups[-1][0].left) < 0.03 * size:
                groups[-1].append(letter)
            else:
                groups.append([letter])
    glyphs = sorted(map(_glyph, groups), key=lambda glyph: glyph.left)
    lefts = [glyph.left for glyph in glyphs]
    for mark in (letter for letter in row if unicodedata.combining(letter.text)):
        place = max(bisect_right(lefts, (mark.left + mark.right) / 2) - 1, 0)
        glyphs[place] = glyphs[place]._replace(text=glyphs[place].text + mark.text)
    # PDFium misplaces spaces in such text, so gaps decide. Only a space with a width of its own is where it says.
    spaces = [letter for letter in row if letter.text.isspace() and letter.right - letter.left > 0.1 * size]
    after_space = {bisect_right(lefts, space.left + 0.05 * size) for space in spaces}
    reach = glyphs[0].right
    for place, glyph in enumerate(glyphs[1:], 1):
        # A ligature's box may hold its ink alone, which leaves a wider gap.
        least = 0.05 if place in after_space else _SPACE if len(glyphs[place - 1].text) == 1 else 1.3 * _SPACE
        if glyph.left - reach > least * size:
            glyphs[place] = glyph._replace(spaced=True)
        reach = max(reach, glyph.right)
    return glyphs


def _glyph(letters: list[Piece]) -> Piece:
    if len(letters) == 1:
        return letters[0]
    text = "".join(letter.text for letter in letters)
    if RIGHT_TO_LEFT.match(text):
        # PDFium either shares the glyph's width among its letters, from the right, or gives them backwards.
        text = "".join(letter.text for letter in sorted(letters, key=lambda letter: round(letter.right, 1)))[::-1]
        if text[::-1] in _LIGATURES and text not in _LIGATURES:
            text = text[::-1]
    return letters[0]._replace(text=text, right=max(letter.right for letter in letters))


def logical_text(glyphs: list[Piece], from_right: bool) -> str:
    """The text of glyphs that stand left to right, in a paragraph that runs from the right or from the left."""
    units = [unit for glyph in glyphs for unit in ((" ", glyph.text) if glyph.spaced else (glyph.text,))]
    if "R" not in (classes := "".join(map(_class, units))) and not (from_right and classes.lstrip()[0] == ","):
        return "".join(units).strip()
    if from_right:
        units = _reversed(units, classes)
    else:
        for run in _RIGHT_TO_LEFT_RUN.finditer(classes):
            units[run.start() : run.end()] = _reversed(units[run.start() : run.end()], run[0])
    return _BRACKET.sub(_turned_bracket, _STRETCH.sub("", "".join(units)).strip())


def _reversed(units: list[str], classes: str) -> list[str]:
    """Backwards, but for the numbers and left-to-right words within."""
    for run in _LEFT_TO_RIGHT_RUN.finditer(classes):
        units[run.start() : run.end()] = reversed(units[run.start() : run.end()])
    return units[::-1]


def _turned_bracket(found: re.Match[str]) -> str:
    """Files differ on whether a bracket is stored mirrored. One that leads into a word, or hangs alone, opens."""
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    opens = after.isalnum() or (before == " " and after in ("", *_BRACKETS))
    return _BRACKETS[found[0]][not opens]


def _class(unit: str) -> str:
    first = unit[0]
    if first.isalpha():
        return "R" if RIGHT_TO_LEFT.match(first) else "L"
    return "N" if first.isdigit() else "," if first in ".,:/٫٬" else " " if first == " " else "-"
