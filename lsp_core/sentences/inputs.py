"""What the classifiers accept as sentences and labels, and the errors for everything else."""

from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from lsp_core.arrays import Ints
from lsp_core.errors import InputError
from lsp_core.text.annotation import annotate_sentences
from lsp_core.text.corpus import Corpus
from lsp_core.text.detection import choose_language

Sentences = Iterable[str] | Corpus


def as_list(name: str, values: Any) -> list[Any]:
    """The values of a list, Series, array or one-column table, in order."""
    if isinstance(values, pd.DataFrame | np.ndarray) and values.ndim == 2:
        if values.shape[1] != 1:
            raise InputError(f"The {name} are a table of {values.shape[1]} columns; give one column.")
        values = np.asarray(values)[:, 0]
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(f"The {name} are one {type(values).__name__}; give a list, with one entry a sentence.")
    return values.tolist() if isinstance(values, pd.Series) else list(values)


def as_texts(sentences: Sentences) -> list[str]:
    """One string a sentence."""
    texts = as_list("sentences", sentences.sentences["text"] if isinstance(sentences, Corpus) else sentences)
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"Sentence {row} is {text!r:.40}, not text; give a string for it or drop its row.")
    return texts


def as_corpus(sentences: Sentences, lang: str | None, *, check: bool = False) -> Corpus:
    """The sentences with their tags. With `check`, the language of strings is detected, or checked if given."""
    if isinstance(sentences, Corpus):
        if lang not in (None, sentences.lang):
            raise InputError(
                f"The corpus is in {sentences.lang!r} but the classifier is for {lang!r}; use one language."
            )
        return sentences
    texts = as_texts(sentences)
    return annotate_sentences(texts, choose_language(texts, lang) if check or lang is None else lang)


def encode(name: str, values: Any, count: int) -> tuple[np.ndarray, Ints]:
    """The distinct values in sorted order, and the index among them of each of the `count` sentences' value."""
    column = pd.Series(as_list(name, values))
    if len(column) != count:
        raise InputError(f"There are {count:,} sentences but {len(column):,} {name}; give one for each sentence.")
    if column.isna().any():
        raise InputError(f"The {name} have a gap at sentence {column.isna().argmax()}; fill it or drop that row.")
    try:
        codes, distinct = pd.factorize(column.to_numpy())
        distinct, order = np.unique(distinct, return_inverse=True)
    except TypeError as error:
        kinds = " and ".join(sorted({type(value).__name__ for value in column}))
        raise InputError(f"The {name} are of type {kinds}; make them all text or all numbers.") from error
    return distinct, order[codes]


def encode_labels(labels: Any, count: int) -> tuple[np.ndarray, Ints]:
    """`encode` for the labels that a classifier learns, of which there must be two or more."""
    classes, codes = encode("labels", labels, count)
    if len(classes) < 2:
        found = f"Every sentence has the label {classes.tolist()[0]!r}" if count else "There are no sentences"
        raise InputError(f"{found}; give sentences of two or more labels.")
    return classes, codes


def check_share(name: str, value: object) -> None:
    """Refuse a value that is not a share: at least 0 and below 1."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < 1:
        raise InputError(f"{name}={value!r} is out of range; give a share of at least 0 and below 1 (0.05 is 5%).")


def balanced(codes: Ints, rows: Ints, random: np.random.Generator) -> Ints:
    """A sample of `rows`, in order, in which every label is as common as the rarest."""
    groups = [rows[codes[rows] == code] for code in np.unique(codes[rows])]
    size = min(map(len, groups))
    return np.sort(np.concatenate([random.permutation(group)[:size] for group in groups]))
