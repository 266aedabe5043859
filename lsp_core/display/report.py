"""One self-contained web page about a corpus, for a reader who has no Python."""

import base64
import hashlib
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, Ints
from lsp_core.errors import InputError, check_whole_number
from lsp_core.storage import PathLike, atomic_write, check_output
from lsp_core.terms.contexts import described, direction_of, index_for, lines_of
from lsp_core.terms.decision_file import ACCEPTED, REJECTED
from lsp_core.terms.search import Index, index_of
from lsp_core.text.corpus import TAG, Corpus
from lsp_core.text.languages import get_language

LINES_PER_TERM = 10
MOST_DOCUMENTS = 1_000
FEWEST_TERMS = 100
_CONTEXT_WIDTH = 70
_CHART_WIDTH = 420  # what a phone shows without shrinking much
_NOT_HTML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def write_report(
    corpus: Corpus,
    path: PathLike,
    terms: pd.DataFrame | None = None,
    *,
    title: str = "Terminology report",
    max_terms: int = 2_000,
    max_characters: int = 1_000_000,
) -> None:
    """Write one HTML file with the corpus's terms, their concordances, charts, and the documents.

    The page works offline and makes no request. Without `terms`, it lists the candidates that `extract_terms` takes
    for terms. A reviewed table brings its translations, definitions and notes; its accepted rows come first, and its
    rejected rows are left out.

    The page holds the first `max_terms` terms, and `max_characters` of the documents' text with the specialized
    sentences marked. It says what it left out.
    """
    from jinja2 import Environment

    check_whole_number("max_terms", max_terms, 0)
    check_whole_number("max_characters", max_characters, 0)
    index = index_of(corpus) if terms is None else index_for(terms, corpus)
    check_output(path, [*corpus.sources, *(() if terms is None else terms.attrs.get("sources", ()))])
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page; give a name that ends in .html, not {Path(path).name}.")

    shown, term_notices = _choose_terms(corpus, terms, max_terms)
    shown = described(shown, index, shown)
    scores, score_notices = _scores(corpus)
    documents, document_notices = _documents(corpus, scores, max_characters)
    rows, details = _term_rows(shown, index)
    quoted = {line[0] for detail in details for line in detail["lines"]}

    template, style, script = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".html", ".css", ".js")
    )
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = environment.from_string(template).render(
        title=title,
        lang=corpus.lang,
        direction=direction_of(corpus),
        figures=_figures(corpus, scores),
        terms=rows,
        translated=any(row["translation"] for row in rows),
        details={"terms": details, "names": {document: corpus.names[document] for document in sorted(quoted)}},
        charts=_charts(corpus, shown, scores, max_characters > 0),
        documents=documents,
        scored=scores is not None,
        notices={"terms": term_notices, "documents": score_notices + document_notices},
        style=style,
        script=script,
        script_hash=f"sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}",
    )
    with atomic_write(path) as file:
        file.write(_printable(page).encode())


def _printable(text: str) -> str:
    return _NOT_HTML.sub(" ", text)


def _counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'s' * (count != 1)}"


def _choose_terms(corpus: Corpus, terms: pd.DataFrame | None, most: int) -> tuple[pd.DataFrame, list[str]]:
    notices = []
    if terms is None:
        from lsp_core.terms.extraction import extract_terms

        terms = extract_terms(corpus)
        most = min(most, max(int(terms["is_term"].sum()), FEWEST_TERMS))
    elif "status" in terms:
        accepted, rejected = (terms["status"].to_numpy() == status for status in (ACCEPTED, REJECTED))
        terms = terms.iloc[np.concatenate([np.flatnonzero(accepted), np.flatnonzero(~accepted & ~rejected)])]
        if rejected.any():
            notices.append(f"Left out: {_counted(int(rejected.sum()), 'rejected candidate')}.")
    if len(terms) > most:
        notices.append(f"These are the first {most:,} of {len(terms):,} candidates; the others are left out.")
    elif terms.empty:
        notices.append("No terms were found.")
    notices.append(f"A term shows up to {LINES_PER_TERM} of its occurrences, from all parts of the corpus.")
    return terms.head(most), notices


def _term_rows(terms: pd.DataFrame, index: Index) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """What the table shows of each term, and what opens below it."""
    corpus, rows, details = index.corpus, [], []
    largest = terms["score"].abs().max() if "score" in terms else 0
    decimals = 0 if largest >= 1000 else 1 if largest >= 10 else 3
    for term in terms.to_dict("records"):
        texts = {name: term.get(name) for name in ("acronym", "example", "status", "translation", "definition", "note")}
        texts = {name: text if isinstance(text, str) else "" for name, text in texts.items()}
        variants, score = list(term["variants"]), term.get("score", np.nan)
        spans = index.occurrences([term["key"]])
        if "status" in term and (len(spans) != term["frequency"] or not len(spans)):  # split, joined or added
            spans, _ = index.uses([term["key"]], variants)
        chosen = spans[np.linspace(0, len(spans) - 1, min(len(spans), LINES_PER_TERM)).astype(int)]
        sentences = corpus.token_sentence[chosen[:, 0]].tolist()
        lines = zip(sentences, lines_of(corpus, chosen, _CONTEXT_WIDTH, on_screen=True), strict=True)
        rows.append(
            {
                **texts,
                "term": term["term"],
                "others": [one for one in variants if one not in (term["term"], texts["acronym"])][:2],
                "frequency": f"{term['frequency']:,}",
                "documents": f"{index.documents(spans):,}",
                "score": "" if pd.isna(score) else f"{score:,.{decimals}f}",
            }
        )
        details.append(
            {
                **texts,
                "variants": variants,
                "longer_terms": term["longer_terms"],
                "lines": [[document, sentence, *line] for sentence, (document, *line) in lines],
                "count": len(spans),
            }
        )
    return rows, details


def _scores(corpus: Corpus) -> tuple[Floats | None, list[str]]:
    from lsp_core.sentences.register import specialization

    try:
        return specialization(corpus).to_numpy(), []
    except InputError:
        return None, [f"No sentences are marked: there is no model of specialized text for {corpus.lang!r}."]


def _figures(corpus: Corpus, scores: Floats | None) -> list[list[str]]:
    words = int((corpus.vocabulary.pos[corpus.token_type] != TAG["PUNCT"]).sum())
    counts = {"document": len(np.unique(corpus.sentence_document)), "word": words}
    figures = [_counted(count, unit).split() for unit, count in counts.items()]
    figures.append(_counted(len(corpus.sentence_start), "sentence").split())
    if scores is not None and len(scores):
        figures.append([f"{np.mean(scores > 0.5):.0%}", "of them specialized"])
    return [[get_language(corpus.lang).name, ""], *figures]


def _documents(corpus: Corpus, scores: Floats | None, room: int) -> tuple[list[dict[str, Any]], list[str]]:
    """The documents as paragraphs of sentences. Short ones are whole; long ones share the rest of the room evenly."""
    marked = np.zeros(len(corpus.sentence_start), bool) if scores is None else scores > 0.5
    bounds = np.flatnonzero(np.diff(corpus.sentence_document, prepend=-1, append=-1))
    runs = [range(*pair) for pair in pairwise(bounds.tolist())]
    listed = runs[:MOST_DOCUMENTS]
    # Each sentence also costs its markup, or a list of single words would swell the page.
    costs = [np.cumsum(np.maximum(corpus.sentence_end[run] - corpus.sentence_start[run], 20)) for run in listed]
    share = _fair_share(np.array([cost[-1] for cost in costs], np.int64), room)
    documents = []
    for run, cost in zip(listed, costs, strict=True):
        fitting = int(np.searchsorted(cost, share, "right"))
        documents.append(
            {
                "name": corpus.names[corpus.sentence_document[run[0]]],
                "size": _counted(len(run), "sentence"),
                "share": f"{marked[run].mean():.0%}",
                "paragraphs": _paragraphs(corpus, run[:fitting], marked),
                "cut": fitting < len(run),
            }
        )
    notices = []
    if len(runs) > len(listed):
        notices.append(f"These are the first {len(listed):,} of {len(runs):,} documents; the others are left out.")
    if cut := sum(document["cut"] for document in documents):
        notices.append(
            f"To keep this page small, {_counted(cut, 'document')} stop{'s' * (cut == 1)} after about {share:,} "
            "characters; the rest is left out. The terms and figures come from the whole text."
        )
    return documents, notices


def _fair_share(sizes: Ints, room: int) -> int:
    """The largest limit on each size that keeps their sum within `room`."""
    for left, size in zip(range(len(sizes), 0, -1), sorted(sizes.tolist()), strict=True):
        if size * left > room:
            return room // left
        room -= size
    return int(sizes.max(initial=0))


def _paragraphs(corpus: Corpus, sentences: range, marked: np.ndarray) -> list[list[tuple[int, str, bool]]]:
    paragraphs: list[list[tuple[int, str, bool]]] = []
    previous_end = 0
    for number in sentences:
        text = corpus.texts[corpus.sentence_document[number]]
        start, end = corpus.sentence_start[number], corpus.sentence_end[number]
        if not paragraphs or "\n" in text[previous_end:start]:
            paragraphs.append([])
        paragraphs[-1].append((number, text[start:end], marked[number]))
        previous_end = end
    return paragraphs


def _charts(corpus: Corpus, terms: pd.DataFrame, scores: Floats | None, with_documents: bool) -> list[str]:
    import vl_convert

    from lsp_core.display import charts

    drawn: list[Any] = []
    terms = terms.assign(term=terms["term"].map(_printable))
    if len(terms):
        best = terms.head(FEWEST_TERMS)
        drawn.append(charts.top_terms(best, by="frequency", title=f"The commonest of the first {len(best)} terms"))
    if "score" in terms and terms["score"].count() > 1:
        drawn.append(charts.compare_measures(terms, "score", "frequency", 8, title="Rank by score and by frequency"))
    if scores is not None and len(scores) and with_documents:
        specialized, general = (np.bincount(corpus.sentence_document, kind) for kind in (scores > 0.5, scores <= 0.5))
        most_mixed = np.lexsort((-specialized - general, -np.minimum(specialized, general)))[:2]
        for document in most_mixed[(specialized + general)[most_mixed] > 0].tolist():
            name = _printable(corpus.names[document])
            heading: Any = {"text": "Specialization, sentence by sentence", "subtitle": name, "limit": 300}
            drawn.append(charts.specialization(corpus, scores, document, title=heading))
    fitted = {"width": _CHART_WIDTH, "autosize": {"type": "fit-x"}, "background": "transparent"}
    specs = (chart.to_dict() | fitted for chart in drawn)
    return [vl_convert.vegalite_to_svg(spec) for spec in specs]
