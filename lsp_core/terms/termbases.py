"""The terms of a user's own termbase: a list, a table, TBX or SKOS."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from lsp_core.errors import InputError
from lsp_core.storage import PathLike
from lsp_core.terms.decision_file import REJECTED
from lsp_core.terms.skos import RDF_SUFFIXES, skos_labels
from lsp_core.terms.tbx import tbx_terms
from lsp_core.terms.term_tables import table_terms
from lsp_core.text.files import describe_file
from lsp_core.text.formats.archives import xml_root
from lsp_core.text.formats.plain import Unreadable, decode, opening
from lsp_core.text.formats.tables import TABLE_SUFFIXES

MAX_TERMBASE_BYTES = 4 * 2**30  # for XML and RDF, which are streamed
_XML_SUFFIXES = (".tbx", ".xml", ".rdf", ".owl", ".skos")
_SUFFIXES = (".txt", *TABLE_SUFFIXES, ".json", *_XML_SUFFIXES, *RDF_SUFFIXES)
_NO_LANGUAGE = ("", "und")


def read_termbase(path: PathLike, lang: str | None = None) -> list[str]:
    """The distinct terms of a termbase, in the file's order.

    Parameters
    ----------
    path
        A list with one term a line (.txt); a table (.csv, .tsv, .xlsx) with a column called "term" or one column a
        language; a .json file from `write_terms`; TBX of version 2 or 3 (.tbx); or SKOS and SKOS-XL (.rdf, .ttl, .nt),
        whose preferred and alternative labels are read.
    lang
        The language to read, such as "ar"; "en" also takes "en-GB". By default, every language.
    """
    if lang is not None and not (isinstance(lang, str) and re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", lang)):
        raise InputError(f"lang={lang!r} is not a language code; give one such as 'en', or none for every language.")
    file, code = describe_file(path).path, _primary(lang) if lang else None
    streamed = file.suffix.lower() in (*_XML_SUFFIXES, *RDF_SUFFIXES)
    with opening(file, MAX_TERMBASE_BYTES if streamed else None):
        terms = _in_language(_tagged_terms(file, code), code)
    cleaned = (unicodedata.normalize("NFC", " ".join(term.split())) for term in terms)
    return list(dict.fromkeys(filter(None, cleaned)))


def _primary(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]


def _in_language(tagged: Iterable[tuple[str, str]], lang: str | None) -> list[str]:
    """The terms in `lang` or, where the file has none, those of no stated language."""
    if lang is None:
        return [term for _, term in tagged]
    codes: dict[str, str] = {}
    wanted: list[str] = []
    unstated: list[str] = []
    for tag, term in tagged:
        code = codes.get(tag) or codes.setdefault(tag, _primary(tag))
        if code == lang or code in _NO_LANGUAGE:
            (wanted if code == lang else unstated).append(term)
    if codes and not (wanted or unstated):
        raise Unreadable(f"it has no terms in {lang!r}; set lang to one of {', '.join(sorted(set(codes.values())))}")
    return wanted or unstated


def _tagged_terms(path: Path, lang: str | None) -> Iterator[tuple[str, str]]:
    """Pairs of a language tag ("" if the file gives none) and a term."""
    suffix = path.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        yield from table_terms(path, lang)
    elif suffix == ".txt":
        text = decode(path.read_bytes(), lang)
        if re.search(r"\S *\t+ *\S", text):  # Excel's "Unicode text", and the glossaries of translation tools
            yield from table_terms(path, lang)
        else:
            yield from (("", line) for line in text.splitlines())
    elif suffix == ".json":
        yield from (("", term) for term in _json_terms(decode(path.read_bytes(), lang)))
    elif suffix in RDF_SUFFIXES:
        yield from skos_labels(path, suffix)
    elif suffix in _XML_SUFFIXES:
        with path.open("rb") as file:
            root = xml_root(file)
            if root not in ("martif", "tbx", "TBX", "RDF"):
                raise Unreadable(f"it opens with <{root:.40}>, so it is neither TBX nor SKOS; export it as one of them")
            yield from skos_labels(path, ".rdf") if root == "RDF" else tbx_terms(file)
    else:
        raise Unreadable(f"a termbase is one of {', '.join(_SUFFIXES)}; export or unpack it as one")


def _json_terms(text: str) -> list[str]:
    try:
        records = json.loads(text)
        rows = [{"term": record} if isinstance(record, str) else record for record in records[:]]
        return [row["term"].strip() for row in rows if row.get("status") != REJECTED]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise Unreadable('it is not a JSON list of terms, or of records with a "term"; export it again') from error
