"""Tables written for spreadsheets, in which text stays text."""

import re
import tempfile
from datetime import datetime
from html import escape
from itertools import chain, groupby
from typing import BinaryIO

import numpy as np
import orjson
import pandas as pd

from lsp_core.errors import InputError
from lsp_core.progress import progress
from lsp_core.text.formats.tables import FORMULA

LIST_SEPARATOR = " | "
MAX_SHEET_ROWS = 1_048_575  # Excel's limits, the header apart
MAX_CELL_CHARACTERS = 32_767
_ROWS_AT_ONCE = 20_000
# By first byte: ASCII signs and spaces, and the bytes with which UTF-8 begins its other spaces.
_IS_ODD_START = np.array([0 < byte < 128 and not chr(byte).isalnum() for byte in range(256)])
_IS_ODD_START[[0xC2, 0xE1, 0xE2, 0xE3]] = True
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_csv(file: BinaryIO, table: pd.DataFrame, separator: str = ",", *, header: bool = True) -> None:
    """UTF-8 with the byte-order mark that Excel needs; `read_tables` reads it back. Without `header`, rows alone."""
    special = f'{separator};"\r\n'  # where ";" is the separator, Excel would cut there too
    needs_quotes = re.compile(f"[{special}]")

    def quoted(text: str) -> str:
        if FORMULA.match(text):
            text = f"'{text}"
        return '"' + text.replace('"', '""') + '"' if needs_quotes.search(text) or text[:1] == " " else text

    def cells(column: pd.Series) -> list[bytes]:
        """Most cells need no care, so the column is searched as one run of bytes for those that may."""
        texts = _texts(column)
        joined = "\0".join([*texts, ""]).encode(errors="replace")
        codes = np.frombuffer(joined, np.uint8)
        ends = np.flatnonzero(codes == 0)
        if len(ends) > len(texts):
            return [quoted(text.replace("\0", " ")).encode(errors="replace") for text in texts]
        doubtful = _IS_ODD_START[codes[np.append(0, ends[:-1] + 1)]]
        for mark in special.encode():
            if mark in joined:
                doubtful[np.searchsorted(ends, np.flatnonzero(codes == mark))] = True
        encoded = joined.split(b"\0")[:-1]
        for row in np.flatnonzero(doubtful).tolist():
            encoded[row] = quoted(texts[row]).encode(errors="replace")
        return encoded

    if header:
        file.write(f"\ufeff{separator.join(quoted(str(name)) for name in table.columns)}\r\n".encode())
    for start in range(0, len(table), _ROWS_AT_ONCE):
        parts: list[list[bytes]] = []
        block = (column for _, column in table.iloc[start : start + _ROWS_AT_ONCE].items())
        for dtype, run in groupby(block, key=lambda column: column.dtype):
            columns = list(run)
            parts += [_numbers(columns, separator.encode())] if dtype.kind in "iuf" else map(cells, columns)
        file.write(b"\r\n".join(map(separator.encode().join, zip(*parts, strict=True))))
        file.write(b"\r\n")


def write_xlsx(file: BinaryIO, table: pd.DataFrame, name: str) -> None:
    """One sheet, with a frozen header and filters. No cell is a formula."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if len(table) > MAX_SHEET_ROWS:
        raise InputError(f"{len(table):,} rows are more than Excel's {MAX_SHEET_ROWS:,}; write .csv, or fewer rows.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:  # no draft outlives a failure
        workbook = Workbook(file, {"constant_memory": True, "tmpdir": scratch})
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # the same table gives the same bytes
        sheet = workbook.add_worksheet(name)
        as_text = workbook.add_format({"num_format": "@"})  # a cell stays text when it is edited, too

        def write_text(row: int, place: int, text: str) -> None:
            text = _NOT_XML.sub(" ", text[:MAX_CELL_CHARACTERS])
            if text.startswith("<r>"):  # XlsxWriter would take it for its own markup
                sheet.write_rich_string(row, place, text[:1], text[1:2], text[2:])
            else:
                sheet.write_string(row, place, text)

        writers, columns = [], []
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        for place, (title, column) in enumerate(table.items()):
            if column.dtype.kind in "biuf":
                writers.append(sheet.write_boolean if column.dtype.kind == "b" else sheet.write_number)
                columns.append(column.astype(object).where(column.notna() & ~np.isinf(column), "").tolist())
                sheet.set_column(place, place, 14)
            else:
                writers.append(write_text)
                columns.append(_texts(column))
                sheet.set_column(place, place, 32, as_text)
            write_text(0, place, str(title))
        for row, values in enumerate(progress(zip(*columns, strict=True), "Writing", unit="row", total=len(table)), 1):
            for place, value in enumerate(values):
                if value != "":
                    writers[place](row, place, value)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError, such as a full disk


def xml_text(text: str) -> str:
    """`text` as XML content. A character that XML cannot hold becomes a space."""
    return escape(text if text.isprintable() else _NOT_XML.sub(" ", text), quote=False)


def _numbers(columns: list[pd.Series], separator: bytes) -> list[bytes]:
    """Each row of neighbouring columns as one string. orjson spells floats exactly, and ten times as fast as Python."""
    block = np.column_stack([column.to_numpy() for column in columns])
    rows = orjson.dumps(block, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2]
    if not np.isfinite(block).all():
        rows = rows.replace(b"null", b"")
    return (rows if separator == b"," else rows.replace(b",", separator)).split(b"]%b[" % separator)


def _texts(column: pd.Series) -> list[str]:
    if column.dtype.kind == "b":
        return np.array(["False", "True", ""], object)[column.to_numpy(np.int8, na_value=2)].tolist()
    values = np.asarray(column, object).tolist()
    kinds = set(map(type, values))
    if kinds == {list} and set(map(type, chain.from_iterable(values))) <= {str}:
        return list(map(LIST_SEPARATOR.join, values))
    return values if kinds == {str} else [value if type(value) is str else _as_text(value) for value in values]


def _as_text(value: object) -> str:
    if isinstance(value, (list, tuple, np.ndarray)):
        return LIST_SEPARATOR.join(map(str, value))
    return "" if pd.isna(value) is True else str(value)
