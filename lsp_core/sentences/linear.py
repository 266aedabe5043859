"""The most accurate of the three classifiers: a linear model over character and word n-grams."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import softmax

from lsp_core.arrays import Floats, Ints
from lsp_core.errors import InputError, check_whole_number
from lsp_core.sentences import ngrams
from lsp_core.sentences.base import SentenceClassifier, State
from lsp_core.sentences.features import LONGEST_RUNS, Described, Features, Tokens, tokenize
from lsp_core.sentences.inputs import Sentences, as_texts, encode_labels
from lsp_core.sentences.weights import Weights, learn, lengths
from lsp_core.text.corpus import Corpus
from lsp_core.text.detection import choose_language
from lsp_core.text.frequencies import frequency_bands
from lsp_core.text.languages import LANGUAGES

_BATCH_CHARACTERS = 1_000_000


class LinearClassifier(SentenceClassifier):
    """A fast, accurate classifier with calibrated probabilities, which can show the words behind each decision.

    It weighs the pieces of words, pairs of words, and short runs of function words, endings, capitals and word
    rarity. A support vector machine and naive Bayes are blended and calibrated on held-out blocks of neighbouring
    sentences, so give each document's sentences together. The `score` of `classify` is the label's probability.

    Parameters
    ----------
    lang
        The code of the language whose word frequencies tell rare words from common ones: any that wordfreq has.
        Arabic, English, French and Spanish are detected; other languages then do without frequencies.
    balance
        Take the labels as equally likely, however many sentences each has. If false, the probabilities suit new
        text with the same mix of labels as the training sentences.
    """

    def __init__(self, lang: str | None = None, balance: bool = True) -> None:
        self.lang = lang
        self.balance = balance

    def fit(self, X: Sentences, y: ArrayLike) -> Self:
        """Learn the weights, and calibrate them."""
        texts = as_texts(X)
        classes, codes = encode_labels(y, len(texts))
        lang = _frequency_language(
            texts, self.lang or (X.lang if isinstance(X, Corpus) and X.lang in LANGUAGES else None)
        )
        features, described = Features.learn(tokenize(texts, lang))
        model = learn(described, codes, features.sizes)
        if not self.balance:
            model = model._replace(bias=model.bias + np.log(np.bincount(codes) / len(codes)))
        self.classes_, self.lang_, self._features, self._model = classes, lang, features, model
        return self

    def predict_proba(self, X: Sentences) -> Floats:
        """One row a sentence, with the probability of each label of `classes_`."""
        return softmax(self._scores(X), axis=1)

    def decision_function(self, X: Sentences) -> Floats:
        """Each label's log probability, up to a constant; of two labels, the log odds of the second."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def word_weights(self, X: Sentences) -> pd.DataFrame:
        """One row a word or sign, in order: `sentence` (from 0), `word`, the sentence's `label`, and `weight`.

        The weight is what the word adds to the log odds of that label against the runner-up, alone and through the
        runs that it is part of. A sentence's weights and a constant of the model add up to those log odds.
        """
        tables, done = [], 0
        for tokens, described in self._described(X):
            first, second = np.argsort(-self._model.scores(described), axis=1, kind="stable")[:, :2].T
            sentence = ngrams.sentence_of(tokens.symbols)[tokens.is_word]
            weights = self._features.shares(tokens) @ (described.stands_for @ self._model.weights)
            word = np.arange(len(sentence))
            lead = weights[word, first[sentence]] - weights[word, second[sentence]]
            columns = {
                "sentence": sentence.astype(np.int64) + done,
                "word": pd.array(tokens.types, dtype="str").take(tokens.symbols[tokens.is_word]),
                "label": self.classes_[first[sentence]],
                "weight": lead / lengths(described, self._model.scales)[sentence],
            }
            tables.append(pd.DataFrame(columns))
            done += len(first)
        return pd.concat(tables, ignore_index=True)

    def explain(self, X: Sentences, top: int = 5) -> pd.DataFrame:
        """The table of `classify`, with lists of the `top` words that weigh most `for` the label and `against` it."""
        check_whole_number("top", top, 1)
        table = self.classify(X)
        weights = self.word_weights(table["text"]).groupby(["sentence", "word"], as_index=False)["weight"].sum()
        for name, pull in {"for": weights["weight"], "against": -weights["weight"]}.items():
            chosen = weights.loc[pull[pull > 0].sort_values(ascending=False, kind="stable").index]
            chosen = chosen.groupby("sentence").head(top)
            lists: list[list[str]] = [[] for _ in range(len(table))]
            for sentence, word in zip(chosen["sentence"].tolist(), chosen["word"].tolist(), strict=True):
                lists[sentence].append(word)
            table[name] = pd.Series(lists, table.index, dtype=object)
        return table

    def _described(self, X: Sentences) -> Iterator[tuple[Tokens, Described]]:
        self._check_fitted()
        for batch in ngrams.batches(as_texts(X), _BATCH_CHARACTERS):
            tokens = tokenize(batch, self.lang_)
            yield tokens, self._features.describe(tokens)

    def _scores(self, X: Sentences) -> Floats:
        return np.concatenate([self._model.scores(described) for _, described in self._described(X)])

    def _decide(self, X: Sentences) -> tuple[Ints, Floats]:
        probabilities = self.predict_proba(X)
        return probabilities.argmax(axis=1), probabilities.max(axis=1)

    def _summary(self) -> tuple[str, pd.DataFrame]:
        features = self._features
        single = features.runs[0].last_symbols()[features.runs[0].lengths() == 1]
        words = features.vocabularies[0][single]
        weights = self._model.weights[len(features.pieces) :][: len(words)]
        best = [[word for word in words[np.argsort(-column, kind="stable")] if word.isalpha()] for column in weights.T]
        table = pd.DataFrame({"label": self.classes_, "most telling words": [" · ".join(own[:8]) for own in best]})
        return f"{np.count_nonzero(self._model.scales):,} features.", table

    def _state(self) -> State:
        features = self._features
        runs = {name: found.keys for name, found in zip(LONGEST_RUNS, features.runs, strict=True)}
        values = {"lang": self.lang_, "vocabularies": [vocabulary.tolist() for vocabulary in features.vocabularies]}
        return values, {"pieces": features.pieces.keys, **runs, **self._model._asdict()}

    def _restore(self, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
        vocabularies = [pd.Index(vocabulary, dtype=object) for vocabulary in values["vocabularies"]]
        runs = [ngrams.Ngrams(arrays[name]) for name in LONGEST_RUNS]
        self._features = Features(ngrams.Ngrams(arrays["pieces"]), vocabularies, runs)
        self.lang_, self._model = values["lang"], Weights(*(arrays[name] for name in Weights._fields))


def _frequency_language(texts: Sequence[str], lang: str | None) -> str | None:
    if lang is None:
        try:
            return choose_language(texts)
        except InputError:  # none of the four, and this classifier needs no tagger
            return None
    if lang in LANGUAGES:
        return choose_language(texts, lang)
    if not isinstance(lang, str) or not frequency_bands(lang):
        raise InputError(f"There are no word frequencies for lang={lang!r}; give a code such as 'es', or leave it out.")
    return lang
