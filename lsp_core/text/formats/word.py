"""A Word document's text as it reads with all changes accepted: body, tables, text boxes, then notes."""

import posixpath
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from lxml import etree

from lsp_core.text.formats.archives import office_archive, xml_elements
from lsp_core.text.formats.plain import Unreadable
from lsp_core.text.formats.typography import is_note_number, join_lines

_MARKS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Deleted and moved-away text, the second copy of a text box kept for old programs, equations and pronunciation aids.
_LEFT_OUT = frozenset(["del", "moveFrom", "Fallback", "oMath", "rt", "rPrChange", "pPrChange", "tabs"])
_RAISED = re.compile(r"superscript|[4-9]|[1-9]\d")  # the numbers are half points
_OFF = ("0", "false", "off")


class _PartText:
    """A target for lxml's parser, which builds no tree. A text box is a paragraph within a paragraph."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.open: list[list[str]] = [[]]  # the pieces of each unfinished paragraph
        self.path: list[str] = []
        self.left_out_from = 0
        self.hidden_run = False
        self.raised_from = 0  # where in its paragraph's pieces a superscript run begins
        self.runs_on = False  # the paragraph's end is a tracked deletion

    def doctype(self, *_: str) -> None:
        raise Unreadable("it declares XML entities, which Word never does and which is not allowed")

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag[tag.find("}") + 1 :]
        self.path.append(name)
        if self.left_out_from:
            return
        if name == "r":
            self.hidden_run, self.raised_from = False, 0
        elif name in ("vertAlign", "position") and any(map(_RAISED.fullmatch, attributes.values())):
            self.raised_from = len(self.open[-1])
        elif name == "p":
            self.open.append([])
        elif name in _LEFT_OUT:
            self.left_out_from = len(self.path)
            self.runs_on |= name == "del" and self.path[-3:-1] == ["pPr", "rPr"]
        elif name in _MARKS:
            self.open[-1].append(_MARKS[name])
        elif name == "vanish":
            self.hidden_run = not any(value in _OFF for value in attributes.values())

    def data(self, text: str) -> None:
        if self.path[-1] == "t" and not (self.left_out_from or self.hidden_run):
            self.open[-1].append(text)

    def end(self, _: str) -> None:
        name = self.path.pop()
        if self.left_out_from > len(self.path):
            self.left_out_from = 0
        elif name == "r" and self.raised_from:
            pieces, first = self.open[-1], self.raised_from
            if is_note_number("".join(pieces[max(first - 4, 0) : first]), "".join(pieces[first:])):
                del pieces[first:]
        elif name == "p" and not self.left_out_from:
            pieces = self.open.pop()
            if self.runs_on:
                self.open[-1] += pieces
            else:
                carried = self.open[0] if len(self.open) == 1 else []
                self.paragraphs += join_lines("".join(carried + pieces).split("\n"))
                carried.clear()
            self.runs_on = False

    def close(self) -> list[str]:
        return self.paragraphs + join_lines("".join(self.open[0]).split("\n"))


def word_text(path: Path) -> str:
    """Headers, footers, comments and hidden text are left out."""
    paragraphs: list[str] = []
    with office_archive(path) as archive:
        (body,) = _related(archive, "", "officeDocument") or ["word/document.xml"]
        for part in [body, *_related(archive, body, "footnotes"), *_related(archive, body, "endnotes")]:
            parser = etree.XMLParser(target=_PartText(), resolve_entities=False, no_network=True, huge_tree=True)
            try:
                with archive.open(part) as file:
                    paragraphs += etree.parse(file, parser)
            except etree.XMLSyntaxError as error:
                raise Unreadable("it is damaged; open it in Word and save it again") from error
        if not paragraphs and any("/media/" in name for name in archive.namelist()):
            raise Unreadable("it holds pictures but no text, as a scan does; run OCR on it first")
    return "\n\n".join(paragraphs)


def _related(archive: zipfile.ZipFile, part: str, kind: str) -> list[str]:
    """The part of this `kind` that `part` points to, if any: programs differ in what they name them."""
    folder, name = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    if index not in archive.namelist():
        return []
    with archive.open(index) as file:
        links = [dict(link.attrib) for link in xml_elements(file, ["Relationship"])]
    targets = [link.get("Target", "") for link in links if link.get("Type", "").endswith(f"/{kind}")]
    return [posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets[:1]]
