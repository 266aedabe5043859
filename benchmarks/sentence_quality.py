"""Mean F of our classifiers, fastText and scikit-learn, on the same splits by document of the three sentence sets.

`LinearClassifier`'s settings were chosen on other splits of these sets (seed 100).
"""

import pandas as pd

import lsp_core as lsp
from benchmarks.sentence_peers import FastText, scikit_learn

SETS = {"economics-es": "es", "trials-es": "es", "reviews-en": "en"}
SPLITS = 5


def run() -> pd.DataFrame:
    rows = []
    for name, lang in SETS.items():
        data = lsp.datasets.load_sentences(name)
        systems = {
            "LinearClassifier": lsp.LinearClassifier(lang),
            "NgramRankClassifier": lsp.NgramRankClassifier(),
            "RuleClassifier": lsp.RuleClassifier(lang),
            "fastText": FastText(),
            "scikit-learn": scikit_learn(),
        }
        for system, classifier in systems.items():
            mean = lsp.evaluate_sentences(classifier, data["text"], data["label"], data["document"], splits=SPLITS).loc[
                "mean"
            ]
            # The labels are equally common, so mean recall is accuracy.
            scores = {**mean[["f", "f_sd", "coverage"]], "errors": 1 - mean["recall"]}
            rows.append({"data": name, "system": system, "splits": SPLITS, **scores})
    return pd.DataFrame(rows).round(4)
