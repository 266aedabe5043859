"""From files to a corpus."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import pandas as pd

from lsp_core.errors import InputError
from lsp_core.progress import progress
from lsp_core.storage import PathLike
from lsp_core.text.annotation import annotate_as
from lsp_core.text.cleaning import SOFT_HYPHEN
from lsp_core.text.conllu import parse_conllu
from lsp_core.text.corpus import Corpus, load_corpus
from lsp_core.text.detection import choose_language
from lsp_core.text.files import KINDS, REPORT_MARK, InputFile, Paths, describe_file, find_files
from lsp_core.text.formats.plain import ReadingWarning, Unreadable, decode, opening
from lsp_core.text.hyphenation import mend_broken_words
from lsp_core.text.joining import join_corpora
from lsp_core.text.languages import get_language

__all__ = [
    "InputFile", "ReadingWarning", "find_files", "read_corpus", "read_files", "read_sentences", "read_texts",
    "report_unreadable", "settle_language",
]  # fmt: skip

Content = TypeVar("Content")
Document = tuple[str, str]

_TAGGED = ("conllu", "corpus")
_SAMPLE_FILES, _SAMPLE_PAGES, _SAMPLE_CHARACTERS = 12, 6, 2**20


def read_corpus(
    paths: Paths, lang: str | None = None, *, skip_unreadable: bool = False, column: str | None = None
) -> Corpus:
    """Read documents, and cut them into sentences and tagged tokens.

    Parameters
    ----------
    paths
        A file, a folder (with its subfolders) or a list of them. Reads .txt, .md, .pdf, .docx and .html; .csv, .tsv
        and .xlsx with one document a row; .conllu, which keeps its own tags; and a file written by `Corpus.save`.
    lang
        "ar", "en", "es" or "fr". Detected if not given.
    skip_unreadable
        Go on without the files that are scanned, encrypted or damaged, and name them in a warning. By default they
        raise an `InputError`.
    column
        The column that holds the text in tables, where it is not called "text".
    """
    files = find_files(paths, column)
    return read_files(files, lang, skip_unreadable=skip_unreadable, column=column, check_language=True)


def read_sentences(
    path: PathLike, *, column: str | None = None, label: str | None = None, lang: str | None = None
) -> pd.DataFrame:
    """Read labelled sentences from a .csv, .tsv or .xlsx table, as the columns text, label and document.

    `column` and `label` name the columns of text and labels, where they are not called "text" and "label". Where the
    table has no "document" column, each sentence is a document of its own. `lang` helps to read an old Windows file.
    """
    from lsp_core.text.formats.text_tables import read_sentence_table

    file = describe_file(path)
    with opening(file.path):
        if file.kind != "table":
            raise Unreadable("labelled sentences come in a .csv, .tsv or .xlsx table, with the columns text and label")
        return read_sentence_table(file.path, lang, column, label)


def read_files(
    files: Sequence[InputFile],
    lang: str | None,
    *,
    skip_unreadable: bool = False,
    column: str | None = None,
    unreadable: list[str] | None = None,
    check_language: bool = False,
) -> Corpus:
    """The corpus of `files`, which may be one shard of many, so `lang` is taken as settled unless `check_language`.

    Given a list as `unreadable`, failures are added to it, for `report_unreadable` later.
    """
    failures: list[str] = []
    if lang is None and any(file.kind in _TAGGED for file in files):
        lang = settle_language(files, column=column)

    def read(file: InputFile) -> Corpus | list[Document]:
        return _tagged(file, str(lang)) if file.kind in _TAGGED else _documents(file, lang, column)

    contents = list(_each(progress(files, "Reading", unit="file"), read, failures))
    _hand_over(failures, unreadable, skip_unreadable, len(files))
    texts = [text for content in contents if isinstance(content, list) for _, text in content]
    if lang is None or (check_language and texts):
        lang = choose_language(texts, lang)
    corpora: list[Corpus] = []
    waiting: list[Document] = []  # plain documents are tagged together, which is far quicker than one by one
    for content in contents:
        if isinstance(content, Corpus):
            corpora += [_annotated(waiting, lang), content] if waiting else [content]
            waiting = []
        else:
            waiting += content
    if waiting or not corpora:
        corpora.append(_annotated(waiting, lang))
    return replace(join_corpora(corpora), sources=tuple(str(file.path) for file in files))


def read_texts(
    files: Sequence[InputFile],
    lang: str | None = None,
    *,
    skip_unreadable: bool = False,
    column: str | None = None,
    unreadable: list[str] | None = None,
) -> list[Document]:
    """The name and text of each document in `files`, with no tagging. The options are those of `read_files`."""
    failures: list[str] = []
    shown = progress(files, "Reading", unit="file")
    contents = list(_each(shown, lambda file: _documents(file, lang, column), failures))
    _hand_over(failures, unreadable, skip_unreadable, len(files))
    return [document for content in contents for document in content]


def settle_language(files: Sequence[InputFile], lang: str | None = None, *, column: str | None = None) -> str:
    """The language of a sample of the files: detected or, if `lang` is given, checked."""
    tagged = all(file.kind in _TAGGED for file in files)
    if tagged and lang is not None:
        return get_language(lang).code  # any language will do
    if files and files[0].kind == "corpus" and lang is None:
        return load_corpus(files[0].path).lang
    step = max(len(files) // _SAMPLE_FILES, 1)
    spread = [file for first in range(step) for file in files[first::step]]
    readable = _each(spread, lambda file: _documents(file, lang, column, _SAMPLE_PAGES), [])
    sample = [text[:_SAMPLE_CHARACTERS] for content in islice(readable, _SAMPLE_FILES) for _, text in content]
    # With nothing to go on, a full reading either finds text or names each cause.
    sample = sample or [text for _, text in read_texts(files, lang, skip_unreadable=True, column=column)]
    try:
        return choose_language(sample, lang)
    except InputError as error:
        if tagged:
            raise InputError(
                "Cannot tell the language of the CoNLL-U files; give its code, as in lang='de'."
            ) from error
        raise


def report_unreadable(failures: Sequence[str], skip_unreadable: bool, total: int) -> None:
    """Raise, or under `skip_unreadable` warn, with each failure among `total` files. If all failed, always raise."""
    if not failures:
        return
    listed = " ".join(failures)
    if len(failures) >= total:
        raise InputError(listed)
    if not skip_unreadable:
        raise InputError(f"{listed} To go on with the rest, use skip_unreadable=True (--skip-unreadable in a command).")
    warnings.warn(f"{listed} Skipped {len(failures):,} of {total:,} files.", ReadingWarning, stacklevel=2)


def _hand_over(failures: list[str], unreadable: list[str] | None, skip_unreadable: bool, total: int) -> None:
    if unreadable is None:
        report_unreadable(failures, skip_unreadable, total)
    else:
        unreadable += failures


def _each(files: Iterable[InputFile], read: Callable[[InputFile], Content], failures: list[str]) -> Iterator[Content]:
    for file in files:
        try:
            with opening(file.path):
                content = read(file)
        except InputError as error:
            failures.append(str(error))
        else:
            yield content


def _annotated(documents: list[Document], lang: str) -> Corpus:
    return annotate_as([text for _, text in documents], lang, [name for name, _ in documents])


def _tagged(file: InputFile, lang: str) -> Corpus:
    if file.kind == "conllu":
        return parse_conllu([(file.name, decode(file.path.read_bytes(), lang))], lang)
    corpus = load_corpus(file.path)
    if corpus.lang != lang:
        raise Unreadable(f"it is a corpus saved with lang={corpus.lang!r}, not {lang!r}; give its own language")
    return corpus


def _documents(file: InputFile, lang: str | None, column: str | None, pages: int | None = None) -> list[Document]:
    if file.kind == "table":
        from lsp_core.text.formats.text_tables import read_text_table

        return read_text_table(file.path, file.name, lang, column)
    if file.kind == "corpus":
        corpus = load_corpus(file.path)
        return list(zip(corpus.names, corpus.texts, strict=True))
    return [(file.name, _text(file, lang, pages))]


def _text(file: InputFile, lang: str | None, pages: int | None) -> str:
    """Each format's library is imported only when a file needs it."""
    if file.kind == "pdf":
        from lsp_core.text.formats.pdf import pdf_text

        return _mended(pdf_text(file.path, pages), lang)
    if file.kind == "word":
        from lsp_core.text.formats.word import word_text

        return word_text(file.path)
    if not file.kind:
        raise Unreadable(f"it is not of a kind that lsp-core reads; save it as one of {', '.join(KINDS)}")
    data = file.path.read_bytes()
    if file.kind == "text":
        return decode(data, lang)
    if file.kind == "conllu":
        return _conllu_text(decode(data, lang))
    if REPORT_MARK in data[:4096] and file.kind == "html":
        raise Unreadable("it is a report written by lsp-core; give the documents that it was made from")
    from lsp_core.text.formats.markup import html_text, markdown_text

    return (html_text if file.kind == "html" else markdown_text)(decode(data, lang))


def _mended(text: str, lang: str | None) -> str:
    """Typeset text with its hyphenated words whole again."""
    with suppress(InputError):  # a language that we lack is reported later, for the whole corpus
        lang = lang or choose_language([text])
    mended = mend_broken_words(text, get_language(lang or "und")).replace(SOFT_HYPHEN, "")
    return re.sub(r"(?<=[-‐])\n(?!\n)", " ", mended)


def _conllu_text(source: str) -> str:
    sentences = re.findall(r"^# text ?= ?(.*)", source, re.MULTILINE) or [
        " ".join(re.findall(r"^\d+\t([^\t]*)", block, re.MULTILINE)) for block in source.split("\n\n")
    ]
    return "\n\n".join(sentences)
