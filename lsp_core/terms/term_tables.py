"""Terms in a table: a column called "term", a column a language, or a row a term with its language beside it."""

import re
from collections.abc import Iterator
from pathlib import Path

from lsp_core.terms.decision_file import REJECTED
from lsp_core.text.formats.plain import Unreadable
from lsp_core.text.formats.tables import Table, plain_name, read_tables, with_headers

# Column names, in `plain_name` form. IATE's exports have "t term" and "l code".
_TERM = (
    "term", "terms", "termino", "terminos", "terme", "termes", "المصطلح", "مصطلح", "المصطلحات", "t term",
    "preferred term", "source term", "preflabel", "headword",
)  # fmt: skip
_LANGUAGE = ("lang", "language", "idioma", "lengua", "langue", "اللغة", "l code")
_LANGUAGE_NAMES = {
    "ar": "arabic arabe العربية عربي ara",
    "en": "english ingles anglais الانجليزية الانكليزية انجليزي eng",
    "es": "spanish espanol castellano espagnol الاسبانية spa",
    "fr": "french frances francais الفرنسية فرنسي fra",
    "de": "german aleman allemand deutsch",
    "it": "italian italiano italien",
    "pt": "portuguese portugues portugais",
    "ru": "russian ruso russe",
    "zh": "chinese chino chinois",
}
_CODES = {name: code for code, names in _LANGUAGE_NAMES.items() for name in (code, *names.split())}
_TERM_WORD = re.compile(rf"\b({'|'.join(_TERM)})\b")
_ABOUT_A_TERM = re.compile(
    r"\(.*(def|context|not[ae]|comm?ent|e[xj][ae]mpl|descri|status|estado|refer|gender|genero|genre|تعريف|سياق|ملاحظ|مثال)"
)


def table_terms(path: Path, lang: str | None) -> Iterator[tuple[str, str]]:
    """Pairs of a language code ("" if the table gives none) and a term. Rows marked rejected are left out."""

    def column_language(name: str) -> str | None:
        """The language of a column named like "Spanish", "es-MX" or "term (es)"."""
        if _ABOUT_A_TERM.search(name):
            return None
        named = re.fullmatch(r"\W*(\w+)(?:[- ][a-z]{2}| \(.*\))?\W*", _TERM_WORD.sub("", name))
        return _CODES.get(named[1], lang if named[1] == lang else None) if named else None

    tables = read_tables(path, lambda name: name in _TERM or column_language(name), lang)
    for table in with_headers(tables) or tables:
        columns = {place: code for place, name in enumerate(table.header) if (code := column_language(name))}
        if (place := table.find(_TERM)) is not None and lang not in columns.values():
            columns = {place: "", **columns}
        rows = len(table.rows)
        stated, status = table.find(_LANGUAGE), table.find(["status"])
        tags = [""] * rows if stated is None else [_CODES.get(plain_name(tag), tag) for tag in table.column(stated)]
        statuses = [""] * rows if status is None else table.column(status)
        for place, code in (columns or {_only_column(table): ""}).items():
            for term, tag, verdict in zip(table.column(place), tags, statuses, strict=True):
                if term and verdict.strip().lower() != REJECTED:
                    yield code or tag, term


def _only_column(table: Table) -> int:
    """The one column with words in it, in a table that has no header."""
    worded = {place for _, cells in table.rows for place, cell in enumerate(cells) if re.search(r"[^\W\d]", cell)}
    if len(worded) > 1:
        raise Unreadable(
            f"no column is headed 'term' or by a language (found: {table.opening_row()}); "
            "add such a header to show which holds the terms"
        )
    return min(worded, default=0)
