"""How specialized a sentence is, with no training data from the user: a linear model over traits of its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools, Floats, Ints, Strings
from lsp_core.errors import InputError
from lsp_core.storage import MODELS, PathLike, load_arrays, save_arrays
from lsp_core.text.corpus import TAG, TAGS, Corpus
from lsp_core.text.frequencies import zipf
from lsp_core.text.languages import get_language

FORMAT_VERSION = 1
_KIND = "specialization model"

_CONTENT = ("NOUN", "ADJ", "VERB", "ADV")
_GRAMMATICAL = ("ADP", "ADV", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
_VERB_FORM = re.compile(r"Person=[12]|Tense=(?:Pres|Past|Imp|Fut)(?=.*Fin)|VerbForm=(?:Part|Inf|Ger)")
_LETTER = re.compile(r"[^\W\d_]")
_FEWEST_WORDS = 5  # in the sentences that the weights were fitted to
_LONGEST = 13  # longer words count as this long
_EVERYDAY_ZIPF = 4.5  # about thirty times in a million words
_SHAPE = re.compile(
    r"""(?P<quotation>["“”«»„‘’']+) | (?P<bracket>[()\[\]]) | (?P<comma>[,،]) | (?P<colon>:) | (?P<semicolon>[;؛])
    | (?P<exclamation>[!¡?¿؟]+) | (?P<percent>[%٪]) | (?P<currency>\w{0,2}[$€£]) | (?P<operator>[=<>≤≥±×+]+)
    | (?P<year>(?:19|20)\d\d) | (?P<precise>[-−]?(?:\d+[.,٫]\d\d|0[.,٫]\d{3,})) | (?P<number>-?\d[\d.,]*)
    | (?P<code>[^\W\d]\S*\d\S*) | (?P<acronym>[a-z]?[A-Z]{2,5}s?) | (?P<compound>\w+(?:[-/]\w+)+)""",
    re.VERBOSE,
)


@dataclass(frozen=True, eq=False)
class RegisterModel:
    """One language's weight for each trait, by name, and the log odds of a sentence that has none."""

    weights: pd.Series
    bias: float

    def probability(self, corpus: Corpus) -> Floats:
        """Each sentence's probability. A fragment shows little register, and loses 1 in log odds a missing word."""
        is_word = np.array([_LETTER.search(form) is not None for form in corpus.vocabulary.form], bool)
        words = np.bincount(corpus.token_sentence, is_word[corpus.token_type], len(corpus.sentence_start))
        log_odds = self.log_odds(corpus) - np.maximum(_FEWEST_WORDS - words, 0)
        return np.exp(-np.logaddexp(0, -log_odds)) * (words > 0)

    def log_odds(self, corpus: Corpus) -> Floats:
        """The log odds that each sentence is specialized."""
        evidence = np.zeros(len(corpus.token_type))
        for names, of_token in traits(corpus):
            evidence += self.weights.reindex(names, fill_value=0.0).to_numpy()[of_token]
        total = np.bincount(corpus.token_sentence, evidence, len(corpus.sentence_start))
        return self.bias + total * length_factor(corpus)

    def save(self, path: PathLike) -> None:
        header = {"traits": list(self.weights.index), "bias": self.bias}
        save_arrays(path, _KIND, FORMAT_VERSION, header, {"weights": self.weights.to_numpy()})

    @classmethod
    def load(cls, path: PathLike) -> "RegisterModel":
        header, arrays = load_arrays(path, _KIND, FORMAT_VERSION)
        return cls(pd.Series(arrays["weights"], pd.Index(header["traits"], dtype=object)), header["bias"])


def specialization(corpus: Corpus) -> pd.Series:
    """Each sentence's probability of being specialized, with no need for labelled examples.

    The model reads register, not topic: parts of speech, how rare and long the words are, their endings, function
    words and punctuation. It knows no noun, adjective or name. A score depends on its own sentence alone.
    Headings and other fragments of under five words score low.

    Parameters
    ----------
    corpus
        Text in Arabic, English, French or Spanish.

    Returns
    -------
    Series
        One value from 0 to 1 for each row of ``corpus.sentences``. ``corpus.select(specialization(corpus) > 0.5)``
        keeps the sentences that are more likely specialized than not.
    """
    if not isinstance(corpus, Corpus):
        raise InputError(f"specialization needs a Corpus, not a {type(corpus).__name__}; use read_corpus or annotate.")
    return pd.Series(_shipped_model(corpus.lang).probability(corpus), name="specialization")


def model_path(lang: str) -> Path:
    return MODELS / f"specialization-{lang}.npz"


@cache
def _shipped_model(lang: str) -> RegisterModel:
    if not model_path(lang).is_file():
        raise InputError(f"There is no specialization model for {lang!r}; train a LinearClassifier on your own texts.")
    return RegisterModel.load(model_path(lang))


def length_factor(corpus: Corpus) -> Floats:
    """What a sentence's evidence is multiplied by: a longer one says more, but less than in proportion."""
    return 1 / np.sqrt(np.bincount(corpus.token_sentence, minlength=len(corpus.sentence_start)).clip(1))


def traits(corpus: Corpus) -> Iterator[tuple[Strings, Ints]]:
    """For each family of traits, their names ("" for none) and each token's place among those names."""
    words = corpus.vocabulary
    used, of_token = _used_types(corpus)
    forms = words.form[used]
    columns = (forms, words.lemma[used], np.array(TAGS)[words.pos[used]], words.feats[used], zipf(forms, corpus.lang))
    dates = get_language(corpus.lang).date_words
    by_type = [_word_traits(dates, *word) for word in zip(*(column.tolist() for column in columns), strict=True)]
    for names in np.array(by_type, dtype=object).T:
        yield names, of_token

    tags = words.pos[corpus.token_type].astype(np.intp)
    step = np.isin(forms, ["(", "["]).astype(np.int8) - np.isin(forms, [")", "]"])
    asides = ["", *(f"aside:{tag}" if tag != "PUNCT" else "" for tag in TAGS)]
    yield np.array(asides, dtype=object), np.where(_in_brackets(step[of_token], corpus.token_sentence), tags + 1, 0)

    # A sentence's first word follows punctuation, so nothing reaches it from the sentence before.
    before = np.where(np.diff(corpus.token_sentence, prepend=-1), TAG["PUNCT"], np.roll(tags, 1))
    pairs = [f"tags:{first} {second}" if second != "PUNCT" else "" for first in TAGS for second in TAGS]
    yield np.array(pairs, dtype=object), before * len(TAGS) + tags


def _in_brackets(step: Ints, token_sentence: Ints) -> Bools:
    """Whether more brackets have opened (a step of 1) than closed (-1) so far in each token's own sentence."""
    depth = np.cumsum(step)
    return depth > (depth - step)[np.searchsorted(token_sentence, token_sentence)]


def _used_types(corpus: Corpus) -> tuple[Ints, Ints]:
    """The word types that occur, and each token's place among them: a selection keeps its whole vocabulary."""
    occurs = np.bincount(corpus.token_type, minlength=len(corpus.vocabulary)) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[corpus.token_type]


def _word_traits(
    dates: frozenset[str], form: str, lemma: str, tag: str, feats: str, commonness: float
) -> tuple[str, ...]:
    """A word's tag, rarity (alone and by tag), length, ending, identity, verb form and shape, or "" for each."""
    rarity = tag_rarity = length = ending = word = verb = shape = ""
    everyday = commonness >= _EVERYDAY_ZIPF
    if (tag in _CONTENT or tag == "PROPN") and form[:1].isalpha():
        rarity = f"zipf:{min(max(int(2 * commonness), 3), 11) / 2}"
    if tag in _CONTENT and form.isalpha():
        tag_rarity = f"zipf:{tag} {min(max(int(commonness), 2), 5)}"
        length = f"length:{min(len(form), _LONGEST)}"
        ending = f"ending:{tag} {form[-2 if tag == 'VERB' else -3 :].lower()}" if len(form) > 4 else ""
    if everyday and (tag in _GRAMMATICAL or tag == "VERB"):
        word = "word:" + (lemma if tag == "VERB" else form).lower().replace("’", "'")
    if tag in ("VERB", "AUX") and (found := _VERB_FORM.search(feats)):
        verb = f"verb:{found[0]}"
    if (found := _SHAPE.fullmatch(form)) and not (everyday and found.lastgroup == "acronym"):
        shape = f"shape:{found.lastgroup}"
    elif tag in ("NOUN", "PROPN") and lemma.lower() in dates:
        shape = "shape:date"
    elif tag == "PROPN" and form[1:] == form[1:].lower():
        shape = "shape:name"
    return f"tag:{tag}" if tag != "PUNCT" else "", rarity, tag_rarity, length, ending, word, verb, shape
