"""Keys: what the variants of a term have in common."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from lsp_core.arrays import Bools, Strings
from lsp_core.errors import check_choice
from lsp_core.text.corpus import TAG, Vocabulary
from lsp_core.text.languages import Language, get_language

KEY_KINDS = ("lemma", "stem")


def is_listed(words: Vocabulary, tag: str, lemmas: Iterable[str]) -> Bools:
    """Which word types have this tag and one of these lemmas."""
    listed = set(lemmas)
    found = words.pos == TAG[tag]
    found[found] = [lemma.casefold() in listed for lemma in words.lemma[found]]
    return found


def is_participle(words: Vocabulary) -> Bools:
    """Which word types are participles or gerunds of full verbs."""
    found = words.pos == TAG["VERB"]
    found[found] = ["VerbForm=Part" in feats or "VerbForm=Ger" in feats for feats in words.feats[found]]
    return found


def key_words(words: Vocabulary, language: Language, keys: str = "lemma", *, participles: bool = True) -> Strings:
    """Each word type's key word, or "" for the articles, linking prepositions and punctuation that keys drop.

    With `participles`, these are keyed as adjectives: "cooling water" is not "cooled water".
    """
    check_choice("keys", keys, KEY_KINDS)
    if keys == "stem":
        keyed, linking = [language.stem(form) for form in words.form], language.stem_linking
    else:
        lemmas = words.lemma.copy()
        if participles:
            adjectival = is_participle(words)
            lemmas[adjectival] = [language.lemma(form, "ADJ") for form in words.form[adjectival]]
        keyed, linking = [language.key_word(lemma) for lemma in lemmas], language.linking
    result = np.array([word.replace(" ", "_") for word in keyed], dtype=object)
    dropped = is_listed(words, "DET", language.articles) | is_listed(words, "ADP", linking)
    result[dropped | (words.pos == TAG["PUNCT"])] = ""
    return result


def term_keys(terms: Iterable[str], lang: str, keys: str = "lemma") -> list[str]:
    """The key that each phrase would have as a candidate."""
    from lsp_core.text.annotation import annotate_sentences

    phrases = list(terms)
    corpus = annotate_sentences(phrases, lang)
    keyed = key_words(corpus.vocabulary, get_language(lang), keys)[corpus.token_type].tolist()
    bounds = np.searchsorted(corpus.token_sentence, np.arange(len(phrases) + 1)).tolist()
    return [" ".join(filter(None, keyed[start:end])) for start, end in pairwise(bounds)]
