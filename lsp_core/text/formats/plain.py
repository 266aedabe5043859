"""What every reader shares: the limits on size, bytes as text, and one way to say that a file cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsp_core.errors import InputError
from lsp_core.text.languages import LANGUAGES, get_language

MAX_FILE_BYTES = 256 * 2**20


class ReadingWarning(UserWarning):
    """Some files or pages were left out of a corpus."""


class Unreadable(InputError):
    """A file cannot be read. The message gives the cause and the way out; `opening` adds the file's name."""


@contextmanager
def opening(path: Path, limit: int | None = None) -> Iterator[None]:
    """Refuse a file over `limit` bytes, and name the file in whatever goes wrong while it is read."""
    limit = limit or MAX_FILE_BYTES
    try:
        if (size := path.stat().st_size) > limit:
            raise Unreadable(f"it has {size / 2**20:,.0f} MB, past the limit of {limit / 2**20:,.0f} MB; split it")
        yield
    except Unreadable as cause:
        raise InputError(f"Cannot read {path}: {cause}.") from cause
    except OSError as error:
        raise InputError(f"Cannot read {path}: {(error.strerror or str(error)).lower()}.") from error


def decode(data: bytes, lang: str | None = None) -> str:
    """A text file's content, with every line end as a line feed."""
    if is_utf8(data):
        text = data.decode("utf-8-sig").replace("\0", " ")
    else:
        from charset_normalizer import from_bytes

        codes = [lang] if lang in LANGUAGES else LANGUAGES
        encodings = [
            "utf_16",
            "utf_16_le",
            "utf_16_be",
            *(one for code in codes for one in get_language(code).encodings),
        ]
        if (match := from_bytes(data, cp_isolation=encodings).best()) is None or "\0" in (text := str(match)):
            raise Unreadable("it is not text in a known encoding; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def is_utf8(data: bytes) -> bool:
    """Whether the bytes are UTF-8 text."""
    # Left to guess, charset-normalizer takes some valid UTF-8 that is rich in symbols for Windows-1252.
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return b"\0" not in data or data.count(b"\0") < len(data) / 20  # UTF-16 is full of zeros; stray ones do occur
