"""Where sentences end: at punctuation, and at the ends of headings and list items, but not of wrapped lines."""

import re
from functools import partial

import numpy as np

from lsp_core.arrays import Bools, Ints, ranges
from lsp_core.text.chunks import LINE, PARAGRAPH, SPACE, TAB, Chunks
from lsp_core.text.cleaning import clean_letters
from lsp_core.text.languages import Language

CLOSERS = "\"'”’»)]}*_"
OPENERS = "\"'“‘«([{¿¡*_"
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?){1,6}")
_LIST_MARKER = re.compile(r"[-–—*+•·▪■□●○◦‣►▶➢✓\uf000-\uf0ff].*|\(?(?:\d{1,2}(?:\.\d{1,2})*|[^\W\d]|[ivx]{2,4})[.)-]")

# How a chunk ends
PLAIN, UNFINISHED, COLON, ABBREVIATION, MAY_STOP, SHORT_STOP, STOP = range(7)
# How a chunk starts
CLOSING, LOWER, OTHER, CASELESS, CAPITAL, OPENING_WORD = range(6)

NARROWEST, NARROW, WIDE, WIDEST = 30, 40, 55, 160  # characters to a line of wrapped text
FULL = 0.8  # of the width, since letters differ in width
NEARBY_LINES = 2


def is_abbreviation(word: str, language: Language) -> bool:
    """Whether the full stop that ends `word` may belong to it."""
    bare = word[:-1].lower()
    if bare in language.abbreviations or bare in language.final_abbreviations:
        return True
    return _INITIALS.fullmatch(word) is not None and word.lower() != word.upper()


def find_boundaries(chunks: Chunks, language: Language) -> tuple[Bools, Bools]:
    """For each chunk: whether a sentence ends with it, and whether it is a list item's bullet or number."""
    opens_line = np.flatnonzero(np.roll(chunks.gap, 1) >= LINE)
    is_marker = np.zeros(len(chunks.type), bool)
    is_marker[opens_line] = chunks.test(opens_line, _is_list_marker)
    is_marker &= chunks.gap < LINE

    may_stop = np.array([not chunk[-1].isalnum() and chunk[-1] != "," for chunk in chunks.distinct], bool)
    places = np.flatnonzero((may_stop[chunks.type] | (chunks.gap > SPACE)) & ~is_marker)
    following = np.minimum(places + 1, len(chunks.type) - 1)
    ending = chunks.test(places, partial(_ending, language))
    start = chunks.test(following, partial(_start, language))
    gap = chunks.gap[places]

    stops = (ending == STOP) & (start != CLOSING)
    stops |= (ending == SHORT_STOP) & (start > LOWER)
    stops |= (ending == MAY_STOP) & (start == OPENING_WORD)
    # French sets a closing quotation mark off by a space: the sentence ends after it.
    stops[1:] |= (ending[:-1] >= SHORT_STOP) & (start[:-1] == CLOSING) & (start[1:] >= CASELESS)
    stops |= (gap == PARAGRAPH) | ((gap == TAB) & (ending != UNFINISHED)) | is_marker[following]
    at_line_end = gap >= LINE
    stops[at_line_end] |= ~_is_wrapped(chunks, places[at_line_end], ending[at_line_end], start[at_line_end])

    ends_sentence = np.zeros(len(chunks.type), bool)
    ends_sentence[places] = stops
    return ends_sentence, is_marker


def _is_wrapped(chunks: Chunks, last: Ints, ending: Ints, start: Ints) -> Bools:
    """Whether each line, given by its last chunk, runs on into the next."""
    if not len(last):
        return np.zeros(0, bool)
    following = np.minimum(last + 1, len(chunks.type) - 1)
    first = np.roll(last + 1, 1) % len(chunks.type)
    length = chunks.end[last] - chunks.start[first]
    continues = chunks.gap[last] == LINE
    width = _longest_nearby(length, continues)
    next_word = chunks.end[following] - chunks.start[following]
    is_full = continues & (width >= NARROWEST) & (length + 1 + next_word > FULL * width)

    # Short lines are a list, unless they lead to a full stop.
    ends_run = np.flatnonzero(~continues | (ending >= COLON) | (~is_full & (ending == PLAIN) & (start >= CAPITAL)))
    is_prose = ending[ends_run[np.searchsorted(ends_run, np.arange(len(last)))]] >= COLON

    # Before a capital, a full line may be a long heading: the document must show elsewhere that it is wrapped.
    document = chunks.document[last]
    is_open = is_full & (ending <= UNFINISHED) & (width <= WIDEST)
    evidence = is_open * np.where((start == LOWER) | (ending == UNFINISHED), 1, 0.5 * (is_prose & (start == CASELESS)))
    in_wrapped_text = (np.bincount(document, evidence) > np.maximum(np.bincount(document, is_open) / 3, 0.5))[document]

    wrapped = (ending == UNFINISHED) | (ending == ABBREVIATION) | (start == CLOSING)
    wrapped |= (start == LOWER) & ((is_full & (width >= NARROW)) | (is_prose & (is_full | (ending != COLON))))
    wrapped |= is_full & (width <= WIDEST) & (in_wrapped_text | ((start <= CASELESS) & (width >= WIDE) & is_prose))
    doubtful = np.flatnonzero(wrapped & (ending == PLAIN) & (start >= CAPITAL))
    opens_sentence = (start[doubtful] == OPENING_WORD) & (next_word[doubtful] > 1)
    wrapped[doubtful] = ~opens_sentence & ~_is_title(chunks, first[doubtful], last[doubtful])
    return wrapped


def _is_title(chunks: Chunks, first: Ints, last: Ints) -> Bools:
    """Whether each line has no comma or full stop, and only short words in lower case."""
    sizes = last - first + 1
    is_plain = chunks.test(
        ranges(first, sizes), lambda chunk: chunk[-1] in ",." or (chunk.islower() and len(chunk) > 3)
    )
    return np.bincount(np.repeat(np.arange(len(sizes)), sizes), is_plain, len(sizes)) == 0


def _longest_nearby(length: Ints, continues: Bools) -> Ints:
    """The longest of the lines around each line, in its paragraph."""
    paragraph: Ints = np.cumsum(~continues) - ~continues
    width = length.copy()
    for step in range(1, NEARBY_LINES + 1):
        together: Bools = paragraph[step:] == paragraph[:-step]
        width[step:] = np.maximum(width[step:], length[:-step] * together)
        width[:-step] = np.maximum(width[:-step], length[step:] * together)
    return width


def _is_list_marker(chunk: str) -> bool:
    return _LIST_MARKER.fullmatch(clean_letters(chunk)) is not None


def _ending(language: Language, written: str) -> int:
    clean = clean_letters(written)
    chunk = clean.rstrip(CLOSERS)
    if not chunk.endswith((".", "!", "?", "؟", "…", "。")):
        if clean.endswith((",", "،")) or clean in language.function_words:
            return UNFINISHED
        return COLON if clean.endswith((":", ";", "؛")) else PLAIN
    word = chunk.lstrip(OPENERS).rpartition("'")[2]
    if word.endswith(("..", "…")):
        return MAY_STOP
    if not word.endswith(".") or chunk != clean:
        return SHORT_STOP
    if word[:-1].lower() in language.abbreviations:
        return ABBREVIATION
    if is_abbreviation(word, language):
        return MAY_STOP
    # Before a lower-case word, only a stop after a whole word counts: a short one may be an unlisted abbreviation.
    return STOP if len(word) > 5 or word == "." else SHORT_STOP


def _start(language: Language, written: str) -> int:
    chunk = clean_letters(written)
    if chunk and not chunk.strip("”»)].,;!?؟،"):
        return CLOSING
    word = chunk.lstrip(OPENERS)
    if word[:1].isupper():
        is_function_word = re.split(r"\W", word)[0].lower() in language.function_words and not word.endswith(".")
        return OPENING_WORD if is_function_word or chunk[0] in "¿¡" else CAPITAL
    if word[:1].islower():
        return LOWER if word.islower() and not any(map(str.isdigit, word)) else OTHER
    return CASELESS if word[:1].isalpha() else OTHER
