"""The peers of the sentence methods, with the settings that they are compared at."""

import re
import tempfile
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

FASTTEXT_SETTINGS = {"minn": 3, "maxn": 6, "wordNgrams": 2, "epoch": 15, "lr": 0.5, "dim": 20}


def scikit_learn() -> Pipeline:
    """Character 1- to 6-grams, tf-idf and a linear support vector machine."""
    return make_pipeline(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 6), sublinear_tf=True, min_df=2), LinearSVC(random_state=0)
    )


class FastText(ClassifierMixin, BaseEstimator):
    """fastText on shuffled, lower-case sentences with their punctuation set apart. One thread makes it repeatable."""

    def __init__(self, threads: int = 1) -> None:
        self.threads = threads

    def fit(self, X, y):
        import fasttext

        self.classes_, codes = np.unique(y, return_inverse=True)
        lines = [f"__label__{code} {_spaced(text)}\n" for text, code in zip(X, codes, strict=True)]
        np.random.default_rng(0).shuffle(lines)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "train.txt"
            path.write_text("".join(lines), encoding="utf-8")
            self.model_ = fasttext.train_supervised(str(path), **FASTTEXT_SETTINGS, thread=self.threads, verbose=0)
        return self

    def predict(self, X):
        labels, _ = self.model_.predict([_spaced(text) for text in X])
        return self.classes_[[int(best.removeprefix("__label__")) for best, *_ in labels]]


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"\w+|\S", text.lower()))
