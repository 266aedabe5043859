"""The file of review decisions: a CSV table, one row a term, that a spreadsheet can open, edit and save."""

import codecs
import csv
import hashlib
import io
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from lsp_core.storage import PathLike, atomic_write
from lsp_core.text.formats.plain import Unreadable, is_utf8, opening
from lsp_core.text.formats.spreadsheets import LIST_SEPARATOR, write_csv
from lsp_core.text.formats.tables import FORMULA, Table, plain_name, read_tables
from lsp_core.text.languages import LANGUAGES, get_language

FORMAT_VERSION = 1
ACCEPTED, REJECTED = "accepted", "rejected"
TEXT_FIELDS = ("translation", "definition", "note")
LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")

_COLUMNS = ("term", "status", *TEXT_FIELDS, "variants", "keys", "frequency", "pos", "lang", "target_lang")
# The version is the name of an empty column, where sorting or deleting rows cannot lose it.
VERSION_MARK = "lsp-core decisions "
# A spreadsheet would turn "007", "1/2", "OCT4" or "true" into a number or a date. An apostrophe keeps it text.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_CONVERTED = re.compile(
    rf"'*+(?=.{{1,30}}$)(?:true|false|\W*\d[\d\W]*(?:e[+-]?\d+|[ap]m|{_MONTH}[a-z]*[\d\W]*)?|{_MONTH}[a-z]*\W?\d+)",
    re.IGNORECASE,
)


class Decision(NamedTuple):
    """All that a reviewer has said of one term. `variants` are the spellings that it covers, `keys` their keys."""

    term: str
    status: str = ""
    translation: str = ""
    definition: str = ""
    note: str = ""
    variants: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    frequency: int = 0
    pos: str = ""
    extra: tuple[tuple[str, str], ...] = ()  # the filled cells of columns that the user has added


@dataclass(frozen=True)
class DecisionFile:
    """A file's decisions, with the language of its terms and of their translations ("" where unknown)."""

    path: Path
    lang: str = ""
    target_lang: str = ""
    decisions: tuple[Decision, ...] = ()
    extra_columns: tuple[str, ...] = ()

    def write(self) -> bytes:
        """Replace the file, all at once, and give its new content."""
        rows = [
            [
                *map(_kept_as_text, (term, status, *texts, LIST_SEPARATOR.join(variants), LIST_SEPARATOR.join(keys))),
                *(frequency, pos, self.lang, self.target_lang),
                *(dict(extra).get(name, "") for name in ("", *self.extra_columns)),
            ]
            for term, status, *texts, variants, keys, frequency, pos, extra in self.decisions
        ]
        table = pd.DataFrame(
            rows, columns=[*_COLUMNS, f"{VERSION_MARK}{FORMAT_VERSION}", *self.extra_columns], dtype=object
        )
        content = io.BytesIO()
        write_csv(content, table.astype({"frequency": int}))
        with atomic_write(self.path) as file:
            file.write(content.getvalue())
        return content.getvalue()


def read_decisions(path: PathLike, lang: str = "") -> DecisionFile:
    """The decisions in `path`, which must be about terms in the language `lang`, if one is given."""
    source = Path(path).expanduser().absolute()
    with opening(source):
        if not source.stat().st_size:
            return DecisionFile(source, lang)
        names = set(map(plain_name, _COLUMNS))
        tables = read_tables(source, lambda name: name in names or name.startswith(VERSION_MARK), lang or None)
        table = tables[0] if tables else Table([], [])
        mark = _check_format(table)
        table = Table(table.header, [(number, _unwrapped(cells)) for number, cells in table.rows])
        columns = {name: _cells(table, table.find([plain_name(name)])) for name in _COLUMNS}
        found = _only("lang", columns["lang"]).lower()
        if lang and found and found != lang:
            raise Unreadable(f"its terms are in {found!r}, but the table's are in {lang!r}; use another decisions file")
        added = {
            name if name and table.header.count(name) == 1 else f"column {place + 1}": table.column(place)
            for place, name in enumerate(table.header)
            if name not in names and (name or any(table.column(place)))
        }
        added[""] = added.pop(mark)
        decisions = tuple(
            _decision(
                number,
                {name: column[place] for name, column in columns.items()},
                tuple(sorted((name, column[place]) for name, column in added.items() if column[place])),
            )
            for place, (number, _) in enumerate(table.rows)
        )
        target_lang = _only("target_lang", columns["target_lang"])
        _check_translations(source.read_bytes(), columns["translation"], lang or found, target_lang)
        _check_agreement([number for number, _ in table.rows], decisions)
        return DecisionFile(source, lang or found, target_lang, decisions, tuple(filter(None, added)))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other reviews on this computer from changing the file between our reading and our writing it."""
    from filelock import FileLock

    name = hashlib.sha256(f"{Path.home()} {path.resolve()}".encode(errors="replace")).hexdigest()[:24]
    with FileLock(Path(tempfile.gettempdir()) / f"lsp-core-{name}.lock"):
        yield


def clean_text(text: str) -> str:
    """Typed text as the file gives it back."""
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text.replace("\0", " "))).strip()


def _check_format(table: Table) -> str:
    """The name of the column that marks a decisions file."""
    mark = next((name for name in table.header if re.fullmatch(rf"{VERSION_MARK}\d{{1,9}}", name)), None)
    if mark is None:
        raise Unreadable(
            f"it is not a decisions file, since it has no column named '{VERSION_MARK}{FORMAT_VERSION}'; "
            "it is unchanged, so give another name for the decisions"
        )
    if (version := int(mark.removeprefix(VERSION_MARK))) > FORMAT_VERSION:
        raise Unreadable(f"it has format version {version}, newer than {FORMAT_VERSION}; upgrade lsp-core")
    for name in ("term", "status"):
        if name not in table.header:
            raise Unreadable(f"its column {name!r} is missing; put it back")
    return mark


def _check_translations(content: bytes, translations: list[str], lang: str, target_lang: str) -> None:
    """Excel's plain CSV has one code page, which is read as that of the terms' language and may not suit the other."""
    if content.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return
    target = target_lang.lower().partition("-")[0]
    if target in LANGUAGES and get_language(target).encodings == get_language(lang or target).encodings:
        return
    text = " ".join(translations)
    if (target and "??" in text) or not (text.isascii() or is_utf8(content)):
        raise Unreadable("it was saved as plain CSV, which spoils its translations; save the sheet again as CSV UTF-8")


def _check_agreement(numbers: list[int], decisions: tuple[Decision, ...]) -> None:
    """A row typed in a spreadsheet has no key, and must not contradict another row about the same spelling."""
    decided = [(number, one) for number, one in zip(numbers, decisions, strict=True) if one.status]
    typed = {spelling: (number, one.status) for number, one in decided if not one.keys for spelling in one.variants}
    for number, decision in decided:
        for spelling in typed.keys() & decision.variants:
            other, status = typed[spelling]
            if status != decision.status:
                raise Unreadable(f"rows {number} and {other} disagree about {spelling!r}; delete one of them")


def _unwrapped(cells: list[str]) -> list[str]:
    """Where Excel expects semicolons, it takes a row for one cell, and may save it in quotes as such."""
    if any(cells[1:]) or cells[0].count(",") < len(_COLUMNS):
        return cells
    return [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in next(csv.reader([cells[0]]))]


def _cells(table: Table, place: int | None) -> list[str]:
    cells = [""] * len(table.rows) if place is None else [cell and clean_text(cell) for cell in table.column(place)]
    return [cell[1:] if cell[:1] == "'" and _CONVERTED.fullmatch(cell) else cell for cell in cells]


def _kept_as_text(cell: str) -> str:
    return f"'{cell}" if cell and _CONVERTED.fullmatch(cell) else cell


def _only(name: str, cells: list[str]) -> str:
    codes = list({cell.lower(): cell for cell in cells if cell}.values())
    if len(codes) > 1 or not all(map(LANGUAGE_CODE.fullmatch, codes)):
        raise Unreadable(f"its column {name!r} holds {', '.join(codes):.80}; leave one language code, such as es")
    return codes[0] if codes else ""


def _decision(number: int, cells: dict[str, str], extra: tuple[tuple[str, str], ...]) -> Decision:
    variants, keys = (
        tuple(filter(None, map(str.strip, cells[name].split(LIST_SEPARATOR)))) for name in ("variants", "keys")
    )
    term, status = cells["term"] or (*variants, "")[0], cells["status"].lower()
    if not term:
        raise Unreadable(f"row {number} has no term; type one, or delete the row")
    if "??" in cells["keys"]:
        raise Unreadable(f"row {number} has question marks in place of letters; save the sheet again as CSV UTF-8")
    if status not in (ACCEPTED, REJECTED, ""):
        raise Unreadable(f"row {number} has the status {cells['status']!r:.40}; write accepted, rejected or nothing")
    frequency = int(counted[0]) if (counted := re.match(r"\d{1,12}", cells["frequency"])) else 0  # only a hint
    translation, definition, note = (cells[name] for name in TEXT_FIELDS)
    return Decision(
        term, status, translation, definition, note, variants or (term,), keys, frequency, cells["pos"], extra
    )
