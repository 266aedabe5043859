"""Atomic writes, and the versioned, pickle-free file that holds saved corpora and models."""

import json
import os
import shutil
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from lsp_core.errors import InputError

PathLike = str | os.PathLike[str]

MODELS = Path(__file__).parent / "models"
MAX_STORED_BYTES = 8 * 2**30
MAX_EXPANSION = 200
_ALWAYS_SAFE_BYTES = 256 * 2**20
_DOCUMENT_SUFFIXES = (
    ".txt", ".md", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".htm", ".html", ".csv", ".tsv", ".xls", ".xlsx", ".conllu",
    ".tbx", ".ipynb",
)  # fmt: skip


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once it is complete and on disk."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.is_file():
                shutil.copymode(target, draft)  # a private file stays private
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}. Any earlier file is unchanged.") from error
    finally:
        if draft.exists():
            draft.unlink()


def check_output(output: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before the work starts, an output that has no folder to go in or would replace an input."""
    target = Path(output).expanduser()
    if target.is_dir():
        raise InputError(f"{output} is a folder; give a file name to write to.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {output}: the folder {target.parent} does not exist.")
    if target.exists() and any(Path(source).exists() and target.samefile(source) for source in inputs):
        raise InputError(f"{output} is one of the inputs; choose another output path.")


def check_stored_output(output: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """`check_output` for a saved corpus or model, which may have any name but must not replace a document."""
    check_output(output, inputs)
    if (target := Path(output).expanduser()).suffix.lower() in _DOCUMENT_SUFFIXES and target.exists():
        raise InputError(f"{output} is a document, which would be lost; give another name, such as {target.stem}.lsp.")


def save_arrays(
    path: PathLike, kind: str, version: int, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    """Write numeric arrays and a JSON header as a NumPy `.npz` archive, under exactly the name given."""
    described = json.dumps({**header, "kind": kind, "version": version}, ensure_ascii=False)
    members: dict[str, Any] = {"header": np.frombuffer(described.encode(errors="surrogatepass"), np.uint8), **arrays}
    with atomic_write(path) as file:
        np.savez_compressed(file, allow_pickle=False, **members)


def load_arrays(path: PathLike, kind: str, version: int) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The header and arrays of a file of this `kind`, written in format `version` or an earlier one."""
    source = Path(path).expanduser()
    try:
        _check_expansion(source)
        with np.load(source, allow_pickle=False) as archive:
            arrays = {name: archive[name] for name in archive.files}
        header = json.loads(arrays.pop("header").tobytes().decode(errors="surrogatepass"))
        found, newer = header["kind"], header["version"] > version
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, AttributeError, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged, or is not a {kind} saved by lsp-core.") from error
    if found != kind:
        raise InputError(f"{path} holds a {found}, not a {kind}.")
    if newer:
        raise InputError(f"{path} has format version {header['version']}, newer than {version}; upgrade lsp-core.")
    return header, arrays


def _check_expansion(source: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        expanded = sum(member.file_size for member in archive.infolist())
    if expanded > min(MAX_STORED_BYTES, max(_ALWAYS_SAFE_BYTES, MAX_EXPANSION * source.stat().st_size)):
        raise InputError(f"{source} would expand to {expanded / 2**20:,.0f} MB, which is past the limit.")
