"""Rule mining, the rank classifier and the linear classifier, each timed beside its peers on `economics-es`.

`times_ours` is a system's time over ours. Peers that take over a few seconds run once; all else is the best of three.
"""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

import lsp_core as lsp
from benchmarks.sentence_peers import FastText, scikit_learn
from benchmarks.timing import Timing, time_function
from lsp_core.sentences.evaluation import draw_splits
from lsp_core.sentences.items import sentence_items
from lsp_core.text.annotation import annotate_sentences

OURS = "lsp-core"
REPEATS = 3
PAPER_SENTENCES = 18_000
RANKED_SENTENCES = 6_800


def run() -> pd.DataFrame:
    data = lsp.datasets.load_sentences("economics-es")
    rows = []
    for job in (mining, linear, ranking):
        name, size, timings = job(data)
        for system, timing in timings.items():
            ratio = round(timing.seconds / timings[OURS].seconds, 1)
            rows.append({"job": name, "input": size, "system": system, **timing.row(), "times_ours": ratio})
    return pd.DataFrame(rows)


def mining(data: pd.DataFrame) -> tuple[str, str, dict[str, Timing]]:
    """The paper's settings, on a sample of the paper's size with all the specialized sentences."""
    import fim

    special = data[data["label"] == "SPE"]
    sample = pd.concat([special, data[data["label"] == "GEN"].sample(PAPER_SENTENCES - len(special), random_state=0)])
    transactions, labels = sentence_items(annotate_sentences(sample["text"], "es")), sample["label"].tolist()
    timings = {OURS: time_function(lambda: lsp.mine_rules(transactions, labels), REPEATS)}
    table = timings[OURS].result
    ours = set(zip(table["items"], table["label"], table["count"], strict=True))

    labelled = [(*items, f"@{label}") for items, label in zip(transactions, labels, strict=True)]
    settings = {"target": "r", "supp": -(len(labels) // 200 + 1), "conf": 90.0001, "zmin": 2, "zmax": 6, "report": "b"}
    settings["appear"] = {None: "a", "@SPE": "c", "@GEN": "c"}
    for algorithm in (fim.fpgrowth, fim.eclat):  # its apriori is ten times slower
        timing = time_function(lambda algorithm=algorithm: algorithm(labelled, **settings), REPEATS)
        theirs = {(tuple(sorted(items)), label[1:], count) for label, items, count in timing.result}
        if theirs != ours:
            raise RuntimeError(f"pyfim's {algorithm.__name__} and mine_rules differ in {len(theirs ^ ours):,} rules.")
        timings[f"pyfim {algorithm.__name__}"] = timing
    return "mine_rules", f"{len(labels):,} sentences, {len(ours):,} rules", timings


def ranking(data: pd.DataFrame) -> tuple[str, str, dict[str, Timing]]:
    """N-grams of up to 15 characters. The peer only counts them."""
    sample = data.groupby("label").sample(RANKED_SENTENCES // 2, random_state=0)
    ours = lsp.NgramRankClassifier(max_n=15, profile_size=500_000)
    timings = {
        OURS: time_function(lambda: ours.fit(sample["text"], sample["label"]), REPEATS),
        "CountVectorizer": time_function(
            lambda: CountVectorizer(analyzer="char", ngram_range=(1, 15)).fit(sample["text"])
        ),
    }
    return "NgramRankClassifier.fit", f"{len(sample):,} sentences", timings


def linear(data: pd.DataFrame) -> tuple[str, str, dict[str, Timing]]:
    """Fit and predict on one split by document. fastText has every core; the others use one."""
    ((train, test),) = draw_splits(data["label"], data["document"], splits=1)
    texts, labels = data["text"].to_numpy(), data["label"].to_numpy()

    def job(classifier: Any) -> Callable[[], np.ndarray]:
        return lambda: classifier.fit(texts[train], labels[train]).predict(texts[test])

    timings = {
        OURS: time_function(job(lsp.LinearClassifier("es")), REPEATS),
        "fastText": time_function(job(FastText(threads=os.cpu_count() or 1))),
        "scikit-learn": time_function(job(scikit_learn())),
    }
    return "LinearClassifier, fit and predict", f"{len(train):,} and {len(test):,} sentences", timings
