"""The weights of `LinearClassifier`: a support vector machine and naive Bayes, blended on held-out sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import log_softmax

from lsp_core.arrays import Floats, Ints
from lsp_core.sentences.features import Described

VIEW_SHARES = (0.5, 0.25, 0.125, 0.125)  # of a sentence's squared length: spelling, words, endings, rarity
PENALTY = 0.7  # 1 / 2C, in scikit-learn's terms
STEPS = 30
FOLDS, BLOCKS = 5, 25
ENOUGH_HELD_OUT = 2_000
_USUAL_BLEND = (1.5, 0.0, 0.0, 0.0, 0.0)  # the machine, then naive Bayes on each view
_LEAST_BLEND = (0.25, 0.0, 0.0, 0.0, 0.0)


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
    view, labels = np.repeat(np.arange(len(sizes)), sizes), int(codes.max()) + 1
    fold_of = _folds(codes)
    scores: list[Floats] = []
    truths: list[Ints] = []
    for fold in range(FOLDS if np.bincount(codes).min() >= FOLDS else 0):
        held = fold_of == fold
        machine, bayes = _fit(sentences._replace(holds=sentences.holds[~held]), codes[~held], view)
        tested = sentences._replace(holds=sentences.holds[held])
        by_view = (
            Weights(bayes * (view == part)[:, None], np.zeros(labels), machine.scales) for part in range(len(sizes))
        )
        scores.append(np.stack([model.scores(tested) for model in (machine, *by_view)], axis=-1))
        truths.append(codes[held])
        if np.bincount(np.concatenate(truths)).min() * labels >= ENOUGH_HELD_OUT:
            break
    blend, bias = _blend(np.concatenate(scores), np.concatenate(truths)) if scores else (np.array(_USUAL_BLEND), 0.0)
    machine, bayes = _fit(sentences, codes, view)
    weights = blend[0] * machine.weights + blend[1:][view, None] * bayes
    return Weights(weights.astype(np.float32), blend[0] * machine.bias + bias, machine.scales)


def _folds(codes: Ints) -> Ints:
    """Neighbours often share a document, so each label's sentences are dealt out in unbroken blocks."""
    fold = np.zeros(len(codes), np.int64)
    for code, size in enumerate(np.bincount(codes)):
        fold[codes == code] = np.arange(size) * min(BLOCKS, size) // size % FOLDS
    return fold


def _importance(codes: Ints) -> Floats:
    """A weight for each sentence, 1 on average, that gives each label the same total."""
    sizes = np.bincount(codes)
    return (len(codes) / len(sizes) / sizes)[codes]


def _fit(sentences: Described, codes: Ints, view: Ints) -> tuple[Weights, Floats]:
    """The machine, and naive Bayes' weights (feature x label)."""
    has_label = codes == np.arange(codes.max() + 1)[:, None]
    counts = np.stack([sentences.stands_for.T @ (sentences.holds.T @ has.astype(np.float32)) for has in has_label])
    seen = counts.sum(axis=0)
    # Within a view, every label is brought down to the smallest total, so that its counts compare as rates.
    totals = np.stack([np.bincount(view, row, len(VIEW_SHARES)) for row in counts]) + 1
    counts *= (totals.min(axis=0) / totals).astype(np.float32)[:, view]
    bayes = np.log(counts + 0.1)
    bayes = (bayes - bayes.mean(axis=0)) * (seen >= 2)

    # The machine leans on features that are rare, and on those whose rate differs by label (Wang and Manning 2012).
    contrast = np.log((counts.max(axis=0) + 1) / (counts.min(axis=0) + 1))
    scales = (contrast + 0.1) ** 1.5 * np.log(2 + len(codes) / (seen + 1)) * (seen > 0)
    mean_size = np.bincount(view, scales * seen, len(VIEW_SHARES)) / len(codes)
    scales *= (VIEW_SHARES / np.maximum(mean_size, 1e-9)).astype(np.float32)[view]

    solved = [_machine(sentences, scales, has, _importance(codes)) for has in has_label[len(has_label) == 2 :]]
    if len(solved) == 1:
        solved.insert(0, (-solved[0][0], -solved[0][1]))
    weights, bias = zip(*solved, strict=True)
    return Weights(np.column_stack(weights), np.array(bias), scales), bayes.T


def _machine(sentences: Described, scales: Floats, wanted: np.ndarray, importance: Floats) -> tuple[Floats, float]:
    """One label against the rest, by the dual of the squared hinge loss.

    scikit-learn's solvers need the whole sentence x feature matrix; this needs only products with its two factors.
    The features are centred, which stands in for a bias and makes the steps converge.
    """
    holds, stands_for = sentences
    signs, length, share = np.where(wanted, 1.0, -1.0), lengths(sentences, scales), importance / importance.sum()

    def model(dual: Floats) -> tuple[Floats, Floats]:
        pull = dual * signs
        weights = scales * (stands_for.T @ (holds.T @ ((pull - share * pull.sum()) / length).astype(np.float32)))
        return weights, holds @ (stands_for @ weights) / length

    def loss(dual: Floats) -> tuple[float, Floats]:
        scores = model(dual)[1]
        margins = signs * (scores - share @ scores) + PENALTY / importance * dual
        return dual @ margins / 2 - dual.sum(), margins - 1

    options = {"maxiter": STEPS, "maxcor": 5}
    best = minimize(loss, np.zeros(len(signs)), method="L-BFGS-B", jac=True, bounds=Bounds(0, np.inf), options=options)
    weights, scores = model(best.x)
    return weights, -float(share @ scores)


def _blend(scores: Floats, codes: Ints) -> tuple[Floats, Floats]:
    """Logistic regression from held-out scores (sentence x label x model): a weight a model and a bias a label.

    It is drawn towards the usual blend, which a handful of sentences then cannot overturn.
    """
    _, labels, models = scores.shape
    usual, truth, importance = np.append(_USUAL_BLEND, np.zeros(labels)), np.eye(labels)[codes], _importance(codes)

    def loss(values: Floats) -> tuple[float, Floats]:
        logs = log_softmax(scores @ values[:models] + values[models:], axis=1)
        errors, away = (np.exp(logs) - truth) * importance[:, None], values - usual
        slope = np.append(np.tensordot(errors, scores), errors.sum(axis=0))
        return away @ away / 2 - importance @ (logs * truth).sum(axis=1), slope + away

    bounds = Bounds(np.append(_LEAST_BLEND, np.full(labels, -np.inf)), np.inf)
    best = minimize(loss, usual, method="L-BFGS-B", jac=True, bounds=bounds).x
    return best[:models], best[models:]
