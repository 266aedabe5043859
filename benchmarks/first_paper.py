"""The experiments of da Cunha et al. (2011) on public data: one row for each experiment, split and label.

`economics-es` stands in for the paper's economics corpus, and `trials-es` for its harder one on sexuality.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import lsp_core as lsp
from lsp_core.sentences.evaluation import draw_splits, score_splits

SPLITS = 30
PAPER_RATIO = 9_243 / 36_236  # specialized sentences for each general one in its full economics corpus


class Experiment(NamedTuple):
    """`design` is "document", "sentence" (the paper's split), "masked" (by document) or "unbalanced" (by sentence)."""

    data: str
    method: str
    design: str


METHODS: dict[str, Any] = {
    "20K 6-grams": lsp.NgramRankClassifier(6, 20_000),
    "30K 6-grams": lsp.NgramRankClassifier(6, 30_000),
    "400K 13-grams": lsp.NgramRankClassifier(13, 400_000),
    "500K 15-grams": lsp.NgramRankClassifier(15, 500_000),
    "Classifier 1": lsp.RuleClassifier("es"),
    "Classifier 2": lsp.RuleClassifier("es", require_tag=True),
    "3-item rules": lsp.RuleClassifier("es", max_items=3),
    "1-item rules": lsp.RuleClassifier("es", max_items=1),
    "linear": lsp.LinearClassifier("es"),
}


def experiments() -> Iterator[Experiment]:
    for design in ("document", "sentence"):
        for method in ("20K 6-grams", "30K 6-grams", "Classifier 1", "Classifier 2", "linear"):
            yield Experiment("economics-es", method, design)
        for method in ("400K 13-grams", "500K 15-grams", "3-item rules", "1-item rules", "linear"):
            yield Experiment("trials-es", method, design)
    for method in ("30K 6-grams", "Classifier 1", "linear"):
        yield Experiment("economics-es", method, "masked")
    yield Experiment("economics-es", "30K 6-grams", "unbalanced")


def scores(experiment: Experiment, splits: int = SPLITS) -> pd.DataFrame:
    """The first `splits` splits of one experiment."""
    data = _load(experiment.data, experiment.design == "masked")
    if experiment.design == "unbalanced":
        drawn = [_unbalanced_split(data["label"], seed) for seed in range(splits)]
    else:
        split = "sentence" if experiment.design == "sentence" else "document"
        drawn = draw_splits(data["label"], data["document"], split=split, splits=splits)
    table = score_splits(METHODS[experiment.method], data["text"], data["label"], drawn)
    return pd.DataFrame(experiment._asdict(), table.index).join(table.round(4))


@cache
def _load(name: str, masked: bool) -> pd.DataFrame:
    return lsp.datasets.load_sentences(name, masked=masked)


def _unbalanced_split(labels: pd.Series, seed: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(seed)
    general = np.flatnonzero(labels == "GEN")
    special = random.choice(np.flatnonzero(labels == "SPE"), round(PAPER_RATIO * len(general)), replace=False)
    rows = random.permutation(np.append(general, special))
    return rows[len(rows) // 10 :], rows[: len(rows) // 10]


def run() -> pd.DataFrame:
    return pd.concat(map(scores, experiments()), ignore_index=True)
