"""`specialization` on text that it was not trained on: each corpus left out in turn, then the shipped models."""

from collections.abc import Iterator

import pandas as pd
from sklearn.metrics import roc_auc_score

import lsp_core as lsp
from lsp_core.text.annotation import annotate_sentences
from training import specialization as training

LABELLED = {"economics-es": "es", "trials-es": "es", "reviews-en": "en"}


def summary(test: str, data: str, lang: str, above: pd.Series, labels: pd.Series, auc: float | None = None) -> dict:
    kept = above.groupby(labels).mean()
    sizes = {"test": test, "data": data, "lang": lang, "sentences": len(labels)}
    return sizes | {"roc_auc": auc, "specialized_kept": kept.get("SPE"), "general_kept": kept.get("GEN")}


def left_out() -> Iterator[dict]:
    """Every sentence of a labelled set, scored by a model that saw none of its corpus.

    The theses on other subjects, which stay in training, come from the same file as economics-es's own. So that set
    is also scored without its theses, and by a model that saw no thesis at all.
    """
    contrasts = training.load_contrasts(training.treebank_folder())
    for name, lang in LABELLED.items():
        table = lsp.datasets.load_sentences(name)
        corpus = annotate_sentences(list(table["text"]), lang)
        others = [one for one in contrasts if one.source != name]
        predicted = pd.Series(training.train(others)[lang].probability(corpus))
        tests = {"corpus left out": predicted}
        if (is_thesis := table["document"].str.startswith("thesis/")).any():
            tests["corpus left out, scored without its theses"] = predicted[~is_thesis]
            model = training.train([one for one in others if one.source != "theses-es"])[lang]
            tests["corpus and all theses left out"] = pd.Series(model.probability(corpus))
        for test, scores in tests.items():
            labels = table["label"][scores.index]
            yield summary(test, name, lang, scores > 0.5, labels, roc_auc_score(labels == "SPE", scores))


def unseen_texts() -> Iterator[tuple[str, str, str, list[str]]]:
    """The name, language, register and sentences of real texts outside the training data."""
    documents, folder = training.document_sentences, training.treebank_folder()
    for lang in ("en", "fr"):
        for domain in ("htfl", "equi"):
            yield f"acter-{lang}-{domain}", lang, "SPE", documents(lang, f"acter-{lang}-{domain}")
    yield "environment-ar", "ar", "SPE", documents("ar", "environment-ar")
    yield "EWT test (web)", "en", "GEN", training.treebank_sentences(folder, "en_ewt-ud-test.conllu")
    yield "AnCora test (news)", "es", "GEN", training.treebank_sentences(folder, "es_ancora-ud-test.conllu")
    yield "French GSD test (web)", "fr", "GEN", training.treebank_sentences(folder, "fr_gsd-ud-test.conllu")
    yield "PADT test (news)", "ar", "GEN", training.treebank_sentences(folder, "ar_padt-test.conllu")


def shipped() -> Iterator[dict]:
    """The share of each text's sentences of 5 to 120 words that score above 0.5."""
    for name, lang, label, sentences in unseen_texts():
        above = lsp.specialization(annotate_sentences(training.drawn(sentences), lang)) > 0.5
        yield summary("shipped model", name, lang, above, pd.Series(label, above.index))


def run() -> pd.DataFrame:
    return pd.DataFrame([*left_out(), *shipped()]).round(3)
