"""Compressed data and XML, which documents and termbases are made of, opened within limits."""

import base64
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from lsp_core.storage import MAX_EXPANSION
from lsp_core.text.formats.plain import Unreadable

MAX_EXPANDED_BYTES = 256 * 2**20
MAX_ENTITY_CHARACTERS = 200
_ALWAYS_SAFE_BYTES = 64 * 2**20
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # Office wraps both its old formats and its encrypted files in this container
_NO_ENTITIES = (
    "it declares XML entities that expand or point to other files, which is not allowed; export it without them"
)


@contextmanager
def office_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    """A .docx or .xlsx file as an archive. `zipfile` reads no more than the declared sizes that are checked here."""
    with path.open("rb") as file:
        if file.read(4) == _OLE_SIGNATURE:
            raise Unreadable(f"it is encrypted or in an old Office format; save it as {path.suffix} with no password")
    try:
        with zipfile.ZipFile(path) as archive:
            expanded = sum(member.file_size for member in archive.infolist())
            limit = min(MAX_EXPANDED_BYTES, max(_ALWAYS_SAFE_BYTES, MAX_EXPANSION * path.stat().st_size))
            if expanded > limit:
                raise Unreadable(
                    f"it would expand to {expanded / 2**20:,.0f} MB, past the limit of {limit / 2**20:,.0f} MB; "
                    "split it, or save it as plain text"
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError) as error:
        raise Unreadable(f"it is damaged, or is no {path.suffix} file; open it and save it again") from error


def check_pdf_expansion(data: bytes) -> None:
    """Refuse a PDF with a compressed stream past the limit, which PDFium would unpack whole. It unpacks no images."""
    for opening in re.finditer(rb">>\s{0,9}stream\r?\n?", data):
        description = data[max(opening.start() - 1000, 0) : opening.start()].rpartition(b" obj")[2]
        if not re.search(rb"/Subtype\s*/(Image|3D|U3D)|/EmbeddedFile", description):
            stream, start = data, opening.end()
            if re.search(rb"/Filter\s*\[\s*/ASCII(Hex|85)Decode\s*/FlateDecode", description):
                stream, start = _from_ascii(data, start, is_hex=b"/ASCIIHexDecode" in description), 0
            chunks: Iterator[bytes] = (stream[at : at + 2**12] for at in range(start, len(stream), 2**12))
            for _ in range(min(description.count(b"/FlateDecode"), 9)):
                chunks = _inflated(chunks)
            if b"/FlateDecode" in description:
                deque(chunks, maxlen=0)


def _from_ascii(data: bytes, start: int, *, is_hex: bool) -> bytes:
    """The bytes of a stream that is written in printable characters."""
    written = re.compile(rb"[\s0-9A-Fa-f]*" if is_hex else rb"[\s!-uz]*?(?=~|endstream|$)").match(data, start)
    text = b"".join(written[0].split()) if written else b""
    try:
        return bytes.fromhex(text[: len(text) // 2 * 2].decode()) if is_hex else base64.a85decode(text)
    except ValueError:
        return b""  # damaged, which is PDFium's to say


def _inflated(chunks: Iterator[bytes]) -> Iterator[bytes]:
    inflater, size = zlib.decompressobj(), 0
    with suppress(zlib.error):  # encrypted or damaged, which is PDFium's to say
        for chunk in chunks:
            while chunk and not inflater.eof:
                yield (output := inflater.decompress(chunk, 2**20))
                chunk = inflater.unconsumed_tail
                if (size := size + len(output)) > MAX_EXPANDED_BYTES:
                    raise Unreadable(
                        f"a part of it expands past the limit of {MAX_EXPANDED_BYTES // 2**20} MB; split it"
                    )
            if inflater.eof:
                return


def xml_root(file: IO[bytes]) -> str:
    """The local name of the first element. Entities are refused, but for short ones that abbreviate addresses."""
    from lxml import etree

    with _parsing():
        _, root = next(etree.iterparse(file, ["start"], resolve_entities=False, no_network=True))
    declared = root.getroottree().docinfo.internalDTD
    for entity in declared.iterentities() if declared is not None else ():
        if entity.system_url or "&" in (entity.content or "") or len(entity.content or "") > MAX_ENTITY_CHARACTERS:
            raise Unreadable(_NO_ENTITIES)
    file.seek(0)
    return root.tag.rpartition("}")[2]


def xml_elements(file: IO[bytes], names: Collection[str]) -> Iterator[Any]:
    """Each element with one of the local `names`, once complete. It is dropped after its turn, to save memory."""
    from lxml import etree

    xml_root(file)
    options = {"resolve_entities": "internal", "no_network": True, "remove_comments": True, "remove_pis": True}
    with _parsing():
        for _, element in etree.iterparse(file, tag=[f"{{*}}{name}" for name in names], **options):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        if re.search("amplification|entity.*(loop|depth)", error.msg, re.IGNORECASE):
            raise Unreadable(_NO_ENTITIES) from error
        raise Unreadable(f"its XML is damaged ({error.msg:.150}); save or export it again") from error
