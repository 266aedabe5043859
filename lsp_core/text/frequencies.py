"""How common words are in general language, from the tables of wordfreq."""

import gzip
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgpack
import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, flatten
from lsp_core.text.cleaning import ARABIC_MARKS

# The tables hold a compound's parts apart, and every number of two digits or more as zeros.
_PART = re.compile(r"[^\W_]+(?:['.][^\W_]+)*")
_LATIN_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ÿ]+")
_DIGITS = re.compile(r"\d[\d.,]+")
_MARKS = re.compile(f"[{ARABIC_MARKS}]")
_ZIPF_OF_FIRST_BAND = 9


def zipf(words: Iterable[str], lang: str) -> Floats:
    """Each word's Zipf frequency: the base-10 logarithm of its occurrences in a billion words, or 0 if unknown.

    As in wordfreq, case and Arabic vowel marks do not count, and a compound is a little rarer than its rarest part.
    """
    rows, distinct = pd.factorize(np.array(list(words), dtype=object))
    flat, sizes = flatten(map(_parts, distinct.tolist()))
    wanted = set(flat)
    found: dict[str, float] = {}
    for band, listed in enumerate(frequency_bands(lang)):
        found.update(dict.fromkeys(wanted.intersection(listed), 10 ** (band / 100)))
    rarity = np.array([found.get(part, np.inf) for part in flat])
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return np.maximum(_ZIPF_OF_FIRST_BAND - np.log10(np.bincount(owner, rarity, len(sizes))), 0).round(2)[rows]


def _parts(word: str) -> list[str]:
    if _LATIN_WORD.fullmatch(word):
        return [word.casefold()]
    plain = _MARKS.sub("", unicodedata.normalize("NFC", word)).casefold().replace("’", "'")
    plain = _DIGITS.sub(lambda number: re.sub(r"\d", "0", number[0]), plain)
    return _PART.findall(plain) or [plain]


@lru_cache(maxsize=4)
def frequency_bands(lang: str, sizes: tuple[str, ...] = ("large", "small")) -> tuple[tuple[str, ...], ...]:
    """A language's words, commonest first: band `i` has those of frequency `10 ** (-i / 100)`. Empty if not covered."""
    for size in sizes:
        table = _tables() / f"{size}_{lang}.msgpack.gz"
        if table.is_file():
            return msgpack.unpackb(gzip.decompress(table.read_bytes()), use_list=False)[1:]
    return ()


def _tables() -> Path:
    # Importing wordfreq takes longer than tagging a book, so its files are read directly.
    package = find_spec("wordfreq")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'wordfreq'")
    return Path(package.origin).with_name("data")
