"""The n-gram rank distance of da Cunha et al. (2011), section 3."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lsp_core.arrays import Floats, Ints
from lsp_core.errors import InputError, check_whole_number
from lsp_core.sentences import ngrams
from lsp_core.sentences.base import SentenceClassifier, State, index_of, show_spaces
from lsp_core.sentences.inputs import Sentences, as_texts, encode_labels
from lsp_core.text.corpus import Corpus

MAX_PROFILE_SIZE = 10**9
_BATCH_CHARACTERS = 200_000  # their n-grams stay in the processor's cache


class Profile(NamedTuple):
    """A label's commonest n-grams, with the count and the rank of each."""

    ngrams: ngrams.Ngrams
    counts: Ints
    ranks: Ints


def _profile(kept: ngrams.Ngrams, counts: Ints) -> Profile:
    ranks = np.empty(len(counts), np.int64)
    ranks[np.argsort(-counts, kind="stable")] = np.arange(len(counts))
    return Profile(kept, counts, ranks)


class NgramRankClassifier(SentenceClassifier):
    """Gives a sentence the label whose ranking of character n-grams is nearest to its own (da Cunha et al. 2011).

    Text is put in NFC and lower case, with single spaces. N-grams rank from 0: higher count first, then shorter,
    then by code points. A tie between labels goes to the first in sorted order. It works on any language.
    The `score` of `classify` is the winner's lead, as a share of the runner-up's distance.

    Parameters
    ----------
    max_n
        The longest n-gram, from 1 to 15 characters.
    profile_size
        How many n-grams each label keeps. It is also the penalty for an n-gram that a label lacks.
    """

    def __init__(self, max_n: int = 6, profile_size: int = 30_000) -> None:
        self.max_n = max_n
        self.profile_size = profile_size

    def fit(self, X: Sentences, y: ArrayLike) -> Self:
        """Rank the n-grams of each label's sentences."""
        check_whole_number("max_n", self.max_n, 1, ngrams.MAX_N)
        check_whole_number("profile_size", self.profile_size, 1, MAX_PROFILE_SIZE)
        texts = np.array([ngrams.normalize(text) for text in as_texts(X)], dtype=object)
        classes, codes = encode_labels(y, len(texts))
        by_label = (ngrams.characters(texts[codes == code].tolist()) for code in range(len(classes)))
        self.profiles_ = [_profile(*ngrams.commonest(symbols, self.max_n, self.profile_size)) for symbols in by_label]
        self.classes_, self.lang_ = classes, X.lang if isinstance(X, Corpus) else None
        return self

    def profile(self, label: object) -> pd.DataFrame:
        """A label's n-grams in order: `rank`, `ngram`, `count`."""
        self._check_fitted()
        labels = self.classes_.tolist()
        if label not in labels:
            raise InputError(f"label={label!r} is not known; choose one of: {', '.join(map(repr, labels))}.")
        kept, counts, ranks = self.profiles_[labels.index(label)]
        table = pd.DataFrame({"rank": ranks, "ngram": pd.array(kept.strings(), dtype="str"), "count": counts})
        return table.sort_values("rank", ignore_index=True)

    def ranks(self, sentence: str) -> pd.DataFrame:
        """One row for each n-gram of a sentence: its rank in the "sentence" and in each label (NaN if absent)."""
        self._check_fitted()
        symbols = ngrams.characters([ngrams.normalize(text) for text in as_texts([sentence])])
        own = _profile(*ngrams.commonest(symbols, self.max_n, len(symbols) * self.max_n))
        found = [np.append(profile.ranks, np.nan)[profile.ngrams.find(own.ngrams)] for profile in self.profiles_]
        table = pd.DataFrame(dict(enumerate([own.ranks, *found])), pd.Index(own.ngrams.strings(), "str", name="ngram"))
        return table.sort_values(0).set_axis(["sentence", *self.classes_.tolist()], axis="columns")

    def distances(self, X: Sentences) -> pd.DataFrame:
        """One row a sentence and one column a label: how far, in all, the sentence's n-grams are out of place."""
        self._check_fitted()
        texts = [ngrams.normalize(text) for text in as_texts(X)]
        distances = np.concatenate([self._distances(batch) for batch in ngrams.batches(texts, _BATCH_CHARACTERS)])
        return pd.DataFrame(distances, index=index_of(X), columns=self.classes_)

    def decision_function(self, X: Sentences) -> Floats:
        """How much nearer than average each label is, as a share; of two labels, only the second."""
        distances = self.distances(X).to_numpy()
        mean = distances.mean(axis=1, keepdims=True)
        nearer = (mean - distances) / np.maximum(mean, 1)
        return nearer[:, 1] if len(self.classes_) == 2 else nearer

    def _distances(self, texts: Sequence[str]) -> Ints:
        seen, matrix = ngrams.count(ngrams.characters(texts), self.max_n)
        rows = matrix.tocsr()
        sizes = np.diff(rows.indptr)
        # A row lists its n-grams shorter first and then by code points, so a stable sort by count ranks them.
        by_count = np.repeat(np.arange(len(texts)) << 32, sizes) - rows.data
        ranked = rows.indices[np.argsort(by_count, kind="stable")]
        own_rank = np.arange(len(ranked)) - np.repeat(rows.indptr[:-1], sizes)
        distances = np.zeros((len(texts), len(self.profiles_)), np.int64)
        for column, profile in enumerate(self.profiles_):
            rank = np.append(profile.ranks, -1)[profile.ngrams.find(seen)][ranked]
            gaps = np.where(rank < 0, self.profile_size, np.abs(rank - own_rank))
            distances[sizes > 0, column] = np.add.reduceat(gaps, rows.indptr[:-1][sizes > 0])
        return distances

    def _decide(self, X: Sentences) -> tuple[Ints, Floats]:
        distances = self.distances(X).to_numpy()
        nearest, second = np.sort(distances, axis=1)[:, :2].T
        return distances.argmin(axis=1), (second - nearest) / np.maximum(second, 1)

    def _summary(self) -> tuple[str, pd.DataFrame]:
        rows = []
        for label, profile in zip(self.classes_, self.profiles_, strict=True):
            # The very first n-grams are the same letters for every label; long ones say more.
            first = np.lexsort((profile.ranks, -profile.ngrams.lengths()))[:6]
            spelled = profile.ngrams.strings()
            rows.append((label, f"{len(spelled):,}", " · ".join(show_spaces(spelled[row]) for row in first)))
        return "one profile a label.", pd.DataFrame(rows, columns=["label", "n-grams", "commonest of the longest"])

    def _state(self) -> State:
        arrays = {f"keys_{code}": profile.ngrams.keys for code, profile in enumerate(self.profiles_)}
        arrays |= {f"counts_{code}": profile.counts for code, profile in enumerate(self.profiles_)}
        return {"lang": self.lang_} if self.lang_ else {}, arrays

    def _restore(self, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
        stored = ((arrays[f"keys_{code}"], arrays[f"counts_{code}"]) for code in range(len(self.classes_)))
        self.profiles_ = [_profile(ngrams.Ngrams(keys), counts) for keys, counts in stored]
        self.lang_ = values.get("lang")
