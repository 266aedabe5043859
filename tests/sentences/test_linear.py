import numpy as np
import pytest
from scipy.sparse import csr_array, eye_array
from sklearn.svm import LinearSVC

import lsp_core as lsp
from lsp_core.sentences import linear, weights
from lsp_core.sentences.features import LONGEST_RUNS, Described, Features, tokenize
from tests.sentences import literal


@pytest.fixture(scope="module")
def sample():
    return lsp.datasets.load_sample_sentences("es")


@pytest.fixture(scope="module")
def model(sample):
    return lsp.LinearClassifier("es").fit(sample["text"], sample["label"])


def test_the_views_of_a_sentence():
    tokens = tokenize(["El FMI prevé 2024, Chile."], "es")
    words, endings, rarity = ([view[symbol] for symbol in tokens.symbols[tokens.is_word]] for view in tokens.views)
    assert words == ["el", "fmi", "prevé", "2024", ",", "chile", "."]
    assert endings == ["el", "XX", "-vé", "0000", ",", "Xx", "."]
    assert rarity == ["el", "XX#3", "#3", "0000", ",", "Xx#5", "."]


def literal_features(text):
    tokens = tokenize([text], "es")
    symbols = tokens.symbols[:-1].tolist()
    found = [
        ("spelling", piece)
        for symbol in set(symbols)
        for piece in literal.ngram_counts([f" {tokens.types[symbol]} "], 5)
        if len(piece) >= 3
    ]
    for view, (name, longest) in zip(tokens.views, LONGEST_RUNS.items(), strict=True):
        found += [(name, run) for run in literal.ngram_counts([tuple(view[symbol] for symbol in symbols)], longest)]
    return found


def test_sentences_share_the_features_that_a_literal_count_finds(sample):
    texts = [*sample["text"][::50], ""]
    features, learned = Features.learn(tokenize(texts[:8] * 2, "es"))
    described = features.describe(tokenize(texts, "es"))
    shared = (described.holds @ described.stands_for) @ (learned.holds @ learned.stands_for)[:8].T
    listed = [literal_features(text) for text in texts]
    assert shared.toarray().tolist() == [[sum(map(theirs.count, ours)) for theirs in listed[:8]] for ours in listed]


def test_the_machine_finds_the_weights_of_scikit_learn(monkeypatch):
    monkeypatch.setattr(weights, "GAP", 1e-7)
    random = np.random.default_rng(0)
    holds = (random.random((200, 30)) < 0.3).astype(np.float32)
    wanted = holds[:, :3].sum(axis=1) + random.normal(size=200) > 1
    described = Described(csr_array(holds), eye_array(30, format="csr"))
    found, _ = weights._machine(described, np.ones(30), wanted, np.ones(200))
    rows = holds / np.sqrt(1 + holds.sum(axis=1, keepdims=True))
    peer = LinearSVC(C=1 / (2 * weights.PENALTY), fit_intercept=False, tol=1e-8).fit(rows - rows.mean(axis=0), wanted)
    np.testing.assert_allclose(found, peer.coef_[0], atol=0.01)


def test_probabilities_are_calibrated_on_labels_that_are_one_fifth_noise():
    random = np.random.default_rng(0)
    truth = random.integers(2, size=3000)
    texts = [f"{('wind', 'rain')[label]} {random.choice(['today', 'here', 'again'])}" for label in truth]
    noisy = truth ^ (random.random(3000) < 0.2)
    found = lsp.LinearClassifier("en").fit(texts, noisy).predict_proba(["wind here", "rain here"])
    np.testing.assert_allclose(found, [[0.8, 0.2], [0.2, 0.8]], atol=0.04)


@pytest.mark.parametrize(("balance", "expected"), [(True, 0.5), (False, 0.9)])
def test_a_sentence_that_tells_nothing_gets_the_prior(balance, expected):
    model = lsp.LinearClassifier("en", balance=balance).fit(["the same words"] * 500, ([0] + [1] * 9) * 50)
    assert model.predict_proba(["the same words"])[0, 1] == pytest.approx(expected, abs=0.02)


def test_word_weights_add_up_to_the_log_odds(model, sample, monkeypatch):
    monkeypatch.setattr(linear, "_BATCH_CHARACTERS", 900)
    texts = ["", *sample["text"][::40], " ", "la la la tasa tasa", "zzz", ""]
    table = model.word_weights(texts)
    towards_second = table["weight"].where(table["label"] == "SPE", -table["weight"]).groupby(table["sentence"]).sum()
    assert towards_second.index.tolist() == [row for row, text in enumerate(texts) if text.strip()]
    constant = np.diff(model._model.bias)
    np.testing.assert_allclose(
        towards_second + constant, model.decision_function(texts)[towards_second.index], atol=1e-3
    )


def test_explain_names_the_telling_word():
    texts = [f"{start} {word} today" for start in ("the", "a", "my", "our", "that") for word in ("turbine", "picnic")]
    model = lsp.LinearClassifier("en").fit(texts, ["SPE", "GEN"] * 5)
    row = model.explain(["the turbines near our turbine picnic", ""], top=1).iloc[0]
    assert (row["label"], row["for"], row["against"]) == ("SPE", ["turbine"], ["picnic"])


def test_unclean_text_scores_as_clean_text(model):
    clean, unclean = model.decision_function(["La inflación sube", " La in\xadﬂacio\u0301n\u200f\xa0\x02sube\n"])
    assert unclean == clean


@pytest.mark.parametrize("lang", [None, "ru"])
def test_a_language_with_no_tagger_works(lang):
    texts = ["Мы оценили параметры модели", "Вчера мы ходили в кино"] * 5
    model = lsp.LinearClassifier(lang).fit(texts, ["SPE", "GEN"] * 5)
    assert (model.lang_, model.predict(["параметры модели"]).tolist()) == (lang, ["SPE"])


def test_a_wrong_language_is_refused(sample):
    with pytest.raises(lsp.InputError, match="lang='klingon'"):
        lsp.LinearClassifier("klingon").fit(sample["text"], sample["label"])
    with pytest.raises(lsp.InputError, match="Spanish"):
        lsp.LinearClassifier("fr").fit(sample["text"], sample["label"])
