"""Which rows of a term table a list of terms holds."""

import os
from collections.abc import Iterable

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools
from lsp_core.errors import InputError
from lsp_core.storage import PathLike
from lsp_core.terms.keys import term_keys
from lsp_core.text.formats.spreadsheets import LIST_SEPARATOR
from lsp_core.text.languages import get_language
from lsp_core.text.languages.base import without_accents

Reference = Iterable[str] | PathLike


def reference_terms(reference: Reference, lang: str) -> list[str]:
    """The distinct terms of a list, of a table's `term` column, or of the termbase at a path."""
    if isinstance(reference, str | os.PathLike):
        from lsp_core.terms.termbases import read_termbase

        return read_termbase(reference, lang=lang)
    listed = reference.get("term") if isinstance(reference, pd.DataFrame) else reference
    terms = list(listed) if isinstance(listed, Iterable) else [listed]
    if not all(isinstance(term, str) for term in terms):
        raise InputError("A reference list holds strings; give a list of terms, or the path of a termbase.")
    return list(dict.fromkeys(filter(None, map(str.strip, terms))))


def is_listed_term(table: pd.DataFrame, reference: Reference, lang: str, keys: str) -> Bools:
    """Whether each row shares a key of this kind with a term of the reference."""
    return holds_any(row_keys(table, lang, keys), reference_terms(reference, lang), lang, keys)


def row_keys(table: pd.DataFrame, lang: str, keys: str) -> pd.Series:
    """By row number, what each row is matched on: its key and its spellings, which a tagger cannot get wrong."""
    has_keys = table.attrs.get("keys") == keys and "key" in table and table["key"].notna().all()
    own = table["key"].tolist() if has_keys else _keys(table["term"].tolist(), lang, keys)
    listed = [[key, *map(_spelling, variants)] for key, variants in zip(own, row_spellings(table), strict=True)]
    return pd.Series(listed, dtype=object).explode()


def row_spellings(table: pd.DataFrame) -> list[list[str]]:
    """Each row's variants, also in a table that was read back from a file. A row with none has its term alone."""
    cells = table["variants"] if "variants" in table else [None] * len(table)
    return [_variants(term, cell) for term, cell in zip(table["term"].tolist(), cells, strict=True)]


def _variants(term: str, cell: object) -> list[str]:
    if isinstance(cell, str):
        parts = cell.split(LIST_SEPARATOR)
        return parts if term in parts else [term]
    return list(cell) if isinstance(cell, Iterable) else [term]


def holds_any(keys_by_row: pd.Series, terms: list[str], lang: str, keys: str) -> Bools:
    """Whether each row of `row_keys` matches one of the terms."""
    wanted = {*_keys(terms, lang, keys), *map(_spelling, terms)} - {""}
    found = keys_by_row.isin(wanted).to_numpy()
    # Some thesauri are written in capitals, which drop their accents.
    in_capitals = [term for term in terms if term.isupper() and term.isascii()]
    if len(in_capitals) > len(terms) / 2:
        bare = {without_accents(key) for key in wanted}
        found = found | np.array([without_accents(key) in bare for key in keys_by_row], bool)
    return np.bincount(keys_by_row.index.to_numpy(np.int64), found) > 0


def _keys(terms: list[str], lang: str, keys: str) -> list[str]:
    return term_keys(terms, lang, keys) if get_language(lang).has_models else [term.casefold() for term in terms]


def _spelling(term: str) -> str:
    # The mark keeps spellings apart from keys, which drop words.
    return "=" + " ".join(term.casefold().replace("’", "'").split())
