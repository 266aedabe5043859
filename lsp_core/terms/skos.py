"""The labels of a SKOS thesaurus, read as a stream of triples."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from lsp_core.text.formats.plain import Unreadable, decode, is_utf8

RDF_SUFFIXES = (".ttl", ".nt")
_SKOS, _XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
_ROLES = {
    **dict.fromkeys([f"{_SKOS}prefLabel", f"{_SKOS}altLabel"], "label"),
    f"{_XL}literalForm": "label",
    f"{_XL}hiddenLabel": "hidden",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": "type",
}
_NOT_CONCEPTS = {f"{_SKOS}ConceptScheme", f"{_SKOS}Collection", f"{_SKOS}OrderedCollection"}
_DECODED_WHOLE = 64 * 2**20  # a larger file comes straight from its publisher, in UTF-8


def skos_labels(path: Path, syntax: str) -> Iterator[tuple[str, str]]:
    """The language tag and text of each preferred or alternative label. RDF/XML must have passed `xml_root`."""
    from pyoxigraph import Literal, RdfFormat, parse

    labels: list[tuple[Any, str, str]] = []
    left_out = set()  # hidden labels, which are often misspellings, and what names the thesaurus or a part of it
    parts: list[tuple[Any, Any]] = []
    try:
        with _as_utf8(path) as file:
            rdf_format = RdfFormat.RDF_XML if syntax == ".rdf" else RdfFormat.TURTLE  # N-Triples is Turtle too
            for triple in parse(file, rdf_format, base_iri="file:///", lenient=True):
                name = triple.predicate.value
                role = _ROLES.get(name)
                if role == "label" and isinstance(label := triple.object, Literal):
                    labels.append((triple.subject, label.language or "", label.value))
                elif role == "hidden":
                    left_out.add(triple.object)
                elif role == "type" and getattr(triple.object, "value", "") in _NOT_CONCEPTS:
                    left_out.add(triple.subject)
                elif name == f"{_XL}prefLabel":
                    parts.append((triple.subject, triple.object))
    except (SyntaxError, LookupError) as error:
        raise Unreadable(f"its RDF is damaged ({error.args[0]!s:.150}); export it again") from error
    if not labels:
        raise Unreadable("it holds no skos:prefLabel, skos:altLabel or SKOS-XL label; export the thesaurus as SKOS")
    left_out |= {label for owner, label in parts if owner in left_out}
    return ((tag, text) for subject, tag, text in labels if subject not in left_out)


def _as_utf8(path: Path) -> IO[bytes]:
    if path.stat().st_size > _DECODED_WHOLE:
        return path.open("rb")
    data = path.read_bytes()
    declared = re.match(rb"""<\?xml[^>]*encoding=["'](?!(?i:utf))([\w-]+)""", data)
    text = data.decode(declared[1].decode(), "replace") if declared and not is_utf8(data) else decode(data)
    return io.BytesIO(re.sub(r"\A<\?xml\s.*?\?>", "", text, count=1).encode())
