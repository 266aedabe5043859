"""Words that a line's end broke in two."""

import re

from lsp_core.text.cleaning import SOFT_HYPHEN, clean_letters
from lsp_core.text.languages import Language

_BREAK = re.compile(r"[-‐‑\xad](?<=\w.)[ \t]*(?:\r\n?|\n)[ \t]*(?=(\w{1,40}))")
_PUNCTUATION = ".,;:!?()[]\"'“”«»"
LONGEST_WORD = 40
COMMON_ZIPF = 3.3
PART_LEAD = 1.6  # "longterm" is this much rarer than its parts, or more; "without" is not


def mend_broken_words(text: str, language: Language) -> str:
    """`text` at the same length, with soft hyphens in place of each line break inside a word.

    The hyphen goes too, unless it belongs to a compound. The document's own spelling elsewhere decides first.
    """
    parts = {found.start(): _parts(found) for found in _BREAK.finditer(text)}
    if not parts:
        return text
    own = {language.fold(clean_letters(chunk)).strip(_PUNCTUATION) for chunk in set(text.split())}
    verdicts = {pair: _is_one_word(*pair, own, language) for pair in set(parts.values())}
    breaks_syllables = True in verdicts.values()  # most word processors never do

    def mend(found: re.Match[str]) -> str:
        left, right = parts[found.start()]
        verdict = verdicts[left, right]
        if verdict is None:
            verdict = min(len(left), len(right)) < (9 if breaks_syllables else 5)  # long parts are whole words
        if verdict or found[0][0] == SOFT_HYPHEN:
            return SOFT_HYPHEN * len(found[0])
        if right in language.conjunctions and not text.startswith("-", found.end(1)):
            return found[0]  # pre- and post-operative
        return "-".ljust(len(found[0]), SOFT_HYPHEN)

    return _BREAK.sub(mend, text)


def _parts(found: re.Match[str]) -> tuple[str, str]:
    before = found.string[max(found.start() - LONGEST_WORD, 0) : found.start()]
    return re.split(r"\W", clean_letters(before))[-1], clean_letters(found[1])


def _is_one_word(left: str, right: str, own: set[str], language: Language) -> bool | None:
    """Whether the hyphen is the typesetter's. None where a part is no known word, and nor is the whole."""
    first, second = language.fold(left), language.fold(right)
    if f"{first}-{second}" in own or first + second in own:
        return f"{first}-{second}" not in own
    if not (left + right).isalpha() or len(left) < 2 or left[-1].isupper() != right[:1].isupper():
        return False
    if not language.has_models:
        return True
    lexicon = language.lexicon
    whole, rarer_part = lexicon.zipf(first + second), min(lexicon.zipf(first), lexicon.zipf(second))
    if {first, second} <= language.function_words and not lexicon.lemma(first + second):
        return False  # state-of-the-art
    if whole >= COMMON_ZIPF or whole > max(rarer_part - PART_LEAD, 0):
        return True
    are_words = all(lexicon.lemma(part) or lexicon.zipf(part) >= COMMON_ZIPF for part in (first, second))
    return False if second in language.conjunctions or (are_words and len(second) > 2) or rarer_part > 4.5 else None
