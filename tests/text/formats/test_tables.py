import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsp_core import InputError, read_sentences
from lsp_core.text.formats.spreadsheets import write_csv
from lsp_core.text.formats.tables import read_tables
from lsp_core.text.reading import find_files, read_texts
from tests.text.formats.small_files import write_workbook

ROWS = [["La inflación sube, y baja.", "SPE", "a"], ["NA", "GEN", "b"], ["null", "GEN", "None"]]
CLEAN = 'text,label,document\n"La inflación sube, y baja.",SPE,a\nNA,GEN,b\nnull,GEN,None\n'
SEMICOLONS = "text;label;document\nLa inflación sube, y baja.;SPE;a\nNA;GEN;b\nnull;GEN;None\n"


@pytest.fixture
def save(tmp_path):
    def save(content, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        SEMICOLONS.replace(";", " ; "),
        "sep=;\n" + SEMICOLONS,
        "My sentences, 2026\n\n" + SEMICOLONS,
        "Text;;\n;;\n" + SEMICOLONS.replace("\nNA", "\n;;\n\nNA") + ";;\n",
        SEMICOLONS.replace("text;label;document", "TEXTO; Etiqueta ;Documento"),
        SEMICOLONS.replace("\n", ";\r\n"),
        SEMICOLONS.replace("\nNA", "\ntext;label;document\nNA"),
        CLEAN.replace("null,GEN", "null,gen. "),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_variations_give_the_clean_table(save, content, encoding):
    assert read_sentences(save(content, encoding=encoding)).to_numpy().tolist() == ROWS


def test_a_workbook_with_a_title_and_a_sheet_of_notes(tmp_path):
    sheet = [["My sentences"], [], [None, "Text", "LABEL", "Document"], *([None, *row] for row in ROWS)]
    assert read_sentences(write_workbook(tmp_path / "t.xlsx", [["Read me"]], sheet)).to_numpy().tolist() == ROWS


def test_named_columns_and_no_documents(save):
    table = read_sentences(save("line,kind\nOne,1\nTwo,0\n"), column="Line", label="kind")
    assert table.to_numpy().tolist() == [["One", "1", "sentence 1"], ["Two", "0", "sentence 2"]]


def test_quotation_marks_as_they_stand_in_tsv(save):
    table = read_sentences(save('text\tlabel\n"Yes," he said.\tGEN\n"No\tSPE\n', "t.tsv"))
    assert table["text"].tolist() == ['"Yes," he said.', '"No']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("line,label\nOne,a\n", "no column named 'text'.*line, label"),
        ("text,kind\nOne,a\n", "no column named 'label'.*text, kind"),
        ("text,label\nOne,a\nTwo,\n", "row 3 has no label"),
        ("text,label\nOne, two,a\n", "row 2 has 3 cells"),
        ('text,label\nOne,a\n"Two,b\nThree,c\n', "row 3 has a stray or unclosed double quote"),
        ("text,Text,label\nOne,Two,a\n", "two of its columns"),
        ("text,label\n", "no sentences"),
        ("", "no column named 'text'"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(save, content, message):
    with pytest.raises(InputError, match=rf"table\.csv.*{message}"):
        read_sentences(save(content))


def test_a_table_of_texts_has_one_document_a_row(save):
    path = save('id,text\nx1,"One.\n\nTwo."\nx2,\nx3,NA\n')
    assert read_texts(find_files(path)) == [("table.csv: x1", "One.\n\nTwo."), ("table.csv: x3", "NA")]


def test_a_single_column_keeps_its_commas(save):
    assert read_texts(find_files(save("text\nOne, two.\nThree; four, five.\n"))) == [
        ("table.csv: 1", "One, two."),
        ("table.csv: 2", "Three; four, five."),
    ]


def test_a_cell_may_hold_a_long_document(save):
    assert read_texts(find_files(save("text,year\n" + "word " * 50_000 + ",2020\n")))[0][1] == "word " * 50_000


@given(st.lists(st.text("ab=+-@' \t\n\",;|é", max_size=6), min_size=1, max_size=5), st.sampled_from(",\t"))
def test_any_text_reads_back_unchanged(tmp_path_factory, cells, separator):
    with (path := tmp_path_factory.getbasetemp() / "round-trip.csv").open("wb") as file:
        write_csv(file, pd.DataFrame({"text": cells, "number": 1}), separator)
    (table,) = read_tables(path, {"text"}.__contains__)
    assert table.column(0) == cells


def test_numbers_are_exact_and_missing_ones_empty():
    columns = {"a": [0.1 + 0.2, np.nan], "b": [-1e-20, np.inf], "c": [-3, 2**60], "d": [True, False]}
    table = pd.DataFrame(columns).assign(e=np.float32(0.1), f=pd.array([1, None], "Int64"), g=[["x", "y"], None])
    write_csv(file := io.BytesIO(), table, header=False)
    assert (
        file.getvalue() == b"0.30000000000000004,-1e-20,-3,True,0.1,1.0,x | y\r\n,,1152921504606846976,False,0.1,,\r\n"
    )
