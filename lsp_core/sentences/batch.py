"""Sentences in files: labelled by folder for training, or scored a shard at a time and written as they come."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import pandas as pd

from lsp_core.arrays import Strings
from lsp_core.errors import InputError
from lsp_core.sentences.register import specialization
from lsp_core.storage import PathLike, atomic_write
from lsp_core.text.corpus import Corpus
from lsp_core.text.files import Paths
from lsp_core.text.formats.spreadsheets import write_csv, write_xlsx
from lsp_core.text.joining import join_corpora
from lsp_core.text.reading import read_corpus

if TYPE_CHECKING:
    from lsp_core.sentences.base import SentenceClassifier

LABELS = {"specialized": "SPE", "general": "GEN"}
SUFFIXES = (".csv", ".tsv", ".xlsx", ".txt")


def read_both_registers(specialized: Paths, general: Paths, lang: str | None, **options: Any) -> tuple[Corpus, Strings]:
    """One corpus of both sets of files, and each sentence's label. The options are those of `read_corpus`."""
    first = read_corpus(specialized, lang, **options)
    second = read_corpus(general, first.lang, **options)
    if shared := {Path(path).resolve() for path in first.sources} & {Path(path).resolve() for path in second.sources}:
        raise InputError(f"{min(shared)} is among both the specialized and the general texts; keep the two apart.")
    sizes = [len(first.sentence_start), len(second.sentence_start)]
    if 0 in sizes:
        raise InputError(f"The {list(LABELS)[sizes.index(0)]} texts hold no sentence; give files that have some text.")
    corpus = replace(join_corpora([first, second]), sources=(*first.sources, *second.sources))
    return corpus, np.repeat(np.array(list(LABELS.values()), dtype=object), sizes)


def is_specialized(corpus: Corpus) -> pd.Series:
    """Which sentences are more likely specialized than not."""
    return specialization(corpus) >= 0.5


def kept_label(keep: str | None, model: "SentenceClassifier | None") -> str | None:
    """The label that `keep` stands for: "specialized", "general", or one of the model's own."""
    labels = list(LABELS.values()) if model is None else [str(label) for label in model.classes_]
    names = {name: label for name, label in LABELS.items() if label in labels} | {label: label for label in labels}
    if keep is not None and keep not in names:
        raise InputError(f"--keep {keep} is not known; choose one of: {', '.join(LABELS if model is None else names)}.")
    return None if keep is None else names[keep]


def score_sentences(model: "SentenceClassifier | None", label: str | None, corpus: Corpus) -> pd.DataFrame:
    """One row a sentence (with `label`, only those that get it): its document, text, predicted label and score."""
    texts = [" ".join(text.split()) for text in corpus.sentences["text"]]
    table = pd.DataFrame({"document": np.array(corpus.names, dtype=object)[corpus.sentence_document], "text": texts})
    if model is None:
        score = specialization(corpus).to_numpy()
        table = table.assign(predicted=np.where(score >= 0.5, *LABELS.values()), specialization=score.round(4))
    else:
        decided = model.classify(corpus)
        table = table.assign(predicted=decided["label"].astype("str"), score=decided["score"].round(4))
    return table if label is None else table[table["predicted"] == label]


def check_sentences_output(path: PathLike) -> str:
    """The suffix of `path`, which must be one that `write_sentences` writes."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"Cannot tell what to write to {path}; end its name with one of: {', '.join(SUFFIXES)}.")
    return suffix


def write_sentences(tables: Iterable[pd.DataFrame], path: PathLike) -> int:
    """Write the tables of `score_sentences` as one, or as .txt their sentences alone. Returns the number of rows."""
    suffix, rows = check_sentences_output(path), 0
    with atomic_write(path) as file:
        for number, table in enumerate([pd.concat(tables)] if suffix == ".xlsx" else tables):
            _write(file, table, suffix, is_first=number == 0)
            rows += len(table)
    return rows


def _write(file: BinaryIO, table: pd.DataFrame, suffix: str, *, is_first: bool) -> None:
    if suffix == ".txt":
        file.write("".join(f"{text}\n" for text in table["text"]).encode(errors="replace"))
    elif suffix == ".xlsx":
        write_xlsx(file, table, "Sentences")
    else:
        write_csv(file, table, "\t" if suffix == ".tsv" else ",", header=is_first)
