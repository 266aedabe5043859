"""Lemmas that fit the tag, for languages that inflect word endings. A wrong merge is worse than a missed one."""

import re
from functools import cache
from itertools import islice, product
from os.path import commonprefix
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lsp_core.text.languages import Language

Endings = tuple[tuple[str, str], ...]  # pairs of an ending and what replaces it

_UNINFLECTED = frozenset({"NUM", "PUNCT", "SYM", "X"})
_PLAIN_VOWELS = str.maketrans("áéíóú", "aeiou")
_ACRONYM_PLURAL = re.compile(r"[A-Z][A-Z\d]s$")
COMMON_ZIPF = 3.5
RARE_ZIPF = 3.2  # the word list would have the singular of a commoner plural
SHORTEST_SINGULAR = 3
MOST_SPELLINGS = 256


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
    form = _with_accents(language, form)
    word = language.fold(form)
    last_part = form.rpartition("-")[2]
    if last_part.isupper() and not _is_shouted_word(language, last_part):
        return form
    if tag == "PROPN":
        return name_lemma(language, form, "NOUN")
    lemma = _nominal_lemma(language, word, tag)
    has_own_capitals = not (form.istitle() or form.isupper() or form == form.capitalize())  # pH, mRNA
    return _with_capitals_of(form, word, lemma) if has_own_capitals else lemma


def name_lemma(language: "Language", form: str, tag: str) -> str:
    """The lemma of a capitalized word: inflected like a noun or an adjective only where it is a common word too."""
    form = _with_accents(language, form)
    word = language.fold(form)
    lexicon = language.lexicon
    is_common_word = lexicon.lemma(word.rpartition("-")[2]) and form.title() not in lexicon.names
    if not is_common_word:
        return form
    return _with_capitals_of(form, word, _nominal_lemma(language, word, tag))


def _with_accents(language: "Language", form: str) -> str:
    """Capitals are often written without their accents: ENERGIE, Etat."""
    lexicon = language.lexicon
    if not language.accents or not 3 < len(form) < 30 or lexicon.lemma(language.fold(form)):
        return form
    choices = [letter + language.accents.get(letter, "") for letter in form]
    spellings = map("".join, islice(product(*choices), MOST_SPELLINGS))
    best = max(spellings, key=lambda one: lexicon.zipf(language.fold(one)))
    return best if lexicon.lemma(language.fold(best)) else form


def _is_shouted_word(language: "Language", capitals: str) -> bool:
    """Whether this is a common word in capitals (FAILURES), not an acronym (AIDS)."""
    lexicon = language.lexicon
    lemma = lexicon.lemma(language.fold(capitals))
    if not lemma or capitals in lexicon.names or len(capitals) < 4:
        return False
    return len(capitals) > 4 or lexicon.zipf(lemma) >= COMMON_ZIPF


def _with_capitals_of(form: str, word: str, lemma: str) -> str:
    shared = len(commonprefix([word, lemma]))  # noqa: RUF071 (letters, not paths)
    return form[:shared] + (lemma[shared:].upper() if form.isupper() else lemma[shared:])


def _other_lemma(language: "Language", word: str, tag: str) -> str:
    lexicon = language.lexicon
    listed = language.irregular.get((word, tag)) or lexicon.tagged.get(tag, {}).get(word)
    if listed or tag not in ("VERB", "AUX"):
        return listed or word
    # The dictionary may stop at a participle or a noun: arrêtées, arrêté.
    lemma = lexicon.lemma(word) or word
    least = lexicon.zipf(lemma) - 1.5
    verbs = [one for one in _uninflected(language, lemma, tag) if lexicon.lemma(one) == one]
    if lemma != word and _regular(language, lemma, tag) not in verbs:
        return lemma
    known = _commonest(language, [one for one in verbs if lexicon.zipf(one) > least])
    return known or (lemma if lexicon.lemma(word) else _regular(language, word, tag))


def _nominal_lemma(language: "Language", word: str, tag: str) -> str:
    lexicon = language.lexicon
    if listed := language.irregular.get((word, tag)) or lexicon.tagged.get(tag, {}).get(word):
        return listed
    candidates = _uninflected(language, word, tag)
    if not candidates or word[-2:-1].isdigit():
        return word
    if "-" in word[1:-1]:
        start, _, last_part = word.rpartition("-")
        return f"{start}-{_nominal_lemma(language, last_part, tag)}"
    lemma = lexicon.lemma(word)
    if lemma in candidates or (lemma != word and _unaccented(lemma) in map(_unaccented, candidates)):
        if tag == "ADJ":  # the dictionary may have stopped at a feminine noun: técnicas, técnica
            return _nominal_lemma(language, lemma, tag) if len(lemma) < len(word) else lemma
        # The dictionary has oddities too: masses is not a form of masse.
        commonest = _commonest(language, candidates) if len(candidates) > 1 else lemma
        is_odd = lexicon.zipf(lemma) < min(lexicon.zipf(word) - 0.3, lexicon.zipf(commonest) - 1)
        return commonest if is_odd and len(commonest) > SHORTEST_SINGULAR else lemma
    regular = _regular(language, word, tag)
    if regular == word and tag == "NOUN":
        return word
    # The dictionary knows one reading of a form, often a verb's, so let the word list confirm an ending.
    least = lexicon.zipf(word) - (1.5 if lemma != word or (tag == "ADJ" and regular != word) else 0.4)
    confirmed = [one for one in candidates if lexicon.zipf(one) > max(least, 0) and len(one) >= SHORTEST_SINGULAR]
    if confirmed:
        listed_too = [one for one in confirmed if lexicon.lemma(one)]
        if listed_too or not lemma:
            options = listed_too or confirmed
            return options[0] if tag == "ADJ" or regular not in options else regular
    return word if lemma == word or lexicon.zipf(word) >= RARE_ZIPF else regular


def _unaccented(word: str) -> str:
    return word.translate(_PLAIN_VOWELS)


def _regular(language: "Language", word: str, tag: str) -> str:
    guesses = _uninflected(language, word, tag, regular=True)
    return guesses[0] if guesses and len(guesses[0]) >= SHORTEST_SINGULAR else word


def _uninflected(language: "Language", word: str, tag: str, *, regular: bool = False) -> list[str]:
    endings = _endings_in(language, word[-1:], tag, regular)
    return [word.removesuffix(ending) + replacement for ending, replacement in endings if word.endswith(ending)]


@cache
def _endings_in(language: "Language", last_letter: str, tag: str, regular: bool) -> Endings:
    endings = (language.regular if regular else language.inflections).get(tag, ())
    return tuple(pair for pair in endings if pair[0][-1] == last_letter)


def _commonest(language: "Language", candidates: list[str]) -> str:
    known = [word for word in candidates if len(word) >= SHORTEST_SINGULAR and language.lexicon.zipf(word)]
    return max(known, key=language.lexicon.zipf, default="")
