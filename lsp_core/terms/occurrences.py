"""Where candidates occur, and how each occurrence is spelled."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from lsp_core.arrays import Ints, Strings
from lsp_core.terms.counts import Recipe, locate
from lsp_core.terms.pieces import count_pieces, join_rows, span_pieces
from lsp_core.terms.tally import fingerprints, run_prints
from lsp_core.text.corpus import Corpus


def find_occurrences(
    corpus: Corpus, wanted: Iterable[str], keys: str = "lemma", patterns: str | Sequence[str] = "broad"
) -> pd.DataFrame:
    """The occurrences of the `wanted` keys in reading order: key, sentence, and the first and last token's rows."""
    recipe = Recipe(corpus.lang, patterns, keys)
    found = locate(corpus, recipe, recipe.type_keys(corpus))
    distinct_keys = np.array(list(dict.fromkeys(wanted)), dtype=object)
    split = [key.split(" ") for key in distinct_keys]
    lengths = np.array([len(words) for words in split], np.int64)
    word_prints = fingerprints(np.array([word for words in split for word in words], dtype=object))
    which = pd.Index(run_prints(word_prints, np.cumsum(lengths) - lengths, lengths)).get_indexer(found.prints)
    hits = np.flatnonzero(which >= 0)
    hits = hits[np.argsort(found.starts[hits], kind="stable")]
    first = found.starts[hits]
    places = {"sentence": corpus.token_sentence[first], "first": first, "last": first + found.lengths[hits] - 1}
    return pd.DataFrame({"key": pd.array(distinct_keys[which[hits]], dtype="str"), **places})


class Speller:
    """Spells spans of one corpus as `variants` does, apart from case."""

    def __init__(self, corpus: Corpus) -> None:
        self._pieces, self._token_piece = count_pieces(corpus, corpus.vocabulary.lemma)

    def __call__(self, first: Ints, last: Ints) -> Strings:
        written = span_pieces(self._token_piece, first, last - first + 1)
        return join_rows(written, self._pieces.traits["form"], self._pieces.traits["sequel"])
