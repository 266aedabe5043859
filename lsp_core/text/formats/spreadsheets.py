"""Tables written for spreadsheets: text stays text, and each distinct value of a column is formatted once."""

import re
import zipfile
from collections.abc import Callable, Iterator
from html import escape
from typing import BinaryIO

import numpy as np
import pandas as pd

from lsp_core.errors import InputError
from lsp_core.text.formats.tables import FORMULA

LIST_SEPARATOR = " | "
MAX_SHEET_ROWS = 1_048_575  # Excel's limits, the header apart
MAX_CELL_CHARACTERS = 32_767
_ROWS_AT_ONCE = 200_000
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_csv(file: BinaryIO, table: pd.DataFrame, separator: str = ",") -> None:
    """UTF-8 with the byte-order mark that Excel needs. A list is joined by " | "; `read_tables` reads it all back."""
    needs_quotes = re.compile(f'[{separator};"\r\n]').search  # where ";" separates, Excel would cut there too

    def quoted(text: str) -> str:
        if FORMULA.match(text):
            text = f"'{text}"
        return '"' + text.replace('"', '""') + '"' if needs_quotes(text) or text[:1] == " " else text

    def texts(cells: list[str]) -> list[str]:
        return [cell if cell[:1].isalpha() and not needs_quotes(cell) else quoted(cell) for cell in cells]

    file.write("\ufeff".encode())
    for columns in _formatted(table, texts, number="%s", truth=("False", "True"), missing=""):
        file.write("\r\n".join(map(separator.join, zip(*columns, strict=True))).encode(errors="replace") + b"\r\n")


def write_xlsx(file: BinaryIO, table: pd.DataFrame, sheet: str) -> None:
    """One sheet with a frozen, bold header and filters. No cell is a formula."""
    if len(table) > MAX_SHEET_ROWS:
        raise InputError(f"{len(table):,} rows are more than Excel's {MAX_SHEET_ROWS:,}; write .csv, or fewer rows.")

    def texts(cells: list[str]) -> list[str]:
        spelled = (xml_text(cell[:MAX_CELL_CHARACTERS]).replace("_x0", "_x005F_x0") for cell in cells)
        return [f'<c t="inlineStr" s="1"><is><t xml:space="preserve">{cell}</t></is></c>' for cell in spelled]

    truth = ('<c t="b"><v>0</v></c>', '<c t="b"><v>1</v></c>')
    blocks = _formatted(table, texts, number="<c><v>%s</v></c>", truth=truth, missing="<c/>")
    header = "".join(cell.replace('s="1"', 's="2"') for (cell,) in next(blocks))
    widths = "".join(
        f'<col min="{place}" max="{place}" width="{32 if dtype.kind == "O" else 14}" customWidth="1"/>'
        for place, dtype in enumerate(table.dtypes, 1)
    )
    area = f"A1:{_column_letters(table.shape[1])}{len(table) + 1}"
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # Members opened by name bear no date, so the same table gives the same bytes.
        for name, content in _PARTS.items():
            with archive.open(name, "w") as part:
                part.write(content.replace("SHEET", sheet).encode())
        with archive.open("xl/worksheets/sheet1.xml", "w") as part:
            part.write(f'<worksheet xmlns="{_MAIN}"><dimension ref="{area}"/>{_FROZEN}<cols>{widths}</cols>'.encode())
            part.write(f"<sheetData><row>{header}</row>".encode())
            for columns in blocks:
                part.writelines(f"<row>{''.join(cells)}</row>".encode() for cells in zip(*columns, strict=True))
            part.write(f'</sheetData><autoFilter ref="{area}"/></worksheet>'.encode())


def xml_text(text: str) -> str:
    """`text` as XML content. A character that XML cannot hold becomes a space."""
    return escape(text if text.isprintable() else _NOT_XML.sub(" ", text), quote=False)


def _formatted(
    table: pd.DataFrame, texts: Callable[[list[str]], list[str]], *, number: str, truth: tuple[str, str], missing: str
) -> Iterator[list[list[str]]]:
    """Blocks of rows, the header first, each as columns of finished cells."""

    def cells(column: pd.Series) -> list[str]:
        if column.dtype.kind not in "biuf":
            return texts([value if type(value) is str else _as_text(value) for value in np.asarray(column).tolist()])
        codes, distinct = pd.factorize(column.replace([np.inf, -np.inf], np.nan))
        values = tuple(distinct.tolist())
        if column.dtype.kind == "b":
            spelled = [truth[value] for value in values]
        else:
            digits = "%d" if column.dtype.kind != "f" else "%.12g" if column.dtype.itemsize > 4 else "%.8g"
            spelled = (f"{number % digits}\n" * len(values) % values).splitlines()
        return np.array([*spelled, missing], object)[codes].tolist()

    yield [texts([str(name)]) for name in table.columns]
    for start in range(0, len(table), _ROWS_AT_ONCE):
        yield [cells(column) for _, column in table.iloc[start : start + _ROWS_AT_ONCE].items()]


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return LIST_SEPARATOR.join(map(str, value))
    return "" if pd.isna(value) is True else str(value)


def _column_letters(number: int) -> str:
    return _column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FROZEN = (
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" '
    'state="frozen"/></sheetView></sheetViews>'
)
# The least that a workbook needs. Style 1 is text, which stays text when edited; style 2 is bold text.
_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_RELATION}/styles" Target="styles.xml"/></Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>
<sheets><sheet name="SHEET" sheetId="1" r:id="rId1"/></sheets></workbook>""",
    "xl/styles.xml": f"""<styleSheet xmlns="{_MAIN}">
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf numFmtId="0" fontId="0"/></cellStyleXfs>
<cellXfs><xf numFmtId="0" fontId="0" xfId="0"/><xf numFmtId="49" fontId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>""",
}
