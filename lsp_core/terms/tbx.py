"""TBX, the exchange format of translation tools: versions 2 and 3 are read, and TBX-Basic version 2 is written."""

from collections.abc import Iterable, Iterator
from typing import IO, Any, BinaryIO

import pandas as pd

from lsp_core.terms.decision_file import ACCEPTED
from lsp_core.text.formats.archives import xml_elements
from lsp_core.text.formats.spreadsheets import xml_text

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TEXT_COLUMNS = ("term", "pos", "acronym", "example", "status", "translation", "note", "definition")
_LIST_COLUMNS = ("variants", "longer_terms")
_PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "properNoun", "ADJ": "adjective", "VERB": "verb", "ADV": "adverb"}
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">
<martif type="TBX-Basic" xml:lang="{lang}">
<martifHeader>
  <fileDesc><sourceDesc><p>Terms extracted by lsp-core</p></sourceDesc></fileDesc>
  <encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
</martifHeader>
<text><body>
"""


def tbx_terms(file: IO[bytes]) -> Iterator[tuple[str, str]]:
    """The language tag and text of every term, whatever its status."""
    for entry in xml_elements(file, ["termEntry", "conceptEntry"]):
        for language in entry.iter("{*}langSet", "{*}langSec"):
            tag = language.get(_XML_LANG) or language.get("lang", "")
            for term in language.iter("{*}term"):
                yield tag, "".join(term.itertext()) if len(term) else term.text or ""


def write_tbx(file: BinaryIO, terms: pd.DataFrame, lang: str, target_lang: str) -> None:
    """One entry a row: the term, its variants and acronym, then its translation."""
    nothing = [""] * len(terms)
    columns = {
        name: terms[name].fillna("").astype(str).tolist() if name in terms else nothing for name in _TEXT_COLUMNS
    }
    columns |= {name: terms[name].tolist() if name in terms else nothing for name in _LIST_COLUMNS}
    file.write(_OPENING.format(lang=lang).encode())
    for number, cells in enumerate(zip(*columns.values(), strict=True), 1):
        entry = _entry(dict(zip(columns, cells, strict=True)), lang, target_lang, reviewed="status" in terms)
        file.write(f'<termEntry id="c{number}">\n{entry}</termEntry>\n'.encode())
    file.write(b"</body></text>\n</martif>\n")


def _entry(row: dict[str, Any], lang: str, target_lang: str, reviewed: bool) -> str:
    accepted = row["status"] == ACCEPTED
    part = _term_note("partOfSpeech", _part_of_speech(row["term"], row["pos"])) if row["pos"] else ""
    preferred = _term_note("administrativeStatus", "preferredTerm-admn-sts") if accepted else ""
    admitted = _term_note("administrativeStatus", "admittedTerm-admn-sts") if accepted else ""
    longer = "; ".join(_listed(row["longer_terms"]))
    notes = [row["note"], longer and f"Longer terms: {longer}", "Not reviewed." if reviewed and not accepted else ""]
    forms = [_tig(row["term"], part + preferred + _descrip("context", row["example"]))]
    others = dict.fromkeys(_listed(row["variants"]), "variant") | {row["acronym"]: "acronym"}
    forms += [
        _tig(form, part + _term_note("termType", kind) + admitted)
        for form, kind in others.items()
        if form and form != row["term"]
    ]
    lines = [_descrip("definition", row["definition"]), *(f"<note>{xml_text(note)}</note>" for note in notes if note)]
    lines.append(_lang_set(lang, forms))
    if row["translation"]:
        lines.append(_lang_set(target_lang, [_tig(row["translation"], part + preferred)]))
    return "".join(f"  {line}\n" for line in lines if line)


def _listed(cell: object) -> list[str]:
    if isinstance(cell, str):
        return cell.split(" | ") if cell else []
    return [str(value) for value in cell] if isinstance(cell, Iterable) else []


def _part_of_speech(term: str, tags: str) -> str:
    """That of the whole term: a phrase with a common noun in it is a noun, and so is a "name" in lower case."""
    present = (tags.replace("PROPN", "NOUN") if term.islower() else tags).split()
    return next((name for tag, name in _PARTS_OF_SPEECH.items() if tag in present), "other")


def _lang_set(lang: str, tigs: list[str]) -> str:
    return f'<langSet xml:lang="{lang}">\n{"".join(tigs)}  </langSet>'


def _tig(term: str, details: str) -> str:
    return f"    <tig><term>{xml_text(term)}</term>{details}</tig>\n"


def _term_note(kind: str, value: str) -> str:
    return f'<termNote type="{kind}">{value}</termNote>'


def _descrip(kind: str, text: str) -> str:
    return text and f'<descrip type="{kind}">{xml_text(text)}</descrip>'
