"""HTML and Markdown as the text that a reader sees."""

import re
from collections.abc import Mapping

from lxml import etree

from lsp_core.text.formats.typography import is_note_number, join_lines

_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "  # noqa: SIM905
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p pre section summary table tbody td "
    "tfoot th thead tr ul".split()
)
_NOT_TEXT = frozenset(
    "title script style template noscript iframe object svg canvas audio video math nav button select datalist "  # noqa: SIM905
    "textarea rt rp del".split()
)
_FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "search", "doc-noteref", "doc-backlink")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n[\w-]+:.*?\n(---|\.\.\.)[ \t]*\n", re.DOTALL)
_NOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\]:?")
_LINE_BREAK = "\0"  # which no decoded text holds


class _PageText:
    """A target for lxml's parser. It builds no tree, so neither depth nor size is a problem."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.pieces: list[str] = []
        self.open: list[str] = []
        self.hidden_from = 0  # the depth of the element that hides the present text, or 0
        self.preformatted = 0
        self.opened_at = {"a": -1, "sup": -1}  # in `pieces`, for elements that may hold a note's number

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.open.append(tag)
        if self.hidden_from:
            return
        if tag in _BLOCKS:
            self.end_paragraph()
        if self.is_hidden(tag, attributes):
            self.hidden_from = len(self.open)
        elif tag == "br":
            self.pieces.append(_LINE_BREAK)
        elif tag == "pre":
            self.preformatted += 1
        elif tag in self.opened_at:
            self.opened_at[tag] = len(self.pieces) if tag == "sup" or "#" in attributes.get("href", "") else -1

    def is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        # A site's footer repeats on every page; that of an article is text.
        if tag in _NOT_TEXT or (tag == "code" and self.preformatted) or (tag == "footer" and not self.in_article()):
            return True
        return bool(attributes) and (
            "hidden" in attributes
            or attributes.get("role") in _FURNITURE_ROLES
            or (tag == "div" and attributes.get("title") in ("header", "footer"))  # LibreOffice's running heads
            or bool(_HIDING_STYLE.search(attributes.get("style", "")))
        )

    def in_article(self) -> bool:
        return any(tag in ("article", "main", "section", "blockquote") for tag in self.open[-50:])

    def data(self, text: str) -> None:
        if not self.hidden_from:
            self.pieces.append(text.replace("\n", _LINE_BREAK) if self.preformatted else text)

    def end(self, tag: str) -> None:
        if self.hidden_from == len(self.open):
            self.hidden_from = 0
        elif not self.hidden_from:
            if tag in _BLOCKS:
                self.end_paragraph()
            self.preformatted -= tag == "pre"
            if (first := self.opened_at.get(tag, -1)) > 0 and self.is_note(tag, first):
                del self.pieces[first:]
        self.open.pop()

    def is_note(self, tag: str, first: int) -> bool:
        text = "".join(self.pieces[first : first + 30])
        if tag == "a":
            return not any(map(str.isalpha, text))
        return is_note_number("".join(self.pieces[max(first - 4, 0) : first]), text)

    def end_paragraph(self) -> None:
        if text := "".join(self.pieces).strip():
            self.paragraphs += join_lines(text.split(_LINE_BREAK))
        self.pieces.clear()

    def close(self) -> str:
        self.end_paragraph()
        return "\n\n".join(self.paragraphs)


def html_text(source: str) -> str:
    """A page's paragraphs, without scripts, menus, the site's footer, program code and hidden parts."""
    parser = etree.HTMLParser(target=_PageText(), encoding="utf-8", no_network=True, huge_tree=True)
    return etree.fromstring(source.encode(errors="replace"), parser) if source.strip() else ""


def markdown_text(source: str) -> str:
    """The same for Markdown, without its front matter and fenced code."""
    from markdown_it import MarkdownIt

    if front_matter := _FRONT_MATTER.match(source):
        source = source[front_matter.end() :]
    # In prose an indented paragraph is text far more often than code.
    renderer = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).disable("code")
    return html_text(renderer.render(_NOTE_MARK.sub("", source)))
