"""What the three classifiers share."""

from abc import ABC, abstractmethod
from html import escape
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from lsp_core.arrays import Floats, Ints
from lsp_core.errors import InputError
from lsp_core.sentences.inputs import Sentences, as_list, as_texts
from lsp_core.text.corpus import Corpus

UNDECIDED = "undecided"

State = tuple[dict[str, Any], dict[str, np.ndarray]]


class UntrainedError(InputError, NotFittedError):
    """A classifier was used before `fit`."""


class SentenceClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A scikit-learn classifier of sentences: strings in a list, Series or array, or the sentences of a `Corpus`."""

    classes_: np.ndarray

    @abstractmethod
    def fit(self, X: Sentences, y: ArrayLike) -> Self:
        """Learn from sentences `X` and their labels `y`."""

    @abstractmethod
    def _decide(self, X: Sentences) -> tuple[Ints, Floats]:
        """Each sentence's index in `classes_` (-1 for undecided), and its score."""

    @abstractmethod
    def _summary(self) -> tuple[str, pd.DataFrame]:
        """A caption and a small table of what was learned."""

    @abstractmethod
    def _state(self) -> State:
        """What was learned, apart from `classes_`: JSON values and numeric arrays."""

    @abstractmethod
    def _restore(self, values: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
        """The reverse of `_state`."""

    def predict(self, X: Sentences) -> np.ndarray:
        """Each sentence's label."""
        return self._labels(self._decide(X)[0])

    def classify(self, X: Sentences) -> pd.DataFrame:
        """One row a sentence: `text`, `label`, and a `score` from 0 to 1 for how clear that label is."""
        texts = as_texts(X)
        codes, scores = self._decide(X if isinstance(X, Corpus) else texts)
        columns = {"text": pd.array(texts, dtype="str"), "label": self._labels(codes), "score": scores}
        return pd.DataFrame(columns, index=index_of(X))

    def score(self, X: Sentences, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of sentences that get their label. An undecided sentence is a miss."""
        right = [found == label for found, label in zip(self.predict(X), as_list("labels", y), strict=True)]
        return float(np.average(right, weights=None if sample_weight is None else np.asarray(sample_weight)))

    def _prepare(self, X: Sentences) -> list[str] | Corpus:
        """The sentences in the form that `fit` and `predict` take fastest, for work on many subsets of them."""
        return as_texts(X)

    def _labels(self, codes: Ints) -> np.ndarray:
        if (codes >= 0).all():
            return self.classes_[codes]
        return np.append(self.classes_.astype(object), np.array(UNDECIDED, object))[codes]

    def _check_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            raise UntrainedError(f"This {type(self).__name__} is not trained; call fit(sentences, labels) first.")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    # scikit-learn's own display shows only the settings, and its markup changes from run to run.
    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    def _repr_html_(self) -> str:
        caption, table = "not trained yet.", ""
        if hasattr(self, "classes_"):
            caption, learned = self._summary()
            table = learned.to_html(index=False, border=0, justify="left")
            table = table.replace("<td>", '<td dir="auto" style="text-align:start">')
        heading = f"<p><b>{escape(repr(self))}</b>: {escape(caption)}</p>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{table}</div>'


def index_of(X: Sentences) -> pd.Index | None:
    """The index of a Series or table of sentences, so that results line up with it."""
    return X.index if isinstance(X, pd.Series | pd.DataFrame) else None


def show_spaces(ngram: str) -> str:
    """An n-gram with its spaces made visible."""
    return ngram.replace(" ", "␣")
