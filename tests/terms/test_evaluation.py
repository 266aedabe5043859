import pandas as pd
import pytest

import lsp_core as lsp
from lsp_core.terms.evaluation import score_spellings
from tests.terms.tagged import WIND, tagged

RANKING = pd.DataFrame({"term": ["wind turbine", "big thing", "rotor blade", "day", "gearbox"]})
GOLD = ["wind turbine", "rotor blade", "gearbox", "nacelle"]  # hits at ranks 1, 3 and 5
AVERAGE_PRECISION = (1 / 1 + 2 / 3 + 3 / 5) / 4


@pytest.mark.parametrize("match", ["key", "spelling"])
def test_figures_by_hand(match):
    scores = lsp.evaluate_terms(RANKING, GOLD, k=(1, 3, 100), match=match, lang="en")
    assert scores.index.tolist() == [1, 3, 100]
    assert scores["hits"].tolist() == [1, 2, 3]
    assert scores["precision"].tolist() == pytest.approx([1, 2 / 3, 3 / 5])
    assert scores["recall"].tolist() == pytest.approx([1 / 4, 2 / 4, 3 / 4])
    assert scores["f1"].tolist() == pytest.approx([2 / 5, 4 / 7, 2 / 3])
    assert scores["average_precision"].tolist() == pytest.approx([AVERAGE_PRECISION] * 3)
    assert scores["f1_at_gold"].tolist() == [0.5] * 3


def test_score_spellings_by_hand():
    expected = {"p_at_100": 0.6, "p_at_300": 0.6, "average_precision": AVERAGE_PRECISION, "f1_at_gold": 0.5}
    assert score_spellings(["Wind Turbine", *RANKING["term"]], GOLD) == pytest.approx(expected | {"ceiling": 0.75})


def test_keys_forgive_inflection_and_count_a_reference_term_once():
    gold = ["Wind turbines", "wind turbine", " rotor blades "]
    assert lsp.evaluate_terms(RANKING, gold, k=5, lang="en").loc[5, ["hits", "recall"]].tolist() == [2, 1]
    by_spelling = lsp.evaluate_terms(RANKING, gold, k=5, match="spelling", lang="en")
    assert by_spelling.loc[5, ["hits", "recall"]].tolist() == [1, 1 / 3]


def test_spelling_expands_each_row_into_its_variants():
    table = pd.DataFrame({"term": ["blade", "hub"], "variants": [["blade", "Blades"], ["hub"]]})
    scores = lsp.evaluate_terms(table, ["blades", "hub"], k=(1, 2, 3), match="spelling", lang="en")
    assert scores["hits"].tolist() == [0, 1, 2]


@pytest.mark.parametrize("match", ["key", "spelling"])
def test_a_hit_goes_to_the_first_list_that_has_it(match, tmp_path):
    (tmp_path / "second.txt").write_text("wind turbine\ngearbox\n")
    lists = {"first": ["wind turbine", "rotor blade"], "second": tmp_path / "second.txt", "third": []}
    scores = lsp.evaluate_terms(RANKING, lists, k=5, match=match, lang="en")
    assert scores.loc[5, ["hits", "first", "second", "third", "recall"]].tolist() == [3, 2, 1, 0, 1]
    assert lsp.match_terms(RANKING, lists, lang="en").tolist() == ["first", "", "first", "", "second"]


def test_a_table_is_scored_in_its_row_order_whatever_its_index():
    terms = lsp.extract_terms(tagged(WIND)).query("words == 3").sort_values("key", ascending=False)
    matched = lsp.match_terms(terms, ["tip speed ratios"])
    assert terms["term"][matched != ""].tolist() == ["tip speed ratio"]
    rank = terms["term"].tolist().index("tip speed ratio") + 1
    assert lsp.evaluate_terms(terms, ["tip speed ratios"])["average_precision"].tolist() == [1 / rank] * 3


@pytest.mark.parametrize("match", ["key", "spelling"])
def test_a_table_read_back_from_a_file_scores_the_same(match, tmp_path):
    terms, gold = lsp.extract_terms(tagged(WIND)), ["wind turbines", "rotor blade", "tower", "r"]
    lsp.write_terms(terms, tmp_path / "terms.csv")
    found = lsp.evaluate_terms(pd.read_csv(tmp_path / "terms.csv"), gold, match=match, lang="en")
    pd.testing.assert_frame_equal(found, lsp.evaluate_terms(terms, gold, match=match))
    assert found["hits"].tolist() == [3] * 3


def test_the_translation_step():
    dictionary = {"تلوث الهواء": ["air pollution", "smog"], "طاقة شمسية": "solar energy", "بيت كبير": "big house"}
    translated = lsp.translate_reference(["AIR POLLUTION", "Solar energies"], dictionary, lang="en")
    assert translated == ["تلوث الهواء", "طاقة شمسية"]
    table = pd.DataFrame({"term": ["تلوث الهواء", "الطاقة الشمسية", "بيت كبير"]})
    matched = lsp.match_terms(table, {"direct": ["تَلَوُّث الهواء"], "translated": translated}, lang="ar")
    assert matched.tolist() == ["direct", "translated", ""]
    assert lsp.translate_reference(["smog"], {}, lang="en") == []


def test_a_thesaurus_in_capitals_may_lack_its_accents():
    table = pd.DataFrame({"term": ["política económica", "inflación"]})
    assert lsp.match_terms(table, ["POLITICA ECONOMICA"], lang="es").tolist() == ["reference", ""]


@pytest.mark.parametrize("match", ["key", "spelling"])
def test_an_empty_ranking_scores_zero(match):
    scores = lsp.evaluate_terms(lsp.extract_terms(lsp.annotate("", "en")), GOLD, match=match)
    assert scores.shape == (3, 7) and (scores == 0).all(axis=None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k=0"),
        ({"k": "100"}, "k='100'"),
        ({"k": []}, "k="),
        ({"match": "exact"}, "exact"),
        ({"lang": None}, "lang="),
        ({"terms": ["wind turbine"]}, "`term` column"),
        ({"terms": pd.DataFrame({"term": ["rotor", None]})}, "empty cell"),
        ({"references": []}, "empty"),
        ({"references": [1]}, "strings"),
        ({"references": {"hits": GOLD}}, "'hits'"),
        ({"references": "missing.txt"}, "missing.txt"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(lsp.InputError, match=message):
        lsp.evaluate_terms(**({"terms": RANKING, "references": GOLD, "lang": "en"} | options))
