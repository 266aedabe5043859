"""The weights of `LinearClassifier`: a support vector machine plus naive Bayes, calibrated on held-out sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, OptimizeResult, minimize
from scipy.special import log_softmax

from lsp_core.arrays import Bools, Floats, Ints
from lsp_core.sentences.features import Described
from lsp_core.threads import map_on_threads

# For each view: spelling, words, endings, rarity.
VIEW_SHARES = np.array([0.35, 0.3, 0.175, 0.175])  # of the average sentence's squared length
BAYES_SHARES = np.array([0, 0.06, 0, 0])

PENALTY = 0.4  # 1 / 2C, in scikit-learn's terms
GAP, MOST_STEPS = 0.01, 300  # how near to the least loss is near enough
FOLDS, BLOCKS = 5, 100
ENOUGH_HELD_OUT = 2_000
USUAL_SHARPNESS, LEAST_SHARPNESS = 1.5, 0.01


class Weights(NamedTuple):
    """A label's score is its `bias` plus the `weights` of a sentence's features over the sentence's length."""

    weights: Floats  # feature x label
    bias: Floats
    scales: Floats  # what each feature adds to the squared length

    def scores(self, sentences: Described) -> Floats:
        """Sentence x label."""
        totals = sentences.holds @ (sentences.stands_for @ self.weights)
        return totals.astype(np.float64) / lengths(sentences, self.scales)[:, None] + self.bias


def lengths(sentences: Described, scales: Floats) -> Floats:
    """Each sentence's length as a vector. The 1 keeps a sentence with few known features near to even odds."""
    return np.sqrt(1 + sentences.holds @ (sentences.stands_for @ scales))


def learn(sentences: Described, codes: Ints, sizes: Sequence[int]) -> Weights:
    """Weights whose scores are log probabilities, up to a constant, if the labels are equally likely."""
    view, fold_of = np.repeat(np.arange(len(sizes)), sizes), _folds(codes)
    held_out = [fold_of == fold for fold in range(_folds_needed(codes, fold_of))]

    def fit_without(held: Bools | None) -> Weights:
        if held is None:
            return _fit(sentences, codes, view)
        return _fit(sentences._replace(holds=sentences.holds[~held]), codes[~held], view)

    model, *others = map_on_threads(fit_without, [None, *held_out])
    sharpness, bias = USUAL_SHARPNESS, np.zeros(codes.max() + 1)
    if held_out:
        scores, scored = np.zeros((len(codes), len(bias))), fold_of < len(held_out)
        for held, other in zip(held_out, others, strict=True):
            scores[held] = other.scores(sentences._replace(holds=sentences.holds[held]))
        sharpness, bias = _calibrate(scores[scored], codes[scored])
    return Weights((sharpness * model.weights).astype(np.float32), sharpness * model.bias + bias, model.scales)


def _folds_needed(codes: Ints, fold_of: Ints) -> int:
    """How many folds give enough held-out sentences to calibrate on: none if a label is too small to deal out."""
    sizes = np.bincount(codes)
    if sizes.min() < FOLDS:
        return 0
    for count in range(1, FOLDS):
        if np.bincount(codes[fold_of < count]).min() * len(sizes) >= ENOUGH_HELD_OUT:
            return count
    return FOLDS


def _folds(codes: Ints) -> Ints:
    """Neighbours often share a document, so sentences are dealt out in unbroken blocks.

    Where that leaves a fold short of a label, each label's sentences are dealt out on their own.
    """
    fold, sizes = _deal(len(codes)), np.bincount(codes)
    if any((np.bincount(codes[fold == part], minlength=len(sizes)) < sizes / FOLDS / 2).any() for part in range(FOLDS)):
        for code, size in enumerate(sizes):
            fold[codes == code] = _deal(size)
    return fold


def _deal(size: int) -> Ints:
    blocks = np.clip(size // 200 * FOLDS, FOLDS, BLOCKS)
    return np.arange(size) * blocks // size % FOLDS


def _importance(codes: Ints) -> Floats:
    """A weight for each sentence, 1 on average, that gives each label the same total."""
    sizes = np.bincount(codes)
    return (len(codes) / len(sizes) / sizes)[codes]


def _fit(sentences: Described, codes: Ints, view: Ints) -> Weights:
    has_label = codes == np.arange(codes.max() + 1)[:, None]
    counts = np.stack([sentences.stands_for.T @ (sentences.holds.T @ has.astype(np.float32)) for has in has_label])
    seen = counts.sum(axis=0)
    # A run is a feature once two sentences hold it, and held-out sentences must not count towards that.
    known = seen >= np.where(view == 0, 1, 2)
    # Within a view, every label is brought down to the smallest total, so that its counts compare as rates.
    totals = np.stack([np.bincount(view, row, len(VIEW_SHARES)) for row in counts]) + 1
    counts *= (totals.min(axis=0) / totals).astype(np.float32)[:, view]
    # Naive Bayes would count the common words, which come together, many times over; so they are damped.
    bayes = np.log(counts + 0.05)
    bayes = (bayes - bayes.mean(axis=0)) * known * BAYES_SHARES[view] / (seen + 1) ** 0.2

    # The machine leans on features that are rare, and on those whose rate differs by label.
    contrast = np.log((counts.max(axis=0) + 1) / (counts.min(axis=0) + 1))
    scales = (contrast + 0.1) ** 1.5 * np.log(2 + len(codes) / (seen + 1)) * known
    mean_size = np.bincount(view, scales * seen, len(VIEW_SHARES)) / len(codes)
    scales *= (VIEW_SHARES / np.maximum(mean_size, 1e-9)).astype(np.float32)[view]

    if len(has_label) == 2:
        weights, bias = _machine(sentences, scales, has_label[1], _importance(codes))
        solved = [(-weights, -bias), (weights, bias)]
    else:
        solved = [_machine(sentences, scales, has, _importance(codes)) for has in has_label]
    machines, biases = map(np.array, zip(*solved, strict=True))
    return Weights(np.ascontiguousarray((machines + bayes).T, np.float32), biases, scales)


def _machine(sentences: Described, scales: Floats, wanted: Bools, importance: Floats) -> tuple[Floats, float]:
    """One label against the rest, by the dual of the squared hinge loss.

    scikit-learn's solvers need the whole sentence x feature matrix; this needs only products with its two factors.
    The features are centred, which stands in for a bias and makes the steps converge.
    """
    holds, stands_for = sentences
    signs, length, share = np.where(wanted, 1.0, -1.0), lengths(sentences, scales), importance / importance.sum()

    best: list[tuple[float, Floats, float]] = []  # the least primal loss so far, with its weights and bias

    def loss(dual: Floats) -> tuple[float, Floats]:
        pull = dual * signs
        weights = scales * (stands_for.T @ (holds.T @ ((pull - share * pull.sum()) / length).astype(np.float32)))
        scores = holds @ (stands_for @ weights) / length
        margins = signs * (scores - share @ scores)
        size, slack = dual @ margins / 2, PENALTY / importance * dual
        primal = size + importance @ np.maximum(1 - margins, 0) ** 2 / (2 * PENALTY)
        if not best or primal < best[0][0]:
            best[:] = [(primal, weights, -float(share @ scores))]
        return float(size + dual @ slack / 2 - dual.sum()), margins + slack - 1

    def stop_when_close(intermediate_result: OptimizeResult) -> None:
        # The least primal loss lies between the one found and minus the dual loss.
        if best[0][0] + intermediate_result.fun < GAP * best[0][0]:
            raise StopIteration

    options = {"maxiter": MOST_STEPS, "maxcor": 5}
    start, bounds = np.zeros(len(signs)), Bounds(0, np.inf)
    minimize(loss, start, method="L-BFGS-B", jac=True, bounds=bounds, callback=stop_when_close, options=options)
    return best[0][1:]


def _calibrate(scores: Floats, codes: Ints) -> tuple[float, Floats]:
    """Logistic regression on held-out scores: one factor for them all, and a bias for each label.

    Both are drawn towards their usual values, which a handful of sentences then cannot overturn.
    """
    labels = scores.shape[1]
    usual, truth, importance = np.append(USUAL_SHARPNESS, np.zeros(labels)), np.eye(labels)[codes], _importance(codes)

    def loss(values: Floats) -> tuple[float, Floats]:
        logs = log_softmax(values[0] * scores + values[1:], axis=1)
        errors, away = (np.exp(logs) - truth) * importance[:, None], values - usual
        slope = np.append((errors * scores).sum(), errors.sum(axis=0))
        return away @ away / 2 - importance @ (logs * truth).sum(axis=1), slope + away

    bounds = Bounds(np.append(LEAST_SHARPNESS, np.full(labels, -np.inf)), np.inf)
    best = minimize(loss, usual, method="L-BFGS-B", jac=True, bounds=bounds).x
    return float(best[0]), best[1:]
