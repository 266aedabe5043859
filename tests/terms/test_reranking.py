import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from lsp_core.terms.reranking import Reranker, fit_weights

FILLERS = [f"w{number:03}" for number in range(200)]


def table(*keys):
    return pd.DataFrame({"key": [*FILLERS, *keys], "frequency": 1, "keyness": np.nan})


def order(terms, **decided):
    rows = np.array([terms["key"].tolist().index(key.replace("_", " ")) for key in decided], int)
    scores = Reranker(terms).scores(rows, np.array(list(decided.values()), bool))
    return terms["key"].iloc[np.argsort(-scores, kind="stable")].tolist()


def test_the_weights_are_those_of_a_ridge_logistic_regression():
    chance = np.random.default_rng(0)
    features, accepted = chance.normal(size=(60, 5)), chance.random(60) < 0.4
    expected = LogisticRegression(fit_intercept=False, tol=1e-8).fit(features, accepted).coef_[0]
    assert fit_weights(csr_array(features), accepted, np.zeros(60)) == pytest.approx(expected, abs=1e-3)


def test_without_decisions_the_order_is_the_tables():
    terms = table("rotor blade", "annual report")
    assert order(terms) == terms["key"].tolist()


@pytest.mark.parametrize(
    ("decided", "relative"),
    [("rotor blade", "turbine blade"), ("myocardium", "myocardial"), ("arthritis", "nephritis")],
)
def test_a_decision_moves_terms_that_share_a_word_or_an_affix(decided, relative):
    terms = table(decided, "annual report", "june", relative, "next year", "page")
    up, down = (order(terms, **{decided: accepted}) for accepted in (True, False))
    assert up.index(relative) < min(up.index("annual report"), up.index("june"))
    assert down.index(relative) > max(down.index("next year"), down.index("page"))


def test_the_measures_that_tell_decisions_apart_gain_weight():
    terms = table().assign(keyness=np.arange(200) % 2 * 10.0)
    ranked = order(terms, **{key: bool(place % 2) for place, key in enumerate(FILLERS[:20])})
    assert ranked.index("w151") < ranked.index("w140")
