"""How to start the term peers, and the work folder that holds their environment, inputs and rankings."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from lsp_core import datasets

WORK = Path.home() / ".cache" / "lsp-core" / "peers"
SCRIPTS = Path(__file__).parent / "peer_scripts"

Command = list[str | Path]


def corpus_folder(name: str) -> Path:
    """A public corpus as text files, which is how every system receives it."""
    folder = WORK / "texts" / name
    for stale in set(folder.glob("*.txt")) - set(datasets.write_documents(name, folder)):
        stale.unlink()
    return folder


def spacy_model() -> Path:
    """The folder of spaCy's small English model."""
    for config in (WORK / "spacy-model").rglob("en_core_web_sm-*/config.cfg"):
        return config.parent
    raise SystemExit(f"spaCy's model is not in {WORK / 'spacy-model'}; benchmarks/README.md says how to install it.")


def lsp_command(*arguments: str | Path) -> Command:
    """Our own command, as installed beside the running Python."""
    return [_program("lsp", Path(sys.executable).parent), *arguments]


def yake_command(folder: Path, output: Path, lang: str) -> Command:
    """Write YAKE's ranking to a JSON file."""
    return [sys.executable, SCRIPTS / "rank_with_yake.py", folder, output, "--lang", lang]


def jate_command(folder: Path, output: Path, measures: Sequence[str]) -> Command:
    """Write JATE's ranking of English texts by each measure to a JSON file."""
    python = _program("python", WORK / "jate" / ("Scripts" if sys.platform == "win32" else "bin"))
    return [python, SCRIPTS / "rank_with_jate.py", folder, output, "--model", spacy_model(), "--measures", *measures]


def _program(name: str, folder: Path) -> str:
    if found := shutil.which(name, path=folder):
        return found
    raise SystemExit(f"There is no {name} in {folder}; benchmarks/README.md says how to install it.")
