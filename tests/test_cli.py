import json
import os
import re
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import typer

import lsp_core as lsp
from lsp_core import cli
from tests.commands import PATIENCE, run, start, succeed

ENGLISH = lsp.datasets.sample_folder("en")
PAPER, LETTER = ENGLISH / "specialized" / "drug-therapy.txt", ENGLISH / "general" / "letter-about-mum.txt"
ARABIC = lsp.datasets.sample_folder("ar") / "specialized" / "talawwuth-al-hawa.txt"
SPANISH = lsp.datasets.sample_folder("es")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PAPER, "paper.txt")
    shutil.copy(LETTER, "letter.txt")
    Path("empty.txt").touch()
    Path("damaged.pdf").write_bytes(b"%PDF-1.4 and no more")
    Path("table.csv").write_text("text\nThe patient has heart failure and takes a loop diuretic every day.\n")


@pytest.fixture(scope="module", params=cli.METHODS)
def trained(request, tmp_path_factory):
    """A method, its model from one file a side, and what the command said."""
    path = tmp_path_factory.mktemp("model") / "model.lsp"
    outcome = succeed("train", "--specialized", PAPER, "--general", LETTER, "--method", request.param, "-o", path)
    return request.param, path, outcome


def shown_terms(outcome):
    return [line.split(maxsplit=4)[-1] for line in outcome.out.splitlines()[1:]]


def read_table(path):
    path = Path(path)
    if path.suffix == ".xlsx":
        return pd.read_excel(path, keep_default_na=False)
    return pd.read_csv(path, sep="\t" if path.suffix == ".tsv" else ",", keep_default_na=False)


def files_here():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"]])
def test_help_lists_the_commands(arguments):
    assert all(name in succeed(*arguments).out for name in ("demo", "terms", "sentences", "train", "report"))


def test_the_reference_page_has_every_command_and_option():
    page = (Path(__file__).parents[1] / "book" / "reference" / "commands.md").read_text(encoding="utf-8")
    for name, command in typer.main.get_command(cli.app).commands.items():
        assert f"## lsp {name}" in page
        options = [option for parameter in command.params for option in parameter.opts if option.startswith("-")]
        assert [option for option in options if f"`{option}" not in page] == []


def test_demo_shows_sentences_and_terms_and_writes_a_report():
    shown = succeed("demo").out
    assert re.findall(r"\t(SPE|GEN)\t", shown) == ["SPE", "SPE", "GEN", "GEN"]
    assert "heart failure" in shown.partition("The best terms")[2]
    assert "<html" in Path("lsp-demo.html").read_text(encoding="utf-8")


def test_terms_shows_the_best_thirty():
    expected = lsp.extract_terms(lsp.read_corpus("paper.txt"))["term"].tolist()
    assert shown_terms(succeed("terms", "paper.txt")) == expected[:30]
    assert shown_terms(succeed("terms", "paper.txt", "--top", 40)) == expected[:40]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_terms_writes_every_row_unless_top_is_given(suffix):
    expected = lsp.extract_terms(lsp.read_corpus("paper.txt"))["term"].tolist()
    assert f"Wrote {len(expected):,} candidates" in succeed("terms", "paper.txt", "-o", f"out{suffix}").err
    assert read_table(f"out{suffix}")["term"].tolist() == expected
    succeed("terms", "paper.txt", "--top", 7, "-o", f"out{suffix}")
    assert read_table(f"out{suffix}")["term"].tolist() == expected[:7]


def test_terms_writes_json_and_tbx_with_context_sentences():
    best = shown_terms(succeed("terms", "paper.txt", "--top", 5, "-o", "out.json"))
    assert best[0] in json.dumps(json.loads(Path("out.json").read_bytes()), ensure_ascii=False)
    succeed("terms", "paper.txt", "--top", 5, "-o", "out.tbx")
    assert set(best) <= set(lsp.read_termbase("out.tbx", lang="en"))
    assert Path("out.tbx").read_text(encoding="utf-8").count('type="context"') == 5


@pytest.mark.parametrize(
    "options",
    [
        {"patterns": "paper", "keys": "stem", "measure": "nlc_value"},
        {"patterns": "ADJ* NOUN+", "measure": "frequency"},
        {"min_words": 2, "max_words": 2, "min_freq": 2},
    ],
)
def test_terms_passes_its_options_on(options):
    arguments = [part for name, value in options.items() for part in (f"--{name.replace('_', '-')}", value)]
    expected = lsp.extract_terms(lsp.read_corpus("paper.txt"), top=30, **options)
    assert shown_terms(succeed("terms", "paper.txt", *arguments)) == expected["term"].tolist()


def test_terms_with_a_reference_and_a_termbase():
    Path("known.txt").write_text("Heart Failure\n")
    outcome = succeed("terms", "paper.txt", "--reference", "letter.txt", "--known", "known.txt", "--top", 1000)
    assert "keyness" in outcome.out.splitlines()[0]
    assert [term for term in shown_terms(outcome) if "(known)" in term] == ["heart failure (known)"]


@pytest.mark.parametrize("output", [[], ["-o", "out.tbx"]])
def test_terms_of_the_specialized_sentences_only(output):
    corpus = lsp.read_corpus(["paper.txt", "letter.txt"])
    expected = lsp.extract_terms(corpus.select(lsp.specialization(corpus) >= 0.5), measure="frequency", top=30)
    arguments = ["terms", "paper.txt", "letter.txt", "--measure", "frequency", "--top", 30, *output]
    assert shown_terms(succeed(*arguments, "--specialized-only")) == expected["term"].tolist()
    assert shown_terms(succeed(*arguments)) != expected["term"].tolist()


@pytest.mark.parametrize("options", [["--lang", "en"], ["--lang", "en", "--specialized-only"]])
def test_terms_of_an_empty_file(options):
    assert succeed("terms", "empty.txt", *options, "-o", "out.csv").out == "No terms were found.\n"
    assert read_table("out.csv").empty


@pytest.mark.parametrize("command", ["terms", "sentences"])
def test_a_column_of_a_table_and_an_unreadable_file(command):
    Path("table.csv").write_text("id,summary\n1,The patient has heart failure and takes a loop diuretic.\n")
    outcome = succeed(command, "table.csv", "damaged.pdf", "--column", "summary", "--skip-unreadable", "--lang", "en")
    assert "heart failure" in outcome.out
    assert "damaged.pdf" in outcome.err and outcome.err.count("\n") == 1


def test_sentences_shows_each_with_its_score():
    corpus = lsp.read_corpus(["paper.txt", "letter.txt"])
    rows = [line.split("\t") for line in succeed("sentences", "paper.txt", "letter.txt").out.splitlines()]
    assert [text.split() for *_, text in rows] == [text.split() for text in corpus.sentences["text"]]
    assert [float(score) for score, *_ in rows] == pytest.approx(lsp.specialization(corpus).tolist(), abs=0.0051)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_sentences_writes_a_table(suffix):
    assert succeed("sentences", "paper.txt", "letter.txt", "-o", f"out{suffix}").out == ""
    table = read_table(f"out{suffix}")
    assert table.columns.tolist() == ["document", "text", "predicted", "specialization"]
    usual = table.groupby("document")["predicted"].agg(lambda labels: labels.mode()[0])
    assert usual.to_dict() == {"paper.txt": "SPE", "letter.txt": "GEN"}


@pytest.mark.parametrize(("keep", "label"), [("specialized", "SPE"), ("general", "GEN")])
def test_sentences_keeps_one_register(keep, label):
    rows = [line.split("\t") for line in succeed("sentences", "paper.txt", "letter.txt").out.splitlines()]
    succeed("sentences", "paper.txt", "letter.txt", "--keep", keep, "-o", "out.txt")
    assert Path("out.txt").read_text(encoding="utf-8").splitlines() == [row[2] for row in rows if row[1] == label]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".txt"])
@pytest.mark.parametrize("text", ["", "We had a lovely time with the kids, and then we all went home."])
def test_sentences_ends_cleanly_with_nothing_to_keep(text, suffix):
    Path("in.txt").write_text(text)
    arguments = ["sentences", "in.txt", "--lang", "en", "--keep", "specialized"]
    assert succeed(*arguments).out == ""
    assert "Wrote 0 sentences" in succeed(*arguments, "-o", f"out{suffix}").err
    assert Path("out.txt").read_bytes() == b"" if suffix == ".txt" else read_table(f"out{suffix}").empty


def test_train_on_one_file_a_side_says_that_its_scores_flatter(trained):
    method, path, outcome = trained
    assert type(lsp.load_model(path)).__name__ == cli.METHODS[method]
    assert "splits by sentence" in outcome.out and "flatter" in outcome.err


@pytest.mark.parametrize("method", cli.METHODS)
def test_train_on_folders_tests_on_unseen_documents(method):
    for register in ("specialized", "general"):
        Path(register).mkdir()
        for path in sorted((SPANISH / register).iterdir())[:5]:
            Path(register, path.name).write_bytes(path.read_bytes())
    outcome = succeed("train", "--specialized", "specialized", "--general", "general", "--method", method, "-o", "m")
    assert "splits by document" in outcome.out and "flatter" not in outcome.err
    unseen = lsp.read_corpus(SPANISH / "specialized" / "traspaso-cambiario.txt")
    texts = lsp.read_corpus(["specialized", "general"])
    labels = np.where(texts.sentence_document < 5, "SPE", "GEN")
    expected = getattr(lsp, cli.METHODS[method])().fit(texts, labels).classify(unseen)
    pd.testing.assert_frame_equal(lsp.load_model("m").classify(unseen), expected)


def test_sentences_with_each_kind_of_model(trained):
    _, path, _ = trained
    expected = lsp.load_model(path).predict(lsp.read_corpus(["paper.txt", "letter.txt"])).tolist()
    arguments = ["sentences", "paper.txt", "letter.txt", "--model", path]
    assert [line.split("\t")[1] for line in succeed(*arguments).out.splitlines()] == expected
    succeed(*arguments, "--keep", "general", "-o", "out.csv")
    assert read_table("out.csv")["predicted"].tolist() == ["GEN"] * expected.count("GEN") != []
    assert succeed("sentences", "empty.txt", "--lang", "en", "--model", path).out == ""


def test_sentences_keeps_a_models_own_label_and_refuses_another_language():
    texts = ["The dose of the drug was doubled.", "We went home to my mum."] * 3
    lsp.save_model(lsp.LinearClassifier(lang="en").fit(texts, [1, 2] * 3), "m")
    Path("in.txt").write_text(" ".join(texts[:2]))
    assert succeed("sentences", "in.txt", "--model", "m", "--keep", 2).out.endswith(f"\t2\t{texts[1]}\n")
    assert "choose one of: 1, 2" in run("sentences", "in.txt", "--model", "m", "--keep", "general").err
    assert "trained on 'en'" in run("sentences", "in.txt", "--model", "m", "--lang", "es").err


def test_every_kind_of_model_refuses_texts_in_another_language(trained):
    Path("otro.txt").write_text(lsp.datasets.load_sample("es").texts[0], encoding="utf-8")
    outcome = run("sentences", "otro.txt", "--model", trained[1])
    assert outcome.code == 1 and "is for texts in 'en'" in outcome.err


def test_a_saved_model_or_corpus_does_not_replace_a_document(trained):
    Path("keep.docx").write_text("mine")
    for save in partial(lsp.save_model, lsp.load_model(trained[1])), lsp.annotate("A text.", "en").save:
        with pytest.raises(lsp.InputError, match="would be lost"):
            save("keep.docx")
    assert Path("keep.docx").read_text() == "mine"


def test_report_writes_one_page():
    succeed("report", "paper.txt", "letter.txt", "-o", "out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    assert "heart failure" in page and "letter.txt" in page


@pytest.mark.parametrize(
    ("command", "code", "named"),
    [
        ("nonsense", 2, "nonsense"),
        ("terms", 2, "PATH"),
        ("terms paper.txt --colour", 2, "--colour"),
        ("terms paper.txt --top many", 2, "--top"),
        ("report paper.txt", 2, "--output"),
        ("demo --lang xx", 1, "xx"),
        ("demo -o nowhere/out.html", 1, "nowhere"),
        ("terms missing.txt", 1, "missing.txt"),
        ("terms damaged.pdf", 1, "damaged.pdf"),
        ("terms paper.txt damaged.pdf -o out.csv", 1, "--skip-unreadable"),
        ("terms paper.txt --lang xx", 1, "xx"),
        ("terms paper.txt --lang ar", 1, "English"),
        ("terms paper.txt --measure best", 1, "best"),
        ("terms paper.txt --patterns (NOUN", 1, "(NOUN"),
        ("terms paper.txt --top -1", 1, "top=-1"),
        ("terms paper.txt --jobs 0", 1, "jobs=0"),
        ("terms paper.txt --jobs 0 -o out.tbx", 1, "jobs=0"),
        ("terms paper.txt --scheduler tcp://127.0.0.1:1 -o out.tbx", 1, "cannot be made on a cluster"),
        ("terms paper.txt --known missing.tbx", 1, "missing.tbx"),
        ("terms paper.txt -o out.doc", 1, "out.doc"),
        ("terms paper.txt -o nowhere/out.csv", 1, "nowhere"),
        ("terms paper.txt -o .", 1, "folder"),
        ("terms table.csv --column abstract", 1, "abstract"),
        ("sentences paper.txt --keep all", 1, "--keep all"),
        ("sentences paper.txt --model letter.txt", 1, "letter.txt"),
        ("sentences paper.txt damaged.pdf -o out.csv", 1, "damaged.pdf"),
        ("sentences paper.txt -o out.json", 1, "out.json"),
        ("train --specialized paper.txt --general letter.txt --method magic -o m", 1, "magic"),
        ("train --specialized paper.txt --general paper.txt -o m", 1, "both"),
        ("train --specialized paper.txt --general empty.txt -o m", 1, "general"),
        ("report paper.txt -o out.pdf", 1, "out.pdf"),
        ("terms table.csv -o table.csv", 1, "one of the inputs"),
        ("terms paper.txt --known table.csv -o table.csv", 1, "table.csv"),
        ("terms paper.txt --reference table.csv -o table.csv", 1, "one of the inputs"),
        ("sentences paper.txt -o ./paper.txt", 1, "one of the inputs"),
        ("train --specialized paper.txt --general letter.txt -o letter.txt", 1, "one of the inputs"),
        ("report paper.txt -o paper.txt", 1, "one of the inputs"),
    ],
)
def test_a_mistake_prints_one_line_and_changes_no_file(command, code, named):
    before = files_here()
    outcome = run(*command.split())
    assert (outcome.code, outcome.out) == (code, "")
    assert outcome.err.startswith("lsp: ") and outcome.err.count("\n") == 1 and named in outcome.err
    assert files_here() == before


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no control character in a file's name")
def test_neither_a_text_nor_a_file_name_sends_commands_to_the_terminal():
    Path("in.txt").write_text("The patient \x1b[2J has heart failure.")
    Path("damaged.pdf").rename("\x1b[2J.pdf")
    outcome = succeed("sentences", "in.txt", "\x1b[2J.pdf", "--lang", "en", "--skip-unreadable")
    assert "heart failure" in outcome.out and "[2J.pdf" in outcome.err
    assert "\x1b" not in outcome.out + outcome.err


def test_a_reader_that_stops_early_is_no_error():
    Path("long.txt").write_bytes(PAPER.read_bytes() * 60)  # more than a pipe holds
    with start("sentences", "long.txt") as process:
        assert b"\t" in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 0)


@pytest.mark.parametrize(
    ("env", "expected"),
    [({"PYTHONIOENCODING": "cp1252"}, "????"), ({"LC_ALL": "C", "PYTHONUTF8": "0"}, "الهواء")],
    ids=["a console that lacks the letters", "a redirection gets UTF-8"],
)
def test_output_where_utf_8_is_not_the_default(env, expected):
    process = start("terms", ARABIC, env=env)
    out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err) == (0, b"")
    assert expected in out.decode()


def test_import_and_help_load_no_heavy_library():
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    out, err = start("--help", before=listing, text=True).communicate(timeout=PATIENCE)
    assert "Usage: lsp" in out and "lsp_core" in err.split()
    assert not {"numpy", "pandas", "sklearn", "altair"} & set(err.split())
