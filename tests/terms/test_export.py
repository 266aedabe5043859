import csv
import errno
import json
import os

import pandas as pd
import pytest
from lxml import etree
from openpyxl import load_workbook
from translate.storage.tbx import tbxfile

from lsp_core import InputError, annotate, extract_terms, read_corpus, read_termbase, write_terms
from lsp_core.text.formats import spreadsheets
from lsp_core.text.formats.tables import read_tables
from tests.text.formats.real_software import convert

SUFFIXES = ["csv", "tsv", "xlsx", "json", "tbx"]
TEXT = "Heart failure (HF) is a common disease. Chronic heart failure lowers the blood pressure. Heart failures differ."
AWKWARD = [
    "=1+1", "+ve", "-ase", "@home", "'=1", "NA", "None", "تلوث الهواء", "inflación", 'a "b", c; d', "<r>x</r>",
    "<script>$x$ & y", "_x000D_", "http://example.org",
]  # fmt: skip
DECISIONS = """term,status,translation,definition,note,variants,keys,frequency,pos,lang,target_lang,lsp-core decisions 1
cardiac failure,accepted,insuficiencia cardíaca,A weak heart.,Check & ask,heart failure,heart failure,3,NOUN NOUN,en,es,
common disease,rejected,,,,common disease,common disease,1,ADJ NOUN,en,es,
"""


@pytest.fixture(scope="module")
def corpus():
    return annotate(TEXT, "en")


@pytest.fixture
def terms(corpus):
    return extract_terms(corpus)


@pytest.fixture
def decisions(tmp_path):
    (tmp_path / "decisions.csv").write_text(DECISIONS, encoding="utf-8")
    return tmp_path / "decisions.csv"


def records(path):
    if path.suffix == ".json":
        return json.loads(path.read_bytes())
    (table,) = read_tables(path, {"term"}.__contains__)
    return [dict(zip(table.header, cells, strict=False)) for _, cells in table.rows]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_awkward_text_reads_back_unchanged(tmp_path, suffix):
    write_terms(pd.DataFrame({"term": AWKWARD, "score": -1.5}), path := tmp_path / f"t.{suffix.upper()}")
    assert read_termbase(path) == AWKWARD


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_control_characters_spoil_no_file(tmp_path, suffix):
    write_terms(pd.DataFrame({"term": ["a\x0bb"], "note": "\0\x1b\ufffe"}), path := tmp_path / f"t.{suffix}")
    assert read_termbase(path) == ["a b"]


def test_no_cell_is_a_formula(tmp_path):
    table = pd.DataFrame({"term": AWKWARD, "score": -1.5})
    write_terms(table, tmp_path / "t.xlsx")
    assert {(term.data_type, score.value) for term, score in load_workbook(tmp_path / "t.xlsx").active[2:15]} == {
        ("s", -1.5)
    }
    write_terms(table, tmp_path / "t.csv")
    content = (tmp_path / "t.csv").read_text(encoding="utf-8")
    assert content.startswith("\ufeffterm,score\n'=1+1,-1.5\n'+ve,-1.5\n'-ase,-1.5\n'@home,")  # Excel needs the mark


def test_a_real_spreadsheet_shows_the_text(tmp_path, libreoffice):
    write_terms(pd.DataFrame({"term": AWKWARD}), tmp_path / "book.xlsx")
    write_terms(pd.DataFrame({"term": AWKWARD, "score": 1}), tmp_path / "plain.csv")
    utf8 = "Text - txt - csv (StarCalc):44,34,76"
    convert(libreoffice, [tmp_path / "book.xlsx"], f"csv:{utf8}", tmp_path / "out")
    convert(libreoffice, [f"--infilter={utf8}", tmp_path / "plain.csv"], f"csv:{utf8}", tmp_path / "out")
    for name in ("book", "plain"):
        with (tmp_path / "out" / f"{name}.csv").open(encoding="utf-8-sig") as file:
            assert [row[0].lstrip("'") for row in csv.reader(file)][1:] == [term.lstrip("'") for term in AWKWARD]


@pytest.mark.parametrize("suffix", SUFFIXES[:4])
def test_tables_hold_every_column(tmp_path, terms, suffix):
    write_terms(terms, path := tmp_path / f"t.{suffix}")
    readers = {"csv": pd.read_csv, "tsv": pd.read_table, "xlsx": pd.read_excel, "json": pd.read_json}
    table = readers[suffix](path)
    assert list(table) == list(terms)
    pd.testing.assert_frame_equal(table.drop(columns="variants"), terms.drop(columns="variants"), check_dtype=False)


@pytest.mark.parametrize("suffix", SUFFIXES[:4])
def test_a_review_reaches_tables(tmp_path, terms, corpus, decisions, suffix):
    write_terms(terms, path := tmp_path / f"t.{suffix}", corpus=corpus, decisions=decisions)
    rows = {row["term"]: row for row in records(path)}
    row = rows["cardiac failure"]
    assert list(row.values())[:6] == [
        "cardiac failure",
        "insuficiencia cardíaca",
        "accepted",
        "A weak heart.",
        "Check & ask",
        "HF",
    ]
    assert row["example"] in TEXT and "failure" in row["example"]
    assert "heart failures" in str(row["variants"]).lower()
    assert "chronic heart failure" in str(row.get("longer terms") or row["longer_terms"]).lower()
    assert rows["common disease"]["status"] == "rejected"
    assert "common disease" not in read_termbase(path)
    write_terms(terms, path, decisions=decisions, accepted_only=True)
    assert read_termbase(path) == ["cardiac failure"]


def test_a_review_reaches_tbx(tmp_path, terms, decisions):
    write_terms(terms, path := tmp_path / "t.tbx", decisions=decisions)
    (entry,) = etree.parse(path).xpath("//termEntry[langSet/tig[1]/term='cardiac failure']")
    assert entry.xpath("descrip[@type='definition']/text()") == ["A weak heart."]
    assert entry.xpath("note/text()")[0] == "Check & ask"
    assert entry.xpath("langSet/@xml:lang") == ["en", "es"]
    assert entry.xpath("langSet[1]/tig[1]/termNote/text()") == ["noun", "preferredTerm-admn-sts"]
    assert "failure" in entry.xpath("string(.//descrip[@type='context'])")
    assert entry.xpath(".//tig[termNote='acronym']/term/text()") == ["HF"]
    assert "heart failure" in entry.xpath(".//tig[termNote='variant']/term/text()")
    pairs = {unit.source: unit.target for unit in tbxfile.parsefile(str(path)).units}
    assert pairs["cardiac failure"] == "insuficiencia cardíaca"
    assert "blood pressure" in pairs and "common disease" not in pairs


def test_in_tbx_only_a_name_with_capitals_is_a_proper_noun(tmp_path):
    write_terms(pd.DataFrame({"term": ["Betz", "lidar"], "pos": "PROPN"}), tmp_path / "terms.tbx", lang="en")
    assert etree.parse(tmp_path / "terms.tbx").xpath("//*[@type='partOfSpeech']/text()") == ["properNoun", "noun"]


def test_tbx_is_valid(tmp_path, terms, decisions, formats):
    dtd = etree.DTD(formats / "TBXBasiccoreStructV02.dtd")
    for table, options in [(terms, {}), (terms, {"decisions": decisions}), (pd.DataFrame({"term": AWKWARD}), {})]:
        write_terms(table, tmp_path / "t.tbx", **options)
        dtd.assertValid(etree.parse(tmp_path / "t.tbx"))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_same_bytes_each_time_and_a_full_disk_loses_nothing(tmp_path, terms, suffix, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_terms(terms, path := tmp_path / f"t.{suffix}")
    earlier = path.read_bytes()
    write_terms(terms, path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_terms(terms.head(1), path)
    assert path.read_bytes() == earlier
    assert list(tmp_path.iterdir()) == [path]


def test_an_input_is_not_replaced(tmp_path):
    (source := tmp_path / "texts.csv").write_text(f"text\n{TEXT}")
    terms = extract_terms(read_corpus(source))
    with pytest.raises(InputError, match="one of the inputs"):
        write_terms(terms.head(3), source)


def test_a_review_is_not_replaced_even_if_it_was_not_given(terms, decisions):
    with pytest.raises(InputError, match="review decisions"):
        write_terms(terms, decisions)
    assert decisions.read_text(encoding="utf-8") == DECISIONS


@pytest.mark.parametrize("suffix", SUFFIXES[:4])
def test_an_empty_table(tmp_path, terms, suffix):
    write_terms(terms.head(0), path := tmp_path / f"t.{suffix}")
    assert read_termbase(path) == []


def test_mistakes(tmp_path, terms, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_SHEET_ROWS", 2)
    for table, name, options, message in [
        (terms, "t.docx", {}, "end its name with one of"),
        (terms, "missing/t.csv", {}, "does not exist"),
        (terms, "t.csv", {"accepted_only": True}, "needs a review"),
        (terms.assign(status=""), "t.csv", {"accepted_only": True}, "no accepted terms"),
        (terms.head(0), "t.tbx", {}, "TBX needs at least one"),
        (terms, "t.tbx", {"target_lang": '"'}, "not a language code"),
        (terms, "t.xlsx", {}, "more than Excel's 2"),
        (["heart"], "t.csv", {}, "table that extract_terms returns"),
    ]:
        with pytest.raises(InputError, match=message):
            write_terms(table, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
