"""Termhood: the probability that a candidate is a term, from a network with one hidden layer."""

import os
from dataclasses import dataclass
from functools import cache

import numpy as np

from lsp_core.arrays import Floats
from lsp_core.errors import InputError
from lsp_core.storage import MODELS, PathLike, load_arrays, save_arrays
from lsp_core.terms.features import Features
from lsp_core.threads import map_on_threads

FORMAT_VERSION = 1
SHIPPED = MODELS / "termhood.npz"
_KIND = "term ranker"
_ARRAYS = ("least", "most", "hidden_weights", "hidden_bias", "output_weights", "output_bias")
_BLOCK_ROWS = 8_192
# Untempered, the network is surest of surnames and abbreviations that occur once, and they would head every list.
HALF_TRUSTED_FREQUENCY = 2


@dataclass(frozen=True, eq=False)
class Ranker:
    """The weights, the range of each feature in training, and the termhood from which a candidate counts as a term."""

    names: list[str]
    cut: float
    least: Floats
    most: Floats
    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    output_bias: Floats

    def probability(self, values: Floats, frequency: Floats) -> Floats:
        """Termhood, from one row of features a candidate. Past the range seen in training, a feature adds nothing.

        The rarer a candidate is, the nearer to even are the odds in its favour.
        """
        hidden = values.clip(self.least, self.most) @ self.hidden_weights
        hidden += self.hidden_bias
        odds = np.maximum(hidden, 0, out=hidden) @ self.output_weights + self.output_bias
        odds = np.minimum(odds, odds * frequency / (frequency + HALF_TRUSTED_FREQUENCY))
        return (0.5 + 0.5 * np.tanh(odds / 2, dtype=float)).round(6)

    def termhood(self, features: Features) -> Floats:
        """The termhood of every candidate."""

        def score_block(start: int) -> Floats:
            rows = slice(start, start + _BLOCK_ROWS)
            names, values = features.block(rows)
            if names != self.names:
                raise InputError("The ranker was trained on other features than this version's; train it again.")
            return self.probability(values, features.candidates.frequency[rows])

        return np.concatenate([[], *map_on_threads(score_block, range(0, len(features.candidates), _BLOCK_ROWS))])

    def save(self, path: PathLike) -> None:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        save_arrays(path, _KIND, FORMAT_VERSION, {"names": self.names, "cut": self.cut}, arrays)


def load_ranker(ranker: Ranker | PathLike | None = None) -> Ranker:
    """The shipped ranker, or the one at a path."""
    if ranker is None:
        return _shipped_ranker()
    if not isinstance(ranker, str | os.PathLike):
        return ranker
    header, arrays = load_arrays(ranker, _KIND, FORMAT_VERSION)
    return Ranker(header["names"], header["cut"], *(arrays[name] for name in _ARRAYS))


@cache
def _shipped_ranker() -> Ranker:
    return load_ranker(SHIPPED)
