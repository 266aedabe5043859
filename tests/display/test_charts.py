import base64

import altair as alt
import numpy as np
import pandas as pd
import pytest

import lsp_core as lsp
from lsp_core.display.theme import CHART_MIME

TERMS = pd.DataFrame(
    {"term": ["a b", "c d", "غاز CO2", "a b"], "frequency": [9, 5, 5, 1], "score": [0.1, 0.9, 0.5, 0.7]}
)
RULES = pd.DataFrame(
    {"items": [("N5", "tasa"), ("JQ",), ("yo",)], "label": ["SPE", "SPE", "GEN"], "support": [0.1, 0.3, 0.2]}
).assign(confidence=0.95)
PRECISION = pd.DataFrame({"measure": "llr", "k": [100, 200], "precision": [0.5, 0.4], "low": 0.3, "high": 0.6})
RANKS = pd.DataFrame({"SPE": [0, 70], "GEN": [3, None]}, index=["e", " de"])


def drawn(chart):
    (rows,) = chart.to_dict()["datasets"].values()
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def corpus():
    return lsp.annotate(["It rains. It pours.", "Rates rose. Banks lent less. Prices fell."], "en", names=["a", "b"])


def test_top_terms_are_the_highest_and_homographs_keep_their_own_bars():
    assert drawn(lsp.charts.top_terms(TERMS))["term"].tolist() == ["c d", "a b", "غاز CO2", "a b (2)"]
    assert drawn(lsp.charts.top_terms(TERMS, 2, by="frequency"))["value"].tolist() == [9, 5]


def test_compared_measures_show_the_best_of_either_at_their_ranks_in_the_whole_table():
    rows = drawn(lsp.charts.compare_measures(TERMS, "frequency", "score", n=1))
    assert rows.to_numpy().tolist() == [
        ["a b", "frequency", 1],
        ["a b", "score", 4],
        ["c d", "frequency", 2],
        ["c d", "score", 1],
    ]


def test_a_profile_that_lacks_an_ngram_has_no_dot():
    rows = drawn(lsp.charts.ngram_ranks(RANKS))
    assert rows.to_numpy().tolist() == [["e", "SPE", 0], ["e", "GEN", 3], ["␣de", "SPE", 70]]


def test_a_classifier_shows_the_ngrams_that_part_its_profiles_most():
    # SPE ranks a, b, ab, ba; GEN ranks b, c, bb, bc.
    model = lsp.NgramRankClassifier(max_n=2, profile_size=4).fit(
        ["abab", "aba", "bbc", "cb"], ["SPE"] * 2 + ["GEN"] * 2
    )
    assert drawn(lsp.charts.ngram_ranks(model, 2)).to_numpy().tolist() == [["a", "SPE", 0], ["c", "GEN", 1]]


def test_rules_keep_the_widest_of_each_label():
    assert drawn(lsp.charts.rules(RULES, n=1))["rule"].tolist() == ["JQ", "yo"]


def test_precision_has_bands_only_where_the_table_has_bounds():
    assert len(lsp.charts.precision_at_k(PRECISION).layer) == 2
    assert len(lsp.charts.precision_at_k(PRECISION.drop(columns="low")).layer) == 1


def test_specialization_follows_one_document(corpus):
    rows = drawn(lsp.charts.specialization(corpus, [0.1, 0.2, 0.9, 0.4, 0.6], "b"))
    assert rows["text"].tolist() == ["Rates rose.", "Banks lent less.", "Prices fell."]
    assert rows["kind"].tolist() == ["specialized", "general", "specialized"]


def test_a_long_document_is_drawn_in_runs():
    rows = drawn(lsp.charts.specialization(lsp.annotate("It rains. " * 400, "en"), np.tile([0.2, 0.6], 200)))
    assert rows["sentence"].tolist() == list(range(1, 400, 2))
    assert set(rows["score"]) == {0.4}


@pytest.mark.parametrize("rows", [0, 4])
def test_every_chart_is_stored_with_a_picture_and_the_same_each_time(rows, corpus):
    for make in (
        lambda: lsp.charts.top_terms(TERMS.head(rows)),
        lambda: lsp.charts.compare_measures(TERMS.head(rows), "score", "frequency"),
        lambda: lsp.charts.precision_at_k(PRECISION.head(rows)),
        lambda: lsp.charts.ngram_ranks(RANKS.head(rows)),
        lambda: lsp.charts.rules(RULES.head(rows)),
        lambda: lsp.charts.specialization(corpus, np.full(5, 0.7)),
    ):
        stored = make()._repr_mimebundle_()
        assert base64.b64decode(stored["image/png"]).startswith(b"\x89PNG")
        assert stored[CHART_MIME] == make()._repr_mimebundle_()[CHART_MIME]


def test_a_theme_that_the_user_chose_stays():
    with alt.theme.enable("dark"):
        lsp.charts.top_terms(TERMS)
        assert alt.theme.active == "dark"


def test_mistakes_are_named(corpus):
    for mistake, message in [
        (lambda: lsp.charts.top_terms(TERMS, by="cvalue"), "by='cvalue'.*frequency, score"),
        (lambda: lsp.charts.top_terms(TERMS, 10_000), "n=10000"),
        (lambda: lsp.charts.top_terms(corpus), "extract_terms"),
        (lambda: lsp.charts.ngram_ranks(lsp.NgramRankClassifier()), "fit first"),
        (lambda: lsp.charts.rules(TERMS), "'items'"),
        (lambda: lsp.charts.specialization(corpus, [0.5]), "1 scores for 5 sentences"),
        (lambda: lsp.charts.specialization(corpus, np.zeros(5), "c"), "named 'c'"),
        (lambda: lsp.charts.specialization(corpus, np.zeros(5), 2), "document=2"),
    ]:
        with pytest.raises(lsp.InputError, match=message):
            mistake()
