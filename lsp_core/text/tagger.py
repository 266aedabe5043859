"""The part-of-speech tagger: a small neural network over a window of words, run on whole arrays.

Its first layer looks at each word alone, so it is computed once a word type. Every weight and activation is a multiple
of a power of two, which makes float32 sums exact: a tag never depends on the machine or on what is tagged with it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, Ints
from lsp_core.storage import MODELS, load_arrays
from lsp_core.text.corpus import TAGS
from lsp_core.text.languages import Language
from lsp_core.text.segmentation import ADDRESS, LETTERED_MARKER

FORMAT_VERSION = 1
REACH = 2  # words on each side that the first layer sees; the second sees one more
STEPS = {"embeddings": 32, "word_vectors": 8, "activations": 32, "weights": 128}  # to the unit
TYPES_AT_ONCE = 2**13
TOKENS_AT_ONCE = 2**15
TOKENS_IN_CACHE = 2**10
FORBIDDEN = -1e4
LONGEST_TAIL, SHORTEST_TAIL = 20, 3

# What a token is made of limits its tags, so that no symbol, number or address is ever a noun.
_KINDS = {
    "word": set(TAGS) - {"PUNCT"},
    "number": {"NUM", "X"},
    "address": {"X"},
    "symbol": {"PUNCT", "SYM"},
    "&": {"CCONJ"},
    "'": {"PUNCT", "PART"},
}
_TAG_PENALTIES = np.array([[FORBIDDEN * (tag not in tags) for tag in TAGS] for tags in _KINDS.values()], np.float32)
_KIND_ROWS = {kind: row for row, kind in enumerate(_KINDS)}
_NOT_A_WORD = re.compile(f"{ADDRESS} | {LETTERED_MARKER}", re.VERBOSE)
_REPEATS = re.compile(r"(.)\1+")

Clitics = Sequence[Sequence[str]]  # each a form and its tag


class Labels(NamedTuple):
    """What the tagger says of each written word: rows of `TAGS` and of the tagger's `feats`, `before` and `after`."""

    tag: Ints
    feats: Ints
    before: Ints
    after: Ints


def kind_of(form: str) -> str:
    """Whether a token is a word, a number, an address or list letter, or a symbol."""
    if form.isalpha():
        return "word"
    if _NOT_A_WORD.fullmatch(form):
        return "address"
    if any(map(str.isalpha, form)) and form[0].isalnum() | form[-1].isalnum() and form[0] not in ":;":
        return "word"
    return "number" if any(map(str.isalnum, form)) and form[0] not in ":;" else form if form in _KINDS else "symbol"


def _shape(form: str) -> str:
    if form.isalpha() and form.islower():
        return "x"
    if form.isalpha() and form.istitle():
        return "Xx" if len(form) > 1 else "X"
    classes = ("X" if one.isupper() else "x" if one.isalpha() else "0" if one.isdigit() else one for one in form[:24])
    return _REPEATS.sub(r"\1\1", "".join(classes))[:8]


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


def _rounded(activations: Floats) -> Floats:
    # Adding a large number drops the low bits of a float, in place and faster than `round`.
    large = np.float32(1.5 * 2**23 / STEPS["activations"])
    activations += large
    activations -= large
    return activations


@dataclass(frozen=True, eq=False, repr=False)
class Tagger:
    """A trained tagger. `before` and `after` list the runs of clitics that it can find on a word, the empty one first."""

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
        vectors, penalties = self._encode(forms)
        labels = np.zeros((len(Labels._fields), len(stream)), np.int16)
        margin = REACH + 1
        for start in range(margin, len(stream) - margin, TOKENS_AT_ONCE):
            block = stream[start - margin : start + TOKENS_AT_ONCE + margin]
            labels[:, start : start + len(block) - 2 * margin] = self._label_block(block, vectors, penalties)
        return Labels(*labels[:, places])

    def _encode(self, forms: Sequence[str]) -> tuple[Floats, Ints]:
        """For each form, and for the padding: its vector, and which labels it cannot have."""
        width = self.embeddings.shape[1]
        vectors = np.zeros((len(forms) + 1, width + self.word_vectors.shape[1]), np.float32)
        forbidden = np.zeros((len(forms) + 1, self.layers["output"].shape[1]), np.int8)
        for start in range(0, len(forms), TYPES_AT_ONCE):
            some = forms[start : start + TYPES_AT_ONCE]
            here = slice(start, start + len(some))
            features, lexicon_rows = describe(some, self.language)
            summed = sum(self.embeddings[rows] for rows in feature_rows(features, self.features))
            vectors[here, :width] = summed / np.float32(STEPS["embeddings"])
            vectors[here, width:] = self.word_vectors[lexicon_rows] / np.float32(STEPS["word_vectors"])
            forbidden[here] = self._forbidden(some, features["word"])
        return vectors, forbidden

    def _forbidden(self, forms: Sequence[str], words: list[str]) -> Ints:
        tags = _TAG_PENALTIES[[_KIND_ROWS[kind_of(form)] for form in forms]] < 0
        starts = _lacking([word[:4] for word in words], self.before, str.startswith)
        ends = _lacking([word[-6:] for word in words], self.after, str.endswith)
        return np.hstack([tags, np.zeros((len(forms), len(self.feats)), bool), starts, ends])

    def _label_block(self, block: Ints, vectors: Floats, forbidden: Ints) -> Ints:
        """Labels for all but the first and last `REACH + 1` places of a stretch of the stream."""
        layers, margin = self.layers, REACH + 1
        local, types = pd.factorize(block)
        tables = _rounded(vectors[types] @ layers["window"])  # offsets × types × units
        tables[0] += layers["window_bias"]
        tables[REACH, types == len(vectors) - 1] = FORBIDDEN  # silences the padding, which sees two sentences
        heads = np.cumsum([len(TAGS), len(self.feats), len(self.before)])
        labels = []
        for start in range(0, len(block) - 2 * margin, TOKENS_IN_CACHE):
            near = local[start : start + TOKENS_IN_CACHE + 2 * margin]
            size = len(near) - 2 * REACH
            first = tables[0].take(near[:size], axis=0)
            for offset in range(1, 2 * REACH + 1):
                first += tables[offset].take(near[offset : offset + size], axis=0)
            np.maximum(first, 0, out=first)
            second = layers["context_bias"] + first[:-2] @ layers["context"][0]
            second += first[1:-1] @ layers["context"][1]
            second += first[2:] @ layers["context"][2]
            scores = _rounded(np.maximum(second, 0, out=second)) @ layers["output"] + layers["output_bias"]
            scores += np.float32(FORBIDDEN) * forbidden[types[near[margin:-margin]]]
            labels.append([head.argmax(axis=1) for head in np.split(scores, heads, axis=1)])
        return np.concatenate(labels, axis=1)


def _lacking(edges: list[str], choices: list[Clitics], has: Callable[[str, str], bool]) -> Ints:
    """Words × choices: whether the word's edge lacks the letters of those clitics."""
    if len(choices) == 1:
        return np.zeros((len(edges), 1), bool)
    letters = ["".join(form for form, _ in clitics) for clitics in choices]
    rows, distinct = pd.factorize(np.array(edges, object))
    return np.array([[edge == one or not has(edge, one) for one in letters] for edge in distinct], bool)[rows]


@cache
def load_tagger(language: Language) -> Tagger:
    """The shipped tagger of a language."""
    header, arrays = load_arrays(MODELS / f"tagger-{language.code}.npz", "tagger", FORMAT_VERSION)
    embeddings, word_vectors = arrays.pop("embeddings").astype(np.int16), arrays.pop("word_vectors")
    layers = {name: weights / np.float32(STEPS["weights"]) for name, weights in arrays.items()}
    labels = header["feats"], header["before"], header["after"]
    return Tagger(language, number_features(header["features"]), *labels, embeddings, word_vectors, layers)
