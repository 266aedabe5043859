import csv
import io
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lsp_core as lsp
from lsp_core.terms.decision_file import Decision, DecisionFile, clean_text, read_decisions
from lsp_core.terms.reviewing import Reviewer
from tests.terms.tagged import WIND, row, tagged

FROZEN = Path(__file__).parent / "frozen" / "decisions-1.csv"
TEXT = FROZEN.read_text(encoding="utf-8-sig")
AWKWARD = ["=1+1", "-5", "@x", "'quoted", "007", "'007", "1/2", "3-4", "1e5", "50%", "12:30", "OCT4", "true", "NA"]
AWKWARD += ["تلوث الهواء", 'a "b"; c, d', "two\nlines"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "decisions.csv"


def start(path):
    corpus = tagged(WIND)
    return Reviewer(lsp.extract_terms(corpus), corpus, path)


def resaved(separator=",", order=lambda rows: rows):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(order(list(csv.reader(io.StringIO(TEXT)))))
    return text.getvalue()


def test_the_frozen_file_opens():
    decided = lsp.apply_decisions(lsp.extract_terms(tagged(WIND)), FROZEN)
    turbine = row(decided, "wind-turbine")
    assert (turbine["translation"], turbine["note"], turbine["frequency"]) == ("éolienne", "=see rotor", 5)
    assert (row(decided, "rotor blade")["note"], row(decided, "rotor blades")["status"]) == ("1/2", "rejected")
    assert decided["term"].iloc[-1] == "yaw drive"
    assert decided.attrs["target_lang"] == "fr"


@given(st.text().map(clean_text) | st.sampled_from(AWKWARD))
def test_any_text_reads_back(tmp_path_factory, text):
    decision = Decision("a", "accepted", text, text, text, ("a", "b"), ("a",), 3, "NOUN")
    stored = DecisionFile(tmp_path_factory.getbasetemp() / "any.csv", "en", "es", (decision,))
    stored.write()
    assert read_decisions(stored.path) == stored


@pytest.mark.parametrize(
    "content",
    [
        resaved(";").encode("cp1252"),
        resaved(";", lambda _: [[line] for line in TEXT.splitlines()]).encode(),
        resaved("\t").encode("utf-16"),
        resaved(order=lambda rows: [cells[::-1] for cells in rows]).encode(),
        resaved(order=lambda rows: [["My review"], [], *([*cells, "", ""] for cells in rows), [""] * 14]).encode(),
        TEXT.replace("accepted", "Accepted ").replace("term,status", "Term,STATUS").encode(),
    ],
    ids=["semicolons", "all-in-one-column", "unicode-text", "moved-columns", "title-and-empty-cells", "capitals"],
)
def test_files_as_spreadsheets_save_them(path, content):
    path.write_bytes(content)
    assert read_decisions(path, "en").decisions == read_decisions(FROZEN).decisions


def test_a_real_spreadsheet_changes_nothing(libreoffice, path, tmp_path):
    decisions = tuple(Decision(text, "accepted", text, variants=(text,), keys=(text,)) for text in AWKWARD)
    DecisionFile(path, "en", "ar", decisions).write()
    command = [libreoffice, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += ["--infilter=CSV:44,34,76,1,,1033,false,true"]  # detect dates and the like, as Excel does
    command += ["--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76", "--outdir", tmp_path / "saved", path]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    assert read_decisions(tmp_path / "saved" / path.name).decisions == decisions


def test_rows_and_columns_added_by_hand_are_kept(path):
    path.write_text(TEXT.replace(" 1\n", " 1,client\n") + "Tower,accepted,tour,,,,,,,,,,ACME\n", encoding="utf-8")
    reviewer = start(path)
    reviewer.edit("tower", note="steel")
    assert row(reviewer.terms, "Tower")["frequency"] == 1
    saved = list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))[-1]
    assert (saved["translation"], saved["note"], saved["client"]) == ("tour", "steel", "ACME")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,status\nrotor,accepted\n", "not a decisions file"),
        ("Dear diary", "not a decisions file"),
        ("\x89PNG\0\0\0\x01\x02", "decisions.csv"),
        (TEXT.replace("decisions 1", "decisions 2"), "version 2, newer than 1"),
        (TEXT.replace("rejected", "maybe"), "row 4 has the status 'maybe'"),
        (TEXT.replace(",en,", ",es,"), "its terms are in 'es'"),
        (TEXT.replace("status", "verdict"), "'status' is missing"),
        (TEXT.replace("rotor", "?????"), "row 3 has question marks"),
        (TEXT + ",accepted\n", "row 6 has no term"),
        (TEXT + "tower,,,,,,,,,,de\n", "holds fr, de"),
    ],
)
def test_a_file_that_is_not_understood_is_never_overwritten(path, content, message):
    running = start(path)
    path.write_text(content, encoding="utf-8")
    for attempt in (lambda: start(path), lambda: running.accept("rotor")):
        with pytest.raises(lsp.InputError, match=message):
            attempt()
    assert path.read_text(encoding="utf-8") == content


def test_an_empty_file_is_a_new_review(path):
    path.touch()
    start(path).accept("rotor")
    assert [decision.term for decision in read_decisions(path).decisions] == ["rotor"]
