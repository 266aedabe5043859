"""A table of terms as a file for a spreadsheet, a program or a translation tool."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import orjson
import pandas as pd

from lsp_core.errors import InputError
from lsp_core.storage import PathLike, atomic_write, check_output
from lsp_core.terms.decision_file import ACCEPTED, REJECTED, VERSION_MARK
from lsp_core.terms.tbx import write_tbx
from lsp_core.text.corpus import Corpus
from lsp_core.text.detection import language_of_terms
from lsp_core.text.formats.spreadsheets import write_csv, write_xlsx

SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".tbx")
# What a person reads comes before the measures.
_FIRST_COLUMNS = ("term", "translation", "status", "definition", "note", "acronym", "example")


def write_terms(
    terms: pd.DataFrame,
    path: PathLike,
    *,
    corpus: Corpus | None = None,
    decisions: PathLike | None = None,
    accepted_only: bool = False,
    lang: str | None = None,
    target_lang: str | None = None,
) -> None:
    """Write terms to a .csv, .tsv, .xlsx, .json or .tbx (TBX-Basic) file, chosen by its suffix.

    Tables and JSON hold every column, and a rejected term has the `status` "rejected". TBX leaves rejected terms out.
    An earlier file is replaced only once the new one is complete.

    Parameters
    ----------
    terms
        A table from `extract_terms`, which may have been sorted or filtered.
    path
        The file to write. It may not be one that the terms were read from.
    corpus
        The corpus of the terms. It adds a context sentence, acronym and longer terms, as `describe_terms` does.
    decisions
        A file written by `review`, to apply first, as `apply_decisions` does.
    accepted_only
        Write only the terms that the review accepted.
    lang, target_lang
        For TBX, the language codes of the terms and of their translations, where the table does not carry them.
        That of the terms is otherwise detected, or written as "und" (undetermined) if it is not clear.
    """
    if not isinstance(terms, pd.DataFrame) or "term" not in terms:
        raise InputError("Give write_terms the table that extract_terms returns, with its column term, then a path.")
    suffix = check_terms_output(path)
    check_output(path, [*terms.attrs.get("sources", ()), *getattr(corpus, "sources", ()), *filter(None, [decisions])])
    if decisions is not None:
        from lsp_core.terms.decisions import apply_decisions

        terms = apply_decisions(terms, decisions)
    if accepted_only and "status" not in terms:
        raise InputError(
            "accepted_only=True needs a review: add decisions='decisions.csv', the file that review wrote."
        )
    if "status" in terms and (accepted_only or suffix == ".tbx"):
        terms = terms[terms["status"] == ACCEPTED] if accepted_only else terms[terms["status"] != REJECTED]
    if terms.empty and (accepted_only or suffix == ".tbx"):
        wanted = "accepted terms" if accepted_only else "terms, and TBX needs at least one"
        raise InputError(f"There are no {wanted}, so {path} was not written.")
    if corpus is None and suffix == ".tbx" and "example" not in terms:
        corpus = getattr(terms.attrs.get("sources"), "corpus", None)
    if corpus is not None:
        from lsp_core.terms.contexts import describe_terms

        terms = describe_terms(terms, corpus)
    with atomic_write(path) as file:
        if suffix == ".tbx":
            source = lang or terms.attrs.get("lang") or getattr(corpus, "lang", None)
            source = source or language_of_terms([str(term) for term in terms["term"]])  # pandas' merge drops `attrs`
            write_tbx(file, terms, _language_tag(source), _language_tag(target_lang or terms.attrs.get("target_lang")))
        else:
            _write_table(file, terms, suffix)


def check_terms_output(path: PathLike) -> str:
    """The suffix of `path`, which must be one that `write_terms` writes. A file of decisions is refused."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"Cannot tell what to write to {path}; end its name with one of: {', '.join(SUFFIXES)}.")
    if suffix == ".csv" and (target := Path(path).expanduser()).is_file():
        with suppress(OSError), target.open("rb") as file:
            if VERSION_MARK.encode() in file.readline(4096):
                raise InputError(f"{path} holds your review decisions; choose another output path.")
    return suffix


def _write_table(file: BinaryIO, terms: pd.DataFrame, suffix: str) -> None:
    first = [name for name in _FIRST_COLUMNS if name in terms]
    table = terms[first + [name for name in terms if name not in first]]
    if suffix == ".json":
        _write_json(file, table)
    elif suffix == ".xlsx":
        write_xlsx(file, table, "Terms")
    else:
        write_csv(file, table, "\t" if suffix == ".tsv" else ",")


def _write_json(file: BinaryIO, table: pd.DataFrame) -> None:
    """A list of records, one a line. A missing value is null."""
    names = [str(name) for name in table.columns]
    rows = zip(*(column.tolist() for _, column in table.items()), strict=True)
    spell = partial(orjson.dumps, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY)
    file.write(b"[\n")
    for number, row in enumerate(rows):
        file.write(b",\n" * bool(number) + spell(dict(zip(names, row, strict=True))))
    file.write(b"\n]\n")


def _plain(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else None if value is pd.NA else str(value)


def _language_tag(code: str | None) -> str:
    if code and not (isinstance(code, str) and re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]+)*", code)):
        raise InputError(f"{code!r} is not a language code; give one such as 'es' or 'pt-BR'.")
    return code or "und"  # the standard's code for "undetermined"
