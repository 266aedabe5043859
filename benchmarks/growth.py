"""How the candidates, and the work that one process must do for them, grow with the Arabic news."""

from functools import partial

import pandas as pd

from benchmarks import peers
from benchmarks.timing import time_function
from lsp_core.terms.counts import Recipe, count_corpus
from lsp_core.terms.extraction import Ranking
from lsp_core.terms.shards import sum_counts
from lsp_core.text.streaming import Source


def run(name: str = "news-ar") -> pd.DataFrame:
    files, recipe, rows = sorted(peers.corpus_folder(name).glob("*.txt")), Recipe("ar"), []
    for step in (10, 3, 1):
        shards = list(Source.find(files[::step], "ar").map(partial(count_corpus, recipe=recipe)))
        adding = time_function(partial(sum_counts, shards))
        scoring = time_function(partial(Ranking(recipe, top=10_000).table, adding.result))
        rows.append(
            {
                "words": sum(len(path.read_text(encoding="utf-8").split()) for path in files[::step]),
                "candidates": len(adding.result.candidates),
                "seconds to add": round(adding.seconds, 2),
                "seconds to score": round(scoring.seconds, 2),
            }
        )
    return pd.DataFrame(rows)
