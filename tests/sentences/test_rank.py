import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsp_core import InputError, NgramRankClassifier
from lsp_core.sentences import rank
from tests.sentences import literal

TEXTS = st.lists(st.text("abAB \t\nn\u0303İب😀", max_size=25), min_size=1, max_size=5)


@pytest.fixture
def tiny():
    return NgramRankClassifier(max_n=2, profile_size=4).fit(["abab", "aba", "bbc", "cb"], ["SPE", "SPE", "GEN", "GEN"])


def test_worked_example(tiny):
    assert tiny.profile("SPE").to_dict("list") == {
        "rank": [0, 1, 2, 3],
        "ngram": ["a", "b", "ab", "ba"],
        "count": [4, 3, 3, 2],
    }
    assert tiny.profile("GEN")["ngram"].tolist() == ["b", "c", "bb", "bc"]
    assert tiny.distances(["abb"]).to_dict("records") == [{"GEN": 9, "SPE": 6}]
    assert tiny.classify(["abb"]).to_dict("records") == [{"text": "abb", "label": "SPE", "score": 3 / 9}]


def test_a_tie_goes_to_the_first_label(tiny):
    assert tiny.predict(["zzz", ""]).tolist() == ["GEN", "GEN"]


@given(st.lists(TEXTS, min_size=2, max_size=3), TEXTS, st.integers(1, 15), st.integers(1, 120))
def test_profiles_and_distances_equal_the_literal_ones(groups, sentences, max_n, size):
    labels = [label for label, group in enumerate(groups) for _ in group]
    model = NgramRankClassifier(max_n, size).fit([text for group in groups for text in group], labels)
    for label, group in enumerate(groups):
        assert model.profile(label)["ngram"].tolist() == literal.ranking(group, max_n)[:size]
    expected = [[literal.distance(sentence, group, max_n, size) for group in groups] for sentence in sentences]
    assert model.distances(sentences).to_numpy().tolist() == expected


def test_batches_do_not_change_distances(tiny, monkeypatch):
    sentences = ["abb", "", "cbcb ab", "b", "abcabc"]
    whole = tiny.distances(sentences)
    monkeypatch.setattr(rank, "_BATCH_CHARACTERS", 4)
    assert tiny.distances(sentences).equals(whole)


@pytest.mark.parametrize(("name", "value"), [("max_n", 0), ("max_n", 16), ("max_n", 2.5), ("profile_size", 0)])
def test_bad_settings_are_named(name, value):
    with pytest.raises(InputError, match=f"{name}={value}"):
        NgramRankClassifier(**{name: value}).fit(["a", "b"], [0, 1])


def test_an_unknown_label_lists_the_known_ones(tiny):
    with pytest.raises(InputError, match="'GEN', 'SPE'"):
        tiny.profile("spe")
