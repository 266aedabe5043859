"""The public calls that have no peer, on a bundled sample and on a large public corpus in each language."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import pandas as pd

import lsp_core as lsp


def large_texts(lang: str) -> list[str]:
    if lang == "ar":
        return lsp.datasets.load_documents("news-ar")["text"][:1_500].tolist()
    if lang == "fr":
        domains = ("corp", "equi", "wind", "htfl")
        return [text for domain in domains for text in lsp.datasets.load_documents(f"acter-fr-{domain}")["text"]]
    sentences = lsp.datasets.load_sentences("reviews-en" if lang == "en" else "economics-es")
    return sentences.groupby("document")["text"].agg(" ".join).tolist()


def time_calls(texts: list[str], lang: str) -> dict[str, str]:
    """Seconds for each call, in the order of a day's work, so that later ones use the index of earlier ones."""
    figures = {"words": f"{sum(len(text.split()) for text in texts):,}"}

    def timed(name: str, call: Callable[[], Any]) -> Any:
        started = perf_counter()
        result = call()
        figures[name] = f"{perf_counter() - started:.2f}"
        return result

    with TemporaryDirectory() as scratch:
        corpus = timed("annotate", lambda: lsp.annotate(texts, lang))
        timed("specialization", lambda: lsp.specialization(corpus))
        terms = timed("extract_terms", lambda: lsp.extract_terms(corpus))
        timed("concordance, first", lambda: lsp.concordance(corpus, terms["term"][0]))
        timed("concordance, later", lambda: lsp.concordance(corpus, terms["term"][1]))
        timed("describe_terms", lambda: lsp.describe_terms(terms, corpus))
        timed("evaluate_terms", lambda: lsp.evaluate_terms(terms, terms["term"][::20].tolist()))
        timed("review", lambda: lsp.review(terms, corpus, Path(scratch, "decisions.csv")))
        timed("write_report", lambda: lsp.write_report(corpus, Path(scratch, "report.html"), terms))
        timed("Corpus.save", lambda: corpus.save(Path(scratch, "corpus")))
        timed("load_corpus", lambda: lsp.load_corpus(Path(scratch, "corpus")))
    return figures


def run() -> pd.DataFrame:
    samples = {lang: list(lsp.datasets.load_sample(lang).texts) for lang in ("en", "es", "fr", "ar")}
    for lang, texts in samples.items():
        time_calls(texts, lang)  # the first calls import libraries and load models
    columns = {"en, sample": time_calls(samples["en"], "en")}
    columns |= {lang: time_calls(large_texts(lang), lang) for lang in samples}
    return pd.DataFrame(columns).rename_axis("call")
