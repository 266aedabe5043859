"""The measures of El Mahdaouy et al. (2013), and keyness."""

from itertools import combinations, groupby

import numpy as np
import pandas as pd

from lsp_core.arrays import Floats, Ints
from lsp_core.terms.candidates import Candidates
from lsp_core.terms.tally import Prints, Tally, extend
from lsp_core.threads import run_on_threads

PAPER_MEASURES = (
    "c_value", "n_value", "nc_value", "t_score", "tc_value", "ntc_value", "llr", "lc_value", "nlc_value", "llr_c_value",
)  # fmt: skip
LLR_COUNTS = ("occurrences", "candidates")

# log2(1) would give every single word a C-value of 0. This puts one below a two-word term of half its frequency.
SINGLE_WORD_WEIGHT = 0.25


def paper_measures(candidates: Candidates, context: str, llr_counts: str) -> dict[str, Floats]:
    """All of `PAPER_MEASURES`, for every candidate."""
    frequency = candidates.frequency
    association, n, t, c = run_on_threads(
        lambda: llr(candidates, frequency if llr_counts == "occurrences" else np.ones(len(candidates))),
        lambda: window_n_value(candidates) if context == "window" else n_value(candidates),
        lambda: t_score(candidates),
        lambda: c_value(candidates, frequency),
    )
    tc, lc, ranks = run_on_threads(
        lambda: c_value(candidates, np.where(t > 0, frequency * np.log(2 + np.maximum(t, 0)), frequency)),
        lambda: c_value(candidates, frequency * np.log(2 + association)),
        lambda: mean_ranks(association) + mean_ranks(c),
    )
    return {
        "c_value": c,
        "n_value": n,
        "nc_value": 0.8 * c + 0.2 * n,
        "t_score": t,
        "tc_value": tc,
        "ntc_value": 0.8 * tc + 0.2 * n,
        "llr": association,
        "lc_value": lc,
        "nlc_value": 0.8 * lc + 0.2 * n,
        "llr_c_value": -ranks,
    }


def c_value(candidates: Candidates, weight: Floats) -> Floats:
    """Termhood: a candidate's weight, less the mean weight of the candidates that contain it."""
    nested = candidates.sum_over_longer(weight) / np.maximum(candidates.longer, 1)
    return np.maximum(np.log2(candidates.length, dtype=float), SINGLE_WORD_WEIGHT) * (weight - nested)


def n_value(candidates: Candidates) -> Floats:
    """The weight of the context words: those that a candidate's syntactic variants add to it."""
    word_count = len(candidates.words)
    surrounded = np.zeros(word_count + 1)  # t(w), with a last entry for padding
    nestings = sorted(candidates.nestings, key=lambda nesting: nesting.stop - nesting.start)
    for _, group in groupby(nestings, key=lambda nesting: nesting.stop - nesting.start):
        pairs = np.concatenate([
            nesting.inner.astype(np.int64) * word_count + candidates.keys[:, place][nesting.outer]
            for nesting in group
            for place in (*range(nesting.start), *range(nesting.stop, nesting.outer_words))
        ])  # fmt: skip
        surrounded[:-1] += np.bincount(_sorted_distinct(pairs) % word_count, minlength=word_count)

    # The words that b adds to a weigh as much as all of b's, less a's own.
    own, frequency = sum(surrounded[word] for word in candidates.keys.T), candidates.frequency
    added = candidates.sum_over_longer(frequency * own) - own * candidates.sum_over_longer(frequency)
    return added / max(len(candidates), 1)


def window_n_value(candidates: Candidates) -> Floats:
    """The N-value with the context words of Frantzi et al.: those next to each occurrence."""
    neighbours = candidates.counts.neighbours
    word, _ = pd.factorize(neighbours.traits["word"])
    rows = np.searchsorted(candidates.counts.candidates.prints, neighbours.traits["candidate"])
    weights = neighbours.sums["count"] * np.bincount(word)[word]
    return np.bincount(rows, weights, len(candidates)) / max(len(candidates), 1)


def t_score(candidates: Candidates) -> Floats:
    """Unithood: the least T-score of a candidate's adjacent key words; 0 for one word."""
    words, scores = candidates.words, np.zeros(len(candidates))
    pair_count = Lookup(candidates.counts.pairs, "count")
    for rows, key in candidates.by_length():
        observed = pair_count(extend(words.prints[key[:-1]], words.prints[key[1:]]))
        expected = words.count[key[:-1]] * words.count[key[1:]] / words.count.sum()
        # A user's pattern may span punctuation, and so join words that are never adjacent.
        scores[rows] = ((observed - expected) / np.sqrt(np.maximum(observed, 1))).min(axis=0)
    return scores


def llr(candidates: Candidates, weight: Floats) -> Floats:
    """Unithood: the least log-likelihood ratio of a candidate's adjacent key words; 0 for one word.

    Each cell of the table adds up the `weight` of the candidates that hold both words, one of them, or neither.
    """
    word_count, groups = len(candidates.words), list(candidates.by_length())

    def unordered(one: Ints, other: Ints) -> Ints:
        return np.minimum(one, other).astype(np.int64) * word_count + np.maximum(one, other)

    adjacent = [unordered(key[:-1], key[1:]).ravel() for _, key in groups]
    pairs = pd.Index(_sorted_distinct(np.concatenate([np.zeros(0, np.int64), *adjacent])))
    holding, both = np.zeros(word_count), np.zeros(len(pairs) + 1)  # a pair that is never adjacent goes last
    is_single = candidates.length == 1
    np.add.at(holding, candidates.keys[:, 0][is_single], weight[is_single])
    for rows, key in groups:
        # A word that stands twice in a key is held once.
        held = [weight[rows] * (key[:place] != word).all(axis=0) for place, word in enumerate(key)]
        for word, amount in zip(key, held, strict=True):
            np.add.at(holding, word, amount)
        for one, other in combinations(range(len(key)), 2):
            np.add.at(both, pairs.get_indexer(unordered(key[one], key[other])), np.minimum(held[one], held[other]))

    x, y = np.divmod(pairs.to_numpy(), max(word_count, 1))
    a = np.where(x == y, holding[x], both[:-1])
    b, c = holding[x] - a, holding[y] - a
    ratio = log_likelihood_ratio(a, b, c, weight.sum() - a - b - c)
    scores = np.zeros(len(candidates))
    for (rows, key), codes in zip(groups, adjacent, strict=True):
        scores[rows] = ratio[pairs.get_indexer(codes)].reshape(len(key) - 1, len(rows)).min(axis=0)
    return scores


def log_likelihood_ratio(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """The paper's formula for a two-by-two table, regrouped by cell so that large counts do not cancel."""
    total = a + b + c + d

    def term(cell: Floats, row: Floats, column: Floats) -> Floats:
        return cell * np.log(np.maximum(cell * total, 1) / np.maximum(row * column, 1))

    ratio = term(a, a + b, a + c) + term(b, a + b, b + d) + term(c, c + d, a + c) + term(d, c + d, b + d)
    return np.maximum(ratio, 0)


def mean_ranks(scores: Floats) -> Floats:
    """Ranks from 1 for the highest score. Scores equal to nine decimals share their mean rank."""
    group, values = pd.factorize(-scores.round(9))
    order = np.argsort(values)
    sizes = np.bincount(group)[order]
    ranks = np.empty(len(values))
    ranks[order] = np.cumsum(sizes) - (sizes - 1) / 2
    return ranks[group]


def keyness(candidates: Candidates, reference_share: Floats, known_share: Floats | float = 0.0) -> Floats:
    """log2(1 + f) times the log ratio of a candidate's share of this corpus to its share of general language.

    `reference_share` is each key word's. A phrase is taken to be as over-represented as its words are on average,
    unless its own `known_share` shows it to be commoner than that.
    """
    words, frequency = candidates.words, candidates.frequency
    word_ratio = np.append(np.log2(words.count / max(words.tokens, 1) / reference_share), 0)
    ratio = sum(word_ratio[word] for word in candidates.keys.T) / candidates.length
    with np.errstate(divide="ignore"):
        own_ratio = np.log2(frequency / max(words.tokens, 1) / known_share)
    return np.log2(1 + frequency) * np.minimum(ratio, own_ratio)


class Lookup:
    """One of a tally's sums, by fingerprint: 0 for a row that it lacks."""

    def __init__(self, tally: Tally, name: str) -> None:
        self._index, self._sums = pd.Index(tally.prints), np.append(tally.sums[name], 0.0)

    def __call__(self, prints: Prints) -> Floats:
        return self._sums[self._index.get_indexer(prints.ravel())].reshape(prints.shape)


def _sorted_distinct(numbers: Ints) -> Ints:
    """The distinct values, for far less memory and time than `np.unique` takes. Sorts `numbers` in place."""
    numbers.sort()
    is_new = np.ones(len(numbers), bool)
    is_new[1:] = numbers[1:] != numbers[:-1]
    return numbers[is_new]
