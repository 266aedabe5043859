"""The public data sets by name, and the functions that load them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from lsp_core.datasets import documents, sentences, sources, term_lists
from lsp_core.errors import InputError, check_choice
from lsp_core.storage import PathLike, atomic_write


@dataclass(frozen=True)
class _Entry:
    name: str
    kind: str
    lang: str
    about: str
    read: Callable[[], Any]
    sources: tuple[sources.Source, ...]


def _catalog() -> list[_Entry]:
    entries: list[_Entry] = []

    def add(name: str, kind: str, lang: str, about: str, read: Callable[[], Any], *origins: sources.Source) -> None:
        entries.append(_Entry(name, kind, lang, about, read, origins))

    economics = (sources.TRIMESTRE, sources.ECONOCRAWLER, sources.THESES, sources.PRESS)
    add("economics-es", "sentences", "es", "Abstracts and theses; the press", sentences.economics, *economics)
    add("trials-es", "sentences", "es", "Clinical trial notices; lay versions", sentences.trials, sources.CLARA_MED)
    add("reviews-en", "sentences", "en", "Medical abstracts; lay summaries", sentences.reviews, sources.COCHRANE)

    domains = {"corp": "corruption", "equi": "dressage", "wind": "wind energy", "htfl": "heart failure"}
    for lang in ("en", "fr"):
        for domain, subject in domains.items():
            name, texts, terms = f"acter-{lang}-{domain}", documents.acter, term_lists.acter
            add(name, "documents", lang, f"Annotated texts on {subject}", partial(texts, lang, domain), sources.ACTER)
            add(name, "terms", lang, "Their gold terms and names", partial(terms, lang, domain), sources.ACTER)
    add("acter-en-all", "documents", "en", "All English texts", partial(documents.acter, "en", "all"), sources.ACTER)
    add("genia", "documents", "en", "Abstracts on molecular biology", documents.genia, sources.GENIA)
    add("genia", "terms", "en", "Their gold terms: whole noun phrases", term_lists.genia, sources.GENIA)

    subjects = {"environment": "climate_environment", "energy": "renewable_energy", "water": "water_engineering"}
    for subject, file in subjects.items():
        definitions = partial(documents.definitions, file)
        add(f"{subject}-ar", "documents", "ar", f"Definitions of {subject} terms", definitions, sources.ARABTERM)
    add("news-ar", "documents", "ar", "Saudi newspaper articles", documents.news, sources.SAUDI_NEWS)
    add(
        "environment-news-ar",
        "documents",
        "ar",
        "Those on the environment",
        documents.environment_news,
        sources.SAUDI_NEWS,
    )
    for lang in ("ar", "en", "es", "fr"):
        add(f"unbis-{lang}", "terms", lang, "The UN thesaurus", partial(term_lists.unbis, lang), sources.UNBIS)
    add("gemet-en", "terms", "en", "An environmental thesaurus", term_lists.gemet, sources.GEMET)
    headwords, dictionary = term_lists.arabterm_headwords, term_lists.arabterm_dictionary
    add("arabterm-ar", "terms", "ar", "Terms of weather, energy and water", headwords, sources.ARABTERM)
    add("arabterm-ar-en", "dictionary", "ar", "Their English equivalents", dictionary, sources.ARABTERM)
    return entries


def _find(kind: str, name: str) -> _Entry:
    entries = {entry.name: entry for entry in _catalog() if entry.kind == kind}
    check_choice("name", name, entries)
    return entries[name]


def describe() -> pd.DataFrame:
    """The public data sets, with where each comes from and on what terms. Nothing is downloaded.

    Returns
    -------
    DataFrame
        One row for each source of a set: name, kind, lang, about, source, makers, terms. A set of kind
        ``"documents"`` is loaded by `load_documents`, and so on.
    """
    rows = [
        (entry.name, entry.kind, entry.lang, entry.about, source.address, source.makers, source.terms)
        for entry in _catalog()
        for source in entry.sources
    ]
    return pd.DataFrame(rows, columns=["name", "kind", "lang", "about", "source", "makers", "terms"])


def load_sentences(name: str, *, masked: bool = False) -> pd.DataFrame:
    """A public set of labelled sentences: ``"economics-es"``, ``"trials-es"`` or ``"reviews-en"``.

    Parameters
    ----------
    name
        The set.
    masked
        Write ``X`` for each name and ``0`` for each number, in the same rows. The two sides of ``"economics-es"``
        come from different countries and years, which names and numbers give away.

    Returns
    -------
    DataFrame
        One row a distinct sentence of 5 to 120 words: text, label (``"SPE"`` or ``"GEN"``), document. A text and its
        lay version count as one document.
    """
    entry = _find("sentences", name)
    table = sentences.usable_sentences(entry.read())
    return table.assign(text=sentences.mask_names_and_numbers(table["text"], entry.lang)) if masked else table


def load_documents(name: str) -> pd.DataFrame:
    """A public corpus such as ``"acter-en-wind"``, one row a document: name, text."""
    return pd.DataFrame(_find("documents", name).read(), columns=["name", "text"])


def load_terms(name: str) -> list[str]:
    """The distinct terms of a corpus's gold list, such as ``"genia"``, or of a thesaurus, such as ``"unbis-ar"``."""
    return [term for term in dict.fromkeys(_find("terms", name).read()) if term]


def load_dictionary(name: str) -> dict[str, list[str]]:
    """A bilingual dictionary, ``"arabterm-ar-en"``: each term's translations."""
    return _find("dictionary", name).read()


def write_documents(name: str, folder: PathLike) -> list[Path]:
    """Lay a public corpus out as one UTF-8 text file a document, for the command line, and return the paths.

    The folder is made if need be. A file there that has one of the names but other contents is never replaced.
    """
    root = Path(folder).expanduser()
    contents = {root / f"{document}.txt": text.encode() for document, text in _find("documents", name).read()}
    try:
        root.mkdir(parents=True, exist_ok=True)
        present = {path: path.read_bytes() for path in contents if path.exists()}
    except OSError as error:
        raise InputError(f"Cannot write into {folder}: {error.strerror or error}.") from error
    for path, content in present.items():
        if content != contents[path]:
            raise InputError(f"{path} already exists with other contents; choose an empty folder.")
    for path, content in contents.items():
        if path not in present:
            with atomic_write(path) as file:
                file.write(content)
    return list(contents)
