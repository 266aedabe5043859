"""The learned ranker on gold lists that it did not train on: each ACTER domain, GENIA, and the test set htfl."""

from collections.abc import Iterator
from functools import cache

import pandas as pd

import lsp_core as lsp
from lsp_core.datasets import term_lists
from lsp_core.terms.evaluation import ranked_spellings, score_spellings
from lsp_core.terms.ranker import Ranker
from training import termhood


@cache
def left_out_rankers() -> dict[str, Ranker]:
    """For each ACTER domain (in both languages) and "genia": a ranker trained like the shipped one, without it."""
    acter, genia = termhood.acter_examples(), termhood.fit_network(termhood.genia_examples(), 0)

    def without(left_out: str) -> list[termhood.Examples]:
        return [one for domain, examples in acter.items() if domain != left_out for one in examples]

    rankers = {domain: termhood.fit(without(domain), genia) for domain in acter}
    return rankers | {"genia": termhood.fit(without("genia"))}


def left_out_terms(name: str) -> pd.DataFrame:
    """The term table of "genia" or an ACTER set such as "acter-en-wind", by a ranker that never saw its domain."""
    domain = name.rpartition("-")[2]
    return lsp.extract_terms(
        termhood.load_corpus(name), ranker=None if domain == "htfl" else left_out_rankers()[domain]
    )


def score(terms: pd.DataFrame, gold: set[str]) -> dict[str, float]:
    """The figures of the whole ranking, and those of the rows that `is_term` marks."""
    marked = set(ranked_spellings(terms[terms["is_term"]]))
    hits = len(marked & gold)
    cut = {"cut_precision": hits / len(marked), "cut_recall": hits / len(gold)}
    return score_spellings(ranked_spellings(terms), gold) | cut | {"cut_f1": 2 * hits / (len(marked) + len(gold))}


def score_without_names(terms: pd.DataFrame, name: str) -> dict[str, float]:
    """Two of the figures again, with ACTER's named entities counted as wrong."""
    names = term_lists.acter(*name.split("-")[1:], only_names=True) if name != "genia" else []
    figures = score_spellings(ranked_spellings(terms), termhood.load_gold(name) - set(names))
    return {f"{figure}_without_names": figures[figure] for figure in ("p_at_100", "average_precision")}


def rows(domains: tuple[str, ...]) -> Iterator[dict[str, object]]:
    for name in [f"acter-{lang}-{domain}" for lang in ("en", "fr") for domain in domains] + ["genia"]:
        terms = left_out_terms(name)
        figures = score(terms, termhood.load_gold(name)) | score_without_names(terms, name)
        yield {"data": name, "system": "lsp-core", "measure": "termhood", **figures}


def run() -> pd.DataFrame:
    return pd.DataFrame(rows((*termhood.DOMAINS, "htfl")))
