"""Precision, recall and F over repeated random splits, as in the tables of da Cunha et al. (2011)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone

from lsp_core.arrays import Bools, Ints
from lsp_core.errors import InputError, check_choice, check_whole_number
from lsp_core.progress import progress
from lsp_core.sentences.base import SentenceClassifier
from lsp_core.sentences.inputs import Sentences, as_texts, balanced, check_share, encode, encode_labels
from lsp_core.text.corpus import Corpus

Split = tuple[Ints, Ints]

_DRAWS = 200
_BY_SENTENCE = 'or pass split="sentence", which puts a document on both sides and so may flatter the score'


def evaluate_sentences(
    classifier: Any,
    texts: Sentences,
    labels: ArrayLike,
    documents: ArrayLike | None = None,
    *,
    split: str = "document",
    splits: int = 30,
    test_size: float = 0.1,
    seed: int = 0,
) -> pd.DataFrame:
    """Train and test copies of a classifier on repeated random splits, with the labels equally common on each side.

    Parameters
    ----------
    classifier
        Any scikit-learn classifier or pipeline that takes strings. It is left as it is.
    texts, labels, documents
        Each sentence, its label, and the name or number of its document. A `Corpus` knows its own documents.
    split
        "document" keeps each document on one side. "sentence" is the paper's way, and usually scores higher.
    splits, test_size, seed
        How many splits, the share held out in each, and the seed that draws them.

    Returns
    -------
    pandas.DataFrame
        One row a label, then their plain "mean". `precision`, `recall`, `f` and `coverage` (the share that got a
        decision) are means over the splits; `precision_sd`, `recall_sd` and `f_sd` are standard deviations.
        An undecided sentence counts against recall, not precision.
    """
    if not isinstance(texts, Corpus):
        texts = as_texts(texts)
    elif documents is None:
        documents = texts.sentence_document
    classes, codes = encode_labels(labels, len(as_texts(texts)))
    drawn = draw_splits(classes[codes], documents, split=split, splits=splits, test_size=test_size, seed=seed)
    return summarize(score_splits(classifier, texts, classes[codes], drawn))


def draw_splits(
    labels: np.ndarray | pd.Series,
    documents: ArrayLike | None = None,
    *,
    split: str = "document",
    splits: int = 30,
    test_size: float = 0.1,
    seed: int = 0,
) -> list[Split]:
    """The training rows and test rows of each split of `evaluate_sentences`. More splits begin with the same ones."""
    check_choice("split", split, ("document", "sentence"))
    check_whole_number("splits", splits, 1, 10_000)
    check_whole_number("seed", seed, 0)
    check_share("test_size", test_size)
    if not test_size:
        raise InputError("test_size=0 leaves nothing to test on; give a share such as 0.1.")
    classes, codes = encode_labels(labels, len(labels))
    units: Ints
    if split == "sentence":
        units, way_out = np.arange(len(codes)), "add sentences"
    elif documents is None:
        raise InputError(f"Give the document of each sentence as documents=..., {_BY_SENTENCE}.")
    else:
        units, way_out = encode("documents", documents, len(codes))[1], f"add documents, {_BY_SENTENCE}"

    holds = np.zeros((units.max() + 1, len(classes)), bool)  # unit x label
    holds[units, codes] = True
    spread = holds.sum(axis=0)
    if spread.min() < 2:
        raise InputError(f"The label {classes.tolist()[spread.argmin()]!r} has only one {split}; {way_out}.")
    if len(holds) * test_size < 1 - 1e-9:
        raise InputError(
            f"{len(holds)} {split}s are too few to hold out test_size={test_size:g}; raise test_size, {way_out}."
        )

    drawn = []
    for number in range(splits):
        random = np.random.default_rng([seed, number])
        tested = _hold_out(holds, test_size, random)
        if tested is None:
            raise InputError(f"No split leaves every label on both sides; {way_out}.")
        train, test = (balanced(codes, np.flatnonzero(side[units]), random) for side in (~tested, tested))
        drawn.append((train, test))
    return drawn


def _hold_out(holds: Bools, share: float, random: np.random.Generator) -> Bools | None:
    """Which units to test on. Each is drawn among those that have the same rarest label."""
    rarest = np.where(holds, holds.sum(axis=0), np.inf).argmin(axis=1)
    groups = [np.flatnonzero(rarest == code) for code in np.unique(rarest)]
    for _ in range(_DRAWS):
        tested = np.zeros(len(holds), bool)
        for group in groups:
            size = min(max(round(share * len(group)), 1), len(group) - 1) if len(group) > 1 else random.integers(2)
            tested[random.permutation(group)[:size]] = True
        if holds[tested].any(axis=0).all() and holds[~tested].any(axis=0).all():
            return tested
    return None


def score_splits(classifier: Any, texts: Sentences, labels: ArrayLike, splits: Iterable[Split]) -> pd.DataFrame:
    """One row for each split and label: split, label, precision, recall, f, coverage."""
    if isinstance(classifier, type) or not hasattr(classifier, "get_params"):
        raise InputError(f"{classifier!r:.60} is not a classifier; give one such as LinearClassifier().")
    sentences = classifier._prepare(texts) if isinstance(classifier, SentenceClassifier) else as_texts(texts)
    classes, codes = encode_labels(labels, len(as_texts(sentences)))
    tables = []
    for number, (train, test) in enumerate(progress(splits, "Evaluating", unit="split")):
        train, test = np.sort(train), np.sort(test)
        model = clone(classifier).fit(_take(sentences, train), classes[codes[train]])
        tables.append(score_labels(classes[codes[test]], model.predict(_take(sentences, test))).assign(split=number))
    return pd.concat(tables, ignore_index=True)[["split", "label", "precision", "recall", "f", "coverage"]]


def _take(sentences: list[str] | Corpus, rows: Ints) -> list[str] | Corpus:
    if isinstance(sentences, Corpus):
        return sentences.select(np.isin(np.arange(len(sentences.sentence_start)), rows))
    return [sentences[row] for row in rows.tolist()]


def score_labels(labels: np.ndarray, predicted: ArrayLike) -> pd.DataFrame:
    """One row a true label: label, precision, recall, f, coverage. Any other prediction counts as undecided."""
    classes, codes = encode_labels(labels, len(labels))
    found = pd.Index(classes, dtype=object).get_indexer(pd.Index(np.asarray(predicted), dtype=object))
    rows = (codes, found[found >= 0], codes[found == codes], codes[found >= 0])
    true, given, right, decided = (np.bincount(row, minlength=len(classes)) for row in rows)
    scores = {"precision": right / np.maximum(given, 1), "recall": right / true, "f": 2 * right / (given + true)}
    return pd.DataFrame({"label": classes, **scores, "coverage": decided / true})


def summarize(scores: pd.DataFrame) -> pd.DataFrame:
    """The table of `evaluate_sentences`, from that of `score_splits`."""
    measures = ["precision", "recall", "f", "coverage"]
    groups = {label: group[measures] for label, group in scores.groupby("label")}
    parts = [*groups.values(), scores.groupby("split")[measures].mean()]
    index = pd.Index([*groups, "mean"], name="label")
    means = pd.DataFrame([part.mean() for part in parts], index)
    return means.join(pd.DataFrame([part[measures[:3]].std().fillna(0.0) for part in parts], index).add_suffix("_sd"))
