"""Habits of typing that every format shares: lines broken by hand, and the raised numbers of notes."""

import re

# What a note's number follows. A shorter word, or a number, has an exponent or a charge: m², Ca²⁺, 10³.
NOTED_WORD = r"[^\W\d]{4}|[^\W\d][.,;:)”]{1,3}"
NOTE_NUMBER = r"\d[\d,–-]{0,30}"
NOTE_LETTERS = r"[a-d](?:, ?[a-h]){0,7}"  # as tables mark their notes
_FULL_LINE = 55


def is_note_number(before: str, raised: str) -> bool:
    """Whether raised text is a reference to a note, which would otherwise stick to the word `before` it."""
    is_mark = re.fullmatch(f"{NOTE_NUMBER}|{NOTE_LETTERS}", raised.strip())
    return bool(is_mark and re.search(rf"(?:{NOTED_WORD})\Z", before[-4:]))


def join_lines(lines: list[str]) -> list[str]:
    """Paragraphs from lines that were broken by hand: a line goes on from a full one, if it begins with no capital."""
    paragraphs: list[list[str]] = []
    before = ""
    for line in (" ".join(line.split()) for line in lines):
        if line and len(before) >= _FULL_LINE and not line[0].isupper():
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
        before = line
    return ["\n".join(paragraph) for paragraph in paragraphs]
