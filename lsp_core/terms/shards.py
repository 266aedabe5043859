"""Terms from more text than fits in memory: count each shard of the files, and score the sum."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from lsp_core.terms.counts import Counts, Recipe, add_counts, count_corpus
from lsp_core.terms.extraction import Ranking
from lsp_core.text.corpus import Corpus
from lsp_core.text.files import Paths
from lsp_core.text.streaming import Source
from lsp_core.threads import using_cores

SentenceFilter = Callable[[Corpus], ArrayLike]


def extract_terms_from_files(
    paths: Paths | Source,
    lang: str | None = None,
    *,
    jobs: int | None = None,
    executor: Any = None,
    keep: SentenceFilter | None = None,
    skip_unreadable: bool = False,
    column: str | None = None,
    patterns: str | Sequence[str] = "broad",
    keys: str = "lemma",
    context: str = "variants",
    **options: Any,
) -> pd.DataFrame:
    """The table of `extract_terms(read_corpus(paths))`, in memory that follows the candidates and not the text.

    It takes the options of `read_corpus` and `extract_terms`, and these.

    Parameters
    ----------
    jobs
        How many cores to use. The default is all.
    executor
        A Dask `Client` or a `concurrent.futures` executor to count on instead. Its workers need lsp-core, and the
        files at the same paths.
    keep
        A function from a Corpus to a mask of the sentences to count, such as `lambda c: specialization(c) > 0.5`.
    """
    if not isinstance(paths, Source):
        paths = Source.find(paths, lang, skip_unreadable=skip_unreadable, column=column)
    ranking = Ranking(Recipe(paths.lang, patterns, keys, context), **options)
    with closing(paths.map(partial(_count_shard, ranking.recipe, keep), jobs, executor)) as shards, using_cores(jobs):
        return ranking.table(sum_counts(shards), paths.paths)


def sum_counts(shards: Iterable[Counts]) -> Counts:
    """Add shards as they come. Waiting until they outweigh the sum so far keeps the adding linear."""
    pending: list[Counts] = []
    for shard in shards:
        pending.append(shard)
        if sum(len(counts.spellings) for counts in pending[1:]) > len(pending[0].spellings):
            pending = [add_counts(pending)]
    return pending[0] if len(pending) == 1 else add_counts(pending)


def _count_shard(recipe: Recipe, keep: SentenceFilter | None, corpus: Corpus) -> Counts:
    return count_corpus(corpus if keep is None else corpus.select(keep(corpus)), recipe)
