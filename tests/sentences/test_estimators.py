"""What holds for all three classifiers: scikit-learn's conventions, inputs, display and saving."""

import pickle
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import lsp_core as lsp
from lsp_core.storage import save_arrays

FROZEN = Path(__file__).parent / "frozen"
SUBJECTS = ["We estimate the variance of the model", "My aunt loves her garden", "Preheat an oven and bake bread"]
TEXTS = [f"{subject} {when}." for subject in SUBJECTS for when in ("today", "again", "here", "now") * 4]
LABELS = np.repeat(["science", "chat", "recipe"], 16).tolist()
CLASSIFIERS = {
    "rank": lsp.NgramRankClassifier(),
    "rules": lsp.RuleClassifier("en", max_items=2, min_count=5),
    "linear": lsp.LinearClassifier("en"),
}


@pytest.fixture(params=CLASSIFIERS)
def classifier(request):
    return clone(CLASSIFIERS[request.param])


def test_it_works_in_pipelines_and_cross_validation(classifier):
    pipeline = make_pipeline(FunctionTransformer(np.char.strip), classifier)
    assert is_classifier(pipeline)
    assert cross_val_score(pipeline, np.array(TEXTS), LABELS, cv=2, scoring="f1_macro").tolist() == [1, 1]
    assert pickle.loads(pickle.dumps(classifier.fit(TEXTS, LABELS))).score(TEXTS, LABELS) == 1


@pytest.mark.parametrize("kind", [tuple, iter, np.array, pd.DataFrame, lambda values: pd.Series(values)[::-1][::-1]])
def test_any_sequence_will_do(classifier, kind):
    assert classifier.fit(kind(TEXTS), kind(LABELS)).classify(kind(TEXTS))["label"].tolist() == LABELS


def test_a_corpus_stands_for_its_sentences(classifier):
    corpus = lsp.annotate(" ".join(TEXTS), "en")
    assert classifier.fit(corpus, LABELS).classify(corpus).equals(classifier.classify(TEXTS))


def test_results_keep_the_index_of_a_series(classifier):
    table = classifier.fit(TEXTS, LABELS).classify(pd.Series(TEXTS[:2], index=[9, 4]))
    assert (table.index.tolist(), list(table)) == ([9, 4], ["text", "label", "score"])
    assert table["score"].between(0.5, 1).all()


@pytest.mark.parametrize("texts", [[], [""], ["", "…", "\ud800", " "]])
def test_empty_input_gives_one_row_a_sentence(classifier, texts):
    classifier.fit(TEXTS, LABELS)
    assert len(getattr(classifier, "explain", classifier.classify)(texts)) == len(texts)


def test_empty_sentences_can_be_trained_on(classifier):
    assert len(classifier.fit(["", ""], [0, 1]).predict(["wind"])) == 1
    assert "<table" in classifier._repr_html_()


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (["a", "b"], ["SPE", "SPE"], "Every sentence has the label 'SPE'"),
        ([], [], "no sentences"),
        (["a", "b"], [0], "2 sentences but 1 labels"),
        (["a", None], [0, 1], "Sentence 1 is None"),
        (["a", "b"], [0, None], "gap at sentence 1"),
        (["a", "b"], [0, "x"], "int and str"),
        ("ab", [0, 1], "one str; give a list"),
        (pd.DataFrame({"text": ["a", "b"], "label": [0, 1]}), [0, 1], "2 columns"),
    ],
)
def test_mistakes_are_named(classifier, texts, labels, message):
    with pytest.raises(lsp.InputError, match=message):
        classifier.fit(texts, labels)


def test_use_before_fit_is_named(classifier, tmp_path):
    with pytest.raises(NotFittedError, match="call fit"):
        classifier.predict(["a"])
    with pytest.raises(lsp.InputError, match="call fit"):
        lsp.save_model(classifier, tmp_path / "model")


def test_the_display_keeps_labels_as_text(classifier):
    assert "not trained" in classifier._repr_mimebundle_()["text/html"]
    shown = classifier.fit(TEXTS, [f"<script>{label}" for label in LABELS])._repr_mimebundle_()["text/html"]
    assert "&lt;script&gt;recipe" in shown
    assert "<script>" not in shown


@pytest.mark.parametrize(
    "names",
    [["متخصص", "NA"], [10, 2], [True, False], [0.5, 2.0], np.array([7, 3], np.uint8), pd.Categorical(["b", "a"])],
    ids=str,
)
def test_a_saved_model_keeps_its_labels_settings_and_scores(classifier, names, tmp_path):
    labels = pd.Series(names).repeat([16, 32])
    lsp.save_model(classifier.fit(TEXTS, labels), tmp_path / "my.model")
    loaded = lsp.load_model(tmp_path / "my.model")
    assert repr(loaded.predict(TEXTS).tolist()) == repr(labels.tolist())
    assert loaded._repr_html_() == classifier._repr_html_()
    assert loaded.classify([*TEXTS, "Unseen words"]).equals(classifier.classify([*TEXTS, "Unseen words"]))


@pytest.mark.parametrize(("method", "score"), [("rank", 0.9418), ("rules", 1), ("linear", 0.9876)])
def test_the_frozen_files_open_and_score_as_they_did(method, score):
    table = lsp.load_model(FROZEN / f"{method}-1.model").classify(["We estimate the model.", "Bake bread."])
    assert table["label"].tolist() == ["science", "recipe"]
    assert table["score"][0] == pytest.approx(score, abs=1e-3)


def test_what_cannot_be_saved_or_opened_is_named(tmp_path):
    path = tmp_path / "model"
    with pytest.raises(lsp.InputError, match="cannot save a Pipeline"):
        lsp.save_model(make_pipeline(lsp.NgramRankClassifier()), path)
    with pytest.raises(lsp.InputError, match="text or numbers"):
        lsp.save_model(lsp.NgramRankClassifier().fit(["a", "b"], [date.min, date.max]), path)
    assert not path.exists()
    for version, message in {1: "damaged", 2: "upgrade"}.items():
        save_arrays(path, "sentence classifier", version, {"method": "rank"}, {})
        with pytest.raises(lsp.InputError, match=message):
            lsp.load_model(path)
