"""Which language a text is in, judged by its share of each language's commonest words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from lsp_core.errors import InputError, WrongLanguage
from lsp_core.text.cleaning import clean_letters
from lsp_core.text.languages import DEFAULT_LANGUAGE, LANGUAGES, get_language, get_tagged_language
from lsp_core.text.languages.others import OTHER_LANGUAGES

SAMPLES, SAMPLE_SIZE = 40, 500  # stretches of text, and characters in each
PLAIN_SHARE = 0.12  # of the words; running text has 0.25 or more
PLAIN_WORDS = 4  # distinct ones
PLAIN_LEAD = 2.0
_WORD = re.compile(r"[^\W\d_]+")


def choose_language(texts: Sequence[str], lang: str | None = None) -> str:
    """The code of the texts' language: `lang` unless they are plainly in another, or else the one detected."""
    given = None if lang is None else get_tagged_language(lang)
    words = Counter(_WORD.findall(clean_letters(" ".join(_samples(texts))).lower()))
    listed = {get_language(code).name: get_language(code).function_words for code in LANGUAGES} | OTHER_LANGUAGES
    hits = {name: sum(words[word] for word in common) for name, common in listed.items()}
    best = max(hits, key=hits.__getitem__)
    codes = {get_language(code).name: code for code in LANGUAGES}
    rival = given.name if given else max(codes, key=hits.__getitem__)

    # Related languages share many words, so only those that tell the two apart count.
    for_best = [words[word] for word in listed[best] - listed[rival] if word in words]
    for_rival = sum(words[word] for word in listed[rival] - listed[best])
    is_prose = hits[best] >= PLAIN_SHARE * words.total() and len(for_best) >= PLAIN_WORDS
    if is_prose and sum(for_best) > PLAIN_LEAD * for_rival:
        if best in codes:
            raise WrongLanguage(
                f"The text is in {best}, not {rival}. Give the language as {codes[best]!r}, or leave it out."
            )
        raise _unsupported(f"The text seems to be in {best}, which is not supported.")

    in_alphabet = [code for code in LANGUAGES if _share_in_script(words, code) >= 0.1]
    if words.total() >= PLAIN_WORDS and not in_alphabet:
        raise _unsupported("The text is in a script that is not supported.")
    if given:
        if words.total() >= 5 * PLAIN_WORDS and given.code not in in_alphabet:
            raise WrongLanguage(f"The text is not in the script of {given.name}. Leave the language out to detect it.")
        return given.code
    return codes[rival] if hits[rival] >= 5 * PLAIN_WORDS else _likeliest(words, in_alphabet)


def language_of_terms(terms: Sequence[str]) -> str | None:
    """The language whose dictionary has most of the terms' words, and clearly more than any other has."""
    words = set(_WORD.findall(clean_letters(" ".join(_samples(terms)))))
    languages = map(get_language, LANGUAGES)
    known = {one.code: sum(bool(one.lexicon.lemma(one.fold(word))) for word in words) for one in languages}
    best, second, *_ = sorted(known, key=known.__getitem__, reverse=True)
    return best if known[best] > len(words) / 2 and known[best] > 1.25 * known[second] + 1 else None


def _samples(texts: Sequence[str]) -> Iterable[str]:
    """Stretches at even steps through all the texts; everything, if they are short."""
    step = max(sum(map(len, texts)) // SAMPLES, SAMPLE_SIZE)
    if step == SAMPLE_SIZE:
        yield from texts
        return
    place = 0
    for text in texts:
        while place < len(text):
            yield text[place : place + SAMPLE_SIZE]
            place += step
        place -= len(text)


def _share_in_script(words: Counter[str], code: str) -> float:
    letters = _letters(code)
    return sum(count for word, count in words.items() if not letters.isdisjoint(word)) / max(words.total(), 1)


@cache
def _letters(code: str) -> frozenset[str]:
    return frozenset("".join(get_language(code).function_words))


def _likeliest(words: Counter[str], codes: list[str]) -> str:
    """The language in which the words are commonest: slower, but sound for short texts and lists of terms."""
    if not codes:
        return DEFAULT_LANGUAGE
    commonness = {}
    for language in map(get_language, codes):
        zipfs = (count * language.lexicon.zipf(language.fold(word)) for word, count in words.items())
        commonness[language.code] = sum(zipfs)
    return max(commonness, key=commonness.__getitem__)


def _unsupported(finding: str) -> InputError:
    names = ", ".join(get_language(code).name for code in LANGUAGES)
    return InputError(f"{finding} Raw text can be in: {names}. Bring other languages tagged, as CoNLL-U.")
