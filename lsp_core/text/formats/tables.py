"""CSV, TSV and XLSX files as people save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lsp_core.text.formats.archives import office_archive
from lsp_core.text.formats.plain import MAX_FILE_BYTES, Unreadable, decode

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells
IsName = Callable[[str], object]

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
HEADER_WITHIN_ROWS = 30
# A spreadsheet would run such a cell as a formula, so it is written after an apostrophe, and read without.
FORMULA = re.compile(r"'*\s*[=+\-@]")
MAX_COLUMNS = 256
_TITLE_ROWS = 3
_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Table:
    """One sheet: its header in `plain_name` form (empty if none was found), and the filled rows below it."""

    header: list[str]
    rows: list[Row]

    def find(self, names: Iterable[str]) -> int | None:
        """The place of the first of `names` that heads a column."""
        for name in names:
            if self.header.count(name) > 1:
                raise Unreadable(f"two of its columns are named {name!r}; rename one")
            if name in self.header:
                return self.header.index(name)
        return None

    def column(self, place: int) -> list[str]:
        return [cells[place] if place < len(cells) else "" for _, cells in self.rows]

    def opening_row(self) -> str:
        """The row that looks most like a header, for messages."""
        cells = self.header or max((cells for _, cells in self.rows[:HEADER_WITHIN_ROWS]), key=_filled, default=[])
        return ", ".join(f"{cell:.30}" for cell in cells[:20] if cell) or "nothing"


def plain_name(cell: str) -> str:
    """A column's name without case, accents, invisible marks or stray spaces."""
    letters = unicodedata.normalize("NFKD", cell[:100].casefold().replace("_", " "))
    kept = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(kept.split()).strip(" :*#")


def read_tables(path: Path, is_name: IsName, lang: str | None = None, most: int | None = None) -> list[Table]:
    """The sheets of a file, every cell as text, up to `most` rows of each. Call it inside `opening(path)`.

    The header is the early row with most cells whose `plain_name` passes `is_name`.
    """
    if path.suffix.lower() == ".xlsx":
        return [_table(rows, is_name) for rows in _sheets(path, most) if rows]
    table = _table(_separated_rows(decode(path.read_bytes(), lang), is_name, most), is_name)
    for number, cells in table.rows if table.header else ():
        if len(cells) > len(table.header) and _filled(cells[len(table.header) :]):
            raise Unreadable(
                f"row {number} has {len(cells)} cells, but the header has {len(table.header)}; "
                "put text that holds the separator in double quotes"
            )
    return [table]


def with_headers(tables: list[Table]) -> list[Table]:
    """The sheets that have a header. One without is passed over, unless it looks like more rows of an earlier one."""
    headed: list[Table] = []
    for table in tables:
        if table.header:
            headed.append(table)
        elif headed and table.rows and 1 < _filled(table.rows[0][1]) == _filled(headed[-1].header):
            raise Unreadable(
                f"the sheet that begins with '{table.opening_row()}' has no known header; "
                "copy the header of the sheet before it there, or hide the sheet"
            )
    return headed


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _header_place(rows: list[Row], is_name: IsName) -> tuple[int, int | None]:
    """How many known names the header has, and its place."""
    best: tuple[int, bool] = (0, False)
    found = None
    widths = [_filled(cells) for _, cells in rows[:HEADER_WITHIN_ROWS]]
    for place, width in enumerate(widths):
        names = {name for name in map(plain_name, rows[place][1]) if is_name(name)}
        if (len(names), width > 1) <= best or not names or (len(names) == 1 and _is_entry(rows, widths, place)):
            continue
        # Below a header, "en" and "es" are the values of two columns of languages.
        if found is None or widths[found] <= 2 or min(map(len, names)) > 2:
            best, found = (len(names), width > 1), place
    return best[0], found


def _is_entry(rows: list[Row], widths: list[int], place: int) -> bool:
    """Whether a lone "term" or "text" is one more entry of a list, because the rows above it are no title."""
    above = ["".join(rows[row][1]).strip() for row in range(place) if widths[row] >= widths[place]]
    if not above or len(above) > _TITLE_ROWS:
        return bool(above)
    is_adjacent = rows[place][0] - rows[place - 1][0] == 1
    are_plain = not any(re.search(r"[\d:#]", text) for text in above)
    return is_adjacent and are_plain and (len(above) > 1 or above[0].islower())


def _table(rows: list[Row], is_name: IsName) -> Table:
    _, place = _header_place(rows, is_name)
    if place is None:
        return Table([], rows)
    header = rows[place][1]
    repeats = len([cell for cell in header if cell]) > 1  # joined exports repeat their header
    body = [row for row in rows[place + 1 :] if not (repeats and row[1] == header)]
    return Table([plain_name(cell) for cell in header], body)


def _separated_rows(text: str, is_name: IsName, most: int | None) -> list[Row]:
    if declared := re.match(r'"?sep=(.)"?.*\n', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _choose_separator(text[: 2**20], is_name)
    try:
        return list(islice(_parse(text, separator, strict=True), most))
    except Unreadable:
        if separator not in ("\t", _NO_SEPARATOR):
            raise
        # Where no cell needs quoting, programs often write quotation marks as they stand.
        return list(islice(_parse(text, separator, quoted=False), most))


def _choose_separator(text: str, is_name: IsName) -> str:
    """The one that reveals a header or, failing that, cuts nearly all rows to one width."""

    def fit(separator: str) -> tuple[int, int, int]:
        rows = list(islice(_parse(text, separator), 2 * HEADER_WITHIN_ROWS))
        names, place = _header_place(rows, is_name)
        if place is not None:
            return names, len(rows[place][1]), 0
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        even = max(widths.values(), default=0)
        return 0, 0, even if even > len(rows) / 2 or separator == "\t" else 0

    return max(_NO_SEPARATOR + _SEPARATORS, key=fit)


def _parse(text: str, separator: str, *, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))  # a cell may hold a whole document
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = (line[0] for line in re.finditer(r".*\n|.+", text)) if len(text) > 2**24 else io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, strict=strict, skipinitialspace=True)  # type: ignore[arg-type]
    guarded, number = "'" in text, 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(str.strip, cells)):
                yield number, [_unguarded(cell) if cell[:1] == "'" else cell for cell in cells] if guarded else cells
    except csv.Error as error:
        raise Unreadable(f"row {number + 1} has a stray or unclosed double quote; close it or double it") from error


def _unguarded(cell: str) -> str:
    return cell[1:] if FORMULA.match(cell) else cell


def _sheets(path: Path, most: int | None) -> list[list[Row]]:
    from openpyxl import load_workbook

    with office_archive(path), path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which hold no text
        try:
            sheets = []
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # the declared size is often wrong
                    rows = ((number, _cell_texts(values)) for number, values in enumerate(sheet.values, 1))
                    sheets.append(list(islice((row for row in rows if any(map(str.strip, row[1]))), most)))
        except Unreadable:
            raise
        except (ValueError, TypeError, SyntaxError, IndexError, AttributeError, OSError) as error:
            raise Unreadable("it is damaged, or is not an .xlsx file; open it and save it again") from error
    return sheets


def _cell_texts(values: tuple[object, ...]) -> list[str]:
    # A row that is merely coloured to the sheet's edge has 16,384 cells.
    if any(values[MAX_COLUMNS:]):
        raise Unreadable(f"it has more than {MAX_COLUMNS} columns; delete those that you do not need")
    return list(map(_cell_text, values[:MAX_COLUMNS]))


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        # Excel spells a control character, such as a carriage return, as _x000D_.
        return (
            re.sub(r"_x(00[01][0-9A-F]|005F)_", lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
        )
    return "" if value is None else str(value).removesuffix(" 00:00:00")
