"""The part-of-speech tagger: a small neural network over a window of words, run on whole arrays.

Its first layer looks at each word alone, so it is computed once a word type. Every weight and activation is a multiple
of a power of two, which makes float32 sums exact: a tag never depends on the machine or on what is tagged with it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, pairwise, repeat
from math import ceil
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools, Floats, Ints
from lsp_core.storage import MODELS, load_arrays
from lsp_core.text.corpus import TAGS
from lsp_core.text.languages import Language
from lsp_core.text.segmentation import ADDRESS, LETTERED_MARKER
from lsp_core.threads import map_on_threads, thread_count

FORMAT_VERSION = 1
REACH = 2  # words on each side that the first layer sees; the second sees one more
STEPS = {"embeddings": 32, "word_vectors": 8, "activations": 32, "weights": 128}  # to the unit
TYPES_AT_ONCE = 2**13
TOKENS_AT_ONCE = 2**19
ROWS_IN_CACHE = 2**11
FORBIDDEN = -10_000
LONGEST_TAIL, SHORTEST_TAIL = 20, 3

# What a token is made of limits its tags, so that no symbol or number is ever a noun.
_KINDS = {
    "word": set(TAGS) - {"PUNCT"},
    "code": {"NOUN", "PROPN", "ADJ"},
    "number": {"NUM", "X"},
    "address": {"PROPN"},  # as in the treebanks; candidates leave out whatever holds @ or ://
    "label": {"X"},  # a list letter, a file or a domain
    "symbol": {"PUNCT", "SYM"},
    "&": {"CCONJ"},
    "'": {"PUNCT", "PART"},
}
_FORBIDDEN_TAGS = np.array([[tag not in tags for tag in TAGS] for tags in _KINDS.values()])
_IS_VERB = np.isin(TAGS, ["VERB", "AUX"])
_KIND_ROWS = {kind: row for row, kind in enumerate(_KINDS)}
_NOT_A_WORD = re.compile(f"{ADDRESS} | {LETTERED_MARKER}", re.VERBOSE)
_LETTERED_COMPOUND = re.compile(r"[A-Z]+-[a-z]|.*[a-z][A-Z]")  # B-type, IkappaB-alpha
_REPEATS = re.compile(r"(.)\1+")

Clitics = Sequence[Sequence[str]]  # each a form and its tag


class Labels(NamedTuple):
    """What the tagger says of each written word: rows of `TAGS` and of the tagger's `feats`, `before` and `after`."""

    tag: Ints
    feats: Ints
    before: Ints
    after: Ints


def kind_of(form: str) -> str:
    """Which of `_KINDS` a token is."""
    if form.isalpha():
        return "word"
    if not any(map(str.isalnum, form)) or form[0] in ":;°":
        return form if form in _KINDS else "symbol"
    if _NOT_A_WORD.fullmatch(form):
        return "address" if "@" in form or "://" in form else "label"
    if not any(map(str.isalpha, form)):
        return "number"
    if _LETTERED_COMPOUND.match(form):
        return "code"
    is_code = any(map(str.isdigit, form)) and (form[0].isalpha() or re.search(r"-[^\W\d]|[A-Z]", form))
    return "code" if is_code else "word"


def _shape(form: str) -> str:
    if form.isalpha() and form.islower():
        return "x"
    if form.isalpha() and form.istitle():
        return "Xx" if len(form) > 1 else "X"
    return _shortened("".join(map(_letter_class, form[:24])))


@cache
def _letter_class(letter: str) -> str:
    return "X" if letter.isupper() else "x" if letter.isalpha() else "0" if letter.isdigit() else letter


@lru_cache(maxsize=2**12)
def _shortened(classes: str) -> str:
    return _REPEATS.sub(r"\1\1", classes)[:8]


def _known_tail(word: str, rows: dict[str, int]) -> str:
    """The last part of a compound, or else the longest end of an unknown word that is a known one."""
    last_part = word.rpartition("-")[2]
    if last_part in rows:
        return last_part
    for start in range(max(len(last_part) - LONGEST_TAIL, 1), len(last_part) - SHORTEST_TAIL + 1):
        if last_part[start:] in rows:
            return last_part[start:]
    return ""


def describe(forms: Sequence[str], language: Language) -> tuple[dict[str, list[str]], Ints]:
    """Each form's features, a column for each, and the row of the lexicon that speaks for it."""
    rows = language.lexicon.rows
    words = [language.fold(form) for form in forms]
    tails = [word if word in rows else _known_tail(word, rows) for word in words]
    features = {
        "word": words,
        "shape": [_shape(form) for form in forms],
        "unknown start": [
            "" if word == tail else word[: len(word) - len(tail)][-2:] if tail else "?"
            for word, tail in zip(words, tails, strict=True)
        ],
    }
    features |= {f"first {size}": [word[:size] for word in words] for size in (1, 2, 3)}
    features |= {f"last {size}": [word[-size:] for word in words] for size in (1, 2, 3, 4)}
    return features, np.fromiter(map(rows.__getitem__, tails), np.int32, len(tails))


def number_features(values: dict[str, list[str]]) -> dict[str, dict[str, int]]:
    """A row of the embeddings for each value of each feature, from 1."""
    numbers = count(1)
    return {name: dict(zip(listed, numbers, strict=False)) for name, listed in values.items()}


def feature_rows(features: dict[str, list[str]], known: dict[str, dict[str, int]]) -> Ints:
    """Features × forms: each feature's row among the embeddings, or 0 for one not seen in training."""
    return np.array([list(map(known[name].get, column, repeat(0))) for name, column in features.items()], np.int32)


def with_padding(token_sentence: Ints) -> Ints:
    """Each token's place in a stream that has `REACH` empty places between sentences, and one more at its ends."""
    return np.arange(len(token_sentence)) + REACH * np.cumsum(np.diff(token_sentence, prepend=-1) != 0) + 1


def _block_size(tokens: int) -> int:
    """Equal blocks, as many for each thread."""
    threads = thread_count() if tokens > TOKENS_AT_ONCE // 16 else 1
    return ceil(tokens / (ceil(tokens / (TOKENS_AT_ONCE * threads)) * threads))


def _positive(values: np.ndarray) -> np.ndarray:
    # Against an array of zeros, NumPy is several times faster than against the number.
    return np.maximum(values, np.zeros_like(values), out=values)


def _rounded(activations: Floats) -> Floats:
    # Adding a large number drops the low bits of a float, in place and faster than `round`.
    large = np.float32(1.5 * 2**23 / STEPS["activations"])
    activations += large
    activations -= large
    return activations


@dataclass(frozen=True, eq=False, repr=False)
class Tagger:
    """A trained tagger. `before` and `after` list the runs of clitics that a word can have, the empty one first."""

    language: Language
    features: dict[str, dict[str, int]]
    feats: list[str]
    before: list[Clitics]
    after: list[Clitics]
    embeddings: Ints  # a row for each feature
    word_vectors: Ints  # a row for each word of the lexicon
    layers: dict[str, Floats]

    def tag(self, forms: Sequence[str], token_type: Ints, token_sentence: Ints) -> Labels:
        """The labels of tokens, given as rows of `forms`."""
        places = with_padding(token_sentence)
        stream = np.full(places.max(initial=0) + REACH + 2, len(forms), np.int32)  # the last type is the padding
        stream[places] = token_type
        vectors, forbidden = self._encode(forms)
        labels = np.zeros((len(Labels._fields), len(stream)), np.int16)
        margin, size = REACH + 1, _block_size(len(stream))

        def label_from(start: int) -> None:
            block = stream[start - margin : start + size + margin]
            labels[:, start : start + len(block) - 2 * margin] = self._label_block(block, vectors, forbidden)

        map_on_threads(label_from, range(margin, len(stream) - margin, size))
        return Labels(*labels[:, places])

    def _encode(self, forms: Sequence[str]) -> tuple[Floats, Bools]:
        """For each form, and for the padding: its vector, and which labels it cannot have."""
        width = self.embeddings.shape[1]
        vectors = np.zeros((len(forms) + 1, width + self.word_vectors.shape[1]), np.float32)
        forbidden = np.zeros((len(forms) + 1, self.layers["output"].shape[1]), bool)
        for start in range(0, len(forms), TYPES_AT_ONCE):
            some = forms[start : start + TYPES_AT_ONCE]
            here = slice(start, start + len(some))
            features, lexicon_rows = describe(some, self.language)
            summed = self.embeddings.take(feature_rows(features, self.features), axis=0).sum(axis=0, dtype=np.int16)
            vectors[here, :width] = summed / np.float32(STEPS["embeddings"])
            vectors[here, width:] = self.word_vectors[lexicon_rows] / np.float32(STEPS["word_vectors"])
            forbidden[here] = self._forbidden(some, features["word"])
        return vectors, forbidden

    def _forbidden(self, forms: Sequence[str], words: list[str]) -> Bools:
        tags = _FORBIDDEN_TAGS[[_KIND_ROWS[kind_of(form)] for form in forms]]
        starts = _lacking(words, slice(4), self.before, np.strings.startswith)
        doubtful = np.flatnonzero(~starts[:, 1:].all(axis=1))
        starts[doubtful, 1:] |= np.array([self.language.begins_whole(words[row]) for row in doubtful], bool)[:, None]
        ends = _lacking(words, slice(-5, None), self.after, np.strings.endswith)
        return np.hstack([tags, np.zeros((len(forms), len(self.feats)), bool), starts, ends])

    def _label_block(self, block: Ints, vectors: Floats, forbidden: Bools) -> Ints:
        """Labels for all but the first and last `REACH + 1` places of a stretch of the stream."""
        layers, margin = self.layers, REACH + 1
        local, types = pd.factorize(block)
        table = self._window_table(vectors[types])
        table[REACH, types == len(vectors) - 1] = FORBIDDEN  # silences the padding, which sees two sentences
        penalties = np.float32(FORBIDDEN) * forbidden[types] + layers["output_bias"]
        context, (left, right) = (layers[name] / STEPS["activations"] for name in ("context", "neighbours"))
        heads = list(pairwise(np.cumsum([len(TAGS), len(self.feats), len(self.before), len(self.after)])))
        may_be_cut = np.array([~forbidden[types, low + 1 : high].all(axis=1) for low, high in heads[1:]])
        labels = np.zeros((len(Labels._fields), len(block) - 2 * margin), np.int16)
        for start in range(0, labels.shape[1], ROWS_IN_CACHE):
            near = local[start : start + ROWS_IN_CACHE + 2 * margin]
            size = len(near) - 2 * REACH
            summed = table[0].take(near[:size], axis=0)
            for offset in range(1, 2 * REACH + 1):
                summed += table[offset].take(near[offset : offset + size], axis=0)
            first = _positive(summed).astype(np.float32)
            second = first[1:-1] @ context
            second += first[:-2, : len(left)] @ left
            second += first[2:, : len(right)] @ right
            second += layers["context_bias"]
            scores = _rounded(_positive(second)) @ layers["output"]
            scores += penalties.take(near[margin:-margin], axis=0)
            found = labels[:, start : start + ROWS_IN_CACHE]
            found[0] = scores[:, : len(TAGS)].argmax(axis=1)
            # Only verbs have features, and most words cannot have a clitic.
            matters = [_IS_VERB[found[0]], *may_be_cut.take(near[margin:-margin], axis=1)]
            for label, rows, (low, high) in zip(found[1:], map(np.flatnonzero, matters), heads, strict=True):
                label[rows] = scores[rows, low:high].argmax(axis=1)
        return labels

    def _window_table(self, vectors: Floats) -> Ints:
        """Offsets × types × units: what each type adds to the first layer of a word at that distance, in steps."""
        weights = self.layers["window"] * STEPS["activations"]
        table = np.empty((len(weights), len(vectors), weights.shape[2]), np.int16)
        for start in range(0, len(vectors), ROWS_IN_CACHE):
            for offset, matrix in enumerate(weights):
                product = vectors[start : start + ROWS_IN_CACHE] @ matrix
                table[offset, start : start + ROWS_IN_CACHE] = np.rint(product, out=product)
        table[0] += (self.layers["window_bias"] * STEPS["activations"]).astype(np.int16)
        return table


def _lacking(words: list[str], edge: slice, choices: list[Clitics], has: Callable[[Any, str], Bools]) -> Bools:
    """Words × choices: whether the word's edge lacks the letters of those clitics."""
    if len(choices) == 1:
        return np.zeros((len(words), 1), bool)
    edges = np.array([word[edge] for word in words], str)
    return ~np.column_stack([has(edges, "".join(form for form, _ in clitics)) for clitics in choices])


@cache
def load_tagger(language: Language) -> Tagger:
    """The shipped tagger of a language."""
    return tagger_from(language, *load_arrays(MODELS / f"tagger-{language.code}.npz", "tagger", FORMAT_VERSION))


def tagger_from(language: Language, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> Tagger:
    """A tagger from what training gives and its file holds."""
    embeddings, word_vectors = arrays.pop("embeddings"), arrays.pop("word_vectors")
    layers = {name: weights / np.float32(STEPS["weights"]) for name, weights in arrays.items()}
    labels = header["feats"], header["before"], header["after"]
    return Tagger(language, number_features(header["features"]), *labels, embeddings, word_vectors, layers)
