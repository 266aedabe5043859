"""Learn from a reviewer's decisions which of the undecided terms to show next."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from lsp_core.arrays import Bools, Floats, Ints, Strings, flatten

MEASURES = ("termhood", "keyness", "frequency", "documents", "c_value")
# How far one kind of evidence may move a term: the standard deviation of the prior on its weights.
SPREAD = {"measure": 0.3, "place": 1.0, "pos": 0.7, "word": 1.0, "edge": 0.7, "affix": 0.5}
AFFIXES = (slice(5), slice(-3, None))


class Reranker:
    """A logistic regression that starts from the table's order and corrects it with each decision.

    A term is described by its place in the table, its measures, its tags, its words, its first and last word (one of
    which is its head) and its words' beginnings and endings.
    """

    def __init__(self, terms: pd.DataFrame) -> None:
        self._prior = -np.log(np.arange(len(terms)) + 50.0) + np.log(400)
        measures = [_standardized(terms[name]) for name in MEASURES if name in terms]
        dense = [SPREAD["measure"] * measure for measure in measures]
        dense += [SPREAD["place"] * np.ones(len(terms)), SPREAD["measure"] * self._prior]
        blocks = [csr_array(np.column_stack(dense)), *_word_features(terms["key"].tolist())]
        if "pos" in terms:
            blocks.append(SPREAD["pos"] * _one_hot(terms["pos"].to_numpy(object)))
        self._features = hstack(blocks, format="csr")

    def scores(self, rows: Ints, accepted: Bools) -> Floats:
        """Every row's log odds of being accepted, given whether each of `rows` was."""
        decided = self._features[rows]
        used, columns = np.unique(decided.indices, return_inverse=True)
        compact = csr_array((decided.data, columns, decided.indptr), shape=(len(rows), len(used)))
        weights = np.zeros(self._features.shape[1])
        weights[used] = fit_weights(compact, accepted, self._prior[rows])
        return self._prior + self._features @ weights


def fit_weights(features: csr_array, accepted: Bools, offset: Floats) -> Floats:
    """The most probable weights under a standard normal prior."""
    transposed = features.T.tocsr()

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = offset + features @ weights
        misfit = np.logaddexp(0, odds).sum() - odds[accepted].sum()
        return misfit + weights @ weights / 2, transposed @ (expit(odds) - accepted) + weights

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 30}).x


def _word_features(keys: Sequence[str]) -> list[csr_array]:
    flat, lengths = flatten(key.split(" ") for key in keys)
    codes, words = pd.factorize(np.array(flat, dtype=object))
    ends = np.cumsum(lengths)
    # A long term says less about each of its words.
    bags = csr_array((np.repeat(lengths**-0.5, lengths), codes, np.append(0, ends)), shape=(len(keys), len(words)))
    affixes = [bags @ _one_hot(np.array([word[affix] for word in words], dtype=object)) for affix in AFFIXES]
    edges = [_one_hot(codes[ends - lengths]), _one_hot(codes[ends - 1])]
    return [
        SPREAD["word"] * bags,
        *(SPREAD["edge"] * edge for edge in edges),
        *(SPREAD["affix"] * affix for affix in affixes),
    ]


def _one_hot(values: Ints | Strings) -> csr_array:
    codes, distinct = pd.factorize(values, use_na_sentinel=False)
    return csr_array((np.ones(len(codes)), codes, np.arange(len(codes) + 1)), shape=(len(codes), len(distinct)))


def _standardized(measure: pd.Series) -> Floats:
    values = measure.to_numpy(float, na_value=0)
    values = np.sign(values) * np.log1p(np.abs(values))
    top = values[:2000]  # the rows that a reviewer will see set the scale
    return np.clip((values - top.mean()) / (top.std() or 1), -4, 4)
