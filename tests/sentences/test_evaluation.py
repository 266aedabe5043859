import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import precision_recall_fscore_support
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import lsp_core as lsp
from lsp_core.sentences import inputs
from lsp_core.sentences.evaluation import draw_splits, score_labels


@pytest.fixture(scope="module")
def sample():
    data = lsp.datasets.load_sample_sentences("es")
    return data["text"], data["label"], data["document"]


def test_undecided_counts_against_recall_only():
    table = score_labels(np.array(list("aaaabb")), ["a", "a", "b", "undecided", "b", "undecided"])
    assert table.to_numpy().tolist() == [["a", 1, 1 / 2, 2 / 3, 3 / 4], ["b", 1 / 2, 1 / 2, 1 / 2, 1 / 2]]


def test_the_table_equals_scikit_learns_scores_on_the_same_splits(sample):
    texts, labels, documents = sample
    pipeline = make_pipeline(CountVectorizer(max_features=20), MultinomialNB())
    table = lsp.evaluate_sentences(pipeline, *sample, splits=4)
    predicted = [
        (labels[test], pipeline.fit(texts[train], labels[train]).predict(texts[test]))
        for train, test in draw_splits(labels, documents, splits=4)
    ]
    scores = np.array([precision_recall_fscore_support(*pair)[:3] for pair in predicted])  # split x measure x label
    scores = np.concatenate([scores, scores.mean(axis=2, keepdims=True)], axis=2)
    assert table.index.tolist() == ["GEN", "SPE", "mean"]
    np.testing.assert_allclose(table[["precision", "recall", "f"]], scores.mean(axis=0).T)
    np.testing.assert_allclose(table[["precision_sd", "recall_sd", "f_sd"]], scores.std(axis=0, ddof=1).T)


@given(st.integers(0, 10**6), st.integers(2, 4), st.booleans())
def test_splits_are_balanced_and_keep_documents_whole(seed, count, mixed):
    random = np.random.default_rng(seed)
    documents = random.integers(40, size=400)
    labels = random.integers(count, size=400) if mixed else documents % count
    for train, test in draw_splits(labels, documents, splits=2, seed=seed):
        assert set(documents[train]).isdisjoint(documents[test])
        assert 2 <= len(set(documents[test])) <= 6
        for side in (train, test):
            assert np.bincount(labels[side]).tolist() == [len(side) // count] * count


def test_splitting_by_sentence_rewards_remembering_the_document():
    random = np.random.default_rng(0)
    documents = np.repeat(np.arange(40), 20)
    texts = np.array(["".join(random.choice(list("abcdefghij"), 12)) for _ in range(40)])[documents]
    arguments = lsp.NgramRankClassifier(), texts, documents % 2, documents
    assert lsp.evaluate_sentences(*arguments, splits=10, split="sentence").loc["mean", "f"] == 1
    assert lsp.evaluate_sentences(*arguments, splits=10).loc["mean", "f"] < 0.7


def test_sentences_are_tagged_once(sample, monkeypatch):
    calls, annotate = [], inputs.annotate_sentences
    monkeypatch.setattr(inputs, "annotate_sentences", lambda *given: calls.append(1) or annotate(*given))
    table = lsp.evaluate_sentences(lsp.RuleClassifier(max_items=2), *sample, splits=3)
    assert len(calls) == 1
    assert table.loc["mean", "recall"] <= table.loc["mean", "coverage"] < 1


def test_a_corpus_brings_its_documents(sample):
    by_corpus = lsp.evaluate_sentences(lsp.NgramRankClassifier(3), lsp.datasets.load_sample("es"), sample[1], splits=2)
    assert by_corpus.equals(lsp.evaluate_sentences(lsp.NgramRankClassifier(3), *sample, splits=2))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"documents": None}, 'documents=..., or pass split="sentence"'),
        ({"documents": [0, 1, 2, 3] * 10}, "4 documents are too few .* raise test_size"),
        ({"documents": [0, 1] * 20}, "The label 'a' has only one document"),
        ({"documents": [0]}, "40 sentences but 1 documents"),
        ({"labels": ["a"] * 40}, "Every sentence has the label 'a'"),
        ({"split": "page"}, "document, sentence"),
        ({"splits": 0}, "splits=0"),
        ({"test_size": 10}, "test_size=10"),
        ({"test_size": 0}, "test_size=0"),
        ({"classifier": lsp.LinearClassifier}, "not a classifier"),
    ],
)
def test_mistakes_are_named(options, message):
    usual = {"classifier": lsp.NgramRankClassifier(), "texts": ["x"] * 40, "labels": ["a", "b"] * 20}
    with pytest.raises(lsp.InputError, match=message):
        lsp.evaluate_sentences(**usual | {"documents": range(40)} | options)


def test_the_real_economics_sentences_beat_the_paper(real_data):
    data = lsp.datasets.load_sentences("economics-es")
    rank, rules, linear = (
        lsp.evaluate_sentences(classifier, data["text"], data["label"], data["document"], splits=2).loc["mean", "f"]
        for classifier in (lsp.NgramRankClassifier(), lsp.RuleClassifier(), lsp.LinearClassifier())
    )
    assert linear > rank > 0.8385
    assert rules > 0.8051
