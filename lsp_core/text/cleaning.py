"""Written text as clean text: without what typesetting, PDFs and keyboards add to a word."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

SOFT_HYPHEN = "\xad"
TATWEEL = "\u0640"
ARABIC_MARKS = "\u0610-\u061a\u0640\u064b-\u065f\u0670"  # vowels and tatweel
_INVISIBLE = "\x00-\x08\x0e-\x1b\x7f\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_COMPATIBILITY_FORMS = "\u0132\u0133\ufb00-\ufdef\ufe70-\ufefc\uff01-\uff5e"  # ligatures, presentation and wide forms
_LOOK_ALIKES = {"’": "'", "ʼ": "'", "´": "'", "‐": "-", "‑": "-", "ٱ": "ا", "ی": "ي", "ک": "ك", "ھ": "ه"}
_DROPPED = re.compile(f"[{_INVISIBLE}{ARABIC_MARKS}]")
_UNCLEAN = re.compile(f"[{_INVISIBLE}{ARABIC_MARKS}{_COMPATIBILITY_FORMS}{''.join(_LOOK_ALIKES)}]")

is_unclean: Callable[[str], object] = _UNCLEAN.search


@cache
def _clean_letter(letter: str) -> str:
    plain = _DROPPED.sub("", unicodedata.normalize("NFKC", letter)).strip() if letter not in _LOOK_ALIKES else letter
    return "".join(_LOOK_ALIKES.get(one, one) for one in plain)


def clean_letters(written: str) -> str:
    """`written` without invisible marks, ligatures, curly apostrophes, or Arabic vowels and presentation forms."""
    if (written.isascii() and written.isprintable()) or not is_unclean(written):
        return written
    return _UNCLEAN.sub(lambda found: _clean_letter(found[0]), written)


def written_spans(written: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Where each span of `clean_letters(written)` stands in `written`. Dropped marks go with the letter before."""
    if not is_unclean(written):
        return spans
    sources = [place for place, letter in enumerate(written) for _ in clean_letters(letter)] + [len(written)]
    return [(sources[start], max(sources[end], sources[end - 1] + 1)) for start, end in spans]
