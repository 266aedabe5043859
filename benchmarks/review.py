"""Terms found in 500 decisions, with and without re-ranking. ACTER's gold list stands in for the reviewer.

Each domain is ranked by a ranker that was trained without it. The re-ranker's settings were checked on corp, equi and
wind, and never on htfl.
"""

import time

import numpy as np
import pandas as pd

import lsp_core as lsp
from benchmarks.ranker import left_out_rankers
from lsp_core.arrays import Bools
from lsp_core.terms.reranking import Reranker
from training.termhood import DOMAINS, load_corpus, load_gold

DECISIONS = 500


def review_with_reranking(terms: pd.DataFrame, is_gold: Bools) -> list[int]:
    """The rows that a reviewer sees who always decides the first undecided one."""
    reranker, seen = Reranker(terms), [0]
    while len(seen) < DECISIONS:
        scores = reranker.scores(np.array(seen), is_gold[seen])
        scores[seen] = -np.inf
        seen.append(int(scores.argmax()))
    return seen


def run() -> pd.DataFrame:
    rows = []
    for domain in (*DOMAINS, "htfl"):
        ranker = left_out_rankers()[domain] if domain in DOMAINS else None
        for lang in ("en", "fr"):
            name = f"acter-{lang}-{domain}"
            terms, gold = lsp.extract_terms(load_corpus(name), ranker=ranker), load_gold(name)
            is_gold = np.array([any(one.lower() in gold for one in variants) for variants in terms["variants"]])
            start = time.process_time()
            seen = review_with_reranking(terms, is_gold)
            rows.append(
                {
                    "domain": domain,
                    "lang": lang,
                    "candidates": len(terms),
                    "in table order": int(is_gold[:DECISIONS].sum()),
                    "re-ranked": int(is_gold[seen].sum()),
                    "ms a ranking": round((time.process_time() - start) / DECISIONS * 1000, 1),
                }
            )
    return pd.DataFrame(rows)
