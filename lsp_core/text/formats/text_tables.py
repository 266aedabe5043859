"""Tables of texts, and of labelled sentences."""

import unicodedata
from pathlib import Path

import pandas as pd

from lsp_core.text.formats.plain import Unreadable, opening
from lsp_core.text.formats.tables import HEADER_WITHIN_ROWS, Table, plain_name, read_tables, with_headers

# Usual column names in `plain_name` form; the earlier wins where a table has two.
TEXT = (
    "text", "texto", "texte", "النص", "نص", "texts", "textos", "textes", "sentence", "sentences", "oracion", "frase",
    "phrase", "الجملة", "جملة", "content", "contenido", "contenu", "المحتوى", "body", "abstract", "resumen", "resume",
)  # fmt: skip
LABEL = (
    "label", "labels", "etiqueta", "etiquette", "class", "clase", "classe", "category", "categoria", "categorie",
    "register", "registro", "registre", "التصنيف", "الفية", "الوسم",
)  # fmt: skip
DOCUMENT = (
    "document", "documento", "الوثيقة", "المستند", "document id", "doc", "doc id", "file", "filename", "file name",
    "archivo", "fichier", "الملف",
)  # fmt: skip
NAME = ("name", "nombre", "nom", "الاسم", *DOCUMENT, "id", "title", "titulo", "titre", "العنوان")
# Columns that mark a table as our own output: terms, review decisions or scored sentences.
OWN_COLUMNS = ({"term", "variants"}, {"term", "status"}, {"text", "specialization"}, {"text", "predicted"})


def holds_texts(path: Path, column: str | None) -> bool:
    """Whether a table met in a folder has a column of text, and is not lsp-core's own output."""
    with opening(path):
        tables = _read(path, column, None, HEADER_WITHIN_ROWS)
    return any(
        set(table.header) & set(_text_names(column)) and not any(own <= set(table.header) for own in OWN_COLUMNS)
        for table in tables
    )


def read_text_table(path: Path, name: str, lang: str | None, column: str | None) -> list[tuple[str, str]]:
    """One document a row, named after the file and the row's name, id or number."""
    documents = []
    for table, place in _with_text(_read(path, column, lang), column):
        named = next((table.header.index(title) for title in NAME if title in table.header), place)
        labels = table.column(named) if named != place else [""] * len(table.rows)
        filled = [(label, text) for label, text in zip(labels, table.column(place), strict=True) if text.strip()]
        documents += filled
    return [(f"{name}: {label.strip() or number}", text) for number, (label, text) in enumerate(documents, 1)]


def read_sentence_table(path: Path, lang: str | None, column: str | None, label: str | None) -> pd.DataFrame:
    """The columns text, label and document. With no column of documents, each sentence is its own."""
    label_names = (plain_name(label),) if label else LABEL
    rows: list[tuple[str, str, str]] = []
    for table, place in _with_text(_read(path, column, lang, extra=label_names), column):
        if (labelled := table.find(label_names)) is None:
            raise Unreadable(
                f"it has no column named {label or 'label'!r} (found: {table.opening_row()}); "
                "rename the column of labels, or name it with label="
            )
        grouped = table.find(DOCUMENT)
        documents = [""] * len(table.rows) if grouped is None else table.column(grouped)
        for (number, _), *cells in zip(table.rows, table.column(place), table.column(labelled), documents, strict=True):
            text, tag, document = map(str.strip, cells)
            if text and not tag:
                raise Unreadable(f"row {number} has no label; give it one, or delete the row")
            if text:
                rows.append((text, tag, document or f"sentence {len(rows) + 1}"))
    if not rows:
        raise Unreadable("it has no sentences below its header; fill the column of text")
    sentences = pd.DataFrame(rows, columns=["text", "label", "document"], dtype="str")
    # "SPE", "spe" and "SPE." are one label typed three ways: the commonest spelling stands for all.
    folded = {
        tag: unicodedata.normalize("NFKC", tag).casefold().rstrip(".")
        for tag in sentences["label"].value_counts().index
    }
    commonest = {key: tag for tag, key in reversed(folded.items())}
    return sentences.assign(label=sentences["label"].map(folded).map(commonest).astype("str"))


def _text_names(column: str | None) -> tuple[str, ...]:
    return (plain_name(column),) if column else TEXT


def _read(
    path: Path, column: str | None, lang: str | None, most: int | None = None, extra: tuple[str, ...] = ()
) -> list[Table]:
    return read_tables(path, {*_text_names(column), *extra}.__contains__, lang, most)


def _with_text(tables: list[Table], column: str | None) -> list[tuple[Table, int]]:
    """The sheets that have the column of text, each with its place."""
    names = _text_names(column)
    found = [(table, place) for table in with_headers(tables) if (place := table.find(names)) is not None]
    if not found:
        raise Unreadable(
            f"it has no column named {column or 'text'!r} (found: {tables[0].opening_row() if tables else 'nothing'}); "
            "put 'text' above the column of text, or name that column with column= (--column)"
        )
    return found
