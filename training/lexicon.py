"""Build a language's word list from wordfreq, simplemma and a treebank, in a form that loads in milliseconds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np
from simplemma.strategies import DefaultDictionaryFactory

from lsp_core.storage import MODELS, save_arrays
from lsp_core.text.cleaning import clean_letters
from lsp_core.text.conllu import Word
from lsp_core.text.frequencies import frequency_bands
from lsp_core.text.languages import Language
from lsp_core.text.lexicon import FORMAT_VERSION, NO_LEMMA, load_lexicon

LEAST_ZIPF = 2.2  # rarer words are listed only if the dictionary has them too


@cache
def word_frequencies(language: Language) -> dict[str, float]:
    """The Zipf frequency of every word that wordfreq has, spellings that fold together added up."""
    counts: dict[str, float] = defaultdict(float)
    for band, words in enumerate(frequency_bands(language.code)):
        for word in words:
            counts[language.fold(word)] += 10 ** (9 - band / 100)
    return dict(zip(counts, np.log10(list(counts.values())).tolist(), strict=True))


@cache
def dictionary(language: Language) -> Mapping[str, str]:
    """simplemma's forms and their lemmas."""
    return dict(DefaultDictionaryFactory().get_dictionary(language.code).items())


def build_lexicon(language: Language, treebank: Iterable[Word]) -> None:
    """Write the language's lexicon among the shipped models."""
    frequencies, listed = word_frequencies(language), dictionary(language)
    common = {form: clean_letters(lemma) for form, lemma in listed.items() if (form + lemma).lower() == form + lemma}
    lemmas = {language.fold(clean_letters(form)): lemma for form, lemma in sorted(common.items(), reverse=True)}
    words = ["", *sorted(w for w, zipf in frequencies.items() if w.isalpha() and (zipf >= LEAST_ZIPF or w in lemmas))]
    spellings = words + sorted({lemmas[word] for word in words if word in lemmas}.difference(words))
    rows = {word: row for row, word in enumerate(spellings)}
    steps = [rows[lemmas[word]] - row if word and word in lemmas else NO_LEMMA for row, word in enumerate(words)]
    names = [form for form in listed if form.lower() in rows and _is_name(form, listed, lemmas, frequencies)]
    header = {"names": sorted(names), "tagged": _treebank_lemmas(language, treebank, frequencies)}
    arrays = {
        "spellings": np.frombuffer("\n".join(spellings).encode(), np.uint8),
        "tenths": np.array([round(10 * frequencies.get(word, 0)) for word in words], np.uint8),
        "lemma_steps": np.array(steps, np.int32),
    }
    save_arrays(MODELS / f"lexicon-{language.code}.npz", "lexicon", FORMAT_VERSION, header, arrays)
    load_lexicon.cache_clear()


def _is_name(form: str, listed: Mapping[str, str], lemmas: Mapping[str, str], zipf: Mapping[str, float]) -> bool:
    """Whether a form is an acronym (AIDS), or a name far commoner than the word that it seems to inflect (Wales)."""
    word = form.lower()
    if form == word or listed[form] != form or lemmas.get(word, word) == word:
        return False
    return form.isupper() or zipf.get(word, 0) > zipf.get(lemmas[word], 0) + 0.7


def _treebank_lemmas(language: Language, treebank: Iterable[Word], zipf: Mapping[str, float]) -> dict[str, dict]:
    """The commonest lemma of each form, by tag. Of nouns and adjectives, only those that wrongly look inflected."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in treebank:
        if word.lemma and word.tag in ("ADJ", "ADP", "AUX", "DET", "NOUN", "PART", "PRON", "SCONJ", "VERB"):
            seen[word.tag, language.fold(clean_letters(word.form))][language.fold(word.lemma)] += 1
    tagged: dict[str, dict[str, str]] = defaultdict(dict)
    for (tag, form), counts in sorted(seen.items()):
        lemma, count = counts.most_common(1)[0]
        if tag in ("NOUN", "ADJ"):
            looks_inflected = any(form.endswith(ending) for ending, _ in language.inflections.get(tag, ()))
            is_listed_so = dictionary(language).get(form, form) == form
            is_regular = tag == "ADJ" and any(form.endswith(ending) for ending, _ in language.regular.get(tag, ()))
            is_useful = looks_inflected and is_listed_so and not is_regular and lemma == form and count > 2
        else:
            is_useful = (count > 1 and lemma != form) or (tag == "VERB" and dictionary(language).get(lemma) == lemma)
        if is_useful and lemma in zipf:
            tagged[tag][form] = lemma
    return tagged
