"""The public gold lists, thesauri and the bilingual dictionary."""

import json
import re
from collections.abc import Iterator
from xml.etree import ElementTree

import pandas as pd

from lsp_core.datasets.sources import ACTER, ARABTERM, GEMET, GENIA, UNBIS

# The climate dictionary is left out: its definitions are the corpus that these lists judge.
_ARABTERM_FILES = ("meteorology", "renewable_energy", "water_engineering")
_COORDINATION = re.compile(r"\((?:AND|OR|AND/OR|BUT|TO|AS|THAN|VERSUS|NOT|NEITHER) ")
_INNERMOST_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A Latin comma is no separator: the English cells use it to invert, as in "flood, sharp-crested".
_SEPARATOR = re.compile(r"[;؛،/]")


def acter(lang: str, domain: str, *, only_names: bool = False) -> list[str]:
    """The gold terms and named entities of one domain, in lower case."""
    lines = ACTER.file(f"{lang}/{domain}/*_terms_nes.tsv").read_text(encoding="utf-8").splitlines()
    return [line.partition("\t")[0] for line in lines if not only_names or line.endswith("\tNamed_Entity")]


def genia() -> list[str]:
    """The gold terms, less the formulas that stand for coordinated phrases."""
    lines = GENIA.file("*/concept.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not _COORDINATION.match(line)]


def unbis(lang: str) -> list[str]:
    """The UN thesaurus's labels, less their bracketed notes. Those in Latin script are in capitals, unaccented."""
    topics = json.loads(UNBIS.file("all_topics.json").read_bytes())["topics"]
    return [without_notes(topic["labels"].get(lang) or "") for topic in topics]


def gemet() -> list[str]:
    """GEMET's English preferred labels, less their bracketed notes."""
    labels = ElementTree.parse(GEMET.file("thesauri/gemet-en.rdf")).iterfind(".//{*}prefLabel")
    return [without_notes(label.text or "") for label in labels]


def arabterm_headwords() -> list[str]:
    """The Arabic terms of three Arabterm dictionaries."""
    return [term for arabic, _ in _arabterm_entries() for term in arabic]


def arabterm_dictionary() -> dict[str, list[str]]:
    """Each Arabic headword's English equivalents."""
    translations: dict[str, list[str]] = {}
    for arabic, english in _arabterm_entries():
        for term in arabic:
            translations.setdefault(term, []).extend(english)
    return {term: list(dict.fromkeys(english)) for term, english in translations.items() if english}


def _arabterm_entries() -> Iterator[tuple[list[str], list[str]]]:
    for name in _ARABTERM_FILES:
        entries = pd.read_csv(ARABTERM.file(f"data/{name}.csv"), dtype=str, keep_default_na=False)
        for arabic, english in zip(entries["arabic"], entries["english"], strict=True):
            yield terms_in_cell(arabic), [_uninverted(term) for term in terms_in_cell(english)]


def terms_in_cell(cell: str) -> list[str]:
    """The several terms that a dictionary cell may hold."""
    return [term for part in _SEPARATOR.split(without_notes(cell)) if (term := part.strip())]


def without_notes(label: str) -> str:
    """A label less whatever stands in brackets, or after a bracket that is never closed."""
    while (shorter := _INNERMOST_NOTE.sub(" ", label)) != label:
        label = shorter
    return " ".join(label.partition("(")[0].replace(")", " ").split())


def _uninverted(term: str) -> str:
    return " ".join(reversed(term.split(", ")))
