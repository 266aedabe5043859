"""How a DataFrame looks in a notebook: Arabic in order, text as text, lists as a reader would write them."""

from itertools import cycle
from numbers import Number
from typing import Any

import pandas as pd
import regex

LONGEST_CELL = 240
MOST_COLUMNS = 40
_RIGHT_TO_LEFT = regex.compile(r"\P{L}*[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_CONCORDANCE = {"left": "end", "match": "center", "right": "start"}


def cell_text(value: object) -> str:
    """One line for a cell. Each item of a list keeps its own direction, so commas stay between items."""
    if isinstance(value, list | tuple):
        items = [str(item) for item in value]
        if any(_RIGHT_TO_LEFT.match(item) for item in items):
            return cell_text("\u200f" + "، ".join(f"\u2068{item}\u2069" for item in items))
        return cell_text(", ".join(items))
    text = " ".join(str(value).split())
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"


def _holds_text(column: pd.Series) -> bool:
    return column.dtype.kind == "O"


def _reads_right_to_left(column: pd.Series) -> bool:
    sample = [cell_text(value) for value in column.head(20)]
    return 2 * sum(bool(_RIGHT_TO_LEFT.match(text)) for text in sample) > len(sample)


def _cell_attributes(table: pd.DataFrame) -> list[str]:
    """For each column, the direction and alignment of its cells."""
    concordance = set(_CONCORDANCE) <= set(table.columns)
    direction = "rtl" if concordance and _reads_right_to_left(table["match"]) else "ltr"
    attributes = []
    for name, column in table.items():
        if concordance and name in _CONCORDANCE:
            attributes.append(f' dir="{direction}" style="text-align:{_CONCORDANCE[name]}"')
        elif _holds_text(column) and not any(isinstance(value, Number) for value in column.head(20).dropna()):
            attributes.append(f' dir="auto" style="text-align:{"right" if _reads_right_to_left(column) else "left"}"')
        else:
            attributes.append("")
    return attributes


def table_html(table: pd.DataFrame) -> str:
    """The table as pandas would show it, with each cell in its own direction and `$` safe from MathJax."""
    if table.columns.is_unique and set(_CONCORDANCE) <= set(table.columns) and _reads_right_to_left(table["match"]):
        # What comes before an Arabic match stands to its right.
        table = table[[{"left": "right", "right": "left"}.get(name, name) for name in table.columns]]
    if table.columns.is_unique and table.columns.nlevels == 1 and "ngram" in table and table["ngram"].dtype == "str":
        table = table.assign(ngram=table["ngram"].str.replace(" ", "␣"))  # its spaces count, and HTML would hide them
    most_rows = pd.get_option("display.max_rows")
    cut = most_rows and len(table) > most_rows
    plain = table.shape[1] <= MOST_COLUMNS and table.columns.is_unique
    html = table.to_html(
        max_rows=(pd.get_option("display.min_rows") or most_rows) if cut else None,
        max_cols=MOST_COLUMNS,
        formatters={name: cell_text for name, column in table.items() if _holds_text(column)} if plain else None,
        show_dimensions="truncate",
        border=0,
    )
    # Cells are escaped by now, so each "<td>" is a real one, and they come row by row.
    attributes = _cell_attributes(table) if plain else [' dir="auto"']
    in_turn = cycle(attributes)
    html = regex.sub("<td>", lambda _: f"<td{next(in_turn)}>", html)
    if plain and table.columns.nlevels == 1:
        html = _align_headings(html, attributes, table.index.nlevels)
    html = html.replace("<th>", '<th dir="auto">')
    return f'<div class="lsp-table tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{html}</div>'


def _align_headings(html: str, attributes: list[str], index_levels: int) -> str:
    headings = iter([""] * index_levels + attributes)
    return regex.sub("<th>", lambda _: f"<th{next(headings)}>", html, count=index_levels + len(attributes))


def show_tables(shell: Any) -> None:
    """Have an IPython shell show DataFrames with `table_html`, unless it was given another way."""
    formatter = shell.display_formatter.formatters["text/html"]
    if pd.DataFrame not in formatter:
        formatter.for_type(pd.DataFrame, table_html)
