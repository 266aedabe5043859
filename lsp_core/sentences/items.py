"""A sentence as a set of items: its lemmas, and the tags of Table 4 in da Cunha et al. (2011)."""

import re
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from lsp_core.sentences.mining import Transactions, encode_transactions
from lsp_core.text.corpus import TAGS, Corpus
from lsp_core.text.languages import Language, get_language

RULE_TAGS = {
    "A": "article",
    "C": "conjunction",
    "D": "adverb",
    "E": "other determiner",
    "J": "ordinal or possessive adjective",
    "JQ": "other adjective",
    "N4": "proper noun",
    "N5": "common noun",
    "P": "preposition",
    "R": "pronoun",
    "T": "date",
    "V": "verb",
    "V1P": "verb, first person plural",
    "V1S": "verb, first person singular",
    "V2": "verb, second person",
    "VC": "participle",
    "X": "number",
}
_PLAIN_TAGS = {"ADP": "P", "ADV": "D", "CCONJ": "C", "NOUN": "N5", "NUM": "X", "PRON": "R", "PROPN": "N4", "SCONJ": "C"}
_VERB_TAGS = {
    "VC": {"VerbForm=Part"},
    "V1S": {"Person=1", "Number=Sing"},
    "V1P": {"Person=1", "Number=Plur"},
    "V2": {"Person=2"},
}
_NUMBER = re.compile(r"[-+−]?[.,]?\d[-–\d.,:/٫٬ ]*%?")
_NUMERIC_DATE = re.compile(r"\d\d?([-/.])\d\d?\1(?:\d\d){1,2}|\d{4}([-/.])\d\d?\2\d\d?")
_YEARS = re.compile(r"(\d{4})(?:[-–/](?:\d\d){1,2})?")
_FIRST_YEAR, _LAST_YEAR = 1500, 2099


def word_items(form: str, lemma: str, pos: str, feats: str, language: Language) -> list[str]:
    """A word's lemma and its tags. A proper noun that is spelled like a tag is put in quotation marks."""
    if pos == "PUNCT":
        return []
    lower = lemma.lower()
    if _NUMBER.fullmatch(form):
        items = ["num", "T"] if _is_date(form) else ["num"]
    elif pos == "PROPN":
        items = [f'"{lemma}"' if lemma in RULE_TAGS else lemma]
    else:
        items = [lower]
    if pos in _PLAIN_TAGS:
        items.append(_PLAIN_TAGS[pos])
        if pos in ("NOUN", "PROPN") and lower in language.date_words:
            items.append("T")
    elif pos in ("VERB", "AUX"):
        features = set(feats.split("|"))
        items += ["V", *(tag for tag, needed in _VERB_TAGS.items() if needed <= features)]
    elif pos == "DET":
        items.append("A" if lower in language.articles or "PronType=Art" in feats else "E")
    elif pos == "ADJ":
        listed = lower in language.ordinals or lower in language.possessives
        items.append("J" if listed or "NumType=Ord" in feats or "Poss=Yes" in feats else "JQ")
    return items


def _is_date(number: str) -> bool:
    years = _YEARS.fullmatch(number)
    return _FIRST_YEAR <= int(years[1]) <= _LAST_YEAR if years else bool(_NUMERIC_DATE.fullmatch(number))


def corpus_transactions(corpus: Corpus) -> Transactions:
    """The items of every sentence, worked out once a word type."""
    words, language = corpus.vocabulary, get_language(corpus.lang)
    token_type, used = pd.factorize(corpus.token_type)
    columns = (column[used].tolist() for column in (words.form, words.lemma, words.pos, words.feats))
    listed = [
        word_items(form, lemma, TAGS[pos], feats, language) for form, lemma, pos, feats in zip(*columns, strict=True)
    ]
    by_type = encode_transactions(listed)
    bounds = np.searchsorted(corpus.token_sentence, np.arange(len(corpus.sentence_start) + 1))
    types = csr_array((np.ones(len(token_type), bool), token_type, bounds), shape=(len(bounds) - 1, len(used)))
    return Transactions(types @ by_type.holds, by_type.items)


def sentence_items(corpus: Corpus) -> list[tuple[str, ...]]:
    """Each sentence's lemmas and tags, sorted: the transactions that `RuleClassifier` mines.

    Lemmas are in lower case, proper nouns apart. A number in figures is `num`, and punctuation is left out.
    """
    holds, items = corpus_transactions(corpus)
    holds.sort_indices()
    flat, bounds = items[holds.indices].tolist(), holds.indptr.tolist()
    return [tuple(flat[start:end]) for start, end in pairwise(bounds)]


def format_rule(items: Iterable[str], label: object, support: float, confidence: float) -> str:
    """A rule as the paper prints it, lemmas first: `SPE ← europea JQ N4 N5 (0.8, 100.0)`."""
    body = " ".join(sorted(items, key=RULE_TAGS.__contains__))
    return f"{label} ← {body} ({100 * support:.1f}, {100 * confidence:.1f})"
