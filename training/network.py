"""The tagger's network as it is trained: forward and backward passes in NumPy, with dropout and Adam."""

import numpy as np
from scipy.sparse import csr_array

from lsp_core.arrays import Bools, Floats, Ints
from lsp_core.text.tagger import REACH

EMBEDDING, WORD_VECTOR, EVIDENCE_UNITS, FIRST_UNITS, SECOND_UNITS = 48, 24, 96, 128, 48
SHARED_UNITS = 32  # of the first layer, which the words on either side see
DROPOUT = 0.25
WEIGHT_DECAY = 0.05


class Network:
    """Features and evidence -> a vector a word -> a window of five -> a window of three -> a softmax for each label."""

    def __init__(self, features: int, clues: int, heads: list[int], random: np.random.Generator) -> None:
        shapes = {
            "evidence": (clues, EVIDENCE_UNITS),
            "summary": (EVIDENCE_UNITS, WORD_VECTOR),
            "window": ((2 * REACH + 1) * (EMBEDDING + WORD_VECTOR), FIRST_UNITS),
            "context": (FIRST_UNITS + 2 * SHARED_UNITS, SECOND_UNITS),
            "output": (SECOND_UNITS, sum(heads)),
        }
        weights = {name: random.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
        weights |= {f"{name}_bias": np.zeros(shape[1]) for name, shape in shapes.items()}
        weights["embeddings"] = random.normal(0, 0.03, (features, EMBEDDING))
        weights["embeddings"][0] = 0
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self.moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in self.weights.items()}
        self.heads, self.random, self.steps = np.cumsum(heads)[:-1], random, 0

    def word_vectors(self, evidence: Floats) -> Floats:
        """What the network keeps of each word's evidence."""
        return self._layer("summary", np.maximum(self._layer("evidence", evidence), 0))

    def learn(self, features: Ints, evidence: Floats, is_word: Bools, labels: Ints, rate: float) -> None:
        """One step on a padded stream. `features` and `labels` have a row a place; a label of -1 teaches nothing."""
        weights, gradients = self.weights, {}
        rows, columns = np.unique(features, return_inverse=True)
        starts = np.arange(len(features) + 1) * features.shape[1]
        bag = csr_array(((features > 0).ravel().astype(np.float32), columns.ravel(), starts))
        evidence = evidence * self._dropout(evidence.shape)
        clues = np.maximum(self._layer("evidence", evidence), 0)
        vectors = np.hstack([bag @ weights["embeddings"][rows], self._layer("summary", clues)])
        vectors_kept = self._dropout(vectors.shape) * is_word[:, None]
        windows = _windows(vectors * vectors_kept, REACH)
        first = self._layer("window", windows)
        first_kept = self._dropout(first.shape) * ((first > 0) & is_word[:, None])
        first *= first_kept
        contexts = np.hstack([_windows(first[:, :SHARED_UNITS], 1), first[:, SHARED_UNITS:]])
        second = np.maximum(self._layer("context", contexts), 0)
        scores = np.split(self._layer("output", second), self.heads, axis=1)

        def back(name: str, inputs: Floats, error: Floats) -> Floats:
            gradients[name], gradients[f"{name}_bias"] = inputs.T @ error, error.sum(axis=0)
            return error @ weights[name].T if name != "evidence" else error

        error = np.hstack([_softmax_error(head, truth) for head, truth in zip(scores, labels.T, strict=True)])
        error = back("output", second, error) * (second > 0)
        shared, own = np.split(back("context", contexts, error), [3 * SHARED_UNITS], axis=1)
        error = np.hstack([_unwindowed(shared, 1), own]) * first_kept
        error = _unwindowed(back("window", windows, error), REACH) * vectors_kept
        back("evidence", evidence, back("summary", clues, error[:, EMBEDDING:]) * (clues > 0))

        self.steps += 1
        for name, gradient in gradients.items():
            self._adam(name, slice(None), gradient, rate)
        self._adam("embeddings", rows, bag.T @ error[:, :EMBEDDING], 2 * rate)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self.weights[name] + self.weights[f"{name}_bias"]

    def _dropout(self, shape: tuple[int, ...]) -> Floats:
        draws = np.frombuffer(self.random.bytes(shape[0] * shape[1]), np.uint8).reshape(shape)
        return (draws >= int(256 * DROPOUT)) * np.float32(1 / (1 - DROPOUT))

    def _adam(self, name: str, rows: Ints | slice, gradient: Floats, rate: float) -> None:
        means, squares = self.moments[name]
        # The small constant keeps idle moments from decaying into denormal floats, which are slow.
        gradient += 1e-12
        mean = means[rows] = 0.9 * means[rows] + 0.1 * gradient
        square = squares[rows] = 0.99 * squares[rows] + 0.01 * gradient**2
        step = mean / (np.sqrt(square) + 1e-3) + WEIGHT_DECAY * self.weights[name][rows]
        self.weights[name][rows] -= rate * min(self.steps / 100, 1) * step


def _windows(rows: Floats, reach: int) -> Floats:
    """Each row beside its neighbours. The stream begins and ends with padding, so it may wrap round."""
    return np.hstack([np.roll(rows, -offset, axis=0) for offset in range(-reach, reach + 1)])


def _unwindowed(error: Floats, reach: int) -> Floats:
    parts = np.split(error, 2 * reach + 1, axis=1)
    return sum(np.roll(part, offset, axis=0) for offset, part in enumerate(parts, -reach))


def _softmax_error(scores: Floats, truth: Ints) -> Floats:
    """The gradient of cross-entropy."""
    chances = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -20))
    chances /= chances.sum(axis=1, keepdims=True)
    chances[np.arange(len(truth)), truth] -= 1
    return chances * (truth >= 0)[:, None]
