import numpy as np
import pytest

import lsp_core as lsp
from lsp_core.sentences.items import RULE_TAGS, format_rule, sentence_items
from lsp_core.text.annotation import annotate_sentences
from tests.sentences import literal


@pytest.fixture(scope="module")
def sample():
    data = lsp.datasets.load_sample_sentences("es").groupby("label").head(150)
    return data["text"].tolist(), data["label"].tolist()


@pytest.mark.parametrize("require_tag", [False, True])
def test_rules_and_decisions_equal_the_literal_ones(sample, require_tag):
    texts, labels = sample
    items = sentence_items(annotate_sentences(texts, "es"))
    expected = literal.rules(items[::2], labels[::2], 0.005, 0.9, 2, min_count=10)
    assert any(RULE_TAGS.keys().isdisjoint(rule[0]) for rule in expected)
    expected = [rule for rule in expected if not (require_tag and RULE_TAGS.keys().isdisjoint(rule[0]))]
    model = lsp.RuleClassifier("es", max_items=2, require_tag=require_tag).fit(texts[::2], labels[::2])
    assert list(model.rules_.itertuples(index=False, name=None)) == expected

    deciding = [literal.first_rule(expected, held) for held in items[1::2]]
    assert None in deciding
    assert model.predict(texts[1::2]).tolist() == [rule[1] if rule else "undecided" for rule in deciding]
    np.testing.assert_array_equal(
        model.classify(texts[1::2])["score"], [rule[4] if rule else np.nan for rule in deciding]
    )
    printed = [format_rule(*rule[:2], *rule[3:]) if rule else "" for rule in deciding]
    assert model.explain(texts[1::2])["rule"].tolist() == printed


def test_balancing_gives_the_small_label_its_rules():
    texts = ["The model converges."] * 40 + ["The model smiles."] * 1000 + ["The model converges."] * 20
    labels = ["SPE"] * 40 + ["GEN"] * 1020
    assert lsp.RuleClassifier().fit(texts, labels).predict(texts[:1]).tolist() == ["SPE"]
    assert lsp.RuleClassifier(balance=False).fit(texts, labels).predict(texts[:1]).tolist() == ["GEN"]


def test_with_no_rules_all_is_undecided_and_the_display_says_why():
    model = lsp.RuleClassifier("en").fit(["The wind blows.", "We test it."], [0, 1])
    assert model.rules_.empty
    assert model.predict(["The wind blows."]).tolist() == ["undecided"]
    assert model.score(["The wind blows."], [0]) == 0
    assert "add sentences" in model._repr_html_()


def test_the_language_is_detected_and_checked(sample):
    model = lsp.RuleClassifier(max_items=1).fit(*sample)
    assert model.lang_ == "es"
    with pytest.raises(lsp.InputError, match="Spanish"):
        lsp.RuleClassifier("en").fit(*sample)
    with pytest.raises(lsp.InputError, match="'en' but the classifier is for 'es'"):
        model.predict(lsp.annotate("The wind blows.", "en"))


def test_undecided_is_no_label():
    with pytest.raises(lsp.InputError, match="rename"):
        lsp.RuleClassifier("en").fit(["a", "b"], ["undecided", "sure"])


def test_a_support_too_low_is_refused(sample, monkeypatch):
    monkeypatch.setattr("lsp_core.sentences.mining.MAX_RULES", 100_000)
    with pytest.raises(lsp.InputError, match=r"min_support=0 .* raise min_support"):
        lsp.RuleClassifier(min_support=0, min_count=1).fit(*sample)
