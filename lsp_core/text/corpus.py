"""A tagged corpus, held as integer columns over a vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lsp_core.arrays import Ints, Strings, in_row_order
from lsp_core.errors import InputError
from lsp_core.storage import PathLike, check_stored_output, load_arrays, save_arrays

TAGS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
TAG = {name: code for code, name in enumerate(TAGS)}

FORMAT_VERSION = 1
_SENTENCE_COLUMNS = ("sentence_document", "sentence_start", "sentence_end")
_TOKEN_COLUMNS = ("token_sentence", "token_start", "token_end", "token_type")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One row a word type: a distinct form, lemma, tag (an index into `TAGS`) and features ("" for none)."""

    form: Strings
    lemma: Strings
    pos: Ints
    feats: Strings

    def __len__(self) -> int:
        return len(self.form)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents with their sentences and tagged tokens, in reading order.

    `documents`, `sentences` and `tokens` show it as tables. `start` and `end` are offsets into a document's text;
    `form` is the token as clean text. `token_type` is each token's row in `vocabulary`.
    """

    lang: str
    names: Sequence[str]
    texts: Sequence[str]
    vocabulary: Vocabulary
    sentence_document: Ints
    sentence_start: Ints
    sentence_end: Ints
    token_sentence: Ints
    token_start: Ints
    token_end: Ints
    token_type: Ints
    sources: Sequence[str] = ()  # the files read, which no output may replace

    @cached_property
    def documents(self) -> pd.DataFrame:
        """One row a document: name, text."""
        return pd.DataFrame({"name": list(self.names), "text": list(self.texts)}, dtype="str")

    @cached_property
    def sentences(self) -> pd.DataFrame:
        """One row a sentence: document, start, end, text."""
        places = {"document": self.sentence_document, "start": self.sentence_start, "end": self.sentence_end}
        spans = zip(*(column.tolist() for column in places.values()), strict=True)
        texts = [self.texts[document][start:end] for document, start, end in spans]
        return pd.DataFrame(places, dtype="int64").assign(text=pd.array(texts, dtype="str"))

    @cached_property
    def tokens(self) -> pd.DataFrame:
        """One row a token: document, sentence, start, end, form, lemma, pos, feats."""
        words = self.vocabulary
        places = {
            "document": self.sentence_document[self.token_sentence],
            "sentence": self.token_sentence,
            "start": self.token_start,
            "end": self.token_end,
        }
        labels = {"form": words.form, "lemma": words.lemma, "pos": np.array(TAGS)[words.pos], "feats": words.feats}
        gathered = {name: pd.array(column, dtype="str").take(self.token_type) for name, column in labels.items()}
        return pd.DataFrame(places, dtype="int64").assign(**gathered)

    def select(self, mask: ArrayLike) -> "Corpus":
        """The sentences where `mask` is true. Documents keep their numbers and text; sentences count from 0 again.

        A Series whose index is the sentences' numbers goes by that index, so it may be sorted. Any other goes by place.
        """
        kept = in_row_order(mask)
        count = len(self.sentence_document)
        if kept.shape != (count,) or (kept.dtype != bool and count):
            raise InputError(
                f"The mask has {kept.size:,} values of type {kept.dtype}; give one True or False for each of the "
                f"{count:,} sentences, such as specialization(corpus) > 0.5."
            )
        kept = kept.astype(bool)
        kept_tokens = kept[self.token_sentence]
        columns = {name: getattr(self, name)[kept] for name in _SENTENCE_COLUMNS}
        columns |= {name: getattr(self, name)[kept_tokens] for name in _TOKEN_COLUMNS}
        columns["token_sentence"] = (np.cumsum(kept, dtype=np.int32) - 1)[columns["token_sentence"]]
        return replace(self, **columns)

    def save(self, path: PathLike) -> None:
        """Write the corpus, texts included, to one file that `load_corpus` opens."""
        check_stored_output(path, self.sources)
        words = self.vocabulary
        header = {"lang": self.lang, "names": list(self.names), "texts": list(self.texts)}
        header |= {"form": list(words.form), "lemma": list(words.lemma), "feats": list(words.feats)}
        columns = {name: getattr(self, name) for name in _SENTENCE_COLUMNS + _TOKEN_COLUMNS}
        save_arrays(path, "corpus", FORMAT_VERSION, header, {"pos": words.pos, **columns})

    def __repr__(self) -> str:
        sizes = {"document": len(self.names), "sentence": len(self.sentence_start), "token": len(self.token_type)}
        counted = ", ".join(f"{size:,} {unit}{'s' * (size != 1)}" for unit, size in sizes.items())
        return f"Corpus ({self.lang}): {counted}"

    def _repr_html_(self) -> str:
        shown = range(min(5, len(self.names)))
        sentences = np.bincount(self.sentence_document, minlength=len(self.names))
        rows = "".join(
            f'<tr><td dir="auto">{escape(self.names[row])}</td><td>{sentences[row]:,}</td>'
            f'<td dir="auto" style="text-align:start">{escape(self.texts[row][:80])}…</td></tr>'
            for row in shown
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(repr(self))}</b></p><table class="dataframe">'
            f"<thead><tr><th>document</th><th>sentences</th><th>opening</th></tr></thead><tbody>{rows}</tbody>"
            "</table></div>"
        )


def load_corpus(path: PathLike) -> Corpus:
    """Open a corpus written by `Corpus.save`."""
    header, columns = load_arrays(path, "corpus", FORMAT_VERSION)
    try:
        form, lemma, feats = (np.array(header[name], dtype=object) for name in ("form", "lemma", "feats"))
        vocabulary = Vocabulary(form, lemma, columns["pos"], feats)
        stored: list[Any] = [columns[name] for name in _SENTENCE_COLUMNS + _TOKEN_COLUMNS]
        return Corpus(header["lang"], header["names"], header["texts"], vocabulary, *stored)
    except KeyError as error:
        raise InputError(f"{path} is damaged: it lacks {error}. Read the original files again.") from error
