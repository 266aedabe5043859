"""The public sets of specialized and general sentences, each as (text, label, document) rows."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from lsp_core.datasets.sources import CLARA_MED, COCHRANE, ECONOCRAWLER, PRESS, THESES, TRIMESTRE
from lsp_core.text.annotation import annotate_sentences
from lsp_core.text.detection import choose_language
from lsp_core.text.languages import get_language
from lsp_core.text.segmentation import segment

Row = tuple[str, str, str]

SPECIALIZED, GENERAL = "SPE", "GEN"
COLUMNS = ["text", "label", "document"]
FEWEST_WORDS, MOST_WORDS = 5, 120

# Advertisements, picture credits, and "read also" with the headline that it links to.
_BOILERPLATE = re.compile(
    r"^(?:Lee también[.:]*\s*.*|(?:PUBLICIDAD|Ads by Teads|Pixabay|ERROR AL OBTENER NOTICIA RELACIONADA) *)$",
    re.MULTILINE,
)
_ABSTRACT_HEADING = re.compile(r"\b(?:Antecedentes|Objetivos?|Metodología|Métodos?|Resultados|Conclusi(?:ón|ones)):")
_MISSING_SPACE = re.compile(r"(?<=[a-zá-ü\d)]{2}[.:])(?=[A-ZÁ-Ü¿])|(?<=[A-Za-zÁ-ü)][,;])(?=[A-Za-zÁ-ü])")
# Each pair is a habit of one publisher or country, which would give the label away, and what replaces it.
_TYPOGRAPHY = [
    (re.compile(habit), plain)
    for habit, plain in (
        (r"[\xad\u200b\uf0b7•●]", ""),
        ("ı\u0301", "í"),
        (r"[“”«»„″‘’´`']", '"'),
        (r"[‐‑–—−\x96]", "-"),
        (r"(?<=\d)\.(?=\d)", ","),
        (r"(?<=\d)\s+%", "%"),
        (r"\s+(?=[,;:.)])", ""),
    )
]


def economics() -> list[Row]:
    """Abstracts of articles and theses against the economic press."""
    passages = []
    for document, abstract in _abstracts():
        text = even_typography(" ".join(_ABSTRACT_HEADING.sub("", abstract).split()))
        if text and choose_language([text], None) == "es":
            passages.append((text, SPECIALIZED, document))
    press = pd.read_csv(PRESS.file("sentiment_data/sentiment_data.csv"), dtype=str).dropna(subset="texto")
    for row, article in press.loc[press["fuente"] == "noticia", "texto"].items():
        paragraphs = filter(None, without_boilerplate(article).splitlines())
        passages += [(even_typography(paragraph), GENERAL, f"press/{row}") for paragraph in paragraphs]
    return split_passages(passages, "es")


def _abstracts() -> Iterator[tuple[str, str]]:
    by_author = pd.read_csv(TRIMESTRE.file("01_datos/base_limpia.csv"), dtype=str).dropna(subset="p_abstract")
    yield from by_author.drop_duplicates("url")[["url", "p_abstract"]].itertuples(index=False, name=None)
    for issue in json.loads(ECONOCRAWLER.file("result.json").read_bytes()):
        yield from ((article["article_path"], article["summary"] or "") for article in issue["articles"])
    yield from theses("Economía")


def theses(*subjects: str) -> Iterator[tuple[str, str]]:
    """The name and text of each thesis on these subjects."""
    # Not valid CSV: the text itself may hold the separator.
    for row, line in enumerate(THESES.file("dataset_tesis.csv").read_text(encoding="utf-8").split("\n")):
        if line.rpartition("|")[2] in subjects:
            yield f"thesis/{row}", line.rsplit("|", 5)[0]


def without_boilerplate(article: str) -> str:
    """A press article less what the web site added."""
    return _BOILERPLATE.sub("", article)


def even_typography(text: str) -> str:
    """A paragraph with one kind of quotation mark, dash and decimal mark, and regular spacing."""
    for habit, plain in _TYPOGRAPHY:
        text = habit.sub(plain, text)
    return " ".join(_MISSING_SPACE.sub(" ", unicodedata.normalize("NFKC", text)).split())


def trials() -> Iterator[Row]:
    """Clinical trial notices against their lay versions. A cell is a sentence; a few rows have extra cells."""
    for line in CLARA_MED.file("corpus/aligned.tsv").read_text(encoding="utf-8").rstrip("\n").split("\n")[1:]:
        document, technical, lay = line.split("\t")[:3]
        yield from ((technical, SPECIALIZED, document), (lay, GENERAL, document))


def reviews() -> list[Row]:
    """Cochrane abstracts against their plain-language summaries."""
    passages = []
    for part in ("val", "test"):
        paths = (COCHRANE.file(f"data/data-1024/{part}.{side}") for side in ("doi", "source", "target"))
        sides = (path.read_text(encoding="utf-8").rstrip("\n").split("\n") for path in paths)
        for doi, abstract, summary in zip(*sides, strict=True):
            passages += [(abstract, SPECIALIZED, doi), (summary, GENERAL, doi)]
    return split_passages(passages, "en")


def split_passages(passages: Sequence[Row], lang: str) -> list[Row]:
    """One row a sentence in place of one a passage. They are cut in one call, which is many times faster."""
    texts = [unicodedata.normalize("NFC", text) for text, _, _ in passages]
    segments = segment(texts, get_language(lang))
    spans = zip(segments.sentence_document, *segments.sentence_spans(), strict=True)
    return [(texts[row][start:end], *passages[row][1:]) for row, start, end in spans]


def usable_sentences(rows: Iterable[Row]) -> pd.DataFrame:
    """The sentences of 5 to 120 words, once each, less those that stand under both labels."""
    spaced = [(unicodedata.normalize("NFC", " ".join(text.split())), *rest) for text, *rest in rows]
    table = pd.DataFrame(spaced, columns=COLUMNS)
    table = table[(table["text"].str.count(" ") + 1).between(FEWEST_WORDS, MOST_WORDS)]
    return table.drop_duplicates(["text", "label"]).drop_duplicates("text", keep=False).reset_index(drop=True)


_NAMES = re.compile(r"X(?:[ -]X)+\b")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def mask_names_and_numbers(sentences: Iterable[str], lang: str) -> list[str]:
    """The sentences with ``X`` for each name and ``0`` for each number, to hide country and period from a classifier.

    A name is a run of words that are tagged as proper nouns or have a capital letter, the capital that opens a
    sentence aside.
    """
    corpus = annotate_sentences(list(sentences), lang)
    tokens = corpus.tokens
    is_word = tokens["form"].str.contains(r"\w")
    opens = is_word & (is_word.groupby(tokens["sentence"]).cumsum() == 1)
    cased = tokens["form"].where(~opens, tokens["form"].str[1:])
    names = tokens[(tokens["pos"] == "PROPN") | (cased != cased.str.lower())].drop_duplicates(["document", "start"])
    texts = list(corpus.texts)
    for document, start, end in np.flip(names[["document", "start", "end"]].to_numpy(), axis=0).tolist():
        texts[document] = f"{texts[document][:start]}X{texts[document][end:]}"
    return [_NUMBER.sub("0", _NAMES.sub("X", text)) for text in texts]
