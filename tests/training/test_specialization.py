import numpy as np
import pytest

from lsp_core import datasets
from training import specialization as training


@pytest.fixture(scope="module")
def contrasts():
    def from_samples(lang):
        table = datasets.load_sample_sentences(lang)
        return training.contrast(lang, lang, *(table["text"][table["label"] == side] for side in ("SPE", "GEN")))

    return [from_samples("en"), from_samples("es")]


def test_sentence_length_is_no_clue_once_weighted(contrasts):
    for one in contrasts:
        band = np.digitize(np.bincount(one.corpus.token_sentence), training.LENGTH_BANDS)
        assert np.bincount(band, np.where(one.specialized, one.weights, -one.weights)) == pytest.approx(0, abs=1e-9)
        assert one.weights.sum() == pytest.approx(training.CONTRAST_WEIGHT)


def test_the_exported_model_is_the_one_that_was_fitted(contrasts):
    models = training.train(contrasts)
    for one in contrasts:
        probability = 1 / (1 + np.exp(-models[one.corpus.lang].log_odds(one.corpus)))
        # At the optimum a free intercept makes the mean probability equal the share of specialized sentences.
        assert np.average(probability, weights=one.weights) == pytest.approx(0.5, abs=0.002)
        assert np.mean((probability > 0.5) == one.specialized) > 0.9
    assert "word:the" in models["en"].weights
    assert "word:the" not in models["es"].weights
