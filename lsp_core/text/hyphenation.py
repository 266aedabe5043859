"""Words that a line's end broke in two."""

import re
from functools import cache

from lsp_core.text.cleaning import SOFT_HYPHEN, clean_letters
from lsp_core.text.languages import Language

_BREAK = re.compile(r"[-‐‑\xad](?<=\w.)[ \t]*(?:\r\n?|\n)[ \t]*(?=(\w{1,40}))")
_WORD = re.compile(r"\w+(?:-\w+)*")
LONGEST_WORD = 40
WORD_ZIPF = 2.8  # rarer strings in the word list are often fragments


def mend_broken_words(text: str, language: Language) -> str:
    """`text` at the same length, with soft hyphens in place of each line break inside a word.

    The hyphen goes too, unless it belongs to a compound. The document's own spelling elsewhere decides first.
    """

    @cache
    def own_words() -> frozenset[str]:
        return frozenset(_WORD.findall(language.fold(clean_letters(text))))

    def mend(found: re.Match[str]) -> str:
        before = clean_letters(text[max(found.start() - LONGEST_WORD, 0) : found.start()])
        left, right = re.split(r"\W", before)[-1], clean_letters(found[1])
        joined, compound = language.fold(left + right), language.fold(f"{left}-{right}")
        whole = SOFT_HYPHEN * len(found[0])
        if found[0][0] == SOFT_HYPHEN or (joined in own_words() and compound not in own_words()):
            return whole
        if compound not in own_words():
            if _is_one_word(left, right, language):
                return whole
            if right in language.function_words and not text.startswith("-", found.end(1)):
                return found[0]  # pre- and post-operative
        return "-" + whole[1:]

    return _BREAK.sub(mend, text)


def _is_one_word(left: str, right: str, language: Language) -> bool:
    if not (left + right).isalpha() or len(left) < 2 or left[-1].isupper() != right[:1].isupper():
        return False
    if not language.has_models:
        return True
    lexicon = language.lexicon
    first, second = language.fold(left), language.fold(right)
    rarer_part = min(lexicon.zipf(first), lexicon.zipf(second))
    if lexicon.lemma(first + second) or lexicon.zipf(first + second) > rarer_part - 1:
        return True
    return rarer_part < WORD_ZIPF
