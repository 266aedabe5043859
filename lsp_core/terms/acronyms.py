"""Acronyms that a text defines, as in "heart failure (HF)" or "HF (heart failure)"."""

import re
from collections.abc import Iterator

import numpy as np

from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.languages.base import without_accents

LONGEST_DEFINITION = 12  # tokens
_CLOSERS = (")", "]", ",", ";")
_CONTENT = {TAG[tag] for tag in ("NOUN", "PROPN", "ADJ", "VERB", "ADV", "X", "NUM")}


def find_definitions(corpus: Corpus) -> Iterator[tuple[str, int, int]]:
    """Each acronym that is defined, with the first and last token of what it stands for."""
    words, types = corpus.vocabulary, corpus.token_type
    is_short = np.array([_looks_short(form) for form in words.form.tolist()], bool)[types]
    brackets = np.flatnonzero(np.isin(words.form, ["(", "["])[types][1:-2]) + 1
    for bracket in brackets[is_short[brackets - 1] | is_short[brackets + 1]].tolist():
        near = np.arange(max(bracket - LONGEST_DEFINITION, 0), min(bracket + LONGEST_DEFINITION + 2, len(types)))
        near = near[corpus.token_sentence[near] == corpus.token_sentence[bracket]]
        forms, tags, at = words.form[types[near]].tolist(), words.pos[types[near]].tolist(), bracket - int(near[0])
        close = next((place for place in range(at + 1, len(forms)) if forms[place] in _CLOSERS), 0)
        if close == at + 2 and is_short[bracket + 1] and (count := _words_for(forms[at + 1], forms[:at], tags[:at])):
            yield _singular(forms[at + 1]), bracket - count, bracket - 1
        elif close and at and is_short[bracket - 1]:
            inside = slice(at + 1, close)
            if count := _words_for(forms[at - 1], forms[inside], tags[inside]):
                yield _singular(forms[at - 1]), bracket + close - at - count, bracket + close - at - 1


def _looks_short(form: str) -> bool:
    return 2 <= len(form) <= 10 and not form.islower() and sum(map(str.isupper, form)) >= 2


def _singular(acronym: str) -> str:
    return acronym[:-1] if acronym[-1] == "s" and acronym[-2].isupper() else acronym


def _words_for(acronym: str, forms: list[str], tags: list[int]) -> int:
    """How many of the last `forms` spell the acronym out, or 0."""
    letters = "".join(filter(str.isalnum, without_accents(_singular(acronym)).lower()))
    spelled = re.compile(".*?".join(map(re.escape, letters)))
    initials, loosest, phrase = "", 0, ""
    for count, (form, tag) in enumerate(zip(forms[::-1], tags[::-1], strict=True), 1):
        if form in ("(", "[", ".", ":", *_CLOSERS) or acronym in form.split("-"):
            break
        word = without_accents(form).lower()
        phrase = f"{word} {phrase}"
        if tag in _CONTENT:
            initials = "".join(part[:1] for part in word.split("-")) + initials
            # One word a letter is the surest reading, and the only one where the words are in another script.
            if initials == letters or (len(initials) == len(letters) and phrase.upper() == phrase):
                return count
            # Otherwise, Schwartz and Hearst's rule: the fewest words that begin with the first letter and hold all.
            if not loosest and len(initials) <= len(letters) + 2 and len(phrase) > len(acronym) + 2:
                loosest = count if spelled.match(phrase) else 0
    return loosest
