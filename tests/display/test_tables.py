import subprocess
import sys

import lxml.html
import pandas as pd
import pytest

from lsp_core.display.tables import LONGEST_CELL, table_html


def cells(table, path="//td"):
    return lxml.html.fromstring(table_html(table)).xpath(path)


def test_markup_and_dollars_stay_text():
    nasty = "<script>alert(1)</script> <td> <th> $5 & $6"
    table = pd.DataFrame({nasty: [nasty], "variants": [[nasty, "b"]]}, index=[nasty])
    assert [cell.text for cell in cells(table)] == [nasty, f"{nasty}, b"]
    assert [cell.text for cell in cells(table, "//th")] == [None, nasty, "variants", nasty]
    assert not cells(table, "//script")
    assert "mathjax_ignore" in cells(table, "/html/body/div")[0].classes


def test_each_cell_takes_its_own_direction_and_each_column_its_side():
    table = pd.DataFrame({"ar": ["غاز CO2", "تلوث"], "n": [1, 2], "en": ["gas", "air"]})
    assert [cell.get("dir") for cell in cells(table)] == ["auto", None, "auto"] * 2
    assert [cell.get("style") for cell in cells(table)] == ["text-align:right", None, "text-align:left"] * 2


def test_items_of_an_arabic_list_do_not_run_into_each_other():
    (cell,) = cells(pd.DataFrame({"variants": [["غاز CO2", "NO2 غاز"]]}))
    assert cell.text == "\u200f\u2068غاز CO2\u2069، \u2068NO2 غاز\u2069"


@pytest.mark.parametrize(
    ("words", "on_screen", "direction"),
    [
        (["the", "rate", "rose"], ["the", "rate", "rose"], "ltr"),
        (["زاد", "التلوث", "هنا"], ["هنا", "التلوث", "زاد"], "rtl"),
    ],
)
def test_a_concordance_reads_across_its_columns(words, on_screen, direction):
    shown = cells(pd.DataFrame([words], columns=["left", "match", "right"]))
    assert [cell.text for cell in shown] == on_screen
    assert {cell.get("dir") for cell in shown} == {direction}


def test_the_spaces_of_an_ngram_show():
    assert [cell.text for cell in cells(pd.DataFrame({"ngram": [" ", "de ", "de"]}))] == ["␣", "de␣", "de"]


def test_long_tables_and_long_texts_are_cut():
    table = pd.DataFrame({"text": ["word " * 1_000] * 1_000, "n": range(1_000)})
    assert len(cells(table, "//tbody/tr")) == 11
    assert len(cells(table)[0].text) == LONGEST_CELL + 1
    assert cells(table)[-1].text == "999"
    assert cells(table)[-1].get("dir") is None


NUMBERS = pd.DataFrame({"a": ["x", "y"], "b": ["u", None], "c": [1.5, None]})


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame(),
        NUMBERS,
        NUMBERS.head(0),
        NUMBERS[[]],
        NUMBERS[["a", "a", "c"]],
        NUMBERS.set_index("a"),
        NUMBERS.set_index(["a", "c"]),
        NUMBERS.set_index(["a", "c"]).T,
        NUMBERS.astype({"a": "category"}),
        NUMBERS.set_axis([2, 0, 1], axis=1),
        pd.DataFrame([["x", *range(100)]]),
    ],
)
def test_any_table_shows_the_values_that_pandas_shows(table):
    usual = lxml.html.fromstring(table.to_html(max_cols=40)).xpath("//td | //th")
    assert [cell.text for cell in cells(table, "//td | //th")] == [cell.text for cell in usual]


def test_importing_the_package_is_enough_in_a_notebook():
    script = (
        "import pandas; from IPython.core.interactiveshell import InteractiveShell;"
        "shell = InteractiveShell.instance(); import lsp_core;"
        "print(shell.display_formatter.format(pandas.DataFrame({'term': ['a']}))[0]['text/html'])"
    )
    assert "lsp-table" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
