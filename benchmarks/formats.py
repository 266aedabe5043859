"""Each reader and writer on 200,000 English words and their terms. The Word file and the PDF need LibreOffice."""

import shutil
import subprocess
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import lsp_core as lsp
from benchmarks.timing import time_function
from lsp_core.terms.export import SUFFIXES
from lsp_core.text.reading import find_files, read_texts

WORDS = 200_000


def run() -> pd.DataFrame:
    lines = lsp.datasets.load_documents("acter-en-all")["text"].str.split("\n").explode()
    lines = lines.map(lambda line: " ".join(line.split())).loc[lambda line: line != ""]
    paragraphs = lines[(lines.str.count(" ") + 1).cumsum() <= WORDS].tolist()
    terms = lsp.extract_terms(lsp.annotate("\n\n".join(paragraphs), "en"))
    rows = []

    def measure(job, path, size, unit, function):
        rows.append({"job": job, "format": path.suffix, "size": size, "unit": unit, **time_function(function).row()})

    with TemporaryDirectory() as folder:
        for file in find_files(_save(paragraphs, Path(folder))):
            measure("read documents", file.path, WORDS, "words", partial(read_texts, [file], "en"))
        for path in (Path(folder) / f"terms{suffix}" for suffix in SUFFIXES):
            measure("write_terms", path, len(terms), "terms", partial(lsp.write_terms, terms, path))
            measure("read_termbase", path, len(terms), "terms", partial(lsp.read_termbase, path))
    return pd.DataFrame(rows).sort_values("job", kind="stable", ignore_index=True)


def _save(paragraphs: list[str], folder: Path) -> list[Path]:
    for suffix in ("txt", "md"):
        (folder / f"text.{suffix}").write_text("\n\n".join(paragraphs), encoding="utf-8-sig")
    (folder / "text.html").write_text("".join(f"<p>{escape(text)}" for text in paragraphs), encoding="utf-8")
    pd.DataFrame({"text": paragraphs}).to_csv(folder / "text.csv")
    pd.DataFrame({"text": paragraphs}).to_excel(folder / "text.xlsx")
    if soffice := shutil.which("soffice"):
        for kind in ("docx", "pdf"):
            options = [f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to", kind]
            subprocess.run([soffice, *options, "text.txt"], cwd=folder, check=True, capture_output=True)
    return sorted(folder.glob("text.*"))
