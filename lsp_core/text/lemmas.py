"""Lemmas that fit the tag, for languages that inflect at the end of a word. A wrong merge is worse than a missed one."""

import re
from os.path import commonprefix
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lsp_core.text.languages import Language

Endings = tuple[tuple[str, str], ...]

_UNINFLECTED = frozenset({"NUM", "PUNCT", "SYM", "X"})
_PLAIN_VOWELS = str.maketrans("áéíóú", "aeiou")
_ACRONYM_PLURAL = re.compile(r"[A-Z][A-Z\d]s$")
COMMON_ZIPF = 3.5
SHORTEST_SINGULAR = 3


def find_lemma(language: "Language", form: str, tag: str) -> str:
    """The lemma of `form`: in lower case, except that names and acronyms keep their capitals."""
    if tag in _UNINFLECTED:
        return form
    word = language.fold(form)
    if tag not in ("NOUN", "PROPN", "ADJ"):
        return _other_lemma(language, word, tag)
    if word == form and tag != "PROPN":
        return _nominal_lemma(language, word, tag)
    if _ACRONYM_PLURAL.search(form):
        return form[:-1]
    last_part = form.rpartition("-")[2]
    if last_part.isupper() and not _is_shouted_word(language, last_part):
        return form
    if tag == "PROPN":
        return name_lemma(language, form, "NOUN")
    lemma = _nominal_lemma(language, word, tag)
    return lemma if form.istitle() or language.lexicon.lemma(word) else _with_capitals_of(form, word, lemma)


def name_lemma(language: "Language", form: str, tag: str) -> str:
    """The lemma of a capitalized word: inflected like a noun or an adjective only where it is a common word too."""
    word = language.fold(form)
    lexicon = language.lexicon
    if form.title() in lexicon.names or not lexicon.lemma(word.rpartition("-")[2]):
        return form
    return _with_capitals_of(form, word, _nominal_lemma(language, word, tag))


def _is_shouted_word(language: "Language", capitals: str) -> bool:
    """Whether this is a common word in capitals (FAILURES), not an acronym (AIDS)."""
    lexicon = language.lexicon
    lemma = lexicon.lemma(language.fold(capitals))
    if not lemma or capitals in lexicon.names or len(capitals) < 4:
        return False
    return len(capitals) > 4 or lexicon.zipf(lemma) >= COMMON_ZIPF


def _with_capitals_of(form: str, word: str, lemma: str) -> str:
    shared = len(commonprefix([word, lemma]))
    return form[:shared] + (lemma[shared:].upper() if form.isupper() else lemma[shared:])


def _other_lemma(language: "Language", word: str, tag: str) -> str:
    lexicon = language.lexicon
    listed = language.irregular.get((word, tag)) or lexicon.tagged.get(tag, {}).get(word)
    if listed or tag not in ("VERB", "AUX"):
        return listed or word
    lemma = lexicon.lemma(word)
    if lemma and lemma != word:
        return lemma
    return _commonest(language, _uninflected(word, language.inflections.get(tag, ()))) or word


def _nominal_lemma(language: "Language", word: str, tag: str) -> str:
    lexicon = language.lexicon
    if listed := language.irregular.get((word, tag)) or lexicon.tagged.get(tag, {}).get(word):
        return listed
    candidates = _uninflected(word, language.inflections.get(tag, ()))
    if not candidates:
        return word
    if "-" in word[1:-1]:
        start, _, last_part = word.rpartition("-")
        return f"{start}-{_nominal_lemma(language, last_part, tag)}"
    lemma = lexicon.lemma(word)
    if lemma != word and lemma.translate(_PLAIN_VOWELS) in [one.translate(_PLAIN_VOWELS) for one in candidates]:
        return lemma
    regular = re.sub(language.regular_plural, "", word)
    if tag == "NOUN" and regular == word:
        return word
    # The dictionary knows one reading of a form, often a verb's, so let the word list confirm an ending.
    least = lexicon.zipf(word) - (1.0 if lemma else 2.0)
    confirmed = [one for one in candidates if lexicon.zipf(one) > max(least, 0) and len(one) >= SHORTEST_SINGULAR]
    if confirmed:
        listed_too = [one for one in confirmed if lexicon.lemma(one)]
        if listed_too or not lemma:
            return (listed_too or confirmed)[0]
    return word if lemma or lexicon.zipf(word) >= COMMON_ZIPF or len(regular) < SHORTEST_SINGULAR else regular


def _uninflected(word: str, endings: Endings) -> list[str]:
    return [word.removesuffix(ending) + replacement for ending, replacement in endings if word.endswith(ending)]


def _commonest(language: "Language", candidates: list[str]) -> str:
    known = [word for word in candidates if len(word) >= SHORTEST_SINGULAR and language.lexicon.zipf(word)]
    return max(known, key=language.lexicon.zipf, default="")
