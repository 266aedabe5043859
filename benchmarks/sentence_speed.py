"""Rule mining, the linear classifier and the rank classifier, each timed beside its peers on `economics-es`.

`ratio` is a system's time over ours. `CountVectorizer` runs once; all else is the best of three.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

import lsp_core as lsp
from benchmarks.sentence_peers import FastText, scikit_learn
from benchmarks.timing import Timing, in_new_process, time_function
from lsp_core.sentences.evaluation import draw_splits
from lsp_core.sentences.items import sentence_items
from lsp_core.text.annotation import annotate_sentences

OURS = "lsp-core"
REPEATS = 3
PAPER_SENTENCES = 18_000
RANKED_SENTENCES = 6_800

Job = tuple[str, str, dict[str, Timing]]


def run() -> pd.DataFrame:
    data = lsp.datasets.load_sentences("economics-es")
    rows = []
    for job in (mining, linear, ranking):
        name, size, timings = job(data)
        for system, timing in timings.items():
            ratio = round(timing.seconds / timings[OURS].seconds, 1)
            rows.append({"job": name, "input": size, "system": system, **timing.row(), "ratio": ratio})
    return pd.DataFrame(rows)


def mining(data: pd.DataFrame) -> Job:
    """The paper's settings, on a sample of the paper's size with all the specialized sentences."""
    special = data[data["label"] == "SPE"]
    sample = pd.concat([special, data[data["label"] == "GEN"].sample(PAPER_SENTENCES - len(special), random_state=0)])
    transactions, labels = sentence_items(annotate_sentences(sample["text"], "es")), sample["label"].tolist()
    timings = {OURS: _time_apart(partial(lsp.mine_rules, transactions, labels), REPEATS)}
    table = timings[OURS].result
    ours = set(zip(table["items"], table["label"], table["count"], strict=True))

    labelled = [(*items, f"@{label}") for items, label in zip(transactions, labels, strict=True)]
    for algorithm in ("fpgrowth", "eclat"):  # its apriori is far slower
        timing = timings[f"pyfim {algorithm}"] = _time_apart(partial(_pyfim, algorithm, labelled), REPEATS)
        theirs = {(tuple(sorted(items)), label[1:], count) for label, items, count in timing.result}
        if theirs != ours:
            raise RuntimeError(f"pyfim's {algorithm} and mine_rules differ in {len(theirs ^ ours):,} rules.")
    return "mine_rules", f"{len(labels):,} sentences, {len(ours):,} rules", timings


def linear(data: pd.DataFrame) -> Job:
    """Fit and predict on one split by document. We and fastText have every core; scikit-learn uses one."""
    ((train, test),) = draw_splits(data["label"], data["document"], splits=1)
    texts, labels = data["text"].to_numpy(), data["label"].to_numpy()
    inputs = texts[train], labels[train], texts[test]
    timings = {
        OURS: _time_apart(partial(_fit, lsp.LinearClassifier("es"), *inputs), REPEATS),
        "fastText": _time_apart(partial(_fit, FastText(threads=os.cpu_count() or 1), *inputs), REPEATS),
        "scikit-learn": _time_apart(partial(_fit, scikit_learn(), *inputs), REPEATS),
    }
    return "LinearClassifier, fit and predict", f"{len(train):,} and {len(test):,} sentences", timings


def ranking(data: pd.DataFrame) -> Job:
    """N-grams of up to 15 characters. The peer only counts them."""
    sample = data.groupby("label").sample(RANKED_SENTENCES // 2, random_state=0)
    inputs = sample["text"].tolist(), sample["label"].tolist()
    timings = {
        OURS: _time_apart(partial(_fit, lsp.NgramRankClassifier(max_n=15, profile_size=500_000), *inputs), REPEATS),
        "CountVectorizer": _time_apart(partial(_fit, CountVectorizer(analyzer="char", ngram_range=(1, 15)), *inputs)),
    }
    return "NgramRankClassifier.fit", f"{len(sample):,} sentences", timings


def _time_apart(function: Callable[[], Any], repeats: int = 1) -> Timing:
    return in_new_process(time_function, function, repeats)


def _fit(estimator: Any, texts: Any, labels: Any, tested: Any = None) -> None:
    estimator.fit(texts, labels)
    if tested is not None:
        estimator.predict(tested)


def _pyfim(algorithm: str, labelled: list[tuple[str, ...]]) -> list[tuple[str, tuple[str, ...], int]]:
    import fim

    least, appear = len(labelled) // 200 + 1, {None: "a", "@SPE": "c", "@GEN": "c"}
    return getattr(fim, algorithm)(
        labelled, target="r", supp=-least, conf=90.0001, zmin=2, zmax=6, report="b", appear=appear
    )
