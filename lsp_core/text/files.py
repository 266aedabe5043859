"""Which files a path stands for."""

import os
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lsp_core.errors import InputError
from lsp_core.storage import PathLike
from lsp_core.text.formats.plain import ReadingWarning

Paths = PathLike | Iterable[PathLike]

KINDS = {
    ".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown", ".pdf": "pdf", ".docx": "word",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".conllu": "conllu",
    ".csv": "table", ".tsv": "table", ".xlsx": "table",
}  # fmt: skip
# Documents that a user would miss: in a folder they count as unreadable, and are not just passed over.
OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx", ".odp")
REPORT_MARK = b'<meta name="generator" content="lsp-core'


class InputFile(NamedTuple):
    """A file to read: where it is, its document's name, its size in bytes, and its kind ("" if none that we read)."""

    path: Path
    name: str
    size: int
    kind: str


def find_files(paths: Paths, column: str | None = None) -> list[InputFile]:
    """The files under `paths`, each once: in the order given, and by name within a folder.

    In a folder, hidden files, files that hold no text and lsp-core's own output are passed over, and counted in one
    `ReadingWarning`. A table counts as text if it has the column `column`, or one with a usual name such as "text".
    """
    given = _as_paths(paths)
    found: list[InputFile] = []
    passed_over: list[str] = []
    for path in given:
        if not path.is_dir():
            found.append(describe_file(path))
            continue
        for name, entry in sorted(_walk(path, "", {path.resolve()})):
            if _is_document(entry, column):
                found.append(_describe(entry, name, _kind(entry)))
            else:
                passed_over.append(name)
    notice = f"Passed over {_list(passed_over)}."
    if not found:
        places = ", ".join(map(str, given)) or "an empty list of paths"
        raise InputError(f"No documents in {places}; give {', '.join(KINDS)} files." + f" {notice}" * bool(passed_over))
    if passed_over:
        warnings.warn(notice, ReadingWarning, stacklevel=3)
    if len(given) > 1:
        found = _told_apart(found)
    return found


def describe_file(path: PathLike) -> InputFile:
    """One file that the user named."""
    (file,) = _as_paths([path])
    return _describe(file, file.name, "corpus" if _is_saved_corpus(file) else _kind(file))


def _as_paths(paths: Paths) -> list[Path]:
    listed = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str | bytes) else [paths]
    given = []
    for path in listed:
        if not isinstance(path, str | os.PathLike) or path == "":
            raise InputError(f"{path!r:.80} is not a path; give a file, a folder or a list of them.")
        given.append(Path(os.path.expanduser(path)))  # noqa: PTH111 (Path.expanduser fails on "~$lock.docx")
        if not os.path.exists(given[-1]):  # noqa: PTH110 (Path.exists fails on a long text given by mistake)
            raise InputError(f"There is no file or folder {str(path)!r:.300}. Check the path; for text, use annotate.")
    return given


def _walk(folder: Path, prefix: str, seen: set[Path]) -> Iterator[tuple[str, Path]]:
    """The files below `folder` with their names. A hidden folder is given as one entry, and not entered."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(f"Cannot open the folder {folder}: {error.strerror}.") from error
    for entry in entries:
        path, name = folder / entry.name, prefix + unicodedata.normalize("NFC", entry.name)
        if not entry.is_dir() or _is_hidden(path):
            yield name, path
        elif (real := path.resolve()) not in seen:  # links may lead in a circle
            seen.add(real)
            yield from _walk(path, f"{name}/", seen)


def _kind(path: Path) -> str:
    return KINDS.get(path.suffix.lower(), "")


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$")) or path.name == "__MACOSX"


def _is_document(path: Path, column: str | None) -> bool:
    if _is_hidden(path):
        return False
    kind = _kind(path)
    try:
        if kind == "html":
            with path.open("rb") as file:
                return REPORT_MARK not in file.read(4096)
        if kind == "table":
            from lsp_core.text.formats.text_tables import holds_texts

            return holds_texts(path, column)
    except (OSError, InputError):
        return True  # reading it will name the cause
    return bool(kind) or path.suffix.lower() in OTHER_DOCUMENTS


def _is_saved_corpus(path: Path) -> bool:
    """`Corpus.save` takes any name, so the content decides."""
    try:
        with zipfile.ZipFile(path) as archive:
            return "header.npy" in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def _describe(path: Path, name: str, kind: str) -> InputFile:
    return InputFile(path.absolute(), _printable(name), path.stat().st_size if path.exists() else 0, kind)


def _printable(name: str) -> str:
    """A file name in NFC, with "?" for bytes that are no character."""
    return unicodedata.normalize("NFC", name).encode(errors="replace").decode()


def _told_apart(files: list[InputFile]) -> list[InputFile]:
    """Each file once. Files of the same name get as much of their folders as tells them apart."""
    first: dict[Path, InputFile] = {}
    for file in files:
        first.setdefault(file.path.resolve(), file)
    files = list(first.values())
    for depth in range(2, max(len(file.path.parts) for file in files) + 1):
        uses = Counter(file.name for file in files)
        files = [
            file._replace(name=_printable(Path(*file.path.parts[-depth:]).as_posix())) if uses[file.name] > 1 else file
            for file in files
        ]
    return files


def _list(names: list[str], shown: int = 5) -> str:
    # Hidden files matter least, so they are the last to be named.
    ordered = sorted(names, key=lambda name: _is_hidden(Path(name)))
    listed = ", ".join(map(_printable, ordered[:shown])) + ", …" * (len(names) > shown)
    counted = "1 file that is not a document" if len(names) == 1 else f"{len(names):,} files that are not documents"
    return f"{counted}: {listed}"
